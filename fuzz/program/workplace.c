#include "program/workplace.h"

#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/files.h"

static void link_all(const struct workplace *workplace, const struct strings *names,
                     const char *stream) {
    for (size_t i = 0; i < names->count; i++)
        if (symlinkat(stream, dirfd(workplace->folder), names->items[i]) != 0)
            die("make a program's files");
}

static void clean(const struct workplace *workplace) {
    fchmod(dirfd(workplace->folder), 0700);
    rewinddir(workplace->folder);
    for (const struct dirent *entry; (entry = readdir(workplace->folder));) {
        g_autofree char *path = g_build_filename(workplace->path, entry->d_name, NULL);
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            remove(path) != 0)
            remove_tree(path);
    }
    if (workplace->stream_names) {
        link_all(workplace, &workplace->stream_names->inputs, "/proc/self/fd/0");
        link_all(workplace, &workplace->stream_names->outputs, "/proc/self/fd/1");
    }
    /* So that any change shows, however coarse the clock. */
    futimens(dirfd(workplace->folder), (const struct timespec[2]){{0}});
}

void workplace_prepare(struct workplace *workplace, const struct given_file *files) {
    struct stat status;
    if (!workplace->path) {
        workplace->path = format_text("%s/.run-XXXXXX", workplace->parent);
        if (!mkdtemp(workplace->path) || !(workplace->folder = opendir(workplace->path)))
            die("make a program's folder");
    }
    if (fstat(dirfd(workplace->folder), &status) != 0 || status.st_mtime != 0)
        clean(workplace);
    for (; files && files->name; files++) {
        const int fd =
            openat(dirfd(workplace->folder), files->name, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
        if (fd < 0 || !write_all(fd, buffer_text(files->contents), files->contents->length))
            die("make a program's files");
        close(fd);
    }
}

void workplace_leave(struct workplace *workplace) {
    g_clear_pointer(&workplace->folder, closedir);
    g_clear_pointer(&workplace->path, free);
}

/* Landlock, which older headers lack. Before its third version, any file could be cut short. */
enum {
    CREATE_RULESET = 444,
    ADD_RULE = 445,
    RESTRICT_SELF = 446,
    GET_VERSION = 1,
    PATH_BENEATH = 1,
    LEAST_VERSION = 3
};
enum { WRITE_FILE = 1 << 1, MAKE_REMOVE_OR_MOVE = 0x3FF0, TRUNCATE = 1 << 14 };

bool can_confine(void) {
    return syscall(CREATE_RULESET, NULL, 0, GET_VERSION) >= LEAST_VERSION;
}

static bool allow(long ruleset, const char *path, uint64_t rights) {
    const struct __attribute__((packed)) {
        uint64_t rights;
        int32_t fd;
    } rule = {rights, open(path, O_PATH | O_CLOEXEC)};
    return syscall(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0) == 0;
}

bool confine_to(const char *folder) {
    const uint64_t changes = WRITE_FILE | MAKE_REMOVE_OR_MOVE | TRUNCATE;
    const long ruleset = syscall(CREATE_RULESET, &changes, sizeof changes, 0);
    return allow(ruleset, folder, changes) && allow(ruleset, "/dev/null", WRITE_FILE | TRUNCATE) &&
           prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(RESTRICT_SELF, ruleset, 0) == 0;
}

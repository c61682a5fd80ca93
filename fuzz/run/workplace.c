#include "run/workplace.h"

#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"

static void link_one(const struct workplace *workplace, const char *name, const char *target) {
    if (symlinkat(target, dirfd(workplace->folder), name) != 0)
        die("make a program's files");
}

static void link_all(const struct workplace *workplace, const struct strings *names,
                     const char *stream) {
    for (size_t i = 0; i < names->count; i++)
        link_one(workplace, names->items[i], stream);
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
    g_autoptr(GDir) entries =
        workplace->linked_folder ? g_dir_open(workplace->linked_folder, 0, NULL) : NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *target = g_build_filename(workplace->linked_folder, name, NULL);
        link_one(workplace, name, target);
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

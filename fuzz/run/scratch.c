#include "run/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/files.h"
#include "base/process.h"

#define PREFIX "sharkfuzz-"
#define LOCK_NAME ".lock"
#define HANDLE "SHARKFUZZ_JANITOR"
#define MARK "SHARKFUZZ_SCRATCH"

static char *root, *cache;
static pid_t janitor;
static int held[2]; /* the janitor's lifeline, and the lock */

/* Returns whether any process had the mark in its environment. */
static bool kill_marked_processes(void) {
    g_autofree char *mark = format_text(MARK "=%s", root);
    AUTO_BUFFER environment = {0};
    struct error ignored;
    bool found = false;
    DIR *proc = opendir("/proc");
    for (const struct dirent *entry; proc && (entry = readdir(proc));) {
        const pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        char path[48];
        SET_TEXT(path, "/proc/%d/environ", (int)pid);
        if (pid > 0 && pid != getpid() &&
            read_file(path, LARGE_FILE_BYTES, &environment, &ignored) &&
            memmem(environment.data, environment.length, mark, strlen(mark) + 1))
            found |= kill(pid, SIGKILL) == 0;
    }
    if (proc)
        closedir(proc);
    return found;
}

static void start_janitor(void) {
    int lifeline[2];
    if (pipe2(lifeline, O_CLOEXEC) != 0)
        die("start a process");
    janitor = process_fork();
    if (janitor > 0) {
        close(lifeline[0]);
        held[0] = lifeline[1];
        return;
    }
    prctl(PR_SET_PDEATHSIG, 0);
    setsid();
    for (int fd = 0; fd < 3; fd++)
        close(fd);
    close(lifeline[1]);
    for (char byte; read(lifeline[0], &byte, 1) < 0 && errno == EINTR;)
        continue;
    for (int sweeps = 0; sweeps < 100 && kill_marked_processes(); sweeps++)
        usleep(10000);
    remove_tree(root);
    _exit(EXIT_SUCCESS);
}

/* Returns the locked descriptor, or -1. */
static int take_lock(const char *folder, int flags) {
    g_autofree char *path = format_text("%s/" LOCK_NAME, folder);
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | flags, 0600);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) != 0) {
        close(fd);
        fd = -1;
    }
    return fd;
}

/* Only our own folders have the lock file, and only those in use have it locked. */
static void clear_abandoned_folders(const char *parent) {
    DIR *folder = opendir(parent);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        g_autofree char *path = format_text("%s/%s", parent, entry->d_name);
        struct stat status;
        if (has_prefix(entry->d_name, PREFIX) && strlen(entry->d_name) == strlen(PREFIX "XXXXXX") &&
            lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid()) {
            const int lock = take_lock(path, 0);
            if (lock >= 0) {
                remove_tree(path);
                close(lock);
            }
        }
    }
    if (folder)
        closedir(folder);
}

static bool make_root(const char *parent, struct error *error) {
    struct statvfs mount;
    if (statvfs(parent, &mount) == 0 && (mount.f_flag & ST_NOEXEC))
        return fail(error, "%s is mounted noexec; set TMPDIR to a folder where programs may run",
                    parent);
    clear_abandoned_folders(parent);
    g_autofree char *pattern = format_text("%s/" PREFIX "XXXXXX", parent);
    root = mkdtemp(pattern) ? realpath(pattern, NULL) : NULL;
    if (!root)
        fail(error, "cannot make a scratch folder like %s: %s", pattern, strerror(errno));
    return root != NULL;
}

/* The lock file gets its name once it is locked, or another run could take the folder for old. */
static void lock_root(void) {
    g_autofree char *draft = format_text("%s/lock", root);
    g_autofree char *path = format_text("%s/" LOCK_NAME, root);
    const int fd = held[1] = open(draft, O_RDONLY | O_CREAT | O_CLOEXEC, 0600);
    if (fd >= 0 && flock(fd, LOCK_EX) == 0 && link(draft, path) == 0)
        unlink(draft);
}

static bool open_root(struct error *error) {
    const char *chosen = getenv("TMPDIR");
    struct error later; /* the first cause is the one that the user can act on */
    if (!make_root(chosen && *chosen ? chosen : "/tmp", error) && !make_root("/tmp", &later) &&
        !make_root("/var/tmp", &later))
        return false;
    lock_root();
    start_janitor();
    setenv(MARK, root, 1);
    return true;
}

char *scratch_folder(struct error *error) {
    if (!root && !open_root(error))
        return NULL;
    char *path = format_text("%s/XXXXXX", root);
    if (mkdtemp(path))
        return path;
    fail(error, "cannot make a folder in %s: %s", root, strerror(errno));
    free(path);
    return NULL;
}

const char *cache_folder(void) {
    const char *chosen = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache)
        return cache;
    if (chosen && *chosen == '/')
        cache = format_text("%s/sharkfuzz", chosen);
    else if (home && *home == '/')
        cache = format_text("%s/.cache/sharkfuzz", home);
    if (!cache || !make_folder(cache) || access(cache, W_OK) != 0) {
        free(cache);
        cache = format_text("%s/cache", root);
        make_folder(cache);
    }
    return cache;
}

void scratch_close(void) {
    if (!root)
        return;
    process_kill_strays();
    kill_marked_processes();
    remove_tree(root);
    kill(janitor, SIGKILL);
    process_wait(janitor, NULL);
    free(root);
    free(cache);
    root = cache = NULL;
}

void scratch_hand_over(void) {
    char handle[48];
    SET_TEXT(handle, "%d %d %d", (int)janitor, held[0], held[1]);
    setenv(HANDLE, handle, 1);
    for (int i = 0; i < 2; i++)
        fcntl(held[i], F_SETFD, 0);
}

void scratch_take_over(void) {
    char *handle = getenv(HANDLE);
    if (!handle || !getenv(MARK))
        return;
    root = format_text("%s", getenv(MARK));
    process_adopt(janitor = (pid_t)strtol(handle, &handle, 10));
    for (int i = 0; i < 2; i++)
        fcntl(held[i] = (int)strtol(handle, &handle, 10), F_SETFD, FD_CLOEXEC);
    unsetenv(HANDLE);
}

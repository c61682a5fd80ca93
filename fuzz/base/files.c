#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *display_path(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

bool require_regular_file(const char *path, struct error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return fail(error, "%s: %s", path,
                    lstat(path, &status) == 0 ? "the link leads nowhere" : strerror(errno));
    return S_ISREG(status.st_mode) || fail(error, "%s: it is not a regular file", path);
}

static struct stat *inputs;
static size_t input_count;

static bool is_input(const struct stat *file) {
    for (size_t i = 0; i < input_count; i++)
        if (inputs[i].st_ino == file->st_ino &&
            inputs[i].st_dev == file->st_dev && /* a removed file passes its number on */
            inputs[i].st_mtim.tv_sec == file->st_mtim.tv_sec &&
            inputs[i].st_mtim.tv_nsec == file->st_mtim.tv_nsec)
            return true;
    return false;
}

void note_as_input(const char *path) {
    struct stat file;
    if (has_prefix(path, "/proc/") ||
        (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &file) : stat(path, &file)) != 0 ||
        !S_ISREG(file.st_mode) || file.st_nlink == 0 || is_input(&file))
        return;
    inputs = grow(inputs, input_count, sizeof *inputs);
    inputs[input_count++] = file;
}

bool may_hold_report(const char *path, struct error *error) {
    struct stat file;
    if (stat(path, &file) != 0)
        return errno != ENOTDIR || fail(error, "cannot write %s: %s", path, strerror(errno));
    if (S_ISDIR(file.st_mode))
        return fail(error, "cannot write %s: it is a folder", path);
    return !is_input(&file) ||
           fail(error, "%s is read by this command, so it cannot take a report", path);
}

bool write_report(const char *path, const struct buffer *bytes, struct error *error) {
    return may_hold_report(path, error) && write_bytes(path, bytes, WRITE_QUICKLY, error);
}

/* With its links resolved, as far as it exists. */
char *full_path(const char *path) {
    char *full = realpath(path, NULL);
    if (full)
        return full;
    g_autofree char *plain = g_canonicalize_filename(path, NULL);
    g_autofree char *parent = g_path_get_dirname(plain);
    g_autofree char *start = full_path(parent);
    return g_build_filename(start, file_name(plain), NULL);
}

char *relative_path(const char *folder, const char *path) {
    g_autofree char *start = full_path(folder);
    g_autofree char *end = full_path(path);
    g_auto(GStrv) from = g_strsplit(start + 1, "/", 0);
    g_auto(GStrv) to = g_strsplit(end + 1, "/", 0);
    AUTO_STRINGS steps = {0};
    size_t shared = 0;
    while (from[shared] && to[shared] && strcmp(from[shared], to[shared]) == 0)
        shared++;
    for (size_t i = shared; from[i]; i++)
        strings_add(&steps, "..");
    strings_add_all(&steps, (const char *const *)to + shared);
    return steps.count ? g_strjoinv("/", steps.items) : g_strdup(".");
}

bool read_file(const char *path, size_t max_bytes, struct buffer *contents, struct error *error) {
    bool is_stdin = strcmp(path, "-") == 0;
    int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return fail(error, "%s: %s", path, strerror(errno));
    note_as_input(path);
    char chunk[65536];
    ssize_t size = 0;
    buffer_clear(contents);
    buffer_add_text(contents, "");
    while (contents->length <= max_bytes && (size = read(fd, chunk, sizeof chunk)) > 0)
        buffer_add(contents, chunk, (size_t)size);
    int cause = errno;
    if (!is_stdin)
        close(fd);
    if (size < 0)
        return fail(error, "%s: %s", display_path(path), strerror(cause));
    if (contents->length > max_bytes)
        return fail(error, "%s: the file is larger than %g MiB", display_path(path),
                    (double)max_bytes / (1 << 20));
    return true;
}

bool write_all(int fd, const void *bytes, size_t size) {
    for (const char *next = bytes; size > 0;) {
        ssize_t written = write(fd, next, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return false;
        next += written;
        size -= (size_t)written;
    }
    return true;
}

bool is_same_file(const char *a, const char *b) {
    g_autofree char *way = a && b ? relative_path(a, b) : NULL;
    return way && strcmp(way, ".") == 0;
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool is_plain_name(const char *name) {
    return *name && *name != '.' && !strchr(name, '/') && strlen(name) <= NAME_MAX;
}

bool make_folder(const char *path) {
    return g_mkdir_with_parents(path, 0777) == 0;
}

static bool write_and_close(int fd, const struct buffer *text, bool sync, const char *link_as) {
    if (fd < 0)
        return false;
    char self[40];
    SET_TEXT(self, "/proc/self/fd/%d", fd);
    bool written = write_all(fd, buffer_text(text), text->length) && (!sync || fsync(fd) == 0) &&
                   (!link_as || linkat(AT_FDCWD, self, AT_FDCWD, link_as, AT_SYMLINK_FOLLOW) == 0);
    int cause = errno;
    close(fd);
    errno = cause;
    return written;
}

static bool replace_file(const char *path, const struct buffer *text, bool sync) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *draft = format_text("%s/.sharkfuzz-%d.tmp", folder, (int)getpid());

    /* A nameless file leaves nothing behind after a kill, but not every file system has them. */
    const int flags = O_WRONLY | O_CLOEXEC;
    bool written =
        make_folder(folder) &&
        (write_and_close(open(folder, flags | O_TMPFILE, 0666), text, sync, draft) ||
         write_and_close(open(draft, flags | O_CREAT | O_TRUNC, 0666), text, sync, NULL));
    written = written && rename(draft, path) == 0;
    int cause = errno;
    if (!written)
        unlink(draft);
    errno = cause;
    return written;
}

bool write_bytes(const char *path, const struct buffer *bytes, enum durability durability,
                 struct error *error) {
    /* A device, pipe or link, such as /dev/stdout, must be written through and not replaced. */
    struct stat status;
    bool is_special = lstat(path, &status) == 0 && !S_ISREG(status.st_mode);
    bool written =
        is_special ? write_and_close(open(path, O_WRONLY | O_TRUNC | O_CLOEXEC), bytes, false, NULL)
                   : replace_file(path, bytes, durability == WRITE_DURABLY);
    return written || fail(error, "cannot write %s: %s", path, strerror(errno));
}

bool write_file(const char *path, const char *text, enum durability durability,
                struct error *error) {
    AUTO_BUFFER bytes = {0};
    buffer_add_text(&bytes, text);
    return write_bytes(path, &bytes, durability, error);
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static FTS *open_tree(const char *folder, int options) {
    char *roots[] = {format_text("%s", folder), NULL};
    FTS *tree = fts_open(roots, options | FTS_NOCHDIR, by_name);
    free(roots[0]);
    if (!tree)
        die("walk a folder");
    return tree;
}

bool find_files(const char *folder, const char *suffix, struct strings *paths,
                struct error *error) {
    FTS *tree = open_tree(folder, FTS_LOGICAL);
    bool readable = true;
    for (FTSENT *entry; readable && (entry = fts_read(tree));) {
        if (entry->fts_level > 0 && entry->fts_name[0] == '.')
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR ||
                 (entry->fts_info == FTS_NS && entry->fts_errno != ENOENT))
            readable = fail(error, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
        else if (entry->fts_info == FTS_SLNONE &&
                 !strchr(entry->fts_name, '.')) /* a folder, once */
            readable = require_regular_file(entry->fts_path, error);
        else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP &&
                 has_suffix(entry->fts_name, suffix))
            strings_add(paths, entry->fts_path);
    }
    fts_close(tree);
    return readable;
}

void remove_tree(const char *folder) {
    FTS *tree = open_tree(folder, FTS_PHYSICAL | FTS_XDEV);
    for (FTSENT *entry; (entry = fts_read(tree));)
        if (entry->fts_info != FTS_D)
            remove(entry->fts_path);
    fts_close(tree);
}

static bool copy_file(const char *from, const char *to) {
    AUTO_BUFFER bytes = {0};
    struct error ignored;
    return link(from, to) == 0 ||
           (read_file(from, SIZE_MAX, &bytes, &ignored) &&
            write_bytes(to, &bytes, WRITE_QUICKLY, &ignored) && chmod(to, 0700) == 0);
}

bool copy_tree(const char *from, const char *to) {
    FTS *tree = open_tree(from, FTS_PHYSICAL);
    bool copied = true;
    for (FTSENT *entry; copied && (entry = fts_read(tree));) {
        g_autofree char *path = format_text("%s%s", to, entry->fts_path + strlen(from));
        if (entry->fts_info == FTS_D)
            copied = make_folder(path);
        else if (entry->fts_info != FTS_DP)
            copied = entry->fts_info == FTS_F && copy_file(entry->fts_path, path);
    }
    fts_close(tree);
    return copied;
}

char *find_helper(const char *name) {
    static const char *const places[] = {"libexec", SHARKFUZZ_BIN_TO_LIBEXEC, "."};
    g_autofree char *self = realpath("/proc/self/exe", NULL);
    for (size_t i = 0; self && i < COUNT_OF(places); i++) {
        char *path = format_text("%.*s%s/%s", (int)(file_name(self) - self), self, places[i], name);
        if (access(path, R_OK) == 0)
            return path;
        free(path);
    }
    return NULL;
}

/* Links stay as they are: a virtual environment's Python knows itself by its path. */
char *find_executable(const char *name) {
    g_autofree char *path = g_find_program_in_path(name);
    g_autofree char *here = g_get_current_dir();
    return path ? g_build_filename(g_path_is_absolute(path) ? "" : here, path, NULL) : NULL;
}

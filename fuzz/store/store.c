#include "store/store.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/encoding.h"

char *name_for(const struct buffer *input) {
    return format_text("%016" PRIx64, hash_bytes(input->data, input->length));
}

static char *learned_path(const char *folder, const struct buffer *input) {
    g_autofree char *name = name_for(input);
    return format_text("%s/%s" LEARNED_SUFFIX, folder, name);
}

static bool is_intact(const char *path, const struct buffer *text) {
    AUTO_BUFFER found = {0};
    struct error ignored;
    return require_regular_file(path, &ignored) &&
           read_file(path, LARGE_FILE_BYTES, &found, &ignored) && found.length == text->length &&
           memcmp(found.data, buffer_text(text), found.length) == 0;
}

/* A link or a FIFO in its place must not be written through. */
static bool replace(const char *path, const struct buffer *text, enum durability durability,
                    struct error *error) {
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        unlink(path);
    return write_bytes(path, text, durability, error);
}

char *store_case(const char *stem, struct stored_case stored, struct error *error) {
    const struct {
        const char *suffix;
        const struct buffer *text;
    } files[] = {{".out", stored.answer}, {".json", stored.metadata}, {".in", stored.input}};
    const enum durability durability = stored.metadata ? WRITE_DURABLY : WRITE_QUICKLY;
    AUTO_STRINGS made = {0};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        g_autofree char *path = format_text("%s%s", stem, files[i].suffix);
        if (!files[i].text || is_intact(path, files[i].text))
            continue;
        if (access(path, F_OK) != 0)
            strings_add(&made, path);
        if (replace(path, files[i].text, durability, error))
            continue;
        for (size_t undone = 0; undone < made.count; undone++)
            unlink(made.items[undone]);
        return NULL;
    }
    return format_text("%s.in", stem);
}

char *store_numbered(const char *folder, const char *number, struct stored_case stored,
                     struct error *error) {
    g_autofree char *name = name_for(stored.input);
    g_autofree char *stem = format_text("%s/%s%s", folder, number, name);
    return store_case(stem, stored, error);
}

/* So that the folder dirties no checkout, whoever's it is. */
static bool hide_from_git(const char *folder, struct error *error) {
    g_autofree char *path = format_text("%s/.gitignore", folder);
    return access(path, F_OK) == 0 || write_file(path, "*\n", WRITE_QUICKLY, error);
}

enum reply store_learned(const char *folder, const struct buffer *input, struct error *error) {
    g_autofree char *path = learned_path(folder, input);
    if (is_intact(path, input))
        return REPLY_NO;
    return (!has_suffix(folder, "/learned") || hide_from_git(folder, error)) &&
                   replace(path, input, WRITE_QUICKLY, error)
               ? REPLY_YES
               : REPLY_TROUBLE;
}

void forget_learned(const char *folder, const struct buffer *input) {
    g_autofree char *path = learned_path(folder, input);
    unlink(path);
}

char *regressions_folder(const char *root, const char *problem) {
    return g_build_filename(root, problem, "regressions", NULL);
}

char *learned_folder(const char *root, const char *problem) {
    return g_build_filename(root, problem, "learned", NULL);
}

char *companion_of(const char *input_path, const char *suffix) {
    const char *mark = NULL;
    for (const char *at = file_name(input_path); (at = strcasestr(at, ".in")); at++)
        mark = at[3] == '\0' || at[3] == '.' ? at : mark;
    char *path =
        mark ? format_text("%.*s%s%s", (int)(mark - input_path), input_path, suffix, mark + 3)
             : format_text("%s%s", input_path, suffix);
    struct stat status;
    if (lstat(path, &status) == 0)
        return path;
    free(path);
    return NULL;
}

/* Where there are both, .out is by custom what some program printed. Polygon has .a. */
char *find_stored_answer(const char *input_path) {
    static const char *const suffixes[] = {".ans", ".ANS", ".a", ".out", ".OUT"};
    char *path = NULL;
    for (size_t i = 0; !path && i < COUNT_OF(suffixes); i++)
        path = companion_of(input_path, suffixes[i]);
    return path;
}

enum reply read_stored_answer(const char *input_path, struct buffer *answer, struct error *error) {
    g_autofree char *path = find_stored_answer(input_path);
    AUTO_BUFFER bytes = {0};
    if (!path)
        return REPLY_NO;
    if (!require_regular_file(path, error) || !read_file(path, LARGE_FILE_BYTES, &bytes, error) ||
        !require_declared(bytes.data, bytes.length, path, error))
        return REPLY_TROUBLE;
    buffer_clear(answer);
    if (declared_encoding(bytes.data, bytes.length)) /* as PowerShell saves an output */
        decode_text(bytes.data, bytes.length, answer);
    else
        buffer_add(answer, bytes.data, bytes.length);
    return REPLY_YES;
}

char *root_of(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *root = g_build_filename(folder, "..", "..", NULL);
    return relative_path(".", root);
}

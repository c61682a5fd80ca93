#include "store/store.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/encoding.h"

static char *path_for(const char *folder, const char *prefix, const struct buffer *text,
                      const char *suffix) {
    return format_text("%s/%s%016" PRIx64 "%s", folder, prefix ? prefix : "",
                       hash_bytes(text->data, text->length), suffix);
}

/* With no `text`, any whole JSON object will do. */
static bool is_intact(const char *path, const struct buffer *text) {
    struct buffer found = {0};
    struct error ignored;
    const bool is_same =
        require_regular_file(path, &ignored) &&
        read_file(path, LARGE_FILE_BYTES, &found, &ignored) &&
        (text ? found.length == text->length && memcmp(found.data, text->data, found.length) == 0
              : *found.data == '{' && strchr(found.data, '}'));
    buffer_free(&found);
    return is_same;
}

/* A link or a FIFO in its place must not be written through. */
static bool replace(const char *path, const struct buffer *text, enum durability durability,
                    struct error *error) {
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        unlink(path);
    return write_bytes(path, text, durability, error);
}

char *store_case(const char *folder, struct stored_case stored, struct error *error) {
    enum { ANSWER, METADATA, INPUT, FILES };
    static const char *const suffixes[FILES] = {".out", ".json", ".in"};
    AUTO_BUFFER metadata = {0};
    buffer_format(&metadata, "%s\n", stored.metadata ? stored.metadata : "");
    const struct buffer *const texts[FILES] = {stored.answer, stored.metadata ? &metadata : NULL,
                                               stored.input};
    char *paths[FILES];
    for (int i = 0; i < FILES; i++)
        paths[i] = path_for(folder, stored.prefix, stored.input, suffixes[i]);
    const bool was_there = is_intact(paths[INPUT], stored.input);
    bool is_stored = true;
    for (int i = 0; i < FILES && is_stored; i++)
        if (texts[i] &&
            !(was_there && is_intact(paths[i], i == METADATA && !stored.renews ? NULL : texts[i])))
            is_stored =
                replace(paths[i], texts[i], stored.metadata ? WRITE_DURABLY : WRITE_QUICKLY, error);
    for (int i = 0; i < INPUT; i++) {
        if (!is_stored && !was_there)
            unlink(paths[i]);
        free(paths[i]);
    }
    if (is_stored)
        return paths[INPUT];
    free(paths[INPUT]);
    return NULL;
}

/* So that the folder dirties no checkout, whoever's it is. */
static bool hide_from_git(const char *folder, struct error *error) {
    g_autofree char *path = format_text("%s/.gitignore", folder);
    return access(path, F_OK) == 0 || write_file(path, "*\n", WRITE_QUICKLY, error);
}

enum reply store_learned(const char *folder, const struct buffer *input, struct error *error) {
    g_autofree char *path = path_for(folder, NULL, input, LEARNED_SUFFIX);
    if (is_intact(path, input))
        return REPLY_NO;
    return (!has_suffix(folder, "/learned") || hide_from_git(folder, error)) &&
                   replace(path, input, WRITE_QUICKLY, error)
               ? REPLY_YES
               : REPLY_TROUBLE;
}

void forget_learned(const char *folder, const struct buffer *input) {
    g_autofree char *path = path_for(folder, NULL, input, LEARNED_SUFFIX);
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

static enum reply read_companion(const char *input_path, const char *suffix, struct buffer *answer,
                                 struct error *error) {
    g_autofree char *upper = g_ascii_strup(suffix, -1);
    g_autofree char *path = companion_of(input_path, suffix);
    AUTO_BUFFER bytes = {0};
    if (!path && !(path = companion_of(input_path, upper)))
        return REPLY_NO;
    if (!require_regular_file(path, error) || !read_file(path, LARGE_FILE_BYTES, &bytes, error))
        return REPLY_TROUBLE;
    buffer_clear(answer);
    if (memchr(bytes.data, 0, bytes.length)) /* UTF-16, as PowerShell saves an output */
        decode_text(bytes.data, bytes.length, answer);
    else
        buffer_add(answer, bytes.data, bytes.length);
    return REPLY_YES;
}

/* Where there are both, .out is by custom what some program printed. */
enum reply read_stored_answer(const char *input_path, struct buffer *answer, struct error *error) {
    const enum reply reply = read_companion(input_path, ".ans", answer, error);
    g_autofree char *polygons = format_text("%s.a", input_path);
    if (reply == REPLY_NO && g_file_test(polygons, G_FILE_TEST_IS_REGULAR))
        return read_file(polygons, LARGE_FILE_BYTES, answer, error) ? REPLY_YES : REPLY_TROUBLE;
    return reply == REPLY_NO ? read_companion(input_path, ".out", answer, error) : reply;
}

char *root_of(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *root = g_build_filename(folder, "..", "..", NULL);
    return relative_path(".", root);
}

char *stored_path(const char *folder, const struct buffer *input) {
    return path_for(folder, NULL, input, ".in");
}

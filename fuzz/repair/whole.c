#include "repair/whole.h"

#include <glib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/files.h"
#include "run/includes.h"
#include "run/languages/dialect.h"

#define OPENING "/*sharkfuzz{*/"
#define CLOSING "/*sharkfuzz}*/"

enum { MAX_FILES = 256 };

static size_t line_length(const char *line) {
    const size_t length = strcspn(line, "\n");
    return length + (line[length] == '\n');
}

static bool has_file(const struct whole *whole, const char *text) {
    for (size_t i = 0; i < whole->file_count; i++)
        if (strcmp(whole->files[i].text, text) == 0)
            return true;
    return false;
}

/* A file that comes again, or is one too many, is left to the compiler, which heeds its guard. That
 * cannot know of a copy of one that has only a pragma. The caller frees it. */
static char *text_to_include(const struct whole *whole, const char *path, const char *text) {
    g_autofree char *full = g_canonicalize_filename(path, NULL);
    if (!has_file(whole, text) && whole->file_count < MAX_FILES / 2)
        return g_strdup(text);
    if (has_file(whole, text) && g_regex_match_simple("#\\s*pragma\\s+once", text, G_REGEX_RAW, 0))
        return g_strdup("");
    return format_text("#include \"%s\"\n", full);
}

/* Takes over the file. With no `flags`, what it includes is left alone. */
static void add_file(struct whole *whole, struct source_file file, const struct strings *flags,
                     struct buffer *text) {
    whole->files = grow(whole->files, whole->file_count, sizeof file);
    whole->files[whole->file_count++] = file;
    for (const char *at = file.text; *at; at += line_length(at)) {
        g_autofree char *line = g_strndup(at, line_length(at));
        g_autofree char *path = flags ? included_by(line, file.path, flags) : NULL;
        AUTO_BUFFER included = {0};
        if (!path || whole->file_count == MAX_FILES ||
            !read_text(path, SMALL_FILE_BYTES, &included, &(struct error){""})) {
            buffer_add_text(text, line);
            continue;
        }
        char *own = text_to_include(whole, path, buffer_text(&included));
        const bool is_copy = strcmp(own, buffer_text(&included)) == 0;
        buffer_add_text(text, OPENING "\n");
        add_file(
            whole,
            (struct source_file){.path = g_strdup(path), .text = own, .directive = g_strdup(line)},
            is_copy ? flags : NULL, text);
        buffer_add_text(text, has_suffix(text->data, "\n") ? CLOSING "\n" : "\n" CLOSING "\n");
    }
}

struct whole whole_source(const struct program *program) {
    struct whole whole = {0};
    AUTO_BUFFER text = {0};
    add_file(&whole,
             (struct source_file){.path = g_strdup(program->name), .text = g_strdup(program->text)},
             program->request.language->dialect->has_includes ? &program->flags : NULL, &text);
    whole.text = g_strdup(buffer_text(&text));
    return whole;
}

void whole_free(struct whole *whole) {
    for (struct source_file *file = whole->files; whole->file_count-- > 0; file++) {
        free(file->path);
        free(file->text);
        free(file->directive);
    }
    free(whole->files);
    free(whole->text);
}

/* Follows the marks, a line at a time. */
struct walk {
    struct source_line open[MAX_FILES];
    size_t depth, files_seen;
};

enum step { STEP_LINE, STEP_IN, STEP_OUT };

static enum step take_step(const struct whole *whole, struct walk *walk, const char *line) {
    if (walk->depth > 0 && has_prefix(line, CLOSING)) {
        walk->depth--;
        return STEP_OUT;
    }
    walk->open[walk->depth].line++;
    if (!has_prefix(line, OPENING) || walk->files_seen + 1 == whole->file_count)
        return STEP_LINE;
    walk->open[++walk->depth] = (struct source_line){.file = ++walk->files_seen};
    return STEP_IN;
}

struct source_line *whole_lines(const struct whole *whole) {
    struct source_line *lines =
        allocate((size_t)(line_at(whole->text, strlen(whole->text)) + 1) * sizeof *lines);
    struct walk walk = {0};
    int number = 0;
    for (const char *at = whole->text; *at; at += line_length(at)) {
        take_step(whole, &walk, at);
        lines[++number] = walk.open[walk.depth];
    }
    return lines;
}

char *whole_part(const struct whole *whole, const char *edited, size_t file) {
    const char *original = whole->files[file].text;
    struct walk walk = {0};
    AUTO_BUFFER text = {0};
    for (const char *at = edited; *at; at += line_length(at)) {
        const bool is_own = walk.open[walk.depth].file == file;
        const enum step step = take_step(whole, &walk, at);
        if (is_own && step == STEP_LINE)
            buffer_add(&text, at, line_length(at));
        else if (is_own && step == STEP_IN)
            buffer_add_text(&text, whole->files[walk.files_seen].directive);
    }
    const bool has_gained_an_end = file > 0 && text.length > 0 && !has_suffix(original, "\n");
    return g_strndup(buffer_text(&text), text.length - has_gained_an_end);
}

#include "repair/patch.h"

#include <glib.h>
#include <string.h>
#include <sys/wait.h>

#include "base/encoding.h"
#include "base/escape.h"
#include "base/files.h"
#include "run/build.h"

static const struct tool DIFF = {
    .variable = "SHARKFUZZ_DIFF", .names = {"diff"}, .package = "diffutils"};

static bool run_diff(const struct program *program, const struct buffer *before,
                     const struct buffer *after, const char *const *options, struct buffer *result,
                     struct error *error) {
    g_autofree char *old = format_text("%s/.sharkfuzz/before", program->scratch);
    struct executable command = {.plain = scratch_command(program)};
    if (!add_tool(&DIFF, &command.plain.arguments, NULL, error) ||
        !write_bytes(old, before, WRITE_QUICKLY, error)) {
        executable_free(&command);
        return false;
    }
    struct run run = {0};
    STRINGS_ADD(&command.plain.arguments, "--text", old, "-");
    strings_add_all(&command.plain.arguments, options);
    executable_run(
        &command,
        (struct request){.input = after, .limits = {.cpu_seconds = 10, .memory_bytes = 1L << 30}},
        &run);
    const bool has_run =
        (run.ending == ENDED_BY_ITSELF && WIFEXITED(run.status) && WEXITSTATUS(run.status) <= 1) ||
        fail(error, "diff failed: %s", buffer_text(&run.errors));
    buffer_add(result, buffer_text(&run.output), run.output.length);
    run_free(&run);
    executable_free(&command);
    return has_run;
}

static bool add_diff(const struct program *program, const char *name, const struct buffer *before,
                     const struct buffer *after, const char *context, struct buffer *diff,
                     struct error *error) {
    /* As git writes a name, which `patch` reads. */
    g_autofree char *escaped = g_strescape(name, NULL);
    g_autofree char *label = strpbrk(name, " \t\n\"\\") ? format_text("--label=\"%s\"", escaped)
                                                        : format_text("--label=%s", name);
    return run_diff(program, before, after, (const char *const[]){context, label, label, NULL},
                    diff, error);
}

static struct buffer buffer_of(const char *text) {
    struct buffer buffer = {0};
    buffer_add_text(&buffer, text);
    return buffer;
}

char *shown_diff(const struct program *program, const struct whole *whole, const char *fix,
                 struct error *error) {
    AUTO_BUFFER diff = {0};
    for (size_t i = 0; i < whole->file_count; i++) {
        g_autofree char *part = whole_part(whole, fix, i);
        AUTO_BUFFER before = buffer_of(whole->files[i].text);
        AUTO_BUFFER after = buffer_of(part);
        if (strcmp(part, whole->files[i].text) != 0 &&
            !add_diff(program, whole->files[i].path, &before, &after, "-U1", &diff, error))
            return NULL;
    }
    return g_strdup(buffer_text(&diff));
}

/* With its end. */
static size_t line_length(const char *line) {
    const size_t length = strcspn(line, "\r\n");
    return length + (has_prefix(line + length, "\r\n") ? 2 : line[length] != '\0');
}

/* `script` has = for a line that stays, - for one that goes, and + before one that comes. A new
 * line ends as the last one passed does. */
static void follow_script(const char *script, const char *saved, struct buffer *text) {
    const size_t bom = has_prefix(saved, UTF8_BOM) ? strlen(UTF8_BOM) : 0;
    const char *end = saved + strcspn(saved, "\r\n");
    buffer_add(text, saved, bom);
    for (saved += bom; *script;) {
        const char step = *script++;
        const size_t length = step == '+' ? strcspn(script, "\n") : line_length(saved);
        buffer_add(text, step == '+' ? script : saved, step == '-' ? 0 : length);
        if (step != '+') {
            end = saved[strcspn(saved, "\r\n")] ? saved + strcspn(saved, "\r\n") : end;
            saved += length;
        } else if (*(script += length) && script++) {
            buffer_add(text, *end ? end : "\n", *end ? line_length(end) : 1);
        }
    }
}

/* `patch` refuses a name that leads out of the folder that it runs in. */
static char *folder_to_patch_in(const struct program *program) {
    g_autofree char *path = relative_path(".", program->name);
    return has_prefix(path, "../") ? g_path_get_dirname(path) : g_strdup(".");
}

char *patch_command(const struct program *program, const char *path) {
    g_autofree char *folder = folder_to_patch_in(program);
    struct buffer line = {0};
    buffer_add_text(&line, "patch -p0");
    if (strcmp(folder, ".") != 0) {
        add_shell_word(&line, "-d");
        add_shell_word(&line, folder);
    }
    buffer_add_text(&line, " <");
    add_shell_word(&line, path);
    return line.data;
}

static bool add_patch(const struct program *program, const struct source_file *file,
                      const char *fix, struct buffer *patch, struct error *error) {
    static const char *const script_format[] = {"--unchanged-line-format==", "--old-line-format=-",
                                                "--new-line-format=+%L", NULL};
    AUTO_BUFFER before = buffer_of(file->text);
    AUTO_BUFFER after = buffer_of(fix);
    AUTO_BUFFER script = {0};
    AUTO_BUFFER saved = {0};
    AUTO_BUFFER saved_text = {0};
    AUTO_BUFFER fixed_text = {0};
    AUTO_BUFFER fixed = {0};
    if (!read_file(file->path, LARGE_FILE_BYTES, &saved, error) ||
        !run_diff(program, &before, &after, script_format, &script, error))
        return false;
    g_autofree char *folder = folder_to_patch_in(program);
    g_autofree char *name = relative_path(folder, file->path);
    const char *encoding = declared_encoding(saved.data, saved.length);
    add_converted(encoding, "UTF-8", saved.data, saved.length, &saved_text);
    follow_script(script.data, saved_text.data, &fixed_text);
    add_converted("UTF-8", encoding, fixed_text.data, fixed_text.length, &fixed);
    return add_diff(program, name, &saved, &fixed, "-U3", patch, error);
}

bool write_patch(const struct program *program, const struct whole *whole, const char *fix,
                 const char *path, struct error *error) {
    AUTO_BUFFER patch = {0};
    for (size_t i = 0; i < whole->file_count; i++) {
        g_autofree char *part = whole_part(whole, fix, i);
        if (strcmp(part, whole->files[i].text) != 0 &&
            !add_patch(program, &whole->files[i], part, &patch, error))
            return false;
    }
    return write_report(path, &patch, error);
}

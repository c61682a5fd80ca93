/* Python: checked for syntax, then run by the interpreter itself and not through a slow shim. */
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "base/files.h"
#include "runner/language.h"

#define SERVER_SOURCE ".sharkfuzz-server.py"

/* The text is UTF-8 now, so a comment on its first two lines must not declare anything else. */
static void drop_encoding_declaration(char *text) {
    for (int line = 0; line < 2 && *text; line++) {
        const size_t length = strcspn(text, "\n");
        if (text[strspn(text, " \t")] == '#' && memmem(text, length, "coding", strlen("coding")))
            memset(text, '#', length);
        text += length + (text[length] == '\n');
    }
}

/* Isolated (-I), so that a solution called copy.py does not hide the library's module. */
static struct command_line python_command(const struct program *program, const char *python) {
    struct command_line command = scratch_command(program);
    STRINGS_ADD(&command.arguments, python, "-I", "-B");
    return command;
}

static bool build(struct program *program, const struct source *source, struct error *error) {
    const char *python =
        find_tool("SHARKFUZZ_PYTHON", (const char *const[]){"python3", NULL}, "python3", error);
    program->source_name = format_text("%s", file_name(source->path));
    drop_encoding_declaration(source->text);
    if (!python || !write_scratch_file(program, program->source_name, source->text, error) ||
        !write_scratch_file(program, SERVER_SOURCE,
                            asset_text("fuzz/runner/servers/fork_server.py"), error))
        return false;

    struct buffer interpreter = {0};
    struct command_line check = python_command(program, python);
    STRINGS_ADD(&check.arguments, SERVER_SOURCE, "check", program->source_name);
    const bool compiles = run_tool(&check, source, &interpreter, error);
    if (compiles) {
        struct executable *executable = &program->builds->plain;
        python = interpreter.length ? interpreter.data : python;
        executable->plain = python_command(program, python);
        executable->warm = python_command(program, python);
        STRINGS_ADD(&executable->plain.arguments, "--", program->source_name);
        STRINGS_ADD(&executable->warm.arguments, SERVER_SOURCE, "serve", program->source_name);
    }
    buffer_free(&interpreter);
    return compiles;
}

const struct language python_language = {.time_factor = 3, .extra_seconds = 2, .build = build};

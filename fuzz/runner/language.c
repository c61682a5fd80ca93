#include "runner/language.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"

static const struct limits TOOL_LIMITS = {120, 4L << 30};

static bool is_executable_file(const char *path) {
    return access(path, X_OK) == 0 && !is_folder(path);
}

bool can_execute(const char *name) {
    if (strchr(name, '/'))
        return is_executable_file(name);
    const char *folders = getenv("PATH");
    bool found = false;
    for (folders = folders ? folders : "/usr/bin:/bin"; *folders && !found;) {
        const size_t length = strcspn(folders, ":");
        char *path = format_text("%.*s%s%s", (int)length, folders, length ? "/" : "", name);
        found = is_executable_file(path);
        free(path);
        folders += length + (folders[length] == ':');
    }
    return found;
}

const char *find_tool(const char *variable, const char *const *names, const char *package,
                      struct error *error) {
    const char *chosen = getenv(variable);
    if (chosen && *chosen) {
        if (can_execute(chosen))
            return chosen;
        fail(error, "%s is set to %s: command not found", variable, chosen);
        return NULL;
    }
    for (const char *const *name = names; *name; name++)
        if (can_execute(*name))
            return *name;
    fail(error,
         "%s: command not found. Install it (on Debian or Ubuntu: apt install %s), or set %s",
         names[0], package, variable);
    return NULL;
}

bool write_scratch_file(const struct program *program, const char *name, const char *text,
                        struct error *error) {
    char *path = format_text("%s/%s", program->scratch, name);
    const bool written = write_file(path, text, WRITE_QUICKLY, error);
    free(path);
    return written;
}

struct command_line scratch_command(const struct program *program) {
    struct command_line command = {.folder = program->scratch};
    char *temporary = format_text("TMPDIR=%s", program->scratch);
    STRINGS_ADD(&command.settings, temporary,
                "LC_ALL=C.UTF-8"); /* for Korean class and file names */
    free(temporary);
    return command;
}

bool finish_tool(struct launch *launch, const struct source *source, struct buffer *output,
                 struct error *error) {
    struct run run = {0};
    launch_finish(launch, TOOL_LIMITS, &run);
    const bool succeeded = run.ending == ENDED_BY_ITSELF && run.status == 0;
    if (was_interrupted())
        fail(error, "interrupted");
    else if (run.ending != ENDED_BY_ITSELF)
        fail(error, "%s: the compiler ran out of time or memory", source->path);
    else if (!succeeded)
        fail(error, "%s does not compile:\n%s%s", source->path, buffer_text(&run.errors),
             buffer_text(&run.output));
    if (output)
        buffer_add_text(output, buffer_text(&run.output));
    run_free(&run);
    return succeeded;
}

bool run_tool(struct command_line *command, const struct source *source, struct buffer *output,
              struct error *error) {
    struct launch launch;
    launch_start(&launch, command, "", NULL);
    command_line_free(command);
    return finish_tool(&launch, source, output, error);
}

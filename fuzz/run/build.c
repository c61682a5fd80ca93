#include "run/build.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "base/files.h"
#include "run/neighbours.h"

const struct limits TOOL_LIMITS = {.cpu_seconds = 120, .memory_bytes = 4L << 30};

static bool add_default_tool(const struct tool *tool, struct strings *command,
                             struct error *error) {
    for (const char *const *name = tool->names; *name; name++) {
        g_autofree char *path = find_executable(*name);
        if (path) {
            strings_add(command, path);
            return true;
        }
    }
    return fail(
        error, "%s: command not found. Install it (on Debian or Ubuntu: apt install %s), or set %s",
        tool->names[0], tool->package, tool->variable);
}

static bool add_chosen_tool(const struct tool *tool, const char *chosen, struct strings *command,
                            struct strings *flags, struct error *error) {
    if (!chosen || !*chosen)
        return add_default_tool(tool, command, error);
    g_auto(GStrv) words = NULL;
    g_autofree char *path = find_executable(chosen); /* which may have spaces in it */
    if (!path &&
        !(g_shell_parse_argv(chosen, NULL, &words, NULL) && (path = find_executable(*words))))
        return fail(error, "%s is set to %s: command not found", tool->variable, chosen);
    strings_add(command, path);
    for (char **word = words ? words + 1 : NULL; word && *word; word++)
        strings_add(flags && (flags->count > 0 || **word == '-') ? flags : command, *word);
    return true;
}

bool add_tool(const struct tool *tool, struct strings *command, struct strings *flags,
              struct error *error) {
    return add_chosen_tool(tool, getenv(tool->variable), command, flags, error);
}

bool add_compiler(const struct program *program, struct strings *command, struct strings *flags,
                  struct error *error) {
    const struct tool *tool = &program->request.language->compiler;
    const char *chosen = program->request.compiler;
    return add_chosen_tool(tool, chosen ? chosen : getenv(tool->variable), command, flags, error);
}

void hide_scratch(const struct program *program, struct buffer *text) {
    if (text->length == 0 || !program->scratch)
        return;
    const size_t length = strlen(program->scratch);
    const char *end = text->data + text->length;
    char *kept = text->data;
    for (const char *at = text->data, *next; at < end; at = next + length + 1) {
        if (!(next = memmem(at, (size_t)(end - at), program->scratch, length)))
            next = end;
        kept = (char *)memmove(kept, at, (size_t)(next - at)) + (next - at);
        if (end - next <= (ptrdiff_t)length)
            break;
    }
    text->data[text->length = (size_t)(kept - text->data)] = '\0';
}

bool write_scratch_file(const struct program *program, const char *name, const char *text,
                        struct error *error) {
    g_autofree char *path = format_text("%s/%s", program->scratch, name);
    return write_file(path, text, WRITE_QUICKLY, error);
}

bool write_scratch_asset(const struct program *program, const char *prefix, const char *path,
                         struct error *error) {
    g_autofree char *name = format_text("%s%s", prefix, file_name(path));
    return write_scratch_file(program, name, asset_text(path), error);
}

struct command_line scratch_command(const struct program *program) {
    struct command_line command = {.folder = program->scratch};
    strings_format(&command.settings, "TMPDIR=%s", program->scratch);
    strings_add(&command.settings, "LC_ALL=C.UTF-8"); /* for Korean class and file names */
    return command;
}

void describe_served(const struct program *program, struct executable *executable,
                     const char *binary, const char *argument) {
    struct command_line *const commands[] = {&executable->plain, &executable->warm,
                                             &executable->screening};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        *commands[i] = scratch_command(program);
        STRINGS_ADD(&commands[i]->arguments, binary, argument);
    }
    STRINGS_ADD(&executable->warm.settings, "SHARKFUZZ_SERVE=forks", "LD_BIND_NOW=1");
    STRINGS_ADD(&executable->screening.settings, "SHARKFUZZ_SERVE=screens", "LD_BIND_NOW=1");
}

void build_start(const struct program *program, struct build_step *step) {
    const struct program *original = program->request.original;
    const bool is_edited = original && g_strcmp0(original->text, program->text) != 0;
    const bool is_cached =
        step->product && (step->key >= KEY_COMMAND || (!is_edited && !program->request.warns));
    step->launch.pid = 0;
    step->started = g_get_real_time();
    step->cached = is_cached ? cache_entry(program, step) : NULL;
    if (!step->cached || !cache_restore(program, step))
        launch_start(&step->launch, &step->command, NULL, NULL);
}

void build_cancel(struct build_step *step) {
    if (step->launch.pid)
        launch_kill(&step->launch);
    command_line_free(&step->command);
    free(step->cached);
    step->cached = NULL;
}

bool build_finish(struct program *program, struct build_step *step, struct error *error) {
    struct run run = {.keeps_all_errors = true};
    const bool was_cached = !step->launch.pid;
    struct limits limits = TOOL_LIMITS;
    limits.deadline = program->request.deadline;
    if (!was_cached)
        launch_finish(&step->launch, limits, &run);
    const bool succeeded = ended_well(&run);
    hide_scratch(program, &run.errors);
    if (was_interrupted())
        fail(error, "interrupted");
    else if (run.ending != ENDED_BY_ITSELF)
        fail(error, "%s: the compiler ran out of time or memory", program->name);
    else if (!succeeded)
        fail(error, "%s does not compile:\n%s%s", program->name, buffer_text(&run.errors),
             buffer_text(&run.output));
    buffer_clear(&program->diagnostics);
    buffer_add_text(&program->diagnostics, buffer_text(&run.errors));
    if (step->output)
        buffer_add_text(step->output, buffer_text(&run.output));
    if (succeeded && !was_cached && step->cached)
        cache_store(program, step);
    run_free(&run);
    build_cancel(step);
    return succeeded;
}

bool build_now(struct program *program, struct build_step *step, struct error *error) {
    build_start(program, step);
    return build_finish(program, step, error);
}

const struct kit *kit_of(const struct program *program) {
    static const struct kit none;
    const struct kit *kits = program->request.language->kits;
    return kits ? &kits[program->request.purpose] : &none;
}

static bool fill_in(const struct program *program, const char *const *words,
                    struct command_line *command, struct error *error) {
    const struct language *language = program->request.language;
    *command = scratch_command(program);
    for (; *words; words++) {
        const bool is_compiler = strcmp(*words, "COMPILER") == 0;
        if (is_compiler || strcmp(*words, "RUNTIME") == 0) {
            if (!add_tool(is_compiler ? &language->compiler : &language->runtime,
                          &command->arguments, NULL, error))
                return false;
        } else if (strcmp(*words, "SOURCE") == 0 || strcmp(*words, "PRODUCT") == 0) {
            strings_format(&command->arguments, "%s/%s", program->scratch,
                           **words == 'S' ? program->source_name : language->product);
        } else if (strcmp(*words, "HEAP") == 0) {
            strings_format(&command->arguments, "-Xmx%ldm", program->request.heap_mb);
        } else {
            strings_add(&command->arguments, *words);
        }
    }
    return true;
}

bool build_from_row(struct program *program, struct error *error) {
    const struct language *language = program->request.language;
    const char *name = file_name(program->name);
    struct build_step step = {.product = language->product};
    const char *dot = strrchr(name, '.');
    program->source_name = format_text("%.*s%s", (int)(dot ? (size_t)(dot - name) : strlen(name)),
                                       name, language->suffixes[0]);
    if (!write_scratch_file(program, program->source_name, program->text, error) ||
        !fill_in(program, language->compile, &step.command, error)) {
        command_line_free(&step.command);
        return false;
    }
    link_neighbours(program);
    return build_now(program, &step, error) &&
           fill_in(program, language->run, &program->builds->plain.plain, error);
}

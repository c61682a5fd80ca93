#include "run/program.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/escape.h"
#include "base/files.h"
#include "run/build.h"
#include "run/confinement.h"
#include "run/neighbours.h"
#include "run/scratch.h"

static bool open_command(struct program *program, struct error *error) {
    char *const *command = program->request.command;
    struct buffer name = {0};
    for (char *const *word = command; *word; word++) {
        add_shell_word(&name, *word);
        strings_add(&program->builds->plain.plain.arguments, *word);
    }
    program->name = name.data;
    g_autofree char *path = find_executable(command[0]);
    return path ? (program->scratch = scratch_folder(error)) != NULL
                : fail(error, "cannot run %s: command not found, or not executable", command[0]);
}

static void settle_in(const struct program *program, struct executable *executable) {
    const struct program_request *request = &program->request;
    executable->workplace =
        (struct workplace){.parent = program->scratch, .stream_names = request->stream_names};
    if (request->purpose == FOR_VALIDATING && request->is_of_folder) {
        g_autofree char *folder = folder_of(program);
        executable->workplace.linked_folder = g_intern_string(folder);
    }
    struct command_line *const commands[] = {&executable->plain, &executable->warm,
                                             &executable->screening};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (commands[i]->arguments.count == 0)
            continue;
        commands[i]->is_confined = request->is_confined && can_confine();
        strings_add_all(&commands[i]->arguments, (const char *const *)request->arguments);
        if (commands[i] != &executable->plain && request->purpose == FOR_GENERATING)
            strings_add(&commands[i]->arguments, "SEED");
    }
    /* What makes or vouches for an input is never confirmed, so it must leave no traces. */
    const bool vouches = request->purpose == FOR_GENERATING || request->purpose == FOR_READING ||
                         request->purpose == FOR_VALIDATING;
    if (vouches && request->language->screens_loosely)
        command_line_free(&executable->screening);
}

char *with_constants(const char *text, const struct strings *constants) {
    GString *result = g_string_new(text);
    for (size_t i = 0; constants && i + 1 < constants->count; i += 2)
        g_string_replace(result, constants->items[i], constants->items[i + 1], 0);
    return g_string_free(result, false);
}

static bool open_source(struct program *program, struct error *error) {
    const struct program_request *request = &program->request;
    AUTO_BUFFER text = {0};
    program->name = format_text("%s", request->source);
    if (request->text)
        buffer_add_text(&text, request->text);
    else
        read_text(program->name, SMALL_FILE_BYTES, &text, error);
    if (!(program->text = text.data ? with_constants(text.data, request->constants) : NULL) ||
        !(program->scratch = scratch_folder(error)))
        return false;
    program->has_neighbours = names_a_neighbour(program);
    if (!put_constants_in_neighbours(program, error))
        return false;
    if (!(request->language->build ? request->language->build : build_from_row)(program, error))
        return false;
    settle_in(program, &program->builds->plain);
    settle_in(program, &program->builds->sanitized);
    return true;
}

bool program_open(struct program *program, const struct program_request *request,
                  struct error *error) {
    *program = (struct program){.request = *request, .builds = allocate(sizeof *program->builds)};
    program->builds->plain.shared_bytes = request->shared_bytes;
    const bool is_open =
        request->source ? open_source(program, error) : open_command(program, error);
    program->request.text = NULL;
    return is_open;
}

struct program_request edited_request(const struct program *program, const char *text,
                                      double deadline) {
    struct program_request request = program->request;
    request.text = text;
    request.deadline = deadline;
    request.original = program;
    request.is_confined = true;
    return request;
}

static const struct run *run_build(const struct program *program, struct executable *executable,
                                   struct request request) {
    executable_run(executable, request, &program->builds->run);
    hide_scratch(program, &program->builds->run.errors);
    return &program->builds->run;
}

const struct run *program_run(const struct program *program, struct request request) {
    return run_build(program, &program->builds->plain, request);
}

const struct run *program_last_run(const struct program *program) {
    return &program->builds->run;
}

bool program_left_file(const struct program *program, const char *name, struct buffer *contents) {
    g_autofree char *path = g_build_filename(program->builds->plain.workplace.path, name, NULL);
    struct error ignored;
    return require_regular_file(path, &ignored) &&
           read_file(path, SMALL_FILE_BYTES, contents, &ignored);
}

bool program_is_sanitized(const struct program *program) {
    return executable_exists(&program->builds->sanitized);
}

const struct run *program_run_sanitized(const struct program *program, struct request request,
                                        const uint8_t **coverage) {
    struct builds *builds = program->builds;
    if (!program_is_sanitized(program))
        return NULL;
    if (program->request.sanitizing == SANITIZED_WITH_COVERAGE)
        *coverage = memset(executable_shared(&builds->sanitized), 0, COVERAGE_BYTES);
    return run_build(program, &builds->sanitized, request);
}

void *program_shared(const struct program *program) {
    return executable_shared(&program->builds->plain);
}

void program_close(struct program *program) {
    if (!program->builds)
        return;
    if (program->builds->metered)
        program_close(program->builds->metered);
    free(program->builds->metered);
    executable_free(&program->builds->plain);
    executable_free(&program->builds->sanitized);
    process_kill_strays();
    if (program->scratch)
        remove_tree(program->scratch);
    run_free(&program->builds->run);
    buffer_free(&program->diagnostics);
    strings_free(&program->flags);
    strings_free(&program->notes);
    free(program->builds);
    free(program->name);
    free(program->text);
    free(program->scratch);
    free(program->folder);
    free(program->source_name);
    *program = (struct program){0};
}

static bool is_repeat(const struct program_request *requests, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (g_strcmp0(requests[i].source, requests[index].source) == 0 &&
            requests[i].purpose == requests[index].purpose)
            return true;
    return false;
}

void programs_prepare(const struct program_request *requests, size_t count, int jobs) {
    struct error ignored; /* it comes up again when the program is opened */
    g_autofree char *folder = scratch_folder(&ignored); /* so that the builders share one root */
    _Atomic size_t *claims = allocate_shared(sizeof *claims);
    pid_t builders[16];
    const int builder_count = folder && count > 1 ? min_int(jobs, COUNT_OF(builders)) : 0;
    for (int i = 0; i < builder_count; i++) {
        if ((builders[i] = process_fork()) > 0)
            continue;
        for (size_t next; !was_interrupted() && (next = (*claims)++) < count;) {
            struct program program = {0};
            if (requests[next].source && requests[next].language->compiler.variable &&
                !is_repeat(requests, next))
                program_open(&program, &requests[next], &ignored);
            program_close(&program);
        }
        _exit(EXIT_SUCCESS);
    }
    for (int i = 0; i < builder_count; i++)
        process_wait(builders[i], NULL);
    free_shared((void *)claims, sizeof *claims);
}

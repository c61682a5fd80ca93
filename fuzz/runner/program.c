#include "runner/program.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/escape.h"
#include "base/files.h"
#include "runner/build.h"
#include "runner/scratch.h"

static void set_limits(struct program *program) {
    const struct program_request *request = &program->request;
    const struct allowance *allowance = &program->language->allowance;
    program->memory_limit_mb = request->memory_limit_mb
                                   ? request->memory_limit_mb
                                   : request->problem->memory_limit_mb * allowance->memory_factor +
                                         allowance->extra_memory_mb;
    program->limits.memory_bytes = (program->memory_limit_mb + allowance->runtime_mb) << 20;
    program->limits.deadline = request->deadline;
    program->limits.cpu_seconds =
        request->time_limit > 0
            ? request->time_limit
            : request->problem->time_limit * allowance->time_factor + allowance->extra_seconds;
}

static bool open_command(struct program *program, struct error *error) {
    char *const *command = program->request.command;
    struct buffer name = {0};
    for (char *const *word = command; *word; word++) {
        add_shell_word(&name, *word);
        strings_add(&program->builds->plain.plain.arguments, *word);
    }
    program->name = name.data;
    program->language = language_of_command(command[0]);
    set_limits(program);
    char *path = find_executable(command[0]);
    const bool exists = path != NULL;
    free(path);
    return exists ? (program->scratch = scratch_folder(error)) != NULL
                  : fail(error, "cannot run %s: command not found, or not executable", command[0]);
}

static bool read_source(struct program *program, struct error *error) {
    struct buffer bytes = {0};
    struct buffer text = {0};
    if (program->request.text)
        buffer_add_text(&text, program->request.text);
    else if (read_file(program->name, SMALL_FILE_BYTES, &bytes, error))
        decode_text(bytes.data, bytes.length, &text);
    buffer_free(&bytes);
    program->text = text.data;
    return text.data != NULL;
}

static bool open_source(struct program *program, struct error *error) {
    program->name = format_text("%s", program->request.source);
    program->language = language_of(program->name);
    if (!program->language)
        return fail(error,
                    "%s: only .c, .cpp, .py, .java, .js and .kt sources are built; give anything "
                    "else as a command after --",
                    program->name);
    set_limits(program);
    return read_source(program, error) && (program->scratch = scratch_folder(error)) &&
           (program->language->build ? program->language->build : build_from_table)(program, error);
}

bool program_open(struct program *program, const struct program_request *request,
                  struct error *error) {
    *program = (struct program){
        .subject = {.problem = request->problem, .is_program = true, .judge = judge_program},
        .request = *request,
        .builds = allocate(sizeof *program->builds)};
    const bool is_open =
        request->source ? open_source(program, error) : open_command(program, error);
    program->subject.name = program->name;
    return is_open;
}

void program_close(struct program *program) {
    if (!program->builds)
        return;
    executable_free(&program->builds->plain);
    executable_free(&program->builds->sanitized);
    process_kill_strays();
    if (program->scratch)
        remove_tree(program->scratch);
    run_free(&program->builds->run);
    buffer_free(&program->builds->input);
    buffer_free(&program->builds->expected);
    buffer_free(&program->diagnostics);
    strings_free(&program->notes);
    free(program->builds);
    free(program->name);
    free(program->text);
    free(program->scratch);
    free(program->source_name);
    *program = (struct program){0};
}

void programs_prepare(const struct program_request *requests, size_t count, int jobs) {
    struct error ignored;                    /* it comes up again when the program is opened */
    char *folder = scratch_folder(&ignored); /* so that the builders share one root */
    _Atomic size_t *claims = allocate_shared(sizeof *claims);
    pid_t builders[16];
    const int builder_count = folder && count > 1 ? min_int(jobs, COUNT_OF(builders)) : 0;
    for (int i = 0; i < builder_count; i++) {
        if ((builders[i] = process_fork()) > 0)
            continue;
        for (size_t next; !was_interrupted() && (next = (*claims)++) < count;) {
            const struct language *language =
                requests[next].source ? language_of(requests[next].source) : NULL;
            struct program program = {0};
            if (language && language->compiler.variable)
                program_open(&program, &requests[next], &ignored);
            program_close(&program);
        }
        _exit(EXIT_CLEAN);
    }
    for (int i = 0; i < builder_count; i++)
        process_wait(builders[i], NULL);
    free_shared((void *)claims, sizeof *claims);
    free(folder);
}

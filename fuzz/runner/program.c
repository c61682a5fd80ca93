#include "runner/program.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/escape.h"
#include "base/files.h"
#include "runner/language.h"
#include "runner/source.h"

/* .C is C++, so case matters. */
static const struct {
    const char *suffix;
    const struct language *language;
} SUFFIXES[] = {{".c", &c_language},     {".cpp", &cpp_language},   {".cc", &cpp_language},
                {".cxx", &cpp_language}, {".c++", &cpp_language},   {".C", &cpp_language},
                {".CPP", &cpp_language}, {".py", &python_language}, {".java", &java_language}};

static const struct language *language_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++)
        if (has_suffix(path, SUFFIXES[i].suffix))
            return SUFFIXES[i].language;
    return NULL;
}

/* A command gets the allowance of the interpreter that it names. */
static const struct language *language_of_command(const char *command) {
    const char *name = file_name(command);
    if (strncmp(name, "python", 6) == 0 || strncmp(name, "pypy", 4) == 0 || has_suffix(name, ".py"))
        return &python_language;
    return strcmp(name, "java") == 0 ? &java_language : &c_language;
}

static void set_limits(struct program *program, const struct program_request *request,
                       const struct language *language) {
    const struct problem *problem = request->problem;
    program->memory_limit_mb =
        request->memory_limit_mb ? request->memory_limit_mb : problem->memory_limit_mb;
    program->limits.memory_bytes = (program->memory_limit_mb + language->extra_memory_mb) << 20;
    program->limits.cpu_seconds =
        request->time_limit > 0
            ? request->time_limit
            : problem->time_limit * language->time_factor + language->extra_seconds;
}

static bool open_command(struct program *program, const struct program_request *request,
                         struct error *error) {
    struct buffer name = {0};
    for (char *const *word = request->command; *word; word++) {
        add_shell_word(&name, *word);
        strings_add(&program->builds->plain.plain.arguments, *word);
    }
    program->name = name.data;
    set_limits(program, request, language_of_command(request->command[0]));
    return can_execute(request->command[0]) ||
           fail(error, "cannot run %s: command not found, or not executable", request->command[0]);
}

static bool make_scratch(struct program *program, struct error *error) {
    const char *temporary = getenv("TMPDIR");
    char *pattern =
        format_text("%s/sharkfuzz-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    program->scratch = mkdtemp(pattern) ? realpath(pattern, NULL) : NULL;
    if (!program->scratch)
        fail(error, "cannot make a scratch folder like %s: %s", pattern, strerror(errno));
    free(pattern);
    return program->scratch != NULL;
}

static bool open_source(struct program *program, const struct program_request *request,
                        struct error *error) {
    const struct language *language = language_of(request->source);
    program->name = format_text("%s", request->source);
    if (!language)
        return fail(error,
                    "%s: only .c, .cpp, .py and .java sources are built; give anything else as a "
                    "command after --",
                    request->source);
    set_limits(program, request, language);

    struct buffer bytes = {0};
    struct buffer text = {0};
    bool is_built = read_file(request->source, &bytes, error) && make_scratch(program, error);
    if (is_built) {
        decode_text(buffer_text(&bytes), bytes.length, &text);
        char *code = without_comments(text.data, language == &python_language);
        program->local_file_line = line_that_opens_a_file(code);
        is_built =
            language->build(program, &(struct source){request->source, text.data, code}, error);
        free(code);
    }
    buffer_free(&bytes);
    buffer_free(&text);
    return is_built;
}

bool program_open(struct program *program, const struct program_request *request,
                  struct error *error) {
    *program = (struct program){
        .subject = {.problem = request->problem, .is_program = true, .judge = judge_program},
        .builds = allocate(sizeof *program->builds)};
    const bool is_open = request->source ? open_source(program, request, error)
                                         : open_command(program, request, error);
    program->subject.name = program->name;
    return is_open;
}

void program_close(struct program *program) {
    process_kill_strays();
    if (program->scratch)
        remove_tree(program->scratch);
    executable_free(&program->builds->plain);
    executable_free(&program->builds->sanitized);
    strings_free(&program->notes);
    free(program->builds);
    free(program->name);
    free(program->scratch);
    free(program->source_name);
}

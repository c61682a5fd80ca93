/* Builds the parts of a user's problem, and puts them behind the problem seam. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "custom/internal.h"
#include "runner/language.h"

#define RUNTIME "fuzz/custom/runtime/"

static const double USUAL_TIME_LIMIT = 2;
enum { USUAL_MEMORY_LIMIT_MB = 512 };

static size_t bytes_used(const void *input) {
    const struct text_case *text = input;
    return sizeof *text + choices_offset(text) + text->choice_count * sizeof(struct choice);
}

static void print(const void *input, struct buffer *text) {
    const struct text_case *found = input;
    buffer_add(text, found->text, found->text_size);
}

static struct size size_of(const void *input) {
    return (struct size){(int)((const struct text_case *)input)->text_size, 0};
}

/* Shorter, then earlier in the alphabet. The validator's choices say more than a generator's. */
static int compare(const void *a, const void *b) {
    const struct text_case *x = a;
    const struct text_case *y = b;
    if (x->text_size != y->text_size)
        return x->text_size < y->text_size ? -1 : 1;
    const int order = memcmp(x->text, y->text, x->text_size);
    return order ? order : (y->origin == FROM_VALIDATOR) - (x->origin == FROM_VALIDATOR);
}

/* Findings are stored under it. Without a validator to tell, another problem's must not get in. */
static void choose_name(struct custom *custom) {
    const struct problem_parts *parts = &custom->request.parts;
    const char *const paths[] = {parts->folder, parts->reference, parts->validator,
                                 parts->generators.count ? parts->generators.items[0] : NULL,
                                 parts->inputs.count ? parts->inputs.items[0] : NULL};
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        char *full = paths[i] ? realpath(paths[i], NULL) : NULL;
        if (!full)
            continue;
        const char *name = file_name(full);
        if (!*custom->name)
            SET_TEXT(custom->name, "%.*s", min_int(i ? (int)strcspn(name, ".") : 100, 100), name);
        hash = 31 * hash + hash_bytes(full, strlen(full));
        free(full);
    }
    const size_t used = strlen(custom->name);
    if (!parts->folder || !parts->validator || used == 0)
        format_into(custom->name + used, sizeof custom->name - used, "-%08" PRIx64, hash >> 32);
}

static struct program_request request_for(const struct custom *custom, const char *path,
                                          bool is_generator) {
    static const char *const testlib[] = {RUNTIME "exchange.h", RUNTIME "runtime.h",
                                          RUNTIME "testlib.h",  RUNTIME "testlib_random.h",
                                          RUNTIME "choices.c",  RUNTIME "styles.c",
                                          RUNTIME "pattern.c",  RUNTIME "writing.c",
                                          RUNTIME "reading.c",  NULL};
    static const char *const recorder[] = {RUNTIME "record_random.py", NULL};
    /* At this level a call stays one call, and so one site. */
    static const char *const flags[] = {"-O1", NULL};
    const struct language *language = language_of(path);
    const enum syntax syntax = language ? language->syntax : SYNTAX_OTHER;
    const bool is_reference = path == custom->request.parts.reference;
    return (struct program_request){.problem = &custom->problem,
                                    .source = path,
                                    .memory_limit_mb =
                                        max_int(2048, (int)custom->problem.memory_limit_mb),
                                    .takes_argument = is_generator,
                                    .support = syntax == SYNTAX_CPP && !is_reference     ? testlib
                                               : syntax == SYNTAX_PYTHON && is_generator ? recorder
                                                                                         : NULL,
                                    .compiler_flags = is_reference ? NULL : flags,
                                    .standard = syntax == SYNTAX_CPP ? "-std=gnu++20" : NULL};
}

static bool build_parts(struct custom *custom, struct error *error) {
    const struct custom_request *wanted = &custom->request;
    const struct problem_parts *parts = &wanted->parts;
    const size_t generators = custom->generator_count + custom->single_count;
    struct program_request *requests =
        allocate((wanted->solution_count + 3 + generators) * sizeof *requests);
    struct program **programs =
        allocate((wanted->solution_count + 3 + generators) * sizeof(void *));
    size_t count = 0;
    for (; count < wanted->solution_count; count++) {
        requests[count] = wanted->solutions[count];
        requests[count].problem = &custom->problem;
    }
    const char *const paths[] = {parts->validator, wanted->gives_answers ? parts->reference : NULL,
                                 wanted->solution_count ? parts->checker : NULL};
    struct program *const places[] = {&custom->validator, &custom->reference, &custom->checker};
    for (size_t i = 0; i < 3 + generators; i++) {
        const char *path = i < 3 ? paths[i]
                           : i - 3 < custom->generator_count
                               ? parts->generators.items[i - 3]
                               : parts->single_generators.items[i - 3 - custom->generator_count];
        if (!path)
            continue;
        programs[count] = i < 3 ? places[i] : &custom->generators[i - 3];
        requests[count++] = request_for(custom, path, i >= 3);
    }
    programs_prepare(requests, count, wanted->jobs);
    bool is_built = true;
    for (size_t i = wanted->solution_count; i < count && is_built; i++) {
        is_built = require_regular_file(requests[i].source, error) &&
                   program_open(programs[i], &requests[i], error);
        if (is_built && programs[i] != &custom->reference)
            programs[i]->builds->plain.shared_bytes = sizeof(struct exchange);
    }
    free(requests);
    free(programs);
    return is_built &&
           (!custom->checker.builds || strstr(custom->checker.text, "registerTestlibCmd") ||
            fail(error, "%s: a checker must be C++ that calls testlib's registerTestlibCmd",
                 parts->checker));
}

static bool read_inputs(struct custom *custom, struct error *error) {
    const struct problem *problem = &custom->problem;
    const struct strings *paths = &custom->request.parts.inputs;
    struct test_case *input = case_new(problem);
    bool is_read = true;
    for (size_t i = 0; is_read && i < paths->count; i++) {
        is_read = case_read(&problem, paths->items[i], input, error) &&
                  attach_answer((void *)input, paths->items[i], error);
        if (is_read)
            case_list_add(&custom->inputs, problem, input);
    }
    case_list_sort(&custom->inputs, problem, 0);
    free(input);
    return is_read;
}

static bool choose_sources(struct custom *custom, struct strings *notes, struct error *error) {
    const struct problem_parts *parts = &custom->request.parts;
    if (!read_inputs(custom, error))
        return false;
    if (parts->validator)
        study_validator(custom);
    const bool generates = custom->runs_backwards ||
                           custom->generator_count + custom->single_count > 0 ||
                           (parts->validator && custom->inputs.count > 0);
    if (generates && (parts->reference || !custom->request.gives_answers))
        custom->problem.generate = custom_generate;
    if (parts->validator && !custom->runs_backwards && generates)
        strings_format(
            notes,
            "%s does not run backwards, so it only filters the other inputs and their mutants.",
            parts->validator);
    if (custom->problem.generate || custom->inputs.count > 0)
        return true;
    if (generates)
        return fail(error, "there is no right solution to compare with: give --reference");
    if (parts->validator)
        return fail(error,
                    "%s: it accepted no input that was made by running it backwards. Give --input "
                    "with one that it accepts, or --generator",
                    parts->validator);
    return fail(error,
                "there is nothing to make inputs with: give --validator, --generator or --input");
}

struct problem *custom_open(struct custom_request *request, struct strings *notes,
                            struct error *error) {
    struct custom *custom = allocate(sizeof *custom);
    const struct problem_parts *parts = &custom->request.parts;
    custom->request = *request;
    request->parts = (struct problem_parts){0};
    custom->problem = (struct problem){
        .name = custom->name,
        .time_limit = parts->time_limit > 0 ? parts->time_limit : USUAL_TIME_LIMIT,
        .memory_limit_mb = parts->memory_limit_mb ? parts->memory_limit_mb : USUAL_MEMORY_LIMIT_MB,
        .context = custom,
        .max_text_bytes = MAX_TEXT,
        .max_case_bytes = 2 * (size_t)MAX_TEXT + MAX_CHOICES * sizeof(struct choice) + 4096,
        .bytes_used = bytes_used,
        .read = custom_read,
        .print = print,
        .mutate = custom_mutate,
        .passes = custom_passes,
        .pass_count = CUSTOM_PASSES,
        .complete = custom_complete,
        .size_of = size_of,
        .compare = compare,
        .answer = custom_answer,
        .accepts = custom_accepts};
    choose_name(custom);
    custom->generator_count = request->makes_inputs ? parts->generators.count : 0;
    custom->single_count = request->makes_inputs ? parts->single_generators.count : 0;
    custom->generators =
        allocate((custom->generator_count + custom->single_count) * sizeof *custom->generators);
    custom->turns.spent = allocate(count_turns(custom) * sizeof *custom->turns.spent);
    custom->account = allocate_shared(sizeof *custom->account);
    if (!build_parts(custom, error) ||
        (request->makes_inputs && !choose_sources(custom, notes, error))) {
        custom_close(&custom->problem);
        return NULL;
    }
    custom->account->opened = seconds_now();
    return &custom->problem;
}

void custom_close(struct problem *problem) {
    if (!problem)
        return;
    struct custom *custom = problem->context;
    program_close(&custom->reference);
    program_close(&custom->validator);
    program_close(&custom->checker);
    for (size_t i = 0; i < custom->generator_count + custom->single_count; i++)
        program_close(&custom->generators[i]);
    problem_parts_free(&custom->request.parts);
    case_list_free(&custom->inputs);
    free_shared(custom->account, sizeof *custom->account);
    free(custom->generators);
    free(custom->turns.spent);
    case_list_free(&custom->recent);
    free(custom);
}

const struct case_list *custom_inputs(const struct problem *problem) {
    return &((const struct custom *)problem->context)->inputs;
}

const char *custom_remark(const struct problem *problem, const struct test_case *input) {
    const struct custom *custom = problem->context;
    const struct text_case *text = (const void *)input;
    if (text->is_given && !custom->reference.builds)
        return "This input is as it was given: without --reference, a smaller one has no answer.";
    if (text->is_validated || text->choice_count > 0)
        return NULL;
    return text->is_given
               ? "This input was not shrunk: without --validator, nothing says which smaller ones "
                 "are valid."
               : "This input was not shrunk: the generator uses neither testlib's rnd nor Python's "
                 "random, and there is no --validator to say which smaller ones are valid.";
}

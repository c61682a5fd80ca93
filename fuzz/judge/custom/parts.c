/* Builds the programs of a user's problem, side by side with the solutions. */

#include "base/files.h"
#include "base/terminal.h"
#include "domain/format/format.h"
#include "domain/format/language.h"
#include "judge/custom/internal.h"
#include "run/languages/languages.h"

enum { PART_MEMORY_MB = 2048 };

struct builds_list {
    struct custom *custom;
    struct program_request *requests;
    struct program **programs;
    size_t count;
};

/* Returns NULL with an error. */
static struct program_request *add_part(struct builds_list *list, const char *path,
                                        enum purpose purpose, struct program *program,
                                        struct error *error) {
    const struct custom *custom = list->custom;
    const struct problem_parts *parts = &custom->request.parts;
    struct program_request *request = &list->requests[list->count];
    if (path == parts->format || is_checktestdata(path))
        *request = request_format(path);
    else if (!request_in_package(&parts->package, path, purpose, request, error))
        return NULL;
    if (!request->text && !require_regular_file(request->source, error))
        return NULL;
    request->heap_mb = max_int(PART_MEMORY_MB, (int)custom->problem.memory_limit_mb);
    request->shared_bytes = request->purpose == FOR_READING || request->purpose == FOR_GENERATING
                                ? sizeof(struct exchange)
                                : 0;
    request->constants = &parts->package.constants;
    request->is_confined = parts->conventions.is_confined;
    list->programs[list->count++] = program;
    return request;
}

/* The words last as long as the problem. There may be none. */
static char **kept_words(struct custom *custom, const char *start, const char *flags) {
    g_autofree char *line = g_strjoin(" ", start, flags, NULL);
    char **words = NULL;
    if (g_shell_parse_argv(line, NULL, &words, NULL))
        g_ptr_array_add(custom->argument_lists, (void *)words);
    return words;
}

/* A validator that draws needs no second run as a filter, unless groups give it other flags.
 * checktestdata takes none. */
static bool add_filters(struct builds_list *list, struct error *error) {
    const struct problem_parts *parts = &list->custom->request.parts;
    const struct package *package = &parts->package;
    struct validator *validator = &list->custom->validator;
    const bool is_kattis = parts->conventions.checker == CHECKS_AS_KATTIS;
    size_t added = 0;
    validator->filters =
        allocate((package->validator_flags.count + 1) * sizeof *validator->filters);
    for (size_t i = 0; i < package->validator_flags.count; i++) {
        const char *path = package->validators.items[i % package->validators.count];
        const bool draws = g_strcmp0(path, parts->validator) == 0;
        const bool has_groups = package->validator_flags.count > package->validators.count;
        validator->is_filter_too |= draws && has_groups;
        if (g_strcmp0(path, parts->format) == 0 || (draws && !has_groups))
            continue;
        struct program_request *request =
            add_part(list, path, is_kattis ? FOR_VALIDATING : FOR_READING,
                     &validator->filters[added++], error);
        if (!request)
            return false;
        request->arguments = is_checktestdata(path)
                                 ? NULL
                                 : kept_words(list->custom, "", package->validator_flags.items[i]);
    }
    validator->group_count = added ? package->validator_flags.count / package->validators.count : 0;
    validator->group_size = added ? added / validator->group_count : 0;
    return true;
}

static bool add_drawer(struct builds_list *list, struct error *error) {
    const struct problem_parts *parts = &list->custom->request.parts;
    const char *path = parts->format ? parts->format : parts->validator;
    struct program_request *request =
        path ? add_part(list, path, FOR_READING, &list->custom->validator.program, error) : NULL;
    if (request && !parts->format && strings_contain(&parts->package.validators, path))
        request->arguments = kept_words(list->custom, "", *parts->package.validator_flags.items);
    return !path || request;
}

static bool add_oracle(struct builds_list *list, struct error *error) {
    struct custom *custom = list->custom;
    const struct problem_parts *parts = &custom->request.parts;
    const bool is_kattis = parts->conventions.checker == CHECKS_AS_KATTIS;
    struct program_request *request = NULL;
    if (custom->request.gives_answers && parts->reference) {
        if (!(request = add_part(list, parts->reference, FOR_ANSWERING, &custom->reference, error)))
            return false;
        request->stream_names = &custom->stream_names;
    }
    if (custom->request.judges && parts->checker) {
        if (!(request = add_part(list, parts->checker, is_kattis ? FOR_ANSWERING : FOR_READING,
                                 &custom->checker, error)))
            return false;
        request->arguments =
            is_kattis ? kept_words(custom, "input answer ./", parts->package.checker_flags)
                      : checker_arguments;
    }
    return true;
}

static bool add_generators(struct builds_list *list, struct error *error) {
    struct custom *custom = list->custom;
    const struct problem_parts *parts = &custom->request.parts;
    for (size_t i = 0; i < custom->generator_count + custom->single_count; i++) {
        char **words =
            words_of_generator(i < custom->generator_count
                                   ? parts->generators.items[i]
                                   : parts->single_generators.items[i - custom->generator_count]);
        g_ptr_array_add(custom->argument_lists, (void *)words);
        struct program_request *request =
            add_part(list, *words, FOR_GENERATING, &custom->generators[i], error);
        if (!request)
            return false;
        request->arguments = words + 1;
    }
    return true;
}

bool build_parts(struct custom *custom, struct strings *notes, struct error *error) {
    const struct problem_request *wanted = &custom->request;
    const struct problem_parts *parts = &wanted->parts;
    const size_t room = wanted->solution_count + 3 + custom->generator_count +
                        custom->single_count + parts->package.validator_flags.count;
    g_autofree struct program_request *requests = allocate(room * sizeof *requests);
    g_autofree struct program **programs = allocate(room * sizeof(void *));
    struct builds_list list = {.custom = custom, .requests = requests, .programs = programs};
    for (; list.count < wanted->solution_count; list.count++)
        requests[list.count] = wanted->solutions[list.count];
    if (!add_drawer(&list, error) || !add_filters(&list, error) || !add_oracle(&list, error) ||
        !add_generators(&list, error))
        return false;
    programs_prepare(requests, list.count, wanted->jobs);
    for (size_t i = wanted->solution_count; i < list.count; i++) {
        if (program_open(programs[i], &requests[i], error))
            continue;
        if (!parts->conventions.has_guessed_calls || requests[i].purpose != FOR_GENERATING)
            return false;
        add_note(notes, "%s could not be built, so it makes no inputs.", requests[i].source);
        program_close(programs[i]);
    }
    custom->checker_uses_testlib = program_is_open(&custom->checker) &&
                                   custom->checker.request.language->counts_machine_code &&
                                   code_has(&braces_lexicon, custom->checker.text, "testlib.h");
    return true;
}

void close_parts(struct custom *custom) {
    program_close(&custom->reference);
    program_close(&custom->checker);
    program_close(&custom->validator.program);
    for (size_t i = 0;
         custom->validator.filters && i < custom->request.parts.package.validator_flags.count; i++)
        program_close(&custom->validator.filters[i]);
    for (size_t i = 0; i < custom->generator_count + custom->single_count; i++)
        program_close(&custom->generators[i]);
    free(custom->validator.filters);
    free(custom->generators);
    g_ptr_array_unref(custom->argument_lists);
}

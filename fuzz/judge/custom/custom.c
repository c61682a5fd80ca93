/* Builds the parts of a user's problem, and puts them behind the problem seam. */
#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/escape.h"
#include "base/files.h"
#include "base/terminal.h"
#include "domain/choices/enumerate.h"
#include "domain/literals.h"
#include "judge/custom/internal.h"
#include "run/languages/languages.h"
#include "search/campaign/stream.h"

static const double USUAL_TIME_LIMIT = 2;
enum { USUAL_MEMORY_LIMIT_MB = 512 };

static size_t bytes_used(const void *input) {
    const struct text_case *text = input;
    return sizeof *text + choices_offset(text) + choice_bytes(text) + text->choices.tail;
}

static void print(const struct problem *problem, const void *input, struct buffer *text) {
    (void)problem;
    const struct text_case *found = input;
    buffer_add(text, found->text, found->text_size);
}

static uint64_t identify(const void *input) {
    const struct text_case *text = input;
    return hash_bytes(text->text, text->text_size);
}

static struct size size_of(const void *input) {
    return (struct size){(int)((const struct text_case *)input)->text_size, 0};
}

static size_t count_tokens(const struct text_case *input) {
    const unsigned char *text = (const unsigned char *)input->text;
    uint32_t count = input->text_size > 0 && *text > ' ';
    for (size_t i = 1; i < input->text_size; i++)
        count += (uint32_t)(text[i] > ' ') & (uint32_t)(text[i - 1] <= ' ');
    return count;
}

/* Fewer tokens, then shorter, then earlier in the alphabet. The validator's choices say more than a
 * generator's. */
static int compare(const void *a, const void *b) {
    const struct text_case *x = a;
    const struct text_case *y = b;
    const size_t tokens[] = {count_tokens(x), count_tokens(y)};
    if (tokens[0] != tokens[1])
        return tokens[0] < tokens[1] ? -1 : 1;
    if (x->text_size != y->text_size)
        return x->text_size < y->text_size ? -1 : 1;
    const int order = memcmp(x->text, y->text, x->text_size);
    return order ? order : (y->origin == FROM_VALIDATOR) - (x->origin == FROM_VALIDATOR);
}

static bool has_what_it_takes(const struct problem_request *request, struct error *error) {
    const struct problem_parts *parts = &request->parts;
    AUTO_BUFFER checker = {0};
    if (parts->checker && require_regular_file(parts->checker, error) &&
        read_file(parts->checker, SMALL_FILE_BYTES, &checker, error) &&
        language_of(parts->checker) &&
        code_has(language_of(parts->checker)->lexicon, buffer_text(&checker),
                 "registerInteraction"))
        return fail(error, "%s: it is an interactor, and interactive problems are not supported",
                    parts->checker);
    if (parts->validator && parts->format)
        return fail(error, "%s and the format both say which inputs are valid: give only one",
                    parts->validator);
    return !request->makes_inputs || has_validator(parts) ||
           parts->inputs.count + parts->generators.count + parts->single_generators.count > 0 ||
           fail(error, "there is nothing to make inputs with: give --format, --validator, "
                       "--generator or --input");
}

/* The reference always has the files that it names. Solutions have them if it cannot do without. */
static void choose_stream_names(struct custom *custom) {
    const struct problem_parts *parts = &custom->request.parts;
    struct stream_names *names = &custom->stream_names;
    STRINGS_ADD(&names->inputs, parts->input_file);
    STRINGS_ADD(&names->outputs, parts->output_file);
    if (parts->input_file || parts->output_file)
        custom->problem.stream_names = names;
    else if (program_is_open(&custom->reference))
        find_stream_names(custom->reference.request.language, custom->reference.text, names);
}

static void note_mentions(struct custom *custom) {
    enum { SAMPLE_BYTES = 2048 };
    const struct program *reference = &custom->reference;
    const struct strings *inputs = &custom->request.parts.inputs;
    struct error ignored; /* it comes up again when the file is read for its own sake */
    if (program_is_open(reference))
        collect_mentions(reference->request.language->lexicon, reference->text,
                         &custom->study.mentions);
    for (size_t i = 0; i < custom->request.solution_count; i++) {
        const struct program_request *solution = &custom->request.solutions[i];
        AUTO_BUFFER text = {0};
        if (solution->source && require_regular_file(solution->source, &ignored) &&
            read_text(solution->source, SMALL_FILE_BYTES, &text, &ignored))
            collect_mentions(solution->language->lexicon, buffer_text(&text),
                             &custom->study.mentions);
    }
    for (size_t i = 0; i < inputs->count; i++) {
        AUTO_BUFFER text = {0};
        if (require_regular_file(inputs->items[i], &ignored) &&
            read_text(inputs->items[i], SAMPLE_BYTES, &text, &ignored))
            collect_words(buffer_text(&text), &custom->study.mentions);
    }
}

static bool choose_sources(struct custom *custom, struct strings *notes, struct error *error) {
    const struct problem_parts *parts = &custom->request.parts;
    g_autofree struct text_case *scratch = (void *)case_new(&custom->problem);
    if (custom->validator.group_size > 0 && !program_is_open(&custom->validator.program))
        guess_format(custom);
    custom->runs_backwards = program_is_open(&custom->validator.program) &&
                             study_validator(&custom->validator, &custom->study, scratch);
    const struct program *validator =
        custom->validator.group_size ? custom->validator.filters : &custom->validator.program;
    custom->problem.domain.shaping.note_bounds =
        program_is_open(&custom->validator.program) ? note_bounds : NULL;
    note_mentions(custom);
    custom->problem.domain.shaping.design = custom->runs_backwards ? custom_design : NULL;
    if (custom->runs_backwards)
        custom->problem.domain.enumeration = (struct enumeration){
            .state_bytes = sizeof(struct enumerator), .next = custom_enumerate};
    const bool generates = custom->runs_backwards ||
                           custom->generator_count + custom->single_count > 0 ||
                           (has_validator(parts) && parts->inputs.count > 0);
    if (generates && (parts->reference || !custom->request.gives_answers ||
                      custom->problem.oracle.has_no_answers))
        custom->problem.domain.generate = custom_generate;
    if (has_validator(parts) && !custom->runs_backwards && generates)
        add_note(
            notes,
            "%s does not run backwards, so it only filters the other inputs and their mutants.",
            validator->name);
    if (custom->problem.domain.generate || parts->inputs.count > 0)
        return true;
    const struct exchange *exchange = program_shared(validator);
    if (exchange && (exchange->result & RESULT_OVER_BUDGET))
        return fail(error,
                    "%s: even its smallest inputs are too large to make: an input has at most %d "
                    "values and %d MiB. Lower its least counts",
                    validator->name, MAX_CHOICES, MAX_TEXT >> 20);
    const struct buffer *errors = &program_last_run(validator)->errors;
    char shown[EXCERPT_BYTES];
    show_excerpt(buffer_text(errors), errors->length, shown);
    return fail(error,
                "%s: it accepted no input that was made by running it backwards. Give --input with "
                "one that it accepts, or --generator%s%s",
                validator->name, *shown ? ".\nIts last run said: " : "", shown);
}

static const char *remark(const struct problem *problem, const void *input) {
    const struct custom *custom = problem->context;
    const struct text_case *text = input;
    if (memchr(text->text, '\r', text->text_size) || has_prefix(text->text, UTF8_BOM))
        return "This input has a byte-order mark or Windows line ends, which programs get as they "
               "are.";
    if (text->is_given && !program_is_open(&custom->reference))
        return "This input is as it was given: without --reference, a smaller one has no answer.";
    if (text->is_given && !text->is_validated && choice_bytes(text) == 0)
        return "Without --format or --validator, nothing says which smaller inputs are valid, so a "
               "given or stored one is not cut down.";
    static char words[512];
    *words = '\0';
    if (text->printer > 0)
        SET_TEXT(words, "%s printed this input, with the seed %" PRIu32 ". ",
                 custom->generators[text->printer - 1].name, text->seed);
    if (!text->is_validated && choice_bytes(text) == 0)
        g_strlcat(
            words,
            "This input was not shrunk: the generator uses neither testlib's rnd nor Python's "
            "random, and there is no --format or --validator to say which smaller ones are "
            "valid.",
            sizeof words);
    return *words ? g_strchomp(words) : NULL;
}

static void custom_close(const struct problem *problem) {
    g_autofree struct custom *custom = problem->context;
    close_parts(custom);
    problem_parts_free(&custom->request.parts);
    free_shared(custom->account, sizeof *custom->account);
    strings_free(&custom->stream_names.inputs);
    strings_free(&custom->stream_names.outputs);
    free(custom->turns.spent);
}

static bool request_own_solution(const struct problem *problem, const char *path,
                                 struct program_request *request, struct error *error) {
    const struct custom *custom = problem->context;
    return request_in_package(&custom->request.parts.package, path, FOR_SOLVING, request, error);
}

static void note_odd_parts(const struct problem *problem, struct strings *notes) {
    note_steady_generators(problem->context, notes);
    note_odd_answers(problem->context, notes);
}

static void fill_in_seam(struct custom *custom) {
    const struct problem_parts *parts = &custom->request.parts;
    custom->problem = (struct problem){
        .name = custom->name,
        .time_limit = parts->time_limit > 0 ? parts->time_limit : USUAL_TIME_LIMIT,
        .memory_limit_mb = parts->memory_limit_mb ? parts->memory_limit_mb : USUAL_MEMORY_LIMIT_MB,
        .output_limit_mb = parts->package.output_mb,
        .context = custom,
        .domain =
            {.max_text_bytes = MAX_TEXT,
             .max_case_bytes = 2 * (size_t)MAX_TEXT + MAX_CHOICES * sizeof(struct choice) + 4096,
             .bytes_used = bytes_used,
             .read = custom_read,
             .print = print,
             .mutate = custom_mutate,
             .distribution = &mostly_new,
             .shrinker = {.passes = text_case_passes,
                          .pass_count = TEXT_CASE_PASSES,
                          .complete = custom_complete,
                          .size_of = size_of,
                          .compare = compare,
                          .overtime = USUAL_OVERTIME},
             .fixed_cases = parts->single_generators.count,
             .identify = identify,
             .shaping = {.plant = custom_plant, .take_hints = take_hints, .halve = custom_halve}},
        .oracle = {.answer = custom_answer,
                   .accepts = custom_accepts,
                   .judge = custom_judge,
                   .take_answer = attach_answer,
                   .is_rare = is_rare_answer,
                   .has_no_answers = custom->request.judges && !parts->reference &&
                                     parts->inputs.count == 0 && custom->request.makes_inputs},
        .files = {.path_of = given_path,
                  .remark = remark,
                  .request_solution = request_own_solution,
                  .set_deadline = set_parts_deadline,
                  .add_notes = note_odd_parts,
                  .describe = describe_parts,
                  .takes_finding = takes_finding,
                  .close = custom_close}};
}

static bool open_parts(struct custom *custom, struct strings *notes, struct error *error) {
    const struct problem_request *request = &custom->request;
    if (request->parts.folder && request->parts.validator && request->parts.format) {
        add_note(notes, "%s says which inputs are valid, so the format was left out.",
                 request->parts.validator);
        g_clear_pointer(&custom->request.parts.format, free);
    }
    add_notes(notes, &request->parts.package.notes);
    if (!has_what_it_takes(request, error) || !build_parts(custom, notes, error))
        return false;
    set_parts_deadline(request->seconds > 0 ? seconds_now() + request->seconds : FOR_EVER);
    choose_stream_names(custom);
    custom->problem.oracle.program =
        program_is_open(&custom->reference) ? &custom->reference : NULL;
    if (request->makes_inputs && !choose_sources(custom, notes, error))
        return false;
    if (!custom->problem.stream_names && request->judges && custom->stream_names.inputs.count > 0 &&
        reference_needs_files(custom))
        custom->problem.stream_names = &custom->stream_names;
    custom->account->opened = seconds_now();
    return true;
}

const struct problem *custom_open(struct problem_request *request, const struct case_list *given,
                                  struct strings *notes, struct error *error) {
    struct custom *custom = allocate(sizeof *custom);
    const struct problem_parts *parts = &custom->request.parts;
    custom->request = *request;
    custom->given = given;
    request->parts = (struct problem_parts){0};
    fill_in_seam(custom);
    choose_name(custom);
    custom->generator_count = request->makes_inputs ? parts->generators.count : 0;
    custom->single_count = request->makes_inputs ? parts->single_generators.count : 0;
    custom->generators =
        allocate((custom->generator_count + custom->single_count) * sizeof *custom->generators);
    custom->argument_lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    custom->turns.spent = allocate(count_turns(custom) * sizeof *custom->turns.spent);
    custom->account = allocate_shared(sizeof *custom->account);
    if (open_parts(custom, notes, error))
        return &custom->problem;
    custom_close(&custom->problem);
    return NULL;
}

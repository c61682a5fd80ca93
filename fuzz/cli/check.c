#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/process.h"
#include "cli/checking.h"
#include "runner/language.h"
#include "store/corpus.h"
#include "subject/executor.h"

struct session {
    struct check check;
    struct problem *custom;
    struct strings sources;
    struct solution *solutions;
    size_t count;
    bool is_table;
    bool *fails_on; /* see table.c */
};

static bool list_sources(struct session *session, struct error *error) {
    const struct options *options = session->check.options;
    if ((options->operand_count > 0) == (options->command != NULL))
        return fail(error, "check needs either a source file, or a command after --");
    session->is_table = options->operand_count > 1;
    for (int i = 0; i < options->operand_count; i++) {
        const char *path = options->operands[i];
        const size_t before = session->sources.count;
        struct strings files = {0};
        if (!is_folder(path))
            strings_add(&session->sources, path);
        else if (!(session->is_table = find_files(path, "", &files, error)))
            return false;
        for (size_t file = 0; file < files.count; file++)
            if (language_of(files.items[file]) && require_regular_file(files.items[file], error))
                strings_add(&session->sources, files.items[file]);
        strings_free(&files);
        if (session->sources.count == before)
            return fail(error, "%s: the folder holds no sources", path);
    }
    return !session->is_table || !options->patch ||
           fail(error, "--patch takes one solution, and not several");
}

static bool open_problem(struct session *session, struct error *error) {
    struct check *check = &session->check;
    const struct options *options = check->options;
    struct program_request *requests = allocate(session->count * sizeof *requests);
    for (size_t i = 0; i < session->count; i++) {
        requests[i] =
            (struct program_request){.problem = options->problem,
                                     .source = options->command ? NULL : session->sources.items[i],
                                     .command = options->command,
                                     .time_limit = options->time_limit,
                                     .memory_limit_mb = options->memory_limit_mb,
                                     .sanitizes = true,
                                     .counts_coverage = check->is_custom};
        session->solutions[i] =
            (struct solution){check, requests[i], .is_shown = !session->is_table};
    }
    if (check->is_custom)
        session->custom = open_custom(options,
                                      (struct custom_request){.makes_inputs = true,
                                                              .gives_answers = true,
                                                              .is_repeatable = options->cases > 0,
                                                              .solutions = requests,
                                                              .solution_count = session->count},
                                      &check->notes, error);
    else
        programs_prepare(requests, session->count, options->jobs);
    free(requests);
    return (check->problem = check->is_custom ? session->custom : options->problem) != NULL;
}

static bool add_given_input(struct check *check, const char *path, struct error *error) {
    struct test_case *input = read_input(check->options, path, &check->problem, error);
    bool has_stored = false;
    long stored = 0;
    const bool is_added = input && read_stored_number(path, &has_stored, &stored, error) &&
                          (!has_stored || stored == reference_answer(check->problem, input) ||
                           fail(error, "%s: its .out file says %ld, but the right answer is %ld",
                                path, stored, reference_answer(check->problem, input)));
    if (is_added)
        case_list_add(&check->known, check->problem, input);
    free(input);
    return is_added;
}

static bool gather_known_cases(struct check *check, struct error *error) {
    const struct problem *problem = check->problem;
    const struct strings *given = &check->options->parts.inputs;
    struct strings paths = {0};
    struct strings skipped = {0};
    bool is_read = true;
    if (check->is_custom)
        case_list_add_all(&check->known, problem, custom_inputs(problem));
    for (size_t i = 0; !check->is_custom && is_read && i < given->count; i++)
        is_read = add_input_paths(given->items[i], &paths, error);
    for (size_t i = 0; is_read && i < paths.count; i++)
        is_read = add_given_input(check, paths.items[i], error);
    char *folder = regressions_folder(check->corpus, problem);
    add_stored_cases(problem, folder, ".in", &check->known, &skipped);
    add_notes(&check->notes, &skipped);
    add_seeds(problem, &check->seeds);
    for (size_t i = 0; i < check->seeds.count; i++)
        if (!check->options->stream.is_small ||
            size_fits(problem->size_of(check->seeds.items[i]), problem->guide->small))
            case_list_add(&check->known, problem, check->seeds.items[i]);
    free(folder);
    strings_free(&paths);
    strings_free(&skipped);
    return is_read;
}

static const struct test_case *counterexample(const struct solution *solution) {
    return solution->findings.count
               ? solution->findings.items[solution->findings.count - 1].trial.input
               : NULL;
}

/* A solution that has passed so far gets a finding of its own if another's case breaks it. */
static void try_on_each_other(struct session *session) {
    for (size_t i = 0; i < session->count; i++) {
        struct solution *solution = &session->solutions[i];
        struct executor executor = {.subject = &program_under_test(solution)->subject};
        struct case_list breaking = {0};
        for (size_t other = 0; other < session->count && !*solution->error.text; other++) {
            const struct test_case *input =
                other != i ? counterexample(&session->solutions[other]) : NULL;
            struct outcome outcome;
            if (input && execute(&executor, input, solution->mode, &outcome) && outcome.verdict &&
                outcome.verdict != VERDICT_UNJUDGED) {
                session->fails_on[i * session->count + other] = true;
                case_list_add(&breaking, session->check.problem, input);
            }
        }
        executor_close(&executor);
        if (breaking.count > 0 && !counterexample(solution))
            search_solution(solution, &breaking, 0);
        case_list_free(&breaking);
    }
}

static void search_all(struct session *session) {
    const struct options *options = session->check.options;
    for (struct solution *solution = session->solutions;
         solution < session->solutions + session->count; solution++) {
        if (!open_solution(solution)) {
            if (session->is_table)
                tell("sharkfuzz: %s", solution->error.text);
            continue;
        }
        tell("Checking %s with seed %" PRIu64, solution->program.name, options->stream.seed);
        search_solution(solution, &(struct case_list){0}, options->seconds);
        if (*solution->tally.trouble)
            tell("sharkfuzz: %s", solution->tally.trouble);
    }
    try_on_each_other(session);
    for (size_t i = 0; i < session->count; i++)
        explain_solution(&session->solutions[i]);
}

static void print_report(const struct session *session) {
    const struct options *options = session->check.options;
    json_t *report = report_json(0, &(struct findings){0});
    json_t *tallies = json_array();
    json_t *errors = json_array();
    uint64_t cases = 0;
    for (const struct solution *solution = session->solutions;
         solution < session->solutions + session->count; solution++) {
        json_t *own = report_json(0, &solution->findings);
        json_array_extend(json_object_get(report, "findings"), json_object_get(own, "findings"));
        json_decref(own);
        json_array_append_new(tallies, tally_json(&solution->plan, &solution->tally));
        if (*solution->error.text || *solution->tally.trouble)
            json_array_append_new(
                errors,
                json_text(*solution->error.text ? solution->error.text : solution->tally.trouble));
        cases += solution->tally.cases;
    }
    if (json_array_size(errors) > 0 && json_array_size(json_object_get(report, "findings")) == 0)
        json_object_set(report, "error", json_array_get(errors, 0));
    json_object_update_new(
        report,
        json_pack("{sI sI sb so so so so}", "cases", (json_int_t)cases, "seed",
                  (json_int_t)options->stream.seed, "interrupted", was_interrupted(), "problems",
                  tallies, "notes", strings_json(&session->check.notes), "errors", errors,
                  "solutions", table_json(session->solutions, session->count, session->fails_on)));
    print_json(report);
}

static void summarize(const struct session *session) {
    const struct solution *only = session->solutions;
    clear_status();
    if (wants_json(session->check.options)) {
        print_report(session);
    } else if (session->is_table) {
        print_table(session->solutions, session->count, session->fails_on);
    } else if (only->findings.count == 0 && !*only->tally.trouble) {
        print_tally(&only->plan, &only->tally);
        printf("%sNo failure found%s%s. That is evidence, not proof%s.\n", style(STYLE_GOOD),
               style(STYLE_PLAIN), was_interrupted() ? " before the interrupt" : "",
               session->check.problem->generate ? ": --time searches longer" : "");
    }
}

/* `failure` says why nothing was run, or is NULL. */
static int conclude(const struct session *session, const char *failure) {
    const struct check *check = &session->check;
    const char *group = check->problem ? check->problem->name : "problem";
    struct junit junit = {0};
    struct error error;
    bool has_trouble = failure || was_interrupted();
    if (failure)
        junit_add(&junit, (struct junit_test){
                              group, session->sources.count ? session->sources.items[0] : "check",
                              0, NULL, failure});
    for (size_t i = 0; !failure && i < session->count; i++) {
        const struct solution *solution = &session->solutions[i];
        const char *trouble = *solution->error.text      ? solution->error.text
                              : *solution->tally.trouble ? solution->tally.trouble
                              : was_interrupted()        ? "interrupted"
                                                         : NULL;
        junit_add_findings(&junit,
                           (struct junit_test){group, solution->program.name,
                                               solution->tally.seconds, NULL, trouble},
                           solution->findings.items, solution->findings.count);
        has_trouble |= trouble != NULL;
    }
    const int found = junit.failures;
    if (junit_finish(&junit, "sharkfuzz check", check->options->junit, &error))
        return found ? EXIT_FOUND : has_trouble ? EXIT_TROUBLE : EXIT_CLEAN;
    tell("sharkfuzz: %s", error.text);
    return EXIT_TROUBLE;
}

static int run(const struct options *options) {
    struct session session = {{options, .is_custom = !options->problem,
                               .corpus = options->corpus ? options->corpus : FINDINGS_FOLDER}};
    struct error error;
    catch_interrupts();
    bool has_run = list_sources(&session, &error);
    session.count = options->command ? 1 : session.sources.count;
    session.solutions = allocate(session.count * sizeof *session.solutions);
    session.fails_on = allocate(session.count * session.count);
    if ((has_run = has_run && open_problem(&session, &error) &&
                   gather_known_cases(&session.check, &error)))
        search_all(&session);
    if (has_run && !session.is_table && *session.solutions->error.text)
        has_run = fail(&error, "%s", session.solutions->error.text);
    if (has_run)
        summarize(&session);
    else
        give_up(options, &error);
    const int status = conclude(&session, has_run ? NULL : error.text);
    for (size_t i = 0; i < session.count; i++)
        close_solution(&session.solutions[i]);
    case_list_free(&session.check.known);
    case_list_free(&session.check.seeds);
    custom_close(session.custom);
    strings_free(&session.check.notes);
    strings_free(&session.sources);
    free(session.solutions);
    free(session.fails_on);
    return status;
}

const struct command check_command = {
    .name = "check",
    .operands = "[PROBLEM] (SOURCE... | -- COMMAND...)",
    .summary = "Find the smallest input that breaks your solution, the line at fault, and a fix.",
    .details = "PROBLEM is a built-in one or a folder; or leave it out, and give --reference with "
               "--validator, --generator or --input. "
               "A SOURCE is a C, C++, Python, Java, JavaScript or Kotlin file, or a folder of "
               "them. Given inputs and earlier "
               "findings run first. Findings go under ./" FINDINGS_FOLDER
               ". This is no sandbox: run only code that you trust.",
    .options = WITH(TIME) | WITH(CASES) | WITH(SEED) | WITH(JOBS) | WITH(SMALL) | WITH(CORPUS) |
               WITH(TIME_LIMIT) | WITH(MEMORY_LIMIT) | WITH(JUNIT) | WITH(REFERENCE) |
               WITH(VALIDATOR) | WITH(GENERATOR) | WITH(CHECKER) | WITH(INPUT) | WITH(TOLERANCE) |
               WITH(EXPLAIN_TIME) | WITH(PATCH),
    .problem = PROBLEM_REQUIRED,
    .max_operands = INT_MAX,
    .takes_command = true,
    .run = run,
};

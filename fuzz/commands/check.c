#include <glib.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

#include "base/process.h"
#include "commands/cli.h"
#include "report/table.h"
#include "run/languages/languages.h"

static bool list_sources(const struct options *options, struct check_plan *plan,
                         struct strings *notes, struct error *error) {
    const bool checks_package = options->operand_count == 0 && !options->command &&
                                options->parts.folder && is_package(options->parts.folder);
    if (!checks_package && (options->operand_count > 0) == (options->command != NULL))
        return fail(error, "check needs either a source file, or a command after --");
    plan->is_table = options->operand_count > 1 || checks_package;
    for (int i = 0; i < options->operand_count; i++) {
        const char *path = options->operands[i];
        const size_t before = plan->sources.count;
        struct strings files = {0};
        if (!is_folder(path))
            strings_add(&plan->sources, path);
        else if (!(plan->is_table = find_files(path, "", &files, error)))
            return false;
        for (size_t file = 0; file < files.count; file++)
            if (language_of(files.items[file]) && require_regular_file(files.items[file], error))
                strings_add(&plan->sources, files.items[file]);
            else if (!g_regex_match_simple("\\.(h|hpp|md|txt|in|out|ans|o|class|pyc)$|~$",
                                           files.items[file], G_REGEX_RAW, 0))
                add_note(notes, "%s is in no language that is built, so it was not checked.",
                         files.items[file]);
        strings_free(&files);
        if (plan->sources.count == before)
            return fail(error, "%s: the folder holds no sources", path);
    }
    return !(plan->is_table || options->reports) || !options->patch ||
           fail(error,
                "--patch takes one solution, and not several; --reports has a patch for each");
}

static void add_option(struct buffer *line, const char *name, const char *value) {
    if (!value)
        return;
    add_shell_word(line, name);
    add_shell_word(line, value);
}

static char *rerun_command(const struct submission *submission, const struct finding *finding) {
    const struct options *options = submission->check->plan.context;
    const struct problem_parts *parts = &options->parts;
    struct buffer line = {0};
    add_shell_word(&line, options->self);
    add_shell_word(&line, "check");
    if (options->problem || parts->folder)
        add_shell_word(&line, parts->folder ? parts->folder : options->problem->name);
    add_option(&line, "--reference", parts->reference);
    add_option(&line, "--validator", parts->validator);
    add_option(&line, "--format", parts->format);
    add_option(&line, "--checker", parts->checker);
    for (size_t i = 0; i < parts->generators.count; i++)
        add_option(&line, "--generator", parts->generators.items[i]);
    for (size_t i = 0; i < parts->inputs.count; i++)
        add_option(&line, "--input", parts->inputs.items[i]);
    add_option(&line, "--corpus", options->corpus);
    add_option(&line, "--input-file", parts->input_file);
    add_option(&line, "--output-file", parts->output_file);
    add_option(&line, "--compare",
               parts->comparison.spacing ? spacing_names[parts->comparison.spacing] : NULL);
    buffer_add_text(&line, parts->comparison.ignores_case ? " --ignore-case" : "");
    if (parts->comparison.tolerance > 0)
        buffer_format(&line, " --tolerance %g", parts->comparison.tolerance);
    if (!finding->path)
        buffer_format(&line, " --seed %" PRIu64, options->stream.seed);
    if (options->given & WITH(TIME_LIMIT))
        buffer_format(&line, " --time-limit %g", options->time_limit);
    if (options->given & WITH(MEMORY_LIMIT))
        buffer_format(&line, " --memory-limit %ld", options->memory_limit_mb);
    if (submission->request.command)
        buffer_format(&line, " -- %s", submission->solution.program.name);
    else
        add_shell_word(&line, submission->solution.program.name);
    return line.data;
}

static void present(const struct submission *submission, struct finding *finding) {
    const struct check_plan *plan = &submission->check->plan;
    finding->reproduce = rerun_command(submission, finding);
    const bool has_row = plan->is_table && submission != &submission->check->reference;
    (has_row ? add_commands : present_finding)(plan->context, finding);
}

static void present_explanation(const struct submission *submission,
                                const struct finding *finding) {
    if (!submission->check->plan.is_table && !wants_json(submission->check->plan.context))
        print_explanation(finding);
}

static json_t *check_json(const struct check *check) {
    const struct campaign_plan plan = {.subject = &(struct subject){.problem = check->problem}};
    json_t *tallies = json_array();
    uint64_t compared = 0;
    for (size_t i = 0; i < check->count; i++) {
        json_array_append_new(tallies, tally_json(&plan, &check->submissions[i].entry->tally));
        compared += check->submissions[i].entry->tally.compared;
    }
    return json_pack("{sI sI sI sb so so}", "cases", count_cases(check->ledger), "compared",
                     (json_int_t)compared, "seed", (json_int_t)check->plan.stream.seed,
                     "interrupted", was_interrupted(), "problems", tallies, "solutions",
                     table_json(check));
}

static void summarize(const struct check *check) {
    const struct submission *only = check->submissions;
    if (check->plan.is_table)
        print_table(check);
    else if (only->entry->findings.count == 0 && only->entry->tally.cases > 0)
        print_tally(&(struct campaign_plan){.subject = &only->solution.subject}, only->entry);
    if (!check->plan.is_table && has_passed(check->ledger))
        printf("%s%s%s. That is evidence, not proof%s.\n", style(STYLE_GOOD),
               check->problem->oracle.has_no_answers
                   ? "No answer was checked, but it did not crash or pass a limit"
                   : "No failure found",
               style(STYLE_PLAIN),
               check->problem->domain.generate && !only->entry->tally.is_exhausted
                   ? ": --time searches longer"
                   : "");
}

static void run(const struct options *options, struct ledger *ledger) {
    struct check_plan plan = {
        .problem = problem_request_of(options),
        .command = options->command,
        .exceptions = options->exceptions,
        .limits = {.seconds = options->time_limit, .memory_mb = options->memory_limit_mb},
        .stream = options->stream,
        .cases = options->cases,
        .seconds = options->seconds,
        .has_floor = !(options->given & (WITH(TIME) | WITH(CASES))),
        .explain_seconds = options->explain_seconds,
        .corpus = options->corpus ? options->corpus : FINDINGS_FOLDER,
        .patch = options->patch,
        .show_progress = show_tally,
        .on_finding = present,
        .on_explanation = present_explanation,
        .context = options};
    struct check check = {.ledger = ledger};
    struct error error;
    g_autofree char *reports = options->reports ? g_strdup(options->reports)
                                                : g_build_filename(plan.corpus, "reports", NULL);
    const bool is_listed = list_sources(options, &plan, &ledger->notes, &error);
    plan.reports = plan.is_table || options->reports ? reports : NULL;
    catch_interrupts();
    if (is_listed && check_run(&check, &plan, &error)) {
        clear_status();
        write_reports(&check);
        publish(options, ledger, check_json(&check));
        if (!wants_json(options))
            summarize(&check);
    } else {
        give_up(options, ledger, &error);
    }
    check_close(&check);
    strings_free(&plan.sources);
}

const struct command check_command = {
    .name = "check",
    .operands = "[PROBLEM] [SOURCE... | -- COMMAND...]",
    .summary = "Find the smallest input that breaks your solution, the line at fault, and a fix.",
    .details =
        "PROBLEM is a built-in one, a folder, or a Kattis or Polygon package, whose own "
        "submissions are checked if there is no SOURCE; or leave it out, and give --reference with "
        "--format, --validator, --generator or --input. "
        "A SOURCE is a C, C++, Python, Java, JavaScript, Kotlin, Rust, Go, C# or Haskell file, or "
        "a folder of "
        "them. Given inputs and earlier "
        "findings run first. Findings go under ./" FINDINGS_FOLDER
        ". This is no sandbox: run only code that you trust.",
    .options = WITH(TIME) | WITH(CASES) | WITH(SEED) | WITH(JOBS) | WITH(SMALL) | WITH(CORPUS) |
               WITH(TIME_LIMIT) | WITH(MEMORY_LIMIT) | WITH(JUNIT) | WITH(REFERENCE) |
               WITH(FORMAT) | WITH(VALIDATOR) | WITH(GENERATOR) | WITH(CHECKER) | WITH(INPUT) |
               WITH(TOLERANCE) | WITH(COMPARE) | WITH(IGNORE_CASE) | WITH(INPUT_FILE) |
               WITH(OUTPUT_FILE) | WITH(EXPLAIN_TIME) | WITH(PATCH) | WITH(REPORTS) | WITH(EXCEPT),
    .problem = PROBLEM_REQUIRED,
    .max_operands = INT_MAX,
    .takes_command = true,
    .run = run,
};

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "cli/cli.h"
#include "engine/investigation.h"
#include "report/junit.h"
#include "runner/program.h"

struct check {
    const struct options *options;
    const char *corpus;
    struct program program;
    struct findings findings;
};

/* The case's first line, in quotes, to name it in a message. */
static char *case_preview(const struct problem *problem, const struct test_case *input) {
    char *text = case_text(problem, input);
    char *preview = format_text("\"%.*s ...\"", (int)strcspn(text, "\n"), text);
    free(text);
    return preview;
}

static void announce(const struct problem *problem, const struct trial *failure) {
    const struct outcome *outcome = &failure->outcome;
    char *preview = case_preview(problem, &failure->input);
    if (outcome->verdict == VERDICT_WRONG_ANSWER)
        tell("Found a wrong answer (%s, not %ld) on %s; shrinking it", outcome->actual,
             outcome->expected, preview);
    else
        tell("Found a failure (%s) on %s", verdict_name(outcome->verdict), preview);
    free(preview);
}

static void note_close_call(const struct trial *overrun, void *context) {
    struct check *check = context;
    char *preview = case_preview(check->options->problem, &overrun->input);
    char *note =
        format_text("It went over the %s limit on %s once, but not when run again. "
                    "It may be close to that limit.",
                    overrun->outcome.verdict == VERDICT_TIMEOUT ? "time" : "memory", preview);
    strings_add(&check->program.notes, note);
    tell("Note: %s", note);
    free(note);
    free(preview);
}

static char *rerun_command(const struct check *check, const struct finding *finding) {
    const struct options *options = check->options;
    struct buffer line = {0};
    add_shell_word(&line, options->self);
    buffer_format(&line, " check %s", options->problem->name);
    if (options->corpus) {
        add_shell_word(&line, "--corpus");
        add_shell_word(&line, options->corpus);
    }
    if (!finding->path)
        buffer_format(&line, " --seed %" PRIu64, options->stream.seed);
    if (options->given & WITH(TIME_LIMIT))
        buffer_format(&line, " --time-limit %g", options->time_limit);
    if (options->given & WITH(MEMORY_LIMIT))
        buffer_format(&line, " --memory-limit %ld", options->memory_limit_mb);
    if (options->command)
        buffer_format(&line, " -- %s", check->program.name);
    else
        add_shell_word(&line, check->program.name);
    return line.data;
}

static void mention_unread_input(const struct program *program, struct outcome *outcome) {
    if (!outcome->ignored_input)
        return;
    char detail[sizeof outcome->detail];
    if (program->local_file_line)
        SET_TEXT(detail, "It reads a local file (%s:%d) in place of standard input.\n%s",
                 program->source_name, program->local_file_line, outcome->detail);
    else
        SET_TEXT(detail, "It seems not to read standard input. Does it read a local file?\n%s",
                 outcome->detail);
    SET_TEXT(outcome->detail, "%s", detail);
}

static void keep_finding(struct finding *finding, void *context) {
    const struct check *check = context;
    mention_unread_input(&check->program, &finding->trial.outcome);
    finding->has_seed = true;
    finding->seed = check->options->stream.seed;
    finding_save(finding, check->corpus);
    finding->reproduce = rerun_command(check, finding);
    present_finding(check->options, finding);
}

static void summarize(const struct check *check, const struct tally *tally) {
    const struct options *options = check->options;
    if (wants_json(options)) {
        json_t *report = report_json(tally->cases, &check->findings);
        json_t *notes = json_array();
        for (size_t i = 0; i < check->program.notes.count; i++)
            json_array_append_new(notes, json_text(check->program.notes.items[i]));
        json_object_set_new(report, "seed", json_integer((json_int_t)options->stream.seed));
        json_object_set_new(report, "interrupted", json_boolean(was_interrupted()));
        json_object_set_new(report, "problems",
                            json_pack("[o]", tally_json(options->problem, tally)));
        json_object_set_new(report, "notes", notes);
        print_json(report);
    } else if (check->findings.count == 0) {
        print_tally(options->problem, tally);
        printf("%sNo failure found%s%s. That is evidence, not proof: --time searches longer.\n",
               style(STYLE_GOOD), style(STYLE_PLAIN),
               was_interrupted() ? " before the interrupt" : "");
    }
}

static bool write_junit(const struct check *check, double seconds, const char *trouble,
                        struct error *error) {
    const struct findings *findings = &check->findings;
    struct junit junit = {0};
    struct junit_test test = {check->options->problem->name, check->program.name, seconds, NULL,
                              trouble};
    if (findings->count == 0)
        junit_add(&junit, test);
    for (size_t i = 0; i < findings->count; i++) {
        char *name = format_text("%s: %s", check->program.name,
                                 verdict_name(findings->items[i].trial.outcome.verdict));
        junit_add(&junit, (struct junit_test){test.group, name, i ? 0 : seconds,
                                              &findings->items[i], NULL});
        free(name);
    }
    return junit_finish(&junit, "sharkfuzz check", check->options->junit, error);
}

static void add_planned_seeds(const struct options *options, struct investigation_plan *plan) {
    add_seeds(options->problem, &plan->seeds);
    for (size_t i = 0; i < plan->seeds.count; i++)
        if (!options->stream.is_small ||
            size_fits(options->problem->size_of(&plan->seeds.items[i]), options->problem->small))
            case_list_add(&plan->campaign.known, &plan->seeds.items[i]);
}

static int search(struct check *check, struct investigation_plan *plan) {
    const struct options *options = check->options;
    struct error error;
    for (size_t i = 0; i < check->program.notes.count; i++)
        tell("Note: %s", check->program.notes.items[i]);
    tell("Checking %s with seed %" PRIu64, check->program.name, options->stream.seed);
    add_planned_seeds(options, plan);
    const struct tally tally = investigate(plan, &check->findings);
    clear_status();
    summarize(check, &tally);
    if (!write_junit(check, tally.seconds, was_interrupted() ? "interrupted" : NULL, &error)) {
        tell("sharkfuzz: %s", error.text);
        return EXIT_TROUBLE;
    }
    return check->findings.count ? EXIT_FOUND : was_interrupted() ? EXIT_TROUBLE : EXIT_CLEAN;
}

static int run(const struct options *options) {
    struct error error;
    if ((options->operand_count == 1) == (options->command != NULL)) {
        fail(&error, "check needs either a source file, or a command after --");
        return give_up(options, &error);
    }
    struct check check = {.options = options,
                          .corpus = options->corpus ? options->corpus : FINDINGS_FOLDER};
    struct investigation_plan plan = {.campaign = {.subject = &check.program.subject,
                                                   .stream = options->stream,
                                                   .cases = options->cases,
                                                   .seconds = options->seconds,
                                                   .jobs = options->jobs,
                                                   .mode = MODE_SANITIZE,
                                                   .show_progress = show_tally},
                                      .on_failure = announce,
                                      .on_unconfirmed_overrun = note_close_call,
                                      .on_finding = keep_finding,
                                      .context = &check};
    const struct program_request request = {
        options->problem, options->command ? NULL : options->operands[0], options->command,
        options->time_limit, options->memory_limit_mb};
    catch_interrupts();
    show_status("Building");
    int status = EXIT_TROUBLE;
    if (program_open(&check.program, &request, &error) &&
        add_regressions(options->problem, check.corpus, &plan.campaign.known, &error)) {
        status = search(&check, &plan);
    } else {
        struct error junit_error;
        give_up(options, &error);
        if (!write_junit(&check, 0, error.text, &junit_error))
            tell("sharkfuzz: %s", junit_error.text);
    }
    program_close(&check.program);
    findings_free(&check.findings);
    case_list_free(&plan.campaign.known);
    case_list_free(&plan.seeds);
    return status;
}

const struct command check_command = {
    .name = "check",
    .operands = "PROBLEM (SOURCE | -- COMMAND...)",
    .summary = "Find the smallest input that breaks your solution, and say why.",
    .details = "SOURCE is a C, C++, Python or Java file; it is built in a scratch folder. Earlier "
               "findings run first, then the "
               "seeds, then generated cases. Findings go under ./" FINDINGS_FOLDER
               ". This is no sandbox: run only code that you trust.",
    .options = WITH(TIME) | WITH(CASES) | WITH(SEED) | WITH(JOBS) | WITH(SMALL) | WITH(CORPUS) |
               WITH(TIME_LIMIT) | WITH(MEMORY_LIMIT) | WITH(JUNIT),
    .problem = PROBLEM_REQUIRED,
    .most_operands = 1,
    .takes_command = true,
    .run = run,
};

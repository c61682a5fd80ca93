#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"
#include "engine/examiner.h"
#include "report/junit.h"

struct replay {
    const struct options *options;
    struct solver_subject solvers;
    struct examiner examiner;
    struct findings findings;
    struct junit junit;
    json_t *errors;
    uint64_t cases;
};

static void hold_against_stored(long stored, struct outcome *outcome) {
    if (outcome->verdict != VERDICT_PASSED || stored == outcome->expected)
        return;
    *outcome = (struct outcome){
        .verdict = VERDICT_WRONG_ANSWER,
        .expected = stored,
        .value = outcome->expected,
        .solver = "reference",
        .detail = "The solvers agree with each other, but not with the .out file."};
    SET_TEXT(outcome->actual, "%ld", outcome->value);
}

static bool has_shown(const struct findings *findings, const struct finding *finding) {
    for (const struct finding *earlier = findings->items; earlier < finding; earlier++)
        if (earlier->problem == finding->problem &&
            same_failure(&earlier->trial.outcome, &finding->trial.outcome))
            return true;
    return false;
}

static const struct finding *report(struct replay *replay, const char *path,
                                    const struct trial *failure) {
    struct finding *finding = add_solver_finding(&replay->findings, &replay->solvers, failure);
    if (strcmp(path, "-") != 0)
        finding->path = format_text("%s", path);
    add_commands(replay->options, finding);
    if (wants_json(replay->options))
        return finding;
    if (has_shown(&replay->findings, finding))
        print_finding_briefly(finding);
    else
        print_finding(finding);
    return finding;
}

/* Returns false, with an error, if the file could not be judged. */
static bool judge_file(struct replay *replay, const char *path, struct junit_test *test,
                       struct error *error) {
    const struct problem *problem = NULL;
    struct trial trial;
    bool has_stored = false;
    long stored = 0;
    /* A tree may mix problems, so a mistake does not decide how a file is read. */
    if (!read_input(&(struct options){0}, path, &problem, &trial.input, error) ||
        !read_stored_answer(path, &has_stored, &stored, error))
        return false;
    test->group = problem->name;
    if (problem != replay->solvers.subject.problem) {
        examiner_close(&replay->examiner);
        replay->solvers = chosen_solvers(replay->options, problem);
    }
    if (!examine(&replay->examiner, &trial.input, 0, &trial.outcome))
        return fail(error, "interrupted at %s", display_path(path));
    if (has_stored)
        hold_against_stored(stored, &trial.outcome);
    replay->cases++;
    if (trial.outcome.verdict != VERDICT_PASSED)
        test->failure = report(replay, path, &trial);
    return true;
}

static void replay_file(struct replay *replay, const char *path) {
    const double started = seconds_now();
    struct junit_test test = {.group = "unreadable", .name = display_path(path)};
    struct error error;
    if (!judge_file(replay, path, &test, &error)) {
        tell("sharkfuzz: %s", error.text);
        json_array_append_new(replay->errors, json_text(error.text));
        test.error = error.text;
    }
    test.seconds = seconds_now() - started;
    junit_add(&replay->junit, test);
}

static void summarize(const struct replay *replay) {
    const size_t failed = replay->findings.count;
    const size_t errors = json_array_size(replay->errors);
    if (wants_json(replay->options)) {
        json_t *report = report_json(replay->cases, &replay->findings);
        json_object_set(report, "errors", replay->errors);
        print_json(report);
        return;
    }
    printf("%s%zu passed, %zu failed", style(failed || errors ? STYLE_BAD : STYLE_GOOD),
           (size_t)replay->cases - failed, failed);
    if (errors)
        printf(", %zu not run", errors);
    printf("%s\n", style(STYLE_PLAIN));
}

static int run(const struct options *options) {
    struct strings paths = {0};
    struct error error;
    if (!list_inputs(options, &paths, &error)) {
        strings_free(&paths);
        return give_up(options, &error);
    }
    struct replay replay = {
        .options = options, .examiner.subject = &replay.solvers.subject, .errors = json_array()};
    for (size_t i = 0; i < paths.count; i++)
        replay_file(&replay, paths.items[i]);
    examiner_close(&replay.examiner);
    summarize(&replay);

    int status = json_array_size(replay.errors) ? EXIT_TROUBLE
                 : replay.findings.count        ? EXIT_FOUND
                                                : EXIT_CLEAN;
    if (!junit_finish(&replay.junit, "sharkfuzz replay", options->junit, &error)) {
        tell("sharkfuzz: %s", error.text);
        status = EXIT_TROUBLE;
    }
    json_decref(replay.errors);
    findings_free(&replay.findings);
    strings_free(&paths);
    return status;
}

const struct command replay_command = {
    .name = "replay",
    .operands = "[PATH...]",
    .summary = "Rerun saved cases, core against reference.",
    .details = "A PATH is a file, or a folder tree of *.in files; with none, or -, it reads "
               "standard input. "
               "Where NAME.out lies beside NAME.in, the answer must match it too.",
    .options = WITH(MISTAKE) | WITH(JUNIT),
    .most_operands = INT_MAX,
    .run = run,
};

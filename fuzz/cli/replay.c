#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "store/corpus.h"
#include "subject/executor.h"

struct replay {
    const struct options *options;
    struct solver_subject solvers;
    struct executor executor;
    struct findings findings;
    struct junit junit;
    struct strings errors, notes;
    uint64_t cases;
};

static bool hold_against_stored(const char *path, const struct problem *problem,
                                struct trial *trial, struct error *error) {
    struct outcome *outcome = &trial->outcome;
    bool has_stored = false;
    long stored = 0;
    if (!problem->stepper || !read_stored_number(path, &has_stored, &stored, error))
        return !problem->stepper;
    if (!has_stored || outcome->verdict != VERDICT_PASSED || stored == outcome->answers.value)
        return true;
    *outcome = (struct outcome){
        VERDICT_WRONG_ANSWER,
        {.has_expected = true, .value = outcome->answers.value},
        {.solver = "reference",
         .detail = "The solvers agree with each other, but not with the .out file."}};
    SET_TEXT(outcome->answers.expected, "%ld", stored);
    SET_TEXT(outcome->answers.actual, "%ld", outcome->answers.value);
    return true;
}

/* A case that passes without what its finding needs has not been tested. */
static bool honour_needs(const struct replay *replay, const char *path, const char *needs,
                         struct trial *trial, struct error *error) {
    const struct solver_subject *solvers = &replay->solvers;
    const struct engine *engine = engine_named(needs);
    struct error cause = {"this sharkfuzz does not know what that is"};
    bool is_met = false;
    if (engine && engine->command) {
        const enum reply reply = engine_replay(engine, &solvers->subject, trial->input, &cause);
        is_met = reply != REPLY_TROUBLE;
        trial->outcome.verdict = reply == REPLY_NO ? VERDICT_CRASH : VERDICT_PASSED;
        SET_TEXT(trial->outcome.fault.detail, "In the build for %s: %.2000s", engine->title,
                 cause.text);
    } else if (strcmp(needs, "sanitizers") == 0) {
        is_met = solvers->sanitize && !(trial->outcome.circumstances.notices & NOTICE_UNSANITIZED);
        fail(&cause, "they did not run");
    }
    for (size_t i = 0; i < solvers->count; i++)
        if (strcmp(needs, solvers->solvers[i].name) == 0)
            is_met =
                !solvers->solvers[i].is_unavailable || fail(&cause, "this processor cannot run it");
    return is_met || fail(error, "%s: the finding needs %s, but %s", path, needs, cause.text);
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
    struct finding *finding = findings_add(&replay->findings, &replay->solvers.subject, failure);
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

static bool judge_case(struct replay *replay, const struct problem *problem, const char *path,
                       struct trial *trial, struct error *error) {
    const unsigned mode = MODE_THOROUGH | MODE_SANITIZE | MODE_FRESH;
    if (!replay->solvers.subject.judge || problem != replay->solvers.subject.problem) {
        executor_close(&replay->executor);
        replay->solvers = chosen_solvers(replay->options, problem, &replay->notes);
    }
    if (replay->options->given & WITH(IN_PROCESS)) {
        replay->solvers.subject.judge(&replay->solvers.subject, trial->input, mode,
                                      &trial->outcome);
        return true;
    }
    /* The warm helper is quick, but only a fresh one gives a report its lines. */
    return (execute(&replay->executor, trial->input, mode & ~(unsigned)MODE_FRESH,
                    &trial->outcome) &&
            (!trial->outcome.fault.needs_sanitizers ||
             execute(&replay->executor, trial->input, mode, &trial->outcome))) ||
           fail(error, "interrupted at %s", display_path(path));
}

/* Returns false, with an error, if the file could not be judged. */
static bool judge_file(struct replay *replay, const char *path, struct junit_test *test,
                       struct error *error) {
    /* A tree may mix problems, so a mistake does not decide how a file is read. */
    const struct problem *problem =
        replay->options->is_problem_named ? replay->options->problem : NULL;
    struct error damage;
    json_t *metadata = read_metadata(path, &damage);
    const char *owner = json_string_value(json_object_get(metadata, "problem"));
    const char *needs = json_string_value(json_object_get(metadata, "needs"));
    struct trial trial = {0};
    if (!problem && owner)
        problem = strcmp(owner, reader_problem.name) == 0 ? &reader_problem : problem_named(owner);
    bool is_judged = (problem || !owner ||
                      fail(error, "%s: it belongs to %s, a problem of your own; run check on it",
                           path, owner)) &&
                     (trial.input = read_input(replay->options, path, &problem, error)) &&
                     judge_case(replay, problem, path, &trial, error) &&
                     hold_against_stored(path, problem, &trial, error);
    if (is_judged && !trial.outcome.verdict && !replay->solvers.subject.mistakes.ids)
        is_judged = (!*damage.text ||
                     fail(error, "%s, so what the finding needs is not known", damage.text)) &&
                    (!needs || honour_needs(replay, path, needs, &trial, error));
    if (is_judged) {
        test->group = problem->name;
        replay->cases++;
        test->failure = trial.outcome.verdict ? report(replay, path, &trial) : NULL;
    }
    free(trial.input);
    json_decref(metadata);
    return is_judged;
}

static void replay_file(struct replay *replay, const char *path) {
    const double started = seconds_now();
    struct junit_test test = {.group = "unreadable", .name = display_path(path)};
    struct error error;
    if (!judge_file(replay, path, &test, &error)) {
        tell("sharkfuzz: %s", error.text);
        strings_add(&replay->errors, error.text);
        test.error = error.text;
    }
    test.seconds = seconds_now() - started;
    junit_add(&replay->junit, test);
}

static void summarize(const struct replay *replay) {
    const size_t failed = replay->findings.count;
    const size_t errors = replay->errors.count;
    if (wants_json(replay->options)) {
        json_t *report = report_json(replay->cases, &replay->findings);
        json_object_set_new(report, "errors", strings_json(&replay->errors));
        json_object_set_new(report, "notes", strings_json(&replay->notes));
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
    struct replay replay = {.options = options, .executor.subject = &replay.solvers.subject};
    for (size_t i = 0; i < paths.count; i++)
        replay_file(&replay, paths.items[i]);
    executor_close(&replay.executor);
    summarize(&replay);

    int status = replay.errors.count     ? EXIT_TROUBLE
                 : replay.findings.count ? EXIT_FOUND
                                         : EXIT_CLEAN;
    if (!junit_finish(&replay.junit, "sharkfuzz replay", options->junit, &error)) {
        tell("sharkfuzz: %s", error.text);
        status = EXIT_TROUBLE;
    }
    strings_free(&replay.errors);
    strings_free(&replay.notes);
    findings_free(&replay.findings);
    strings_free(&paths);
    return status;
}

const struct command replay_command = {
    .name = "replay",
    .operands = "[PROBLEM] [PATH...]",
    .summary = "Rerun saved cases, core against reference, also under sanitizers.",
    .details = "A PATH is a file, or a folder tree of *.in files; with none, or -, it reads "
               "standard input. "
               "Where NAME.out lies beside NAME.in, the answer must match it too.",
    .options = WITH(MISTAKE) | WITH(JUNIT) | WITH(IN_PROCESS),
    .problem = PROBLEM_UNLESS_A_PATH,
    .takes_reader = true,
    .max_operands = INT_MAX,
    .run = run,
};

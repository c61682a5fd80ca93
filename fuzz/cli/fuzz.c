#include <inttypes.h>
#include <stdio.h>

#include "base/process.h"
#include "cli/cli.h"
#include "engine/examiner.h"

static const double SHRINK_SECONDS = 10;

struct session {
    const struct options *options;
    struct findings findings;
    json_t *tallies;
    uint64_t cases;
    bool lost_cases;
};

/* A wrong answer says more than a wrong state, so see whether the fault gives one on a seed. */
static void escalate(const struct subject *subject, struct trial *failure) {
    struct case_list seeds = {0};
    struct examiner examiner = {.subject = subject};
    struct outcome outcome;
    add_seeds(subject->problem, &seeds);
    for (size_t i = 0; i < seeds.count && failure->outcome.verdict == VERDICT_STATE_MISMATCH; i++)
        if (examine(&examiner, &seeds.items[i], MODE_HURRY, &outcome) &&
            outcome.verdict == VERDICT_WRONG_ANSWER &&
            fault_signature(&outcome) == fault_signature(&failure->outcome))
            *failure = (struct trial){seeds.items[i], outcome};
    examiner_close(&examiner);
    case_list_free(&seeds);
}

static void report(struct session *session, const struct solver_subject *solvers,
                   struct trial *failure) {
    const struct options *options = session->options;
    const struct problem *problem = solvers->subject.problem;
    escalate(&solvers->subject, failure);
    tell("%s: found a %s; shrinking it", problem->name, verdict_name(failure->outcome.verdict));
    shrink_solver_failure(solvers, SHRINK_SECONDS, failure);
    struct finding *finding = add_solver_finding(&session->findings, solvers, failure);
    finding->has_seed = true;
    finding->seed = options->stream.seed;
    finding_save(finding, solver_corpus(options, problem));
    present_finding(options, finding);
}

static void run_campaign(struct session *session, const struct problem *problem, uint64_t cases,
                         double seconds) {
    const struct options *options = session->options;
    const struct solver_subject solvers = chosen_solvers(options, problem);
    struct campaign *campaign =
        campaign_start(&(struct campaign_plan){.subject = &solvers.subject,
                                               .stream = options->stream,
                                               .cases = cases,
                                               .seconds = seconds,
                                               .jobs = options->jobs,
                                               .show_progress = show_tally});
    bool hurries = false;
    for (struct trial failure; campaign_next_failure(campaign, &failure);) {
        const bool hangs = failure.outcome.verdict == VERDICT_TIMEOUT;
        if (hangs && hurries &&
            examine_once(&solvers.subject, &failure.input, 0, &failure.outcome) &&
            failure.outcome.verdict == VERDICT_PASSED) {
            campaign_forget_failure(campaign);
            continue;
        }
        if ((hurries |= hangs)) /* the same hang will come up again and again */
            campaign_set_mode(campaign, MODE_HURRY);
        report(session, &solvers, &failure);
    }

    const struct tally tally = campaign_finish(campaign);
    session->cases += tally.cases;
    session->lost_cases |= tally.lost_cases > 0;
    json_array_append_new(session->tallies, tally_json(problem, &tally));
    clear_status();
    if (!wants_json(options))
        print_tally(problem, &tally);
    if (tally.lost_cases > 0)
        tell("sharkfuzz: the generator died on %" PRIu64 " cases, last of %s", tally.lost_cases,
             tally.loss);
}

static void summarize(const struct session *session) {
    const struct options *options = session->options;
    const size_t found = session->findings.count;
    if (wants_json(options)) {
        json_t *report = report_json(session->cases, &session->findings);
        json_object_set_new(report, "seed", json_integer((json_int_t)options->stream.seed));
        json_object_set_new(report, "interrupted", json_boolean(was_interrupted()));
        json_object_set(report, "problems", session->tallies);
        print_json(report);
        return;
    }
    printf("%s%zu finding%s%s in %" PRIu64 " cases from seed %" PRIu64 "%s\n",
           style(found ? STYLE_BAD : STYLE_GOOD), found, found == 1 ? "" : "s", style(STYLE_PLAIN),
           session->cases, options->stream.seed, was_interrupted() ? " (interrupted)" : "");
}

static int run(const struct options *options) {
    const struct problem *const chosen[] = {options->problem, NULL};
    const struct problem *const *targets = options->problem ? chosen : problems;
    uint64_t count = 0;
    while (targets[count])
        count++;

    struct session session = {.options = options, .tallies = json_array()};
    catch_interrupts();
    tell("Fuzzing with seed %" PRIu64 " on %d job%s", options->stream.seed, options->jobs,
         options->jobs == 1 ? "" : "s");
    for (uint64_t i = 0; i < count && !was_interrupted(); i++) {
        const uint64_t share = options->cases / count + (i < options->cases % count);
        if (share > 0 || options->cases == 0)
            run_campaign(&session, targets[i], share, options->seconds / (double)count);
    }
    summarize(&session);
    const int status = session.findings.count ? EXIT_FOUND
                       : session.lost_cases   ? EXIT_TROUBLE
                                              : EXIT_CLEAN;
    json_decref(session.tallies);
    findings_free(&session.findings);
    return status;
}

const struct command fuzz_command = {
    .name = "fuzz",
    .operands = "[PROBLEM]",
    .summary = "Run a campaign of the core against the reference.",
    .details =
        "Without PROBLEM, the problems share the time and the cases equally. Each fault is "
        "minimized and saved once: "
        "under ./corpus in a checkout, and otherwise, or with --mistake, under ./" FINDINGS_FOLDER
        ".",
    .options = WITH(TIME) | WITH(CASES) | WITH(SEED) | WITH(JOBS) | WITH(SHARD) | WITH(SMALL) |
               WITH(CORPUS) | WITH(MISTAKE),
    .problem = PROBLEM_OPTIONAL,
    .run = run,
};

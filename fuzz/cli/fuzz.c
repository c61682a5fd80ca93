#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/escape.h"
#include "base/process.h"
#include "check/check.h"
#include "cli/cli.h"
#include "engine/merge.h"
#include "languages/native/hosts.h"
#include "problems/stored.h"
#include "problems/target/target.h"
#include "triage/investigation.h"

static const double TURN_SECONDS = 0.5;

/* One problem on one engine. */
struct entry {
    struct solver_subject solvers;
    struct investigation_plan plan;
    struct investigation *investigation; /* NULL until its first turn */
    char *learned;
    bool is_over;
};

struct session {
    const struct options *options;
    struct entry entries[3 * MAX_TARGETS];
    size_t count;
    uint8_t covered[COVERAGE_BYTES];
    struct findings findings;
    struct strings notes;
};

static bool is_repeatable(const struct options *options) {
    return (options->given & WITH(SEED)) && (options->given & WITH(CASES));
}

/* For a failure that only the campaign itself brings back. */
static char *campaign_command(const struct options *options, const struct finding *finding) {
    struct buffer line = {0};
    add_shell_word(&line, options->self);
    buffer_format(&line, " fuzz %s --engine %s --seed %" PRIu64 " --cases %" PRIu64 "%s",
                  finding->problem->name, finding->engine->name, finding->seed,
                  4 * (finding->first_hit_cases + BLOCK_CASES),
                  options->stream.is_small ? " --small" : "");
    return line.data;
}

static void present(struct finding *finding, void *context) {
    const struct session *session = context;
    if (finding->trial.outcome.circumstances.was_generating)
        finding->reproduce = campaign_command(session->options, finding);
    present_finding(session->options, finding);
}

/* What every engine has learned is loaded once, before any of them adds to it. */
static void add_entry(struct session *session, const struct engine *engine,
                      const struct problem *problem, uint64_t cases) {
    const struct options *options = session->options;
    struct entry *entry = &session->entries[session->count++];
    struct investigation_plan *plan = &entry->plan;
    AUTO_STRINGS skipped = {0};
    entry->solvers = chosen_solvers(problem, planted_by(options), &session->notes);
    entry->learned =
        is_repeatable(options) ? NULL : learned_folder(solver_corpus(options), problem->name);
    *plan = (struct investigation_plan){{.subject = &entry->solvers.subject,
                                         .engine = engine,
                                         .stream = options->stream,
                                         .cases = cases,
                                         .jobs = options->jobs,
                                         .mode = MODE_SANITIZE,
                                         .has_sanitizers = entry->solvers.sanitize != NULL,
                                         .covered = session->covered,
                                         .learned = entry->learned,
                                         .show_progress = show_tally},
                                        GOAL_EVERY_FAULT,
                                        .corpus = solver_corpus(options),
                                        .on_finding = present,
                                        .context = session};
    add_seeds(problem, &plan->seeds);
    /* In a drill the engine has to find the mistake for itself. */
    if (!options->mistakes.ids && !options->stream.is_small)
        plan->campaign.seeds = plan->seeds;
    if (entry->solvers.subject.draws) /* so that a campaign gates on them too */
        add_findings_of(problem, plan->corpus, &plan->campaign.known, NULL, &skipped);
    plan->campaign.required = plan->campaign.known.count;
    struct case_list learned =
        entry->learned ? resume_learned(&entry->solvers.subject, entry->learned, &skipped)
                       : (struct case_list){0};
    case_list_add_all(&plan->campaign.known, problem, &learned);
    case_list_free(&learned);
    plan->campaign.stream.ancestors = plan->campaign.known;
    add_notes(&session->notes, &skipped);
}

static bool plan_entries(struct session *session, struct error *error) {
    const struct options *options = session->options;
    const struct problem *problems[MAX_TARGETS] = {
        options->problem ? options->problem : core_problems[0], core_problems[1]};
    uint64_t count = target_at(0) ? 0 : options->problem ? 1 : 2;
    for (size_t i = 0; target_at(i); i++)
        if (is_chosen_target(options, target_at(i)->name))
            problems[count++] = target_at(i);
    for (const struct engine *const *engine = engines; *engine; engine++) {
        if (options->engine && options->engine != *engine)
            continue;
        if (!engine_is_available(*engine, problems[0], error))
            return false;
        for (uint64_t i = 0; i < count; i++) {
            const uint64_t share = options->cases / count + (i < options->cases % count);
            if (share > 0 || options->cases == 0)
                add_entry(session, *engine, problems[i], share);
        }
    }
    for (size_t i = 0; i < session->count; i++)
        session->entries[i].plan.seconds = options->seconds / (double)session->count;
    return true;
}

static void take_turns(struct session *session) {
    const bool stops = session->options->given & WITH(STOP_ON_FINDING);
    for (bool any_left = true; any_left;) {
        any_left = false;
        for (struct entry *entry = session->entries; entry < session->entries + session->count;
             entry++) {
            if (entry->is_over || (stops && session->findings.count > 0) || was_interrupted())
                continue;
            if (!entry->investigation)
                entry->investigation = investigation_start(&entry->plan, &session->findings);
            entry->is_over = !investigation_take_turn(entry->investigation, TURN_SECONDS);
            any_left = true;
        }
    }
}

static void explain_findings(struct session *session) {
    const struct options *options = session->options;
    const struct host_plan host = {options->target_sources, options->target_flags};
    const struct check_plan plan = {{.jobs = options->jobs},
                                    .stream = options->stream,
                                    .explain_seconds = options->explain_seconds};
    for (size_t i = 0; target_at(0) && i < session->findings.count; i++) {
        explain_target(&host, &plan, &session->findings.items[i], &session->notes);
        if (!wants_json(options))
            print_explanation(&session->findings.items[i]);
    }
}

struct summary {
    uint64_t cases, resumed;
    json_t *tallies;
    struct strings errors;
    struct junit junit;
};

static void sum_up(struct session *session, struct entry *entry, struct summary *summary) {
    const struct campaign_plan *plan = &entry->plan.campaign;
    const struct problem *problem = plan->subject->problem;
    struct tally tally =
        entry->investigation ? investigation_finish(entry->investigation, NULL) : (struct tally){0};
    if (tally.core_failed && plan->subject->mistakes.ids)
        add_note(&session->notes,
                 "The real core failed in the generator; run a campaign without --mistake.");
    if (tally.notices & NOTICE_UNSANITIZED)
        add_note(&session->notes,
                 "Some sanitized runs failed with no report, so those cases went unsanitized.");
    if (tally.notices & NOTICE_TOO_LARGE)
        add_note(&session->notes,
                 "%s: some cases were dropped, since they drew over %d bytes or had over 64 MiB of "
                 "buffers.",
                 problem->name, DRAWN_BYTES);
    if (tally.cases > 0 && tally.compared + tally.failures == 0 && !*tally.trouble)
        SET_TEXT(tally.trouble, "every case was dropped, so nothing was compared");
    if (*tally.keep_error)
        add_note(&session->notes, "What was learned could not be kept: %s.", tally.keep_error);
    if (*tally.trouble) {
        strings_format(&summary->errors, "%s: %s", problem->name, tally.trouble);
        tell("sharkfuzz: %s: %s", problem->name, tally.trouble);
    }
    summary->cases += tally.cases;
    summary->resumed += tally.resumed;
    json_array_append_new(summary->tallies, tally_json(plan, &tally));
    if (!wants_json(session->options) && entry->investigation)
        print_tally(plan, &tally);

    const struct junit_test test = {problem->name, plan->engine->name, tally.seconds, NULL,
                                    *tally.trouble ? tally.trouble
                                    : tally.cases  ? NULL
                                                   : "it was stopped before its turn"};
    const int before = summary->junit.tests;
    for (size_t i = 0; i < session->findings.count; i++)
        if (session->findings.items[i].engine == plan->engine &&
            session->findings.items[i].problem == problem)
            junit_add_findings(&summary->junit, test, &session->findings.items[i], 1);
    if (summary->junit.tests == before)
        junit_add(&summary->junit, test);
}

static int summarize(struct session *session) {
    const struct options *options = session->options;
    const size_t found = session->findings.count;
    struct summary summary = {.tallies = json_array()};
    struct error error;
    for (size_t i = 0; i < session->count; i++)
        sum_up(session, &session->entries[i], &summary);
    if (!junit_finish(&summary.junit, "sharkfuzz fuzz", options->junit, &error)) {
        strings_add(&summary.errors, error.text);
        tell("sharkfuzz: %s", error.text);
    }
    const bool has_trouble = summary.errors.count > 0;
    json_auto_t *coverage =
        target_at(0) ? coverage_json(session->covered, options->given & WITH(UNCOVERED)) : NULL;
    if (wants_json(options)) {
        json_t *report = report_json(summary.cases, &session->findings);
        json_object_update_new(
            report,
            json_pack("{sI sb sI sO so so}", "seed", (json_int_t)options->stream.seed,
                      "interrupted", was_interrupted(), "resumed", (json_int_t)summary.resumed,
                      "problems", summary.tallies, "notes", strings_json(&session->notes), "errors",
                      strings_json(&summary.errors)));
        if (coverage)
            json_object_set(report, "coverage", coverage);
        print_json(report);
    } else {
        if (coverage)
            print_coverage(coverage);
        printf("%s%zu finding%s%s in %" PRIu64 " cases from seed %" PRIu64 "%s%s\n",
               style(found || has_trouble ? STYLE_BAD : STYLE_GOOD), found, found == 1 ? "" : "s",
               style(STYLE_PLAIN), summary.cases, options->stream.seed,
               was_interrupted() ? " (interrupted)" : "",
               has_trouble ? ", but not all of it ran" : "");
    }
    json_decref(summary.tallies);
    strings_free(&summary.errors);
    return found ? EXIT_FOUND : has_trouble ? EXIT_TROUBLE : EXIT_CLEAN;
}

static int run(const struct options *options) {
    struct session *session = allocate(sizeof *session);
    struct error error;
    session->options = options;

    catch_interrupts();
    const bool is_planned = plan_entries(session, &error);
    if (is_planned) {
        tell("Fuzzing with seed %" PRIu64 " on %d job%s", options->stream.seed, options->jobs,
             options->jobs == 1 ? "" : "s");
        take_turns(session);
        explain_findings(session);
    }
    const int status = is_planned ? summarize(session) : give_up(options, &error);
    for (size_t i = 0; i < session->count; i++) {
        case_list_free(&session->entries[i].plan.seeds);
        case_list_free(&session->entries[i].plan.campaign.known);
        free(session->entries[i].learned);
    }
    findings_free(&session->findings);
    strings_free(&session->notes);

    free(session);
    return status;
}

const struct command fuzz_command = {
    .name = "fuzz",
    .operands = "[PROBLEM | SOURCE... [-- FLAG...]]",
    .summary = "Run a campaign of the core, or of your own C targets, against the plain twin.",
    .details =
        "A SOURCE is a C or C++ file with targets or the code that they test, or a prebuilt "
        "library; FLAGs go to clang. "
        "With neither, wizard-shark and adult-shark take turns, and so do the engines; the "
        "problem "
        "'reader' is raw bytes for the input readers. Findings, and what the engines learn, go "
        "under ./corpus in a checkout, and otherwise, or with --mistake, under ./" FINDINGS_FOLDER
        ". The next campaign resumes from there, unless it has both --seed and --cases.",
    .options = WITH(TIME) | WITH(CASES) | WITH(SEED) | WITH(JOBS) | WITH(SHARD) | WITH(SMALL) |
               WITH(CORPUS) | WITH(MISTAKE) | WITH(ENGINE) | WITH(STOP_ON_FINDING) | WITH(JUNIT) |
               WITH(TARGET) | WITH(UNCOVERED) | WITH(EXPLAIN_TIME),
    .problem = PROBLEM_OPTIONAL,
    .takes_reader = true,
    .takes_targets = true,
    .run = run,
};

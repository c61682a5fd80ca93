#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/escape.h"
#include "base/process.h"
#include "cli/cli.h"
#include "runner/sanitized_core.h"
#include "store/corpus.h"
#include "triage/triage.h"

static const double SHRINK_SECONDS = 10;
static const double TURN_SECONDS = 0.5;

/* One problem on one engine. */
struct entry {
    struct solver_subject solvers;
    struct campaign_plan plan;
    struct campaign *campaign; /* NULL until its first turn */
    struct case_list seeds;
    char *learned;
    double seconds_left;
    bool is_over, hurries;
    struct error trouble;
};

struct session {
    const struct options *options;
    struct entry entries[6];
    size_t count;
    char *sanitized_core;
    struct findings findings;
    struct strings notes;
    bool is_stopped;
};

static bool is_repeatable(const struct options *options) {
    return (options->given & WITH(SEED)) && (options->given & WITH(CASES));
}

/* What every engine has learned is loaded once, before any of them adds to it. */
static void add_entry(struct session *session, const struct engine *engine,
                      const struct problem *problem, uint64_t cases) {
    const struct options *options = session->options;
    struct entry *entry = &session->entries[session->count++];
    struct strings skipped = {0};
    entry->solvers = chosen_solvers(options, problem, &session->notes);
    entry->learned =
        is_repeatable(options) ? NULL : learned_folder(solver_corpus(options), problem);
    add_seeds(problem, &entry->seeds);
    entry->plan = (struct campaign_plan){
        .subject = &entry->solvers.subject,
        .engine = engine,
        .stream = options->stream,
        /* In a drill the engine has to find the mistake for itself. */
        .seeds = options->mistakes.ids || options->stream.is_small ? (struct case_list){0}
                                                                   : entry->seeds,
        .cases = cases,
        .jobs = options->jobs,
        .mode = MODE_SANITIZE,
        .sanitized_core = entry->solvers.sanitize ? session->sanitized_core : NULL,
        .learned = entry->learned,
        .resumes = entry->learned != NULL,
        .show_progress = show_tally};
    if (entry->learned)
        add_stored_cases(problem, entry->learned, LEARNED_SUFFIX, &entry->plan.known, &skipped);
    if (entry->plan.known.count > 3 * MAX_LEARNED / 4) {
        distil_learned(&entry->plan);
        case_list_free(&entry->plan.known);
        add_stored_cases(problem, entry->learned, LEARNED_SUFFIX, &entry->plan.known, &skipped);
    }
    add_notes(&session->notes, &skipped);
    strings_free(&skipped);
}

static bool plan_entries(struct session *session, struct error *error) {
    const struct options *options = session->options;
    const struct problem *const chosen[] = {options->problem, NULL};
    const struct problem *const *problems = options->problem ? chosen : core_problems;
    const uint64_t count = options->problem ? 1 : 2;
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
        session->entries[i].seconds_left = options->seconds / (double)session->count;
    return true;
}

/* For a failure that only the campaign itself brings back. */
static char *campaign_command(const struct options *options, const struct entry *entry,
                              const struct tally *then) {
    struct buffer line = {0};
    add_shell_word(&line, options->self);
    buffer_format(&line, " fuzz %s --engine %s --seed %" PRIu64 " --cases %" PRIu64 "%s",
                  entry->plan.subject->problem->name, entry->plan.engine->name,
                  options->stream.seed, 4 * (then->cases + BLOCK_CASES),
                  options->stream.is_small ? " --small" : "");
    return line.data;
}

static bool is_reported(const struct session *session, const struct entry *entry,
                        const struct outcome *outcome) {
    for (size_t i = 0; i < session->findings.count; i++) {
        const struct finding *earlier = &session->findings.items[i];
        if (earlier->engine == entry->plan.engine &&
            earlier->problem == entry->plan.subject->problem &&
            fault_signature(&earlier->trial.outcome) == fault_signature(outcome))
            return true;
    }
    return false;
}

/* Returns NULL, perhaps with trouble, for a failure that is no news or does not repeat. */
static struct finding *make_finding(struct session *session, struct entry *entry,
                                    struct trial *failure) {
    const struct subject *subject = entry->plan.subject;
    const struct problem *problem = subject->problem;
    const struct triage triage = {subject, MODE_SANITIZE, .seeds = entry->seeds,
                                  .deadline = seconds_now() + SHRINK_SECONDS};
    struct error printed;
    /* The generator may have been trying a case that runs for too long to be valid. */
    const bool is_valid =
        problem->complete(problem, failure->input) ||
        (problem->passes[0].apply(failure->input, 0) && problem->complete(problem, failure->input));
    if (is_valid && confirm(&triage, failure)) {
        if (is_reported(session, entry, &failure->outcome))
            return NULL;
        tell("%s: found a %s; shrinking it", problem->name, verdict_name(failure->outcome.verdict));
        return triage_failure(&triage, failure, &session->findings);
    }
    if (failure->outcome.circumstances.was_generating) {
        if (!is_valid)
            case_copy(problem, failure->input, entry->seeds.items[0]);
        SET_TEXT(failure->outcome.fault.solver, "core");
        struct finding *finding = findings_add(&session->findings, subject, failure);
        add_detail(&finding->trial.outcome,
                   "The core failed while the generator searched with it, near this input.");
        return finding;
    }
    if (entry->plan.engine->command &&
        engine_replay(entry->plan.engine, subject, failure->input, &printed) == REPLY_NO) {
        struct finding *finding = findings_add(&session->findings, subject, failure);
        SET_TEXT(finding->needs, "%s", entry->plan.engine->name);
        add_detail(&finding->trial.outcome,
                   "It shows only in that engine's own build of the core.");
        return finding;
    }
    if (entry->hurries && failure->outcome.verdict == VERDICT_TIMEOUT)
        campaign_forget_failure(entry->campaign);
    else
        fail(&entry->trouble, "%s met a %s on the input %s, which passes when it is run again. %s",
             entry->plan.engine->title, verdict_name(failure->outcome.verdict),
             case_preview(problem, failure->input).text, failure->outcome.fault.detail);
    return NULL;
}

static void report(struct session *session, struct entry *entry, struct trial *failure) {
    const struct options *options = session->options;
    const struct tally then = campaign_tally(entry->campaign);
    show_stage("Shrinking");
    struct finding *finding = make_finding(session, entry, failure);
    show_stage(NULL);
    if (!finding)
        return;
    const struct outcome *outcome = &finding->trial.outcome;
    finding->engine = entry->plan.engine;
    finding->seed = options->stream.seed;
    finding->first_hit_seconds = then.seconds;
    finding->first_hit_cases = then.cases;
    if (outcome->circumstances.was_generating) /* replay would pass it */
        finding->reproduce = campaign_command(options, entry, &then);
    else
        finding_save(finding, solver_corpus(options));
    present_finding(options, finding);
    session->is_stopped = options->given & WITH(STOP_ON_FINDING);
    entry->hurries |= outcome->verdict == VERDICT_TIMEOUT; /* it will come up again and again */
    campaign_set_mode(entry->campaign, MODE_SANITIZE | (entry->hurries ? MODE_HURRY : 0U));
}

static void take_turn(struct session *session, struct entry *entry) {
    const double started = seconds_now();
    const bool is_last_turn = entry->seconds_left <= 0;
    struct trial failure = {0};
    if (!entry->campaign)
        entry->campaign = campaign_start(&entry->plan);
    if (is_last_turn)
        campaign_wind_down(entry->campaign);
    const enum campaign_event event = campaign_run(
        entry->campaign,
        is_last_turn ? FOR_EVER : started + min_double(entry->seconds_left, TURN_SECONDS),
        &failure);
    if (event == CAMPAIGN_FAILURE)
        report(session, entry, &failure);
    free(failure.input);
    entry->is_over = event == CAMPAIGN_OVER;
    entry->seconds_left -= seconds_now() - started;
}

static void take_turns(struct session *session) {
    for (bool any_left = true; any_left;) {
        any_left = false;
        for (struct entry *entry = session->entries; entry < session->entries + session->count;
             entry++)
            if (!entry->is_over && !session->is_stopped && !was_interrupted()) {
                take_turn(session, entry);
                any_left = true;
            }
    }
}

struct summary {
    uint64_t cases, resumed;
    json_t *tallies;
    struct strings errors;
    struct junit junit;
};

static void sum_up(struct session *session, struct entry *entry, struct summary *summary) {
    const struct problem *problem = entry->plan.subject->problem;
    struct tally tally = entry->campaign ? campaign_finish(entry->campaign) : (struct tally){0};
    if (*entry->trouble.text)
        SET_TEXT(tally.trouble, "%s", entry->trouble.text);
    if (tally.core_failed && entry->plan.subject->mistakes.ids)
        add_note(&session->notes,
                 "The real core failed in the generator; run a campaign without --mistake.");
    if (tally.notices & NOTICE_UNSANITIZED)
        add_note(&session->notes,
                 "Some sanitized runs failed with no report, so those cases went unsanitized.");
    if (*tally.keep_error)
        add_note(&session->notes, "What was learned could not be kept: %s.", tally.keep_error);
    if (*tally.trouble) {
        strings_format(&summary->errors, "%s: %s", problem->name, tally.trouble);
        tell("sharkfuzz: %s: %s", problem->name, tally.trouble);
    }
    summary->cases += tally.cases;
    summary->resumed += tally.resumed;
    json_array_append_new(summary->tallies, tally_json(&entry->plan, &tally));
    if (!wants_json(session->options) && entry->campaign)
        print_tally(&entry->plan, &tally);

    const struct junit_test test = {problem->name, entry->plan.engine->name, tally.seconds, NULL,
                                    *tally.trouble ? tally.trouble
                                    : tally.cases  ? NULL
                                                   : "it was stopped before its turn"};
    const int before = summary->junit.tests;
    for (size_t i = 0; i < session->findings.count; i++)
        if (session->findings.items[i].engine == entry->plan.engine &&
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
    if (wants_json(options)) {
        json_t *report = report_json(summary.cases, &session->findings);
        json_object_update_new(
            report,
            json_pack("{sI sb sI sO so so}", "seed", (json_int_t)options->stream.seed,
                      "interrupted", was_interrupted(), "resumed", (json_int_t)summary.resumed,
                      "problems", summary.tallies, "notes", strings_json(&session->notes), "errors",
                      strings_json(&summary.errors)));
        print_json(report);
    } else {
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
    session->sanitized_core = find_helper(SANITIZED_CORE);
    catch_interrupts();
    const bool is_planned = plan_entries(session, &error);
    if (is_planned) {
        tell("Fuzzing with seed %" PRIu64 " on %d job%s", options->stream.seed, options->jobs,
             options->jobs == 1 ? "" : "s");
        take_turns(session);
    }
    const int status = is_planned ? summarize(session) : give_up(options, &error);
    for (size_t i = 0; i < session->count; i++) {
        case_list_free(&session->entries[i].seeds);
        case_list_free(&session->entries[i].plan.known);
        free(session->entries[i].learned);
    }
    findings_free(&session->findings);
    strings_free(&session->notes);
    free(session->sanitized_core);
    free(session);
    return status;
}

const struct command fuzz_command = {
    .name = "fuzz",
    .operands = "[PROBLEM]",
    .summary = "Run a campaign of the core against the reference.",
    .details =
        "Without PROBLEM, wizard-shark and adult-shark take turns, and so do the engines; the "
        "problem "
        "'reader' is raw bytes for the input readers. Findings, and what the engines learn, go "
        "under ./corpus in a checkout, and otherwise, or with --mistake, under ./" FINDINGS_FOLDER
        ". The next campaign resumes from there, unless it has both --seed and --cases.",
    .options = WITH(TIME) | WITH(CASES) | WITH(SEED) | WITH(JOBS) | WITH(SHARD) | WITH(SMALL) |
               WITH(CORPUS) | WITH(MISTAKE) | WITH(ENGINE) | WITH(STOP_ON_FINDING) | WITH(JUNIT),
    .problem = PROBLEM_OPTIONAL,
    .takes_reader = true,
    .run = run,
};

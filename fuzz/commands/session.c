#include "commands/session.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/process.h"
#include "gate/merge.h"
#include "import/stored.h"

static const double TURN_SECONDS = 0.5;

static bool is_repeatable(const struct options *options) {
    return (options->given & WITH(SEED)) && (options->given & WITH(CASES));
}

static void leave_out_kernels(struct ledger *ledger, const struct subject *subject) {
    AUTO_STRINGS names = {0};
    if (subject->add_kernels)
        subject->add_kernels(subject, false, &names);
    for (size_t i = 0; i < names.count; i++)
        entry_leave_out(ledger_owe(ledger, subject->problem->name, names.items[i]),
                        "This processor cannot run the %s kernel.", names.items[i]);
}

/* What every engine has learned is loaded once, before any of them adds to it. */
static void add_round(struct session *session, const struct engine *engine,
                      const struct problem *problem, struct entry *entry, uint64_t cases) {
    const struct options *options = session->options;
    struct round *round = &session->rounds[session->count++];
    struct investigation_plan *plan = &round->plan;
    AUTO_STRINGS skipped = {0};
    round->entry = entry;
    round->solvers = chosen_solvers(problem, planted_by(options), &session->ledger->notes);
    round->learned = is_repeatable(options) || session->learns_nothing
                         ? NULL
                         : learned_folder(solver_corpus(options), problem->name);
    *plan = (struct investigation_plan){.campaign = {.subject = &round->solvers.subject,
                                                     .engine = engine,
                                                     .stream = options->stream,
                                                     .cases = cases,
                                                     .jobs = options->jobs,
                                                     .mode = MODE_SANITIZE,
                                                     .covered = session->covered,
                                                     .learned = round->learned,
                                                     .dictionary = options->dictionary,
                                                     .required = session->given.count,
                                                     .show_progress = show_tally},
                                        .goal = GOAL_EVERY_FAULT,
                                        .corpus = solver_corpus(options),
                                        .stored = session->ledger,
                                        .on_finding = session->present,
                                        .context = session};
    add_seeds(problem, &plan->seeds);
    /* In a drill the engine has to find the mistake for itself. */
    if (!options->mistakes.ids && !options->stream.is_small)
        plan->campaign.seeds = plan->seeds;
    struct case_list learned =
        round->learned ? resume_learned(&round->solvers.subject, round->learned, &skipped)
                       : (struct case_list){0};
    case_list_add_all(&plan->campaign.known, problem, &session->given);
    case_list_add_all(&plan->campaign.known, problem, &learned);
    case_list_free(&learned);
    plan->campaign.stream.ancestors = plan->campaign.known;
    add_notes(&session->ledger->notes, &skipped);
    if (engine == (options->engine ? options->engine : engines[0]))
        leave_out_kernels(session->ledger, &round->solvers.subject);
}

/* Returns whether it is to run. */
static bool enter_target(struct session *session, const struct problem *target) {
    const bool is_chosen = is_chosen_target(session->options->target_pattern, target->name);
    if (!is_chosen || !target_of(target)->can_run)
        entry_leave_out(ledger_owe(session->ledger, target->name, target->name),
                        is_chosen ? "This processor cannot run %s." : "--target leaves out %s.",
                        target->name);
    return is_chosen && target_of(target)->can_run;
}

bool session_plan(struct session *session, struct error *error) {
    const struct options *options = session->options;
    const struct problem *problems[MAX_TARGETS] = {
        options->problem ? options->problem : core_problems[0], core_problems[1]};
    const uint64_t games = options->problem ? 1 : 2;
    uint64_t count = target_at(0) ? 0 : games;
    for (size_t i = 0; target_at(i); i++)
        if (enter_target(session, target_at(i)))
            problems[count++] = target_at(i);
    for (const struct engine *const *engine = engines; *engine; engine++) {
        if (options->engine && options->engine != *engine)
            continue;
        if (!engine_is_available(*engine, problems[0], error))
            return false;
        for (uint64_t i = 0; i < count; i++) {
            const uint64_t share = options->cases / count + (i < options->cases % count);
            g_autofree char *name = format_text("%s on %s", problems[i]->name, (*engine)->title);
            struct entry *entry = ledger_owe(session->ledger, problems[i]->name, name);
            if (share > 0 || options->cases == 0)
                add_round(session, *engine, problems[i], entry, share);
            else
                entry_skip(entry, "%s: --cases leaves no case for it", name);
        }
    }
    for (size_t i = 0; i < session->count; i++)
        session->rounds[i].plan.seconds = options->seconds / (double)session->count;
    return true;
}

static bool is_stopped(const struct session *session) {
    return (session->options->given & WITH(STOP_ON_FINDING)) &&
           ledger_count(session->ledger, STANDING_FAILED) > 0;
}

void session_search(struct session *session) {
    const struct options *options = session->options;
    tell("Fuzzing with seed %" PRIu64 " on %d job%s", options->stream.seed, options->jobs,
         options->jobs == 1 ? "" : "s");
    for (bool any_left = true; any_left;) {
        any_left = false;
        for (struct round *round = session->rounds; round < session->rounds + session->count;
             round++) {
            if (round->is_over || is_stopped(session) || was_interrupted())
                continue;
            if (!round->investigation)
                round->investigation = investigation_start(&round->plan, round->entry);
            round->is_over = !investigation_take_turn(round->investigation, TURN_SECONDS);
            any_left = true;
        }
    }
}

static void end_round(struct session *session, struct round *round) {
    struct strings *notes = &session->ledger->notes;
    const struct tally *tally = &round->entry->tally;
    if (round->investigation)
        investigation_finish(round->investigation);
    if (tally->core_failed && round->solvers.mistakes.ids)
        add_note(notes, "The real core failed in the generator; run a campaign without --mistake.");
    if (tally->notices & NOTICE_UNSANITIZED)
        add_note(notes,
                 "Some sanitized runs failed with no report, so those cases went unsanitized.");
    if (*tally->keep_error)
        add_note(notes, "What was learned could not be kept: %s.", tally->keep_error);
    if (is_stopped(session) && tally->cases == 0 && !*tally->trouble)
        entry_leave_out(round->entry,
                        "--stop-on-finding ended the campaign before every turn was taken.");
    if (session->has_spare_targets && !has_evidence(round->entry) && !*tally->trouble &&
        round->entry->findings.count == 0)
        entry_leave_out(round->entry, "The target %s compared too little to count.",
                        round->plan.campaign.subject->problem->name);
    entry_settle(round->entry);
}

json_t *session_end(struct session *session) {
    json_t *tallies = json_array();
    uint64_t resumed = 0;
    for (struct round *round = session->rounds; round < session->rounds + session->count; round++) {
        end_round(session, round);
        json_array_append_new(tallies, tally_json(&round->plan.campaign, &round->entry->tally));
        resumed += round->entry->tally.resumed;
    }
    return json_pack("{sI sI sb sI so}", "cases", count_cases(session->ledger), "seed",
                     (json_int_t)session->options->stream.seed, "interrupted", was_interrupted(),
                     "resumed", (json_int_t)resumed, "problems", tallies);
}

void print_last_line(const struct session *session) {
    const struct ledger *ledger = session->ledger;
    size_t found = 0;
    for (size_t i = 0; i < ledger->count; i++)
        found += ledger->entries[i]->findings.count;
    printf("%s%zu finding%s%s in %lld cases from seed %" PRIu64 "%s%s\n", style_of(ledger), found,
           found == 1 ? "" : "s", style(STYLE_PLAIN), count_cases(ledger),
           session->options->stream.seed, was_interrupted() ? " (interrupted)" : "",
           ledger_count(ledger, STANDING_SKIPPED) > 0 ? ", but not all of it ran" : "");
}

void session_free(struct session *session) {
    case_list_free(&session->given);
    for (struct round *round = session->rounds; round < session->rounds + session->count; round++) {
        case_list_free(&round->plan.seeds);
        case_list_free(&round->plan.campaign.known);
        free(round->learned);
    }
    free(session);
}

/* What becomes of an edit that has passed its schedule: a fix, or new probes for the pool. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/process.h"
#include "base/terminal.h"
#include "repair/search.h"
#include "repair/verify.h"

/* Given inputs let many a wrong edit through, so the rival lines get this long after a fix. */
static const double RIVALS_SECONDS = 1.5;

static const double NEWCOMERS_SECONDS = 0.5;

/* Gives the marks the probes that have refuted fixes. Returns whether it passes them all. */
static bool passes_newcomers(struct search *search, struct mutants *mutants,
                             const struct combination *combination, struct marks *marks) {
    bool is_selected = false;
    for (int i = 0; i < search->pool.ordered; i++) {
        const int index = search->pool.order[i];
        if (marks->of[index] != MARK_UNKNOWN)
            continue;
        is_selected = is_selected || select_mutant(mutants, combination);
        const bool passes = is_selected && run_mutant(mutants, &search->pool.probes[index],
                                                      MAX_PATIENCE) == REACTION_PASSES;
        marks->of[index] = passes ? MARK_PASSES : MARK_FAILS;
        if (!passes)
            return false;
    }
    return true;
}

void admit_newcomers(struct search *search, int known) {
    struct pool *pool = &search->pool;
    const double deadline = seconds_now() + NEWCOMERS_SECONDS;
    for (int index = known; index < pool->count && seconds_now() < deadline; index++) {
        struct probe *probe = &pool->probes[index];
        const bool has_run = run_original(&search->batches->mutants, probe);
        if (!has_run && !probe->is_essential)
            continue;
        probe->right_steps =
            has_run && probe->passes ? probe->steps : max_int(probe->right_steps, probe->steps);
        pool->order[pool->ordered++] = index;
        for (int i = 0; i < ROOTS; i++)
            search->branches.items[i].schedule.marks.of[index] =
                has_run && probe->passes ? MARK_PASSES : MARK_FAILS;
    }
}

/* An edit that moves a bound is wrong for a value or two, which a campaign would seldom draw. */
static bool passes_at_bounds(struct search *search, struct mutants *mutants,
                             const struct combination *combination, struct marks *marks,
                             struct rng *rng) {
    const struct outline *outline = &search->outline;
    const int known = search->pool.count;
    struct mentions mentions = {0};
    for (int i = 0; i < combination->count; i++) {
        const struct edit *edit = combination->edits[i];
        const char *line = outline->text + outline->line_starts[edit->line - 1];
        g_autofree char *both =
            format_text("%.*s\n%s", (int)strcspn(line, "\n"), line, edit->splices->text);
        collect_mentions(outline->language->lexicon, both, &mentions);
    }
    pool_plant(&search->pool, search->finding->trial.input, &mentions, rng);
    admit_newcomers(search, known);
    return passes_newcomers(search, mutants, combination, marks);
}

void try_as_fix(struct search *search, struct mutants *mutants,
                const struct combination *combination, struct score *score) {
    const struct repair_plan *plan = search->plan;
    char *text = edited_text(&search->outline, combination);
    struct rng rng = rng_for(plan->stream.seed, ++search->verifications);
    const struct stream_plan fresh = {.seed = rng_next(&rng), .ancestors = plan->stream.ancestors};
    const bool is_plausible = passes_newcomers(search, mutants, combination, &score->marks) &&
                              passes_at_bounds(search, mutants, combination, &score->marks, &rng);
    const int probes = search->pool.count;
    struct ledger ledger = {0};
    if (is_plausible) {
        show_stage("Testing a fix");
        verify(plan, text, &search->pool, fresh, search->deadline, &ledger);
    }
    const bool stands = is_plausible && ledger_count(&ledger, STANDING_FAILED) == 0 &&
                        seconds_now() < search->deadline && !was_interrupted();
    if (stands && has_passed(&ledger))
        search->fix_cases = ledger.entries[0]->tally.compared;
    else if (stands)
        search->untested_reason = g_strdup(first_trouble(&ledger));
    ledger_free(&ledger);
    if (stands) {
        search->fix = text;
        for (int i = 0; i < combination->count; i++)
            strings_add(&search->operators, combination->edits[i]->maker->name);
        weigh_fix(&search->suspicions, &search->outline, combination, search->fix_cases > 0);
        search->until = min_double(search->until, seconds_now() + RIVALS_SECONDS);
        return;
    }
    free(text);
    admit_newcomers(search, probes);
    if (search->pool.count > probes)
        score->marks.of[probes] = MARK_FAILS;
    score->is_complete = false;
    score->still_failing += seconds_now() < search->deadline && !was_interrupted();
}

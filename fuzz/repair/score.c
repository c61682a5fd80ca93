#include "repair/score.h"

/* What an edit that is no fix gets to show its worth: up to five times this, if it does well. */
static const double FLAWED_SECONDS = 0.015;

/* The first place in a schedule whose probe becomes a killer if it is the first to fail. */
enum { LATE = 24 };

double merit(const struct score *score) {
    if (score->mended == 0)
        return 0;
    const double kept = (score->still_passing + 1.0) / (score->still_passing + score->broken + 1);
    const double mended = (double)score->mended / (score->mended + score->still_failing);
    return (0.3 + 0.7 * mended) * kept * kept * kept * (score->broken ? 0.4 : 1) *
           (score->is_complete ? 1 : 0.9);
}

static void count_run(struct score *score, const struct schedule *schedule, const struct pool *pool,
                      int index) {
    const struct probe *probe = &pool->probes[index];
    const enum mark before = schedule->marks.of[index];
    const bool passes = score->marks.of[index] == MARK_PASSES;
    if (passes && before == MARK_FAILS) {
        score->mended++;
        score->gain += probe->surprise;
    } else if (!passes && before == MARK_PASSES) {
        score->broken++;
        score->loss += schedule->trust * probe->surprise;
    } else {
        ++*(passes ? &score->still_passing : &score->still_failing);
    }
}

/* Beside another fault, a right edit may break what passed by luck, and may mend little. */
static bool has_shown_enough(const struct schedule *schedule, const struct score *score,
                             double flawed_seconds) {
    const int failures = score->still_failing + score->broken;
    if (schedule->wants_only_fixes)
        return failures > 0;
    if (schedule->base.count > 0 && failures + 2 * score->broken > 1 + score->mended)
        return true; /* a third fault is rare, so less is spent on finding partial fixes to it */
    const double evidence = min_double(max_double(score->gain - 2 * score->loss, 0), 64);
    return flawed_seconds > FLAWED_SECONDS * (1 + evidence / 16) ||
           (score->broken > 1 && score->loss > 1.3 * score->gain) ||
           (score->still_failing > 6 && score->still_failing > 8 * score->mended) || failures > 11;
}

/* The limits are a guess, and a poor one for the heaviest cases and those that the original did not
 * finish. Verifying will tell. */
static bool may_be_slow(const struct pool *pool, int index) {
    return !pool->probes[index].is_essential &&
           (8 * index > 7 * pool->count || pool->probes[index].steps == 0);
}

static enum reaction react(struct mutants *mutants, const struct pool *pool, int index,
                           bool waits_long) {
    const enum reaction reaction =
        run_mutant(mutants, &pool->probes[index], waits_long ? MAX_PATIENCE : 1);
    return reaction == REACTION_OVERRUNS && waits_long && may_be_slow(pool, index) ? REACTION_PASSES
                                                                                   : reaction;
}

void score_edit(struct mutants *mutants, const struct pool *pool, const struct schedule *schedule,
                const struct edit *edit, struct score *score) {
    const struct combination combination = combined(&schedule->base, edit);
    double flawed_since = FOR_EVER;
    *score = (struct score){0};
    if (!is_within_reach(mutants, edit) || !select_mutant(mutants, &combination))
        return;
    for (int i = 0; i < schedule->count; i++) {
        const int index = schedule->probes[i];
        const bool is_flawless = flawed_since == FOR_EVER;
        if (!is_flawless && pool->probes[index].is_killer)
            continue; /* it may be heavy, and is no fair sample */
        const enum reaction reaction = react(mutants, pool, index, i > 0 && is_flawless);
        const bool passes = reaction == REACTION_PASSES;
        score->changes_target |= reaction >= REACTION_DIFFERS;
        if (i == 0 && !passes)
            return;
        if (!passes && is_flawless) {
            flawed_since = seconds_now();
            score->killer =
                i >= LATE && !pool->probes[index].is_killer ? &pool->probes[index] : NULL;
        }
        /* With little patience an overrun proves nothing, and would make a poor target. */
        if (reaction == REACTION_OVERRUNS && !is_flawless &&
            schedule->marks.of[index] == MARK_PASSES)
            continue;
        score->marks.of[index] = passes ? MARK_PASSES : MARK_FAILS;
        count_run(score, schedule, pool, index);
        if (has_shown_enough(schedule, score, seconds_now() - flawed_since))
            return;
    }
    score->is_complete = score->still_failing + score->broken == 0;
}

/* Chooses the edits to try next: the cheapest, with the builds that they need counted in. */
#include "base/process.h"
#include "repair/search.h"

/* What a batch's state adds to the cost of its edits. Those with builds of their own fall further
 * behind with each second that they take. */
static const double UNBUILT_COST = 0.1, REBUILD_COST = 0.6, OWN_BUILD_COST = 0.4,
                    COST_A_SECOND = 0.15;

/* Of trying the helpers on a partial fix: less than any edit at first, and more with each helper.
 */
static const double CROSS_COST = 0.5, COST_A_HELPER = 0.004;

bool needs_building(const struct batch *batch, const struct branch *branch) {
    return batch->state == BATCH_UNBUILT || !mutants_hold(&batch->mutants, &branch->schedule.base);
}

static double penalty_of(const struct search *search, const struct batch *batch,
                         const struct branch *branch) {
    const struct combination *base = &branch->schedule.base;
    if (batch->method == METHOD_REBUILT)
        return branch->penalty + OWN_BUILD_COST + COST_A_SECOND * search->own_build_seconds;
    for (int i = 0; i < base->count; i++)
        if (method_for(&search->outline, base->edits[i]) != batch->method)
            return FOR_EVER;
    if (!needs_building(batch, branch))
        return branch->penalty;
    if (seconds_now() + 1.5 * search->build_seconds > search->until)
        return FOR_EVER;
    return branch->penalty + (branch->parent < 0
                                  ? UNBUILT_COST
                                  : REBUILD_COST + COST_A_SECOND * search->rebuild_seconds);
}

static void consider(struct turn *best, struct turn turn) {
    turn.runner_up = best->cost;
    if (turn.cost < best->cost)
        *best = turn;
    else
        best->runner_up = min_double(best->runner_up, turn.cost);
}

static void consider_batch(struct search *search, struct turn *best, int index, size_t number) {
    const struct branch *branch = &search->branches.items[index];
    struct batch *batch = &search->batches[number];
    const double penalty = penalty_of(search, batch, branch);
    if (branch->done[number] < batch->count)
        consider(best, (struct turn){.branch = index,
                                     .batch = batch,
                                     .penalty = penalty,
                                     .cost = penalty + batch->edits[branch->done[number]]->cost});
    if (index >= ROOTS && batch->method != METHOD_REBUILT && !needs_building(batch, branch) &&
        branch->crossed[number] < search->branches.helper_count)
        consider(best, (struct turn){.branch = index,
                                     .batch = batch,
                                     .is_cross = true,
                                     .penalty = penalty,
                                     .cost = penalty + CROSS_COST +
                                             COST_A_HELPER * (double)branch->crossed[number]});
}

struct turn choose_turn(struct search *search) {
    struct turn best = {.cost = FOR_EVER, .runner_up = FOR_EVER};
    rank_branches(&search->branches);
    for (int i = 0; i < (search->fix ? 1 : search->branches.count); i++)
        for (size_t number = 0;
             number < MAX_BATCHES && search->branches.items[i].penalty < best.runner_up; number++)
            if (search->batches[number].count > 0 && search->batches[number].state != BATCH_BROKEN)
                consider_batch(search, &best, i, number);
    return best;
}

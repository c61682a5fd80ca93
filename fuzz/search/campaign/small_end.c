#include "search/campaign/small_end.h"

#include <string.h>

/* One case in four; or three, while it may come to an end or new inputs are short. */
static bool has_turn(const struct small_end *small_end, const struct slot_worker *worker) {
    const uint64_t cases = worker->slot->cases;
    const bool is_eager = !small_end->is_partial || worker->state->is_extended;
    return !small_end->is_over && worker->slot->position >= worker->state->required &&
           (is_eager ? cases % 4 != 0 : cases % 4 == 2);
}

static uint64_t compared_by_all(struct campaign_state *state) {
    uint64_t compared = 0;
    for (int job = 0; job < state->jobs; job++)
        compared += slot_at(state, job)->inputs[DROP_NONE];
    return compared;
}

/* An input from elsewhere that it never made would show that it has missed some. */
static void reach_end(struct small_end *small_end, const struct slot_worker *worker) {
    enum { LEAST_CASES = 500 }; /* a flaky fault may need many runs of the one input */
    small_end->is_over =
        small_end->is_partial || compared_by_all(worker->state) > small_end->compared;
    worker->state->all_inputs = small_end->is_over ? 0 : small_end->compared;
    if (small_end->is_over)
        return;
    if (small_end->is_repeating && worker->slot->cases >= LEAST_CASES)
        worker->state->is_over = true;
    small_end->is_repeating = true;
    memset(small_end->state, 0, worker->subject->problem->domain.enumeration.state_bytes);
}

bool try_small_end(struct small_end *small_end, const struct slot_worker *worker, unsigned mode) {
    enum { TRIES = 8 };
    const struct problem *problem = worker->subject->problem;
    const struct outcome *outcome = &worker->slot->outcome;
    enum enumerated step = ENUMERATED_INVALID;
    if (!has_turn(small_end, worker))
        return false;
    for (int tries = 0; tries < TRIES && step == ENUMERATED_INVALID; tries++)
        step = problem->domain.enumeration.next(problem, small_end->state, slot_input(worker->slot),
                                                &small_end->is_partial);
    if (step == ENUMERATED_ALL)
        reach_end(small_end, worker);
    if (step != ENUMERATED_CASE)
        return false;
    slot_judge(worker, 0, mode | (small_end->is_repeating ? MODE_SANITIZE | MODE_UNSCREENED : 0U));
    const enum drop drop = drop_of(outcome);
    small_end->compared += !drop && is_new_input(worker, DROPS);
    small_end->is_partial |=
        outcome->verdict || drop == DROP_TOO_LARGE || (drop >= DROP_UNJUDGED && lacks_answer(drop));
    return true;
}

/* A campaign's worker: the known cases, and then the built-in engine or another. */
#include "search/campaign/campaign.h"
#include "search/campaign/small_end.h"
#include "store/store.h"

/* A claim is one known case, or one block of the stream. Returns false if only `known` are wanted.
 */
static bool claim(const struct slot_worker *worker, uint64_t known, bool takes_blocks) {
    struct slot *slot = worker->slot;
    const uint64_t number = worker->state->claims++;
    if (number >= known && !takes_blocks)
        return false;
    slot->next = number < known ? number : known + (number - known) * BLOCK_CASES;
    slot->end = slot->next + (number < known ? 1 : BLOCK_CASES);
    if (number >= known)
        stream_seek_block(&slot->stream, number - known);
    return true;
}

static bool is_power_of_4(uint64_t number) {
    return (number & (number - 1)) == 0 && (number & 0x5555555555555555U);
}

/* Screening can hide a fault, and so can a warm server. So a share of the cases get a fork, and a
 * few, ever further apart, get a plain process. */
static unsigned spot_check(const struct campaign_plan *plan, uint64_t position) {
    enum { UNSCREENED_EVERY = 61 }; /* a prime, so that every kind of turn gets its share */
    if (!plan->subject->is_isolated)
        return 0;
    if (position == 0 || (position > 1 && is_power_of_4(position)))
        return MODE_FRESH;
    return position % UNSCREENED_EVERY == 0 ? MODE_UNSCREENED : 0;
}

/* What earlier cases have left in a process can hide a fault too, such as a table that one call
 * fills and another only reads. */
static bool is_due_for_new_process(const struct slot_worker *worker) {
    return worker->subject->problem->domain.history.add && is_power_of_4(worker->slot->cases) &&
           worker->slot->building_seconds < SLOW_SETUP_SECONDS;
}

static void try_known(const struct assignment *assignment) {
    const struct campaign_plan *plan = assignment->plan;
    const struct slot_worker *worker = &assignment->worker;
    const struct test_case *input = plan->known.items[worker->slot->position];
    case_copy(plan->subject->problem, slot_input(worker->slot), input);
    const bool is_novel =
        slot_judge(worker, slot_observe(worker, ~(feature_set)0).decisive,
                   MODE_SANITIZE | MODE_UNSCREENED | spot_check(plan, worker->slot->position));
    if (plan->distils && !is_novel && !slot_has_failure(worker->slot)) {
        AUTO_BUFFER text = case_text(plan->subject->problem, input);
        forget_learned(plan->learned, &text);
        worker->state->kept--;
    }
}

static void try_generated(const struct assignment *assignment) {
    static const struct scout none;
    const struct slot_worker *worker = &assignment->worker;
    const struct scout *scout =
        assignment->plan->scout && !worker->state->is_extended ? assignment->plan->scout : &none;
    struct slot *slot = worker->slot;
    outcome_reset(&slot->outcome);
    const unsigned mode = spot_check(assignment->plan, slot->position);
    if (assignment->small_end && try_small_end(assignment->small_end, worker, mode))
        return;
    const enum proposal proposal =
        scout->propose && !mode ? scout->propose(assignment) : PROPOSE_NOTHING;
    if (proposal == PROPOSE_TO_METER) {
        slot_meter(worker);
        scout->learn(assignment);
    } else if (proposal == PROPOSE_TO_JUDGE) {
        slot_judge(worker, 0, 0);
    } else if (slot_generate(worker, NULL)) {
        slot_judge(worker, slot->stream.reached,
                   mode | (scout->extra_mode ? scout->extra_mode(assignment) : 0));
    }
}

void work_on_slot(void *context) {
    const struct assignment *assignment = context;
    const struct campaign_plan *plan = assignment->plan;
    const struct slot_worker *worker = &assignment->worker;
    struct slot *slot = worker->slot;
    const bool generates =
        !assignment->folder && !plan->distils && plan->subject->problem->domain.generate;
    const struct problem_files *files = &plan->subject->problem->files;
    slot_remember(worker, NULL);
    for (double deadline = 0; slot_may_go_on(worker);) {
        if (deadline != worker->state->deadline && files->set_deadline)
            files->set_deadline(deadline = worker->state->deadline);
        if (slot->next == slot->end && !claim(worker, plan->known.count, generates)) {
            if (assignment->folder)
                engine_become(assignment);
            return;
        }
        if (plan->cases && slot->next >= worker->state->max_cases)
            return;
        slot->position = slot->next++;
        if (slot->position < plan->known.count)
            try_known(assignment);
        else
            try_generated(assignment);
        if (slot_has_failure(slot) || slot->outcome.circumstances.is_wanted)
            worker_pause();
        slot->is_worn |= is_due_for_new_process(worker);
    }
}

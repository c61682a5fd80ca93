/* A campaign's worker: the known cases, and then the built-in engine or another. One that digs
 * also climbs towards costly cases, or lets more coverage guide it. */
#include "check/climb.h"
#include "run/meter.h"
#include "search/campaign/campaign.h"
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

/* A warm server can hide a fault, so a few cases, ever further apart, get a plain process. */
static unsigned spot_check(const struct campaign_plan *plan, uint64_t position) {
    const bool is_power_of_4 =
        (position & (position - 1)) == 0 && !(position & 0xAAAAAAAAAAAAAAABU);
    return plan->subject->is_isolated && is_power_of_4 ? MODE_FRESH : 0;
}

static void try_known(const struct assignment *assignment) {
    const struct campaign_plan *plan = assignment->plan;
    const struct slot_worker *worker = &assignment->worker;
    const struct test_case *input = plan->known.items[worker->slot->position];
    case_copy(plan->subject->problem, slot_input(worker->slot), input);
    const bool is_novel = slot_judge(worker, slot_observe(worker, ~(feature_set)0, NULL),
                                     MODE_SANITIZE | spot_check(plan, worker->slot->position));
    if (plan->distils && !is_novel && !slot_has_failure(worker->slot)) {
        AUTO_BUFFER text = case_text(plan->subject->problem, input);
        forget_learned(plan->learned, &text);
        worker->state->kept--;
    }
}

/* Digging takes builds of its own, which a failure that comes at once should not wait for. */
enum { CASES_BEFORE_COVERING = 400, COVER_EVERY = 2, CLIMBER_EVERY = 3 };
static const double SECONDS_BEFORE_CLIMBING = 1, LEAST_SECONDS_LEFT = 2;

struct digging {
    double started, climbed; /* seconds */
    struct climb *climb;
};

static bool has_time_to_build(const struct campaign_plan *plan) {
    return plan->deadline == 0 || seconds_now() + LEAST_SECONDS_LEFT < plan->deadline;
}

/* Of this worker's time. With no answers to compare, there is little else to look for. */
static double share_for_climbing(const struct assignment *assignment) {
    const struct campaign_plan *plan = assignment->plan;
    if (!plan->digs || plan->is_known_quick || plan->cases || !can_climb(plan->subject) ||
        (assignment->worker.state->mode & MODE_HURRY) ||
        assignment->worker.slot->position < plan->required)
        return 0;
    return plan->subject->problem->has_no_answers ? 0.8
           : plan->jobs == 1                      ? 0.4
           : assignment->job % CLIMBER_EVERY == 0 ? 0.8
                                                  : 0;
}

/* Returns whether it has made the slot's case. */
static bool climb_a_while(const struct assignment *assignment, struct digging *digging) {
    const struct campaign_plan *plan = assignment->plan;
    const struct slot_worker *worker = &assignment->worker;
    const double share = share_for_climbing(assignment);
    bool is_made = false;
    for (double now = seconds_now();
         !is_made && !worker->state->is_over && !worker->state->is_resting &&
         digging->climbed < share * (now - digging->started - SECONDS_BEFORE_CLIMBING) &&
         (digging->climb || has_time_to_build(plan));
         now = seconds_now()) {
        if (!digging->climb)
            digging->climb = climb_start(plan->subject, plan->stream.seed + worker->slot->position,
                                         plan->deadline);
        is_made = climb_step(digging->climb, slot_input(worker->slot));
        digging->climbed += seconds_now() - now;
    }
    return is_made;
}

static unsigned covering(const struct assignment *assignment) {
    const struct campaign_plan *plan = assignment->plan;
    const struct slot *slot = assignment->worker.slot;
    const struct program *program = plan->subject->program;
    const struct program *oracle = plan->subject->problem->oracle;
    if (!plan->digs || assignment->job != plan->jobs - 1 || slot->cases < CASES_BEFORE_COVERING ||
        slot->cases % COVER_EVERY != 0 || !has_time_to_build(plan))
        return 0;
    const bool covers_oracle = oracle && program_can_count(oracle, plan->deadline);
    const bool covers_own =
        !program_is_sanitized(program) && program_can_count(program, plan->deadline);
    return covers_oracle || covers_own ? MODE_COVER : 0;
}

static void try_generated(const struct assignment *assignment, struct digging *digging) {
    const struct slot_worker *worker = &assignment->worker;
    struct slot *slot = worker->slot;
    slot->outcome.verdict = VERDICT_PASSED;
    if (climb_a_while(assignment, digging))
        slot_judge(worker, 0, 0);
    else if (slot_generate(worker, NULL))
        slot_judge(worker, slot->stream.reached,
                   spot_check(assignment->plan, slot->position) | covering(assignment));
}

void work_on_slot(void *context) {
    const struct assignment *assignment = context;
    const struct campaign_plan *plan = assignment->plan;
    const struct slot_worker *worker = &assignment->worker;
    struct slot *slot = worker->slot;
    const bool generates =
        !assignment->folder && !plan->distils && plan->subject->problem->generate;
    static struct digging digging; /* it lasts as long as the worker */
    digging.started = seconds_now();
    if (plan->deadline > 0 && plan->subject->problem->set_deadline)
        plan->subject->problem->set_deadline(plan->deadline);
    while (slot_may_go_on(worker)) {
        if (slot->next == slot->end && !claim(worker, plan->known.count, generates)) {
            if (assignment->folder)
                engine_become(plan, assignment->folder, assignment->job, assignment->state_fd);
            return;
        }
        if (plan->cases && slot->next >= worker->state->max_cases)
            return;
        slot->position = slot->next++;
        if (slot->position < plan->known.count)
            try_known(assignment);
        else
            try_generated(assignment, &digging);
        if (slot_has_failure(slot))
            worker_pause();
    }
}

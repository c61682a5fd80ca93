#include "check/digging.h"

#include "check/climb.h"
#include "run/meter.h"

enum { CASES_BEFORE_COVERING = 400, COVER_EVERY = 2, CLIMBER_EVERY = 3 };
static const double SECONDS_BEFORE_CLIMBING = 1, LEAST_SECONDS_LEFT = 2;

/* It lasts as long as the worker. */
static struct {
    double started, climbed; /* seconds */
    struct climb *climb;
} digging;

static bool has_time_to_build(const struct campaign_plan *plan) {
    return plan->deadline == 0 || seconds_now() + LEAST_SECONDS_LEFT < plan->deadline;
}

/* Of this worker's time. With no answers to compare, there is little else to look for. */
static double share_for_climbing(const struct assignment *assignment) {
    const struct campaign_plan *plan = assignment->plan;
    if (plan->cases || !can_climb(plan->subject) || (assignment->worker.state->mode & MODE_HURRY) ||
        assignment->worker.slot->position < plan->required)
        return 0;
    const bool is_climber = assignment->job % CLIMBER_EVERY == 0;
    if (plan->subject->problem->oracle.has_no_answers || (plan->jobs > 1 && is_climber))
        return 0.8;
    return plan->jobs == 1 ? 0.4 : 0;
}

static bool climb_a_while(const struct assignment *assignment) {
    const struct campaign_plan *plan = assignment->plan;
    const struct slot_worker *worker = &assignment->worker;
    const double share = share_for_climbing(assignment);
    bool is_made = false;
    if (digging.started == 0)
        digging.started = seconds_now();
    for (double now = seconds_now();
         !is_made && !worker->state->is_over && !worker->state->is_resting &&
         digging.climbed < share * (now - digging.started - SECONDS_BEFORE_CLIMBING) &&
         (digging.climb || has_time_to_build(plan));
         now = seconds_now()) {
        if (!digging.climb)
            digging.climb = climb_start(plan->subject, plan->stream.seed + worker->slot->position,
                                        plan->deadline);
        is_made = climb_step(digging.climb, slot_input(worker->slot));
        digging.climbed += seconds_now() - now;
    }
    return is_made;
}

static unsigned covering(const struct assignment *assignment) {
    const struct campaign_plan *plan = assignment->plan;
    const struct slot *slot = assignment->worker.slot;
    const struct program *program = plan->subject->program;
    const struct program *oracle = plan->subject->problem->oracle.program;
    if (assignment->job != plan->jobs - 1 || slot->cases < CASES_BEFORE_COVERING ||
        slot->cases % COVER_EVERY != 0 || !has_time_to_build(plan))
        return 0;
    const bool covers_oracle = oracle && program_can_count(oracle, plan->deadline);
    const bool covers_own =
        !program_is_sanitized(program) && program_can_count(program, plan->deadline);
    return covers_oracle || covers_own ? MODE_COVER : 0;
}

const struct scout dig_for_coverage = {.extra_mode = covering};
const struct scout dig_for_cost = {.propose = climb_a_while, .extra_mode = covering};

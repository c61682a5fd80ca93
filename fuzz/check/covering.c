#include "check/covering.h"

enum { CASES_BEFORE_COVERING = 400, COVER_EVERY = 11 };

unsigned cover_now_and_then(const struct assignment *assignment) {
    const struct campaign_plan *plan = assignment->plan;
    const struct slot *slot = assignment->worker.slot;
    const struct program *program = plan->subject->program;
    const struct program *oracle = plan->subject->problem->oracle.program;
    if (assignment->job != plan->jobs - 1 || slot->cases < CASES_BEFORE_COVERING ||
        (slot->cases % COVER_EVERY != 0 && !slot->stream.is_eager_mutant) ||
        !has_time_to_build(plan))
        return 0;
    const bool covers_oracle = oracle && program_can_count(oracle, plan->deadline);
    const bool covers_own =
        !program_is_sanitized(program) && program_can_count(program, plan->deadline);
    return covers_oracle || covers_own ? MODE_COVER : 0;
}

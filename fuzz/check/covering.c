#include "check/covering.h"

enum { CASES_BEFORE_COVERING = 400, COVER_EVERY = 11 };

bool make_countable(const struct assignment *assignment, const struct program *program) {
    const double noticeable = 0.05;
    const double started = seconds_now();
    const bool can_count = program_can_count(program, assignment->worker.state->deadline);
    const double seconds = seconds_now() - started;
    struct campaign_state *state = assignment->worker.state;
    if (seconds > noticeable) {
        assignment->worker.slot->building_seconds += seconds;
        state->deadline = state->deadline > 0 ? state->deadline + seconds : 0;
    }
    return can_count;
}

unsigned cover_now_and_then(const struct assignment *assignment) {
    const struct campaign_plan *plan = assignment->plan;
    const struct slot *slot = assignment->worker.slot;
    const struct program *program = plan->subject->program;
    const struct program *oracle = plan->subject->problem->oracle.program;
    if (assignment->job != plan->jobs - 1 || slot->cases < CASES_BEFORE_COVERING ||
        (slot->cases % COVER_EVERY != 0 && !slot->stream.is_eager_mutant) ||
        !has_time_to_build(assignment))
        return 0;
    const bool covers_oracle = oracle && make_countable(assignment, oracle);
    const bool covers_own = !program_is_sanitized(program) && make_countable(assignment, program);
    return covers_oracle || covers_own ? MODE_COVER : 0;
}

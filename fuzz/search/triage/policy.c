#include "search/triage/policy.h"

bool needs_confirming(enum goal goal, const struct outcome *failure) {
    return goal == GOAL_EVERY_FAULT || !is_overrun(failure);
}

enum ruling rule_on_failure(enum goal goal, const struct outcome *failure) {
    if (failure->verdict == VERDICT_UNJUDGED)
        return RULING_TROUBLE;
    if (goal != GOAL_WRONG_LOGIC)
        return goal == GOAL_EVERY_FAULT ? RULING_FINDING : RULING_LAST_FINDING;
    if (failure->fault.needs_sanitizers ||
        (failure->verdict == VERDICT_BAD_OUTPUT && !failure->circumstances.output_is_endless))
        return RULING_LOOK_PAST;
    return is_overrun(failure) ? RULING_DEFER : RULING_LAST_FINDING;
}

enum ruling rule_on_false_alarm(unsigned mode, const struct outcome *failure) {
    const struct circumstances *met = &failure->circumstances;
    if (met->was_generating)
        return RULING_BLAME_GENERATOR;
    if (met->was_screened)
        return RULING_STOP_SCREENING;
    if (met->was_fresh || met->was_warm)
        return met->was_fresh ? RULING_FLAKY : RULING_DISTRUST_SERVER;
    return (mode & MODE_HURRY) && is_overrun(failure) ? RULING_DISMISS : RULING_BLAME_ENGINE;
}

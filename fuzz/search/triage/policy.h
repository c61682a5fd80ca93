/* What is done about a failure. Every search decides it here. */
#ifndef SHARKFUZZ_SEARCH_TRIAGE_POLICY_H
#define SHARKFUZZ_SEARCH_TRIAGE_POLICY_H

#include "search/subject.h"

enum goal {
    GOAL_EVERY_FAULT, /* one finding a fault, for as long as there is time */
    GOAL_WRONG_LOGIC, /* the one failure that tells an author most */
    GOAL_REFUTATION   /* any failure, as cheaply as may be */
};

enum ruling {
    RULING_FINDING,
    RULING_LAST_FINDING,
    RULING_LOOK_PAST,       /* a finding, behind which the logic can still be tested */
    RULING_DEFER,           /* until the end, in case a wrong answer turns up */
    RULING_QUESTION_ORACLE, /* the problem's own programs failed, but other cases can be judged */
    RULING_TROUBLE,         /* they failed as a failure was confirmed */
    /* For a failure that did not repeat. */
    RULING_BLAME_GENERATOR,
    RULING_FLAKY,
    RULING_STOP_SCREENING,
    RULING_DISTRUST_SERVER,
    RULING_DISMISS,
    RULING_BLAME_ENGINE
};

/* An overrun is slow to repeat, so it waits, unless every fault is wanted. */
bool needs_confirming(enum goal goal, const struct outcome *failure);

enum ruling rule_on_failure(enum goal goal, const struct outcome *failure);

/* For one that was met in `mode`, and passed when it was confirmed. */
enum ruling rule_on_false_alarm(unsigned mode, const struct outcome *failure);

#endif

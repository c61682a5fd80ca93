#include "check/judging.h"

#include <glib.h>

#include "search/executor.h"

enum { MAX_OTHER_FAILURES = 4 };

unsigned grade_of(const struct outcome *outcome) {
    if (outcome->circumstances.output_is_endless)
        return GRADE_REJECTED;
    switch (outcome->verdict) {
    case VERDICT_PASSED:
        return GRADE_ACCEPTED;
    case VERDICT_TIMEOUT:
        return GRADE_SLOW;
    case VERDICT_CRASH:
    case VERDICT_MEMORY:
        return GRADE_CRASHED;
    case VERDICT_UNJUDGED:
        return 0;
    default:
        return GRADE_WRONG;
    }
}

static const struct test_case *test_at(const struct test_plan *plan, size_t number) {
    return plan->tests.items[plan->goes_backwards ? plan->tests.count - 1 - number : number];
}

static void count_test(const struct problem *problem, const struct test_case *test,
                       const struct outcome *outcome, struct tally *tally) {
    tally_add(tally, outcome);
    tally->required_left--;
    if (!outcome->verdict && lacks_answer(drop_of(outcome)))
        SET_TEXT(tally->unanswered, "%s", case_path(problem, test));
}

struct test_results run_tests(const struct test_plan *plan) {
    const size_t jobs = min_size((size_t)plan->jobs, plan->tests.count);
    g_autofree struct executor *executors = allocate((jobs + 1) * sizeof *executors);
    struct test_results results = {.tally.required_left = plan->tests.count};
    struct outcome outcome;
    int failures = 0;
    for (size_t i = 0; i < jobs; i++) {
        executors[i].subject = plan->subject;
        executor_begin(&executors[i], test_at(plan, i), MODE_FRESH);
    }
    for (size_t number = 0; number < plan->tests.count && failures <= MAX_OTHER_FAILURES &&
                            executor_await(&executors[number % jobs], FOR_EVER, &outcome);
         number++) {
        count_test(plan->subject->problem, test_at(plan, number), &outcome, &results.tally);
        const bool settles =
            outcome.verdict && (grade_of(&outcome) & plan->wanted || !grade_of(&outcome));
        if (settles || (outcome.verdict && failures++ == 0)) {
            results.failed = test_at(plan, number);
            results.outcome = outcome;
        }
        if (settles)
            break;
        if (!outcome.verdict)
            results.slowest = max_double(results.slowest, outcome.circumstances.cpu_seconds);
        if (number + jobs < plan->tests.count)
            executor_begin(&executors[number % jobs], test_at(plan, number + jobs), MODE_FRESH);
    }
    for (size_t i = 0; i < jobs; i++)
        executor_close(&executors[i]);
    if (results.failed) { /* so the other tests cannot change its grade */
        results.tally.required_left = 0;
        *results.tally.unanswered = '\0';
    }
    return results;
}

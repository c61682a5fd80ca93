#include "check/judging.h"

#include <glib.h>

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

struct test_results run_tests(const struct test_plan *plan) {
    const size_t count = plan->tests.count;
    g_autofree struct test_case **tests = allocate((count + 1) * sizeof(void *));
    struct test_results results = {0};
    if (count == 0)
        return results;
    for (size_t i = 0; i < count; i++)
        tests[i] = plan->tests.items[plan->goes_backwards ? count - 1 - i : i];
    struct campaign *campaign = campaign_start(
        &(struct campaign_plan){.subject = plan->subject,
                                .known = {.items = tests, .count = count},
                                .cases = count,
                                .required = count,
                                .jobs = (int)min_size((size_t)plan->jobs, count),
                                .mode = MODE_FRESH,
                                .wants_repeats = true /* which may have other grades */});
    bool is_settled = false;
    const double until = plan->deadline > 0 ? plan->deadline : FOR_EVER;
    for (struct trial met; !is_settled && campaign_run(campaign, until, &met) == CAMPAIGN_FAILURE;
         free(met.input)) {
        results.failures++;
        is_settled = grade_of(&met.outcome) & plan->wanted || !grade_of(&met.outcome);
        if (is_settled || !results.failed) {
            results.failed = tests[campaign_position(campaign)];
            results.outcome = met.outcome;
        }
    }
    results.tally = campaign_finish(campaign);
    if (results.failed) { /* so the other tests cannot change its grade */
        results.tally.required_left = 0;
        *results.tally.unanswered = '\0';
    }
    return results;
}

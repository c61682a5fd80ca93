/* Runs a solution on a problem's tests, as a judge does. */
#ifndef SHARKFUZZ_CHECK_JUDGING_H
#define SHARKFUZZ_CHECK_JUDGING_H

#include "import/package/package.h"
#include "search/campaign/campaign.h"
#include "search/subject.h"

struct test_plan {
    const struct subject *subject;
    struct case_list tests; /* borrowed */
    unsigned wanted;        /* grades; it stops at the first test that gets one */
    bool goes_backwards;
    int jobs;
    double deadline; /* or 0 */
};

struct test_results {
    const struct test_case
        *failed;            /* the test with a wanted grade, or else the first to fail; or NULL */
    struct outcome outcome; /* on that */
    size_t failures;
    struct tally tally;
};

struct test_results run_tests(const struct test_plan *plan);

/* 0 if it could not be judged. */
unsigned grade_of(const struct outcome *outcome);

#endif

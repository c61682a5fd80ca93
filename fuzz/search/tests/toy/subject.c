#include <string.h>

#include "search/tests/toy/toy.h"

static void judge(const struct subject *subject, const struct test_case *input, unsigned mode,
                  struct outcome *outcome) {
    static uint8_t counters[MAX_DIGITS + 1];
    const struct toy_subject *toy = (const struct toy_subject *)subject;
    const struct problem *problem = subject->problem;
    const char *digits = (const char *)input;
    AUTO_BUFFER expected = {0};
    AUTO_BUFFER actual = {0};
    size_t matched = 0;
    while (toy->weak_spot && digits[matched] && digits[matched] == toy->weak_spot[matched])
        matched++;
    int sum = toy->weak_spot && !toy->weak_spot[matched];
    for (size_t i = strlen(digits); i > 0; i--)
        sum += digits[i - 1] - '0';
    buffer_format(&actual, "%d", sum);

    outcome_reset(outcome);
    case_answer(problem, input, EFFORT_SEARCH, &expected, NULL);
    problem->oracle.judge(problem, input, &expected, &actual, mode, outcome);

    /* Feedback is counters. A case that raises one as no case has before becomes a parent. */
    memset(counters, 0, sizeof counters);
    counters[matched] = toy->gives_feedback;
    outcome->coverage = counters;
    outcome->coverage_bytes = sizeof counters;
}

struct toy_subject toy_subject(const struct problem *problem, const char *weak_spot) {
    return (struct toy_subject){.subject = {.problem = problem, .name = "toy", .judge = judge},
                                .weak_spot = weak_spot,
                                .gives_feedback = true};
}

#include "engine/subject.h"

#include <string.h>

const char *verdict_name(enum verdict verdict) {
    static const char *const names[] = {"passed",    "wrong-answer", "state-mismatch",
                                        "crash",     "timeout",      "memory",
                                        "no-output", "bad-output",   "flaky"};
    return names[verdict];
}

uint64_t fault_signature(const struct outcome *outcome) {
    /* A wrong rule shows in the state on some cases and reaches the answer on others. */
    enum verdict family =
        outcome->verdict == VERDICT_STATE_MISMATCH ? VERDICT_WRONG_ANSWER : outcome->verdict;
    char text[256];
    SET_TEXT(text, "%s %s %s", verdict_name(family), outcome->solver ? outcome->solver : "",
             outcome->site);
    return hash_bytes(text, strlen(text));
}

bool same_failure(const struct outcome *a, const struct outcome *b) {
    return a->verdict == b->verdict && fault_signature(a) == fault_signature(b);
}

static void describe_run(const struct outcome *outcome, char *text, size_t size) {
    if (outcome->verdict == VERDICT_PASSED || outcome->verdict == VERDICT_WRONG_ANSWER)
        format_into(text, size, "%s", outcome->actual);
    else
        format_into(text, size, "(%s) %s", verdict_name(outcome->verdict), outcome->actual);
}

void make_flaky(struct outcome *outcome, const struct outcome *other) {
    struct outcome flaky = {.verdict = VERDICT_FLAKY,
                            .expected = outcome->expected,
                            .detail = "Two runs on the same input gave different results."};
    describe_run(outcome, flaky.actual, sizeof flaky.actual);
    describe_run(other, flaky.other_actual, sizeof flaky.other_actual);
    *outcome = flaky;
}

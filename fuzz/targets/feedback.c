#include "targets/feedback.h"

/* A signal for each feature that is seen, and another for each that decides the answer. */
enum { SIGNALS = 2 * MAX_FEATURES };

#ifdef __AFL_COMPILER
/* AFL++ ignores extra counters, so each signal gets a branch, and thus an edge, of its own. */
static volatile int sink;
#define BRANCH(n)                                                                                  \
    case (n):                                                                                      \
        sink = (n);                                                                                \
        break;
#define BRANCHES_4(n) BRANCH(n) BRANCH((n) + 1) BRANCH((n) + 2) BRANCH((n) + 3)
#define BRANCHES_16(n) BRANCHES_4(n) BRANCHES_4((n) + 4) BRANCHES_4((n) + 8) BRANCHES_4((n) + 12)
#define BRANCHES_64(n)                                                                             \
    BRANCHES_16(n) BRANCHES_16((n) + 16) BRANCHES_16((n) + 32) BRANCHES_16((n) + 48)

__attribute__((optnone, noinline)) static void raise_signal(int index) {
    switch (index) {
        BRANCHES_64(0)
        BRANCHES_64(64)
    default:
        break;
    }
}
#else
__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t counters[SIGNALS];

static void raise_signal(int index) {
    counters[index] = 1;
}
#endif

void report_features(const struct problem *problem, const struct test_case *input) {
    const struct observation observation = problem->observe(input, NO_NUDGE);
    /* A nudge costs a whole run, so each case tries a sixteenth of them, chosen by its hash. */
    struct rng rng = {case_hash(problem, input)};
    feature_set tried = ~(feature_set)0;
    for (int halvings = 0; halvings < 4; halvings++)
        tried &= rng_next(&rng);
    const feature_set decisive = decisive_features(problem, input, &observation, tried);
    for (int feature = 0; feature < MAX_FEATURES; feature++) {
        if (observation.seen & FEATURE(feature))
            raise_signal(feature);
        if (decisive & FEATURE(feature))
            raise_signal(MAX_FEATURES + feature);
    }
}

/* Property: on every valid input of TARGET_PROBLEM, each core solver agrees with the reference on
 * the state after every step, and on the answer.
 *
 * With SHARKFUZZ_MISTAKE set, that planted mistake takes the core's place. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/compare.h"
#include "targets/feedback.h"
#include "targets/mutator.h"
#include "targets/target.h"

static const struct solver_subject *solvers(void) {
    static struct solver_subject chosen;
    if (chosen.count > 0)
        return &chosen;
    const struct problem *problem = problem_named(TARGET_PROBLEM);
    const char *name = getenv("SHARKFUZZ_MISTAKE");
    struct variant mistake = NO_MISTAKE;
    if (name && *name && find_mistake(name, &mistake) != problem) {
        fprintf(stderr, "%s has no mistake \"%s\"\n", TARGET_PROBLEM, name);
        _Exit(EXIT_TROUBLE);
    }
    chosen = solver_subject(problem, mistake);
    return &chosen;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const struct subject *subject = &solvers()->subject;
    const struct problem *problem = subject->problem;
    struct test_case input;
    struct error error;
    if (!case_parse(&problem, (const char *)data, size, "input", &input, &error))
        return 0;
    report_features(problem, &input);

    struct outcome outcome;
    subject->judge(subject, &input, 0, &outcome);
    if (outcome.verdict != VERDICT_PASSED) {
        fprintf(stderr, "%s in %s: expected %ld, got %s; %s\n", verdict_name(outcome.verdict),
                outcome.solver, outcome.expected, outcome.actual, outcome.divergence.text);
        abort();
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    struct rng rng = rng_for(seed, 0);
    return mutate_text(solvers()->subject.problem, data, size, room, &rng);
}

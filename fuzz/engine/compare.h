/* Subjects that are solvers in this process. They run in step with the reference, and the whole
 * state is compared after every step; then their answer-only calls are compared too. */
#ifndef SHARKFUZZ_COMPARE_H
#define SHARKFUZZ_COMPARE_H

#include "engine/subject.h"

struct solver_subject {
    struct subject subject;
    struct solver solvers[MAX_SOLVERS];
    size_t count;
    struct variant mistake;
};

/* The planted mistake, or with NO_MISTAKE every core solver that this processor can run. */
struct solver_subject solver_subject(const struct problem *problem, struct variant mistake);

long reference_answer(const struct problem *problem, const void *input);

#endif

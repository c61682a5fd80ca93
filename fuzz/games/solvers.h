/* Subjects that are solvers in this process. They run in step with the reference, and the whole
 * state is compared after every step; then their other calls are compared too. */
#ifndef SHARKFUZZ_GAMES_SOLVERS_H
#define SHARKFUZZ_GAMES_SOLVERS_H

#include "games/game.h"
#include "judge/targets.h"

struct solver_subject {
    struct subject subject;
    struct solver solvers[MAX_SOLVERS];
    size_t count;
    struct mistake_set mistakes;
};

/* The model with the mistakes planted, or with NO_MISTAKE every solver of the core. For the reader
 * problem, the readers; and for a C target, itself. */
struct solver_subject solver_subject(const struct problem *problem, struct mistake_set mistakes);

/* Mistakes, and the problem whose catalogue they are from. Zero is none. */
struct planted {
    const struct problem *problem;
    struct mistake_set mistakes;
};

/* sanitized_core.c: the core with its sanitized build, or the mistakes if they are of this problem.
 * If the sanitizers cannot run, a note says so. */
struct solver_subject chosen_solvers(const struct problem *problem, struct planted planted,
                                     struct strings *notes);

/* Makes every call that judging would, and compares nothing. */
void exercise_solvers(const struct solver_subject *solvers, const struct test_case *input,
                      unsigned mode);

/* readers.c */
void judge_readers(const struct test_case *input, struct outcome *outcome);

#endif

/* Subjects that are solvers in this process. They run in step with the reference, and the whole
 * state is compared after every step; then their other calls are compared too. */
#ifndef SHARKFUZZ_GAMES_SOLVERS_H
#define SHARKFUZZ_GAMES_SOLVERS_H

#include "games/game.h"
#include "judge/targets.h"

struct solver_subject;
typedef void solvers_action(const struct solver_subject *solvers, const struct test_case *input,
                            unsigned mode, struct outcome *outcome);

struct solver_subject {
    struct subject subject;
    solvers_action *compare;
    solvers_action
        *exercise; /* makes the same calls for a sanitizer to see, and need not compare */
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

/* readers.c */
solvers_action judge_readers;

#endif

/* Names the mistake behind a program's wrong answer, or declines to.
 *
 * Every form of every catalogue mistake that predicts the first wrong answer is a hypothesis. The
 * program then runs on the seeds, which show what else it gets wrong, and on generated cases where
 * a hypothesis predicts a wrong value. One miss refutes a hypothesis. A case counts for it only if
 * the mistake stays within the problem's limits there. */
#ifndef SHARKFUZZ_DIAGNOSE_H
#define SHARKFUZZ_DIAGNOSE_H

#include "engine/corpus.h"
#include "engine/evidence.h"
#include "engine/worker.h"

struct diagnosis {
    uint64_t mistakes;        /* a bit for each mistake that explains every output */
    struct variant variant;   /* the first of them, or NO_MISTAKE */
    struct evidence evidence; /* from the cases that were run */
};

/* It takes up to `most_seconds` only for a slow program that is close to getting a name. */
struct diagnosis diagnose(const struct subject *program, unsigned mode, const struct trial *failure,
                          const struct case_list *seeds, uint64_t seed, double most_seconds);

/* Whether the mistake gives this very wrong answer on this case. */
bool predicts(const struct problem *problem, struct variant mistake, const struct trial *failure);

/* A stand-in for a program that makes the mistake, thousands of times quicker to ask. */
struct model_subject {
    struct subject subject;
    struct variant mistake;
};

struct model_subject model_subject(const struct problem *problem, struct variant mistake);

#endif

/* The small cases that edits are tried on, with their right answers. */
#ifndef SHARKFUZZ_REPAIR_POOL_H
#define SHARKFUZZ_REPAIR_POOL_H

#include "engine/stream.h"
#include "mutation/mutants.h"

enum { MAX_PROBES = 384 };

struct pool {
    const struct problem *problem;
    struct probe probes[MAX_PROBES];
    int count;
    int order[MAX_PROBES]; /* those that edits are tried on, the quickest first */
    int ordered;
};

bool have_one_answer(const struct probe *a, const struct probe *b);

/* Does nothing if the case is there already, or the oracle has no answer. With the final effort it
 * is essential. */
void pool_add(struct pool *pool, const struct test_case *input, enum effort effort);

/* The failing case, the smaller of the known ones, new tiny ones, and the failing case's
 * neighbours, which are the likeliest to tell lines apart. The simplest come first. */
void pool_fill(struct pool *pool, const struct test_case *failing, const struct case_list *known,
               struct stream_plan stream, double deadline);

void pool_free(struct pool *pool);

#endif

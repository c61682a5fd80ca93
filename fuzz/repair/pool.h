/* The small cases that edits are tried on, with their right answers. */
#ifndef SHARKFUZZ_REPAIR_POOL_H
#define SHARKFUZZ_REPAIR_POOL_H

#include "domain/literals.h"
#include "mutation/mutants.h"
#include "search/campaign/stream.h"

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

/* Adds short cases with values of any size. Where an input is a number or two, the tiny ones are
 * few, and most edits pass them by luck. */
void pool_widen(struct pool *pool, struct rng *rng);

/* Adds forms of the failing case, and of others, that have those numbers or their neighbours. */
void pool_plant(struct pool *pool, const struct test_case *failing, const struct mentions *mentions,
                struct rng *rng);

void pool_free(struct pool *pool);

#endif

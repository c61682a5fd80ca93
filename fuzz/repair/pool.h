/* The small cases that edits are tried on, with their right answers. */
#ifndef SHARKFUZZ_REPAIR_POOL_H
#define SHARKFUZZ_REPAIR_POOL_H

#include "problems/cases.h"

enum { MAX_PROBES = 384 };

struct probe {
    struct test_case *input;
    struct buffer text, expected;
    bool is_essential; /* it has been a counterexample */
    bool is_killer;    /* it has caught an edit that many others let pass */
    double surprise;   /* in bits: a common answer is easily hit by luck, and so says little */

    /* How the unedited program does on it. */
    bool passes;
    uint64_t result; /* a hash of its output, or 0 if it did not end well */
    int steps;
    int right_steps; /* that a right run should take, at a guess */
    double seconds;
    bool *lines; /* that ran */
};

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
               uint64_t seed, double deadline);

void pool_free(struct pool *pool);

#endif

/* The simplest lists of choices, in order and with no repeats. */
#ifndef SHARKFUZZ_ENUMERATE_H
#define SHARKFUZZ_ENUMERATE_H

#include "domain/runtime/choice.h"

enum { MAX_ENUMERATED = 1 << 16 };

/* Zero is the start. */
struct enumerator {
    struct ranks ranks; /* of the latest run */
    uint32_t next, last;
    /* A list's last rank that is not 0, and the list that it is without that. The first has none.
     */
    struct rank_node {
        uint32_t rest, place, rank;
    } nodes[MAX_ENUMERATED];
};

/* NULL at the end. A run must fill in their options before the next call. It sets `is_partial` once
 * some list will be left out. */
struct ranks *next_ranks(struct enumerator *enumerator, bool *is_partial);

#endif

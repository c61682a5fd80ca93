/* Goes through a domain's simplest cases in order, beside the stream.
 *
 * Where those are all the cases that there are, it goes through them again with every check
 * that only a share of the cases get, and then the campaign is over. */
#ifndef SHARKFUZZ_SMALL_END_H
#define SHARKFUZZ_SMALL_END_H

#include "search/campaign/slot.h"

/* It lies in shared memory, and one worker goes through it. Zero is the start. */
struct small_end {
    bool is_over, is_repeating;
    uint64_t compared; /* different inputs */
    bool is_partial;   /* there are other cases, or one was not compared */
    _Alignas(16) unsigned char state[];
};

static inline size_t small_end_bytes(const struct problem *problem) {
    return sizeof(struct small_end) + problem->domain.enumeration.state_bytes;
}

/* If the slot's turn is the small end's, this takes it and returns true. */
bool try_small_end(struct small_end *small_end, const struct slot_worker *worker, unsigned mode);

#endif

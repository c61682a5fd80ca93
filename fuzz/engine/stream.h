/* The endless, seeded sequence of directed cases.
 *
 * It comes in blocks that know nothing of each other, so any process can make any block and get the
 * same cases. Within a block, features are fed back: a case that is the first to make a feature
 * decide the answer joins a pool, and every fourth case is a mutant of the pool that was picked for
 * reaching something new. The others come from a shuffled deck of the problem's recipes. */
#ifndef SHARKFUZZ_STREAM_H
#define SHARKFUZZ_STREAM_H

#include "problems/cases.h"

enum { BLOCK_CASES = 256, POOL_CASES = 24, MAX_DECK = 128 };

struct stream_plan {
    uint64_t seed;
    unsigned shard, shard_count; /* from 0; a count of 0 is the same as 1 */
    bool is_small;               /* only cases up to the problem's small size */
};

/* It holds no pointers to itself or the heap, so it may live in shared memory. */
struct stream {
    const struct problem *problem;
    struct stream_plan plan;
    uint64_t position; /* of the next case */
    feature_set reached;
    int deck_size, deck_left, pool_size;
    uint8_t deck[MAX_DECK];
    struct test_case pool[POOL_CASES];
};

void stream_open(struct stream *stream, const struct problem *problem, struct stream_plan plan);
void stream_seek_block(struct stream *stream, uint64_t block);

/* `stream->reached` then holds the features seen to decide an answer in this block. */
void stream_next(struct stream *stream, struct test_case *input);

#endif

/* The endless, seeded sequence of cases.
 *
 * It comes in blocks that know nothing of each other, so any process can make any block and get the
 * same cases. The domain's distribution mixes new cases with mutants. The stream is the only keeper
 * of parents: a pool of the cases that reached something new, and the ancestors that its plan
 * brings. */
#ifndef SHARKFUZZ_SEARCH_CAMPAIGN_STREAM_H
#define SHARKFUZZ_SEARCH_CAMPAIGN_STREAM_H

#include "search/cases.h"

enum { BLOCK_CASES = 256, POOL_CASES = 24, POOLED_BYTES = 16384, DISTRIBUTION_BYTES = 256 };
/* Where coverage leads, every novel case stays in the pool while there is room. */
enum { MAX_NOVEL_CASES = 8192, POOL_BYTES = 32 << 20 };

struct stream_plan {
    uint64_t seed;
    unsigned shard, shard_count; /* from 0; a count of 0 is the same as 1 */
    bool is_small;               /* only cases up to the problem's small size */
    bool is_all_heavy;           /* every block has the rare, heavy cases */
    bool avoids_core;            /* and so does without recipes */
    struct case_list ancestors;  /* borrowed: inputs that were given or learned, simplest first */
};

/* It holds no pointers to itself, so it may live in shared memory. */
struct stream {
    const struct problem *problem;
    struct stream_plan plan;
    uint64_t position;                   /* of the next case */
    feature_set reached;                 /* seen to decide an answer in this block */
    struct observation last_observation; /* zero if the last case was not observed */
    _Alignas(8) unsigned char state[DISTRIBUTION_BYTES]; /* the distribution's own */
    uint64_t eager_turns; /* that are left since the last case with new coverage */
    bool is_eager_mutant; /* the last case had one of those */
    int pool_size;
    uint32_t starts[MAX_NOVEL_CASES + 1]; /* of the cases in the pool */
    _Alignas(16) unsigned char pool[POOL_BYTES];
};

/* It must be zero, or have been open for the same problem, and then it keeps its pool. */
void stream_open(struct stream *stream, const struct problem *problem, struct stream_plan plan);
void stream_seek_block(struct stream *stream, uint64_t block);

/* Whether the next case may be a mutant of a parent that the caller offers. */
bool stream_wants_parent(const struct stream *stream);

/* `parent` may be NULL. A built-in problem always gives a case. */
enum reply stream_next(struct stream *stream, const struct test_case *parent,
                       struct test_case *input, struct error *error);

/* One case in four is a mutant, and more while those find new coverage; or, where runs are cheap,
 * five in six are mutants of all the novel ones. */
extern const struct distribution mostly_new, mostly_mutants;

/* The rest are for distributions. */
bool is_in_heavy_block(const struct stream *stream, uint64_t position);
bool is_turn_of_mutant(const struct stream *stream, uint64_t position,
                       const struct test_case *parent);
bool is_turn_of_ancestor(const struct stream *stream, uint64_t position);

/* Of the parent, or with NULL, of any case in the pool. Returns whether anything changed. */
bool stream_mutate(const struct stream *stream, struct rng *rng, const struct test_case *parent,
                   struct test_case *input);

/* Takes a case into a pool of POOL_CASES. Under AFL++, another process has the stream open. */
void stream_pool_some(struct stream *stream, const struct problem *problem,
                      const struct test_case *input);

#endif

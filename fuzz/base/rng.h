/* SplitMix64: the same numbers from a seed on every machine. */
#ifndef SHARKFUZZ_BASE_RNG_H
#define SHARKFUZZ_BASE_RNG_H

#include <stdbool.h>
#include <stdint.h>

struct rng {
    uint64_t state;
};

static inline uint64_t rng_next(struct rng *rng) {
    uint64_t z = rng->state += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

/* One of a seed's many unrelated sequences. */
static inline struct rng rng_for(uint64_t seed, uint64_t sequence) {
    struct rng rng = {seed};
    rng.state = rng_next(&rng) ^ sequence;
    return (struct rng){rng_next(&rng)};
}

/* From 0 to count - 1. */
static inline int rng_below(struct rng *rng, int count) {
    return (int)((rng_next(rng) >> 32) * (uint64_t)count >> 32);
}

/* Both ends are included. */
static inline int rng_between(struct rng *rng, int low, int high) {
    return low + rng_below(rng, high - low + 1);
}

static inline bool rng_one_in(struct rng *rng, int odds) {
    return rng_below(rng, odds) == 0;
}

#endif

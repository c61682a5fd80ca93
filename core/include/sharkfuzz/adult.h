/* The optimized adult-shark solver. Every call is reentrant and none allocates.
 * A case must pass sf_adult_valid. */
#ifndef SHARKFUZZ_ADULT_H
#define SHARKFUZZ_ADULT_H

#include <stdbool.h>

#include <sharkfuzz/adult_types.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { SF_ADULT_MAX_LIMIT = 1023 };

/* Whether the case keeps every bound and guarantee of the problem. */
bool sf_adult_valid(const struct sf_adult_case *input);

/* The lowest id with no empty cell beside it, or 0. Sharks must be on the board, one a cell. */
int sf_adult_boxed_in(const struct sf_adult_case *input);

/* The second at which shark 1 is alone, or SF_ADULT_NEVER if that is later than second 1000. */
int32_t sf_adult_solve(const struct sf_adult_case *input);

/* The same with another last second, from 1 to SF_ADULT_MAX_LIMIT. */
int32_t sf_adult_solve_within(const struct sf_adult_case *input, uint32_t limit);

/* A simulation in progress. The fields are private. */
struct sf_adult_run {
    uint32_t side, smell_seconds, second, live_count;
    uint32_t stamps[22 * 24];
    uint64_t live[SF_ADULT_MAX_SHARKS];
};

void sf_adult_start(struct sf_adult_run *run, const struct sf_adult_case *input);

/* Plays one second. Returns false, and does nothing, once shark 1 is alone or time is up. */
bool sf_adult_step(struct sf_adult_run *run);

void sf_adult_snapshot(const struct sf_adult_run *run, struct sf_adult_state *state);

#ifdef __cplusplus
}
#endif

#endif

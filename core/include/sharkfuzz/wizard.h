/* The optimized wizard-shark solver. Every call is reentrant and none allocates.
 * A case must pass sf_wizard_in_range, and a kernel sf_kernel_available. */
#ifndef SHARKFUZZ_WIZARD_H
#define SHARKFUZZ_WIZARD_H

#include <stdbool.h>
#include <stddef.h>

#include <sharkfuzz/wizard_types.h>

#ifdef __cplusplus
extern "C" {
#endif

enum sf_kernel { SF_KERNEL_PORTABLE, SF_KERNEL_AVX2, SF_KERNEL_AVX512, SF_KERNEL_COUNT };

bool sf_kernel_available(enum sf_kernel kernel);
enum sf_kernel sf_kernel_fastest(void);
const char *sf_kernel_name(enum sf_kernel kernel);

/* Whether every number is within its bounds. Only solving tells whether the population is. */
bool sf_wizard_in_range(const struct sf_wizard_case *input);

/* The number of fish after the last round, or SF_WIZARD_OVERPOPULATED. */
int32_t sf_wizard_solve(const struct sf_wizard_case *input);

/* The same for `count` cases. It overlaps their rounds, so each takes less time. */
void sf_wizard_solve_batch(enum sf_kernel kernel, const struct sf_wizard_case *inputs, size_t count,
                           int32_t *answers);

/* A simulation in progress. The fields are private. */
struct sf_wizard_run {
    uint32_t fish[SF_WIZARD_DIRECTIONS][SF_WIZARD_CELLS] __attribute__((aligned(64)));
    uint32_t fresh_smell, stale_smell; /* a bit a cell */
    uint32_t shark, population, round, last_round;
    enum sf_kernel kernel;
};

void sf_wizard_start(struct sf_wizard_run *run, enum sf_kernel kernel,
                     const struct sf_wizard_case *input);

/* Plays one round. Returns false, and does nothing, after the last one or past the fish limit. */
bool sf_wizard_step(struct sf_wizard_run *run);

void sf_wizard_snapshot(const struct sf_wizard_run *run, struct sf_wizard_state *state);

#ifdef __cplusplus
}
#endif

#endif

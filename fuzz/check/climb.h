/* Searches for the input that costs a subject most, by counted work.
 *
 * It varies designs while their inputs are small. One that gives the most work for its size is
 * kept, and so is one that gives any place in the code far more than it has had. When that stops
 * paying, the best is scaled up and handed to the campaign, and the climb goes on at a larger
 * scale.
 */
#ifndef SHARKFUZZ_CHECK_CLIMB_H
#define SHARKFUZZ_CHECK_CLIMB_H

#include "search/subject.h"

static inline bool can_climb(const struct subject *subject) {
    return subject->program && subject->problem->domain.shaping.design;
}

/* The caller frees it. */
struct climb *climb_start(const struct subject *subject, uint64_t seed, double deadline);

/* Takes one short step. Returns true if `input` is now a case of full size to be judged. */
bool climb_step(struct climb *climb, struct test_case *input);

#endif

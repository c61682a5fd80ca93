/* Coverage that takes runs of its own, the oracle's too. A campaign turns to it only once plain
 * cases have found nothing, since a failure that comes at once should not wait for its builds. */
#ifndef SHARKFUZZ_COVERING_H
#define SHARKFUZZ_COVERING_H

#include "search/campaign/campaign.h"

static inline bool has_time_to_build(const struct assignment *assignment) {
    const double deadline = assignment->worker.state->deadline;
    const double least_seconds = 2;
    return deadline == 0 || seconds_now() + least_seconds < deadline;
}

/* As program_can_count. The time that its build takes is given back to the search. */
bool make_countable(const struct assignment *assignment, const struct program *program);

/* A scout's `extra_mode`. */
unsigned cover_now_and_then(const struct assignment *assignment);

#endif

/* Where no fix is whole: the edit that mends most and breaks nothing. */
#ifndef SHARKFUZZ_REPAIR_PARTIAL_H
#define SHARKFUZZ_REPAIR_PARTIAL_H

#include "repair/score.h"
#include "search/triage/finding.h"

/* Zero is none. */
struct partial {
    struct combination combination;
    struct mutants *mutants; /* that it ran in */
    double worth;
};

void consider_partial(struct partial *best, const struct combination *combination,
                      struct mutants *mutants, const struct score *score,
                      const struct marks *original);

/* Runs it on every probe, which a score may have stopped short of. If it holds up, this fills in
 * all of `report` but the diff, and returns the edited text, which the caller frees. */
char *settle_partial(const struct partial *best, const struct pool *pool,
                     const struct marks *original, double deadline, struct partial_fix *report);

#endif

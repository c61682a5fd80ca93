/* How an edited program does on the pool. Most fail the first case, and cost one run. */
#ifndef SHARKFUZZ_REPAIR_SCORE_H
#define SHARKFUZZ_REPAIR_SCORE_H

#include "repair/schedule.h"

struct score {
    bool changes_target;
    bool is_complete;                                 /* it passes every probe */
    int mended, still_failing, broken, still_passing; /* all 0 if it fails the target */
    double gain, loss; /* the surprise of the mended; and of the broken, by the trust in them */
    const struct probe *killer; /* the first that it failed, if that came late */
    struct marks marks;
};

void score_edit(struct mutants *mutants, const struct pool *pool, const struct schedule *schedule,
                const struct edit *edit, struct score *score);

/* From 0 for no use, to 1 for passing every probe. */
double merit(const struct score *score);

#endif

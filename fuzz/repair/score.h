/* How an edited program does on the pool. Most fail the first case, and cost one run. */
#ifndef SHARKFUZZ_REPAIR_SCORE_H
#define SHARKFUZZ_REPAIR_SCORE_H

#include "repair/mutants.h"

enum mark { MARK_UNKNOWN, MARK_FAILS, MARK_PASSES };

/* Of each probe, for one form of the program. */
struct marks {
    uint8_t of[MOST_PROBES];
};

/* Runs the unedited program on the pool, and puts the probes in order. */
struct marks mark_original(struct mutants *mutants, struct pool *pool, double deadline);

/* A form of the program, and the probes to try further edits on: the target, which it fails, then
 * failing and passing ones for equal shares of the time, and then the rest. Traps come early. */
struct lineup {
    struct combination base;
    struct marks marks;
    int probes[MOST_PROBES];
    int count; /* 0 if nothing fails */
    bool wants_only_fixes;
    double trust; /* in a probe that passes: where most fail, many pass by luck */
};

/* Fills in the probes. Without a target (-1), it is the quickest that fails. */
void line_up(struct lineup *lineup, const struct pool *pool, int target);

struct score {
    bool changes_target;
    bool is_complete;                                 /* it passes every probe */
    int mended, still_failing, broken, still_passing; /* all 0 if it fails the target */
    double gain, loss; /* the surprise of the mended; and of the broken, by the trust in them */
    const struct probe *trap; /* the first that it failed, if that came late */
    struct marks marks;
};

void score_edit(struct mutants *mutants, const struct pool *pool, const struct lineup *lineup,
                const struct edit *edit, struct score *score);

/* From 0 for no use, to 1 for passing every probe. */
double merit(const struct score *score);

#endif

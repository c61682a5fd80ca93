/* The forms of the program that further edits are tried on: the original, and each partial fix,
 * which is an edit that mends some of the failures of another form.
 *
 * A branch has a penalty, which adds to the cost of every edit on it. The search always goes on
 * where that sum is least, so the likely edits of a strong partial fix come before the original's
 * rare ones. Partial fixes are also crossed: each is tried with the edits of the others. */
#ifndef SHARKFUZZ_REPAIR_BRANCHES_H
#define SHARKFUZZ_REPAIR_BRANCHES_H

#include "repair/batches.h"

struct branch {
    struct schedule schedule;
    int parent; /* -1 for the original */
    double uncertainty;
    double penalty;
    double seconds;              /* spent on it */
    size_t done[MAX_BATCHES];    /* edits of each batch */
    size_t crossed[MAX_BATCHES]; /* helpers, in each batch's build */
};

/* The first few are all the original, each with another target case: a target may need two edits,
 * or one that is out of reach. */
enum { ROOTS = 5, MAX_BRANCHES = 256, MAX_HELPERS = 768 };

struct branches {
    struct branch items[MAX_BRANCHES];
    int count;

    /* The last edit of each partial fix there has been. With two faults, both fixes tend to be
     * among them.
     */
    const struct edit *helpers[MAX_HELPERS];
    size_t helper_count;
};

void branches_open(struct branches *branches, const struct marks *original);

/* Adds a partial fix, if the score is good enough. */
void note_partial_fix(struct branches *branches, int parent, const struct edit *edit,
                      const struct score *score);

/* Brings the penalties up to date. */
void rank_branches(struct branches *branches);

/* Schedules the branch's probes. */
void schedule_branch(struct branches *branches, int index, const struct pool *pool);

#endif

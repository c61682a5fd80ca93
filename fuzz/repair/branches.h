/* The forms of the program that further edits are tried on: the original, and each lead, which is
 * an edit that mends some of the failures of another form.
 *
 * A branch has a handicap, which adds to the cost of every edit on it. The search always goes on
 * where that sum is least, so the likely edits of a strong lead come before the original's rare
 * ones. Leads are also crossed: each is tried with the edits of the others. */
#ifndef SHARKFUZZ_REPAIR_BRANCHES_H
#define SHARKFUZZ_REPAIR_BRANCHES_H

#include "repair/batches.h"

struct branch {
    struct lineup lineup;
    int parent; /* -1 for the original */
    double doubt;
    double handicap;
    double seconds;               /* spent on it */
    size_t done[MOST_BATCHES];    /* edits of each batch */
    size_t crossed[MOST_BATCHES]; /* helpers, in each batch's build */
};

/* The first few are all the original, each aimed at another case: a target may need two edits, or
 * one that is out of reach. */
enum { FIRST_LEAD = 5, MOST_BRANCHES = 256, MOST_HELPERS = 768 };

struct branches {
    struct branch items[MOST_BRANCHES];
    int count;

    /* The last edit of each lead there has been. With two faults, both fixes tend to be among them.
     */
    const struct edit *helpers[MOST_HELPERS];
    size_t helper_count;
};

void branches_open(struct branches *branches, const struct marks *original);

/* Adds a lead, if the score is good enough. */
void note_lead(struct branches *branches, int parent, const struct edit *edit,
               const struct score *score);

/* Brings the handicaps up to date. */
void rank_branches(struct branches *branches);

/* Lines up the branch's probes. */
void aim_branch(struct branches *branches, int index, const struct pool *pool);

#endif

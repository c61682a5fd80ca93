/* What the files of one search for a fix give each other. */
#ifndef SHARKFUZZ_REPAIR_SEARCH_H
#define SHARKFUZZ_REPAIR_SEARCH_H

#include "repair/branches.h"
#include "repair/partial.h"
#include "repair/repair.h"
#include "repair/suspects.h"

struct search {
    const struct repair_plan *plan;
    struct finding *finding;
    struct outline outline;
    struct outline unpruned; /* for the survey, if there is one */
    struct mutants survey;
    struct edits edits;
    struct pool pool;
    struct batch batches[MAX_BATCHES];
    bool is_focused;
    struct branches branches;
    struct suspicions suspicions;
    double until, deadline; /* to try edits, and to verify one */
    double build_seconds;   /* the longest so far: one that is cut short is wasted */
    double own_build_seconds, rebuild_seconds; /* in all, for single edits and for partial fixes */
    uint64_t verifications;
    char *fix; /* or an edit that fails nothing, and cannot be tested any further; and then: */
    char *untested_reason;
    uint64_t fix_cases;
    struct strings operators;
    struct partial partial;
    char stage[160];
};

/* The edits of one batch, or the helpers that its build holds, on one branch. */
struct turn {
    int branch;
    struct batch *batch;
    bool is_cross;
    double penalty, cost, runner_up;
};

/* turns.c. The turn has no batch if nothing is left to try. */
struct turn choose_turn(struct search *search);
bool needs_building(const struct batch *batch, const struct branch *branch);

/* candidates.c. Sets the search's fix, or else corrects the score. */
void try_as_fix(struct search *search, struct mutants *mutants,
                const struct combination *combination, struct score *score);

/* Lets edits meet the probes that have joined the pool since it had `known`. */
void admit_newcomers(struct search *search, int known);

#endif

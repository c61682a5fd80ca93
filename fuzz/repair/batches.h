/* The edits of a source, in batches that are built when they are first wanted, and scored by
 * workers that keep their servers warm from one chunk of edits to the next. */
#ifndef SHARKFUZZ_REPAIR_BATCHES_H
#define SHARKFUZZ_REPAIR_BATCHES_H

#include "repair/score.h"
#include "search/worker.h"

enum { MAX_BATCHES = 12 };

struct batch {
    const struct edit **edits; /* the cheapest first */
    size_t count;
    enum method method;
    enum { BATCH_UNBUILT, BATCH_BUILT, BATCH_BROKEN } state;
    struct mutants mutants;
    struct worker *workers;
    struct chunk *chunk; /* shared with them */
    int known_probes;    /* to them */
};

/* The first holds the likeliest edits that need no build of their own. Any may be empty. */
void plan_batches(const struct edits *edits, struct batch batches[MAX_BATCHES]);

/* Takes its line's discount off each edit, and leaves each in its batch. */
void reorder_batches(struct edits *edits, struct batch batches[MAX_BATCHES],
                     const double *discounts);

/* Takes its line's discount off each edit that waits for a later batch, and deals those anew. None
 * of those batches may have been built. */
void focus_batches(struct edits *edits, struct batch batches[MAX_BATCHES], const double *discounts);

/* Builds it, or builds it again. The extras can then be switched on beside its own edits. */
bool batch_build(struct batch *batch, const struct mutant_setup *setup,
                 const struct outline *outline, const struct edit *const *extras,
                 size_t extra_count, double deadline);

struct chunk_plan {
    const struct schedule *schedule;
    const struct edit *const *edits;
    size_t count;
    double costliest;
    double until, deadline; /* to start the last edit, and to give up on it */
};

/* Scores edits from the first on, and stops soon after one passes every probe. Returns how many it
 * has scored. The scores last until the next call. */
size_t batch_score(struct batch *batch, const struct pool *pool, const struct chunk_plan *plan);
struct score *score_in(const struct batch *batch, size_t index);

void batch_close(struct batch *batch);

#endif

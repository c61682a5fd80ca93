/* The order in which an edited program meets the probes, so that a bad one fails soon. */
#ifndef SHARKFUZZ_REPAIR_SCHEDULE_H
#define SHARKFUZZ_REPAIR_SCHEDULE_H

#include "mutation/mutants.h"
#include "repair/pool.h"

enum mark { MARK_UNKNOWN, MARK_FAILS, MARK_PASSES };

/* Of each probe, for one form of the program. */
struct marks {
    uint8_t of[MAX_PROBES];
};

/* Runs the unedited program on the pool, and puts the probes in order. */
struct marks mark_original(struct mutants *mutants, struct pool *pool, double deadline);

/* A form of the program, and the probes to try further edits on: the target, which it fails, then
 * failing and passing ones for equal shares of the time, and then the rest. Killers come early. */
struct schedule {
    struct combination base;
    struct marks marks;
    int probes[MAX_PROBES];
    int count; /* 0 if nothing fails */
    bool wants_only_fixes;
    double trust; /* in a probe that passes: where most fail, many pass by luck */
};

/* Fills in the probes. Without a target (-1), it is the quickest that fails. */
void schedule_probes(struct schedule *schedule, const struct pool *pool, int target);

#endif

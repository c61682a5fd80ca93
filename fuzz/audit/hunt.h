/* The mutants of one right solution, and what becomes of each. */
#ifndef SHARKFUZZ_AUDIT_HUNT_H
#define SHARKFUZZ_AUDIT_HUNT_H

#include <stdatomic.h>

#include "audit/audit.h"
#include "audit/paths.h"

enum { MAX_HUNTED = 2500, MAX_WITNESSES = 1024 };

/* Only the pages that are used take memory. */
#define WITNESSES_BYTES ((size_t)1 << 30)

enum fate {
    FATE_UNBUILT,
    FATE_KILLED,
    FATE_ALIVE,   /* it passes the first tests, and no input has exposed it */
    FATE_EXPOSED, /* but some tests have yet to run */
    FATE_HOLE
};

/* Shared with the workers, each of which has every so-manyth mutant. */
struct fates {
    struct {
        enum fate fate;
        size_t test;      /* that killed it; or the first that it has not run */
        size_t witness;   /* that exposed it */
        bool was_reached; /* by a new input */
    } of[MAX_HUNTED];
    /* A witness has exposed a mutant, or has taken a new path. */
    _Atomic size_t witness_count;
    _Atomic bool is_written[MAX_WITNESSES];
    struct paths paths[MAX_WITNESSES];
    size_t starts[MAX_WITNESSES];
    _Atomic size_t witness_bytes;
    double quick_seconds; /* that a run takes at most, unless its input is large */
    _Alignas(16) unsigned char witnesses[WITNESSES_BYTES];
};

static inline const struct test_case *witness_at(const struct fates *fates, size_t number) {
    return (const void *)&fates->witnesses[fates->starts[number]];
}

struct hunt {
    const struct check *check;
    struct mutant_setup setup;
    struct mutants mutants;
    const struct edit *edits[MAX_HUNTED]; /* the likeliest slips first */
    size_t count;
    struct fates *fates;
    int job;
    double fuzz_until, deadline;
};

/* survivors.c */
size_t count_fates(const struct hunt *hunt, enum fate fate);
void show_fates(const struct hunt *hunt);

/* exposure.c: tries new inputs on the mutants that are alive. */
struct tally expose_survivors(struct hunt *hunt);

/* worker.c: each takes the hunt. The first is for all mutants, and the second for the exposed. */
void run_first_tests(void *context);
void run_other_tests(void *context);

/* Fills in a probe, and runs the unedited program on it. Returns whether that passes in time. Free
 * it either way. */
bool open_probe(struct hunt *hunt, struct probe *probe, const struct test_case *input);

/* How the mutant does on the probe that was opened last. */
enum reaction try_mutant(struct hunt *hunt, size_t index, const struct probe *probe);

static inline bool is_exposing(enum reaction reaction) {
    return reaction == REACTION_NONE || reaction == REACTION_DIFFERS;
}

#endif

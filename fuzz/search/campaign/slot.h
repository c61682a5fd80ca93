/* What happens to each case, whichever engine it comes from, and the memory that a campaign's
 * processes share. That memory holds no pointers, since an engine's target maps it too.
 *
 * A slot is one job's share. It tells the supervisor what its worker died of, and its successor
 * where to go on. A case that reaches a new feature or new coverage is run under sanitizers and
 * kept at once, so that not even a kill loses it. */
#ifndef SHARKFUZZ_SEARCH_CAMPAIGN_SLOT_H
#define SHARKFUZZ_SEARCH_CAMPAIGN_SLOT_H

#include <limits.h>
#include <stdatomic.h>

#include "search/campaign/spread.h"
#include "search/campaign/stream.h"
#include "search/subject.h"

/* Where an engine's target finds the shared memory. */
enum { CAMPAIGN_FD = 195 };

#define SLOT_VARIABLE "SHARKFUZZ_SLOT"

enum { COUNTED_INPUTS = 1 << 20 };

struct campaign_state {
    char problem[256], host[32], variant[1024];
    bool has_sanitizers;
    double time_limit; /* these two are the subject's */
    long memory_bytes;
    struct stream_plan stream;
    uint64_t max_cases; /* 0 for no limit */
    int jobs;
    size_t slot_bytes;
    char learned[PATH_MAX], dictionary[PATH_MAX]; /* each may be empty */

    _Atomic unsigned mode,
        overlooked; /* the second has the MODE_OVERLOOK_REPORTS that it has come to */
    _Atomic bool is_resting, is_over, avoids_core;
    _Atomic uint64_t
        all_inputs; /* that the small end compared, if it found no others to be left; or 0 */
    _Atomic bool is_extended; /* past its time, only to compare more inputs */
    _Atomic double deadline;  /* for the problem's own programs; or 0 */
    _Atomic uint64_t claims, draws;
    _Atomic uint64_t required; /* so many of the first cases run even once it is over */
    uint64_t known;

    _Atomic uint64_t novelties, kept;
    _Atomic feature_set reached;
    uint8_t coverage[COVERAGE_BYTES], engine_coverage[COVERAGE_BYTES]; /* a bit a range of counts */
    _Atomic bool has_lost_count;
    _Atomic uint32_t counted[COUNTED_INPUTS]; /* hashes; 0 is free */
    _Alignas(64) unsigned char slots[];
};

struct slot {
    struct outcome outcome;
    struct stream stream;
    _Atomic uint64_t position; /* of the case on trial; the known cases come first */
    uint64_t next, end;        /* what is left of its claim */
    _Atomic bool is_generating, is_judging;
    unsigned overlooked; /* as its case was judged */
    bool is_worn;        /* so its worker gives way to another */
    int engine_starts;
    uint64_t
        made_hash;   /* of the text that the engine was last given, while the slot has that case */
    bool wants_echo; /* the engine has yet to see the last case as it was drawn */
    bool is_rerun;   /* the engine has run the case before, so it is not counted */
    _Atomic uint64_t cases, unjudged, digest, steps;
    _Atomic uint64_t inputs[DROPS]; /* different ones; those under DROP_NONE were compared */
    _Atomic uint64_t required_run;
    _Atomic double slowest;
    double run_seconds, oracle_seconds, building_seconds;
    struct spread spread;
    char unanswered[1024]; /* the first given input that had no answer */
    _Atomic unsigned notices;
    char trouble[1024];    /* the first time that the problem's own programs failed */
    char keep_error[1024]; /* the first time that an input could not be kept */
    _Alignas(64) unsigned char input[];
};

/* Of a case as an engine holds it. The longest built-in one has under 13,000 bytes. */
static inline size_t max_engine_bytes(const struct problem *problem) {
    return problem->domain.engine_form.pack ? problem->domain.max_case_bytes : 16384;
}

size_t slot_bytes(const struct problem *problem);

static inline struct slot *slot_at(struct campaign_state *state, int index) {
    return (struct slot *)(void *)(state->slots + (size_t)index * state->slot_bytes);
}

static inline struct test_case *slot_input(struct slot *slot) {
    return (void *)slot->input;
}

/* Of the cases that its process has run, where the domain has such a thing. */
static inline struct test_case *slot_history(struct slot *slot, const struct problem *problem) {
    return (void *)(slot->input + (problem->domain.max_case_bytes + 63) / 64 * 64);
}

/* One process's view of its slot. */
struct slot_worker {
    struct campaign_state *state;
    struct slot *slot;
    const struct subject *subject;

    /* Of an engine that counts coverage itself: its counters. */
    uint8_t *counters;
    size_t counter_count;
};

/* Adds the slot's case to its history; or with NULL, starts a new process's. */
void slot_remember(const struct slot_worker *worker, const struct test_case *input);

/* Waits while the campaign rests. Returns false once it is over. */
bool slot_may_go_on(const struct slot_worker *worker);

/* Makes the slot's next case. Returns false if there is none this time. */
bool slot_generate(const struct slot_worker *worker, const struct test_case *parent);

/* Asks which features of `wanted` that the campaign has yet to reach decide the slot's answer. */
struct observation slot_observe(const struct slot_worker *worker, feature_set wanted);

/* Judges, counts and perhaps keeps the slot's case. Returns whether it reached anything new. */
bool slot_judge(const struct slot_worker *worker, feature_set reached, unsigned extra_mode);

/* Whether the slot's case comes for the first time under that heading, which may be an `enum drop`.
 */
bool is_new_input(const struct slot_worker *worker, unsigned heading);

void slot_meter(const struct slot_worker *worker);

/* Or a case that could not be judged. */
static inline bool slot_has_failure(const struct slot *slot) {
    return slot->outcome.verdict != VERDICT_PASSED;
}

void slot_count_case(const struct slot_worker *worker);

#endif

/* The campaign loop. Workers claim blocks of cases and judge them. One that meets a failure pauses,
 * or dies of it; the supervisor hands the first failure of each fault to its caller, counts the
 * rest, and sets the worker going again. */
#ifndef SHARKFUZZ_CAMPAIGN_H
#define SHARKFUZZ_CAMPAIGN_H

#include "engine/corpus.h"
#include "engine/stream.h"
#include "engine/worker.h"

enum { MAX_JOBS = 512 };

struct tally {
    uint64_t cases, failures;
    uint64_t digest; /* of the cases, whatever their order */
    feature_set reached;
    double seconds;
    uint64_t lost_cases; /* the generator died, and judging its last candidate showed nothing */
    char loss[128];      /* how it died */
};

struct campaign_plan {
    const struct subject *subject;
    struct stream_plan stream;
    struct case_list known; /* these go before the stream */
    uint64_t cases;         /* 0 for no limit */
    double seconds;         /* 0 for no limit */
    int jobs;
    unsigned mode;
    void (*show_progress)(const struct problem *problem,
                          const struct tally *tally); /* may be NULL */
};

struct campaign *campaign_start(const struct campaign_plan *plan);

/* Waits for the first failure of a new fault. Returns false once the campaign is over. With a
 * solver for a subject, that is the earliest failure in the stream, however many jobs there are. */
bool campaign_next_failure(struct campaign *campaign, struct trial *failure);

/* For the cases that are still to come. */
void campaign_set_mode(struct campaign *campaign, unsigned mode);

/* The last failure was a false alarm, so the next one like it is new again. */
void campaign_forget_failure(struct campaign *campaign);

/* Ends the campaign after this many more failures of known faults. */
void campaign_limit_repeats(struct campaign *campaign, uint64_t repeats);

/* Stops the workers and frees the campaign. */
struct tally campaign_finish(struct campaign *campaign);

#endif

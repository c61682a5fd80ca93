/* The campaign loop. Workers judge the known cases, and then the engine's. One that meets a failure
 * or a wanted case pauses, or dies; the supervisor hands each wanted case and the first failure of
 * each fault to its caller, counts the rest, and sets the worker going again. Between calls of
 * campaign_run the workers rest. */
#ifndef SHARKFUZZ_SEARCH_CAMPAIGN_CAMPAIGN_H
#define SHARKFUZZ_SEARCH_CAMPAIGN_CAMPAIGN_H

#include "search/campaign/engine.h"
#include "search/worker.h"

enum { MAX_JOBS = 512 };

struct tally {
    uint64_t cases, failures;
    uint64_t compared, dropped[DROPS]; /* different inputs */
    bool has_lost_count;               /* so there were more of those */
    bool is_exhausted;                 /* so there are no others */
    struct spread spread;
    uint64_t required_left; /* that did not run */
    char unanswered[1024];  /* the path of a given input that had no answer; or empty */
    uint64_t digest;        /* of the cases, whatever their order */
    uint64_t steps;         /* that were compared */
    feature_set reached;
    double seconds, seconds_since_new;
    double slowest; /* processor seconds, of a run that ended */
    double run_seconds, oracle_seconds,
        other_seconds;       /* of all workers, where the subject is a program */
    double building_seconds; /* of the worker that built longest */
    int coverage;            /* blocks of code that ran under sanitizers */
    uint64_t resumed, kept;
    unsigned notices;
    bool core_failed;       /* in the generator, which then did without it */
    char trouble[1280];     /* why some or all of it could not run; or empty */
    bool has_lost_a_worker; /* so that trouble is not the oracle's */
    char keep_error[1024];  /* why what it learned could not be kept; or empty */
};

/* Counts a case that was judged outside a campaign. */
void tally_add(struct tally *tally, const struct outcome *outcome);

struct assignment;

enum proposal { PROPOSE_NOTHING, PROPOSE_TO_JUDGE, PROPOSE_TO_METER };

/* Steers a worker beyond the stream. Each member is optional. */
struct scout {
    enum proposal (*propose)(const struct assignment *assignment); /* which makes the slot's case */
    void (*learn)(const struct assignment *assignment);            /* from one that was metered */
    unsigned (*extra_mode)(const struct assignment *assignment);   /* for a case of the stream */
};

/* Whatever it points to must outlive the campaign. */
struct campaign_plan {
    const struct subject *subject;
    const struct engine *engine; /* NULL for the built-in one */
    struct stream_plan stream;
    struct case_list known; /* these go first */
    struct case_list seeds; /* for libFuzzer and AFL++ to start from, besides those */
    uint64_t cases;         /* 0 for no limit */
    uint64_t required;      /* so many of the first cases run whatever the limits */
    double deadline;        /* for the problem's own programs; or 0 */
    int jobs;
    unsigned mode;
    uint8_t *covered;       /* gets its coverage added at the end; may be NULL */
    const char *learned;    /* that the known cases are from, and new ones go to; or NULL */
    const char *dictionary; /* that the domain has loaded, for an engine to load too; or NULL */
    struct scout *scout;    /* may be NULL */
    bool wants_repeats;     /* of a fault too */
    bool distils;           /* it runs only the known, and drops the ones that add nothing */
    void (*show_progress)(const struct campaign_plan *plan,
                          const struct tally *tally); /* or NULL */
};

struct campaign *campaign_start(const struct campaign_plan *plan);

/* The second is a failure with the signature of a known fault, behind which another may be. */
enum campaign_event { CAMPAIGN_FAILURE, CAMPAIGN_REPEAT, CAMPAIGN_TIME_UP, CAMPAIGN_OVER };

/* Runs until the first failure of a new fault, the first case that cannot be judged, a wanted case,
 * or the time `until`. Among the required cases, and for a subject that is not costly, that is the
 * earliest one, however many jobs there are. The caller frees its input. */
enum campaign_event campaign_run(struct campaign *campaign, double until, struct trial *failure);

/* The place of that case among the known ones, and then in the stream. */
uint64_t campaign_position(const struct campaign *campaign);

/* The MODE_OVERLOOK_REPORTS that it was judged with. */
unsigned campaign_overlooked(const struct campaign *campaign);

/* The cases that its process had run, with it as the last; or NULL. */
const struct test_case *campaign_history(const struct campaign *campaign);

/* Says how a run could go on past its fault, which the death of an engine may not show. */
void campaign_look_past(struct campaign *campaign, unsigned mode_past);

/* No more cases are begun but the required ones. Run it until it is over, to hear of those that are
 * under way. */
void campaign_wind_down(struct campaign *campaign);

/* From now on, until that time, it is only after more inputs to compare. */
void campaign_extend(struct campaign *campaign, double deadline);

/* For the cases that are still to come. */
void campaign_set_mode(struct campaign *campaign, unsigned mode);

/* Takes the last failure out of the count, and makes the next one like it new again. */
void campaign_forget_failure(struct campaign *campaign);

/* Ends the campaign after this many more failures of known faults. */
void campaign_limit_repeats(struct campaign *campaign, uint64_t repeats);

struct tally campaign_tally(const struct campaign *campaign);

/* Stops the workers and frees the campaign. */
struct tally campaign_finish(struct campaign *campaign);

/* work.c: what a worker of the campaign does. `folder`, `state_fd` and `core` are for an engine. */
struct assignment {
    const struct campaign_plan *plan;
    struct slot_worker worker;
    int job, state_fd, core; /* the last is -1 for any */
    const char *folder;
    struct small_end *small_end; /* or NULL */
};

void work_on_slot(void *context);

/* Runs the plan's known cases, which are those of its `learned` folder, and removes from there the
 * ones that add nothing to the simpler ones. Returns how many are left. */
uint64_t distil_learned(const struct campaign_plan *plan);

#endif

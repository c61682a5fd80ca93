/* The domain seam: what a case is, and what the next, a nearby and a simpler one are. Callbacks
 * take the domain's own case type as a void pointer. */
#ifndef SHARKFUZZ_SEARCH_DOMAIN_H
#define SHARKFUZZ_SEARCH_DOMAIN_H

#include "base/buffer.h"
#include "base/rng.h"

struct bounds;
struct design;
struct hint;
struct problem;
struct stream;

/* A case of any length. It holds no pointers, so it may be copied or lie in shared memory. */
struct test_case;

/* The two numbers that matter most to how simple a case is, such as rounds and fish. */
struct size {
    int major, minor;
};

static inline bool size_fits(struct size size, struct size limit) {
    return size.major <= limit.major && size.minor <= limit.minor;
}

/* A feature is a situation that a run can reach. A set has a bit for each. */
typedef uint64_t feature_set;
#define FEATURE(index) ((feature_set)1 << (index))
enum { MAX_FEATURES = 64 };

struct feature {
    const char *name, *description;
    bool is_fact; /* about the input or its answer, so it counts whether or not it changes that */
};

struct features {
    const struct feature *items;
    size_t count;
    feature_set out_of_reach;
};

struct observation {
    long answer;
    feature_set seen;
    feature_set decisive; /* those that were asked about, and change the answer */
    bool is_dull;         /* most wrong programs would give this answer too */
    bool is_heavy;        /* a naive solver takes a millisecond or more */
};

/* Turns `input` into its candidate number `index`, or returns false if there are not that many.
 * The minimizer completes the candidate, and discards it if it is invalid or no simpler. */
struct shrink_pass {
    const char *name;
    bool (*apply)(void *input, int index);
    bool is_cosmetic; /* keeps the size, so it can wait until the end */
    bool uses_core;
};

#define PASS(function) .name = #function, .apply = function
#define USUAL_OVERTIME 8.0

struct shrinker {
    const struct shrink_pass *passes;
    size_t pass_count;
    /* Makes an edited case whole, and says whether it is valid. */
    bool (*complete)(const struct problem *problem, void *input);
    struct size (*size_of)(const void *input);
    int (*compare)(const void *a, const void *b); /* negative if a is simpler */

    /* The rest are optional. `propose` makes a new case a little below that size, and `realign`
     * gives a candidate the original's timing. */
    bool (*propose)(const struct problem *problem, struct rng *rng, struct size size, void *input);
    bool (*realign)(const void *original, void *candidate);
    struct size smallest;
    double overtime; /* seconds for a last descent, if the case is short by then */
};

/* How a stream mixes new cases and mutants: see campaign/stream.h. */
struct distribution {
    enum reply (*next)(struct stream *stream, struct rng *rng, uint64_t position,
                       const struct test_case *parent, struct test_case *input,
                       struct error *error);
    /* Optional: takes a case that is worth mutating; most of all, one with new coverage. */
    void (*reward)(struct stream *stream, const struct problem *problem,
                   const struct test_case *input, bool covers_more);
};

/* How libFuzzer and AFL++ get at the cases. */
struct engine_form {
    const char *host;            /* their programs are named ENGINE-HOST */
    const char *const *settings; /* NAME=VALUE, for their environment; ends with NULL */
    /* Optional: a quicker form than text. A size of 0 means that there was no room. */
    size_t (*pack)(const void *input, void *bytes, size_t room);
    bool (*unpack)(const void *bytes, size_t size, void *input);
    bool (*is_plan)(const void *input); /* optional: its run will make it another case */
    bool (*load_dictionary)(const char *path, struct error *error); /* optional */
    bool takes_any_bytes; /* so the engine's own mutations are of use */
};

/* For cases that take shape only as they run. */
struct fitting {
    /* Whether `run` is the stored case. It adds the names of any values that only `run` has. */
    bool (*ran_as_stored)(const void *stored, const void *run, struct strings *added,
                          struct error *why_not);
    /* Edits `stored` towards `run`, and says whether it could. */
    bool (*adapt)(void *stored, const void *run);
};

/* For a subject whose process outlives a case. A history is a case too: several that run in turn,
 * of which the last is judged. */
struct history {
    void (*add)(void *history, const void *input); /* with NULL, it starts one */
    bool (*is_history)(const void *input);
};

/* For cases whose numbers and counts can be chosen. */
struct shaping {
    /* Puts the number in place of one of the case's own. After a no, the case is spoilt. */
    bool (*plant)(const struct problem *problem, struct rng *rng, void *input, int64_t number);
    /* Keeps comparisons that the case led to, for its mutants to follow. */
    void (*take_hints)(void *input, const struct hint *logged, size_t count);
    /* `step` is one of domain/designs.h. */
    bool (*design)(const struct problem *problem, struct rng *rng, int step, int64_t scale,
                   struct design *design, void *input);
    /* Halves the counts, and returns the largest that is left, or 0 if it cannot. */
    int64_t (*halve)(const struct problem *problem, void *input);
    /* Adds the bounds that the case reaches, and returns whether any is new. */
    bool (*note_bounds)(const struct problem *problem, const void *input, struct bounds *bounds);
};

/* For cases that are seldom small as they come. */
struct sampling {
    struct size small; /* zero if every case counts as small */
    int cases;         /* to try edits on */
    int max_alike;     /* of those, with one answer */
    int max_cuts;      /* to make one smaller by */
};

enum enumerated { ENUMERATED_CASE, ENUMERATED_INVALID, ENUMERATED_ALL };

/* The simplest cases in order: see campaign/small_end.h. */
struct enumeration {
    size_t state_bytes; /* which start as zeros */
    /* The case is judged before the next call. It sets `is_partial` once a valid one will be left
     * out. */
    enum enumerated (*next)(const struct problem *problem, void *state, void *input,
                            bool *is_partial);
};

#define ANY_SHORT_CASE UINT64_MAX

struct domain {
    size_t max_text_bytes, max_case_bytes;
    size_t (*bytes_used)(const void *input);

    /* `read` checks every bound and guarantee that the domain knows. */
    bool (*read)(const struct problem *problem, const char *bytes, size_t size, const char *source,
                 void *input, struct error *error);
    void (*print)(const struct problem *problem, const void *input, struct buffer *text);

    /* Every result is valid. `generate` is NULL if there are only given inputs, and says no if
     * their mutants are all that it has. It goes from small cases to large as `number` grows; 0
     * asks for a tiny one, and ANY_SHORT_CASE for a short one whose values may be large. */
    enum reply (*generate)(const struct problem *problem, struct rng *rng, uint64_t number,
                           void *input, struct error *error);
    bool (*mutate)(const struct problem *problem, struct rng *rng, void *input, bool may_resize);
    const struct distribution *distribution;
    struct shrinker shrinker;

    /* The rest, and each of their members, are optional. */
    uint64_t fixed_cases;                    /* so many of the first numbers are the user's tests */
    uint64_t (*identify)(const void *input); /* in place of a hash of the text */
    struct observation (*observe)(const struct problem *problem, const void *input,
                                  feature_set asked);
    struct features features; /* that it observes */
    struct engine_form engine_form;
    struct enumeration enumeration;
    struct fitting fitting;
    struct history history;
    struct sampling sampling;
    struct shaping shaping;
};

#endif

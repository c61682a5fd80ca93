/* The problem seam: all that the engines, the reports and the commands know about a problem.
 * Callbacks take the problem's own case type as a void pointer. */
#ifndef SHARKFUZZ_PROBLEMS_PROBLEM_H
#define SHARKFUZZ_PROBLEMS_PROBLEM_H

#include "base/buffer.h"
#include "base/rng.h"

/* A case of any length. It holds no pointers, so it may be copied or lie in shared memory. */
struct test_case;

/* The two numbers that matter most to how simple a case is, such as rounds and fish. */
struct size {
    int major, minor;
};

/* Turns `input` into its candidate number `index`, or returns false if there are not that many.
 * The minimizer completes the candidate, and discards it if it is invalid or no simpler. */
struct shrink_pass {
    bool (*apply)(void *input, int index);
    bool is_cosmetic; /* keeps the size, so it can wait until the end */
    bool uses_core;
};

/* How much an expected answer is worth waiting for. */
enum effort { EFFORT_HURRIED, EFFORT_SEARCH, EFFORT_FINAL };

/* Of something that the problem was asked. TROUBLE is its own fault, and comes with an error. */
enum reply { REPLY_NO, REPLY_YES, REPLY_TROUBLE };

#define ANY_SHORT_CASE UINT64_MAX

struct problem {
    const char *name, *alias;
    double time_limit;
    long memory_limit_mb;
    void *context;

    size_t max_text_bytes, max_case_bytes;
    size_t (*bytes_used)(const void *input);

    /* `read` checks every bound and guarantee that the problem knows. */
    bool (*read)(const struct problem *problem, const char *bytes, size_t size, const char *source,
                 void *input, struct error *error);
    void (*print)(const void *input, struct buffer *text);

    /* Every result is valid, and none of these uses the core. `generate` is NULL if there are only
     * given inputs. It goes from small cases to large as `number` grows; 0 asks for a tiny one,
     * and where there is no guide, ANY_SHORT_CASE for a short one whose values may be large. */
    enum reply (*generate)(const struct problem *problem, struct rng *rng, uint64_t number,
                           void *input, struct error *error);
    bool (*mutate)(const struct problem *problem, struct rng *rng, void *input, bool may_resize);

    /* `complete` makes an edited case whole, and says whether it is valid. */
    const struct shrink_pass *passes;
    size_t pass_count;
    bool (*complete)(const struct problem *problem, void *input);
    struct size (*size_of)(const void *input);
    int (*compare)(const void *a, const void *b); /* negative if a is simpler */

    /* The oracle, which says no if it has no answer in time. */
    enum reply (*answer)(const struct problem *problem, const void *input, enum effort effort,
                         struct buffer *answer, struct error *error);

    /* With a no, `why` holds the first difference. NULL where an answer is one whole number. */
    enum reply (*accepts)(const struct problem *problem, const void *input,
                          const struct buffer *expected, const struct buffer *actual,
                          struct error *why);

    /* Optional parts: see parts.h. A twin is the same game, as another judge states it. */
    const struct stepper *stepper;
    const struct guide *guide;
    const struct model *model;
    const struct problem *twin;
};

#endif

/* The problem seam: all that the engines, the reports and the commands know about a problem.
 * Callbacks take the problem's own case type as a void pointer. */
#ifndef SHARKFUZZ_SEARCH_PROBLEM_H
#define SHARKFUZZ_SEARCH_PROBLEM_H

#include "base/buffer.h"
#include "base/rng.h"
#include "judge/answers.h"
#include "search/domain.h"

/* A case of any length. It holds no pointers, so it may be copied or lie in shared memory. */
struct test_case;

/* The two numbers that matter most to how simple a case is, such as rounds and fish. */
struct size {
    int major, minor;
};

/* How much an expected answer is worth waiting for. */
enum effort { EFFORT_NONE /* a stored one */, EFFORT_HURRIED, EFFORT_SEARCH, EFFORT_FINAL };

/* How a stored finding suits the code as it is now. All but the first two come with an error. */
enum fit {
    FIT_FULLY,
    FIT_ANOTHER_PROBLEM,
    FIT_WITHDRAWN, /* the user has chosen other inputs, or the oracle has taken its answer back */
    FIT_OUTDATED,  /* it is whole, but no longer the case that it was */
    FIT_UNKNOWN    /* something is damaged or missing */
};

#define ANY_SHORT_CASE UINT64_MAX

struct bounds;
struct design;
struct json_t;
struct program;
struct stream_names;

struct problem {
    const char *name, *alias;
    const char *host; /* the engines' programs for it are named ENGINE-HOST; NULL for the core's */
    double time_limit;
    long memory_limit_mb;
    void *context;

    size_t max_text_bytes, max_case_bytes;
    size_t (*bytes_used)(const void *input);

    /* `read` checks every bound and guarantee that the problem knows. */
    bool (*read)(const struct problem *problem, const char *bytes, size_t size, const char *source,
                 void *input, struct error *error);
    void (*print)(const struct problem *problem, const void *input, struct buffer *text);
    /* Optional, where that is quicker or truer than hashing the text: tells inputs apart. */
    uint64_t (*identify)(const void *input);
    /* Optional, where a case takes shape only as it runs. The first says whether `run` is the
     * stored case, and adds the names of any values that only `run` has. The second edits `stored`
     * towards that, and says whether it could. */
    bool (*ran_as_stored)(const void *stored, const void *run, struct strings *added,
                          struct error *why_not);
    bool (*adapt)(void *stored, const void *run);

    /* Optional: a quicker form than text, between an engine and its target. A size of 0 means that
     * there was no room. */
    size_t (*pack)(const void *input, void *bytes, size_t room);
    bool (*unpack)(const void *bytes, size_t size, void *input);

    /* Optional: the case as a test to paste, or NULL. The caller frees it. */
    char *(*as_test)(const struct problem *problem, const void *input);

    /* Optional: gives a case that was read from `path` the answer that is stored beside it. */
    bool (*take_answer)(const struct problem *problem, const char *path, void *input,
                        struct error *error);

    const char *(*path_of)(const struct problem *problem,
                           const void *input); /* of a given case, or NULL */

    /* Optional: adds the bounds that the case reaches, and returns whether any is new. */
    bool (*note_bounds)(const struct problem *problem, const void *input, struct bounds *bounds);

    /* Every result is valid, and none of these uses the core. `generate` is NULL if there are only
     * given inputs, and says no if their mutants are all that it has. It goes from small cases to
     * large as `number` grows; 0 asks for a tiny one, and where there is no guide, ANY_SHORT_CASE
     * for a short one whose values may be large. */
    enum reply (*generate)(const struct problem *problem, struct rng *rng, uint64_t number,
                           void *input, struct error *error);
    uint64_t fixed_cases; /* so many of the first numbers are tests that the user gave */
    bool (*mutate)(const struct problem *problem, struct rng *rng, void *input, bool may_resize);
    /* Optional: puts the number in place of one of the case's own. After a no, it is spoilt. */
    bool (*plant)(const struct problem *problem, struct rng *rng, void *input, int64_t number);
    bool is_led_by_coverage; /* runs are cheap, so most cases should be mutants of novel ones */

    /* Optional, for the search for costly cases. `step` is one of domain/designs.h. `halve` halves
     * a case's counts, and returns the largest that is left, or 0 if it cannot. */
    bool (*design)(const struct problem *problem, struct rng *rng, int step, int64_t scale,
                   struct design *design, void *input);
    int64_t (*halve)(const struct problem *problem, void *input);

    /* `complete` makes an edited case whole, and says whether it is valid. */
    const struct shrink_pass *passes;
    size_t pass_count;
    bool (*complete)(const struct problem *problem, void *input);
    struct size (*size_of)(const void *input);
    int (*compare)(const void *a, const void *b); /* negative if a is simpler */

    /* The oracle, which says no if it has no answer in time. A no with an error rules the case out.
     */
    enum reply (*answer)(const struct problem *problem, const void *input, enum effort effort,
                         struct buffer *answer, struct error *error);

    /* With a no, `why` holds the first difference. */
    enum reply (*accepts)(const struct problem *problem, const void *input,
                          const struct buffer *expected, const struct buffer *actual,
                          struct error *why);

    /* Optional: whether this answer is one of the few that differ from the usual one; and the
     * program that gives the answers, whose coverage may guide a search. */
    bool (*is_rare)(const struct problem *problem, const struct buffer *answer);
    const struct program *oracle;

    struct comparison comparison;            /* that it makes, */
    bool has_checker;                        /* unless this is set */
    bool has_no_answers;                     /* so only crashes and limits are looked for */
    const struct stream_names *stream_names; /* of the files that solutions may use; or NULL */
    bool answers_with_a_number;              /* so whatever else a program prints is noise */

    /* Optional: why a counterexample could not be shrunk, or NULL; and the end of its use. */
    const char *(*remark)(const struct problem *problem, const void *input);
    void (*close)(const struct problem *problem);

    /* Optional: when this process should stop waiting for its parts. */
    void (*set_deadline)(double deadline);

    /* Optional: what it has noticed of its own parts; and how to open it again from a corpus. */
    void (*add_notes)(const struct problem *problem, struct strings *notes);
    struct json_t *(*describe)(const struct problem *problem, const char *root);

    /* Optional, for a problem whose name does not vouch for a stored finding: see custom/record.c.
     */
    enum fit (*takes_finding)(const struct problem *problem, const char *path,
                              const struct json_t *metadata, bool is_asked_for, void *input,
                              struct error *why_not);

    /* Optional parts: see parts.h. A twin is the same game, as another judge states it. */
    const struct stepper *stepper;
    const struct guide *guide;
    const struct model *model;
    const struct problem *twin;
};

#endif

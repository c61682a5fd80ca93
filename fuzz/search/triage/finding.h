/* A failure, ready to be saved and reported. */
#ifndef SHARKFUZZ_SEARCH_TRIAGE_FINDING_H
#define SHARKFUZZ_SEARCH_TRIAGE_FINDING_H

#include "search/campaign/engine.h"

enum { MAX_SUSPECTS = 3 };

/* A line of the source that may be at fault. */
struct suspect {
    int line;
    char text[160], reason[160];
    double weight;
    bool is_in_fix;
    char file[256]; /* if it is one that the source includes */
};

/* It owns its input, its strings and its explanations, each of which may be NULL. */
struct finding {
    const struct problem *problem;
    char *subject;
    const char *variant; /* the subject's */
    unsigned mode;       /* that it was met in */
    struct trial trial;
    struct buffer expected; /* in full; no data if the oracle has no answer */
    /* Of an overrun: the input before it was shrunk to the very limit, where a slight gain passes.
     */
    struct test_case *unshrunk;
    int runs; /* of a flaky one: so many passes in a row would show that it is mended */

    /* How it was met, if by a campaign. */
    const struct engine *engine;
    uint64_t seed, first_hit_cases;
    double first_hit_seconds;
    char needs[SOLVER_NAME_BYTES]; /* what shows it besides the case: "sanitizers", a kernel or an
                                      engine */

    struct diagnosis *diagnosis; /* of a program for a game */
    char *unset_variable;        /* a sentence on one that bears on the failure */
    struct cost *cost;           /* of a timeout */
    struct suspect suspects[MAX_SUSPECTS];
    int suspect_count;
    bool seeks_no_fix;
    char *diff; /* of a fix, and how many cases it passed */
    uint64_t fix_cases;
    char *untested_diff,
        *untested_reason;     /* of an edit that fails nothing, on too little evidence */
    struct strings operators; /* that made it */
    double explain_seconds;
    bool ran_out_of_time; /* with edits left to try */

    /* With no fix: the edit that mends most and breaks nothing, and a case that it leaves. */
    struct partial_fix {
        char *diff, *input, *expected;
        int mended, failing;
    } partial;

    char *test; /* to paste */
    char *path, *save_error;
    char *reproduce, *trace, *apply; /* shell commands */
};

struct findings {
    struct finding *items;
    size_t count;
};

/* Asks the oracle for its answer. The result is valid until the next one is added. */
struct finding *findings_add(struct findings *findings, const struct subject *subject,
                             const struct trial *failure);
void finding_forget_explanation(struct finding *finding); /* by freeing its edits */
void findings_drop_last(struct findings *findings);
void findings_free(struct findings *findings);

static inline struct finding *last_finding(const struct findings *findings) {
    return findings->count ? &findings->items[findings->count - 1] : NULL;
}

/* Stores it among the regressions under `root`, and sets `path` or `save_error`. */
void finding_save(struct finding *finding, const struct subject *subject, const char *root);

/* Whether this very failure is stored there already. */
bool is_saved(const struct subject *subject, const struct trial *failure, const char *root);

/* The metadata of a case whose failure is not known. */
struct json_t *plain_metadata(const struct subject *subject);

/* Adds to a finding's metadata what it takes to run the subject again. */
void add_setup(struct json_t *metadata, const struct subject *subject, const char *root);

#endif

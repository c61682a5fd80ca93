/* The oracle seam: what is right, and whether an answer agrees. */
#ifndef SHARKFUZZ_SEARCH_ORACLE_H
#define SHARKFUZZ_SEARCH_ORACLE_H

#include "base/buffer.h"

struct outcome;
struct problem;
struct program;

/* How much an expected answer is worth waiting for. */
enum effort {
    EFFORT_NONE, /* a stored one */
    EFFORT_HURRIED,
    EFFORT_SCREENED, /* as the next, but from a screened run */
    EFFORT_SEARCH,
    EFFORT_FINAL
};

static inline bool is_of_search(enum effort effort) {
    return effort == EFFORT_SCREENED || effort == EFFORT_SEARCH;
}

/* Zero is none, for a subject that makes its own comparisons. */
struct oracle {
    /* Says no if it has no answer in time. A no with an error rules the case out. */
    enum reply (*answer)(const struct problem *problem, const void *input, enum effort effort,
                         struct buffer *answer, struct error *error);
    /* With a no, `why` holds the first difference. */
    enum reply (*accepts)(const struct problem *problem, const void *input,
                          const struct buffer *expected, const struct buffer *actual,
                          struct error *why);

    /* The verdict on a program's output: judge_by_acceptance, or one that has more to say. */
    void (*judge)(const struct problem *problem, const void *input, const struct buffer *expected,
                  const struct buffer *output, unsigned mode, struct outcome *outcome);

    /* The rest are optional. */
    /* Gives a case that was read from `path` the answer that is stored beside it. */
    bool (*take_answer)(const struct problem *problem, const char *path, void *input,
                        struct error *error);
    /* Turns the pass of a case from `path` into a failure, if an answer beside it says so. */
    bool (*hold_to_stored)(const char *path, struct outcome *outcome, struct error *error);
    /* Whether this answer is one of the few that differ from the usual one. */
    bool (*is_rare)(const struct problem *problem, const struct buffer *answer);
    const struct program *program; /* that gives the answers, whose coverage may guide a search */
    bool is_instant;               /* so it is asked even about an overrun */
    bool has_no_answers;           /* so only crashes and limits are looked for */
};

#endif

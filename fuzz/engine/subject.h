/* The subject seam: whatever is compared with the reference, be it the core, a planted mistake or
 * a user's program. */
#ifndef SHARKFUZZ_SUBJECT_H
#define SHARKFUZZ_SUBJECT_H

#include "problems/cases.h"

enum verdict {
    VERDICT_PASSED,
    VERDICT_WRONG_ANSWER,
    VERDICT_STATE_MISMATCH,
    VERDICT_CRASH,
    VERDICT_TIMEOUT,
    VERDICT_MEMORY,
    VERDICT_NO_OUTPUT,
    VERDICT_BAD_OUTPUT,
    VERDICT_FLAKY
};

/* Where two runs first part. */
struct divergence {
    bool is_known;
    int step;        /* 0 is the start */
    int row, column; /* 0 if it is not in a cell */
    char text[160];
};

struct outcome {
    enum verdict verdict;
    long expected;
    long value;         /* the answer given, if the verdict is passed or wrong-answer */
    const char *solver; /* the in-process solver at fault, or the one running now */
    struct divergence divergence;
    int line;               /* of a program's source, or 0 */
    bool has_right_answer;  /* although something else went wrong */
    unsigned answer_places; /* the MODE_ANSWER_ flags under which a bad output would pass */
    bool ignored_input, output_is_endless;
    bool was_fresh;                      /* it ran in a plain process, and not in a warm server */
    char site[128];                      /* tells one crash from another */
    char actual[256], other_actual[256]; /* the second is for a flaky program */
    char detail[2048];
};

/* How to judge a case. A subject ignores the flags that mean nothing to it. */
enum mode {
    MODE_HURRY = 1 << 0,    /* give up early: a timeout is only a hint */
    MODE_FRESH = 1 << 1,    /* a new, plain process for each run */
    MODE_REPEAT = 1 << 2,   /* several runs, to see whether they agree */
    MODE_SANITIZE = 1 << 3, /* also run under sanitizers */
    /* Accept debug prints, and look for the answer in this place among them. */
    MODE_ANSWER_LAST = 1 << 4,
    MODE_ANSWER_FIRST = 1 << 5,
    MODE_ANSWER_ANYWHERE = 1 << 6
};

struct subject {
    const struct problem *problem;
    const char *name;
    bool is_program; /* runs in processes of its own: slow, but cannot take its caller down */
    void (*judge)(const struct subject *subject, const struct test_case *input, unsigned mode,
                  struct outcome *outcome);
};

const char *verdict_name(enum verdict verdict);

/* Failures with equal signatures are taken to come from one fault. */
uint64_t fault_signature(const struct outcome *outcome);

/* The verdict and the signature are both equal. */
bool same_failure(const struct outcome *a, const struct outcome *b);

/* Turns an outcome into the flaky one that shows it beside another of the same input. */
void make_flaky(struct outcome *outcome, const struct outcome *other);

#endif

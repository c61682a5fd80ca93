/* The subject seam: whatever is compared with the oracle, be it the core, a planted mistake or a
 * user's program. */
#ifndef SHARKFUZZ_SEARCH_SUBJECT_H
#define SHARKFUZZ_SEARCH_SUBJECT_H

#include "base/escape.h"
#include "run/crash.h"
#include "run/executable.h"
#include "run/meter.h"
#include "search/cases.h"
#include "search/path.h"

enum verdict {
    VERDICT_PASSED,
    VERDICT_WRONG_ANSWER,
    VERDICT_STATE_MISMATCH,
    VERDICT_CRASH,
    VERDICT_TIMEOUT,
    VERDICT_MEMORY,
    VERDICT_NO_OUTPUT,
    VERDICT_BAD_OUTPUT,
    VERDICT_FLAKY,
    VERDICT_UNJUDGED /* the problem's own programs failed, which is no fault of the subject */
};

/* Long answers are shown by their start and end. */
struct answers {
    char expected[EXCERPT_BYTES], actual[EXCERPT_BYTES];
    char other_actual[EXCERPT_BYTES]; /* of a flaky program */
    bool has_expected;
    long value; /* the answer given, where that is one number; otherwise a hash of a wrong one */
};

enum { SITE_BYTES = 128, SOLVER_NAME_BYTES = 32 };

/* Where a failure lies. */
struct fault {
    char solver[SOLVER_NAME_BYTES]; /* the in-process solver at fault, or the one running now */
    char site[SITE_BYTES];          /* tells one crash from another */
    int line;                       /* of a program's source, or 0 */
    bool needs_sanitizers;          /* nothing else sees it */
    unsigned mode_past; /* the MODE_OVERLOOK_ flag under which a run would go on past it; or 0 */
    char detail[4096];
    struct code_path path;
};

/* Where two runs first differ. */
struct divergence {
    bool is_known;
    int step;        /* 0 is the start; of a pass, the last one compared */
    int row, column; /* 0 if it is not in a cell */
    char text[160];
};

/* Things worth a note, whatever the verdict. */
enum notice {
    NOTICE_LEADING_BLANKS = 1 << 0,
    NOTICE_BUSY_MACHINE = 1 << 1,
    NOTICE_UNSANITIZED = 1 << 2,
    NOTICE_OTHER_SPACING = 1 << 3
};

/* Why a case was not compared. */
enum drop {
    DROP_NONE,
    /* The subject was not put to the test. */
    DROP_ASSUMED_AWAY,
    DROP_EMPTY_RANGE,
    DROP_TOO_LARGE,
    DROP_NO_COMPARISON,
    DROP_RULED_OUT,
    DROP_OLD_FAILS,
    DROP_MENDED,
    DROP_TOO_LONG,
    DROP_UNSTEADY,
    DROP_UNJUDGED,
    /* It ran to its end, so a crash would have shown. */
    DROP_NO_ANSWER,
    DROP_SILENT,
    DROP_PASSED_OVER,
    DROP_BLANK, /* as the answer is, which code that never ran would match too */
    DROPS
};

static inline bool lacks_answer(enum drop drop) {
    return drop != DROP_NONE && drop != DROP_BLANK;
}

#define SLOW_SETUP_SECONDS 0.1

/* How the run went, which decides what is done next. */
struct circumstances {
    unsigned notices;
    double cpu_seconds;
    double run_seconds, oracle_seconds; /* by the clock, of a program and of its answer */
    double setup_seconds;               /* that its process took to get ready */
    size_t input_bytes;                 /* that a program was given */
    unsigned answer_places; /* the MODE_ANSWER_ flags under which a bad output would pass */
    bool output_is_endless;
    enum drop drop;
    enum drop drop_at_death;  /* while the oracle runs in the subject's process */
    bool is_rare;             /* the right answer is not the usual one */
    bool is_wanted;           /* by the campaign's caller, who gets it as a failure would be got */
    bool was_slow;            /* too slow for MODE_HURRY to be fair to it */
    bool was_fresh, was_warm; /* it ran in a plain process; in a warm server */
    bool was_screened;
    bool has_worn_process; /* which should give way to a new one */
    bool was_generating;   /* the core failed while the generator searched with it */
};

enum { MAX_WATCHED = 128 };

struct outcome {
    enum verdict verdict;
    struct answers answers;
    struct fault fault;
    struct divergence divergence;
    struct circumstances circumstances;
    const uint8_t *coverage; /* hit counts of a sanitized run, in the judging process; or NULL */
    size_t coverage_bytes;
    struct measurement measurement; /* under MODE_METER */
    /* Of a subject with comparisons of its own, under MODE_THOROUGH: the signatures of the faults
     * that those it reached would have shown. */
    uint64_t watched[MAX_WATCHED];
    size_t watched_count;
};

/* How to judge a case. A subject ignores the flags that mean nothing to it. */
enum mode {
    MODE_HURRY = 1 << 0,    /* give up early: a timeout is only a hint */
    MODE_FRESH = 1 << 1,    /* a new, plain process for each run */
    MODE_THOROUGH = 1 << 2, /* the oracle's last word; repeated runs; every call of the core */
    MODE_SANITIZE = 1 << 3, /* also run under sanitizers */
    /* Accept debug prints, and look for the answer in this place among them. */
    MODE_ANSWER_LAST = 1 << 4,
    MODE_ANSWER_FIRST = 1 << 5,
    MODE_ANSWER_ANYWHERE = 1 << 6,
    MODE_OVERLOOK_PRINTS = MODE_ANSWER_LAST | MODE_ANSWER_FIRST | MODE_ANSWER_ANYWHERE,
    /* The input has room for any case, so a subject that draws may replace it with its draws; and
       add to them what its code compared. */
    MODE_RECORD = 1 << 7,
    MODE_HINT = 1 << 8,
    MODE_COVER = 1 << 9,  /* also count the coverage that takes runs of its own, the oracle's too */
    MODE_METER = 1 << 10, /* only count the work of a short run; the case is no evidence */
    MODE_UNSCREENED = 1 << 11, /* a process for each run, which may be a fork of a warm one */
    /* Go on past what sanitizers report, where that does no harm. */
    MODE_OVERLOOK_UNDEFINED = 1 << 12,
    MODE_OVERLOOK_READS = 1 << 13,
    MODE_OVERLOOK_LEAKS = 1 << 14,
    MODE_OVERLOOK_REPORTS = MODE_OVERLOOK_UNDEFINED | MODE_OVERLOOK_READS | MODE_OVERLOOK_LEAKS
};

/* One case in so many; the last two are optional. */
struct sanitizing_schedule {
    uint64_t at_first, later, long_ones;
};

struct subject {
    const struct problem *problem;
    const char *name;
    void (*judge)(const struct subject *subject, const struct test_case *input, unsigned mode,
                  struct outcome *outcome);

    /* The rest are optional. This one runs the same code under sanitizers in another process, and
     * changes the outcome if they object. */
    void (*sanitize)(const struct problem *problem, const struct test_case *input, unsigned mode,
                     struct outcome *outcome);

    /* Adds the names of its kernels that this processor can run, or of those that it cannot. */
    void (*add_kernels)(const struct subject *subject, bool that_run, struct strings *names);

    /* Takes whatever is stored beside an input that it needs to judge it. */
    bool (*recall)(const char *path, struct error *error);

    /* Adds to a finding's path the blocks that do not set another fault apart from it. */
    void (*widen_path)(struct code_path *path);

    /* These say how to spend a campaign's time on it. */
    bool is_isolated; /* it runs in processes of its own, and cannot crash or hang its caller */
    bool is_costly;   /* a run takes long enough that each is worth choosing */
    bool makes_cases; /* the domain searches with the same code */
    struct sanitizing_schedule sanitize_every; /* of the generated cases, besides the novel ones */
    uint64_t opening_parents; /* so many of the first cases are parents, novel or not */
    unsigned parent_mode;     /* that a case is judged in once more before it becomes one */
    bool learns_only_passes;  /* since what it learns is replayed like its findings */
    uint64_t max_deaths;      /* to sit through in a campaign of so many cases */

    const struct program *program; /* whose work can be measured */
    long memory_bytes;             /* that a run may use */
    double time_limit,
        setup_limit; /* if it is not isolated: seconds for a case, and to get ready */

    /* These say what it takes to see one of its findings again. */
    const char *variant; /* such as the mistakes that are planted in it */
    const char *source;
    char *const *flags;                                        /* the user's; ends with NULL */
    struct json_t *(*describe)(const struct subject *subject); /* a solution's own keys */
    /* Adds to a target's record how to build and run it again, from the corpus at `root`. */
    void (*add_invocation)(const struct subject *subject, struct json_t *record, const char *root);
    const char *(*needs)(const struct subject *subject, const struct fault *fault); /* or NULL */
};

/* A case and how it went. */
struct trial {
    struct test_case *input;
    struct outcome outcome;
};

/* With room for any case. The caller frees `input`. */
struct trial trial_clone(const struct problem *problem, const struct trial *trial);

const char *verdict_name(enum verdict verdict);

/* Makes it a pass with nothing to say. Unlike zeroing, this leaves the long texts alone. */
void outcome_reset(struct outcome *outcome);

/* Makes the crash the verdict. */
void take_crash(struct outcome *outcome, const struct crash *crash);

/* If the text holds a sanitizer's report, makes that the verdict and returns true. `source_name` is
 * the file whose lines matter, or NULL. */
bool take_sanitizer_report(struct outcome *outcome, const char *errors, const char *source_name);

/* An oracle's `judge`, by its `accepts` alone. */
void judge_by_acceptance(const struct problem *problem, const void *input,
                         const struct buffer *expected, const struct buffer *output, unsigned mode,
                         struct outcome *outcome);

/* Adds a line to the fault's detail. */
void add_detail(struct outcome *outcome, const char *line);

static inline bool is_failure(const struct outcome *outcome) {
    return outcome->verdict != VERDICT_PASSED && outcome->verdict != VERDICT_UNJUDGED;
}

/* DROP_NONE if the case was compared, or failed in another way. */
static inline enum drop drop_of(const struct outcome *outcome) {
    if (outcome->verdict == VERDICT_UNJUDGED)
        return DROP_UNJUDGED;
    return outcome->verdict ? DROP_NONE : outcome->circumstances.drop;
}

/* Makes it the outcome of a case that could not be judged. */
void make_unjudged(struct outcome *outcome, const char *cause);

static inline bool is_overrun(const struct outcome *outcome) {
    return outcome->verdict == VERDICT_TIMEOUT || outcome->verdict == VERDICT_MEMORY;
}

static inline bool is_over_a_limit(const struct outcome *outcome) {
    return is_overrun(outcome) || outcome->circumstances.output_is_endless;
}

/* Failures with equal signatures are taken to come from one fault. */
uint64_t fault_signature(const struct outcome *outcome);

/* Notes that the run made the comparison with this text. */
void add_watched(struct outcome *outcome, const char *site);

/* The verdict and the signature are both equal. */
bool same_failure(const struct outcome *a, const struct outcome *b);

/* Whether a shrunk failure is taken to come from the fault of a finding: see path.h. */
bool is_same_fault(const struct outcome *failure, const struct outcome *finding);

/* Turns an outcome into the flaky one that shows it beside another of the same input. */
void make_flaky(struct outcome *outcome, const struct outcome *other);

void make_flaky_beside_pass(struct outcome *outcome);

#endif

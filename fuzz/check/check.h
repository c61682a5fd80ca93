/* Checks users' solutions: builds each, searches for its failure, tries each one's counterexample
 * on the others, and explains what is found. */
#ifndef SHARKFUZZ_CHECK_CHECK_H
#define SHARKFUZZ_CHECK_CHECK_H

#include <string.h>

#include "import/open.h"
#include "judge/solution.h"
#include "search/campaign/campaign.h"
#include "search/ledger.h"

/* One solution, and all that is learned of it. */
struct submission {
    struct check *check;
    struct program_request request;
    struct solution solution;
    struct solution redirected; /* if it reads a local file: the same on standard input */
    unsigned mode;              /* that its logic is tested in */
    struct entry *entry;
    bool is_built;
    double time_limit; /* without the margin that an accepted one gets */

    /* Of one that comes with the problem. */
    const struct listing *listing;
    const struct test_case *failed_test; /* or NULL */
    enum verdict verdict_on_tests;
    double slowest;
    bool breaks_a_rule;
    bool is_tied; /* with an accepted one that answers otherwise */
};

/* Whatever it points to must outlive the check. */
struct check_plan {
    struct problem_request problem;
    struct strings sources;    /* with none, those that the problem lists */
    char *const *command;      /* in their place */
    struct strings exceptions; /* patterns of those to leave out */
    struct chosen_limits limits;
    struct stream_plan stream;
    uint64_t cases;
    double seconds, explain_seconds;
    bool has_floor; /* each search goes on past its time until it meets the ledger's floor */

    const char *corpus, *patch;
    const char *reports; /* a folder with a report and a patch for each solution; or NULL */
    bool audits;         /* right solutions are only built and timed, and nothing is saved */
    bool is_table;       /* notes then say whose they are */
    void (*show_progress)(const struct campaign_plan *plan, const struct tally *tally);
    void (*on_finding)(const struct submission *submission, struct finding *finding);
    void (*on_explanation)(const struct submission *submission, const struct finding *finding);
    const void *context;
};

/* Set `ledger`, and leave the rest zero. */
struct check {
    struct ledger *ledger;
    struct check_plan plan;
    const struct problem *problem;
    struct problem_parts parts; /* of its folder, if it has one */
    double slowest[2];          /* see listings.c */
    struct case_list given, seeds;
    struct case_list known; /* earlier findings, and then those */
    struct strings stored;  /* the paths of these findings */
    uint64_t required;      /* cases, which run however short the time */
    struct submission *submissions;
    size_t count;
    bool *fails_on;              /* [i * count + j]: i fails on j's counterexample */
    struct submission reference; /* once it is in doubt */
};

/* Returns false if nothing could be run. Close the check whether or not this succeeds. */
bool check_run(struct check *check, const struct check_plan *plan, struct error *error);
void check_close(struct check *check);

static inline const char *name_of(const struct submission *submission) {
    if (submission->listing)
        return submission->listing->path;
    return submission->request.source ? submission->request.source
                                      : submission->solution.program.name;
}

static inline bool can_go_on(const struct submission *submission) {
    return !submission->entry->excuse;
}

/* submission.c. The first is the one whose logic is tested. */
const struct solution *solution_under_test(const struct submission *submission);
bool open_submission(struct submission *submission);
void skip_unbuilt(struct submission *submission, const char *cause);
/* Runs the cases, and then, if it `generates`, new ones. */
void search_submission(struct submission *submission, struct case_list cases, bool generates);

/* listings.c. The first gives a solution the limit that comes from the times of the accepted
 * submissions, if the package states none. Either of the next two measures those. */
void take_package_limit(const struct check *check, struct solution *solution);
void time_accepted(struct check *check);
void hold_to_listings(struct check *check);

/* Holds them against it unless they are one of those grades. */
struct test_results;
void take_results(struct submission *submission, const struct test_results *results,
                  unsigned grades);
/* Saves and hands over their findings, once it is known whose they are. */
void settle_listings(struct check *check);

static inline bool is_accepted(const struct submission *submission) {
    return submission->listing && submission->listing->grades == GRADE_ACCEPTED;
}

/* It is listed, and may pass every test or not. */
static inline bool may_pass(const struct submission *submission) {
    return submission->listing && (submission->listing->grades & GRADE_ACCEPTED);
}

static inline bool is_reference(const struct submission *submission) {
    const char *reference = submission->check->parts.reference;
    return submission->listing && reference && strcmp(submission->listing->path, reference) == 0;
}

/* listings.c: runs that may take longer than the limit. Their times can count for it. */
struct test_results run_patiently(struct submission *submission, struct case_list tests,
                                  unsigned wanted, bool bounds_time);
bool is_slower_than_at_judge(const struct program_request *request);
#define TOO_SLOW_UNDER_CPYTHON                                                                     \
    "%s is too slow to be judged under CPython: set SHARKFUZZ_PYTHON=pypy3"

/* rules.c: holds it to those of its rules that forbid slow runs, or to the others. */
void hold_to_rules(struct submission *submission, bool of_timed);

/* reference.c. Each gives a path, or NULL if there is none. */
const char *test_that_reference_fails(const struct check *check);
const char *untried_reference(const struct package *package, const struct strings *tried);

/* junk.c: a checker must turn down some outputs, or no pass means anything. */
void try_checker_on_junk(struct check *check);

/* blame.c. The first holds the reference to an input that a solution could not be judged on, or
 * answers otherwise. If the reference crashes there, or a sanitizer objects, it gets the finding.
 */
bool blame_reference(struct submission *accused, const struct trial *trial);
/* A package's reference is only one of its accepted submissions, and most may be against it. */
void let_the_others_vote(struct submission *accused, struct finding *finding);

/* explain.c: ranks the lines behind its last finding, and looks for a fix. */
void explain_submission(struct submission *submission);

/* explain.c: where its report or its patch goes, in the plan's folder. The caller frees it. */
char *report_path(const struct submission *submission, const char *suffix);

/* unset.c: tells the finding of a variable that is never set, if one bears on it. */
void name_unset_variable(const struct solution *solution, struct finding *finding, double deadline);

#endif

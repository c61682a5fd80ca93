/* Checks users' solutions: builds each, searches for its failure, tries each one's counterexample
 * on the others, and explains what is found. */
#ifndef SHARKFUZZ_CHECK_CHECK_H
#define SHARKFUZZ_CHECK_CHECK_H

#include <string.h>

#include "engine/campaign.h"
#include "problems/open.h"
#include "subject/solution.h"
#include "triage/finding.h"

/* One solution, and all that is learned of it. */
struct submission {
    struct check *check;
    struct program_request request;
    struct solution solution;
    struct solution redirected; /* if it reads a local file: the same on standard input */
    unsigned mode;              /* that its logic is tested in */
    struct findings findings;
    struct tally tally;
    struct error error; /* why it could not be built */

    /* Of one that comes with the problem. */
    const struct listing *listing;
    const struct test_case *failed_test; /* or NULL */
    enum verdict verdict_on_tests;
    double slowest;
    bool is_unexpected; /* by its listing */
};

/* Whatever it points to must outlive the check. */
struct check_plan {
    struct problem_request problem;
    struct strings sources; /* with none, those that the problem lists */
    char *const *command;   /* in their place */
    struct chosen_limits limits;
    struct stream_plan stream;
    uint64_t cases;
    double seconds, explain_seconds;

    const char *corpus, *patch;
    bool audits;      /* right solutions are only built and timed, and nothing is saved */
    bool keeps_paths; /* see mutants.h */
    bool is_table;    /* notes then say whose they are */
    void (*show_progress)(const struct campaign_plan *plan, const struct tally *tally);
    void (*on_finding)(const struct submission *submission, struct finding *finding);
    void (*on_explanation)(const struct submission *submission, const struct finding *finding);
    const void *context;
};

struct check {
    struct check_plan plan;
    const struct problem *problem;
    struct problem_parts parts; /* of its folder, if it has one */
    double slowest[2];          /* see listings.c */
    struct case_list given, seeds;
    struct case_list known; /* those, and earlier findings */
    struct strings stored;  /* the paths of these, for a user's problem */
    uint64_t required;      /* cases, which run however short the time */
    struct submission *submissions;
    size_t count;
    bool *fails_on; /* [i * count + j]: i fails on j's counterexample */
    struct strings notes;
};

/* Returns false if nothing could be run. Close the check whether or not this succeeds. */
bool check_run(struct check *check, const struct check_plan *plan, struct error *error);
void check_close(struct check *check);

static inline const char *name_of(const struct submission *submission) {
    return submission->listing          ? submission->listing->path
           : submission->request.source ? submission->request.source
                                        : submission->solution.program.name;
}

/* Why it was not built, or not all of it was run; or NULL. */
const char *trouble_of(const struct submission *submission);

/* submission.c. The first is the one whose logic is tested. */
const struct solution *solution_under_test(const struct submission *submission);
bool open_submission(struct submission *submission);
/* Runs the cases, and then, if it `generates`, new ones. */
void search_submission(struct submission *submission, struct case_list cases, bool generates);

/* listings.c. The first gives a solution the limit that comes from the times of the accepted
 * submissions, if the package states none. Either of the next two measures those. */
void take_package_limit(const struct check *check, struct solution *solution);
void time_accepted(struct check *check);
void hold_to_listings(struct check *check);
/* Saves and hands over their findings, once it is known whose they are. */
void settle_listings(struct check *check);

static inline bool is_accepted(const struct submission *submission) {
    return submission->listing && submission->listing->grades == GRADE_ACCEPTED;
}

static inline bool is_reference(const struct submission *submission) {
    const char *reference = submission->check->parts.reference;
    return submission->listing && reference && strcmp(submission->listing->path, reference) == 0;
}

/* explain.c: ranks the lines behind its last finding, and looks for a fix. */
void explain_submission(struct submission *submission);
void look_for_fix(struct submission *submission, struct finding *finding, double seconds);

/* targets.c: the same for a finding of a target in this host. */
struct host_plan;
void explain_target(const struct host_plan *host, const struct check_plan *plan,
                    struct finding *finding, struct strings *notes);

#endif

/* The stages from a failure to a finding, whatever the problem, the subject and the engine:
 * confirm it, shrink it, and confirm it again. */
#ifndef SHARKFUZZ_SEARCH_TRIAGE_TRIAGE_H
#define SHARKFUZZ_SEARCH_TRIAGE_TRIAGE_H

#include "search/triage/finding.h"
#include "search/triage/minimize.h"

struct triage {
    const struct subject *subject;
    unsigned mode;                 /* that it was met in */
    struct case_list known, seeds; /* borrowed; may be empty */
    uint64_t seed;
    const char
        *corpus;     /* whose findings are not shrunk again, so that it stays as it is; or NULL */
    double deadline; /* of the search; a program's diagnosis and shrinking each get a little more */
};

/* Judges the case again, with the oracle's last word, in fresh processes. Returns whether it fails,
 * and if so replaces the outcome. After an interrupt it returns true: better an unconfirmed failure
 * than a lost one. */
bool confirm(const struct triage *triage, struct trial *failure);

/* Shrinks a confirmed failure, and adds it to the findings. */
struct finding *triage_failure(const struct triage *triage, struct trial *failure,
                               struct findings *findings);

/* The same with little shrinking, for a finding that nobody reads. */
struct finding *triage_briefly(const struct triage *triage, struct trial *failure,
                               struct findings *findings);

/* For a program's timeout or memory verdict, which is confirmed while it is shrunk. Returns NULL if
 * it does not repeat. */
struct finding *triage_overrun(const struct triage *triage, struct trial *failure,
                               struct findings *findings);

/* The rest are the steps of triage_failure, for one that does more between them. */

/* The least that brings this failure out. */
unsigned least_mode_for(const struct triage *triage, const struct outcome *outcome);
double seconds_to_spend(const struct triage *triage);
bool stays_as_it_is(const struct triage *triage, const struct trial *failure);
struct minimize_plan usual_shrinking(const struct triage *triage, const struct outcome *outcome);

/* Whether `input` fails as `failure` says, when confirmed; if so, it becomes the failure. */
bool adopt_if_confirmed(const struct triage *triage, const struct test_case *input,
                        struct trial *failure);

/* Returns whether `failure` is now a smaller case. */
bool shrink_and_confirm(const struct triage *triage, const struct minimize_plan *plan,
                        struct trial *failure);

/* Takes over `met`, which is the input before it was shrunk. */
struct finding *add_shrunk(const struct triage *triage, const struct trial *failure,
                           struct test_case *met, struct findings *findings);

#endif

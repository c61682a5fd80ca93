/* A campaign, with the path that each of its failures takes: it is confirmed, ruled on by policy.h,
 * shrunk, saved and handed to the caller. */
#ifndef SHARKFUZZ_SEARCH_TRIAGE_INVESTIGATION_H
#define SHARKFUZZ_SEARCH_TRIAGE_INVESTIGATION_H

#include "search/campaign/campaign.h"
#include "search/ledger.h"
#include "search/triage/policy.h"
#include "search/triage/triage.h"

/* Whatever it points to must outlive the investigation. */
struct investigation_plan {
    struct campaign_plan campaign;
    enum goal goal;
    double seconds;
    double most_seconds;    /* that it may go on for, while it is short of the floor of evidence */
    struct case_list seeds; /* strong cases, to diagnose with */
    const char *corpus;     /* NULL to save nothing */
    bool defers_saving;     /* to the caller, who has yet to decide whose findings they are */
    /* Makes the finding of a confirmed failure. NULL is triage_failure. */
    struct finding *(*triage)(const struct triage *triage, struct trial *failure,
                              struct findings *findings);
    struct strings *notes;       /* may be NULL */
    const struct ledger *stored; /* whose findings from a corpus are not made again; may be NULL */
    /* Each may be NULL. The first is asked about a case with no verdict, and before an answer is
     * called wrong. */
    bool (*blames_oracle)(const struct trial *trial, void *context);
    void (*on_finding)(struct finding *finding, void *context);
    void *context;
};

/* The entry gets the findings, and in the end the tally. The caller settles it. */
struct investigation *investigation_start(const struct investigation_plan *plan,
                                          struct entry *entry);

/* Runs for that long at most, or until it has dealt with a failure. Returns false once it is over.
 */
bool investigation_take_turn(struct investigation *investigation, double seconds);

/* Takes away the time that is left. The cases under way still end. */
void investigation_wind_down(struct investigation *investigation);

struct tally investigation_tally(const struct investigation *investigation);

/* Frees it, and returns the mode that the search ended in. */
unsigned investigation_finish(struct investigation *investigation);

#endif

/* A campaign against a user's program, and what is done about each of its failures.
 *
 * A failure is confirmed in fresh processes, shown, diagnosed, shrunk and confirmed again. Most end
 * the search. Debug prints and sanitizer reports beside a right answer do not: the logic is still
 * tested behind them. Nor do timeouts, which wait until the end in case a wrong answer turns up. */
#ifndef SHARKFUZZ_INVESTIGATION_H
#define SHARKFUZZ_INVESTIGATION_H

#include "engine/campaign.h"
#include "engine/finding.h"

struct investigation_plan {
    struct campaign_plan campaign;
    struct case_list seeds;
    void (*on_failure)(const struct problem *problem,
                       const struct trial *failure); /* before it is shrunk */
    void (*on_unconfirmed_overrun)(const struct trial *overrun, void *context);
    void (*on_finding)(struct finding *finding, void *context);
    void *context;
};

struct tally investigate(const struct investigation_plan *plan, struct findings *findings);

#endif

/* What a campaign on a program turns to once plain cases have found nothing. Each takes builds of
 * its own, which a failure that comes at once should not wait for. */
#ifndef SHARKFUZZ_CHECK_DIGGING_H
#define SHARKFUZZ_CHECK_DIGGING_H

#include "search/campaign/campaign.h"

/* Coverage that takes runs of its own, the oracle's too. */
extern const struct scout dig_for_coverage;

/* That, and the climb towards costly cases. */
extern const struct scout dig_for_cost;

#endif

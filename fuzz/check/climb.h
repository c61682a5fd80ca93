/* A scout that steers a campaign to the input that costs its subject most, with counted work as
 * feedback.
 *
 * It varies designs while their inputs are small. One that gives the most work for its size is
 * kept, and so is one that gives any place in the code far more than it has had. When that stops
 * paying, the best is scaled up and judged, and the climb goes on at a larger scale. */
#ifndef SHARKFUZZ_CLIMB_H
#define SHARKFUZZ_CLIMB_H

#include "search/campaign/campaign.h"

/* It covers now and then too. Each worker climbs with its own copy. The caller frees it. */
struct scout *climbing_scout(double time_limit);

#endif

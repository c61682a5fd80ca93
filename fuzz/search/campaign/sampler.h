/* A campaign that judges nothing, and hands over every case. So its caller survives a faulty core
 * in the recipes. */
#ifndef SHARKFUZZ_SAMPLER_H
#define SHARKFUZZ_SAMPLER_H

#include "search/campaign/campaign.h"

struct sampler {
    struct subject subject;
    struct campaign *campaign;
    struct trial latest;
};

void sampler_open(struct sampler *sampler, const struct problem *problem, struct stream_plan stream,
                  uint64_t cases);
/* Valid until the next call. NULL once the cases or the time have run out, or after an interrupt.
 */
const struct test_case *sampler_next(struct sampler *sampler, double until);
void sampler_close(struct sampler *sampler);

#endif

/* A stream that runs in a worker, so that its caller survives a faulty core in the recipes. */
#ifndef SHARKFUZZ_SEARCH_CAMPAIGN_SAMPLER_H
#define SHARKFUZZ_SEARCH_CAMPAIGN_SAMPLER_H

#include "search/campaign/stream.h"
#include "search/worker.h"

struct sampler {
    const struct problem *problem;
    struct worker worker;
    struct sample *shared;
    size_t shared_bytes;
};

void sampler_open(struct sampler *sampler, const struct problem *problem, struct stream_plan plan);

/* Valid until the next call. NULL if there was no case this time, or after an interrupt. */
const struct test_case *sampler_next(struct sampler *sampler);

void sampler_close(struct sampler *sampler);

#endif

#include "search/campaign/sampler.h"

#include <stdlib.h>

static void want(const struct subject *subject, const struct test_case *input, unsigned mode,
                 struct outcome *outcome) {
    (void)subject, (void)input, (void)mode;
    outcome_reset(outcome);
    outcome->circumstances.is_wanted = true;
}

void sampler_open(struct sampler *sampler, const struct problem *problem, struct stream_plan stream,
                  uint64_t cases) {
    *sampler = (struct sampler){
        .subject = {.problem = problem, .name = "", .judge = want, .is_isolated = true}};
    sampler->campaign = campaign_start(&(struct campaign_plan){
        .subject = &sampler->subject, .stream = stream, .cases = cases, .jobs = 1});
}

const struct test_case *sampler_next(struct sampler *sampler, double until) {
    free(sampler->latest.input);
    sampler->latest.input = NULL;
    campaign_run(sampler->campaign, until, &sampler->latest);
    return sampler->latest.input;
}

void sampler_close(struct sampler *sampler) {
    campaign_finish(sampler->campaign);
    free(sampler->latest.input);
}

#include "search/campaign/sampler.h"

#include "base/watchdog.h"

struct sample {
    struct stream stream;
    bool is_made;
    _Alignas(16) unsigned char input[];
};

static void serve(void *context) {
    struct sample *sample = context;
    for (struct error ignored;; worker_pause()) {
        watchdog_allow(GENERATOR_MS);
        sample->is_made =
            stream_next(&sample->stream, NULL, (void *)sample->input, &ignored) == REPLY_YES;
    }
}

void sampler_open(struct sampler *sampler, const struct problem *problem, struct stream_plan plan) {
    *sampler =
        (struct sampler){.problem = problem,
                         .shared_bytes = sizeof *sampler->shared + problem->domain.max_case_bytes};
    sampler->shared = allocate_shared(sampler->shared_bytes);
    stream_open(&sampler->shared->stream, problem, plan);
}

const struct test_case *sampler_next(struct sampler *sampler) {
    struct outcome death = {0};
    if (!sampler->problem->domain.generate)
        return NULL;
    if (sampler->worker.pid)
        worker_resume(&sampler->worker);
    else
        worker_start(&sampler->worker, serve, sampler->shared);
    const enum worker_event event = worker_wait(&sampler->worker, FOR_EVER, &death);
    if (event == WORKER_PAUSED)
        return sampler->shared->is_made ? (const void *)sampler->shared->input : NULL;
    worker_stop(&sampler->worker);
    sampler->shared->stream.plan.avoids_core = true;
    return NULL;
}

void sampler_close(struct sampler *sampler) {
    worker_stop(&sampler->worker);
    free_shared(sampler->shared, sampler->shared_bytes);
}

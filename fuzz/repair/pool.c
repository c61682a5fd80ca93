#include "repair/pool.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/process.h"
#include "search/campaign/sampler.h"

enum {
    MAX_KNOWN = 160,
    NEW_CASES = 96,
    WIDE_DRAWS = 160,
    PLANTINGS = 3,
    LONGEST_TEXT = 200000,
    SPARE_PROBES = 64
};

/* For cases with large values, on which a naive reference may be slow. */
static const double WIDE_SECONDS = 0.4;

bool have_one_answer(const struct probe *a, const struct probe *b) {
    return strcmp(buffer_text(&a->expected), buffer_text(&b->expected)) == 0;
}

static int count_alike(const struct pool *pool, const struct probe *probe) {
    int alike = 0;
    for (int i = 0; i < pool->count; i++)
        alike += have_one_answer(probe, &pool->probes[i]);
    return alike;
}

/* Cases are cheap to make, so one common answer need not fill the pool. */
static void drop_largest_alike(struct pool *pool, struct probe *largest) {
    for (struct probe *other = pool->probes; other < pool->probes + pool->count; other++)
        if (!other->is_essential && have_one_answer(other, largest) &&
            pool->problem->domain.shrinker.compare(other->input, largest->input) > 0)
            largest = other;
    probe_free(largest);
    *largest = pool->probes[--pool->count];
}

void pool_add(struct pool *pool, const struct test_case *input, enum effort effort) {
    const struct problem *problem = pool->problem;
    struct probe probe = {.text = case_text(problem, input),
                          .is_essential = effort == EFFORT_FINAL,
                          .is_killer = effort == EFFORT_FINAL && pool->ordered > 0,
                          .surprise = 4,
                          .right_steps = 1000000,
                          .seconds = 0.25};
    struct error ignored;
    bool is_wanted =
        pool->count < MAX_PROBES && (probe.text.length < LONGEST_TEXT || probe.is_essential);
    for (int i = 0; is_wanted && i < pool->count; i++)
        is_wanted = probe.is_essential > pool->probes[i].is_essential ||
                    strcmp(buffer_text(&pool->probes[i].text), buffer_text(&probe.text)) != 0;
    if (is_wanted && case_answer(problem, input, effort, &probe.expected, &ignored) == REPLY_YES) {
        probe.input = case_clone(problem, input);
        pool->probes[pool->count++] = probe;
        const int max_alike = problem->domain.sampling.max_alike;
        if (max_alike > 0 && !probe.is_essential && count_alike(pool, &probe) > max_alike)
            drop_largest_alike(pool, &pool->probes[pool->count - 1]);
    } else {
        probe_free(&probe);
    }
}

/* The smaller a case, the likelier it is to meet only one of several faults. */
static void cut_down(const struct problem *problem, struct rng *rng, struct test_case *input) {
    g_autofree struct test_case *candidate = case_new(problem);
    for (int cuts = rng_below(rng, problem->domain.sampling.max_cuts); cuts > 0; cuts--) {
        const struct shrink_pass *pass =
            &problem->domain.shrinker
                 .passes[rng_below(rng, (int)problem->domain.shrinker.pass_count)];
        case_copy(problem, candidate, input);
        if (!pass->is_cosmetic && !pass->uses_core && pass->apply(candidate, rng_below(rng, 6)) &&
            problem->domain.shrinker.complete(problem, candidate) &&
            problem->domain.shrinker.compare(candidate, input) < 0)
            case_copy(problem, input, candidate);
    }
}

static int by_simplicity(const void *a, const void *b, void *pool) {
    return ((const struct pool *)pool)
        ->problem->domain.shrinker.compare(((const struct probe *)a)->input,
                                           ((const struct probe *)b)->input);
}

static bool has_room(const struct pool *pool, double deadline) {
    return pool->count < MAX_PROBES - SPARE_PROBES && seconds_now() < deadline &&
           !was_interrupted();
}

void pool_fill(struct pool *pool, const struct test_case *failing, const struct case_list *known,
               struct stream_plan stream, double deadline) {
    const struct problem *problem = pool->problem;
    g_autofree struct test_case *neighbour = case_new(problem);
    struct rng rng = rng_for(stream.seed, 1);
    struct sampler sampler;
    pool_add(pool, failing, EFFORT_FINAL);
    for (size_t i = 0; i < known->count && pool->count < MAX_KNOWN && seconds_now() < deadline; i++)
        if (case_is_small(problem, known->items[i]))
            pool_add(pool, known->items[i], EFFORT_HURRIED);
    stream.is_small = true;
    const struct sampling *sampling = &problem->domain.sampling;
    const int wanted = sampling->cases ? sampling->cases : NEW_CASES;
    sampler_open(&sampler, problem, stream, (uint64_t)wanted);
    for (int i = 0; i < wanted && problem->domain.generate && has_room(pool, deadline); i++) {
        case_copy(problem, neighbour, failing);
        const struct test_case *input = i % 3 ? sampler_next(&sampler, deadline) : NULL;
        if (i % 3 == 0 && problem->domain.mutate(problem, &rng, neighbour, i % 2))
            input = neighbour;
        if (input && i % 6 != 0 && i % 6 != 5 && sampling->max_cuts > 0) {
            case_copy(problem, neighbour, input);
            cut_down(problem, &rng, neighbour);
            input = neighbour;
        }
        if (input)
            pool_add(pool, input, EFFORT_HURRIED);
    }
    for (int i = 0; i < pool->count; i++)
        pool->probes[i].surprise = log2((pool->count + 2.0) / count_alike(pool, &pool->probes[i]));
    qsort_r(pool->probes, (size_t)pool->count, sizeof *pool->probes, by_simplicity, pool);
    sampler_close(&sampler);
}

void pool_widen(struct pool *pool, struct rng *rng) {
    const struct problem *problem = pool->problem;
    const double deadline = seconds_now() + WIDE_SECONDS;
    struct error ignored;
    if (!problem->domain.generate || problem->domain.sampling.cases > WIDE_DRAWS)
        return;
    g_autofree struct test_case *input = case_new(problem);
    for (int i = 0; i < WIDE_DRAWS && has_room(pool, deadline); i++)
        if (problem->domain.generate(problem, rng, ANY_SHORT_CASE, input, &ignored) == REPLY_YES)
            pool_add(pool, input, EFFORT_HURRIED);
}

void pool_plant(struct pool *pool, const struct test_case *failing, const struct mentions *mentions,
                struct rng *rng) {
    const struct problem *problem = pool->problem;
    const double deadline = seconds_now() + WIDE_SECONDS;
    const int hosts = pool->count;
    if (!problem->domain.shaping.plant || !problem->domain.generate)
        return;
    g_autofree struct test_case *input = case_new(problem);
    for (int round = 0; round < PLANTINGS; round++)
        for (uint64_t i = 0; i < 3 * mentions->number_count && has_room(pool, deadline); i++) {
            case_copy(problem, input, round ? pool->probes[rng_below(rng, hosts)].input : failing);
            if (problem->domain.shaping.plant(problem, rng, input,
                                              mentions->numbers[i / 3] + (int)(i % 3) - 1))
                pool_add(pool, input, EFFORT_HURRIED);
        }
}

void pool_free(struct pool *pool) {
    for (int i = 0; i < pool->count; i++)
        probe_free(&pool->probes[i]);
}

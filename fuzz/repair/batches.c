#include "repair/batches.h"

#include <glib.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Most faults need no costlier edit, so the first build can leave the rest out. */
static const double USUAL_COST = 2.95;
/* How far to look past the first complete edit, for others that are as simple. */
static const double COST_MARGIN = 0.15;

enum { LONGEST_CHUNK = 1024, OWN_BUILDS = MAX_BATCHES - 1 };

struct chunk {
    struct schedule schedule;
    const struct edit *edits[LONGEST_CHUNK];
    size_t count;
    double until;
    _Atomic size_t next;
    _Atomic double costliest;
    struct score scores[LONGEST_CHUNK];
};

static void add_edit(struct batch *batch, const struct edit *edit, enum method method) {
    batch->edits = grow((void *)batch->edits, batch->count, sizeof(void *));
    batch->edits[batch->count++] = edit;
    batch->method = method;
}

/* `used` has the bytes that each function of each batch has taken. */
static void add_variant(struct batch *batches, size_t first, int *used,
                        const struct outline *outline, const struct edit *edit) {
    const int room = outline->dialect->switching->function_bytes;
    const size_t most = outline->dialect->switching->max_variants;
    const int bytes = 20 + variant_bytes(outline, edit);
    used += (edit->function - outline->nodes) * MAX_BATCHES;
    for (size_t i = first; i < OWN_BUILDS; i++)
        if (batches[i].count < most && (used[i] == 0 || used[i] + bytes <= room)) {
            used[i] += bytes;
            add_edit(&batches[i], edit, METHOD_SWITCHED);
            return;
        }
}

static void deal(const struct outline *outline, struct edit *const *edits, size_t count,
                 struct batch *batches, size_t first) {
    g_autofree int *used = allocate(outline->node_count * MAX_BATCHES * sizeof *used);
    for (size_t i = 0; i < count; i++) {
        const enum method method = method_for(outline, edits[i]);
        const size_t earliest = first || edits[i]->is_in_library ||
                                (edits[i]->cost > USUAL_COST && !starts_slowly(outline));
        if (method == METHOD_SWITCHED)
            add_variant(batches, earliest, used, outline, edits[i]);
        else
            add_edit(&batches[method == METHOD_REBUILT ? OWN_BUILDS : earliest], edits[i], method);
    }
}

void plan_batches(const struct edits *edits, struct batch batches[MAX_BATCHES]) {
    struct edit **all = allocate((edits->count + 1) * sizeof(void *));
    for (size_t i = 0; i < edits->count; i++)
        all[i] = &edits->items[i];
    deal(edits->outline, all, edits->count, batches, 0);
    free((void *)all);
}

static int by_cost(const void *a, const void *b) {
    return compare_costs(*(struct edit *const *)a, *(struct edit *const *)b);
}

void reorder_batches(struct edits *edits, struct batch batches[MAX_BATCHES],
                     const double *discounts) {
    for (struct edit *edit = edits->items; edit < edits->items + edits->count; edit++)
        edit->cost -= discounts[edit->line];
    for (struct batch *batch = batches; batch < batches + MAX_BATCHES; batch++)
        if (batch->count > 0)
            qsort((void *)batch->edits, batch->count, sizeof(void *), by_cost);
}

void focus_batches(struct edits *edits, struct batch batches[MAX_BATCHES],
                   const double *discounts) {
    struct edit **later = allocate((edits->count + 1) * sizeof(void *));
    size_t count = 0;
    for (struct batch *batch = batches + 1; batch < batches + OWN_BUILDS; batch++) {
        for (size_t i = 0; i < batch->count; i++, count++) {
            later[count] = &edits->items[batch->edits[i] - edits->items];
            later[count]->cost -= discounts[later[count]->line];
        }
        batch_close(batch);
        *batch = (struct batch){0};
    }
    qsort((void *)later, count, sizeof(void *), by_cost);
    deal(edits->outline, later, count, batches, 1);
    free((void *)later);
}

static void stop_workers(struct batch *batch) {
    for (int i = 0; batch->workers && i < batch->mutants.setup->jobs; i++)
        worker_stop(&batch->workers[i]);
}

bool batch_build(struct batch *batch, const struct mutant_setup *setup,
                 const struct outline *outline, const struct edit *const *extras,
                 size_t extra_count, double deadline) {
    const struct edit **edits = allocate((batch->count + extra_count) * sizeof(void *));
    size_t count = 0;
    for (size_t i = 0; i < extra_count;
         i++) /* first, since a build that is too large loses its last */
        if (method_for(outline, extras[i]) == batch->method)
            edits[count++] = extras[i];
    for (size_t i = 0; i < batch->count; i++)
        if (!is_among(extras, extra_count, batch->edits[i]))
            edits[count++] = batch->edits[i];
    if (batch->state == BATCH_UNBUILT) {
        batch->workers = allocate((size_t)setup->jobs * sizeof *batch->workers);
        batch->chunk = allocate_shared(sizeof *batch->chunk);
    } else {
        stop_workers(batch);
        mutants_close(&batch->mutants);
    }
    batch->state = mutants_open(&batch->mutants, setup, outline, edits, count, deadline)
                       ? BATCH_BUILT
                       : BATCH_BROKEN;
    free((void *)edits);
    return batch->state == BATCH_BUILT;
}

struct job {
    struct batch *batch;
    const struct pool *pool;
};

static void score_chunk(struct batch *batch, const struct pool *pool) {
    struct chunk *chunk = batch->chunk;
    const struct schedule *schedule = &chunk->schedule;
    trace_reach(&batch->mutants, &schedule->base, &pool->probes[schedule->probes[0]]);
    for (size_t index = chunk->next;
         index < chunk->count && chunk->edits[index]->cost <= chunk->costliest;
         index = chunk->next) {
        if (!atomic_compare_exchange_strong(&chunk->next, &index, index + 1))
            continue;
        score_edit(&batch->mutants, pool, schedule, chunk->edits[index], &chunk->scores[index]);
        if (chunk->scores[index].is_complete)
            chunk->costliest =
                min_double(chunk->costliest, chunk->edits[index]->cost + COST_MARGIN);
        if (chunk->scores[index].killer) /* the schedule is better for a change */
            chunk->costliest = 0;
        if (seconds_now() > chunk->until)
            return;
    }
}

static void work(void *context) {
    const struct job *job = context;
    for (;; worker_pause())
        score_chunk(job->batch, job->pool);
}

size_t batch_score(struct batch *batch, const struct pool *pool, const struct chunk_plan *plan) {
    struct chunk *chunk = batch->chunk;
    struct worker *workers = batch->workers;
    const int jobs = batch->mutants.setup->jobs;
    if (batch->known_probes != pool->count)
        stop_workers(batch);
    batch->known_probes = pool->count;
    chunk->schedule = *plan->schedule;
    chunk->until = plan->until;
    chunk->count = min_size(plan->count, LONGEST_CHUNK);
    memcpy((void *)chunk->edits, (const void *)plan->edits, chunk->count * sizeof(void *));
    chunk->next = 0;
    chunk->costliest = plan->costliest;
    for (int i = 0; i < jobs; i++)
        if (workers[i].pid)
            worker_resume(&workers[i]);
        else
            worker_start(&workers[i], work, &(struct job){.batch = batch, .pool = pool});
    for (int i = 0; i < jobs; i++)
        if (worker_wait(&workers[i], plan->deadline, &(struct outcome){0}) == WORKER_BUSY)
            worker_stop(&workers[i]);
    /* A worker that died at once must not bring the same edit round for ever. */
    if (chunk->next == 0)
        chunk->scores[chunk->next++] = (struct score){0};
    return chunk->next;
}

struct score *score_in(const struct batch *batch, size_t index) {
    return &batch->chunk->scores[index];
}

void batch_close(struct batch *batch) {
    if (batch->state != BATCH_UNBUILT) {
        stop_workers(batch);
        mutants_close(&batch->mutants);
        free_shared(batch->chunk, sizeof *batch->chunk);
    }
    free(batch->workers);
    free((void *)batch->edits);
}

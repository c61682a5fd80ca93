#include "repair/batches.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* A batch is as large as compiles in a few seconds, and as a Java method may be. */
enum {
    MOST_VARIANTS = 5500,
    MOST_CPP_VARIANTS = 3600,
    JAVA_FUNCTION_BYTES = 75000,
    FUNCTION_BYTES = 250000
};

/* Most faults need no costlier edit, so the first build can leave the rest out. Not so for
 * Java, whose compiler takes longer to start than to compile. */
static const double USUAL_COST = 2.95;

/* How far to look past the first complete edit, for others that are as simple. */
static const double COST_MARGIN = 0.15;

enum { LONGEST_STRETCH = 1024, OWN_BUILDS = MOST_BATCHES - 1 };

struct stretch {
    struct lineup lineup;
    const struct edit *edits[LONGEST_STRETCH];
    size_t count;
    double until;
    _Atomic size_t next;
    _Atomic double costliest;
    struct score scores[LONGEST_STRETCH];
};

static void add_edit(struct batch *batch, const struct edit *edit, enum method method) {
    batch->edits = grow((void *)batch->edits, batch->count, sizeof(void *));
    batch->edits[batch->count++] = edit;
    batch->method = method;
}

/* `used` has the bytes that each function of each batch has taken. */
static void add_variant(struct batch *batches, size_t first, int *used,
                        const struct outline *outline, const struct edit *edit) {
    const int room = outline->syntax == SYNTAX_JAVA ? JAVA_FUNCTION_BYTES : FUNCTION_BYTES;
    const size_t most = outline->syntax == SYNTAX_CPP ? MOST_CPP_VARIANTS : MOST_VARIANTS;
    const int bytes = 20 + variant_bytes(outline, edit);
    used += (edit->function - outline->nodes) * MOST_BATCHES;
    for (size_t i = first; i < OWN_BUILDS; i++)
        if (batches[i].count < most && (used[i] == 0 || used[i] + bytes <= room)) {
            used[i] += bytes;
            add_edit(&batches[i], edit, METHOD_SWITCHED);
            return;
        }
}

static void deal(const struct outline *outline, struct edit *const *edits, size_t count,
                 struct batch *batches, size_t first) {
    int *used = allocate(outline->node_count * MOST_BATCHES * sizeof *used);
    for (size_t i = 0; i < count; i++) {
        const enum method method = method_for(outline, edits[i]);
        const size_t earliest =
            first || (edits[i]->cost > USUAL_COST && outline->syntax != SYNTAX_JAVA);
        if (method == METHOD_SWITCHED)
            add_variant(batches, earliest, used, outline, edits[i]);
        else
            add_edit(&batches[method == METHOD_REBUILT ? OWN_BUILDS : earliest], edits[i], method);
    }
    free(used);
}

void plan_batches(const struct edits *edits, struct batch batches[MOST_BATCHES]) {
    struct edit **all = allocate((edits->count + 1) * sizeof(void *));
    for (size_t i = 0; i < edits->count; i++)
        all[i] = &edits->items[i];
    deal(edits->outline, all, edits->count, batches, 0);
    free((void *)all);
}

static int by_cost(const void *a, const void *b) {
    return compare_costs(*(struct edit *const *)a, *(struct edit *const *)b);
}

void focus_batches(struct edits *edits, struct batch batches[MOST_BATCHES],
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
    for (int i = 0; batch->workers && i < batch->mutants.patient->jobs; i++)
        worker_stop(&batch->workers[i]);
}

bool batch_build(struct batch *batch, const struct patient *patient, const struct outline *outline,
                 const struct edit *const *guests, size_t guest_count, double deadline) {
    const struct edit **edits = allocate((batch->count + guest_count) * sizeof(void *));
    size_t count = 0;
    for (size_t i = 0; i < guest_count;
         i++) /* first, since a build that is too large loses its last */
        if (method_for(outline, guests[i]) == batch->method)
            edits[count++] = guests[i];
    for (size_t i = 0; i < batch->count; i++)
        if (!is_among(guests, guest_count, batch->edits[i]))
            edits[count++] = batch->edits[i];
    if (batch->state == BATCH_UNBUILT) {
        batch->workers = allocate((size_t)patient->jobs * sizeof *batch->workers);
        batch->stretch = allocate_shared(sizeof *batch->stretch);
    } else {
        stop_workers(batch);
        mutants_close(&batch->mutants);
    }
    batch->state = mutants_open(&batch->mutants, patient, outline, edits, count, deadline)
                       ? BATCH_BUILT
                       : BATCH_BROKEN;
    free((void *)edits);
    return batch->state == BATCH_BUILT;
}

struct job {
    struct batch *batch;
    const struct pool *pool;
};

static void score_stretch(struct batch *batch, const struct pool *pool) {
    struct stretch *stretch = batch->stretch;
    const struct lineup *lineup = &stretch->lineup;
    trace_reach(&batch->mutants, &lineup->base, &pool->probes[lineup->probes[0]]);
    for (size_t index = stretch->next;
         index < stretch->count && stretch->edits[index]->cost <= stretch->costliest;
         index = stretch->next) {
        if (!atomic_compare_exchange_strong(&stretch->next, &index, index + 1))
            continue;
        score_edit(&batch->mutants, pool, lineup, stretch->edits[index], &stretch->scores[index]);
        if (stretch->scores[index].is_complete)
            stretch->costliest =
                min_double(stretch->costliest, stretch->edits[index]->cost + COST_MARGIN);
        if (stretch->scores[index].trap) /* the lineup is better for a change */
            stretch->costliest = 0;
        if (seconds_now() > stretch->until)
            return;
    }
}

static void work(void *context) {
    const struct job *job = context;
    for (;; worker_pause())
        score_stretch(job->batch, job->pool);
}

size_t batch_score(struct batch *batch, const struct pool *pool, const struct stretch_plan *plan) {
    struct stretch *stretch = batch->stretch;
    struct worker *workers = batch->workers;
    const int jobs = batch->mutants.patient->jobs;
    if (batch->known_probes != pool->count)
        stop_workers(batch);
    batch->known_probes = pool->count;
    stretch->lineup = *plan->lineup;
    stretch->until = plan->until;
    stretch->count = min_size(plan->count, LONGEST_STRETCH);
    memcpy((void *)stretch->edits, (const void *)plan->edits, stretch->count * sizeof(void *));
    stretch->next = 0;
    stretch->costliest = plan->costliest;
    for (int i = 0; i < jobs; i++)
        if (workers[i].pid)
            worker_resume(&workers[i]);
        else
            worker_start(&workers[i], work, &(struct job){batch, pool});
    for (int i = 0; i < jobs; i++)
        if (worker_wait(&workers[i], plan->deadline, &(struct outcome){0}) == WORKER_BUSY)
            worker_stop(&workers[i]);
    /* A worker that died at once must not bring the same edit round for ever. */
    if (stretch->next == 0)
        stretch->scores[stretch->next++] = (struct score){0};
    return stretch->next;
}

struct score *score_in(const struct batch *batch, size_t index) {
    return &batch->stretch->scores[index];
}

void batch_close(struct batch *batch) {
    if (batch->state != BATCH_UNBUILT) {
        stop_workers(batch);
        mutants_close(&batch->mutants);
        free_shared(batch->stretch, sizeof *batch->stretch);
    }
    free(batch->workers);
    free((void *)batch->edits);
}

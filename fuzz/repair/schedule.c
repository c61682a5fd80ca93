#include "repair/schedule.h"

#include <stdlib.h>
#include <string.h>

#include "base/process.h"

/* What one good edit may cost to try on all the probes. */
static const double POOL_SECONDS = 0.8;

/* What a run costs before its first step, in steps. */
enum { STARTING_EFFORT = 4000 };

/* Most edits fail one of the first few probes, which are quicker than killers. */
enum { KILLERS_START = 6 };

/* Most edits run about as long as the original, unless they are stopped first. */
static double effort_of(const struct probe *probe) {
    return min_double(probe->steps, 4.0 * probe->right_steps) + probe->right_steps +
           STARTING_EFFORT;
}

static int by_effort(const void *a, const void *b, void *context) {
    const struct probe *probes = context;
    const int first = *(const int *)a;
    const int second = *(const int *)b;
    const double order = effort_of(&probes[first]) - effort_of(&probes[second]);
    if (order != 0)
        return order < 0 ? -1 : 1;
    return first - second;
}

/* A wrong run may have stopped early, or gone on and on. Passing runs of larger cases with the same
 * answer are the best guide; failing that, any run on a simpler case. */
static int guess_right_steps(const struct pool *pool, const struct probe *probe) {
    int of_peers = 0;
    int of_smaller = probe->steps;
    for (int i = 0; i < pool->ordered && !probe->passes; i++) {
        const struct probe *other = &pool->probes[pool->order[i]];
        if (other < probe)
            of_smaller = max_int(of_smaller, other->steps);
        if (other->passes && other > probe && have_one_answer(other, probe))
            of_peers = max_int(of_peers, other->steps);
    }
    return of_peers ? min_int(of_peers, of_smaller) : of_smaller;
}

struct marks mark_original(struct mutants *mutants, struct pool *pool, double deadline) {
    struct marks marks = {{0}};
    double seconds[2] = {0, 0}; /* of the failing, and of the passing */
    int kept = 0;
    pool->ordered = 0;
    for (int i = 0; i < pool->count && !was_interrupted(); i++)
        if ((pool->probes[i].is_essential || seconds_now() < deadline) &&
            run_original(mutants, &pool->probes[i]))
            pool->order[pool->ordered++] = i;
    for (int i = 0; i < pool->ordered; i++)
        pool->probes[pool->order[i]].right_steps =
            guess_right_steps(pool, &pool->probes[pool->order[i]]);
    qsort_r(pool->order, (size_t)pool->ordered, sizeof *pool->order, by_effort, pool->probes);
    for (int i = 0; i < pool->ordered; i++) {
        const struct probe *probe = &pool->probes[pool->order[i]];
        if (seconds[probe->passes] > POOL_SECONDS / 2 && !probe->is_essential)
            continue;
        seconds[probe->passes] += probe->seconds;
        marks.of[pool->order[i]] = probe->passes ? MARK_PASSES : MARK_FAILS;
        pool->order[kept++] = pool->order[i];
    }
    pool->ordered = kept;
    return marks;
}

/* The probes that have one mark, as they join a schedule. */
struct queue {
    enum mark mark;
    int next;      /* in the pool's order */
    double effort; /* up to and with that one, or FOR_EVER at the end */
};

static void advance(struct queue *queue, const struct marks *marks, const struct pool *pool) {
    while (++queue->next < pool->ordered && marks->of[pool->order[queue->next]] != queue->mark)
        continue;
    queue->effort = queue->next < pool->ordered
                        ? queue->effort + effort_of(&pool->probes[pool->order[queue->next]])
                        : FOR_EVER;
}

static void take_next(struct schedule *schedule, const struct pool *pool, struct queue *queue) {
    schedule->probes[schedule->count++] = pool->order[queue->next];
    advance(queue, &schedule->marks, pool);
}

static void move_forward(struct schedule *schedule, int from, int to) {
    const int index = schedule->probes[from];
    memmove(&schedule->probes[to + 1], &schedule->probes[to], (size_t)(from - to) * sizeof index);
    schedule->probes[to] = index;
}

void schedule_probes(struct schedule *schedule, const struct pool *pool, int target) {
    struct queue failing = {.mark = MARK_FAILS, .next = -1};
    struct queue passing = {.mark = MARK_PASSES, .next = -1};
    struct queue unknown = {.mark = MARK_UNKNOWN, .next = -1};
    advance(&failing, &schedule->marks, pool);
    advance(&passing, &schedule->marks, pool);
    advance(&unknown, &schedule->marks, pool);
    schedule->count = 0;
    if (failing.effort == FOR_EVER)
        return;
    take_next(schedule, pool, &failing);
    while (min_double(failing.effort, passing.effort) < FOR_EVER)
        take_next(schedule, pool, passing.effort <= failing.effort ? &passing : &failing);
    int passes = 0;
    for (int i = 0; i < schedule->count; i++)
        passes += schedule->marks.of[schedule->probes[i]] == MARK_PASSES;
    schedule->trust = min_double(0.2 + 4.0 * passes / schedule->count, 2.5);
    while (unknown.effort < FOR_EVER)
        take_next(schedule, pool, &unknown);
    for (int i = KILLERS_START, killers = 0; i < schedule->count; i++)
        if (pool->probes[schedule->probes[i]].is_killer)
            move_forward(schedule, i, KILLERS_START + killers++);
    for (int i = 1; i < schedule->count; i++)
        if (schedule->probes[i] == target)
            move_forward(schedule, i, 0);
}

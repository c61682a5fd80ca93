#include "check/climb.h"

#include <math.h>
#include <string.h>

#include "domain/designs.h"
#include "run/meter.h"

/* Processor time is too coarse for the first scales, where work cannot be counted. */
static const int64_t SCALES[] = {200, 1600, 12800};
enum { FRESH_DESIGNS = 12, KEPT_DESIGNS = 16 };

/* What is tried on a design of full size. A small one cannot show that a count has room left, nor
 * collisions in a runtime whose work is not counted. */
static const enum design_step LAST_STEPS[] = {DESIGN_STRETCHED, DESIGN_COLLIDING};

/* A scale is left after so many steps with no gain, or so long, or once a run is cut off. */
enum { PATIENCE = 150 };
static const double SECONDS_A_SCALE = 1.2, SECONDS_A_RUN = 0.15, GAIN = 1.1;

/* A little over 1, so that one large test beats many of them, as it does under a bound on a sum. */
static const double SIZE_POWER = 1.15;

struct climb {
    const struct subject *subject;
    struct rng rng;
    double deadline;
    size_t level;
    int steps, stale_steps, last_steps_left;
    double seconds;
    bool is_cut_off, goes_by_clock;
    double least_work; /* which is what it does whatever the input */

    struct design best, kept[KEPT_DESIGNS], largest;
    double best_work, best_size;
    size_t kept_count;
    float most[METER_PLACES];
};

static void begin_level(struct climb *climb, size_t level) {
    climb->level = climb->goes_by_clock ? COUNT_OF(SCALES) - 1 : level;
    climb->steps = climb->stale_steps = 0;
    climb->seconds = climb->best_work = 0;
    climb->kept_count = 0;
    climb->is_cut_off = false;
    if (level == 0)
        climb->best.site_count = 0;
    memset(climb->most, 0, sizeof climb->most);
}

struct climb *climb_start(const struct subject *subject, uint64_t seed, double deadline) {
    struct climb *climb = allocate(sizeof *climb);
    climb->subject = subject;
    climb->rng = rng_for(seed, 0);
    climb->deadline = deadline;
    climb->least_work = FOR_EVER;
    begin_level(climb, 0);
    return climb;
}

static double merit(const struct climb *climb, double work, double size) {
    return (work - climb->least_work + 1) / size;
}

static bool heats_a_place(struct climb *climb, const uint32_t *counts, double size) {
    const float far_more = 2;
    const float least = (float)((double)SCALES[climb->level] / size);
    bool is_hotter = false;
    for (size_t i = 0; counts && i < METER_PLACES; i++) {
        const float heat = counts[i] ? (float)(counts[i] / size) : 0;
        is_hotter |= heat > far_more * climb->most[i] && heat > least;
        climb->most[i] = fmaxf(climb->most[i], heat);
    }
    return is_hotter;
}

static void weigh(struct climb *climb, const struct design *design, const struct test_case *input) {
    const struct subject *subject = climb->subject;
    AUTO_BUFFER text = case_text(subject->problem, input);
    const struct measurement run =
        program_measure(subject->program, &text,
                        (struct limits){.cpu_seconds = SECONDS_A_RUN,
                                        .memory_bytes = subject->memory_bytes,
                                        .deadline = climb->deadline,
                                        .lacks_grace = true});
    const double size = pow(max_double((double)design->values, (double)design->scale), SIZE_POWER);
    climb->goes_by_clock = !run.counts;
    climb->least_work = min_double(climb->least_work, run.work);
    const double best = climb->best_work > 0 ? merit(climb, climb->best_work, climb->best_size) : 0;
    if (heats_a_place(climb, run.counts, size))
        climb->kept[climb->kept_count++ % KEPT_DESIGNS] = *design;
    if (merit(climb, run.work, size) < best)
        return;
    if (merit(climb, run.work, size) > GAIN * best)
        climb->stale_steps = 0;
    climb->is_cut_off = !run.has_ended && climb->steps > 1 && run.work > 2 * climb->least_work;
    climb->best = *design;
    climb->best_work = run.work;
    climb->best_size = size;
}

static bool redesign(struct climb *climb, enum design_step step, int64_t scale,
                     struct design *design, struct test_case *input) {
    const struct problem *problem = climb->subject->problem;
    return problem->domain.shaping.design(problem, &climb->rng, (int)step, scale, design, input);
}

static void try_another(struct climb *climb, struct test_case *input) {
    const double started = seconds_now();
    const int kept = (int)min_size(climb->kept_count, KEPT_DESIGNS);
    const bool is_carried_up = climb->steps == 0 && climb->best.site_count > 0;
    const bool is_fresh =
        climb->best.site_count == 0 || (climb->level == 0 && climb->steps < FRESH_DESIGNS);
    struct design design = kept > 0 && rng_one_in(&climb->rng, 3)
                               ? climb->kept[rng_below(&climb->rng, kept)]
                               : climb->best;
    climb->steps++;
    climb->stale_steps++;
    const enum design_step step = is_fresh ? DESIGN_ANEW : DESIGN_VARIED;
    if (redesign(climb, is_carried_up ? DESIGN_RESIZED : step, SCALES[climb->level], &design,
                 input))
        weigh(climb, &design, input);
    climb->seconds += min_double(seconds_now() - started, SECONDS_A_SCALE / 4); /* as for a build */
}

bool climb_step(struct climb *climb, struct test_case *input) {
    if (climb->last_steps_left > 0) {
        struct design design = climb->largest;
        return redesign(climb, LAST_STEPS[--climb->last_steps_left], FULL_SCALE, &design, input);
    }
    if (climb->stale_steps < PATIENCE && climb->seconds < SECONDS_A_SCALE && !climb->is_cut_off) {
        try_another(climb, input);
        return false;
    }
    climb->largest = climb->best;
    begin_level(climb, climb->is_cut_off ? 0 : (climb->level + 1) % COUNT_OF(SCALES));
    const bool is_made = redesign(climb, DESIGN_RESIZED, FULL_SCALE, &climb->largest, input);
    climb->last_steps_left = is_made ? COUNT_OF(LAST_STEPS) : 0;
    return is_made;
}

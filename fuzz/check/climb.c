#include "check/climb.h"

#include <math.h>
#include <string.h>

#include "check/covering.h"
#include "domain/designs.h"

/* Processor time is too coarse for the first scales, where work cannot be counted. */
static const int64_t SCALES[] = {200, 1600, 12800};
enum { FRESH_DESIGNS = 12, KEPT_DESIGNS = 16 };

/* What is tried on a design of full size. A small one cannot show that a count has room left, nor
 * collisions in a runtime whose work is not counted. */
static const enum design_step LAST_STEPS[] = {DESIGN_STRETCHED, DESIGN_COLLIDING};

/* A scale is left after so many steps with no gain, or so long, or once a run is cut off. */
enum { PATIENCE = 150 };
static const double SECONDS_A_SCALE = 1.2, GAIN = 1.1;
/* Plain cases come first, since a failure that comes at once should not wait for another build. */
static const double SECONDS_BEFORE_CLIMBING = 1;

/* A little over 1, so that one large test beats many of them, as it does under a bound on a sum. */
static const double SIZE_POWER = 1.15;

struct climb {
    struct scout scout;
    struct rng rng;
    double started, climbed, step_started; /* in this worker */
    bool has_begun, is_being_judged;
    size_t level;
    int steps, stale_steps, last_steps_left;
    double seconds;
    bool is_cut_off, goes_by_clock;
    double time_limit;
    bool has_met_slow; /* a run of a small design was cut off */
    double least_work; /* which is what it does whatever the input */

    struct design latest, best, kept[KEPT_DESIGNS], largest;
    double best_work, best_size;
    struct design
        heaviest; /* whatever its size, since a dense input may be one change from a far costlier */
    double most_work;
    size_t kept_count;
    float most[METER_PLACES];
};

static void begin_level(struct climb *climb, size_t level) {
    climb->level = climb->goes_by_clock ? COUNT_OF(SCALES) - 1 : level;
    climb->steps = climb->stale_steps = 0;
    climb->seconds = climb->best_work = climb->most_work = 0;
    climb->kept_count = 0;
    climb->is_cut_off = false;
    if (level == 0)
        climb->best.site_count = 0;
    memset(climb->most, 0, sizeof climb->most);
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

static void end_step(struct climb *climb) {
    const double seconds = seconds_now() - climb->step_started;
    climb->climbed += seconds;
    climb->seconds += min_double(seconds, SECONDS_A_SCALE / 4); /* as for a build */
}

static void learn(const struct assignment *assignment) {
    struct climb *climb = (struct climb *)assignment->plan->scout;
    const struct measurement run = assignment->worker.slot->outcome.measurement;
    const struct design *design = &climb->latest;
    end_step(climb);
    const double size = pow(max_double((double)design->values, (double)design->scale), SIZE_POWER);
    climb->goes_by_clock = !run.counts;
    climb->least_work = min_double(climb->least_work, run.work);
    const double best = climb->best_work > 0 ? merit(climb, climb->best_work, climb->best_size) : 0;
    if (run.work > climb->most_work) {
        climb->most_work = run.work;
        climb->heaviest = *design;
    }
    if (heats_a_place(climb, run.counts, size))
        climb->kept[climb->kept_count++ % KEPT_DESIGNS] = *design;
    if (merit(climb, run.work, size) < best)
        return;
    if (merit(climb, run.work, size) > GAIN * best)
        climb->stale_steps = 0;
    climb->is_cut_off = !run.has_ended && climb->steps > 1 && run.work > 2 * climb->least_work;
    climb->has_met_slow |= climb->is_cut_off;
    climb->best = *design;
    climb->best_work = run.work;
    climb->best_size = size;
}

static bool redesign(const struct assignment *assignment, enum design_step step, int64_t scale,
                     struct design *design) {
    const struct problem *problem = assignment->plan->subject->problem;
    return problem->domain.shaping.design(problem, &((struct climb *)assignment->plan->scout)->rng,
                                          (int)step, scale, design,
                                          slot_input(assignment->worker.slot));
}

static bool make_another(struct climb *climb, const struct assignment *assignment) {
    const int kept = (int)min_size(climb->kept_count, KEPT_DESIGNS);
    const bool is_carried_up = climb->steps == 0 && climb->best.site_count > 0;
    const bool is_fresh =
        climb->best.site_count == 0 || (climb->level == 0 && climb->steps < FRESH_DESIGNS);
    climb->latest = kept > 0 && rng_one_in(&climb->rng, 3)
                        ? climb->kept[rng_below(&climb->rng, kept)]
                        : climb->best;
    if (climb->most_work > 0 && rng_one_in(&climb->rng, 4))
        climb->latest = climb->heaviest;
    climb->steps++;
    climb->stale_steps++;
    const enum design_step step = is_fresh ? DESIGN_ANEW : DESIGN_VARIED;
    return redesign(assignment, is_carried_up ? DESIGN_RESIZED : step, SCALES[climb->level],
                    &climb->latest);
}

static bool make_largest(struct climb *climb, const struct assignment *assignment) {
    if (climb->last_steps_left > 0) {
        climb->latest = climb->largest;
        return redesign(assignment, LAST_STEPS[--climb->last_steps_left], FULL_SCALE,
                        &climb->latest);
    }
    climb->largest = climb->best;
    begin_level(climb, climb->is_cut_off ? 0 : (climb->level + 1) % COUNT_OF(SCALES));
    const bool is_made = redesign(assignment, DESIGN_RESIZED, FULL_SCALE, &climb->largest);
    climb->last_steps_left = is_made ? COUNT_OF(LAST_STEPS) : 0;
    return is_made;
}

/* Of this worker's time. With no answers to compare, there is little else to look for; and a
 * program that has been slow is likely to be slower. */
static double share_for_climbing(const struct assignment *assignment) {
    enum { CLIMBER_EVERY = 3 };
    const struct campaign_plan *plan = assignment->plan;
    if (plan->cases || !plan->subject->problem->domain.shaping.design ||
        (assignment->worker.state->mode & MODE_HURRY) ||
        assignment->worker.slot->position < plan->required)
        return 0;
    const bool is_climber = assignment->job % CLIMBER_EVERY == 0;
    if (plan->subject->problem->oracle.has_no_answers || (plan->jobs > 1 && is_climber))
        return 0.8;
    const struct climb *climb = (const struct climb *)plan->scout;
    if (plan->jobs > 1)
        return 0;
    return climb->has_met_slow || assignment->worker.slot->slowest > climb->time_limit / 8 ? 0.7
                                                                                           : 0.35;
}

static enum proposal propose(const struct assignment *assignment) {
    const struct campaign_plan *plan = assignment->plan;
    struct climb *climb = (struct climb *)plan->scout;
    climb->climbed += climb->is_being_judged ? seconds_now() - climb->step_started : 0;
    climb->is_being_judged = false;
    climb->step_started = seconds_now();
    climb->started = climb->started > 0 ? climb->started : climb->step_started;
    if (climb->climbed >=
            share_for_climbing(assignment) *
                (climb->step_started - climb->started - assignment->worker.slot->building_seconds -
                 SECONDS_BEFORE_CLIMBING) ||
        !(climb->has_begun || has_time_to_build(assignment)))
        return PROPOSE_NOTHING;
    if (!climb->has_begun) {
        climb->rng = rng_for(plan->stream.seed + assignment->worker.slot->position, 0);
        make_countable(assignment, plan->subject->program);
        climb->step_started = seconds_now();
    }
    climb->has_begun = true;
    if (climb->last_steps_left > 0 || climb->stale_steps >= PATIENCE ||
        climb->seconds >= SECONDS_A_SCALE || climb->is_cut_off) {
        climb->is_being_judged = true;
        return make_largest(climb, assignment) ? PROPOSE_TO_JUDGE : PROPOSE_NOTHING;
    }
    if (make_another(climb, assignment))
        return PROPOSE_TO_METER;
    end_step(climb);
    return PROPOSE_NOTHING;
}

struct scout *climbing_scout(double time_limit) {
    struct climb *climb = allocate(sizeof *climb);
    climb->scout =
        (struct scout){.propose = propose, .learn = learn, .extra_mode = cover_now_and_then};
    climb->least_work = FOR_EVER;
    climb->time_limit = time_limit;
    return &climb->scout;
}

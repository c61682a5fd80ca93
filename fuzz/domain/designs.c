#include "domain/designs.h"

#include <math.h>

/* Room for a grid at the smallest scales, and for a few lists at the others. */
enum { LEAST_BUDGET = 50000, CHOICES_A_SCALE = 12, MAX_RESIZES = 14, LEADING_SITES = 4 };

/* Styles that pass are found where a rejection costs little. */
enum { FIRST_SCALE = 24 };

static bool run_with_room(const struct validator *validator, struct design *design, int64_t scale,
                          struct text_case *input) {
    const uint64_t budget =
        min_size(LEAST_BUDGET + CHOICES_A_SCALE * (size_t)scale, 3 * MAX_CHOICES / 2);
    return run_styles(validator, design, budget, 0, input);
}

/* A single value is most often a count or a parameter, whose extremes cost most. */
static void vary_single(struct rng *rng, struct site *site) {
    static const enum range ranges[] = {RANGE_AT_SCALE, RANGE_AT_SCALE, RANGE_AT_SCALE,
                                        RANGE_HIGH,     RANGE_HIGH,     RANGE_LOW,
                                        RANGE_LOW,      RANGE_SMALL};
    site->range = (uint8_t)ranges[rng_below(rng, COUNT_OF(ranges))];
    site->shape = SHAPE_RANDOM;
    site->variety = rng_one_in(rng, 4) ? (uint8_t)rng_below(rng, 256) : AT_THE_EXTREME;
}

static void vary_many(struct rng *rng, const struct site_record *record, struct site *site) {
    const int lot = rng_below(rng, 6);
    site->variety = (uint8_t)rng_below(rng, 256);
    if (lot == 0) {
        site->range = rng_one_in(rng, 2) ? RANGE_HIGH : RANGE_LOW;
        site->shape = SHAPE_RANDOM;
        site->variety = AT_THE_EXTREME;
    }
    if (lot == 1 || lot == 2)
        site->range = (uint8_t)rng_below(rng, RANGES);
    if (lot >= 2 && lot <= 4)
        site->shape = pick_telling_shape(rng, record);
}

static void vary(struct rng *rng, const struct study *study, struct design *design) {
    static const struct site_record unknown;
    for (int changes = 1 + rng_one_in(rng, 3), tries = 0; changes > 0 && tries < MAX_SITES;
         tries++) {
        const size_t index = (size_t)rng_below(rng, (int)design->site_count);
        struct site *site = &design->sites[index];
        if (site->hits == 0 || (site->hits == 1 && rng_one_in(rng, 2)))
            continue;
        /* A later count may be the larger, as of edges beside vertices. */
        site->scale = design->scale * (site->hits == 1 && index > 0 && rng_one_in(rng, 2) ? 3 : 1);
        if (site->hits == 1)
            vary_single(rng, site);
        else
            vary_many(rng, index < study->site_count ? &study->sites[index] : &unknown, site);
        changes--;
    }
}

/* A site whose scale was cut keeps its power of the whole, so that 1 stays 1. */
static struct design rescaled(const struct design *design, int64_t scale) {
    struct design result = *design;
    const double power = log((double)scale) / log((double)design->scale);
    result.scale = scale;
    for (struct site *site = result.sites; site < result.sites + result.site_count; site++)
        site->scale =
            site->scale == design->scale ? scale : (int64_t)pow((double)site->scale, power);
    return result;
}

/* The largest value that followed the scale, which a bound may have held far below it. */
static int64_t scale_reached(const struct design *design) {
    int64_t reached = 0;
    for (const struct site *site = design->sites; site < design->sites + design->site_count; site++)
        if (site->hits > 0 && site->range <= RANGE_AT_SCALE && site->last_value > reached)
            reached = site->last_value;
    return reached > 0 && reached < design->scale ? reached : design->scale;
}

/* Bisects the logarithm of the scale, between one that was valid and one that is not. */
static bool resize(const struct validator *validator, int64_t scale, struct design *design,
                   struct text_case *input) {
    const double near_enough = 1.15;
    struct design largest = *design;
    double refused = (double)scale;
    bool is_made = false;
    for (int tries = 0;
         tries < MAX_RESIZES && !was_interrupted() &&
         (tries == 0 || (refused > near_enough * (double)largest.scale && !was_cut_short()));
         tries++) {
        struct design larger =
            rescaled(design, tries == 0 ? scale : (int64_t)sqrt((double)largest.scale * refused));
        if ((is_made = run_with_room(validator, &larger, scale, input)))
            largest = larger;
        else
            refused = (double)scale_reached(&larger);
    }
    *design = largest;
    return is_made || run_with_room(validator, design, scale, input);
}

static bool stretch(struct rng *rng, struct design *design) {
    const size_t count = min_size(design->site_count, LEADING_SITES);
    const size_t first = (size_t)rng_below(rng, LEADING_SITES);
    for (size_t i = 0; i < count; i++) {
        struct site *site = &design->sites[(first + i) % count];
        if (site->hits != 1 || site->range == RANGE_HIGH)
            continue;
        *site = (struct site){.id = site->id,
                              .depth = site->depth,
                              .range = RANGE_HIGH,
                              .shape = SHAPE_RANDOM,
                              .variety = AT_THE_EXTREME};
        return true;
    }
    return false;
}

static bool collide(struct rng *rng, struct design *design) {
    const size_t first = (size_t)rng_below(rng, (int)design->site_count);
    for (size_t i = 0; i < design->site_count; i++) {
        struct site *site = &design->sites[(first + i) % design->site_count];
        if (site->hits < design->values / 8)
            continue;
        site->shape = SHAPE_COLLIDING;
        site->variety = (uint8_t)rng_below(rng, 256);
        return true;
    }
    return false;
}

static bool halve(struct design *design) {
    int64_t largest = 0;
    for (struct site *site = design->sites; site < design->sites + design->site_count; site++) {
        if (site->hits != 1 || site->last_value < LEAST_HALVED ||
            site->last_value > (int64_t)design->values)
            continue;
        *site = (struct site){.id = site->id,
                              .depth = site->depth,
                              .range = RANGE_AT_SCALE,
                              .shape = SHAPE_RANDOM,
                              .variety = AT_THE_EXTREME,
                              .scale = site->last_value / 2};
        largest = site->scale > largest ? site->scale : largest;
    }
    for (struct site *site = design->sites; site < design->sites + design->site_count; site++)
        site->scale = site->hits == 0 ? site->scale : (site->scale + 1) / 2;
    design->scale = largest;
    return largest > 0;
}

/* A change may break a condition between neighbours, which a change to the latest may mend. */
static bool vary_and_mend(const struct validator *validator, const struct study *study,
                          struct rng *rng, int64_t scale, struct design *design,
                          struct text_case *input) {
    enum { MENDS = 3, RECENT_DRAWS = 2 };
    const struct exchange *exchange = program_shared(&validator->program);
    vary(rng, study, design);
    for (int mends = 0; !run_with_room(validator, design, scale, input); mends++) {
        uint64_t draws = 0;
        if (mends == MENDS || (exchange->result & RESULT_OVER_BUDGET))
            return false;
        for (size_t i = 0; i < design->site_count; i++)
            draws = design->sites[i].last_draw > draws ? design->sites[i].last_draw : draws;
        for (struct site *site = design->sites; site < design->sites + design->site_count; site++)
            if (site->hits > 0 && draws - site->last_draw < RECENT_DRAWS)
                *site = (struct site){.id = site->id,
                                      .depth = site->depth,
                                      .range = rng_one_in(rng, 2) ? RANGE_HIGH : RANGE_FULL,
                                      .shape = SHAPE_ABOVE_PREVIOUS,
                                      .variety = (uint8_t)rng_below(rng, 256),
                                      .scale = site->scale};
    }
    return true;
}

bool run_design(const struct validator *validator, const struct study *study, struct rng *rng,
                enum design_step step, int64_t scale, struct design *design,
                struct text_case *input) {
    if (step == DESIGN_ANEW)
        return run_backwards(validator, study, rng,
                             (struct case_size){.scale = FIRST_SCALE, .is_wide = true}, input,
                             design) &&
               resize(validator, scale, design, input);
    if (design->site_count == 0)
        return false;
    if (step == DESIGN_RESIZED)
        return resize(validator, scale, design, input);
    if (step == DESIGN_HALVED)
        return halve(design) && run_styles(validator, design, MAX_CHOICES, 0, input);
    if (step == DESIGN_VARIED)
        return vary_and_mend(validator, study, rng, scale, design, input);
    return ((step == DESIGN_STRETCHED ? stretch : collide)(rng, design)) &&
           run_with_room(validator, design, scale, input);
}

/* Makes inputs by running a validator backwards, and learns what it wants.
 *
 * Each site draws in a style: a range and a shape. When the validator rejects a run, either its
 * last few choices are drawn again, or the sites that drew last get other styles. A study at the
 * start, always the same, counts which styles pass at each site, and which sites are counts: those
 * whose large values make a run outgrow its budget. After that, styles are picked by those counts.
 */
#ifndef SHARKFUZZ_DOMAIN_BACKWARDS_H
#define SHARKFUZZ_DOMAIN_BACKWARDS_H

#include "domain/drawing.h"

/* What is known of one of the validator's sites: how often each style was tried, and passed. */
struct site_record {
    uint32_t id, depth;
    float range_tries[RANGES], range_passes[RANGES], shape_tries[SHAPES], shape_passes[SHAPES];
    uint8_t varieties[SHAPES]; /* that last passed */
    int overruns;              /* of the budget, with a large value here: it may be a count */
    bool is_no_count;          /* a large value here has passed */
};

struct study {
    struct site_record sites[MAX_SITES];
    size_t site_count;
    uint64_t least_budget;    /* of choices, where even the smallest input has many */
    struct mentions mentions; /* may be added to at any time */
};

struct case_size {
    int64_t scale;
    bool is_wide; /* values may be far larger than the scale */
};

/* The styles of a run, and what it did with them: see designs.h. */
struct design {
    struct site sites[MAX_SITES];
    size_t site_count;
    int64_t scale;
    uint64_t seed, values; /* that it drew */
};

/* Returns whether the validator gave any input. `scratch` has room for one. */
bool study_validator(const struct validator *validator, struct study *study,
                     struct text_case *scratch);

/* `design`, unless it is NULL, gets the styles that passed. */
bool run_backwards(const struct validator *validator, const struct study *study, struct rng *rng,
                   struct case_size size, struct text_case *input, struct design *design);

/* One run, which keeps the first `kept` choices of the last. Returns whether it is valid. */
bool run_styles(const struct validator *validator, struct design *design, uint64_t budget,
                uint64_t kept, struct text_case *input);

/* Any shape that the site is known to allow, and a plain one no more often than the others. */
uint8_t pick_telling_shape(struct rng *rng, const struct site_record *record);

#endif

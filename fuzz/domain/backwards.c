#include "domain/backwards.h"

#include <string.h>

#include "domain/literals.h"

enum {
    STUDY_CASES = 96,
    STUDY_RUNS = 1200,
    STUDY_CHOICES = 3000000,
    MAX_RUNS = 40,
    MAX_LARGE_RUNS = 6
};

/* Scales up to which a case is mended in place, is cheap to try again, and is not of full size. */
enum { SMALL_SCALE = 12, MEDIUM_SCALE = 300, LARGE_SCALE = 5000 };

/* How often a style is picked before anything is known. Most checks pass plain random values, so
 * that gets half of the picks. Shapes that statements often ask for, or that often break solutions,
 * come next. An echo only suits a site that must repeat a count. */
#define PLAIN 22.0F
#define OFTEN_REQUIRED 2.0F
#define DEGENERATE 1.5F
#define USUAL 1.0F
#define OF_MANY_KINDS 3.0F
#define RARE 0.5F
static const float SHAPE_PRIORS[SHAPES] = {[SHAPE_RANDOM] = PLAIN,
                                           [SHAPE_CONSTANT] = DEGENERATE,
                                           [SHAPE_TWO_VALUES] = DEGENERATE,
                                           [SHAPE_MOSTLY_ONE] = DEGENERATE,
                                           [SHAPE_RUNS] = USUAL,
                                           [SHAPE_PERIODIC] = USUAL,
                                           [SHAPE_MIRRORED] = USUAL,
                                           [SHAPE_SPRINKLED] = USUAL,
                                           [SHAPE_DISTINCT] = OFTEN_REQUIRED,
                                           [SHAPE_UNUSED] = USUAL,
                                           [SHAPE_ASCENDING] = USUAL,
                                           [SHAPE_STRICTLY_ASCENDING] = USUAL,
                                           [SHAPE_DESCENDING] = USUAL,
                                           [SHAPE_STRICTLY_DESCENDING] = USUAL,
                                           [SHAPE_NEARLY_SORTED] = USUAL,
                                           [SHAPE_COLLIDING] = RARE,
                                           [SHAPE_ABOVE_PREVIOUS] = USUAL,
                                           [SHAPE_BELOW_PREVIOUS] = USUAL,
                                           [SHAPE_EDGE] = DEGENERATE,
                                           [SHAPE_SORTED_EDGE] = USUAL,
                                           [SHAPE_ECHO] = RARE,
                                           RARE,
                                           RARE,
                                           RARE};

/* Small values make repeats and ties, and read well. */
static const float NARROW_PRIORS[RANGES] = {
    [RANGE_SMALL] = 6, [RANGE_TINY] = 1, [RANGE_AT_SCALE] = 2};
/* Large ones overflow. Few faults need values at the low bound that small ones do not show. */
static const float WIDE_PRIORS[RANGES] = {
    [RANGE_SMALL] = 2,         [RANGE_TINY] = 1,  [RANGE_AT_SCALE] = 1, [RANGE_FULL] = 4,
    [RANGE_ANY_MAGNITUDE] = 3, [RANGE_EDGES] = 2, [RANGE_HIGH] = 3,     [RANGE_LOW] = RARE};
/* A count sets the size of the case, so it stays near the scale that was asked for. */
static const float COUNT_PRIORS[RANGES] = {
    [RANGE_SMALL] = 2, [RANGE_TINY] = RARE, [RANGE_AT_SCALE] = 4};

/* The rate of passes that an untried style is taken to have. */
static const float UNTRIED_RATE = 0.6F;
/* What one run counts for. A pass of a few values may be luck, and the site that drew last is the
 * likeliest cause of a rejection. */
static const float LONG_PASS = 2, SHORT_PASS = 0.5F, LAST_TO_DRAW = 1, EARLIER_TO_DRAW = 0.3F;
enum { FEW_VALUES = 5, RECENT_DRAWS = 3 };

struct attempt {
    const struct validator *validator;
    struct study *study;
    struct rng *rng;
    struct case_size size;
    struct design design; /* as the last run left it */
    uint64_t furthest;    /* the most choices that these styles have had */
    int runs;
    uint64_t choices_spent;
};

/* Choices for a grid of that side, or once that is too many, for a list of long lines. */
static uint64_t budget_for(struct case_size size) {
    const uint64_t scale = (uint64_t)min_size((size_t)size.scale, 100000);
    return scale > LARGE_SCALE ? 3 * MAX_CHOICES / 2
                               : min_size(40 * scale * scale + 600, 300 * scale + 4000);
}

/* The rate counts cubed, so that a style that a check forbids soon drops out. */
static int weighted_pick(struct rng *rng, const float *priors, const float *passes,
                         const float *tries, int count) {
    float weights[SHAPES];
    float total = 0;
    for (int i = 0; i < count; i++) {
        const float rate = (passes[i] + UNTRIED_RATE) / (tries[i] + 1);
        total += weights[i] = priors[i] * rate * rate * rate;
    }
    float left = total * (float)rng_below(rng, 1 << 20) / (1 << 20);
    int picked = 0;
    while (picked + 1 < count && (left -= weights[picked]) >= 0)
        picked++;
    return picked;
}

uint8_t pick_telling_shape(struct rng *rng, const struct site_record *record) {
    float priors[SHAPES];
    for (int i = 0; i < SHAPES; i++)
        priors[i] = i >= SHAPE_ECHO ? RARE / 2 : USUAL;
    priors[SHAPE_COLLIDING] = priors[SHAPE_EDGE] = OF_MANY_KINDS;
    return (uint8_t)weighted_pick(rng, priors, record->shape_passes, record->shape_tries, SHAPES);
}

static void restyle(struct attempt *attempt, size_t index) {
    const struct site_record *record = &attempt->study->sites[index];
    struct rng *rng = attempt->rng;
    const bool may_be_count = record->overruns > 0 && !record->is_no_count;
    const float *ranges = attempt->size.is_wide ? WIDE_PRIORS : NARROW_PRIORS;
    if (may_be_count && !rng_one_in(rng, 2 + 4 * record->overruns))
        ranges = COUNT_PRIORS;
    attempt->design.sites[index] =
        (struct site){.id = record->id,
                      .depth = record->depth,
                      .range = (uint8_t)weighted_pick(rng, ranges, record->range_passes,
                                                      record->range_tries, RANGES),
                      .shape = (uint8_t)weighted_pick(rng, SHAPE_PRIORS, record->shape_passes,
                                                      record->shape_tries, SHAPES),
                      .variety = (uint8_t)rng_below(rng, 256),
                      .scale = attempt->size.scale};
    struct site *site = &attempt->design.sites[index];
    const float passes = record->shape_passes[site->shape];
    if (passes >= LONG_PASS && 2 * passes < record->shape_tries[site->shape] && !rng_one_in(rng, 4))
        site->variety = record->varieties[site->shape];
}

bool run_styles(const struct validator *validator, struct design *design, uint64_t budget,
                uint64_t kept, struct text_case *input) {
    struct exchange *exchange = clear_exchange(&validator->program, ACTION_WRITE, design->seed);
    exchange->scale = (uint64_t)design->scale;
    exchange->budget = budget;
    exchange->given_count = kept;
    exchange->site_count = design->site_count;
    memcpy(exchange->given, exchange->made, kept * sizeof *exchange->made);
    for (size_t i = 0; i < design->site_count; i++) {
        exchange->sites[i] = design->sites[i];
        exchange->sites[i].hits = exchange->sites[i].last_draw = 0;
    }
    run_part(&validator->program, NULL, NULL, design->scale > LARGE_SCALE ? 3 : 0.3);
    design->values = min_size(exchange->made_count, MAX_CHOICES);
    design->site_count = min_size(exchange->site_count, MAX_SITES);
    memcpy(design->sites, exchange->sites, design->site_count * sizeof *exchange->sites);
    return take_written(validator, input);
}

static bool run_once(struct attempt *attempt, uint64_t kept, struct text_case *input) {
    const struct validator *validator = attempt->validator;
    attempt->design.seed = rng_next(attempt->rng);
    attempt->design.scale = attempt->size.scale;
    const bool is_valid =
        run_styles(validator, &attempt->design,
                   budget_for(attempt->size) + attempt->study->least_budget, kept, input);
    attempt->runs++;
    attempt->choices_spent += program_last_run(&validator->program)->ending == ENDED_BY_ITSELF
                                  ? attempt->design.values
                                  : STUDY_CHOICES / 4;
    for (struct study *study = attempt->study; study->site_count < attempt->design.site_count;
         study->site_count++)
        study->sites[study->site_count] =
            (struct site_record){.id = attempt->design.sites[study->site_count].id};
    return is_valid;
}

static void score(struct attempt *attempt, size_t index, float weight, bool passed) {
    const struct site *site = &attempt->design.sites[index];
    struct site_record *record = &attempt->study->sites[index];
    record->range_tries[site->range] += weight;
    record->shape_tries[site->shape] += weight;
    record->range_passes[site->range] += passed ? weight : 0;
    record->shape_passes[site->shape] += passed ? weight : 0;
}

static void learn_from_pass(struct attempt *attempt) {
    for (size_t i = 0; i < attempt->design.site_count; i++) {
        const struct site *site = &attempt->design.sites[i];
        struct site_record *record = &attempt->study->sites[i];
        record->depth += (uint32_t)min_size(site->hits, 1000);
        record->is_no_count |=
            site->hits > 0 && site->last_value > 4 * (int64_t)attempt->design.values + 40;
        if (site->hits > FEW_VALUES)
            record->varieties[site->shape] = site->variety;
        if (site->hits > 0)
            score(attempt, i, site->hits > FEW_VALUES ? LONG_PASS : SHORT_PASS, true);
    }
}

/* The counts at fault are among the large values that were drawn well before the end. */
static void cut_counts(struct attempt *attempt) {
    uint64_t draws = 0;
    bool has_cut = false;
    for (size_t i = 0; i < attempt->design.site_count; i++)
        draws += attempt->design.sites[i].hits;
    for (size_t i = 0; i < attempt->design.site_count; i++) {
        struct site *site = &attempt->design.sites[i];
        struct site_record *record = &attempt->study->sites[i];
        if (site->hits == 0 || record->is_no_count || site->last_value < 3 ||
            (4 * site->hits > draws && site->hits > 2))
            continue;
        const bool is_past_scale = site->range >= RANGE_FULL || site->shape >= SHAPE_ABOVE_PREVIOUS;
        record->overruns += is_past_scale && site->last_value > 2 * site->scale;
        if (has_cut && !is_past_scale && rng_one_in(attempt->rng, 2))
            continue;
        site->range = RANGE_AT_SCALE;
        site->shape = SHAPE_RANDOM;
        if (!is_past_scale)
            site->scale =
                (int64_t)min_size((size_t)site->scale, (size_t)site->last_value) >>
                rng_between(attempt->rng, 1, 64 - __builtin_clzll((uint64_t)site->last_value));
        has_cut |= rng_one_in(attempt->rng, 2);
    }
}

/* The site that drew last gets most of the blame; with a check at the end, it may be any. */
static void restyle_suspects(struct attempt *attempt) {
    uint64_t last = 0;
    for (size_t i = 0; i < attempt->design.site_count; i++)
        last =
            attempt->design.sites[i].last_draw > last ? attempt->design.sites[i].last_draw : last;
    for (size_t i = 0; i < attempt->design.site_count; i++) {
        const struct site *site = &attempt->design.sites[i];
        const bool is_recent = site->hits > 0 && last - site->last_draw < RECENT_DRAWS;
        if (site->hits > 0)
            score(attempt, i, is_recent ? LAST_TO_DRAW : EARLIER_TO_DRAW, false);
        if (is_recent ? !rng_one_in(attempt->rng, 4) : rng_one_in(attempt->rng, 2))
            restyle(attempt, i);
    }
}

static bool search(struct attempt *attempt, struct text_case *input) {
    const struct exchange *exchange = program_shared(&attempt->validator->program);
    const int max_runs =
        attempt->runs + (attempt->size.scale > MEDIUM_SCALE ? MAX_LARGE_RUNS : MAX_RUNS);
    uint64_t kept = 0;
    int setbacks = 0;
    bool was_mended = false;
    attempt->design.site_count = attempt->study->site_count;
    attempt->furthest = 0;
    for (size_t i = 0; i < attempt->design.site_count; i++)
        restyle(attempt, i);
    while (!run_once(attempt, kept, input)) {
        if (attempt->runs >= max_runs || was_interrupted() || was_cut_short())
            return false;
        setbacks = attempt->design.values > attempt->furthest ? 0 : setbacks + 1;
        attempt->furthest =
            attempt->design.values > attempt->furthest ? attempt->design.values : attempt->furthest;
        kept = 0;
        if (exchange->result & RESULT_OVER_BUDGET) {
            cut_counts(attempt);
        } else if (attempt->size.scale <= SMALL_SCALE && setbacks < 2 &&
                   attempt->design.values > 4 && !rng_one_in(attempt->rng, 3)) {
            kept = attempt->design.values - (uint64_t)rng_between(attempt->rng, 1, 4);
        } else {
            restyle_suspects(attempt);
            attempt->furthest = 0;
        }
        was_mended = kept > 0;
    }
    if (!was_mended)
        learn_from_pass(attempt);
    return true;
}

static struct exchange *prepare(const struct validator *validator, const struct study *study) {
    struct exchange *exchange = program_shared(&validator->program);
    if (!*exchange->words && !*exchange->alphabet && validator->program.request.language->lexicon)
        collect_literals(&validator->program, exchange);
    exchange->mentions = study->mentions;
    return exchange;
}

bool study_validator(const struct validator *validator, struct study *study,
                     struct text_case *scratch) {
    struct rng rng = rng_for(0, 0);
    struct attempt attempt = {.validator = validator, .study = study, .rng = &rng};
    const struct exchange *exchange = prepare(validator, study);
    int passes = 0;
    for (int i = 0;
         i < STUDY_CASES && attempt.runs < STUDY_RUNS && attempt.choices_spent < STUDY_CHOICES;
         i++) {
        attempt.size = (struct case_size){.scale = 3, .is_wide = i % 2 && i > 2};
        if (passes >= 8)
            attempt.size.scale = i % 3 ? 8 : 30;
        passes += search(&attempt, scratch);
        if (passes == 0 && (i % 2 || attempt.choices_spent >= STUDY_CHOICES) &&
            (exchange->result & RESULT_OVER_BUDGET) && study->least_budget < MAX_CHOICES) {
            study->least_budget = min_size(16 * study->least_budget + 8192, MAX_CHOICES);
            study->site_count = 0;
            attempt.choices_spent = 0;
        }
        if (!(exchange->result & RESULT_ANSWERED) || was_interrupted())
            break;
    }
    return passes > 0;
}

bool run_backwards(const struct validator *validator, const struct study *study, struct rng *rng,
                   struct case_size size, struct text_case *input, struct design *design) {
    struct study copy; /* so that a case does not depend on the ones before it */
    copy.site_count = study->site_count;
    copy.least_budget = study->least_budget;
    memcpy(copy.sites, study->sites, copy.site_count * sizeof *copy.sites);
    prepare(validator, study);
    struct attempt attempt = {.validator = validator, .study = &copy, .rng = rng, .size = size};
    const bool is_made = search(&attempt, input);
    if (design)
        *design = attempt.design;
    return is_made;
}

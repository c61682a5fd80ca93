/* Makes inputs by running a validator backwards, and learns what it wants.
 *
 * Each site draws in a style: a range and a shape. When the validator rejects a run, either its
 * last few choices are drawn again, or the sites that drew last get other styles. A study at the
 * start, always the same, counts which styles pass at each site, and which sites are counts: those
 * whose large values make a run outgrow its budget. After that, styles are picked by those counts.
 */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "custom/internal.h"

enum {
    STUDY_CASES = 96,
    STUDY_RUNS = 1200,
    STUDY_CHOICES = 3000000,
    MAX_RUNS = 40,
    MAX_LARGE_RUNS = 6
};

struct attempt {
    struct custom *custom;
    struct study *study;
    struct rng *rng;
    struct case_size size;
    struct site styles[MAX_SITES]; /* as the last run left them */
    size_t style_count;
    uint64_t made, furthest; /* choices of the last run; and the most that these styles have had */
    int runs;
    uint64_t choices_spent;
};

static uint64_t budget_for(struct case_size size) {
    const uint64_t scale = (uint64_t)min_size((size_t)size.scale, 100000);
    return scale > 5000 ? 3 * MAX_CHOICES / 2
                        : min_size(40 * scale * scale + 600, 300 * scale + 4000);
}

static int weighted_pick(struct rng *rng, const float *priors, const float *passes,
                         const float *tries, int count) {
    float weights[SHAPES];
    float total = 0;
    for (int i = 0; i < count; i++) {
        const float rate = (passes[i] + 0.6F) / (tries[i] + 1);
        total += weights[i] = priors[i] * rate * rate * rate;
    }
    float left = total * (float)rng_below(rng, 1 << 20) / (1 << 20);
    int picked = 0;
    while (picked + 1 < count && (left -= weights[picked]) >= 0)
        picked++;
    return picked;
}

static void restyle(struct attempt *attempt, size_t index) {
    static const float shapes[SHAPES] = {16, 1.5F, 1.5F, 1.5F, 2,    1,    1,    1,   1,
                                         1,  1,    1.5F, 1,    0.5F, 0.5F, 0.5F, 0.5F};
    static const float narrow[RANGES] = {6, 1, 2, 0, 0, 0, 0, 0};
    static const float wide[RANGES] = {2, 1, 1, 4, 3, 2, 3, 0.5F};
    static const float counts[RANGES] = {2, 0.5F, 4, 0, 0, 0, 0, 0};
    const struct site_record *record = &attempt->study->sites[index];
    struct rng *rng = attempt->rng;
    const bool may_be_count = record->overruns > 0 && !record->is_no_count;
    const float *ranges = may_be_count && !rng_one_in(rng, 2 + 4 * record->overruns) ? counts
                          : attempt->size.is_wide                                    ? wide
                                                                                     : narrow;
    attempt->styles[index] = (struct site){
        record->id,
        record->depth,
        (uint8_t)weighted_pick(rng, ranges, record->range_passes, record->range_tries, RANGES),
        (uint8_t)weighted_pick(rng, shapes, record->shape_passes, record->shape_tries, SHAPES),
        (uint8_t)rng_below(rng, 256),
        attempt->size.scale};
}

/* Keeps the first `kept` choices of the last run. Returns whether the validator is content. */
static bool run_once(struct attempt *attempt, uint64_t kept, struct text_case *input) {
    struct program *validator = &attempt->custom->validator;
    struct exchange *exchange = clear_exchange(validator, ACTION_WRITE, rng_next(attempt->rng));
    exchange->scale = (uint64_t)attempt->size.scale;
    exchange->budget = budget_for(attempt->size);
    exchange->given_count = kept;
    exchange->site_count = attempt->style_count;
    memcpy(exchange->given, exchange->made, kept * sizeof *exchange->made);
    for (size_t i = 0; i < attempt->style_count; i++) {
        exchange->sites[i] = attempt->styles[i];
        exchange->sites[i].hits = exchange->sites[i].last_draw = 0;
    }
    run_part(validator, NULL, NULL, attempt->size.scale > 5000 ? 3 : 0.3);
    attempt->runs++;
    attempt->made = min_size(exchange->made_count, MAX_CHOICES);
    attempt->choices_spent +=
        validator->builds->run.ending == ENDED_BY_ITSELF ? attempt->made : STUDY_CHOICES / 4;
    attempt->style_count = min_size(exchange->site_count, MAX_SITES);
    memcpy(attempt->styles, exchange->sites, attempt->style_count * sizeof *exchange->sites);
    for (struct study *study = attempt->study; study->site_count < attempt->style_count;
         study->site_count++)
        study->sites[study->site_count] =
            (struct site_record){attempt->styles[study->site_count].id};
    return take_written(attempt->custom, input);
}

static void score(struct attempt *attempt, size_t index, float weight, bool passed) {
    const struct site *site = &attempt->styles[index];
    struct site_record *record = &attempt->study->sites[index];
    record->range_tries[site->range] += weight;
    record->shape_tries[site->shape] += weight;
    record->range_passes[site->range] += passed ? weight : 0;
    record->shape_passes[site->shape] += passed ? weight : 0;
}

/* A pass of a few values may be luck, so it counts for less. */
static void learn_from_pass(struct attempt *attempt) {
    for (size_t i = 0; i < attempt->style_count; i++) {
        const struct site *site = &attempt->styles[i];
        struct site_record *record = &attempt->study->sites[i];
        record->depth += (uint32_t)min_size(site->hits, 1000);
        record->is_no_count |= site->hits > 0 && site->last_value > 4 * (int64_t)attempt->made + 40;
        if (site->hits > 0)
            score(attempt, i, site->hits > 5 ? 2 : 0.5F, true);
    }
}

/* The counts at fault are among the large values that were drawn well before the end. */
static void cut_counts(struct attempt *attempt) {
    uint64_t draws = 0;
    bool has_cut = false;
    for (size_t i = 0; i < attempt->style_count; i++)
        draws += attempt->styles[i].hits;
    for (size_t i = 0; i < attempt->style_count; i++) {
        struct site *site = &attempt->styles[i];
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
    for (size_t i = 0; i < attempt->style_count; i++)
        last = attempt->styles[i].last_draw > last ? attempt->styles[i].last_draw : last;
    for (size_t i = 0; i < attempt->style_count; i++) {
        const struct site *site = &attempt->styles[i];
        const bool is_recent = site->hits > 0 && last - site->last_draw < 3;
        if (site->hits > 0)
            score(attempt, i, is_recent ? 1 : 0.3F, false);
        if (is_recent ? !rng_one_in(attempt->rng, 4) : rng_one_in(attempt->rng, 2))
            restyle(attempt, i);
    }
}

static bool search(struct attempt *attempt, struct text_case *input) {
    const struct exchange *exchange = executable_shared(&attempt->custom->validator.builds->plain);
    const int max_runs = attempt->runs + (attempt->size.scale > 300 ? MAX_LARGE_RUNS : MAX_RUNS);
    uint64_t kept = 0;
    int setbacks = 0;
    bool was_mended = false;
    attempt->style_count = attempt->study->site_count;
    attempt->furthest = 0;
    for (size_t i = 0; i < attempt->style_count; i++)
        restyle(attempt, i);
    while (!run_once(attempt, kept, input)) {
        if (attempt->runs >= max_runs || was_interrupted())
            return false;
        setbacks = attempt->made > attempt->furthest ? 0 : setbacks + 1;
        attempt->furthest = attempt->made > attempt->furthest ? attempt->made : attempt->furthest;
        kept = 0;
        if (exchange->result & RESULT_OVER_BUDGET) {
            cut_counts(attempt);
        } else if (attempt->size.scale <= 12 && setbacks < 2 && attempt->made > 4 &&
                   !rng_one_in(attempt->rng, 3)) {
            kept = attempt->made - (uint64_t)rng_between(attempt->rng, 1, 4);
        } else {
            restyle_suspects(attempt);
            attempt->furthest = 0;
        }
        was_mended = kept > 0;
    }
    if (!was_mended)
        learn_from_pass(attempt);
    input->size_class = attempt->size.size_class;
    return true;
}

static void add_characters(char *alphabet, size_t room, int first, int last) {
    for (int character = first; character <= last; character++)
        if (isprint(character) && !strchr(alphabet, character) && strlen(alphabet) + 1 < room)
            alphabet[strlen(alphabet)] = (char)character;
}

/* Its character literals, with 'a' and then 'z' taken as a range; and its short strings. */
static void collect_literals(const char *text, struct exchange *exchange) {
    size_t used = 0;
    int previous = 0;
    for (const char *at = text; (at += strcspn(at, "'\"")), *at; at++) {
        const size_t length = strcspn(at + 1, *at == '"' ? "\"\n" : "'\n");
        if (*at == '\'' && length == 1) {
            const bool is_range = previous < at[1] && ((islower(previous) && islower(at[1])) ||
                                                       (isupper(previous) && isupper(at[1])) ||
                                                       (isdigit(previous) && isdigit(at[1])));
            const char *line = at;
            while (line > text && line[-1] != '\n')
                line--;
            add_characters(exchange->alphabet, sizeof exchange->alphabet,
                           is_range && memchr(line, '<', strcspn(line, "\n")) ? previous : at[1],
                           at[1]);
            previous = (unsigned char)at[1];
        } else if (*at == '"' && length > 0 && length <= 24 &&
                   strcspn(at + 1, " %\\[\"") == length && at > text + 2 &&
                   (at[-2] != ',' || at[length + 2] != ')') && at[-2] != 'e' &&
                   used + length + 2 < sizeof exchange->words) {
            memcpy(exchange->words + used, at + 1, length);
            used += length + 1;
        }
        at += length + (at[length + 1] != '\0');
    }
}

static struct exchange *prepare(struct custom *custom) {
    struct exchange *exchange = executable_shared(&custom->validator.builds->plain);
    if (!*exchange->words && !*exchange->alphabet)
        collect_literals(custom->validator.text, exchange);
    return exchange;
}

void study_validator(struct custom *custom) {
    struct rng rng = rng_for(0, 0);
    struct attempt attempt = {custom, &custom->study, &rng};
    struct text_case *input = (void *)case_new(&custom->problem);
    const struct exchange *exchange = prepare(custom);
    int passes = 0;
    for (int i = 0;
         i < STUDY_CASES && attempt.runs < STUDY_RUNS && attempt.choices_spent < STUDY_CHOICES;
         i++) {
        attempt.size = (struct case_size){passes < 8 ? 3 : i % 3 ? 8 : 30, i % 2 && i > 2};
        passes += search(&attempt, input);
        if (!(exchange->result & RESULT_ANSWERED) || was_interrupted())
            break;
    }
    custom->runs_backwards = passes > 0;
    free(input);
}

bool run_backwards(struct custom *custom, struct rng *rng, struct case_size size,
                   struct text_case *input) {
    struct study study; /* a copy, so that a case does not depend on the ones before it */
    study.site_count = custom->study.site_count;
    memcpy(study.sites, custom->study.sites, study.site_count * sizeof *study.sites);
    prepare(custom);
    return search(&(struct attempt){custom, &study, rng, size}, input);
}

/* The tables that plug adult-shark, and its twin monopoly, into the harness. */
#include "base/files.h"
#include "games/adult/model.h"
#include "games/builtin.h"

_Static_assert(sizeof(struct sf_adult_case) <= BUILTIN_CASE_BYTES, "a case must fit");

static int board_side(const void *input) {
    const struct sf_adult_case *adult = input;
    return adult->side;
}

static size_t state_bytes(const void *input) {
    const size_t side = (size_t)board_side(input);
    return offsetof(struct sf_adult_state, cells) + side * side * sizeof(struct sf_adult_cell);
}

static const char *const cell_fields[] = {"shark", "facing", "smell_owner", "smell_left", NULL};

static void read_cell(const void *state, int cell, long values[MAX_CELL_FIELDS]) {
    const struct sf_adult_cell *here = &((const struct sf_adult_state *)state)->cells[cell];
    values[0] = here->shark;
    values[1] = here->facing + (here->shark != 0);
    values[2] = here->smell_owner;
    values[3] = here->smell_left;
}

static bool core_finds_dull(const void *input) {
    return sf_adult_solve_within(input, OBSERVED_SECONDS) == SF_ADULT_NEVER;
}

static const struct guide guide = {
    .observe = adult_observe,
    .recipes = adult_recipes,
    .recipe_count = ADULT_RECIPES,
    .largest = {SF_ADULT_MAX_SIDE, SF_ADULT_MAX_SHARKS},
    .core_finds_dull = core_finds_dull,
};

static enum reply generate(const struct problem *problem, struct rng *rng, uint64_t number,
                           void *input, struct error *error) {
    (void)error;
    adult_generate_uniform(rng, uniform_size(problem, number), input);
    return REPLY_YES;
}

static bool mutate(const struct problem *problem, struct rng *rng, void *input, bool may_resize) {
    (void)problem;
    adult_mutate(rng, input, may_resize);
    return true;
}

static bool complete(const struct problem *problem, void *input) {
    (void)problem;
    return adult_reference_valid(input);
}

static struct size size_of(const void *input) {
    const struct sf_adult_case *adult = input;
    return (struct size){adult->side, adult->shark_count};
}

#define STEPPER                                                                                    \
    .step_name = "second", .reference = &adult_reference_solver,                                   \
    .core_solvers = adult_core_solvers, .solve_all = adult_solve_all,                              \
    .try_calls = adult_try_calls, .state_bytes = state_bytes, .board_side = board_side,            \
    .cell_fields = cell_fields, .read_cell = read_cell, .view_cell = adult_view_cell,              \
    .legend = "3→ shark 3 facing → · 3~2 its smell, which blocks two more seconds · "        \
              "3~0 smell that fades in this one · ×3→ it is expelled · [7] a facing out of range"

#define MODEL                                                                                      \
    .mistakes = adult_mistakes, .mistake_count = ADULT_MISTAKES, .solver = &adult_model_solver,    \
    .predict = adult_predict, .narrate = adult_narrate

#define PROBLEM                                                                                    \
    BUILTIN_CALLBACKS,                                                                             \
        .time_limit = 1, .memory_limit_mb = 512,                                                   \
        .domain.max_case_bytes = sizeof(struct sf_adult_case),                                     \
        .domain.bytes_used = adult_bytes_used, .domain.print = adult_print,                        \
        .domain.generate = generate, .domain.sampling.small = {.major = 5, .minor = 6},            \
        .domain.mutate = mutate, .domain.shrinker.passes = adult_passes,                           \
        .domain.shrinker.pass_count = ADULT_PASSES, .domain.shrinker.complete = complete,          \
        .domain.shrinker.size_of = size_of, .domain.shrinker.compare = adult_compare,              \
        .domain.shrinker.realign = adult_realign,                                                  \
        .domain.features = {.items = adult_features, .count = ADULT_FEATURES},                     \
        .domain.shrinker.smallest = {.major = SF_ADULT_MIN_SIDE, .minor = SF_ADULT_MIN_SHARKS}

extern const struct problem adult_problem, monopoly_problem;

static struct game adult_shark = {
    .alias = "19237",
    .first_line_numbers = 3,
    .parse = adult_parse,
    .stepper = &(const struct stepper){STEPPER},
    .guide = &guide,
    .model = &(const struct model){MODEL},
    .twin = &monopoly_problem,
};

static long refuse_second_1000(long answer) {
    return answer == SF_ADULT_TIME_LIMIT ? SF_ADULT_NEVER : answer;
}

static struct game monopoly = {
    .first_line_numbers = 3,
    .parse = adult_parse,
    .stepper = &(const struct stepper){STEPPER, .restate = refuse_second_1000},
    .guide = &guide,
    .model = &(const struct model){MODEL, .rules = {.ids = 1ULL << LIMIT_ONE_SHORT}},
    .twin = &adult_problem,
};

const struct problem adult_problem = {PROBLEM, .name = "adult-shark", .context = &adult_shark};
const struct problem monopoly_problem = {PROBLEM, .name = "monopoly", .context = &monopoly};

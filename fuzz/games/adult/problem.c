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
    .features = adult_features,
    .feature_count = ADULT_FEATURES,
    .observe = adult_observe,
    .recipes = adult_recipes,
    .recipe_count = ADULT_RECIPES,
    .smallest = {SF_ADULT_MIN_SIDE, SF_ADULT_MIN_SHARKS},
    .small = {5, 6},
    .largest = {SF_ADULT_MAX_SIDE, SF_ADULT_MAX_SHARKS},
    .core_finds_dull = core_finds_dull,
    .realign = adult_realign,
};

static enum reply generate(const struct problem *problem, struct rng *rng, uint64_t number,
                           void *input, struct error *error) {
    (void)problem;
    (void)error;
    adult_generate_uniform(rng, number ? guide.largest : guide.small, input);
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

static struct input_format format = {.first_line_numbers = 3, .parse = adult_parse};

#define STEPPER                                                                                    \
    .step_name = "second", .reference = &adult_reference_solver,                                   \
    .core_solvers = adult_core_solvers, .solve_all = adult_solve_all,                              \
    .try_calls = adult_try_calls, .state_bytes = state_bytes, .board_side = board_side,            \
    .cell_fields = cell_fields, .read_cell = read_cell, .view_cell = adult_view_cell,              \
    .legend = "3→ shark 3 facing → · 3~2 its smell, which blocks two more seconds · "        \
              "×3→ it is expelled"

#define MODEL                                                                                      \
    .mistakes = adult_mistakes, .mistake_count = ADULT_MISTAKES, .solver = &adult_model_solver,    \
    .predict = adult_predict, .narrate = adult_narrate

#define PROBLEM                                                                                    \
    .time_limit = 1, .memory_limit_mb = 512, .context = &format,                                   \
    .max_text_bytes = SMALL_FILE_BYTES, .max_case_bytes = sizeof(struct sf_adult_case),            \
    .bytes_used = adult_bytes_used, BUILTIN_CALLBACKS, .print = adult_print, .generate = generate, \
    .mutate = mutate, .passes = adult_passes, .pass_count = ADULT_PASSES, .complete = complete,    \
    .size_of = size_of, .compare = adult_compare, .guide = &guide

extern const struct problem monopoly_problem;

const struct problem adult_problem = {
    PROBLEM,
    .name = "adult-shark",
    .alias = "19237",
    .stepper = &(const struct stepper){STEPPER},
    .model = &(const struct model){MODEL},
    .twin = &monopoly_problem,
};

static long refuse_second_1000(long answer) {
    return answer == SF_ADULT_TIME_LIMIT ? SF_ADULT_NEVER : answer;
}

const struct problem monopoly_problem = {
    PROBLEM,
    .name = "monopoly",
    .stepper = &(const struct stepper){STEPPER, .restate = refuse_second_1000},
    .model = &(const struct model){MODEL, .rules = {.ids = 1ULL << LIMIT_ONE_SHORT}},
    .twin = &adult_problem,
};

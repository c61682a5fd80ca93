/* The table that plugs adult-shark into the harness. */
#include "problems/adult/faulty.h"

_Static_assert(sizeof(struct sf_adult_case) <= sizeof(struct test_case), "a case must fit");

static bool is_valid(const void *input) {
    return sf_adult_valid(input);
}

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

static struct size size_of(const void *input) {
    const struct sf_adult_case *adult = input;
    return (struct size){adult->side, adult->shark_count};
}

static bool core_finds_dull(const void *input) {
    return sf_adult_solve_within(input, OBSERVED_SECONDS) == SF_ADULT_NEVER;
}

const struct problem adult_problem = {
    .name = "adult-shark",
    .alias = "19237",
    .step_name = "second",
    .time_limit = 1,
    .memory_limit_mb = 512,

    .first_line_numbers = 3,
    .parse = adult_parse,
    .print = adult_print,
    .is_valid = is_valid,
    .bytes_used = adult_bytes_used,

    .reference = &adult_reference_solver,
    .planted = &adult_planted_solver,
    .core_solvers = adult_core_solvers,
    .solve = adult_solve,
    .solve_all = adult_solve_all,
    .case_stride = sizeof(struct sf_adult_case),

    .state_bytes = state_bytes,
    .board_side = board_side,
    .cell_fields = cell_fields,
    .read_cell = read_cell,

    .features = adult_features,
    .feature_count = ADULT_FEATURES,
    .observe = adult_observe,
    .core_finds_dull = core_finds_dull,

    .recipes = adult_recipes,
    .recipe_count = ADULT_RECIPES,
    .small = {5, 6},
    .generate_uniform = adult_generate_uniform,
    .mutate = adult_mutate,

    .size_of = size_of,
    .smallest = {SF_ADULT_MIN_SIDE, SF_ADULT_MIN_SHARKS},
    .compare = adult_compare,
    .passes = adult_passes,
    .pass_count = ADULT_PASSES,
    .realign = adult_realign,

    .mistakes = adult_mistakes,
    .mistake_count = ADULT_MISTAKES,
    .predict = adult_predict,
    .narrate = adult_narrate,
    .legend = "3→ shark 3 facing → · 3~2 its smell, which blocks two more seconds · × a collision",
};

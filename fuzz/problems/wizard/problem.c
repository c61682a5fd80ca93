/* The table that plugs wizard-shark into the harness. */
#include "problems/wizard/faulty.h"

_Static_assert(sizeof(struct sf_wizard_case) <= sizeof(struct test_case), "a case must fit");

static size_t bytes_used(const void *input) {
    const struct sf_wizard_case *wizard = input;
    return offsetof(struct sf_wizard_case, fish) + wizard->fish_count * sizeof *wizard->fish;
}

static size_t state_bytes(const void *input) {
    (void)input;
    return sizeof(struct sf_wizard_state);
}

static int board_side(const void *input) {
    (void)input;
    return SIDE;
}

static const char *const cell_fields[] = {"shark", "smell", "fish1", "fish2", "fish3", "fish4",
                                          "fish5", "fish6", "fish7", "fish8", NULL};

static void read_cell(const void *state, int cell, long values[MAX_CELL_FIELDS]) {
    const struct sf_wizard_state *board = state;
    values[0] = board->shark == (uint32_t)cell;
    values[1] = board->smell[cell];
    for (int direction = 0; direction < DIRECTIONS; direction++)
        values[2 + direction] = (int32_t)board->fish[direction][cell];
}

static struct size size_of(const void *input) {
    const struct sf_wizard_case *wizard = input;
    return (struct size){wizard->rounds, wizard->fish_count};
}

const struct problem wizard_problem = {
    .name = "wizard-shark",
    .alias = "23290",
    .step_name = "round",
    .time_limit = 2,
    .memory_limit_mb = 1024,

    .first_line_numbers = 2,
    .parse = wizard_parse,
    .print = wizard_print,
    .is_valid = wizard_is_valid,
    .bytes_used = bytes_used,

    .reference = &wizard_reference_solver,
    .planted = &wizard_planted_solver,
    .core_solvers = wizard_core_solvers,
    .solve = wizard_solve,
    .solve_all = wizard_solve_all,
    .case_stride = sizeof(struct sf_wizard_case),

    .state_bytes = state_bytes,
    .board_side = board_side,
    .cell_fields = cell_fields,
    .read_cell = read_cell,

    .features = wizard_features,
    .feature_count = WIZARD_FEATURES,
    .observe = wizard_observe,

    .recipes = wizard_recipes,
    .recipe_count = WIZARD_RECIPES,
    .small = {6, 4},
    .generate_uniform = wizard_generate_uniform,
    .mutate = wizard_mutate,

    .size_of = size_of,
    .smallest = {1, 1},
    .compare = wizard_compare,
    .passes = wizard_passes,
    .pass_count = WIZARD_PASSES,

    .mistakes = wizard_mistakes,
    .mistake_count = WIZARD_MISTAKES,
    .predict = wizard_predict,
    .narrate = wizard_narrate,
    .legend = "S the shark · 2↗ two fish facing ↗ · (1) the shark's first step · "
              "~2 smell that blocks two more rounds",
};

/* The tables that plug wizard-shark, and its twin pac-man, into the harness. */
#include "base/files.h"
#include "games/builtin.h"
#include "games/wizard/features.h"
#include "games/wizard/model.h"

size_t wizard_bytes_used(const void *input) {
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

static void swap_numberings(long values[MAX_CELL_FIELDS], const long others[MAX_CELL_FIELDS]) {
    values[0] = others[0];
    values[1] = others[1];
    for (int direction = 0; direction < DIRECTIONS; direction++)
        values[2 + direction] = others[2 + twin_direction(direction)];
}

static void read_twin_cell(const void *state, int cell, long values[MAX_CELL_FIELDS]) {
    long others[MAX_CELL_FIELDS];
    read_cell(state, cell, others);
    swap_numberings(values, others);
}

static void view_twin_cell(const long values[MAX_CELL_FIELDS], unsigned known,
                           struct cell_view *view) {
    long others[MAX_CELL_FIELDS];
    swap_numberings(others, values);
    wizard_view_cell(others, known, view);
}

static enum reply generate(const struct problem *problem, struct rng *rng, uint64_t number,
                           void *input, struct error *error) {
    (void)error;
    wizard_generate_uniform(rng, uniform_size(problem, number), input);
    return REPLY_YES;
}

static bool mutate(const struct problem *problem, struct rng *rng, void *input, bool may_resize) {
    wizard_mutate(rng, input, may_resize, game_of(problem)->guide->largest.major);
    return true;
}

static bool complete(const struct problem *problem, void *input) {
    const struct sf_wizard_case *wizard = input;
    return wizard->rounds <= game_of(problem)->guide->largest.major && wizard_is_valid(wizard);
}

static struct size size_of(const void *input) {
    const struct sf_wizard_case *wizard = input;
    return (struct size){wizard->rounds, wizard->fish_count};
}

static const struct model model = {
    .mistakes = wizard_mistakes,
    .mistake_count = WIZARD_MISTAKES,
    .solver = &wizard_model_solver,
    .predict = wizard_predict,
    .narrate = wizard_narrate,
};

#define STEPPER                                                                                    \
    .step_name = "round", .reference = &wizard_reference_solver,                                   \
    .core_solvers = wizard_core_solvers, .solve_all = wizard_solve_all,                            \
    .try_calls = wizard_try_calls, .state_bytes = state_bytes, .board_side = board_side,           \
    .cell_fields = cell_fields, .code = SF_WIZARD_OVERPOPULATED,                                   \
    .code_meaning = "is the core's way of saying that there are more than 1,000,000 fish.",        \
    .legend = "S the shark · 2↗ two fish facing ↗ · (1) the shark's first step · "          \
              "~2 smell that blocks two more rounds · ~0 smell that fades in this one"

#define GUIDE .observe = wizard_observe, .recipes = wizard_recipes, .recipe_count = WIZARD_RECIPES

#define PROBLEM                                                                                    \
    BUILTIN_CALLBACKS,                                                                             \
        .time_limit = 2, .memory_limit_mb = 1024,                                                  \
        .domain.max_case_bytes = sizeof(struct sf_wizard_case),                                    \
        .domain.bytes_used = wizard_bytes_used, .domain.generate = generate,                       \
        .domain.sampling.small = {.major = 6, .minor = 4}, .domain.mutate = mutate,                \
        .domain.shrinker.passes = wizard_passes, .domain.shrinker.pass_count = WIZARD_PASSES,      \
        .domain.shrinker.complete = complete, .domain.shrinker.size_of = size_of,                  \
        .domain.shrinker.compare = wizard_compare, .domain.features.items = wizard_features,       \
        .domain.features.count = WIZARD_FEATURES,                                                  \
        .domain.shrinker.smallest = {.major = 1, .minor = 1}

extern const struct problem wizard_problem, pac_man_problem;

static struct game wizard_shark = {
    .alias = "23290",
    .first_line_numbers = 2,
    .parse = wizard_parse,
    .stepper =
        &(const struct stepper){STEPPER, .read_cell = read_cell, .view_cell = wizard_view_cell},
    .guide = &(const struct guide){GUIDE, .largest = {.major = SF_WIZARD_MAX_ROUNDS,
                                                      .minor = SF_WIZARD_MAX_FISH}},
    .model = &model,
    .twin = &pac_man_problem,
};

static struct game pac_man = {
    .first_line_numbers = 2,
    .parse = pac_man_parse,
    .stepper =
        &(const struct stepper){STEPPER, .read_cell = read_twin_cell, .view_cell = view_twin_cell},
    .guide = &(const struct guide){GUIDE, .largest = {.major = PAC_MAN_ROUNDS,
                                                      .minor = SF_WIZARD_MAX_FISH}},
    .model = &model,
    .twin = &wizard_problem,
};

const struct problem wizard_problem = {PROBLEM, .name = "wizard-shark",
                                       .domain.print = wizard_print, .context = &wizard_shark};
const struct problem pac_man_problem = {
    PROBLEM, .name = "pac-man", .domain.print = pac_man_print,
    .domain.features.out_of_reach = FEATURE(GROWS_AFTER_ROUND_32) | FEATURE(GROWS_AFTER_ROUND_64) |
                                    FEATURE(GROWS_IN_ROUND_100) | FEATURE(LARGE_AFTER_ROUND_50),
    .context = &pac_man};

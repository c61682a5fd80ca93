/* What the files of wizard-shark give each other. search/problem.h explains the callbacks. */
#ifndef SHARKFUZZ_GAMES_WIZARD_WIZARD_H
#define SHARKFUZZ_GAMES_WIZARD_WIZARD_H

#include <sharkfuzz/wizard.h>

#include "games/game.h"
#include "games/numbers.h"
#include "wizard_reference.h"

enum {
    SIDE = SF_WIZARD_SIDE,
    CELLS = SF_WIZARD_CELLS,
    DIRECTIONS = SF_WIZARD_DIRECTIONS,
    OFF_GRID = -1,
    PAC_MAN_ROUNDS = 25,
    WIZARD_FEATURES = 63,
    WIZARD_RECIPES = 14,
    WIZARD_PASSES = 8
};

enum direction { LEFT = 0, UP = 2, RIGHT = 4, DOWN = 6 };

static inline int row_step(int direction) {
    static const int steps[DIRECTIONS] = {0, -1, -1, -1, 0, 1, 1, 1};
    return steps[direction];
}

static inline int column_step(int direction) {
    return row_step((direction + 2) % DIRECTIONS);
}

static inline int cell_at(int row, int column) {
    return row >= 0 && row < SIDE && column >= 0 && column < SIDE ? row * SIDE + column : OFF_GRID;
}

static inline int neighbour(int cell, int direction) {
    /* For each direction, a bit for each cell that has a neighbour there. */
    static const unsigned inner[DIRECTIONS] = {0xEEEE, 0xEEE0, 0xFFF0, 0x7770,
                                               0x7777, 0x0777, 0x0FFF, 0x0EEE};
    static const int steps[DIRECTIONS] = {-1, -5, -4, -3, 1, 5, 4, 3};
    return cell != OFF_GRID && (inner[direction] >> cell & 1) ? cell + steps[direction] : OFF_GRID;
}

/* Pac-man counts directions the other way round, from up. This converts either way. */
static inline int twin_direction(int direction) {
    return (DIRECTIONS + UP - direction) % DIRECTIONS;
}

/* problem.c */
size_t wizard_bytes_used(const void *input);

/* text.c */
bool pac_man_parse(struct numbers *numbers, void *input);
void pac_man_print(const struct problem *problem, const void *input, struct buffer *text);
bool wizard_parse(struct numbers *numbers, void *input);
void wizard_print(const struct problem *problem, const void *input, struct buffer *text);
bool wizard_is_valid(const struct sf_wizard_case *wizard);

/* solvers.c */
extern const struct solver wizard_reference_solver, wizard_model_solver;
size_t wizard_core_solvers(struct solver solvers[MAX_SOLVERS]);
void wizard_solve_all(int kernel, const void *inputs, size_t count, int32_t *answers);

/* calls.c */
void wizard_try_calls(const void *input, long answer, bool tries_all);

/* features.c and observer.c */
extern const struct feature wizard_features[WIZARD_FEATURES];
struct observation wizard_observe(const void *input, int nudge);

/* generate.c */
extern const struct recipe wizard_recipes[WIZARD_RECIPES];
void wizard_generate_uniform(struct rng *rng, struct size largest, void *input);
void wizard_mutate(struct rng *rng, void *input, bool may_resize, int most_rounds);

/* shrink.c */
extern const struct shrink_pass wizard_passes[WIZARD_PASSES];
int wizard_compare(const void *a, const void *b);

/* narrate.c */
void wizard_view_cell(const long values[MAX_CELL_FIELDS], unsigned known, struct cell_view *view);
const char *wizard_narrate(struct mistake_set mistakes, const void *input, struct frame_sink *sink);

#endif

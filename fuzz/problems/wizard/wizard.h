/* What the files of wizard-shark give each other. problems/problem.h explains the callbacks. */
#ifndef SHARKFUZZ_PROBLEMS_WIZARD_H
#define SHARKFUZZ_PROBLEMS_WIZARD_H

#include <sharkfuzz/wizard.h>

#include "problems/problem.h"

enum {
    SIDE = SF_WIZARD_SIDE,
    CELLS = SF_WIZARD_CELLS,
    DIRECTIONS = SF_WIZARD_DIRECTIONS,
    OFF_GRID = -1,
    WIZARD_FEATURES = 57,
    WIZARD_RECIPES = 13,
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
    if (cell == OFF_GRID)
        return OFF_GRID;
    return cell_at(cell / SIDE + row_step(direction), cell % SIDE + column_step(direction));
}

/* text.c */
bool wizard_parse(struct numbers *numbers, void *input);
void wizard_print(const void *input, struct buffer *text);
bool wizard_is_valid(const void *input);

/* solvers.c */
extern const struct solver wizard_reference_solver;
size_t wizard_core_solvers(struct solver solvers[MAX_SOLVERS]);
long wizard_solve(const void *input);
void wizard_solve_all(int core_solver, const void *inputs, size_t count, int32_t *answers);

/* features.c and observer.c */
extern const struct feature wizard_features[WIZARD_FEATURES];
struct observation wizard_observe(const void *input, int nudge);
int wizard_overflow_round(const struct sf_wizard_case *input); /* 0 if there is none */

/* generate.c */
extern const struct recipe wizard_recipes[WIZARD_RECIPES];
void wizard_generate_uniform(struct rng *rng, void *input);
void wizard_mutate(struct rng *rng, void *input, bool may_resize);

/* shrink.c */
extern const struct shrink_pass wizard_passes[WIZARD_PASSES];
int wizard_compare(const void *a, const void *b);

/* narrate.c */
void wizard_narrate(struct variant mistake, const void *input, struct story *story);

#endif

/* What the files of adult-shark give each other. search/problem.h explains the callbacks. */
#ifndef SHARKFUZZ_GAMES_ADULT_ADULT_H
#define SHARKFUZZ_GAMES_ADULT_ADULT_H

#include <sharkfuzz/adult.h>

#include "adult_reference.h"
#include "games/game.h"
#include "games/numbers.h"

enum {
    DIRECTIONS = SF_ADULT_DIRECTIONS,
    MAX_CELLS = SF_ADULT_MAX_CELLS,
    OFF_BOARD = -1,
    OBSERVED_SECONDS = SF_ADULT_TIME_LIMIT + 2, /* to see the games that just miss the limit */
    ADULT_FEATURES = 55,
    ADULT_RECIPES = 20,
    ADULT_PASSES = 12
};

enum direction { UP, DOWN, LEFT, RIGHT };

static inline int row_step(int direction) {
    return (direction == DOWN) - (direction == UP);
}

static inline int column_step(int direction) {
    return (direction == RIGHT) - (direction == LEFT);
}

static inline int opposite(int direction) {
    return direction ^ 1;
}

static inline int cell_at(int side, int row, int column) {
    return row >= 0 && row < side && column >= 0 && column < side ? row * side + column : OFF_BOARD;
}

static inline int neighbour(int side, int cell, int direction) {
    return cell_at(side, cell / side + row_step(direction), cell % side + column_step(direction));
}

static inline int start_cell(const struct sf_adult_case *adult, int index) {
    return adult->sharks[index].row * adult->side + adult->sharks[index].column;
}

/* edit.c: small changes to a case, which may leave it invalid. */
size_t adult_bytes_used(const void *input);
void adult_copy(struct sf_adult_case *to, const struct sf_adult_case *from);
void adult_fill_grid(const struct sf_adult_case *adult, uint16_t ids[MAX_CELLS]);
void adult_place(struct sf_adult_case *adult, int index, int cell);
void adult_swap_ids(struct sf_adult_case *adult, int a, int b); /* by index */
void adult_drop(struct sf_adult_case *adult, int first, int count);
void adult_prefer(uint8_t order[DIRECTIONS], int direction);

/* Cuts a row and a column out of the board, with the sharks in them. */
void adult_cut(struct sf_adult_case *adult, int row, int column);

/* text.c */
bool adult_parse(struct numbers *numbers, void *input);
void adult_print(const struct problem *problem, const void *input, struct buffer *text);

/* solvers.c */
extern const struct solver adult_reference_solver, adult_model_solver;
size_t adult_core_solvers(struct solver solvers[MAX_SOLVERS]);
void adult_solve_all(int kernel, const void *inputs, size_t count, int32_t *answers);

/* calls.c */
void adult_try_calls(const void *input, long answer, bool tries_all);

/* features.c and observer.c */
extern const struct feature adult_features[ADULT_FEATURES];
struct observation adult_observe(const void *input, int nudge);

/* random.c */
void adult_roll_habits(struct rng *rng, struct sf_adult_shark *shark);
void adult_scatter_one_colour(struct rng *rng, struct size size, struct sf_adult_case *adult);
void adult_scatter_anywhere(struct rng *rng, struct size size, struct sf_adult_case *adult);
void adult_generate_uniform(struct rng *rng, struct size largest, void *input);
void adult_mutate(struct rng *rng, void *input, bool may_resize);

/* recipes.c */
extern const struct recipe adult_recipes[ADULT_RECIPES];

/* Tries to set k so that the game finishes at `second`. Returns whether it does. */
bool adult_tune_finish(struct sf_adult_case *adult, int second);

/* shrink.c */
extern const struct shrink_pass adult_passes[ADULT_PASSES];
int adult_compare(const void *a, const void *b);
bool adult_realign(const void *original, void *candidate);

/* narrate.c */
void adult_view_cell(const long values[MAX_CELL_FIELDS], unsigned known, struct cell_view *view);
const char *adult_narrate(struct mistake_set mistakes, const void *input, struct frame_sink *sink);

#endif

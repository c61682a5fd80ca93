#include "adult_reference.h"

#include <stdlib.h>

struct move {
    uint16_t shark, direction;
    int row, column; /* where it arrives */
};

struct moves {
    struct move list[SF_ADULT_MAX_SHARKS];
    int count;
};

/* Up, down, left, right. */
static const int ROW_STEPS[4] = {-1, 1, 0, 0};
static const int COLUMN_STEPS[4] = {0, 0, -1, 1};

enum { NO_SHARK = 0 };

static struct sf_adult_cell *cell_at(struct adult_reference *game, int row, int column) {
    return &game->board.cells[row * game->input->side + column];
}

static bool is_inside(const struct adult_reference *game, int row, int column) {
    return row >= 0 && row < game->input->side && column >= 0 && column < game->input->side;
}

/* Finds the first neighbour, in the shark's priority order, whose smell belongs to `owner`. */
static bool find_move(struct adult_reference *game, int row, int column, int owner,
                      struct move *move) {
    const struct sf_adult_cell *here = cell_at(game, row, column);
    for (int rank = 0; rank < 4; rank++) {
        uint8_t direction = game->input->sharks[here->shark - 1].priority[here->facing][rank];
        *move = (struct move){here->shark, direction, row + ROW_STEPS[direction],
                              column + COLUMN_STEPS[direction]};
        if (is_inside(game, move->row, move->column) &&
            cell_at(game, move->row, move->column)->smell_owner == owner)
            return true;
    }
    return false;
}

/* All sharks choose from the same board: a cell with no smell, or else one with their own. */
static void choose_moves(struct adult_reference *game, struct moves *moves) {
    moves->count = 0;
    for (int row = 0; row < game->input->side; row++)
        for (int column = 0; column < game->input->side; column++) {
            int shark = cell_at(game, row, column)->shark;
            if (shark == NO_SHARK)
                continue;
            struct move *move = &moves->list[moves->count++];
            if (!find_move(game, row, column, NO_SHARK, move) &&
                !find_move(game, row, column, shark, move))
                abort(); /* a valid case never leaves a shark stuck */
        }
}

/* Sharks move and face the way they moved. Where they meet, the lowest id stays. */
static void make_moves(struct adult_reference *game, const struct moves *moves) {
    for (int row = 0; row < game->input->side; row++)
        for (int column = 0; column < game->input->side; column++) {
            cell_at(game, row, column)->shark = NO_SHARK;
            cell_at(game, row, column)->facing = 0;
        }
    for (int i = 0; i < moves->count; i++) {
        const struct move *move = &moves->list[i];
        struct sf_adult_cell *cell = cell_at(game, move->row, move->column);
        if (cell->shark != NO_SHARK)
            game->board.sharks_left--;
        if (cell->shark == NO_SHARK || move->shark < cell->shark) {
            cell->shark = move->shark;
            cell->facing = move->direction;
        }
    }
}

/* Smell goes once it has blocked k seconds. */
static void age_smell(struct adult_reference *game) {
    for (int row = 0; row < game->input->side; row++)
        for (int column = 0; column < game->input->side; column++) {
            struct sf_adult_cell *cell = cell_at(game, row, column);
            if (cell->smell_left > 0)
                cell->smell_left--;
            if (cell->smell_left == 0)
                cell->smell_owner = NO_SHARK;
        }
}

/* Every shark marks its cell afresh. */
static void mark_cells(struct adult_reference *game) {
    for (int row = 0; row < game->input->side; row++)
        for (int column = 0; column < game->input->side; column++) {
            struct sf_adult_cell *cell = cell_at(game, row, column);
            if (cell->shark != NO_SHARK) {
                cell->smell_owner = cell->shark;
                cell->smell_left = game->input->smell_seconds;
            }
        }
}

void adult_reference_start(struct adult_reference *game, const struct sf_adult_case *input) {
    *game = (struct adult_reference){
        .input = input, .board = {.side = input->side, .sharks_left = input->shark_count}};
    for (int id = 1; id <= input->shark_count; id++) {
        const struct sf_adult_shark *shark = &input->sharks[id - 1];
        cell_at(game, shark->row, shark->column)->shark = (uint16_t)id;
        cell_at(game, shark->row, shark->column)->facing = shark->facing;
    }
    mark_cells(game);
}

bool adult_reference_step(struct adult_reference *game) {
    if (game->board.sharks_left == 1 || game->board.second == SF_ADULT_TIME_LIMIT)
        return false;
    game->board.second++;
    struct moves moves;
    choose_moves(game, &moves);
    make_moves(game, &moves);
    age_smell(game);
    mark_cells(game);
    return true;
}

int adult_reference_answer(const struct adult_reference *game) {
    return game->board.sharks_left == 1 ? (int)game->board.second : SF_ADULT_NEVER;
}

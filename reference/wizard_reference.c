#include "wizard_reference.h"

#include <stdlib.h>

struct place {
    int row, column;
};

struct path {
    struct place cells[3];
};

/* Left, then clockwise. */
static const struct place FISH_STEPS[8] = {{0, -1}, {-1, -1}, {-1, 0}, {-1, 1},
                                           {0, 1},  {1, 1},   {1, 0},  {1, -1}};

/* Up, left, down, right: the order that breaks ties. */
static const struct place SHARK_STEPS[4] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};

static struct place after(struct place from, struct place step) {
    return (struct place){from.row + step.row, from.column + step.column};
}

static bool is_inside(struct place place) {
    return place.row >= 0 && place.row < SF_WIZARD_SIDE && place.column >= 0 &&
           place.column < SF_WIZARD_SIDE;
}

static void add_fish(struct school *school, struct sf_wizard_fish fish) {
    if (school->count == school->capacity) {
        school->capacity = 2 * school->capacity + 16;
        school->fish = realloc(school->fish, school->capacity * sizeof fish);
        if (!school->fish)
            abort();
    }
    school->fish[school->count++] = fish;
}

/* Rule 1. */
static void copy_fish(struct wizard_reference *game) {
    game->copies.count = 0;
    for (size_t i = 0; i < game->on_board.count; i++)
        add_fish(&game->copies, game->on_board.fish[i]);
}

static bool fish_may_enter(const struct wizard_reference *game, struct place place) {
    if (!is_inside(place))
        return false;
    if (place.row == game->shark_row && place.column == game->shark_column)
        return false;
    return game->smell_round[place.row][place.column] == 0;
}

static struct sf_wizard_fish moved_fish(const struct wizard_reference *game,
                                        struct sf_wizard_fish fish) {
    for (int turns = 0; turns < 8; turns++) {
        int direction = (fish.direction - turns + 8) % 8;
        struct place to = after((struct place){fish.row, fish.column}, FISH_STEPS[direction]);
        if (fish_may_enter(game, to))
            return (struct sf_wizard_fish){(uint8_t)to.row, (uint8_t)to.column, (uint8_t)direction};
    }
    return fish;
}

/* Rule 2. */
static void move_fish(struct wizard_reference *game) {
    for (size_t i = 0; i < game->on_board.count; i++)
        game->on_board.fish[i] = moved_fish(game, game->on_board.fish[i]);
}

static bool enters(const struct path *path, int row, int column) {
    for (int step = 0; step < 3; step++)
        if (path->cells[step].row == row && path->cells[step].column == column)
            return true;
    return false;
}

static int catch_of(const struct path *path, int fish_in[SF_WIZARD_SIDE][SF_WIZARD_SIDE]) {
    int caught = 0;
    for (int row = 0; row < SF_WIZARD_SIDE; row++)
        for (int column = 0; column < SF_WIZARD_SIDE; column++)
            if (enters(path, row, column))
                caught += fish_in[row][column];
    return caught;
}

static struct path best_path(const struct wizard_reference *game) {
    int fish_in[SF_WIZARD_SIDE][SF_WIZARD_SIDE] = {{0}};
    for (size_t i = 0; i < game->on_board.count; i++)
        fish_in[game->on_board.fish[i].row][game->on_board.fish[i].column]++;

    const struct place start = {game->shark_row, game->shark_column};
    struct path best = {{start, start, start}};
    int best_catch = -1;
    for (int first = 0; first < 4; first++)
        for (int second = 0; second < 4; second++)
            for (int third = 0; third < 4; third++) {
                struct place a = after(start, SHARK_STEPS[first]);
                struct place b = after(a, SHARK_STEPS[second]);
                struct place c = after(b, SHARK_STEPS[third]);
                if (!is_inside(a) || !is_inside(b) || !is_inside(c))
                    continue;
                struct path path = {{a, b, c}};
                int caught = catch_of(&path, fish_in);
                if (caught > best_catch) {
                    best = path;
                    best_catch = caught;
                }
            }
    return best;
}

/* Rule 3. */
static void move_shark(struct wizard_reference *game) {
    struct path path = best_path(game);
    size_t survivors = 0;
    for (size_t i = 0; i < game->on_board.count; i++) {
        struct sf_wizard_fish fish = game->on_board.fish[i];
        if (enters(&path, fish.row, fish.column))
            game->smell_round[fish.row][fish.column] = game->round;
        else
            game->on_board.fish[survivors++] = fish;
    }
    game->on_board.count = survivors;
    game->shark_row = path.cells[2].row;
    game->shark_column = path.cells[2].column;
}

/* Rule 4. */
static void remove_old_smell(struct wizard_reference *game) {
    for (int row = 0; row < SF_WIZARD_SIDE; row++)
        for (int column = 0; column < SF_WIZARD_SIDE; column++)
            if (game->smell_round[row][column] == game->round - 2)
                game->smell_round[row][column] = 0;
}

/* Rule 5. */
static void place_copies(struct wizard_reference *game) {
    for (size_t i = 0; i < game->copies.count; i++)
        add_fish(&game->on_board, game->copies.fish[i]);
}

static bool is_overpopulated(const struct wizard_reference *game) {
    return game->on_board.count > SF_WIZARD_MAX_POPULATION;
}

void wizard_reference_start(struct wizard_reference *game, const struct sf_wizard_case *input) {
    *game = (struct wizard_reference){.shark_row = input->shark_row,
                                      .shark_column = input->shark_column,
                                      .last_round = input->rounds};
    for (int i = 0; i < input->fish_count; i++)
        add_fish(&game->on_board, input->fish[i]);
}

bool wizard_reference_step(struct wizard_reference *game) {
    if (game->round == game->last_round || is_overpopulated(game))
        return false;
    game->round++;
    copy_fish(game);
    move_fish(game);
    move_shark(game);
    remove_old_smell(game);
    place_copies(game);
    return true;
}

void wizard_reference_snapshot(const struct wizard_reference *game, struct sf_wizard_state *state) {
    *state = (struct sf_wizard_state){
        .shark = (uint32_t)(game->shark_row * SF_WIZARD_SIDE + game->shark_column),
        .population = (uint32_t)game->on_board.count,
        .round = (uint32_t)game->round};
    for (size_t i = 0; i < game->on_board.count; i++) {
        struct sf_wizard_fish fish = game->on_board.fish[i];
        state->fish[fish.direction][fish.row * SF_WIZARD_SIDE + fish.column]++;
    }
    for (int row = 0; row < SF_WIZARD_SIDE; row++)
        for (int column = 0; column < SF_WIZARD_SIDE; column++)
            if (game->smell_round[row][column] != 0)
                state->smell[row * SF_WIZARD_SIDE + column] =
                    (uint8_t)(game->smell_round[row][column] + 2 - game->round);
}

int wizard_reference_answer(const struct wizard_reference *game) {
    return is_overpopulated(game) ? SF_WIZARD_OVERPOPULATED : (int)game->on_board.count;
}

void wizard_reference_free(struct wizard_reference *game) {
    free(game->on_board.fish);
    free(game->copies.fish);
}

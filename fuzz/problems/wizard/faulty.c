/* The rules of wizard-shark on counts, with each mistake of the catalogue as a switch. */
#include "problems/wizard/faulty.h"

#include <string.h>

/* A wrong rule can make the population explode, so a game also ends here. */
enum { RUNAWAY_POPULATION = 1 << 28 };

static bool makes(const struct wizard_game *game, enum wizard_mistake mistake) {
    return game->mistake.id == (int)mistake;
}

static bool makes_form(const struct wizard_game *game, enum wizard_mistake mistake, int form) {
    return makes(game, mistake) && game->mistake.form == form;
}

/* The first form of a narrow integer is unsigned, and the second signed. */
static int64_t narrowed(const struct wizard_game *game, enum wizard_mistake mistake, int bits,
                        int64_t value) {
    if (!makes(game, mistake))
        return value;
    const int64_t offset = game->mistake.form ? 1 << (bits - 1) : 0;
    return ((value + offset) & ((1 << bits) - 1)) - offset;
}

static void add_fish(const struct wizard_game *game, int64_t *group, int64_t count) {
    *group = narrowed(game, COUNTS_8_BIT, 8, narrowed(game, COUNTS_16_BIT, 16, *group + count));
}

static void finish_phase(struct wizard_game *game, enum wizard_phase phase) {
    if (game->after_phase)
        game->after_phase(game, phase);
}

/* Where a fish would arrive, or OFF_GRID if it may not go there. */
static int fish_target(const struct wizard_game *game, int cell, int direction) {
    int to = neighbour(cell, direction);
    if (makes(game, FISH_WRAP_AT_SIDES))
        to = cell + SIDE * row_step(direction) + column_step(direction);
    if (to < 0 || to >= CELLS || game->smell_until[to] >= game->round)
        return OFF_GRID;
    return to == game->shark && !makes(game, FISH_IGNORE_SHARK) ? OFF_GRID : to;
}

static void keep_blocked(struct wizard_game *game, int cell, int facing, int64_t count) {
    game->blocked += count;
    if (makes(game, BLOCKED_FISH_SPINS))
        game->effect = EFFECT_HANG;
    if (makes(game, BLOCKED_FISH_TURNS))
        facing = (facing + 1) % DIRECTIONS;
    if (makes(game, BLOCKED_FISH_OVERWRITES))
        game->fish[cell][facing] = 0;
    if (!makes(game, BLOCKED_FISH_VANISHES))
        add_fish(game, &game->fish[cell][facing], count);
}

static void move_group(struct wizard_game *game, int cell, int facing, int64_t count) {
    const int tries = makes(game, SEVEN_DIRECTIONS) ? 7 : 8;
    const int turn = makes(game, TURNS_CLOCKWISE) ? 1 : DIRECTIONS - 1;
    for (int turns = 0; turns < tries; turns++) {
        int direction = (facing + turns * turn) % DIRECTIONS;
        int to = fish_target(game, cell, direction);
        if (to == OFF_GRID)
            continue;
        add_fish(game, &game->fish[to][makes(game, FISH_KEEP_FACING) ? facing : direction], count);
        game->turned += turns ? count : 0;
        return;
    }
    keep_blocked(game, cell, facing, count);
}

static void copy_and_move_fish(struct wizard_game *game) {
    memcpy(game->copies, game->fish, sizeof game->fish);
    memset(game->fish, 0, sizeof game->fish);
    game->turned = game->blocked = 0;
    for (int cell = 0; cell < CELLS; cell++)
        for (int facing = 0; facing < DIRECTIONS; facing++)
            if (game->copies[cell][facing] != 0)
                move_group(game, cell, facing, game->copies[cell][facing]);
    if (makes(game, COPIES_AFTER_MOVE))
        memcpy(game->copies, game->fish, sizeof game->fish);
}

static int64_t fish_in(const struct wizard_game *game, int cell) {
    int64_t count = 0;
    for (int facing = 0; facing < DIRECTIONS; facing++)
        count += game->fish[cell][facing];
    return count;
}

static bool path_is_allowed(const struct wizard_game *game, const int path[3]) {
    if (path[2] == OFF_GRID)
        return false;
    if (makes(game, SHARK_AVOIDS_LAST_ROW))
        return max_int(path[0], max_int(path[1], path[2])) < CELLS - SIDE;
    if (path[2] == path[0] &&
        (makes(game, REVISIT_FORBIDDEN) || makes_form(game, START_CELL_FORBIDDEN, 1)))
        return false;
    return path[1] != game->shark || !makes(game, START_CELL_FORBIDDEN);
}

static int64_t catch_of(const struct wizard_game *game, const int64_t in[CELLS],
                        const int path[3]) {
    int64_t caught = in[path[0]];
    if (path[1] != game->shark || !makes(game, START_CELL_UNCOUNTED))
        caught += in[path[1]];
    if (path[2] != path[0] || makes(game, REVISIT_COUNTS_TWICE))
        caught += in[path[2]];
    return narrowed(game, CATCH_16_BIT, 16, caught);
}

/* Returns false if no path was chosen. */
static bool choose_path(struct wizard_game *game) {
    static const int right_order[] = {UP, LEFT, DOWN, RIGHT};
    static const int wrong_order[] = {UP, DOWN, LEFT, RIGHT};
    const int *order = makes(game, TIE_ORDER) ? wrong_order : right_order;
    int64_t in[CELLS];
    for (int cell = 0; cell < CELLS; cell++)
        in[cell] = fish_in(game, cell);

    int64_t best = makes(game, BEST_STARTS_AT_ZERO) || makes(game, EMPTY_PATH_CRASHES) ? 0 : -1;
    bool chosen = false;
    for (int number = 0; number < 64; number++) {
        int path[3];
        path[0] = neighbour(game->shark, order[number / 16]);
        path[1] = neighbour(path[0], order[number / 4 % 4]);
        path[2] = neighbour(path[1], order[number % 4]);
        if (!path_is_allowed(game, path))
            continue;
        int64_t caught = catch_of(game, in, path);
        if (caught > best || (caught == best && makes(game, TIES_TAKE_LAST))) {
            best = caught;
            chosen = true;
            memcpy(game->path, path, sizeof path);
        }
    }
    return chosen;
}

static void leave_smell(struct wizard_game *game, int cell) {
    int *until = &game->smell_until[cell];
    const bool has_smell = *until >= game->round;
    const int rounds = 2 - makes(game, SMELL_ONE_ROUND) + makes(game, SMELL_THREE_ROUNDS);
    if (has_smell && makes(game, SMELL_ADDS_UP))
        *until += rounds + 1;
    else if (!has_smell || !makes(game, SMELL_NOT_RENEWED))
        *until = game->round + rounds;
}

static void eat(struct wizard_game *game, int cell, bool leaves_smell) {
    if (cell == OFF_GRID)
        return;
    const int64_t count = fish_in(game, cell);
    if (leaves_smell && (count != 0 || makes(game, SMELL_WITHOUT_KILL))) {
        leave_smell(game, cell);
        game->eaten_cells |= 1U << cell;
    }
    game->caught += count;
    memset(game->fish[cell], 0, sizeof game->fish[cell]);
}

static void add_cells_as_steps(struct wizard_game *game) {
    int row = game->shark / SIDE;
    int column = game->shark % SIDE;
    for (int step = 0; step < 3; step++) {
        row += game->path[step] / SIDE + 1;
        column += game->path[step] % SIDE + 1;
        game->path[step] = cell_at(row, column);
    }
}

static void hunt(struct wizard_game *game) {
    const int start = game->shark;
    game->caught = game->eaten_cells = 0;
    game->path[0] = game->path[1] = game->path[2] = OFF_GRID;
    /* Its forms eat before the choice, after it, and before it without leaving smell. */
    if (makes(game, START_CELL_EATEN) && game->mistake.form != 1)
        eat(game, start, game->mistake.form == 0);
    if (!choose_path(game)) {
        if (makes(game, EMPTY_PATH_CRASHES))
            game->effect = EFFECT_CRASH;
        return;
    }
    if (makes_form(game, START_CELL_EATEN, 1))
        eat(game, start, true);
    if (makes(game, PATH_CELLS_AS_OFFSETS))
        add_cells_as_steps(game);
    for (int step = 0; step < 3; step++)
        if (game->path[step] != start || !makes_form(game, START_CELL_UNCOUNTED, 1))
            eat(game, game->path[step], true);
    game->shark = game->path[2];
}

static void place_copies(struct wizard_game *game) {
    const int64_t room = makes(game, FISH_LIST_TOO_SHORT) ? 900000 : INT64_MAX / 2;
    int64_t population = 0;
    for (int cell = 0; cell < CELLS; cell++)
        for (int facing = 0; facing < DIRECTIONS; facing++) {
            int64_t *group = &game->fish[cell][facing];
            add_fish(game, group, game->copies[cell][facing]);
            *group = *group < room - population ? *group : room - population;
            population += *group;
        }
    game->steady_rounds = population == game->population ? game->steady_rounds + 1 : 0;
    game->population = population;
}

void wizard_game_start(struct wizard_game *game, struct variant mistake,
                       const struct sf_wizard_case *input) {
    *game = (struct wizard_game){.mistake = mistake,
                                 .shark = cell_at(input->shark_row, input->shark_column),
                                 .last_round = input->rounds};
    if (makes(game, ROUND_100_LOST))
        game->last_round = min_int(input->rounds, 99);
    for (int i = 0; i < input->fish_count && (i < 9 || !makes(game, TENTH_FISH_LOST)); i++) {
        const struct sf_wizard_fish *fish = &input->fish[i];
        int64_t *group = &game->fish[fish->row * SIDE + fish->column][fish->direction];
        if (*group == 0 || !makes(game, IDENTICAL_FISH_MERGE)) {
            ++*group;
            game->population++;
        }
    }
}

bool wizard_game_step(struct wizard_game *game) {
    if (game->round == game->last_round || game->population > RUNAWAY_POPULATION)
        return false;
    if (makes(game, STOPS_WHEN_STEADY) && game->steady_rounds > game->mistake.form)
        return false;
    game->round++;
    copy_and_move_fish(game);
    finish_phase(game, FISH_MOVED);
    hunt(game);
    if (game->effect != EFFECT_ANSWER)
        return false;
    finish_phase(game, SHARK_HUNTED);
    finish_phase(game, SMELL_FADED); /* smell_until does that by itself */
    place_copies(game);
    finish_phase(game, COPIES_PLACED);
    return true;
}

long wizard_game_answer(const struct wizard_game *game) {
    return (long)narrowed(game, TOTAL_16_BIT, 16, game->population);
}

const struct sf_wizard_state *wizard_game_state(struct wizard_game *game) {
    struct sf_wizard_state *state = &game->state;
    for (int cell = 0; cell < CELLS; cell++) {
        state->smell[cell] = (uint8_t)max_int(0, game->smell_until[cell] - game->round);
        for (int facing = 0; facing < DIRECTIONS; facing++)
            state->fish[facing][cell] = (uint32_t)game->fish[cell][facing];
    }
    state->shark = (uint32_t)game->shark;
    state->population = (uint32_t)game->population;
    state->round = (uint32_t)game->round;
    return state;
}

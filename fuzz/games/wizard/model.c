/* The rules of wizard-shark on counts, with each mistake of the catalogue as a switch. */
#include "games/wizard/model.h"

#include <string.h>

_Static_assert(sizeof(struct wizard_game) <= sizeof(struct solver_run), "a run must fit");

/* A wrong rule can make the population explode, so a game with mistakes ends here. */
enum { RUNAWAY_POPULATION = 1 << 28 };

static bool makes(const struct wizard_game *game, enum wizard_mistake mistake) {
    return game->mistakes.ids >> mistake & 1;
}

static bool makes_form(const struct wizard_game *game, enum wizard_mistake mistake, int form) {
    return makes(game, mistake) && form_of(&game->mistakes, (int)mistake) == form;
}

/* The first form of a narrow integer is unsigned, and the second signed. */
static int narrowed(const struct wizard_game *game, enum wizard_mistake mistake, int bits,
                    int value) {
    if (!makes(game, mistake))
        return value;
    const int offset = makes_form(game, mistake, 1) ? 1 << (bits - 1) : 0;
    return ((value + offset) & ((1 << bits) - 1)) - offset;
}

static int group_size(const struct wizard_game *game, int count) {
    return narrowed(game, COUNTS_8_BIT, 8, narrowed(game, COUNTS_16_BIT, 16, count));
}

static void finish_phase(struct wizard_game *game, enum wizard_phase phase) {
    if (game->sink)
        game->sink->after_phase(game, phase);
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

static struct swim find_way(const struct wizard_game *game, int cell, int facing) {
    const int tries = makes(game, SEVEN_DIRECTIONS) ? 7 : 8;
    const int turn = makes(game, TURNS_CLOCKWISE) ? 1 : DIRECTIONS - 1;
    for (int turns = 0; turns < tries; turns++) {
        const int direction = (facing + turns * turn) & (DIRECTIONS - 1);
        const int to = fish_target(game, cell, direction);
        if (to != OFF_GRID)
            return (struct swim){.from = cell,
                                 .facing = facing,
                                 .turns = turns,
                                 .to = to,
                                 .direction = makes(game, FISH_KEEP_FACING) ? facing : direction};
    }
    return (struct swim){.from = cell,
                         .facing = facing,
                         .turns = DIRECTIONS,
                         .to = cell,
                         .direction = (facing + makes(game, BLOCKED_FISH_TURNS)) % DIRECTIONS};
}

/* With a slip, one fish is lost. */
static void move_group(struct wizard_game *game, int cell, int facing, int count) {
    const struct swim swim = find_way(game, cell, facing);
    int *group = &game->fish[swim.to][swim.direction];
    if (game->sink && game->sink->on_swim)
        count -= game->sink->on_swim(game, &swim);
    if (swim.turns < DIRECTIONS) {
        game->turned += swim.turns ? count : 0;
    } else {
        game->blocked += count;
        if (makes(game, BLOCKED_FISH_SPINS))
            game->effect = EFFECT_HANG;
        if (makes(game, BLOCKED_FISH_OVERWRITES))
            *group = 0;
        if (makes(game, BLOCKED_FISH_VANISHES))
            return;
    }
    *group = group_size(game, *group + count);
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
    for (int cell = 0; cell < CELLS; cell++)
        game->in_cell[cell] = fish_among(game->fish[cell]);
}

static bool path_is_allowed(const struct wizard_game *game, const int path[3]) {
    if (makes(game, SHARK_AVOIDS_LAST_ROW) &&
        max_int(path[0], max_int(path[1], path[2])) >= CELLS - SIDE)
        return false;
    if (path[2] == path[0] &&
        (makes(game, REVISIT_FORBIDDEN) || makes_form(game, START_CELL_FORBIDDEN, 1)))
        return false;
    return path[1] != game->shark || !makes(game, START_CELL_FORBIDDEN);
}

static int catch_of(const struct wizard_game *game, const int path[3]) {
    int caught = game->in_cell[path[0]];
    if (path[1] != game->shark || !makes(game, START_CELL_UNCOUNTED))
        caught += game->in_cell[path[1]];
    if (path[2] != path[0] || makes(game, REVISIT_COUNTS_TWICE))
        caught += game->in_cell[path[2]];
    return narrowed(game, CATCH_16_BIT, 16, caught);
}

static void rank_path(const struct wizard_game *game, struct path path, struct path ranked[2]) {
    if (path.cells[2] == OFF_GRID || (game->mistakes.ids && !path_is_allowed(game, path.cells)))
        return;
    path.caught = catch_of(game, path.cells);
    if (path.caught + makes(game, TIES_TAKE_LAST) > ranked[0].caught) {
        ranked[1] = ranked[0];
        ranked[0] = path;
    } else if (path.caught > ranked[1].caught) {
        ranked[1] = path;
    }
}

/* With a slip, the shark takes the runner-up. Returns false if no path was chosen. */
static bool choose_path(struct wizard_game *game) {
    static const int orders[2][4] = {{UP, LEFT, DOWN, RIGHT}, {UP, DOWN, LEFT, RIGHT}};
    const int *order = orders[makes(game, TIE_ORDER)];
    const bool needs_catch = makes(game, BEST_STARTS_AT_ZERO) || makes(game, EMPTY_PATH_CRASHES);
    const struct path none = {.cells = {OFF_GRID, OFF_GRID, OFF_GRID}, .caught = needs_catch - 1};
    struct path ranked[2] = {none, none};
    for (int two_steps = 0; two_steps < 16; two_steps++) {
        const int a = neighbour(game->shark, order[two_steps / 4]);
        const int b = neighbour(a, order[two_steps % 4]);
        for (int last = 0; last < 4 && b != OFF_GRID; last++)
            rank_path(game,
                      (struct path){.number = 4 * two_steps + last,
                                    .cells = {a, b, neighbour(b, order[last])}},
                      ranked);
    }
    const bool slips = game->sink && game->sink->on_choice && game->sink->on_choice(game, ranked);
    memcpy(game->path, ranked[slips].cells, sizeof game->path);
    return game->path[0] != OFF_GRID;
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

/* With a slip, the cell's smell is wrong. */
static void eat(struct wizard_game *game, int cell, bool leaves_smell) {
    if (cell == OFF_GRID)
        return;
    const bool slips = game->sink && game->sink->on_entry && game->sink->on_entry(game, cell);
    if (leaves_smell && (game->in_cell[cell] != 0 || makes(game, SMELL_WITHOUT_KILL)) != slips)
        leave_smell(game, cell);
    for (int facing = 0; makes(game, EATEN_FISH_RETURN) && facing < DIRECTIONS; facing++)
        game->eaten[cell][facing] += game->fish[cell][facing];
    game->caught += game->in_cell[cell];
    game->in_cell[cell] = 0;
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
    game->caught = 0;
    /* Its forms eat before the choice, after it, and before it without leaving smell. */
    if (makes(game, START_CELL_EATEN) && !makes_form(game, START_CELL_EATEN, 1))
        eat(game, start, makes_form(game, START_CELL_EATEN, 0));
    if (!choose_path(game)) {
        if (makes(game, EMPTY_PATH_CRASHES))
            game->effect = EFFECT_CRASH;
        return;
    }
    if (makes_form(game, START_CELL_EATEN, 1))
        eat(game, start, true);
    if (makes(game, PATH_CELLS_AS_OFFSETS))
        add_cells_as_steps(game);
    for (int step = 0; step < 3; step++) {
        const bool is_spared =
            game->path[step] == start && makes_form(game, START_CELL_UNCOUNTED, 1);
        const bool is_repeat = step == 2 && game->path[2] == game->path[0];
        if (!is_spared && (!is_repeat || makes(game, SMELL_WITHOUT_KILL)))
            eat(game, game->path[step], true);
    }
    game->shark = game->path[2];
}

/* In its first form they return only in the round in which they were eaten. */
static void bring_back_eaten_fish(struct wizard_game *game) {
    for (int cell = 0; cell < CELLS; cell++) {
        const bool gets_copies = fish_among(game->copies[cell]) != 0;
        for (int facing = 0; gets_copies && facing < DIRECTIONS; facing++)
            game->fish[cell][facing] += game->eaten[cell][facing];
        if (gets_copies || makes_form(game, EATEN_FISH_RETURN, 0))
            memset(game->eaten[cell], 0, sizeof game->eaten[cell]);
    }
}

static void place_copies(struct wizard_game *game) {
    int *groups = (int *)game->fish;
    const int *copies = (const int *)game->copies;
    int population = 0;
    if (makes(game, EATEN_FISH_RETURN))
        bring_back_eaten_fish(game);
    for (int i = 0; i < CELLS * DIRECTIONS; i++)
        groups[i] += copies[i];
    for (int i = 0; i < CELLS * DIRECTIONS && game->mistakes.ids; i++) {
        groups[i] = group_size(game, groups[i]);
        if (makes(game, FISH_LIST_TOO_SHORT))
            groups[i] = min_int(groups[i], 900000 - population);
        population += groups[i];
    }
    population = 0;
    for (int i = 0; i < CELLS * DIRECTIONS; i++)
        population += groups[i];
    game->steady_rounds = population == game->population ? game->steady_rounds + 1 : 0;
    game->population = population;
}

void wizard_game_start(struct wizard_game *game, struct mistake_set mistakes,
                       const struct sf_wizard_case *input) {
    memset(game, 0, offsetof(struct wizard_game, copies));
    game->mistakes = mistakes;
    game->shark = cell_at(input->shark_row, input->shark_column);
    game->last_round = makes(game, ROUND_100_LOST) ? min_int(input->rounds, 99) : input->rounds;
    game->most_fish = mistakes.ids ? RUNAWAY_POPULATION : SF_WIZARD_MAX_POPULATION;
    for (int i = 0; i < input->fish_count && (i < 9 || !makes(game, TENTH_FISH_LOST)); i++) {
        const struct sf_wizard_fish *fish = &input->fish[i];
        int *group = &game->fish[fish->row * SIDE + fish->column][fish->direction];
        if (*group == 0 || !makes(game, IDENTICAL_FISH_MERGE)) {
            ++*group;
            game->population++;
        }
    }
}

bool wizard_game_step(struct wizard_game *game) {
    if (game->round == game->last_round || game->population > game->most_fish)
        return false;
    if (makes(game, STOPS_WHEN_STEADY) &&
        game->steady_rounds > form_of(&game->mistakes, STOPS_WHEN_STEADY))
        return false;
    game->round++;
    copy_and_move_fish(game);
    if (game->effect != EFFECT_ANSWER)
        return false;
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

struct prediction wizard_predict(struct mistake_set mistakes, const void *input) {
    struct wizard_game game;
    bool is_reliable = true;
    wizard_game_start(&game, mistakes, input);
    while (wizard_game_step(&game))
        is_reliable &= game.population <= SF_WIZARD_MAX_POPULATION;
    return (struct prediction){.effect = game.effect,
                               .answer = narrowed(&game, TOTAL_16_BIT, 16, game.population),
                               .is_reliable = is_reliable};
}

int wizard_overflow_round(const struct sf_wizard_case *input) {
    struct wizard_game game;
    /* The population at most doubles in a round. */
    if (input->rounds < 20 && input->fish_count << input->rounds <= SF_WIZARD_MAX_POPULATION)
        return 0;
    wizard_game_start(&game, NO_MISTAKE, input);
    while (wizard_game_step(&game))
        continue;
    return game.population > SF_WIZARD_MAX_POPULATION ? game.round : 0;
}

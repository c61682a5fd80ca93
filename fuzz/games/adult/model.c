/* The rules of adult-shark, with each mistake of the catalogue as a switch. */
#include "games/adult/model.h"

#include <string.h>

_Static_assert(sizeof(struct adult_game) <= sizeof(struct solver_run), "a run must fit");

static bool makes(const struct adult_game *game, enum adult_mistake mistake) {
    return game->mistakes.ids >> mistake & 1;
}

static bool makes_form(const struct adult_game *game, enum adult_mistake mistake, int form) {
    return makes(game, mistake) && form_of(&game->mistakes, (int)mistake) == form;
}

/* Of the smell that is left in this second. */
static int smell_seconds(const struct adult_game *game) {
    int seconds = game->input->smell_seconds;
    if (makes(game, SMELL_NEVER_FADES))
        return SF_ADULT_TIME_LIMIT;
    if (makes(game, SMELL_TIMER_8_BIT))
        seconds %= 256;
    if (game->second == 0 && makes(game, START_SMELL_LINGERS))
        seconds = max_int(seconds, 2);
    if (game->second == 0 && makes_form(game, SMELL_LASTS_SHORTER, 1))
        seconds++;
    return seconds - makes(game, SMELL_LASTS_SHORTER) + makes(game, SMELL_LASTS_LONGER);
}

static void mark(struct adult_game *game, const struct live_shark *shark, int seconds) {
    struct game_cell *cell = &game->cells[shark->cell];
    /* Its forms differ on whether smell in its last second is still there to be missed. */
    if (makes(game, OWN_SMELL_NOT_REFRESHED) && game->second > 0 &&
        cell->until + form_of(&game->mistakes, OWN_SMELL_NOT_REFRESHED) > game->second)
        return;
    cell->owner = (int16_t)shark->id;
    cell->until = (int16_t)(game->second + seconds);
}

/* Where a step leads. Cell 0 is a wall, like all the cells round the board. */
static inline int target(const struct adult_game *game, int cell, int direction) {
    int to = cell + cell_step(direction);
    if (!game->mistakes.ids)
        return to;
    if (makes(game, WRAPS_AT_SIDES) && game->cells[to].owner == WALL)
        to += column_step(direction) * (WIDTH - game->input->side);
    if (makes(game, ROW_20_MISSING) && (to / WIDTH == 20 || to % WIDTH == 20))
        return 0;
    const struct game_cell *there = &game->cells[to];
    return makes(game, THIRD_SHARK_DODGES) && there->visited == game->second && there->crowd > 1
               ? 0
               : to;
}

static struct options_of_shark list_options(const struct adult_game *game,
                                            const struct live_shark *shark, const uint8_t *order) {
    unsigned free_ranks = 0;
    unsigned own_ranks = 0;
    for (int rank = 0; rank < DIRECTIONS; rank++) {
        const struct game_cell *cell = &game->cells[target(game, shark->cell, order[rank])];
        free_ranks |= (unsigned)(cell->until < game->second) << rank;
        own_ranks |= (unsigned)(cell->owner == shark->id) << rank;
    }
    if (makes(game, OWN_SMELL_AS_FREE))
        free_ranks |= own_ranks;
    return (struct options_of_shark){.ranks = free_ranks ? free_ranks : own_ranks,
                                     .are_free = free_ranks != 0};
}

/* The direction that a mistake picks for a shark with no free cell, or else `right`. */
static int misdirect(const struct adult_game *game, const struct live_shark *shark, int right) {
    const uint8_t *order = shark->habits->priority[shark->facing];
    const uint8_t wrong[2][DIRECTIONS] = {{UP, DOWN, LEFT, RIGHT},
                                          {order[3], order[2], order[1], order[0]}};
    if (makes(game, BACKS_UP_WHEN_FENCED_IN) &&
        game->cells[target(game, shark->cell, opposite(shark->facing))].owner != WALL)
        return opposite(shark->facing);
    if (!makes(game, OWN_SMELL_IGNORES_PRIORITY))
        return right;
    order = wrong[form_of(&game->mistakes, OWN_SMELL_IGNORES_PRIORITY)];
    return order[__builtin_ctz(list_options(game, shark, order).ranks)];
}

/* A slip keeps a shark on its colour, since losing that would change almost any answer: it takes
 * its next choice, or faces the wrong way. */
static void move_shark(struct adult_game *game, struct live_shark *shark) {
    const uint8_t *order = shark->habits->priority[shark->facing];
    const struct options_of_shark options = list_options(game, shark, order);
    game->fenced_in += !options.are_free;
    if (!options.ranks) {
        game->was_stuck = shark->was_skipped = true;
        return;
    }
    const bool slips =
        game->sink && game->sink->on_move && game->sink->on_move(game, shark, options);
    const unsigned later_ranks = options.ranks & (options.ranks - 1);
    int direction = order[__builtin_ctz(slips && later_ranks ? later_ranks : options.ranks)];
    if (!options.are_free && game->mistakes.ids)
        direction = misdirect(game, shark, direction);
    shark->cell = target(game, shark->cell, direction);
    shark->paced = options.are_free ? 0 : shark->paced + 1;
    if (!makes(game, FACING_NOT_UPDATED))
        shark->facing = slips && !later_ranks ? opposite(direction) : direction;
    if (makes(game, MOVES_IN_TURN))
        mark(game, shark, smell_seconds(game));
}

static void move_sharks(struct adult_game *game) {
    game->fenced_in = 0;
    for (struct live_shark *shark = game->sharks; shark < game->sharks + game->count; shark++) {
        shark->old_cell = shark->cell;
        shark->old_facing = shark->facing;
        shark->was_skipped = false;
        move_shark(game, shark);
        struct game_cell *cell = &game->cells[shark->cell];
        cell->crowd = (int16_t)(cell->visited == game->second ? cell->crowd + 1 : 1);
        cell->visited = (int16_t)game->second;
        cell->arrivals = 0;
    }
}

/* Whether a shark is expelled as number `place`, by id, of the `crowd` in its cell. */
static bool is_expelled(const struct adult_game *game, int place, int crowd) {
    if (makes(game, HIGHEST_ID_SURVIVES))
        return place < crowd;
    if (makes(game, THIRD_SHARK_SURVIVES))
        return place > 1 && place == (makes_form(game, THIRD_SHARK_SURVIVES, 2) ? crowd : 2);
    return place > 1 && (place < 4 || !makes(game, FOURTH_SHARK_SURVIVES));
}

static bool misses_its_move(const struct adult_game *game, int index, int expelled) {
    if (makes(game, SKIPS_AFTER_COLLISION) && index > 0 && game->sharks[index - 1].is_expelled)
        return true;
    return makes(game, LAST_SHARKS_SKIP) && index >= game->count - expelled;
}

static void find_losers(struct adult_game *game) {
    int expelled = 0;
    for (int i = 0; i < game->count; i++) {
        struct live_shark *shark = &game->sharks[i];
        if (game->mistakes.ids && misses_its_move(game, i, expelled)) {
            shark->cell = shark->old_cell;
            shark->facing = shark->old_facing;
            shark->was_skipped = true;
            continue;
        }
        struct game_cell *cell = &game->cells[shark->cell];
        if (++cell->arrivals == 1)
            cell->resident = (int16_t)i;
        shark->is_expelled = cell->crowd > 1 && is_expelled(game, cell->arrivals, cell->crowd);
        if (makes(game, OWN_SMELL_COLLIDES) && shark->paced > 0) {
            shark->is_expelled |= makes_form(game, OWN_SMELL_COLLIDES, 0);
            game->miscounted += !shark->is_expelled;
        }
        expelled += shark->is_expelled;

        /* With a slip, the wrong shark's habits survive. */
        struct live_shark *winner = &game->sharks[cell->resident];
        if (shark->is_expelled && game->sink && game->sink->on_collision &&
            game->sink->on_collision(game, winner, shark)) {
            winner->habits = shark->habits;
            winner->facing = shark->facing;
        }
    }
    game->expelled = expelled;
}

static void mark_cells(struct adult_game *game) {
    /* The last to mark a cell owns it, and that should be the lowest id. */
    const bool highest_last =
        makes(game, LOSER_MARKS_CELL) || makes_form(game, THIRD_SHARK_SURVIVES, 1);
    const bool skipped_ones_mark =
        !makes_form(game, SKIPS_AFTER_COLLISION, 0) && !makes_form(game, LAST_SHARKS_SKIP, 0);
    const int seconds = smell_seconds(game);
    for (int i = 0; i < game->count; i++) {
        const struct live_shark *shark = &game->sharks[highest_last ? i : game->count - 1 - i];
        if ((!shark->is_expelled || makes(game, LOSER_MARKS_CELL)) &&
            (!shark->was_skipped || skipped_ones_mark))
            mark(game, shark, seconds);
    }
}

static void erase_smell_of(struct adult_game *game, int id) {
    for (int cell = 0; cell < WIDTH * WIDTH; cell++)
        if (game->cells[cell].owner == id)
            game->cells[cell].until = 0;
}

static void remove_losers(struct adult_game *game) {
    int survivors = 0;
    for (int i = 0; i < game->count; i++) {
        if (!game->sharks[i].is_expelled)
            game->sharks[survivors++] = game->sharks[i];
        else if (makes(game, EXPELLED_SMELL_ERASED))
            erase_smell_of(game, game->sharks[i].id);
    }
    game->count = survivors;
    game->last_collision = game->second;
}

bool adult_game_gives_up(const struct adult_game *game) {
    const int patience = makes_form(game, GIVES_UP_WHEN_QUIET, 1) ? 500 : 100;
    if (makes(game, GIVES_UP_WHEN_QUIET) && game->second - game->last_collision >= patience)
        return true;
    return makes(game, GIVES_UP_WHEN_FENCED_IN) && game->fenced_in == game->count &&
           game->last_collision < game->second;
}

bool adult_game_is_won(const struct adult_game *game) {
    return game->count - game->miscounted <= 1 && !makes(game, HIGHEST_ID_SURVIVES);
}

static void finish_phase(struct adult_game *game, enum adult_phase phase) {
    if (game->sink)
        game->sink->after_phase(game, phase);
}

static void build_walls(struct adult_game *game) {
    const struct game_cell wall = {.owner = WALL, .until = INT16_MAX};
    const int far = game->input->side + 1;
    for (int i = 0; i <= far; i++)
        game->cells[i] = game->cells[far * WIDTH + i] = game->cells[i * WIDTH] =
            game->cells[i * WIDTH + far] = wall;
}

void adult_game_start(struct adult_game *game, struct mistake_set mistakes,
                      const struct sf_adult_case *input) {
    memset(game, 0, offsetof(struct adult_game, sharks));
    game->mistakes = mistakes;
    game->input = input;
    game->last_second =
        SF_ADULT_TIME_LIMIT + (makes(game, LIMIT_ONE_LONG) && !makes(game, LIMIT_ONE_SHORT));
    build_walls(game);
    game->count =
        makes(game, ONLY_100_SHARKS) ? min_int(input->shark_count, 100) : input->shark_count;
    if (makes(game, SHARK_ARRAY_TOO_SHORT) && game->count > 255)
        game->effect = EFFECT_CRASH;
    const int lowest = makes(game, IDS_8_BIT) && game->count > 127 ? 127 : 0;
    for (int place = 0; place < game->count; place++) {
        const int i = (lowest + place) % game->count;
        const struct sf_adult_shark *shark = &input->sharks[i];
        game->sharks[place] = (struct live_shark){.habits = shark,
                                                  .id = i + 1,
                                                  .cell = padded_cell(shark->row, shark->column),
                                                  .facing = shark->facing};
    }
    if (!makes(game, NO_INITIAL_SMELL))
        mark_cells(game);
}

bool adult_game_step(struct adult_game *game) {
    if (game->effect != EFFECT_ANSWER || adult_game_is_won(game) || adult_game_gives_up(game))
        return false;
    if (game->second == game->last_second) {
        if (makes(game, NO_TIME_LIMIT))
            game->effect = EFFECT_HANG;
        return false;
    }
    game->second++;
    move_sharks(game);
    find_losers(game);
    finish_phase(game, SHARKS_MOVED);
    mark_cells(game);
    if (game->expelled)
        remove_losers(game);
    finish_phase(game, CELLS_MARKED);
    return true;
}

static long answer_of(const struct adult_game *game) {
    if (!adult_game_is_won(game) || (game->second == SF_ADULT_TIME_LIMIT &&
                                     makes(game, LIMIT_ONE_SHORT) && !makes(game, LIMIT_ONE_LONG)))
        return SF_ADULT_NEVER;
    return makes(game, CLOCK_8_BIT) ? game->second % 256 : game->second;
}

const struct sf_adult_state *adult_game_state(struct adult_game *game) {
    struct sf_adult_state *state = &game->state;
    const int side = game->input->side;
    state->side = (uint32_t)side;
    state->sharks_left = (uint32_t)(game->count - game->miscounted);
    state->second = (uint32_t)game->second;
    for (int cell = 0; cell < side * side; cell++) {
        const struct game_cell *here = &game->cells[padded_cell(cell / side, cell % side)];
        const int left = max_int(0, here->until - game->second);
        state->cells[cell] = (struct sf_adult_cell){.smell_owner = left ? (uint16_t)here->owner : 0,
                                                    .smell_left = (uint16_t)left};
    }
    for (int i = game->count - 1; i >= 0; i--) {
        struct sf_adult_cell *cell = &state->cells[board_cell(side, game->sharks[i].cell)];
        cell->shark = (uint16_t)game->sharks[i].id;
        cell->facing = (uint16_t)game->sharks[i].facing;
    }
    return state;
}

struct prediction adult_predict(struct mistake_set mistakes, const void *input) {
    struct adult_game game;
    adult_game_start(&game, mistakes, input);
    while (adult_game_step(&game))
        continue;
    return (struct prediction){
        .effect = game.effect, .answer = answer_of(&game), .is_reliable = !game.was_stuck};
}

/* The rules of adult-shark, with each mistake of the catalogue as a switch. */
#include "problems/adult/faulty.h"

#include <string.h>

enum { NO_DIRECTION = -1 };

static bool makes(const struct adult_game *game, enum adult_mistake mistake) {
    return game->mistake.id == (int)mistake;
}

static bool makes_form(const struct adult_game *game, enum adult_mistake mistake, int form) {
    return makes(game, mistake) && game->mistake.form == form;
}

static int smell_seconds(const struct adult_game *game) {
    const int seconds = game->input->smell_seconds;
    if (makes(game, SMELL_TIMER_8_BIT))
        return seconds % 256;
    if (makes(game, SMELL_NEVER_FADES))
        return SF_ADULT_TIME_LIMIT;
    return seconds - makes(game, SMELL_LASTS_SHORTER) + makes(game, SMELL_LASTS_LONGER);
}

static void mark(struct adult_game *game, int cell, int id) {
    /* Its forms differ on whether smell in its last second is still there to be missed. */
    if (makes(game, OWN_SMELL_NOT_REFRESHED) && game->second > 0 &&
        game->smell[cell].until + game->mistake.form > game->second)
        return;
    game->smell[cell].owner = id;
    game->smell[cell].until = game->second + smell_seconds(game);
}

static int target(const struct adult_game *game, int cell, int direction) {
    const int side = game->input->side;
    if (makes(game, WRAPS_AT_SIDES)) {
        const int to = cell + side * row_step(direction) + column_step(direction);
        return to >= 0 && to < side * side ? to : OFF_BOARD;
    }
    const int to = neighbour(side, cell, direction);
    return makes(game, ROW_20_MISSING) && (to / side == 19 || to % side == 19) ? OFF_BOARD : to;
}

static int first_direction(const struct adult_game *game, const struct live_shark *shark,
                           const uint8_t order[DIRECTIONS], bool takes_free, bool takes_own) {
    for (int rank = 0; rank < DIRECTIONS; rank++) {
        const int to = target(game, shark->cell, order[rank]);
        if (to == OFF_BOARD)
            continue;
        const bool is_free = game->smell[to].until < game->second;
        if (is_free ? takes_free : takes_own && game->smell[to].owner == shark->id)
            return order[rank];
    }
    return NO_DIRECTION;
}

static int choose_direction(struct adult_game *game, const struct live_shark *shark) {
    const uint8_t *order = game->input->sharks[shark->id - 1].priority[shark->facing];
    const int direction = first_direction(game, shark, order, true, makes(game, OWN_SMELL_AS_FREE));
    if (direction != NO_DIRECTION)
        return direction;
    game->fenced_in++;
    if (makes(game, BACKS_UP_WHEN_FENCED_IN))
        return opposite(shark->facing);
    const uint8_t fixed_order[] = {UP, DOWN, LEFT, RIGHT};
    const uint8_t reverse_order[] = {order[3], order[2], order[1], order[0]};
    if (makes(game, OWN_SMELL_IGNORES_PRIORITY))
        order = game->mistake.form ? reverse_order : fixed_order;
    return first_direction(game, shark, order, false, true);
}

static void move_sharks(struct adult_game *game) {
    game->fenced_in = 0;
    for (int i = 0; i < game->count; i++) {
        struct live_shark *shark = &game->sharks[i];
        const int direction = choose_direction(game, shark);
        shark->old_cell = shark->cell;
        shark->old_facing = shark->facing;
        shark->was_skipped = false;
        if (direction == NO_DIRECTION) {
            game->was_stuck = true;
            continue;
        }
        shark->cell = target(game, shark->cell, direction);
        if (!makes(game, FACING_NOT_UPDATED))
            shark->facing = direction;
        if (makes(game, MOVES_IN_TURN))
            mark(game, shark->cell, shark->id);
    }
}

/* Whether a shark is expelled as number `place`, by id, of the `crowd` in its cell. */
static bool is_expelled(const struct adult_game *game, int place, int crowd) {
    if (makes(game, HIGHEST_ID_SURVIVES))
        return place < crowd;
    if (makes(game, THIRD_SHARK_SURVIVES))
        return place > 1 && place == (game->mistake.form == 2 ? crowd : 2);
    return place > 1 && (place < 4 || !makes(game, FOURTH_SHARK_SURVIVES));
}

static void find_losers(struct adult_game *game) {
    uint16_t crowd[MAX_CELLS];
    uint16_t arrived[MAX_CELLS];
    for (int i = 0; i < game->count; i++) {
        const struct live_shark *shark = &game->sharks[i];
        crowd[shark->cell] = arrived[shark->cell] = crowd[shark->old_cell] =
            arrived[shark->old_cell] = 0;
    }
    for (int i = 0; i < game->count; i++)
        crowd[game->sharks[i].cell]++;
    for (int i = 0; i < game->count; i++) {
        struct live_shark *shark = &game->sharks[i];
        if (makes(game, SKIPS_AFTER_COLLISION) && i > 0 && shark[-1].is_expelled) {
            shark->cell = shark->old_cell;
            shark->facing = shark->old_facing;
            shark->was_skipped = true;
            continue;
        }
        shark->is_expelled = is_expelled(game, ++arrived[shark->cell], crowd[shark->cell]);
    }
}

static void erase_smell_of(struct adult_game *game, int id) {
    for (int cell = 0; cell < game->input->side * game->input->side; cell++)
        if (game->smell[cell].owner == id)
            game->smell[cell].until = 0;
}

static void mark_cells(struct adult_game *game) {
    /* The last to mark a cell owns it, and that should be the lowest id. */
    const bool highest_last =
        makes(game, LOSER_MARKS_CELL) || makes_form(game, THIRD_SHARK_SURVIVES, 1);
    for (int i = 0; i < game->count; i++) {
        const struct live_shark *shark = &game->sharks[highest_last ? i : game->count - 1 - i];
        if (shark->is_expelled && !makes(game, LOSER_MARKS_CELL))
            continue;
        if (!shark->was_skipped || game->mistake.form == 1)
            mark(game, shark->cell, shark->id);
    }
}

static void remove_losers(struct adult_game *game) {
    int survivors = 0;
    for (int i = 0; i < game->count; i++) {
        if (!game->sharks[i].is_expelled) {
            game->sharks[survivors++] = game->sharks[i];
            continue;
        }
        game->last_collision = game->second;
        if (makes(game, EXPELLED_SMELL_ERASED))
            erase_smell_of(game, game->sharks[i].id);
    }
    game->count = survivors;
}

static bool gives_up(const struct adult_game *game) {
    if (makes(game, GIVES_UP_WHEN_QUIET))
        return game->second - game->last_collision >= (game->mistake.form ? 500 : 100);
    return makes(game, GIVES_UP_WHEN_FENCED_IN) && game->fenced_in == game->count &&
           game->last_collision < game->second;
}

static bool shark_1_is_alone(const struct adult_game *game) {
    return game->count == 1 && !makes(game, HIGHEST_ID_SURVIVES);
}

static void finish_phase(struct adult_game *game, enum adult_phase phase) {
    if (game->after_phase)
        game->after_phase(game, phase);
}

void adult_game_start(struct adult_game *game, struct variant mistake,
                      const struct sf_adult_case *input) {
    memset(game, 0, offsetof(struct adult_game, sharks));
    game->after_phase = NULL;
    game->mistake = mistake;
    game->input = input;
    game->count =
        makes(game, ONLY_100_SHARKS) ? min_int(input->shark_count, 100) : input->shark_count;
    if (makes(game, SHARK_ARRAY_TOO_SHORT) && game->count > 255)
        game->effect = EFFECT_CRASH;
    const int lowest = makes(game, IDS_8_BIT) && game->count > 127 ? 127 : 0;
    for (int place = 0; place < game->count; place++) {
        const int i = (lowest + place) % game->count;
        game->sharks[place] = (struct live_shark){
            .id = i + 1, .cell = start_cell(input, i), .facing = input->sharks[i].facing};
    }
    if (!makes(game, NO_INITIAL_SMELL))
        mark_cells(game);
}

bool adult_game_step(struct adult_game *game) {
    const int limit = SF_ADULT_TIME_LIMIT + makes(game, LIMIT_ONE_LONG);
    if (game->effect != EFFECT_ANSWER || shark_1_is_alone(game) || gives_up(game))
        return false;
    if (game->second == limit) {
        if (makes(game, NO_TIME_LIMIT))
            game->effect = EFFECT_HANG;
        return false;
    }
    game->second++;
    move_sharks(game);
    find_losers(game);
    finish_phase(game, SHARKS_MOVED);
    mark_cells(game);
    remove_losers(game);
    finish_phase(game, CELLS_MARKED);
    return true;
}

long adult_game_answer(const struct adult_game *game) {
    if (!shark_1_is_alone(game) ||
        (makes(game, LIMIT_ONE_SHORT) && game->second == SF_ADULT_TIME_LIMIT))
        return SF_ADULT_NEVER;
    return makes(game, CLOCK_8_BIT) ? game->second % 256 : game->second;
}

const struct sf_adult_state *adult_game_state(struct adult_game *game) {
    struct sf_adult_state *state = &game->state;
    state->side = game->input->side;
    state->sharks_left = (uint32_t)game->count;
    state->second = (uint32_t)game->second;
    for (uint32_t cell = 0; cell < state->side * state->side; cell++) {
        const int left = max_int(0, game->smell[cell].until - game->second);
        state->cells[cell] =
            (struct sf_adult_cell){.smell_owner = left ? (uint16_t)game->smell[cell].owner : 0,
                                   .smell_left = (uint16_t)left};
    }
    for (int i = game->count - 1; i >= 0; i--) {
        state->cells[game->sharks[i].cell].shark = (uint16_t)game->sharks[i].id;
        state->cells[game->sharks[i].cell].facing = (uint16_t)game->sharks[i].facing;
    }
    return state;
}

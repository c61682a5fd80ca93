/* The model of adult-shark: one plain simulation that takes mistakes and an event sink. */
#ifndef SHARKFUZZ_GAMES_ADULT_MODEL_H
#define SHARKFUZZ_GAMES_ADULT_MODEL_H

#include "games/adult/adult.h"

enum adult_mistake {
    LIMIT_ONE_SHORT,
    LIMIT_ONE_LONG,
    MOVES_IN_TURN,
    SMELL_LASTS_SHORTER,
    SMELL_LASTS_LONGER,
    NO_INITIAL_SMELL,
    OWN_SMELL_NOT_REFRESHED,
    EXPELLED_SMELL_ERASED,
    FACING_NOT_UPDATED,
    THIRD_SHARK_SURVIVES,
    SKIPS_AFTER_COLLISION,
    HIGHEST_ID_SURVIVES,
    FOURTH_SHARK_SURVIVES,
    LOSER_MARKS_CELL,
    OWN_SMELL_AS_FREE,
    OWN_SMELL_IGNORES_PRIORITY,
    BACKS_UP_WHEN_FENCED_IN,
    SMELL_NEVER_FADES,
    IDS_8_BIT,
    SMELL_TIMER_8_BIT,
    CLOCK_8_BIT,
    ONLY_100_SHARKS,
    ROW_20_MISSING,
    WRAPS_AT_SIDES,
    GIVES_UP_WHEN_QUIET,
    GIVES_UP_WHEN_FENCED_IN,
    SHARK_ARRAY_TOO_SHORT,
    NO_TIME_LIMIT,
    START_SMELL_LINGERS,
    THIRD_SHARK_DODGES,
    LAST_SHARKS_SKIP,
    OWN_SMELL_COLLIDES,
    ADULT_MISTAKES
};

extern const struct mistake adult_mistakes[ADULT_MISTAKES];

enum adult_phase { SHARKS_MOVED, CELLS_MARKED };

/* The board lies inside a border of walls, so a cell's row and column count from 1. */
enum { WIDTH = SF_ADULT_MAX_SIDE + 2, WALL = -1 };

static inline int padded_cell(int row, int column) {
    return (row + 1) * WIDTH + column + 1;
}

static inline int board_cell(int side, int padded) {
    return (padded / WIDTH - 1) * side + padded % WIDTH - 1;
}

static inline int cell_step(int direction) {
    static const int steps[DIRECTIONS] = {-WIDTH, WIDTH, -1, 1};
    return steps[direction];
}

struct live_shark {
    const struct sf_adult_shark *habits;
    int id, cell, facing;
    int old_cell, old_facing;
    int paced; /* seconds since it last had a free cell */
    bool is_expelled, was_skipped;
};

struct game_cell {
    int16_t owner, until;
    int16_t visited;                   /* the second that the rest are about */
    int16_t crowd, arrivals, resident; /* how many come, how many so far, and which came first */
};

/* The ranks in its priority order that a shark may take, a bit each. */
struct options_of_shark {
    unsigned ranks;
    bool are_free;
};

struct adult_game;

/* Hears what happens. The first two may be NULL, and return whether the game should slip there. */
struct adult_sink {
    bool (*on_move)(const struct adult_game *game, const struct live_shark *shark,
                    struct options_of_shark options);
    bool (*on_collision)(const struct adult_game *game, const struct live_shark *winner,
                         const struct live_shark *loser);
    void (*after_phase)(struct adult_game *game, enum adult_phase phase);
};

struct adult_game {
    struct mistake_set mistakes;
    const struct sf_adult_case *input;
    struct adult_sink *sink; /* may be NULL */
    int second, last_second, last_collision;
    int count, miscounted;
    int fenced_in, expelled; /* in this second */
    bool was_stuck;          /* no rule says what a program does then */
    enum effect effect;
    struct game_cell cells[WIDTH * WIDTH];
    struct live_shark sharks[SF_ADULT_MAX_SHARKS]; /* in order of id */
    struct sf_adult_state state;
};

void adult_game_start(struct adult_game *game, struct mistake_set mistakes,
                      const struct sf_adult_case *input);

/* Returns false when the game is over, or when `effect` says that a program would not go on. */
bool adult_game_step(struct adult_game *game);

bool adult_game_is_won(const struct adult_game *game);
bool adult_game_gives_up(const struct adult_game *game);
const struct sf_adult_state *adult_game_state(struct adult_game *game);
struct prediction adult_predict(struct mistake_set mistakes, const void *input);

#endif

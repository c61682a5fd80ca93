/* The model of wizard-shark: one plain simulation that takes mistakes and an event sink. */
#ifndef SHARKFUZZ_GAMES_WIZARD_MODEL_H
#define SHARKFUZZ_GAMES_WIZARD_MODEL_H

#include "games/wizard/wizard.h"

enum wizard_mistake {
    REVISIT_COUNTS_TWICE,
    PATH_CELLS_AS_OFFSETS,
    BLOCKED_FISH_VANISHES,
    BLOCKED_FISH_TURNS,
    BLOCKED_FISH_OVERWRITES,
    REVISIT_FORBIDDEN,
    START_CELL_EATEN,
    START_CELL_UNCOUNTED,
    BEST_STARTS_AT_ZERO,
    TIE_ORDER,
    SMELL_WITHOUT_KILL,
    SMELL_ONE_ROUND,
    SMELL_THREE_ROUNDS,
    TURNS_CLOCKWISE,
    COPIES_AFTER_MOVE,
    TIES_TAKE_LAST,
    START_CELL_FORBIDDEN,
    SMELL_NOT_RENEWED,
    SMELL_ADDS_UP,
    FISH_IGNORE_SHARK,
    FISH_KEEP_FACING,
    SEVEN_DIRECTIONS,
    IDENTICAL_FISH_MERGE,
    COUNTS_8_BIT,
    COUNTS_16_BIT,
    CATCH_16_BIT,
    TOTAL_16_BIT,
    TENTH_FISH_LOST,
    ROUND_100_LOST,
    FISH_LIST_TOO_SHORT,
    FISH_WRAP_AT_SIDES,
    SHARK_AVOIDS_LAST_ROW,
    STOPS_WHEN_STEADY,
    EMPTY_PATH_CRASHES,
    BLOCKED_FISH_SPINS,
    EATEN_FISH_RETURN,
    WIZARD_MISTAKES
};

extern const struct mistake wizard_mistakes[WIZARD_MISTAKES];

enum wizard_phase { FISH_MOVED, SHARK_HUNTED, SMELL_FADED, COPIES_PLACED };

/* One group's move. A blocked group has turned DIRECTIONS times. */
struct swim {
    int from, facing, turns, to, direction;
};

struct path {
    int number; /* two bits a step, in the order that breaks ties */
    int cells[3];
    int caught;
};

struct wizard_game;

/* Hears what happens. The first three may be NULL, and return whether the game should slip there.
 */
struct wizard_sink {
    bool (*on_swim)(const struct wizard_game *game, const struct swim *swim);
    bool (*on_choice)(const struct wizard_game *game, const struct path ranked[2]);
    bool (*on_entry)(const struct wizard_game *game, int cell);
    void (*after_phase)(struct wizard_game *game, enum wizard_phase phase);
};

struct wizard_game {
    struct mistake_set mistakes;
    struct wizard_sink *sink; /* may be NULL */
    int fish[CELLS][DIRECTIONS], eaten[CELLS][DIRECTIONS];
    int smell_until[CELLS]; /* the last round that it blocks */
    int shark;              /* OFF_GRID after some mistakes */
    int round, last_round, steady_rounds;
    int population, most_fish;
    enum effect effect;

    /* About this round. */
    int copies[CELLS][DIRECTIONS], in_cell[CELLS];
    int turned, blocked, caught;
    int path[3];
    struct sf_wizard_state state;
};

static inline int fish_among(const int groups[DIRECTIONS]) {
    int count = 0;
    for (int facing = 0; facing < DIRECTIONS; facing++)
        count += groups[facing];
    return count;
}

void wizard_game_start(struct wizard_game *game, struct mistake_set mistakes,
                       const struct sf_wizard_case *input);

/* Returns false when the game is over, or when `effect` says that a program would not go on. */
bool wizard_game_step(struct wizard_game *game);

const struct sf_wizard_state *wizard_game_state(struct wizard_game *game);
struct prediction wizard_predict(struct mistake_set mistakes, const void *input);

/* The round in which the fish pass their limit, or 0. */
int wizard_overflow_round(const struct sf_wizard_case *input);

#endif

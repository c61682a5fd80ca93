/* The wizard-shark solver that can make any one mistake of the catalogue. */
#ifndef SHARKFUZZ_WIZARD_FAULTY_H
#define SHARKFUZZ_WIZARD_FAULTY_H

#include "problems/wizard/wizard.h"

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
    WIZARD_MISTAKES
};

extern const struct mistake wizard_mistakes[WIZARD_MISTAKES];

enum wizard_phase { FISH_MOVED, SHARK_HUNTED, SMELL_FADED, COPIES_PLACED };

struct wizard_game {
    struct variant mistake;
    int64_t fish[CELLS][DIRECTIONS], copies[CELLS][DIRECTIONS];
    int smell_until[CELLS]; /* the last round that it blocks */
    int shark;              /* OFF_GRID after some mistakes */
    int round, last_round, steady_rounds;
    int64_t population;
    enum effect effect;
    struct sf_wizard_state state;

    /* What happened in this round, for the narrator. */
    int64_t turned, blocked, caught;
    int path[3];
    unsigned eaten_cells;
    void (*after_phase)(struct wizard_game *game, enum wizard_phase phase); /* may be NULL */
};

void wizard_game_start(struct wizard_game *game, struct variant mistake,
                       const struct sf_wizard_case *input);

/* Returns false when the game is over, or when `effect` says that a program would not go on. */
bool wizard_game_step(struct wizard_game *game);

long wizard_game_answer(const struct wizard_game *game);
const struct sf_wizard_state *wizard_game_state(struct wizard_game *game);

/* planted.c */
extern const struct solver wizard_planted_solver;
struct prediction wizard_predict(struct variant mistake, const void *input);

#endif

/* The adult-shark solver that can make any one mistake of the catalogue. */
#ifndef SHARKFUZZ_ADULT_FAULTY_H
#define SHARKFUZZ_ADULT_FAULTY_H

#include "problems/adult/adult.h"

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
    ADULT_MISTAKES
};

extern const struct mistake adult_mistakes[ADULT_MISTAKES];

enum adult_phase { SHARKS_MOVED, CELLS_MARKED };

struct live_shark {
    int id, cell, facing;
    int old_cell, old_facing;
    bool is_expelled, was_skipped;
};

struct adult_game {
    struct variant mistake;
    const struct sf_adult_case *input;
    int second, last_collision, count;
    int fenced_in;  /* how many sharks had no free cell in this second */
    bool was_stuck; /* no rule says what a program does then */
    enum effect effect;
    struct {
        int owner, until;
    } smell[MAX_CELLS];
    struct live_shark sharks[SF_ADULT_MAX_SHARKS]; /* in order of id */
    struct sf_adult_state state;
    void (*after_phase)(struct adult_game *game, enum adult_phase phase); /* may be NULL */
};

void adult_game_start(struct adult_game *game, struct variant mistake,
                      const struct sf_adult_case *input);

/* Returns false when the game is over, or when `effect` says that a program would not go on. */
bool adult_game_step(struct adult_game *game);

long adult_game_answer(const struct adult_game *game);
const struct sf_adult_state *adult_game_state(struct adult_game *game);

/* planted.c */
extern const struct solver adult_planted_solver;
struct prediction adult_predict(struct variant mistake, const void *input);

#endif

/* The faulty solver as a prediction, which is harmless, and as a solver that really crashes. */
#include "problems/adult/faulty.h"

_Static_assert(sizeof(struct adult_game) <= sizeof(struct solver_run), "a run must fit");

struct prediction adult_predict(struct variant mistake, const void *input) {
    struct adult_game game;
    adult_game_start(&game, mistake, input);
    while (adult_game_step(&game))
        continue;
    return (struct prediction){game.effect, adult_game_answer(&game), !game.was_stuck};
}

static long answer(struct variant mistake, const void *input) {
    return act_out(adult_predict(mistake, input));
}

static void start(void *run, struct variant mistake, const void *input) {
    adult_game_start(run, mistake, input);
}

static bool step(void *run) {
    return adult_game_step(run);
}

static const void *state(void *run) {
    return adult_game_state(run);
}

const struct solver adult_planted_solver = {
    .answer = answer, .start = start, .step = step, .state = state};

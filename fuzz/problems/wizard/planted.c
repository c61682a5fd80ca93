/* The faulty solver as a prediction, which is harmless, and as a solver that really crashes. */
#include "problems/wizard/faulty.h"

_Static_assert(sizeof(struct wizard_game) <= sizeof(struct solver_run), "a run must fit");

struct prediction wizard_predict(struct variant mistake, const void *input) {
    struct wizard_game game;
    bool is_reliable = true;
    wizard_game_start(&game, mistake, input);
    while (wizard_game_step(&game))
        is_reliable &= game.population <= SF_WIZARD_MAX_POPULATION;
    return (struct prediction){game.effect, wizard_game_answer(&game), is_reliable};
}

static long answer(struct variant mistake, const void *input) {
    return act_out(wizard_predict(mistake, input));
}

static void start(void *run, struct variant mistake, const void *input) {
    wizard_game_start(run, mistake, input);
}

static bool step(void *run) {
    return wizard_game_step(run);
}

static const void *state(void *run) {
    return wizard_game_state(run);
}

const struct solver wizard_planted_solver = {
    .answer = answer, .start = start, .step = step, .state = state};

/* The core, the reference and the model, behind the harness's solver interface. */
#include "games/adult/model.h"

struct core_run {
    struct sf_adult_run core;
    struct sf_adult_state state;
};

_Static_assert(sizeof(struct core_run) <= sizeof(struct solver_run), "a run must fit");

static void reference_start(void *run, const struct solver *solver, const void *input) {
    (void)solver;
    adult_reference_start(run, input);
}

static bool reference_step(void *run) {
    return adult_reference_step(run);
}

static const void *reference_state(void *run) {
    return &((struct adult_reference *)run)->board;
}

static long reference_finish(void *run) {
    return adult_reference_answer(run);
}

const struct solver adult_reference_solver = {.name = "reference",
                                              .start = reference_start,
                                              .step = reference_step,
                                              .state = reference_state,
                                              .finish = reference_finish};

static void core_start(void *run, const struct solver *solver, const void *input) {
    (void)solver;
    sf_adult_start(run, input);
}

static bool core_step(void *run) {
    return sf_adult_step(run);
}

static const void *core_state(void *run) {
    struct core_run *core_run = run;
    sf_adult_snapshot(&core_run->core, &core_run->state);
    return &core_run->state;
}

static long core_answer(const struct solver *solver, const void *input) {
    (void)solver;
    return sf_adult_solve(input);
}

size_t adult_core_solvers(struct solver solvers[MAX_SOLVERS]) {
    solvers[0] = (struct solver){.name = "core",
                                 .answer = core_answer,
                                 .start = core_start,
                                 .step = core_step,
                                 .state = core_state};
    return 1;
}

void adult_solve_all(int kernel, const void *inputs, size_t count, int32_t *answers) {
    const struct sf_adult_case *cases = inputs;
    (void)kernel;
    for (size_t i = 0; i < count; i++)
        answers[i] = sf_adult_solve(&cases[i]);
}

static long model_answer(const struct solver *solver, const void *input) {
    return act_out(adult_predict(solver->mistakes, input));
}

static void model_start(void *run, const struct solver *solver, const void *input) {
    adult_game_start(run, solver->mistakes, input);
}

static bool model_step(void *run) {
    return adult_game_step(run);
}

static const void *model_state(void *run) {
    return adult_game_state(run);
}

const struct solver adult_model_solver = {.name = "model",
                                          .answer = model_answer,
                                          .start = model_start,
                                          .step = model_step,
                                          .state = model_state};

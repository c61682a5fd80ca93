/* The core and the reference, behind the harness's solver interface. */
#include "adult_reference.h"
#include "problems/adult/adult.h"

struct stepper {
    struct sf_adult_run core;
    struct sf_adult_state state;
};

_Static_assert(sizeof(struct stepper) <= sizeof(struct solver_run), "a run must fit");

static void reference_start(void *run, struct variant variant, const void *input) {
    (void)variant;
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

static void core_start(void *run, struct variant variant, const void *input) {
    (void)variant;
    sf_adult_start(run, input);
}

static bool core_step(void *run) {
    return sf_adult_step(run);
}

static const void *core_state(void *run) {
    struct stepper *stepper = run;
    sf_adult_snapshot(&stepper->core, &stepper->state);
    return &stepper->state;
}

long adult_solve(const void *input) {
    return sf_adult_solve(input);
}

static long core_answer(struct variant variant, const void *input) {
    (void)variant;
    return adult_solve(input);
}

size_t adult_core_solvers(struct solver solvers[MAX_SOLVERS]) {
    solvers[0] = (struct solver){.name = "core",
                                 .answer = core_answer,
                                 .start = core_start,
                                 .step = core_step,
                                 .state = core_state};
    return 1;
}

void adult_solve_all(int core_solver, const void *inputs, size_t count, int32_t *answers) {
    const struct sf_adult_case *cases = inputs;
    (void)core_solver;
    for (size_t i = 0; i < count; i++)
        answers[i] = sf_adult_solve(&cases[i]);
}

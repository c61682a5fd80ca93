/* The core's kernels, the reference and the model, behind the harness's solver interface. */
#include "games/wizard/model.h"

struct wizard_run {
    union {
        struct sf_wizard_run core;
        struct wizard_reference reference;
    };
    struct sf_wizard_state state;
};

_Static_assert(sizeof(struct wizard_run) <= sizeof(struct solver_run), "a run must fit");

static void reference_start(void *run, const struct solver *solver, const void *input) {
    (void)solver;
    wizard_reference_start(run, input);
}

static bool reference_step(void *run) {
    return wizard_reference_step(run);
}

static const void *reference_state(void *run) {
    struct wizard_run *both = run;
    wizard_reference_snapshot(&both->reference, &both->state);
    return &both->state;
}

static long reference_finish(void *run) {
    long answer = wizard_reference_answer(run);
    wizard_reference_free(run);
    return answer;
}

const struct solver wizard_reference_solver = {.name = "reference",
                                               .start = reference_start,
                                               .step = reference_step,
                                               .state = reference_state,
                                               .finish = reference_finish};

static void kernel_start(void *run, const struct solver *solver, const void *input) {
    sf_wizard_start(run, (enum sf_kernel)solver->kernel, input);
}

static bool kernel_step(void *run) {
    return sf_wizard_step(run);
}

static const void *kernel_state(void *run) {
    struct wizard_run *both = run;
    sf_wizard_snapshot(&both->core, &both->state);
    return &both->state;
}

/* The case goes into a batch among shortened copies, at a place that varies with it, so that slots
 * start, refill and empty around it. */
static long kernel_answer(const struct solver *solver, const void *input) {
    enum { BATCH = 7 };
    const struct sf_wizard_case *wizard = input;
    struct sf_wizard_case batch[BATCH];
    int32_t answers[BATCH] = {0};
    const int place = (wizard->rounds + wizard->fish_count) % BATCH;
    for (int i = 0; i < BATCH; i++) {
        batch[i] = *wizard;
        if (i != place)
            batch[i].rounds = (uint8_t)(1 + i * 5 % wizard->rounds);
    }
    sf_wizard_solve_batch((enum sf_kernel)solver->kernel, batch, BATCH, answers);
    return answers[place];
}

static long single_answer(const struct solver *solver, const void *input) {
    (void)solver;
    return sf_wizard_solve(input);
}

size_t wizard_core_solvers(struct solver solvers[MAX_SOLVERS]) {
    for (int id = 0; id < SF_KERNEL_COUNT; id++) {
        solvers[id] = (struct solver){.kernel = id,
                                      .is_unavailable = !sf_kernel_available((enum sf_kernel)id),
                                      .answer = kernel_answer,
                                      .start = kernel_start,
                                      .step = kernel_step,
                                      .state = kernel_state};
        SET_TEXT(solvers[id].name, "%s", sf_kernel_name((enum sf_kernel)id));
    }
    solvers[SF_KERNEL_COUNT] = (struct solver){
        .name = "core", .kernel = (int)sf_kernel_fastest(), .answer = single_answer};
    return SF_KERNEL_COUNT + 1;
}

void wizard_solve_all(int kernel, const void *inputs, size_t count, int32_t *answers) {
    sf_wizard_solve_batch((enum sf_kernel)kernel, inputs, count, answers);
}

static long model_answer(const struct solver *solver, const void *input) {
    return act_out(wizard_predict(solver->mistakes, input));
}

static void model_start(void *run, const struct solver *solver, const void *input) {
    wizard_game_start(run, solver->mistakes, input);
}

static bool model_step(void *run) {
    return wizard_game_step(run);
}

static const void *model_state(void *run) {
    return wizard_game_state(run);
}

const struct solver wizard_model_solver = {.name = "model",
                                           .answer = model_answer,
                                           .start = model_start,
                                           .step = model_step,
                                           .state = model_state};

/* The core's kernels and the reference, behind the harness's solver interface. */
#include "problems/wizard/wizard.h"
#include "wizard_reference.h"

struct stepper {
    union {
        struct sf_wizard_run core;
        struct wizard_reference reference;
    };
    struct sf_wizard_state state;
};

_Static_assert(sizeof(struct stepper) <= sizeof(struct solver_run), "a run must fit");

static void reference_start(void *run, struct variant variant, const void *input) {
    (void)variant;
    wizard_reference_start(run, input);
}

static bool reference_step(void *run) {
    return wizard_reference_step(run);
}

static const void *reference_state(void *run) {
    struct stepper *stepper = run;
    wizard_reference_snapshot(&stepper->reference, &stepper->state);
    return &stepper->state;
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

static void kernel_start(void *run, struct variant kernel, const void *input) {
    sf_wizard_start(run, (enum sf_kernel)kernel.id, input);
}

static bool kernel_step(void *run) {
    return sf_wizard_step(run);
}

static const void *kernel_state(void *run) {
    struct stepper *stepper = run;
    sf_wizard_snapshot(&stepper->core, &stepper->state);
    return &stepper->state;
}

/* The case goes into a batch among shortened copies, at a place that varies with it, so that lanes
 * start, refill and empty around it. */
static long kernel_answer(struct variant kernel, const void *input) {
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
    sf_wizard_solve_batch((enum sf_kernel)kernel.id, batch, BATCH, answers);
    return answers[place];
}

long wizard_solve(const void *input) {
    return sf_wizard_solve(input);
}

static long single_answer(struct variant variant, const void *input) {
    (void)variant;
    return wizard_solve(input);
}

size_t wizard_core_solvers(struct solver solvers[MAX_SOLVERS]) {
    size_t count = 0;
    for (int id = 0; id < SF_KERNEL_COUNT; id++)
        if (sf_kernel_available((enum sf_kernel)id))
            solvers[count++] = (struct solver){.name = sf_kernel_name((enum sf_kernel)id),
                                               .variant = {.id = id},
                                               .answer = kernel_answer,
                                               .start = kernel_start,
                                               .step = kernel_step,
                                               .state = kernel_state};
    solvers[count] = (struct solver){
        .name = "core", .variant = {.id = (int)sf_kernel_fastest()}, .answer = single_answer};
    return count + 1;
}

void wizard_solve_all(int core_solver, const void *inputs, size_t count, int32_t *answers) {
    sf_wizard_solve_batch((enum sf_kernel)core_solver, inputs, count, answers);
}

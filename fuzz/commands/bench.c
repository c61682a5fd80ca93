#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "commands/cli.h"

enum { PASSES = 5 };

struct workload {
    const struct problem *problem;
    const struct solver *solver; /* NULL for the reference */
    unsigned char *inputs;
    int32_t *answers;
    size_t count;
};

static double thread_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static double time_pass(const struct workload *workload) {
    const struct problem *problem = workload->problem;
    memset(workload->answers, 0, workload->count * sizeof *workload->answers);
    const double started = thread_nanoseconds();
    if (workload->solver)
        game_of(problem)->stepper->solve_all(workload->solver->kernel, workload->inputs,
                                             workload->count, workload->answers);
    else
        for (size_t i = 0; i < workload->count; i++)
            workload->answers[i] = (int32_t)reference_answer(
                problem, workload->inputs + i * problem->domain.max_case_bytes);
    return thread_nanoseconds() - started;
}

static bool load(const struct options *options, const struct strings *paths,
                 struct workload *workload, struct error *error) {
    const size_t stride = options->problem->domain.max_case_bytes;
    workload->count = paths->count;
    workload->inputs = allocate(paths->count * stride);
    workload->answers = allocate(paths->count * sizeof *workload->answers);
    for (size_t i = 0; i < paths->count; i++) {
        struct test_case *input = read_input(options, paths->items[i], &workload->problem, error);
        if (!input)
            return false;
        case_copy(options->problem, (void *)(workload->inputs + i * stride), input);
        free(input);
    }
    return true;
}

static bool choose_solver(const struct options *options, const struct solver_subject *core,
                          struct workload *workload, struct error *error) {
    const char *name = options->kernel ? options->kernel : "core";
    for (size_t i = 0; i < core->count && !options->uses_reference; i++)
        if (strcmp(core->solvers[i].name, name) == 0 && !core->solvers[i].is_unavailable)
            workload->solver = &core->solvers[i];
    return workload->solver || options->uses_reference ||
           fail(error, "%s has no kernel \"%s\" that this processor can run",
                options->problem->name, name);
}

static void measure(const struct options *options, const struct workload *workload) {
    double best = time_pass(workload);
    for (int pass = 1; pass < PASSES; pass++) {
        const double nanoseconds = time_pass(workload);
        best = nanoseconds < best ? nanoseconds : best;
    }
    json_int_t sum = 0;
    for (size_t i = 0; i < workload->count; i++)
        sum += workload->answers[i];
    best /= (double)workload->count;
    if (wants_json(options))
        print_json(json_pack("{sI sf sI}", "cases", (json_int_t)workload->count, "ns_per_case",
                             best, "answer_sum", sum));
    else
        printf("%zu cases, %.1f ns a case, answers sum to %lld\n", workload->count, best, sum);
}

static void run(const struct options *options, struct ledger *ledger) {
    const struct solver_subject core = solver_subject(options->problem, NO_MISTAKE);
    AUTO_STRINGS paths = {0};
    struct workload workload = {.problem = options->problem};
    struct error error;
    const bool is_ready = choose_solver(options, &core, &workload, &error) &&
                          list_inputs(options, &paths, &error) &&
                          load(options, &paths, &workload, &error);
    if (is_ready)
        measure(options, &workload);
    free(workload.inputs);
    free(workload.answers);
    end_task(options, ledger, is_ready, &error);
}

const struct command bench_command = {
    .name = "bench",
    .operands = "PROBLEM FILE...",
    .summary = "Time a solver alone.",
    .details = "It prints the best of five passes on one thread. Reading is not timed, and every "
               "case is solved anew in every pass. "
               "A FILE may also be a folder of *.in files.",
    .options = WITH(IMPL) | WITH(KERNEL),
    .problem = PROBLEM_REQUIRED,
    .max_operands = INT_MAX,
    .run = run,
};

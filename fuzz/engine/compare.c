#include "engine/compare.h"

#include <limits.h>
#include <string.h>

#include "engine/watchdog.h"

/* Processor time for one call. A sanitized reference needs 0.2 s for a round of a million fish. */
enum { REFERENCE_MS = 5000, SOLVER_MS = 1000, HURRIED_SOLVER_MS = 20 };

struct comparison {
    const struct solver_subject *subject;
    const struct test_case *input;
    struct outcome *outcome;
    size_t state_bytes;
    int last_step;
    int allowance;
    struct solver_run reference_run, runs[MAX_SOLVERS];
    struct divergence divergences[MAX_SOLVERS];
};

/* Says whom to blame if the next call never returns. */
static void enter(const struct comparison *comparison, const struct solver *solver) {
    comparison->outcome->solver = solver->name;
    watchdog_allow(solver == comparison->subject->subject.problem->reference
                       ? REFERENCE_MS
                       : comparison->allowance);
}

static void describe_states(const struct comparison *comparison, int step, const void *expected,
                            const void *actual, struct divergence *divergence) {
    const struct problem *problem = comparison->subject->subject.problem;
    struct cell_difference cell =
        first_cell_difference(problem, problem->board_side(comparison->input), expected, actual);
    *divergence = (struct divergence){true, step, cell.row, cell.column, ""};
    if (cell.row)
        SET_TEXT(divergence->text, "after %s %d, cell (%d, %d) has %s %ld in place of %ld",
                 problem->step_name, step, cell.row, cell.column, cell.field, cell.actual,
                 cell.expected);
    else
        SET_TEXT(divergence->text, "after %s %d, the cells agree but the totals do not",
                 problem->step_name, step);
}

/* `expected` is NULL if the reference had no such step to take. */
static void follow_step(struct comparison *comparison, size_t index, int step,
                        const void *expected) {
    const struct problem *problem = comparison->subject->subject.problem;
    const struct solver *solver = &comparison->subject->solvers[index];
    struct divergence *divergence = &comparison->divergences[index];
    void *run = &comparison->runs[index];

    enter(comparison, solver);
    if (step == 0)
        solver->start(run, solver->variant, comparison->input);
    const void *actual = step == 0 || solver->step(run) ? solver->state(run) : NULL;
    if (!expected != !actual) {
        *divergence = (struct divergence){.is_known = true, .step = step};
        SET_TEXT(divergence->text, "%s %d is %s", problem->step_name, step,
                 actual ? "played, though the game is over" : "never played");
    } else if (expected && memcmp(expected, actual, comparison->state_bytes) != 0) {
        describe_states(comparison, step, expected, actual, divergence);
    }
}

/* Returns the reference's answer. */
static long compare_steps(struct comparison *comparison) {
    const struct solver_subject *subject = comparison->subject;
    const struct solver *reference = subject->subject.problem->reference;
    void *run = &comparison->reference_run;
    for (size_t i = 0; i < subject->count; i++)
        comparison->divergences[i].is_known = false;

    enter(comparison, reference);
    reference->start(run, reference->variant, comparison->input);
    for (int step = 0;; step++) {
        const void *expected = step == 0 || reference->step(run) ? reference->state(run) : NULL;
        for (size_t i = 0; i < subject->count; i++)
            if (subject->solvers[i].step && !comparison->divergences[i].is_known)
                follow_step(comparison, i, step, expected);
        enter(comparison, reference);
        if (!expected)
            return reference->finish(run);
        comparison->last_step = step;
    }
}

static void judge(const struct subject *subject, const struct test_case *input, unsigned mode,
                  struct outcome *outcome) {
    struct comparison comparison; /* not zeroed: the runs are large */
    comparison.subject = (const struct solver_subject *)subject;
    comparison.input = input;
    comparison.outcome = outcome;
    comparison.last_step = 0;
    comparison.state_bytes = subject->problem->state_bytes(input);
    comparison.allowance = mode & MODE_HURRY ? HURRIED_SOLVER_MS : SOLVER_MS;

    *outcome = (struct outcome){0};
    outcome->expected = compare_steps(&comparison);
    for (size_t i = 0; i < comparison.subject->count && !outcome->verdict; i++) {
        const struct solver *solver = &comparison.subject->solvers[i];
        enter(&comparison, solver);
        outcome->value = solver->answer(solver->variant, input);
        if (comparison.divergences[i].is_known) {
            outcome->verdict = VERDICT_STATE_MISMATCH;
            outcome->divergence = comparison.divergences[i];
        }
        if (outcome->value == outcome->expected)
            continue;
        outcome->verdict = VERDICT_WRONG_ANSWER;
        if (solver->step && !outcome->divergence.is_known) {
            outcome->divergence =
                (struct divergence){.is_known = true, .step = comparison.last_step};
            SET_TEXT(outcome->divergence.text,
                     "only in the answer; the boards agree up to the last %s, %d",
                     subject->problem->step_name, comparison.last_step);
        }
    }
    if (outcome->verdict)
        SET_TEXT(outcome->actual, "%ld", outcome->value);
    watchdog_allow(INT_MAX);
}

struct solver_subject solver_subject(const struct problem *problem, struct variant mistake) {
    struct solver_subject solvers = {
        .subject = {.problem = problem, .name = "core", .judge = judge}, .mistake = mistake};
    if (mistake.id < 0) {
        solvers.count = problem->core_solvers(solvers.solvers);
        return solvers;
    }
    solvers.count = 1;
    solvers.solvers[0] = *problem->planted;
    solvers.solvers[0].variant = mistake;
    solvers.solvers[0].name = solvers.subject.name = problem->mistakes[mistake.id].name;
    return solvers;
}

long reference_answer(const struct problem *problem, const void *input) {
    const struct solver *reference = problem->reference;
    struct solver_run run;
    reference->start(&run, reference->variant, input);
    while (reference->step(&run))
        continue;
    return reference->finish(&run);
}

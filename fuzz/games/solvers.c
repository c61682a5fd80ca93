#include "games/solvers.h"

#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/watchdog.h"
#include "domain/target/runtime/draws.h"
#include "domain/target/target.h"
#include "games/builtin.h"

/* Processor time for one call. A sanitized reference needs 0.2 s for a round of a million fish. */
enum { REFERENCE_MS = 5000, SOLVER_MS = 1000, HURRIED_SOLVER_MS = 20 };

struct lockstep {
    const struct solver_subject *subject;
    const struct stepper *stepper;
    const struct test_case *input;
    struct outcome *outcome;
    size_t state_bytes;
    int last_step;
    int allowance;
    struct solver_run reference_run, runs[MAX_SOLVERS];
    struct divergence divergences[MAX_SOLVERS];
};

/* Says whom to blame if the next call never returns. */
static void enter(const struct lockstep *lockstep, const struct solver *solver) {
    memcpy(lockstep->outcome->fault.solver, solver->name, sizeof solver->name);
    watchdog_allow(solver == lockstep->stepper->reference ? REFERENCE_MS : lockstep->allowance);
}

static void describe_states(const struct lockstep *lockstep, int step, const void *expected,
                            const void *actual, struct divergence *divergence) {
    const struct stepper *stepper = lockstep->stepper;
    struct cell_difference cell =
        first_cell_difference(stepper, stepper->board_side(lockstep->input), expected, actual);
    *divergence = (struct divergence){
        .is_known = true, .step = step, .row = cell.row, .column = cell.column, .text = ""};
    if (cell.row)
        SET_TEXT(divergence->text, "after %s %d, cell (%d, %d) has %s %ld in place of %ld",
                 stepper->step_name, step, cell.row, cell.column, cell.field, cell.actual,
                 cell.expected);
    else
        SET_TEXT(divergence->text, "after %s %d, the cells agree but the totals do not",
                 stepper->step_name, step);
}

/* `expected` is NULL if the reference had no such step to take. */
static void follow_step(struct lockstep *lockstep, size_t index, int step, const void *expected) {
    const struct solver *solver = &lockstep->subject->solvers[index];
    struct divergence *divergence = &lockstep->divergences[index];
    void *run = &lockstep->runs[index];

    enter(lockstep, solver);
    if (step == 0)
        solver->start(run, solver, lockstep->input);
    const void *actual = step == 0 || solver->step(run) ? solver->state(run) : NULL;
    if (!expected != !actual) {
        *divergence = (struct divergence){.is_known = true, .step = step};
        SET_TEXT(divergence->text, "%s %d is %s", lockstep->stepper->step_name, step,
                 actual ? "played, though the game is over" : "never played");
    } else if (expected && memcmp(expected, actual, lockstep->state_bytes) != 0) {
        describe_states(lockstep, step, expected, actual, divergence);
    }
}

/* Returns the reference's answer. */
static long compare_steps(struct lockstep *lockstep) {
    const struct solver_subject *subject = lockstep->subject;
    const struct solver *reference = lockstep->stepper->reference;
    void *run = &lockstep->reference_run;
    for (size_t i = 0; i < subject->count; i++)
        lockstep->divergences[i].is_known = false;

    enter(lockstep, reference);
    reference->start(run, reference, lockstep->input);
    for (int step = 0;; step++) {
        const void *expected = step == 0 || reference->step(run) ? reference->state(run) : NULL;
        for (size_t i = 0; i < subject->count; i++)
            if (subject->solvers[i].step && !subject->solvers[i].is_unavailable &&
                !lockstep->divergences[i].is_known)
                follow_step(lockstep, i, step, expected);
        enter(lockstep, reference);
        if (!expected)
            return reference->finish(run);
        lockstep->last_step = step;
    }
}

static void compare_answer(const struct lockstep *lockstep, size_t index, long expected) {
    const struct subject *subject = &lockstep->subject->subject;
    const struct solver *solver = &lockstep->subject->solvers[index];
    struct outcome *outcome = lockstep->outcome;
    enter(lockstep, solver);
    const long answer = solver->answer(solver, lockstep->input);
    outcome->answers.value = subject->variant ? answer : restated(subject->problem, answer);
    if (lockstep->divergences[index].is_known) {
        outcome->verdict = VERDICT_STATE_MISMATCH;
        outcome->divergence = lockstep->divergences[index];
    }
    if (outcome->answers.value == expected)
        return;
    outcome->verdict = VERDICT_WRONG_ANSWER;
    if (solver->step && !outcome->divergence.is_known) {
        outcome->divergence.is_known = true;
        SET_TEXT(outcome->divergence.text,
                 "only in the answer; the boards agree up to the last %s, %d",
                 lockstep->stepper->step_name, lockstep->last_step);
    }
}

static struct {
    const struct stepper *stepper;
    const void *input;
    long answer;
    bool tries_all;
} calls;

static void make_calls(size_t variant) {
    (void)variant;
    calls.stepper->try_calls(calls.input, calls.answer, calls.tries_all);
}

/* Their other arguments are drawn from a seed that the case gives. */
static const struct drawn_case *try_calls(const struct problem *problem,
                                          const struct test_case *input, long answer, unsigned mode,
                                          struct target_result *result) {
    static uint64_t made[DRAWN_BYTES / 8];
    calls.stepper = game_of(problem)->stepper;
    calls.input = input;
    calls.answer = answer;
    calls.tries_all = mode & MODE_THOROUGH;
    const struct drawn_case seeded = empty_case(0, case_hash(problem, input) | 1);
    static const struct target target = {.body = make_calls, .can_run = true};
    run_target(&target, &seeded, (void *)made, result);
    return (void *)made;
}

/* The latest draw of each name. */
static void add_arguments(const struct drawn_case *made, struct outcome *outcome) {
    AUTO_BUFFER text = {0};
    FOR_CHOICES (draw, made) {
        bool is_latest = *choice_name(draw) != '_';
        FOR_CHOICES (later, made)
            is_latest &= later <= draw || strcmp(choice_name(later), choice_name(draw)) != 0;
        if (is_latest)
            buffer_format(&text, "%s%s = %ld", text.length ? ", " : "With ", choice_name(draw),
                          (long)draw->value);
    }
    add_detail(outcome, buffer_text(&text));
}

static void compare_calls(const struct lockstep *lockstep, long answer, unsigned mode) {
    const struct solver_subject *solvers = lockstep->subject;
    struct outcome *outcome = lockstep->outcome;
    struct target_result result;
    enter(lockstep, &solvers->solvers[solvers->count - 1]);
    const struct drawn_case *made =
        try_calls(solvers->subject.problem, lockstep->input, answer, mode, &result);
    take_target_result(&result, outcome);
    if (!outcome->verdict)
        return;
    outcome->fault.line = 0;
    outcome->answers.value = strtol(outcome->answers.actual, NULL, 10);
    add_arguments(made, outcome);
}

static void compare(const struct solver_subject *solvers, const struct test_case *input,
                    unsigned mode, struct outcome *outcome) {
    const struct problem *problem = solvers->subject.problem;
    struct lockstep lockstep; /* not zeroed: the runs are large */
    lockstep.subject = solvers;
    lockstep.stepper = game_of(problem)->stepper;
    lockstep.input = input;
    lockstep.outcome = outcome;
    lockstep.last_step = 0;
    lockstep.state_bytes = game_of(problem)->stepper->state_bytes(input);
    lockstep.allowance = mode & MODE_HURRY ? HURRIED_SOLVER_MS : SOLVER_MS;

    const long answer = compare_steps(&lockstep);
    const long expected = restated(problem, answer);
    outcome->divergence.step = lockstep.last_step;
    for (size_t i = 0; i < solvers->count && !outcome->verdict; i++)
        if (!solvers->solvers[i].is_unavailable)
            compare_answer(&lockstep, i, expected);
    if (outcome->verdict)
        SET_TEXT(outcome->answers.actual, "%ld", outcome->answers.value);
    else if (!solvers->mistakes.ids)
        compare_calls(&lockstep, answer, mode);
    if (!outcome->verdict)
        return;
    if (game_of(problem)->stepper->code_meaning &&
        outcome->answers.value == game_of(problem)->stepper->code) {
        char meaning[128];
        SET_TEXT(meaning, "%ld %s", outcome->answers.value,
                 game_of(problem)->stepper->code_meaning);
        add_detail(outcome, meaning);
    }
}

static void judge(const struct subject *subject, const struct test_case *input, unsigned mode,
                  struct outcome *outcome) {
    const struct solver_subject *solvers = (const struct solver_subject *)subject;
    outcome_reset(outcome);
    watchdog_allow(SOLVER_MS);
    solvers->compare(solvers, input, mode, outcome);
    watchdog_allow(INT_MAX);
    if (!outcome->verdict && (mode & MODE_SANITIZE) && solvers->subject.sanitize)
        solvers->subject.sanitize(subject->problem, input, mode, outcome);
}

/* The first kernel, and the default, run everywhere. */
static const char *special_kernel(const struct subject *subject, const struct fault *fault) {
    const struct solver_subject *solvers = (const struct solver_subject *)subject;
    for (size_t i = 1; i + 1 < solvers->count; i++)
        if (strcmp(solvers->solvers[i].name, fault->solver) == 0)
            return fault->solver;
    return NULL;
}

static void add_kernels(const struct subject *subject, bool that_run, struct strings *names) {
    const struct solver_subject *solvers = (const struct solver_subject *)subject;
    for (const struct solver *solver = solvers->solvers; solver < solvers->solvers + solvers->count;
         solver++)
        if (solver->step && solver->is_unavailable != that_run)
            strings_add(names, solver->name);
}

static void exercise(const struct solver_subject *solvers, const struct test_case *input,
                     unsigned mode, struct outcome *outcome) {
    struct solver_run run;
    struct target_result ignored;
    long answer = 0;
    (void)outcome;
    for (const struct solver *solver = solvers->solvers; solver < solvers->solvers + solvers->count;
         solver++) {
        if (solver->is_unavailable)
            continue;
        if (solver->step) {
            solver->start(&run, solver, input);
            do
                solver->state(&run);
            while (solver->step(&run));
        }
        answer = solver->answer(solver, input);
    }
    try_calls(solvers->subject.problem, input, answer, mode, &ignored);
}

struct solver_subject solver_subject(const struct problem *problem, struct mistake_set mistakes) {
    enum { SANITIZE_EVERY = 128 }; /* a sanitized run takes two plain ones */
    if (is_target(problem))
        return (struct solver_subject){.subject = target_subject(problem)};
    struct solver_subject solvers = {.subject = {.problem = problem,
                                                 .name = "core",
                                                 .judge = judge,
                                                 .makes_cases = !mistakes.ids,
                                                 .sanitize_every.at_first = SANITIZE_EVERY,
                                                 .needs = special_kernel},
                                     .compare = compare,
                                     .exercise = exercise,
                                     .mistakes = mistakes};
    if (problem == &reader_problem) {
        solvers.subject.name = "the readers";
        solvers.compare = solvers.exercise = judge_readers;
        return solvers;
    }
    if (!mistakes.ids) {
        solvers.count = game_of(problem)->stepper->core_solvers(solvers.solvers);
        solvers.subject.add_kernels = add_kernels;
        return solvers;
    }
    g_autofree char *names = mistake_names(problem, mistakes);
    solvers.subject.variant = g_intern_string(names);
    solvers.count = 1;
    solvers.solvers[0] = *game_of(problem)->model->solver;
    solvers.solvers[0].mistakes = both_mistakes(game_of(problem)->model->rules, mistakes);
    solvers.subject.name = game_of(problem)->model->mistakes[__builtin_ctzll(mistakes.ids)].name;
    SET_TEXT(solvers.solvers[0].name, "%s", solvers.subject.name);
    return solvers;
}

/* Holds a worker's share of the mutants to the tests. Most are killed by the quickest. Those that
 * are not get new inputs first, since only one that is exposed is worth the slow tests. */
#include <glib.h>

#include "audit/hunt.h"
#include "check/judging.h"

/* The first tests take this long together, and the next no more than this each, beside what any
 * run costs. The others are run on a true build of the mutant. */
static const double FIRST_SECONDS = 0.015, QUICK_SECONDS = 0.02;
enum { SMALL_BYTES = 1 << 17, PATIENCE = 4 };

#define FOR_OWN(index, hunt, wanted)                                                               \
    for (size_t index = (size_t)(hunt)->job; (index) < (hunt)->count;                              \
         (index) += (size_t)(hunt)->setup.jobs)                                                    \
        if ((hunt)->fates->of[index].fate == (wanted))

bool open_probe(struct hunt *hunt, struct probe *probe, const struct test_case *input) {
    const struct problem *problem = hunt->check->problem;
    struct error ignored;
    *probe = (struct probe){.input = case_clone(problem, input),
                            .text = case_text(problem, input),
                            .is_essential = problem->domain.bytes_used(input) > SMALL_BYTES};
    const bool passes =
        case_answer(problem, input, EFFORT_HURRIED, &probe->expected, &ignored) == REPLY_YES &&
        run_original(&hunt->mutants, probe) && probe->passes;
    probe->right_steps = probe->steps;
    return passes;
}

enum reaction try_mutant(struct hunt *hunt, size_t index, const struct probe *probe) {
    const struct edit *edit = hunt->edits[index];
    if (!is_within_reach(&hunt->mutants, edit) ||
        !select_mutant(&hunt->mutants, &(struct combination){.edits = {edit}, .count = 1}))
        return REACTION_PASSES;
    return run_mutant(&hunt->mutants, probe, PATIENCE);
}

/* Runs the tests from `next` on, while they are quick enough. */
static void run_quick_tests(struct hunt *hunt, enum fate fate, size_t next, double in_all,
                            double until) {
    const struct case_list *tests = &hunt->check->given;
    for (bool is_quick = true; is_quick && next < tests->count && in_all > 0; next += is_quick) {
        struct probe probe;
        is_quick = open_probe(hunt, &probe, tests->items[next]);
        if (next == 0)
            hunt->fates->quick_seconds = QUICK_SECONDS + 2 * probe.seconds;
        is_quick &= probe.seconds < hunt->fates->quick_seconds;
        in_all -= probe.seconds;
        FOR_OWN(i, hunt, fate) {
            if (!(is_quick &= seconds_now() < until) || hunt->fates->of[i].test != next)
                continue;
            if (try_mutant(hunt, i, &probe) == REACTION_PASSES)
                hunt->fates->of[i].test++;
            else
                hunt->fates->of[i].fate = FATE_KILLED;
        }
        probe_free(&probe);
    }
}

/* The test that killed the last mutant is likely to kill the next. */
static void settle_by_building(struct hunt *hunt, size_t index, size_t *killer) {
    const struct solution *original = hunt->setup.solution;
    const struct case_list *tests = &hunt->check->given;
    const size_t first = hunt->fates->of[index].test;
    g_autofree char *text = edited_text(
        hunt->mutants.outline, &(struct combination){.edits = {hunt->edits[index]}, .count = 1});
    struct program_request request = edited_request(&original->program, text, hunt->deadline);
    struct solution built = {0};
    g_autofree struct test_case **left = allocate((tests->count + 1) * sizeof(void *));
    struct test_plan plan = {.subject = &built.subject,
                             .tests.items = left,
                             .wanted = GRADE_REJECTED,
                             .jobs = 1,
                             .deadline = hunt->deadline};
    struct error ignored;
    if (*killer >= first && *killer < tests->count)
        left[plan.tests.count++] = tests->items[*killer];
    for (size_t test = first; test < tests->count; test++)
        if (test != *killer)
            left[plan.tests.count++] = tests->items[test];
    request.sanitizing = UNSANITIZED;
    const bool is_built = solution_open_edited(&built, original, &request, &ignored);
    const struct test_results results = is_built ? run_tests(&plan) : (struct test_results){0};
    program_close(&built.program);
    if (seconds_now() >= hunt->deadline || *results.tally.trouble)
        return;
    const enum fate on_tests = results.failed ? FATE_KILLED : FATE_HOLE;
    hunt->fates->of[index].fate = is_built ? on_tests : FATE_UNBUILT;
    for (size_t test = first; test < tests->count; test++)
        if (tests->items[test] == results.failed)
            hunt->fates->of[index].test = *killer = test;
}

void run_first_tests(void *context) {
    struct hunt *hunt = context;
    if (hunt->check->problem->files.set_deadline)
        hunt->check->problem->files.set_deadline(hunt->fuzz_until);
    run_quick_tests(hunt, FATE_ALIVE, 0, FIRST_SECONDS, hunt->fuzz_until);
}

void run_other_tests(void *context) {
    struct hunt *hunt = context;
    const struct problem *problem = hunt->check->problem;
    size_t killer = SIZE_MAX;
    size_t next = SIZE_MAX;
    if (problem->files.set_deadline)
        problem->files.set_deadline(hunt->deadline);
    FOR_OWN(i, hunt, FATE_EXPOSED) {
        next = min_size(next, hunt->fates->of[i].test);
    }
    run_quick_tests(hunt, FATE_EXPOSED, next, FOR_EVER, hunt->deadline);
    FOR_OWN(i, hunt, FATE_EXPOSED) {
        if (hunt->fates->of[i].test == hunt->check->given.count)
            hunt->fates->of[i].fate = FATE_HOLE;
        else if (seconds_now() < hunt->deadline)
            settle_by_building(hunt, i, &killer);
    }
}

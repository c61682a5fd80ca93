#ifndef SHARKFUZZ_GAMES_TESTS_CASES_FOR_TESTS_H
#define SHARKFUZZ_GAMES_TESTS_CASES_FOR_TESTS_H

#include <signal.h>
#include <string.h>

#include "games/builtin.h"
#include "games/solvers.h"
#include "search/cases.h"
#include "unit.h"

#define FOR_EACH_PROBLEM(name)                                                                     \
    for (const struct problem *const *each = core_problems, *(name); ((name) = *each); each++)

/* Room on the stack for any built-in case. */
#define CASE(name)                                                                                 \
    struct test_case *(name) = (void *)(uint64_t[BUILTIN_CASE_BYTES / 8]) {                        \
        0                                                                                          \
    }

static inline long core_answer(const struct problem *problem, const struct test_case *input) {
    const struct solver_subject core = solver_subject(problem, NO_MISTAKE);
    return core.solvers[core.count - 1].answer(&core.solvers[core.count - 1], input);
}

static inline void make_uniform(const struct problem *problem, struct rng *rng,
                                struct test_case *input) {
    assert_int_equal(problem->domain.generate(problem, rng, 1000, input, NULL), REPLY_YES);
}

static inline const struct problem *parsed(const char *text, struct test_case *input) {
    const struct problem *problem = NULL;
    struct error error;
    REQUIRE(read_any_builtin(&problem, text, strlen(text), "test", input, &error), "%s\n",
            error.text);
    return problem;
}

static inline struct solver_subject planted(const char *name) {
    struct mistake_set mistake = NO_MISTAKE;
    const struct problem *problem = find_mistakes(name, &mistake);
    assert_non_null(problem);
    signal(SIGSEGV, SIG_DFL); /* or cmocka would catch a planted crash inside the worker */
    return solver_subject(problem, mistake);
}

#endif

#include <stdlib.h>

#include "games/tests/cases_for_tests.h"
#include "search/executor.h"
#include "search/triage/minimize.h"

/* Fails on cases of at least a size, crashes on far smaller ones, and counts invalid candidates. */
struct picky_subject {
    struct subject subject;
    struct size least;
    int *invalid;
};

static void judge_picky(const struct subject *subject, const struct test_case *input, unsigned mode,
                        struct outcome *outcome) {
    const struct picky_subject *picky = (const struct picky_subject *)subject;
    (void)mode;
    CASE(copy);
    case_copy(subject->problem, copy, input);
    *picky->invalid += !subject->problem->domain.shrinker.complete(subject->problem, copy);
    const bool is_large = size_fits(picky->least, subject->problem->domain.shrinker.size_of(input));
    *outcome = (struct outcome){.verdict = is_large ? VERDICT_WRONG_ANSWER : VERDICT_NO_OUTPUT};
}

TEST(shrinking_ends_never_grows_keeps_the_kind_and_offers_only_valid_cases) {
    int *invalid = allocate_shared(sizeof *invalid);
    struct rng rng = {21};
    FOR_EACH_PROBLEM(problem) {
        const struct picky_subject picky = {
            .subject = {.problem = problem, .name = "picky", .judge = judge_picky},
            .least = {4, 3},
            .invalid = invalid};
        for (int tried = 0; tried < 8;) {
            CASE(input);
            CASE(original);
            struct trial trial = {.input = input};
            make_uniform(problem, &rng, trial.input);
            judge_picky(&picky.subject, trial.input, 0, &trial.outcome);
            if (trial.outcome.verdict != VERDICT_WRONG_ANSWER)
                continue;
            case_copy(problem, original, input);
            minimize(
                &(struct minimize_plan){.subject = &picky.subject, .seconds = 1e6, .patience = 300},
                &trial);
            assert_true(problem->domain.shrinker.compare(trial.input, original) <= 0);
            assert_int_equal(trial.outcome.verdict, VERDICT_WRONG_ANSWER);
            assert_int_equal(problem->domain.shrinker.size_of(trial.input).major, 4);
            assert_int_equal(problem->domain.shrinker.size_of(trial.input).minor, 3);
            tried++;
        }
    }
    assert_int_equal(*invalid, 0);
    free_shared(invalid, sizeof *invalid);
}

/* From the last seed that fails so, which is among the largest. */
static struct trial failure_of(const struct subject *subject, enum verdict verdict) {
    struct case_list seeds = {0};
    struct trial trial = {.input = case_new(subject->problem)};
    add_seeds(subject->problem, &seeds);
    for (size_t i = seeds.count; i-- > 0 && trial.outcome.verdict != verdict;) {
        case_copy(subject->problem, trial.input, seeds.items[i]);
        if (!game_of(subject->problem)->guide->observe(trial.input, NO_NUDGE).is_heavy)
            execute_once(subject, trial.input, MODE_HURRY, &trial.outcome);
    }
    assert_int_equal(trial.outcome.verdict, verdict);
    case_list_free(&seeds);
    return trial;
}

static void expect_shrinks(const char *mistake, enum verdict verdict, int major, int minor) {
    const struct solver_subject solvers = planted(mistake);
    struct trial trial = failure_of(&solvers.subject, verdict);
    struct outcome again;
    minimize(&(struct minimize_plan){.subject = &solvers.subject, .seconds = 1e6, .patience = 4000},
             &trial);
    execute_once(&solvers.subject, trial.input, 0, &again);
    assert_true(same_failure(&again, &trial.outcome) && again.verdict == verdict);
    assert_int_equal(solvers.subject.problem->domain.shrinker.size_of(trial.input).major, major);
    assert_int_equal(solvers.subject.problem->domain.shrinker.size_of(trial.input).minor, minor);
    free(trial.input);
}

TEST(counting_a_cell_twice_needs_one_round_and_two_fish) {
    expect_shrinks("revisit-counts-twice", VERDICT_WRONG_ANSWER, 1, 2);
}

TEST(a_finish_at_second_1000_survives_shrinking) {
    expect_shrinks("limit-one-short", VERDICT_WRONG_ANSWER, 3, 2);
}

TEST(a_crash_shrinks_like_any_failure) {
    expect_shrinks("empty-path-crashes", VERDICT_CRASH, 1, 1);
}

TEST(with_no_time_the_failure_is_kept) {
    const struct solver_subject solvers = planted("tie-order");
    struct trial trial = failure_of(&solvers.subject, VERDICT_WRONG_ANSWER);
    CASE(original);
    case_copy(solvers.subject.problem, original, trial.input);
    assert_int_equal(
        minimize(&(struct minimize_plan){.subject = &solvers.subject, .patience = 100}, &trial), 0);
    assert_int_equal(solvers.subject.problem->domain.shrinker.compare(trial.input, original), 0);
    free(trial.input);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shrinking_ends_never_grows_keeps_the_kind_and_offers_only_valid_cases),
        cmocka_unit_test(counting_a_cell_twice_needs_one_round_and_two_fish),
        cmocka_unit_test(a_finish_at_second_1000_survives_shrinking),
        cmocka_unit_test(a_crash_shrinks_like_any_failure),
        cmocka_unit_test(with_no_time_the_failure_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

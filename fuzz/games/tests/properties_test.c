#include <stdlib.h>

#include <sharkfuzz/adult.h>

#include "games/tests/cases_for_tests.h"
#include "search/campaign/stream.h"

static struct stream stream;

/* Valid by the reader's own checks too, and the same after printing and parsing. */
static void expect_sound(const struct problem *problem, const struct test_case *input) {
    CASE(again);
    char *text = case_text(problem, input).data;
    assert_ptr_equal(parsed(text, again), problem);
    assert_memory_equal(input, again, problem->domain.bytes_used(input));
    assert_int_equal(problem->domain.shrinker.compare(input, again), 0);
    free(text);
}

TEST(generated_cases_are_valid_and_every_solver_agrees_on_them) {
    FOR_EACH_PROBLEM(problem) {
        stream_open(&stream, problem, (struct stream_plan){.seed = 11});
        for (int i = 0; i < BLOCK_CASES; i++) {
            CASE(input);
            stream_next(&stream, NULL, input, NULL);
            const struct observation observed = game_of(problem)->guide->observe(input, NO_NUDGE);
            expect_sound(problem, input);
            assert_int_equal(observed.answer, core_answer(problem, input));
            assert_int_equal(observed.answer, predict(problem, NO_MISTAKE, input).answer);
            if (game_of(problem)->guide->core_finds_dull)
                assert_int_equal(observed.is_dull, game_of(problem)->guide->core_finds_dull(input));
        }
    }
}

TEST(the_model_has_the_references_state_at_every_step) {
    for (const struct problem *const *problem = builtin_problems; *problem; problem++) {
        struct solver_subject model = solver_subject(*problem, one_mistake(0, 0));
        model.solvers[0].mistakes = game_of(*problem)->model->rules;
        stream_open(&stream, *problem, (struct stream_plan){.seed = 17});
        for (int i = 0; i < BLOCK_CASES / 2; i++) {
            CASE(input);
            struct outcome outcome;
            stream_next(&stream, NULL, input, NULL);
            model.subject.judge(&model.subject, input, 0, &outcome);
            REQUIRE(!outcome.verdict, "%s: %s\n", (*problem)->name, outcome.divergence.text);
        }
    }
}

/* The shortcuts skip seconds, and real games rarely end just at the problem's own limit. */
TEST(an_adult_game_ends_within_its_own_length_and_no_sooner) {
    int games = 0;
    stream_open(&stream, problem_named("adult-shark"), (struct stream_plan){.seed = 13});
    for (int i = 0; i < 2 * BLOCK_CASES; i++) {
        CASE(input);
        stream_next(&stream, NULL, input, NULL);
        const long finish = game_of(stream.problem)->guide->observe(input, NO_NUDGE).answer;
        if (finish < 2)
            continue;
        const struct sf_adult_case *adult = (const void *)input;
        assert_int_equal(sf_adult_solve_within(adult, (uint32_t)finish), finish);
        assert_int_equal(sf_adult_solve_within(adult, (uint32_t)finish - 1), SF_ADULT_NEVER);
        games++;
    }
    assert_true(games > 100);
}

TEST(uniform_cases_are_valid) {
    struct rng rng = {12};
    FOR_EACH_PROBLEM(problem) {
        for (int i = 0; i < 100; i++) {
            CASE(input);
            make_uniform(problem, &rng, input);
            expect_sound(problem, input);
        }
    }
}

TEST(recipes_make_valid_cases_at_the_small_sizes_that_the_minimizer_asks_for) {
    struct rng rng = {13};
    FOR_EACH_PROBLEM(problem) {
        for (size_t i = 0; i < 12 * game_of(problem)->guide->recipe_count; i++) {
            CASE(input);
            game_of(problem)->guide->recipes[i / 12].make(
                &rng, size_between(&rng, problem->domain.shrinker.smallest, (struct size){4, 20}),
                input);
            expect_sound(problem, input);
        }
    }
}

TEST(mutants_are_valid_and_wander_over_the_sizes) {
    struct rng rng = {14};
    FOR_EACH_PROBLEM(problem) {
        CASE(input);
        int largest = 0;
        game_of(problem)->guide->recipes[0].make(&rng, problem->domain.shrinker.smallest, input);
        for (int i = 0; i < 5000; i++) {
            problem->domain.mutate(problem, &rng, input, true);
            expect_sound(problem, input);
            largest = max_int(largest, problem->domain.shrinker.size_of(input).major);
        }
        assert_true(largest >= 15);
    }
}

TEST(every_shrink_pass_runs_out_and_takes_any_index) {
    struct rng rng = {16};
    FOR_EACH_PROBLEM(problem) {
        for (size_t i = 0; i < 3 * problem->domain.shrinker.pass_count; i++) {
            CASE(input);
            make_uniform(problem, &rng, input);
            bool has_candidate = true;
            for (int index = 0; index < 10000; index += 1 + index / 16) {
                CASE(candidate);
                case_copy(problem, candidate, input);
                has_candidate = problem->domain.shrinker.passes[i / 3].apply(candidate, index);
            }
            assert_false(has_candidate);
        }
    }
}

TEST(small_streams_stay_small) {
    FOR_EACH_PROBLEM(problem) {
        stream_open(&stream, problem, (struct stream_plan){.seed = 15, .is_small = true});
        for (int i = 0; i < BLOCK_CASES; i++) {
            CASE(input);
            stream_next(&stream, NULL, input, NULL);
            assert_true(
                size_fits(problem->domain.shrinker.size_of(input), problem->domain.sampling.small));
        }
    }
}

static void expect_simpler(const char *simple, const char *complex) {
    CASE(a);
    CASE(b);
    const struct problem *problem = parsed(simple, a);
    parsed(complex, b);
    assert_true(problem->domain.shrinker.compare(a, b) < 0 &&
                problem->domain.shrinker.compare(b, a) > 0);
}

#define ORDERS " 1 2 3 4 1 2 3 4 1 2 3 4 1 2 3 4"

TEST(simpler_is_the_documented_order) {
    expect_simpler("2 1  4 4 8  4 4 8  4 4", "1 2  1 1 1  1 1");
    expect_simpler("1 1  4 4 8  4 4", "2 1  1 1 1  1 1 1  1 1");
    expect_simpler("1 1  1 1 1  4 4", "1 1  1 1 2  1 1");
    expect_simpler("2 2 9  1 0 0 2  1 1" ORDERS ORDERS,
                   "3 2 1  0 0 0 0 0 0 0 1 2  1 1" ORDERS ORDERS);
    expect_simpler("2 2 1  1 0 0 2  4 4" ORDERS ORDERS, "2 2 2  0 1 2 0  1 1" ORDERS ORDERS);
    expect_simpler("2 2 1  0 1 2 0  4 4" ORDERS ORDERS, "2 2 1  1 0 0 2  1 1" ORDERS ORDERS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_cases_are_valid_and_every_solver_agrees_on_them),
        cmocka_unit_test(an_adult_game_ends_within_its_own_length_and_no_sooner),
        cmocka_unit_test(the_model_has_the_references_state_at_every_step),
        cmocka_unit_test(uniform_cases_are_valid),
        cmocka_unit_test(recipes_make_valid_cases_at_the_small_sizes_that_the_minimizer_asks_for),
        cmocka_unit_test(mutants_are_valid_and_wander_over_the_sizes),
        cmocka_unit_test(every_shrink_pass_runs_out_and_takes_any_index),
        cmocka_unit_test(small_streams_stay_small),
        cmocka_unit_test(simpler_is_the_documented_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The parts of the library that valid cases do not reach. The rules are in rules_test.c. */
#include <sharkfuzz/adult.h>
#include <sharkfuzz/wizard.h>

#include "unit.h"

static const struct sf_wizard_case EXACTLY_AT_CAP = {
    3, 28, 0, 3, {{0, 0, 5}, {1, 1, 7}, {2, 3, 1}}};
static const struct sf_wizard_case ONE_OVER_CAP = {
    4, 27, 1, 0, {{0, 1, 6}, {1, 1, 2}, {0, 1, 5}, {3, 0, 5}}};

TEST(the_fish_limit_is_inclusive) {
    assert_int_equal(sf_wizard_solve(&EXACTLY_AT_CAP), 1000000);
    assert_int_equal(sf_wizard_solve(&ONE_OVER_CAP), SF_WIZARD_OVERPOPULATED);
}

TEST(stepping_stops_past_the_fish_limit) {
    struct sf_wizard_case input = ONE_OVER_CAP;
    struct sf_wizard_run run;
    struct sf_wizard_state board;
    input.rounds = SF_WIZARD_MAX_ROUNDS;
    sf_wizard_start(&run, SF_KERNEL_PORTABLE, &input);
    while (sf_wizard_step(&run))
        continue;
    sf_wizard_snapshot(&run, &board);
    assert_int_equal(board.round, 27);
    assert_int_equal(board.population, 1000001);
}

TEST(a_batch_of_any_length_matches_single_calls) {
    enum { MOST = 13, UNTOUCHED = -7 };
    struct sf_wizard_case inputs[MOST];
    for (int i = 0; i < MOST; i++) {
        inputs[i] = i % 2 ? EXACTLY_AT_CAP : ONE_OVER_CAP;
        inputs[i].rounds = (uint8_t)(1 + i * 11 % 32);
    }
    for (enum sf_kernel kernel = 0; kernel < SF_KERNEL_COUNT; kernel++)
        for (size_t count = 0; count < MOST && sf_kernel_available(kernel); count++) {
            int32_t answers[MOST];
            answers[count] = UNTOUCHED;
            sf_wizard_solve_batch(kernel, inputs, count, answers);
            for (size_t i = 0; i < count; i++)
                assert_int_equal(answers[i], sf_wizard_solve(&inputs[i]));
            assert_int_equal(answers[count], UNTOUCHED);
        }
}

TEST(the_fastest_kernel_is_the_widest_available) {
    assert_true(sf_kernel_available(SF_KERNEL_PORTABLE));
    assert_true(sf_kernel_available(sf_kernel_fastest()));
    for (enum sf_kernel kernel = sf_kernel_fastest() + 1; kernel <= SF_KERNEL_COUNT; kernel++)
        assert_false(sf_kernel_available(kernel));
}

#define REJECTS(check, valid, change)                                                              \
    do {                                                                                           \
        __typeof__(valid) input = valid;                                                           \
        assert_true(check(&input));                                                                \
        (void)(change);                                                                            \
        assert_false(check(&input));                                                               \
    } while (0)

TEST(every_wizard_bound_is_checked) {
    struct sf_wizard_case valid = {10, 100, 3, 3, {[9] = {3, 3, 7}}};
    REJECTS(sf_wizard_in_range, valid, input.fish_count = 0);
    REJECTS(sf_wizard_in_range, valid, input.fish_count++);
    REJECTS(sf_wizard_in_range, valid, input.rounds = 0);
    REJECTS(sf_wizard_in_range, valid, input.rounds++);
    REJECTS(sf_wizard_in_range, valid, input.shark_row++);
    REJECTS(sf_wizard_in_range, valid, input.shark_column++);
    REJECTS(sf_wizard_in_range, valid, input.fish[9].row++);
    REJECTS(sf_wizard_in_range, valid, input.fish[9].column++);
    REJECTS(sf_wizard_in_range, valid, input.fish[9].direction++);
}

#define ORDERS                                                                                     \
    {                                                                                              \
        {0, 1, 2, 3}, {0, 1, 2, 3}, {0, 1, 2, 3}, {                                                \
            0, 1, 2, 3                                                                             \
        }                                                                                          \
    }

TEST(every_adult_guarantee_is_checked) {
    struct sf_adult_case valid = {
        2, 2, 1000, {{0, 0, 3, ORDERS}, {0, 1, 0, ORDERS}, {1, 0, 0, ORDERS}}};
    REJECTS(sf_adult_valid, valid, input.side = 1);
    REJECTS(sf_adult_valid, valid, input.side = 21);
    REJECTS(sf_adult_valid, valid, input.shark_count = 1);
    REJECTS(sf_adult_valid, valid, input.shark_count = 5);
    REJECTS(sf_adult_valid, valid, input.shark_count = 3); /* boxes shark 1 in */
    REJECTS(sf_adult_valid, valid, input.smell_seconds = 0);
    REJECTS(sf_adult_valid, valid, input.smell_seconds++);
    REJECTS(sf_adult_valid, valid, input.sharks[0].facing++);
    REJECTS(sf_adult_valid, valid, input.sharks[1].row = 2);
    REJECTS(sf_adult_valid, valid, input.sharks[1].column = 2);
    REJECTS(sf_adult_valid, valid, input.sharks[1].column = 0);
    REJECTS(sf_adult_valid, valid, input.sharks[1].priority[3][3] = 0);
    REJECTS(sf_adult_valid, valid, input.sharks[1].priority[3][3] = 200);
}

TEST(the_adult_limit_is_inclusive) {
    /* Shark 1 goes down and shark 2 up, and then both must turn into the middle. */
    struct sf_adult_case input = {
        3,
        2,
        0,
        {{0, 0, 0, {{1, 3, 0, 2}, {3, 1, 0, 2}, {0, 1, 2, 3}, {0, 1, 2, 3}}},
         {2, 2, 1, {{2, 0, 1, 3}, {0, 2, 1, 3}, {0, 1, 2, 3}, {0, 1, 2, 3}}}}};
    for (input.smell_seconds = 1; input.smell_seconds < 1000; input.smell_seconds *= 100) {
        assert_int_equal(sf_adult_solve_within(&input, 2), 2);
        assert_int_equal(sf_adult_solve_within(&input, 1), SF_ADULT_NEVER);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fish_limit_is_inclusive),
        cmocka_unit_test(stepping_stops_past_the_fish_limit),
        cmocka_unit_test(a_batch_of_any_length_matches_single_calls),
        cmocka_unit_test(the_fastest_kernel_is_the_widest_available),
        cmocka_unit_test(every_wizard_bound_is_checked),
        cmocka_unit_test(every_adult_guarantee_is_checked),
        cmocka_unit_test(the_adult_limit_is_inclusive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

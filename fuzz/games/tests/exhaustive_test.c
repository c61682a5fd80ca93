/* Core and reference agree, state by state, on every case of a tiny instance. */
#include <sharkfuzz/adult.h>
#include <sharkfuzz/wizard.h>

#include "games/tests/cases_for_tests.h"

static void expect_agreement(const struct solver_subject *core, struct test_case *input) {
    struct outcome outcome;
    assert_true(core->subject.problem->domain.shrinker.complete(core->subject.problem, input));
    core->subject.judge(&core->subject, input, 0, &outcome);
    REQUIRE(outcome.verdict == VERDICT_PASSED, "%s\n%s\n",
            case_text(core->subject.problem, input).data, outcome.divergence.text);
}

static struct sf_wizard_fish fish_number(int number) {
    return (struct sf_wizard_fish){.row = (uint8_t)(number / 32),
                                   .column = (uint8_t)(number / 8 % 4),
                                   .direction = (uint8_t)(number % 8)};
}

TEST(wizard_with_one_or_two_fish_for_two_rounds) {
    const struct solver_subject core = solver_subject(problem_named("wizard-shark"), NO_MISTAKE);
    CASE(input);
    struct sf_wizard_case *wizard = (struct sf_wizard_case *)input;
    for (int shark = 0; shark < 16; shark++)
        for (int first = 0; first < 128; first++)
            for (int second = first; second <= 128; second++) { /* 128 is no second fish */
                *wizard = (struct sf_wizard_case){
                    .fish_count = second < 128 ? 2 : 1,
                    .rounds = 2,
                    .shark_row = (uint8_t)(shark / 4),
                    .shark_column = (uint8_t)(shark % 4),
                    .fish = {fish_number(first), fish_number(second % 128)}};
                expect_agreement(&core, input);
            }
}

/* With the same one of the 24 orders for every facing. */
static struct sf_adult_shark shark_number(int cell, int order) {
    struct sf_adult_shark shark = {.row = (uint8_t)(cell / 2),
                                   .column = (uint8_t)(cell % 2),
                                   .facing = 0,
                                   .priority = {{0, 1, 2, 3}}};
    for (int rank = 0; rank < 3; order /= 4 - rank++) {
        uint8_t *pick = &shark.priority[0][rank + order % (4 - rank)];
        const uint8_t displaced = shark.priority[0][rank];
        shark.priority[0][rank] = *pick;
        *pick = displaced;
    }
    for (int facing = 1; facing < 4; facing++)
        memcpy(shark.priority[facing], shark.priority[0], 4);
    return shark;
}

TEST(adult_on_two_by_two_with_one_order_a_shark) {
    const struct solver_subject core = solver_subject(problem_named("adult-shark"), NO_MISTAKE);
    CASE(input);
    struct sf_adult_case *adult = (struct sf_adult_case *)input;
    adult->side = adult->shark_count = 2;
    for (adult->smell_seconds = 1; adult->smell_seconds <= 2; adult->smell_seconds++)
        for (int cells = 0; cells < 16; cells++)
            for (int orders = 0; orders < 24 * 24 && cells / 4 != cells % 4; orders++) {
                adult->sharks[0] = shark_number(cells / 4, orders / 24);
                adult->sharks[1] = shark_number(cells % 4, orders % 24);
                expect_agreement(&core, input);
            }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wizard_with_one_or_two_fish_for_two_rounds),
        cmocka_unit_test(adult_on_two_by_two_with_one_order_a_shark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

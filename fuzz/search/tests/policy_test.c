#include "search/triage/policy.h"
#include "unit.h"

static enum ruling ruling(enum goal goal, enum verdict verdict) {
    return rule_on_failure(goal, &(struct outcome){.verdict = verdict});
}

TEST(a_campaign_goes_on_and_a_refutation_stops) {
    for (enum verdict verdict = VERDICT_WRONG_ANSWER; verdict < VERDICT_UNJUDGED; verdict++) {
        assert_int_equal(ruling(GOAL_EVERY_FAULT, verdict), RULING_FINDING);
        assert_int_equal(ruling(GOAL_REFUTATION, verdict), RULING_LAST_FINDING);
    }
}

TEST(a_failure_of_the_oracle_is_never_a_finding) {
    for (enum goal goal = GOAL_EVERY_FAULT; goal <= GOAL_REFUTATION; goal++)
        assert_int_equal(ruling(goal, VERDICT_UNJUDGED), RULING_TROUBLE);
}

TEST(a_check_looks_for_wrong_logic_behind_lesser_failures) {
    const struct outcome lucky = {.verdict = VERDICT_CRASH, .fault.needs_sanitizers = true};
    const struct outcome endless = {.verdict = VERDICT_BAD_OUTPUT,
                                    .circumstances.output_is_endless = true};
    assert_int_equal(rule_on_failure(GOAL_WRONG_LOGIC, &lucky), RULING_LOOK_PAST);
    assert_int_equal(ruling(GOAL_WRONG_LOGIC, VERDICT_BAD_OUTPUT), RULING_LOOK_PAST);
    assert_int_equal(ruling(GOAL_WRONG_LOGIC, VERDICT_TIMEOUT), RULING_DEFER);
    assert_int_equal(ruling(GOAL_WRONG_LOGIC, VERDICT_MEMORY), RULING_DEFER);
    assert_int_equal(rule_on_failure(GOAL_WRONG_LOGIC, &endless), RULING_LAST_FINDING);
    assert_int_equal(ruling(GOAL_WRONG_LOGIC, VERDICT_CRASH), RULING_LAST_FINDING);
    assert_int_equal(ruling(GOAL_WRONG_LOGIC, VERDICT_WRONG_ANSWER), RULING_LAST_FINDING);
}

TEST(only_an_overrun_waits_to_be_confirmed) {
    assert_false(needs_confirming(GOAL_WRONG_LOGIC, &(struct outcome){VERDICT_TIMEOUT}));
    assert_true(needs_confirming(GOAL_EVERY_FAULT, &(struct outcome){VERDICT_TIMEOUT}));
    assert_true(needs_confirming(GOAL_WRONG_LOGIC, &(struct outcome){VERDICT_CRASH}));
}

static enum ruling alarm_in(unsigned mode, enum verdict verdict, struct circumstances met) {
    return rule_on_false_alarm(mode, &(struct outcome){.verdict = verdict, .circumstances = met});
}

TEST(a_failure_that_does_not_repeat_is_put_down_to_how_it_was_met) {
    assert_int_equal(alarm_in(0, VERDICT_CRASH, (struct circumstances){.was_generating = true}),
                     RULING_BLAME_GENERATOR);
    assert_int_equal(alarm_in(0, VERDICT_CRASH, (struct circumstances){.was_fresh = true}),
                     RULING_FLAKY);
    assert_int_equal(alarm_in(0, VERDICT_CRASH, (struct circumstances){.was_warm = true}),
                     RULING_DISTRUST_SERVER);
    assert_int_equal(
        alarm_in(0, VERDICT_CRASH, (struct circumstances){.was_warm = true, .was_screened = true}),
        RULING_STOP_SCREENING);
    assert_int_equal(alarm_in(MODE_HURRY, VERDICT_TIMEOUT, (struct circumstances){0}),
                     RULING_DISMISS);
    assert_int_equal(alarm_in(0, VERDICT_TIMEOUT, (struct circumstances){0}), RULING_BLAME_ENGINE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_campaign_goes_on_and_a_refutation_stops),
        cmocka_unit_test(a_failure_of_the_oracle_is_never_a_finding),
        cmocka_unit_test(a_check_looks_for_wrong_logic_behind_lesser_failures),
        cmocka_unit_test(only_an_overrun_waits_to_be_confirmed),
        cmocka_unit_test(a_failure_that_does_not_repeat_is_put_down_to_how_it_was_met),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

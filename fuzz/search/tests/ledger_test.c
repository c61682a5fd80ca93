#include <string.h>

#include "search/ledger.h"
#include "unit.h"

static enum standing standing_with(enum demand demand, struct tally tally) {
    struct ledger ledger = {0};
    struct entry *entry = ledger_owe(&ledger, "group", "name");
    entry->demand = demand;
    entry->tally = tally;
    entry_settle(entry);
    const enum standing standing = standing_of(entry);
    ledger_free(&ledger);
    return standing;
}

#define PASSES(demand, ...) (standing_with(demand, (struct tally){__VA_ARGS__}) == STANDING_PASSED)

TEST(a_failure_outranks_a_skip_and_a_skip_a_pass) {
    struct ledger ledger = {0};
    assert_int_equal(ledger_status(&ledger), 2);
    entry_leave_out(ledger_owe(&ledger, "group", "a kernel"), "it cannot run here");
    assert_int_equal(ledger_status(&ledger), 2);
    ledger_record(&ledger, "group", "a copy", NULL);
    assert_int_equal(ledger_status(&ledger), 0);
    ledger_owe(&ledger, "group", "forgotten");
    assert_int_equal(ledger_status(&ledger), 2);
    ledger.bisects = true;
    assert_int_equal(ledger_status(&ledger), 125);
    entry_fail(ledger_owe(&ledger, "group", "wrong"), "it differs");
    assert_int_equal(ledger_status(&ledger), 1);
    ledger_free(&ledger);
}

TEST(a_skip_is_never_taken_back) {
    struct ledger ledger = {0};
    struct entry *entry = ledger_owe(&ledger, "group", "name");
    entry->tally = (struct tally){.cases = 500, .compared = 500};
    entry_skip(entry, "a worker died");
    entry_leave_out(entry, "never mind");
    entry_settle(entry);
    assert_int_equal(standing_of(entry), STANDING_SKIPPED);
    assert_string_equal(reason_of(entry), "a worker died");
    ledger_free(&ledger);
}

TEST(a_pass_takes_a_comparison_and_all_that_was_required) {
    assert_true(PASSES(DEMAND_COMPARISON, .cases = 1, .compared = 1));
    assert_false(PASSES(DEMAND_COMPARISON, .cases = 0));
    assert_false(PASSES(DEMAND_COMPARISON, .cases = 9, .dropped[DROP_NO_COMPARISON] = 9));
    assert_false(PASSES(DEMAND_COMPARISON, .cases = 9, .compared = 9, .required_left = 1));
    assert_false(PASSES(DEMAND_COMPARISON, .cases = 9, .compared = 8, .unanswered = "9.in"));
    assert_false(PASSES(DEMAND_COMPARISON, .cases = 9, .compared = 9, .trouble = "it died"));
}

TEST(dropping_nearly_every_input_is_no_pass) {
    assert_true(
        PASSES(DEMAND_COMPARISON, .cases = 50, .compared = 1, .dropped[DROP_ASSUMED_AWAY] = 49));
    assert_false(
        PASSES(DEMAND_COMPARISON, .cases = 51, .compared = 1, .dropped[DROP_ASSUMED_AWAY] = 50));
    assert_true(PASSES(DEMAND_COMPARISON, .cases = 999999, .compared = 10000,
                       .dropped[DROP_ASSUMED_AWAY] = 900000));
    /* A brute force may answer only a few, and the rest still ran for crashes and limits. */
    assert_true(
        PASSES(DEMAND_COMPARISON, .cases = 5020, .compared = 20, .dropped[DROP_NO_ANSWER] = 5000));
}

TEST(without_answers_a_program_must_at_least_print) {
    assert_true(
        PASSES(DEMAND_OUTPUT, .cases = 9, .dropped[DROP_NO_ANSWER] = 1, .dropped[DROP_SILENT] = 8));
    assert_false(PASSES(DEMAND_OUTPUT, .cases = 9, .dropped[DROP_SILENT] = 9));
}

TEST(a_mended_crash_must_run_to_its_end) {
    assert_true(PASSES(DEMAND_ENDING, .cases = 1, .dropped[DROP_NO_COMPARISON] = 1));
    assert_false(PASSES(DEMAND_ENDING, .cases = 1, .dropped[DROP_ASSUMED_AWAY] = 1));
}

TEST(a_fix_takes_many_inputs_unless_there_are_no_more) {
    assert_true(PASSES(DEMAND_MANY_COMPARISONS, .cases = 10, .compared = 10));
    assert_false(PASSES(DEMAND_MANY_COMPARISONS, .cases = 3, .compared = 3));
    assert_true(PASSES(DEMAND_MANY_COMPARISONS, .cases = 400, .compared = 3));
    assert_false(PASSES(DEMAND_MANY_COMPARISONS, .cases = 400, .compared = 3,
                        .dropped[DROP_NO_ANSWER] = 90));
}

static void assert_below_floor(struct tally tally, const char *cause) {
    struct ledger ledger = {0};
    struct entry *entry = ledger_owe(&ledger, "group", "name");
    entry->demand = DEMAND_FLOOR;
    entry->tally = tally;
    entry_settle(entry);
    assert_int_equal(standing_of(entry), STANDING_SKIPPED);
    assert_non_null(strstr(reason_of(entry), cause));
    ledger_free(&ledger);
}

TEST(the_floor_is_a_hundred_inputs_or_all_and_a_miss_says_what_was_slow) {
    assert_true(PASSES(DEMAND_FLOOR, .cases = 100, .compared = 100));
    assert_true(PASSES(DEMAND_FLOOR, .cases = 8, .compared = 4, .is_exhausted = true));
    assert_true(PASSES(DEMAND_FLOOR, .cases = 5000, .compared = 20));
    assert_below_floor((struct tally){.cases = 5000, .compared = 1}, "again and again");
    assert_below_floor((struct tally){.cases = 99, .compared = 99, .oracle_seconds = 50},
                       "the reference is slow");
    assert_below_floor((struct tally){.cases = 9, .compared = 9, .run_seconds = 50}, "it is slow");
    assert_below_floor((struct tally){.cases = 9, .compared = 9, .other_seconds = 50},
                       "slow to make");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_outranks_a_skip_and_a_skip_a_pass),
        cmocka_unit_test(a_skip_is_never_taken_back),
        cmocka_unit_test(a_pass_takes_a_comparison_and_all_that_was_required),
        cmocka_unit_test(dropping_nearly_every_input_is_no_pass),
        cmocka_unit_test(without_answers_a_program_must_at_least_print),
        cmocka_unit_test(a_mended_crash_must_run_to_its_end),
        cmocka_unit_test(the_floor_is_a_hundred_inputs_or_all_and_a_miss_says_what_was_slow),
        cmocka_unit_test(a_fix_takes_many_inputs_unless_there_are_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

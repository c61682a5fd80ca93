#include <signal.h>

#include "engine/campaign.h"
#include "problems/tests/cases_for_tests.h"

struct result {
    struct tally tally;
    int faults;
    struct trial first;
};

static struct result run(const struct subject *subject, uint64_t cases, int jobs,
                         struct stream_plan stream) {
    struct result result = {0};
    stream.is_small = true;
    struct campaign *campaign = campaign_start(&(struct campaign_plan){
        .subject = subject, .stream = stream, .cases = cases, .jobs = jobs, .mode = MODE_HURRY});
    for (struct trial failure; campaign_next_failure(campaign, &failure);)
        if (result.faults++ == 0)
            result.first = failure;
    result.tally = campaign_finish(campaign);
    return result;
}

TEST(the_jobs_change_neither_the_cases_nor_the_first_failure) {
    const struct solver_subject solvers = planted("smell-three-rounds");
    const struct result one = run(&solvers.subject, 1000, 1, (struct stream_plan){.seed = 5});
    const struct result three = run(&solvers.subject, 1000, 3, (struct stream_plan){.seed = 5});
    assert_int_equal(one.tally.cases, 1000);
    assert_int_equal(three.tally.cases, 1000);
    assert_int_equal(one.tally.digest, three.tally.digest);
    assert_int_equal(one.tally.failures, three.tally.failures);
    assert_int_equal(solvers.subject.problem->compare(&one.first.input, &three.first.input), 0);
    assert_int_not_equal(
        one.tally.digest,
        run(&solvers.subject, 1000, 1, (struct stream_plan){.seed = 6}).tally.digest);
}

static void expect_one_fault(const char *mistake, enum verdict verdict) {
    const struct solver_subject solvers = planted(mistake);
    const struct result result = run(&solvers.subject, 60, 2, (struct stream_plan){.seed = 5});
    assert_int_equal(result.tally.cases, 60);
    assert_true(result.tally.failures > 1);
    assert_int_equal(result.faults, 1);
    assert_int_equal(result.first.outcome.verdict, verdict);
}

TEST(a_campaign_outlives_crashes_and_reports_one) {
    expect_one_fault("empty-path-crashes", VERDICT_CRASH);
}

TEST(a_campaign_outlives_hangs_and_reports_one) {
    expect_one_fault("no-time-limit", VERDICT_TIMEOUT);
}

TEST(a_wrong_state_is_found_behind_a_right_answer) {
    const struct solver_subject solvers = planted("smell-lasts-longer");
    struct test_case input;
    struct outcome outcome;
    parsed("2 2 3  1 2 0 0  1 1  1 2 3 4 1 2 3 4 1 2 3 4 1 2 3 4  1 2 3 4 1 2 3 4 1 2 3 4 1 2 3 4",
           &input);
    solvers.subject.judge(&solvers.subject, &input, 0, &outcome);
    assert_int_equal(outcome.verdict, VERDICT_STATE_MISMATCH);
    assert_int_equal(outcome.value, -1);
    assert_string_equal(outcome.divergence.text,
                        "after second 0, cell (1, 1) has smell_left 4 in place of 3");
}

TEST(shards_do_not_share_cases) {
    enum { SHARDS = 3, CASES = 100 };
    static struct stream stream;
    const struct problem *problem = problem_named("adult-shark");
    uint64_t hashes[SHARDS * CASES];
    for (unsigned i = 0; i < SHARDS * CASES; i++) {
        struct test_case input;
        if (i % CASES == 0)
            stream_open(&stream, problem, (struct stream_plan){5, i / CASES, SHARDS, true});
        stream_next(&stream, &input);
        hashes[i] = case_hash(problem, &input);
        for (unsigned other = 0; other < i / CASES * CASES; other++)
            assert_int_not_equal(hashes[i], hashes[other]);
    }
}

static const struct problem *real_problem;

static bool trips(const void *input) {
    return real_problem->size_of(input).minor == 3;
}

static void make_and_trip(struct rng *rng, struct size size, void *input) {
    real_problem->recipes[0].make(rng, size, input);
    if (trips(input))
        raise(SIGKILL);
}

static void judge_and_trip(const struct subject *subject, const struct test_case *input,
                           unsigned mode, struct outcome *outcome) {
    (void)mode;
    *outcome = (struct outcome){0};
    if (subject->name && trips(input))
        raise(SIGKILL);
}

TEST(a_crash_in_the_generator_is_blamed_on_the_subject_only_if_it_crashes_too) {
    real_problem = problem_named("wizard-shark");
    struct problem problem = *real_problem;
    problem.recipes = &(struct recipe){make_and_trip, {1, 1}, {3, 4}, .weight = 1};
    problem.recipe_count = 1;

    struct result result = run(&(struct subject){&problem, "trips", false, judge_and_trip}, 40, 1,
                               (struct stream_plan){0});
    assert_int_equal(result.faults, 1);
    assert_true(trips(&result.first.input));
    assert_int_equal(result.tally.lost_cases, 0);

    result = run(&(struct subject){&problem, NULL, false, judge_and_trip}, 40, 1,
                 (struct stream_plan){0});
    assert_int_equal(result.faults, 0);
    assert_true(result.tally.lost_cases > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_jobs_change_neither_the_cases_nor_the_first_failure),
        cmocka_unit_test(a_campaign_outlives_crashes_and_reports_one),
        cmocka_unit_test(a_campaign_outlives_hangs_and_reports_one),
        cmocka_unit_test(a_wrong_state_is_found_behind_a_right_answer),
        cmocka_unit_test(shards_do_not_share_cases),
        cmocka_unit_test(a_crash_in_the_generator_is_blamed_on_the_subject_only_if_it_crashes_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include <signal.h>
#include <stdlib.h>

#include "games/tests/cases_for_tests.h"
#include "search/campaign/campaign.h"

struct result {
    struct tally tally;
    int faults;
    struct outcome first;
    uint64_t first_hash;
};

static struct result run(const struct subject *subject, uint64_t cases, int jobs,
                         struct stream_plan stream) {
    struct result result = {0};
    stream.is_small = true;
    struct campaign *campaign = campaign_start(&(struct campaign_plan){
        .subject = subject, .stream = stream, .cases = cases, .jobs = jobs, .mode = MODE_HURRY});
    for (struct trial failure; campaign_run(campaign, FOR_EVER, &failure) == CAMPAIGN_FAILURE;) {
        if (result.faults++ == 0) {
            result.first = failure.outcome;
            result.first_hash = case_hash(subject->problem, failure.input);
        }
        free(failure.input);
    }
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
    assert_int_equal(one.first_hash, three.first_hash);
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
    assert_int_equal(result.first.verdict, verdict);
}

TEST(a_campaign_outlives_crashes_and_reports_one) {
    expect_one_fault("empty-path-crashes", VERDICT_CRASH);
}

TEST(a_campaign_outlives_hangs_and_reports_one) {
    expect_one_fault("no-time-limit", VERDICT_TIMEOUT);
}

TEST(a_wrong_state_is_found_behind_a_right_answer) {
    const struct solver_subject solvers = planted("smell-lasts-longer");
    CASE(input);
    struct outcome outcome;
    parsed("2 2 3  1 2 0 0  1 1  1 2 3 4 1 2 3 4 1 2 3 4 1 2 3 4  1 2 3 4 1 2 3 4 1 2 3 4 1 2 3 4",
           input);
    solvers.subject.judge(&solvers.subject, input, 0, &outcome);
    assert_int_equal(outcome.verdict, VERDICT_STATE_MISMATCH);
    assert_int_equal(outcome.answers.value, -1);
    assert_string_equal(outcome.divergence.text,
                        "after second 0, cell (1, 1) has smell_left 4 in place of 3");
}

TEST(shards_do_not_share_cases) {
    enum { SHARDS = 3, CASES = 100 };
    static struct stream stream;
    const struct problem *problem = problem_named("adult-shark");
    uint64_t hashes[SHARDS * CASES];
    for (unsigned i = 0; i < SHARDS * CASES; i++) {
        CASE(input);
        if (i % CASES == 0)
            stream_open(
                &stream, problem,
                (struct stream_plan){
                    .seed = 5, .shard = i / CASES, .shard_count = SHARDS, .is_small = true});
        stream_next(&stream, NULL, input, NULL);
        hashes[i] = case_hash(problem, input);
        for (unsigned other = 0; other < i / CASES * CASES; other++)
            assert_int_not_equal(hashes[i], hashes[other]);
    }
}

static const struct problem *real_problem;

static bool trips(const void *input) {
    return real_problem->domain.shrinker.size_of(input).minor == 3;
}

static void make_and_trip(struct rng *rng, struct size size, void *input) {
    game_of(real_problem)->guide->recipes[0].make(rng, size, input);
    if (trips(input))
        raise(SIGKILL);
}

TEST(a_crash_in_the_generator_is_the_cores_and_never_a_programs) {
    real_problem = problem_named("wizard-shark");
    struct problem problem = *real_problem;
    struct game game = *game_of(real_problem);
    struct guide guide = *game.guide;
    guide.recipes =
        &(struct recipe){.make = make_and_trip, .smallest = {1, 1}, .largest = {3, 4}, .weight = 1};
    guide.recipe_count = 1;
    game.guide = &guide;
    problem.context = &game;

    struct solver_subject core = solver_subject(&problem, NO_MISTAKE);
    struct result result = run(&core.subject, 40, 1, (struct stream_plan){0});
    assert_int_equal(result.faults, 1);
    assert_true(result.first.circumstances.was_generating);

    core.subject.makes_cases = false;
    result = run(&core.subject, 40, 1, (struct stream_plan){0});
    assert_int_equal(result.faults, 0);
    assert_true(result.tally.core_failed && result.tally.cases > 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_jobs_change_neither_the_cases_nor_the_first_failure),
        cmocka_unit_test(a_campaign_outlives_crashes_and_reports_one),
        cmocka_unit_test(a_campaign_outlives_hangs_and_reports_one),
        cmocka_unit_test(a_wrong_state_is_found_behind_a_right_answer),
        cmocka_unit_test(shards_do_not_share_cases),
        cmocka_unit_test(a_crash_in_the_generator_is_the_cores_and_never_a_programs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

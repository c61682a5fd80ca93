/* What the seeds and the generator must be able to find. */
#include "games/tests/cases_for_tests.h"
#include "search/campaign/stream.h"

static void expect_exposed(const struct problem *problem, const struct case_list *cases, int id,
                           int form) {
    size_t i = 0;
    while (i < cases->count && !exposes(problem, one_mistake(id, form), cases->items[i],
                                        core_answer(problem, cases->items[i])))
        i++;
    REQUIRE(i < cases->count, "nothing exposes %s:%d\n", game_of(problem)->model->mistakes[id].name,
            form + 1);
}

static void expect_whole_catalogue(const struct problem *problem, const struct case_list *cases) {
    for (int id = 0; id < (int)game_of(problem)->model->mistake_count; id++)
        for (int form = 0; form <= game_of(problem)->model->mistakes[id].extra_forms; form++)
            expect_exposed(problem, cases, id, form);
}

TEST(the_seeds_expose_every_mistake_by_the_answer_alone) {
    FOR_EACH_PROBLEM(problem) {
        struct case_list seeds = {0};
        add_seeds(problem, &seeds);
        assert_in_range(seeds.count, 1, 64);
        for (size_t i = 0; i < seeds.count; i++) /* or everything would count as exposed */
            assert_false(
                exposes(problem, NO_MISTAKE, seeds.items[i], core_answer(problem, seeds.items[i])));
        expect_whole_catalogue(problem, &seeds);
        case_list_free(&seeds);
    }
}

TEST(every_feature_decides_the_answer_of_some_seed) {
    FOR_EACH_PROBLEM(problem) {
        struct case_list seeds = {0};
        feature_set reached = 0;
        add_seeds(problem, &seeds);
        for (size_t i = 0; i < seeds.count; i++) {
            struct observation observation =
                game_of(problem)->guide->observe(seeds.items[i], NO_NUDGE);
            reached |= decisive_features(problem, seeds.items[i], &observation, ~reached);
        }
        assert_int_equal(reached, all_features(problem));
        case_list_free(&seeds);
    }
}

TEST(a_feature_that_cannot_change_the_answer_is_not_decisive) {
    CASE(input); /* one round: which empty path the shark takes no longer matters */
    const struct problem *problem = parsed("1 1  1 1 5  4 4", input);
    const struct observation observation = game_of(problem)->guide->observe(input, NO_NUDGE);
    const feature_set decisive =
        decisive_features(problem, input, &observation, all_features(problem));
    for (size_t i = 0; i < problem->domain.features.count; i++) {
        if (strcmp(problem->domain.features.items[i].name, "catches-nothing") == 0)
            assert_true(observation.seen & ~decisive & FEATURE(i));
        if (strcmp(problem->domain.features.items[i].name, "turns-0") == 0)
            assert_true(decisive & FEATURE(i));
    }
}

TEST(five_hundred_generated_cases_expose_every_mistake) {
    static struct stream stream;
    FOR_EACH_PROBLEM(problem) {
        struct case_list cases = {0};
        stream_open(&stream, problem, (struct stream_plan){.seed = 77});
        while (cases.count < 500) {
            CASE(input);
            stream_next(&stream, NULL, input, NULL);
            case_list_add(&cases, problem, input);
        }
        expect_whole_catalogue(problem, &cases);
        case_list_free(&cases);
    }
}

TEST(an_exploding_mistake_stays_bounded_and_says_so) {
    CASE(input);
    const struct problem *problem = parsed("1 100  1 1 5  1 4", input);
    const struct prediction prediction =
        predict(problem, planted("path-cells-as-offsets").mistakes, input);
    assert_false(prediction.is_reliable);
    assert_in_range(prediction.answer, 1000001, 1L << 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_seeds_expose_every_mistake_by_the_answer_alone),
        cmocka_unit_test(every_feature_decides_the_answer_of_some_seed),
        cmocka_unit_test(a_feature_that_cannot_change_the_answer_is_not_decisive),
        cmocka_unit_test(five_hundred_generated_cases_expose_every_mistake),
        cmocka_unit_test(an_exploding_mistake_stays_bounded_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

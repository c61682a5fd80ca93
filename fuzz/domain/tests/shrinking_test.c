#include <glib.h>

#include "domain/target/target.h"
#include "domain/tests/shrinking_challenge.c" /* NOLINT(bugprone-suspicious-include) */
#include "judge/targets.h"
#include "search/campaign/stream.h"
#include "search/triage/triage.h"
#include "unit.h"

/* The values of each minimum. In a list, + comes before an element, and . after the last. */
static const char *const MINIMA[][2] = {
    {"reverse", "+ 0 + 1 ."},
    {"distinct", "+ 0 + 1 + -1 ."},
    {"length_list", "1 900"},
    {"deletion", "+ 0 + 0 . 0"},
    {"coupling", "+ 1 + 0 ."},
    {"nested_lists", "+ + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 . ."},
    {"large_union_list", "+ + 0 + 1 + -1 + 2 + -2 . ."},
    {"bound5", ". . . + -1 . + -32768 ."},
    {"difference_zero", "10 10"},
    {"difference_small", "10 6"},
    {"difference_one", "10 9"},
    {"calculator", "2 0 0 1 0 0 0 0"},
    {"binary_heap", "1 0 0 1 0 1 0 0 0 1 1 0 0"},
    {"real", "1.5"}};

static char *values_of(const struct test_case *input) {
    struct buffer text = {0};
    FOR_CHOICES (choice, input) {
        buffer_add_text(&text, text.length ? " " : "");
        if (choice->kind == CHOICE_MORE)
            buffer_add_text(&text, choice->value ? "+" : ".");
        else
            add_draw_value(choice, &text);
    }
    return text.data;
}

/* By chance alone, since the small end would give the minimum away. */
static struct trial first_failure(const struct subject *subject, uint64_t seed) {
    const struct problem *problem = subject->problem;
    struct trial trial = {.input = case_new(problem)};
    struct rng rng = rng_for(seed, 0);
    for (int tries = 0; !trial.outcome.verdict; tries++) {
        assert_in_range(tries, 0, 10000000);
        if (tries % 4 == 0)
            problem->domain.generate(problem, &rng, 0, trial.input, &(struct error){""});
        else
            problem->domain.mutate(problem, &rng, trial.input, true);
        subject->judge(subject, trial.input, MODE_RECORD, &trial.outcome);
    }
    return trial;
}

TEST(each_problem_reaches_its_minimum_and_each_pass_has_a_part_in_that) {
    const struct shrinker *shrinker = &any_target.domain.shrinker;
    unsigned gains[DRAW_PASSES] = {0};
    int misses = 0;
    for (size_t i = 0; i < COUNT_OF(MINIMA); i++)
        for (uint64_t seed = 1; seed <= 5; seed++) {
            const struct subject subject = target_subject(target_named(MINIMA[i][0]));
            struct trial trial = first_failure(&subject, seed);
            struct minimize_plan plan = usual_shrinking(
                &(struct triage){.subject = &subject, .deadline = seconds_now() + 1e6},
                &trial.outcome);
            plan.gains = gains;
            minimize(&plan, &trial);
            g_autofree char *values = values_of(trial.input);
            if (strcmp(values, MINIMA[i][1]) != 0)
                print_error("%d. %s with seed %d: %s\n", ++misses, MINIMA[i][0], (int)seed, values);
            free(trial.input);
        }
    assert_int_equal(misses, 0);
    for (size_t i = 0; i < CHOICE_PASS_COUNT; i++)
        REQUIRE(gains[i] > 0, "%s gained nothing\n", shrinker->passes[i].name);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_problem_reaches_its_minimum_and_each_pass_has_a_part_in_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

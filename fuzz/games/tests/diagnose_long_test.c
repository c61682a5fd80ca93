#include "games/diagnose.h"
#include "games/tests/cases_for_tests.h"

/* A program that makes the mistakes, also where a real one would overflow. */
static void judge(const struct subject *subject, const struct test_case *input, unsigned mode,
                  struct outcome *outcome) {
    (void)mode;
    outcome_reset(outcome);
    outcome->answers.value =
        predict(subject->problem, ((const struct model_subject *)subject)->mistakes, input).answer;
    if (outcome->answers.value != core_answer(subject->problem, input))
        outcome->verdict = VERDICT_WRONG_ANSWER;
}

static struct diagnosis diagnosis_of(const struct problem *problem, struct mistake_set mistakes,
                                     const struct case_list *seeds) {
    const struct model_subject program = {
        .subject = {.problem = problem, .name = "program", .judge = judge}, .mistakes = mistakes};
    struct trial failure = {0};
    for (size_t i = 0; i < seeds->count && failure.outcome.verdict != VERDICT_WRONG_ANSWER; i++)
        judge(&program.subject, failure.input = seeds->items[i], 0, &failure.outcome);
    assert_int_equal(failure.outcome.verdict, VERDICT_WRONG_ANSWER);
    return diagnose(&program.subject, 0, &failure, seeds, 1, 600);
}

TEST(the_catalogue_tells_its_own_mistakes_apart) {
    FOR_EACH_PROBLEM(problem) {
        struct case_list seeds = {0};
        add_seeds(problem, &seeds);
        for (int id = 0; id < (int)game_of(problem)->model->mistake_count; id++) {
            const struct mistake *mistake = &game_of(problem)->model->mistakes[id];
            if (mistake->effect != EFFECT_ANSWER)
                continue;
            const bool always_fails = strcmp(mistake->name, "moves-in-turn") == 0 ||
                                      strcmp(mistake->name, "highest-id-survives") == 0;
            const struct diagnosis diagnosis = diagnosis_of(problem, one_mistake(id, 0), &seeds);
            REQUIRE(diagnosis.alike == (always_fails ? 0 : 1ULL << id) &&
                        diagnosis.is_constant == always_fails,
                    "%s\n", mistake->name);
        }
        case_list_free(&seeds);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_catalogue_tells_its_own_mistakes_apart)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

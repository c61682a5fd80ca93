#include "games/game.h"

#include <signal.h>
#include <stdlib.h>

struct prediction predict(const struct problem *problem, struct mistake_set mistakes,
                          const struct test_case *input) {
    return game_of(problem)->model->predict(both_mistakes(game_of(problem)->model->rules, mistakes),
                                            input);
}

bool exposes(const struct problem *problem, struct mistake_set mistakes,
             const struct test_case *input, long answer) {
    const struct prediction prediction = predict(problem, mistakes, input);
    return prediction.effect != EFFECT_ANSWER || prediction.answer != answer;
}

long act_out(struct prediction prediction) {
    if (prediction.effect == EFFECT_CRASH) {
        raise(SIGSEGV);
        abort();
    }
    for (volatile bool hanging = prediction.effect == EFFECT_HANG; hanging;)
        continue;
    return prediction.answer;
}

char *mistake_names(const struct problem *problem, struct mistake_set mistakes) {
    struct buffer names = {0};
    buffer_add_text(&names, "");
    for (uint64_t left = mistakes.ids; left; left &= left - 1) {
        const int id = __builtin_ctzll(left);
        buffer_format(&names, "%s%s", names.length ? "," : "",
                      game_of(problem)->model->mistakes[id].name);
        if (form_of(&mistakes, id) > 0)
            buffer_format(&names, ":%d", form_of(&mistakes, id) + 1);
    }
    return names.data;
}

long restated(const struct problem *problem, long answer) {
    return game_of(problem)->stepper->restate ? game_of(problem)->stepper->restate(answer) : answer;
}

long reference_answer(const struct problem *problem, const void *input) {
    const struct solver *reference = game_of(problem)->stepper->reference;
    struct solver_run run;
    reference->start(&run, reference, input);
    while (reference->step(&run))
        continue;
    return restated(problem, reference->finish(&run));
}

feature_set decisive_features(const struct problem *problem, const struct test_case *input,
                              const struct observation *observation, feature_set wanted) {
    const struct guide *guide = game_of(problem)->guide;
    feature_set decisive = 0;
    for (feature_set left = wanted & observation->seen; left; left &= left - 1) {
        const int feature = __builtin_ctzll(left);
        if (problem->domain.features.items[feature].is_fact ||
            (!observation->is_dull && guide->observe(input, feature).answer != observation->answer))
            decisive |= FEATURE(feature);
    }
    return decisive;
}

struct size uniform_size(const struct problem *problem, uint64_t number) {
    return number == 0 || number == ANY_SHORT_CASE ? problem->domain.sampling.small
                                                   : game_of(problem)->guide->largest;
}

struct observation observe_game(const struct problem *problem, const void *input,
                                feature_set asked) {
    struct observation observation = game_of(problem)->guide->observe(input, NO_NUDGE);
    observation.decisive = decisive_features(problem, input, &observation, asked);
    return observation;
}

struct cell_difference first_cell_difference(const struct stepper *stepper, int side,
                                             const void *expected, const void *actual) {
    for (int cell = 0; cell < side * side; cell++) {
        long right[MAX_CELL_FIELDS];
        long wrong[MAX_CELL_FIELDS];
        stepper->read_cell(expected, cell, right);
        stepper->read_cell(actual, cell, wrong);
        for (int field = 0; stepper->cell_fields[field]; field++)
            if (right[field] != wrong[field])
                return (struct cell_difference){.row = cell / side + 1,
                                                .column = cell % side + 1,
                                                .field = stepper->cell_fields[field],
                                                .expected = right[field],
                                                .actual = wrong[field]};
    }
    return (struct cell_difference){0};
}

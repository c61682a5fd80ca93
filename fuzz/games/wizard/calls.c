/* Holds the core's other public calls to the model and the reference. */
#include "domain/target/runtime/sharkfuzz/target.h"
#include "games/wizard/model.h"

static int32_t answer_of(const struct wizard_game *game) {
    return game->population > SF_WIZARD_MAX_POPULATION ? SF_WIZARD_OVERPOPULATED : game->population;
}

/* The case with every number of rounds, valid or not, as the generator tries them. */
static void try_rounds(const struct sf_wizard_case *input) {
    struct sf_wizard_case wizard = *input;
    struct wizard_game game;
    struct sf_wizard_run run;
    struct sf_wizard_state state;
    wizard.rounds = SF_WIZARD_MAX_ROUNDS;
    wizard_game_start(&game, NO_MISTAKE, &wizard);
    sf_wizard_start(&run, sf_kernel_fastest(), &wizard);
    for (int rounds = 1; rounds <= SF_WIZARD_MAX_ROUNDS; rounds++) {
        wizard.rounds = (uint8_t)sf_int("rounds", rounds, rounds);
        SF_SAME(sf_wizard_step(&run), wizard_game_step(&game));
        SF_SAME(sf_wizard_solve(&wizard), answer_of(&game));
        sf_wizard_snapshot(&run, &state);
        SF_SAME(state.population, game.population);
    }
}

enum { LARGEST_BATCH = 13, BATCH_ROUNDS = 12 };

/* Variants of the case that end at different times, and all of their answers. */
static void try_batch(const struct sf_wizard_case *input, int least, int most) {
    const enum sf_kernel kernel = (enum sf_kernel)sf_pick("kernel", (int)sf_kernel_fastest() + 1);
    const size_t count = (size_t)sf_int("count", least, most);
    struct sf_wizard_case *inputs = sf_out(count * sizeof *inputs);
    int32_t *answers = sf_out(count * sizeof *answers);
    int32_t expected[LARGEST_BATCH];
    for (size_t i = 0; i < count; i++) {
        struct wizard_game game;
        inputs[i] = *input;
        inputs[i].fish_count = (uint8_t)sf_int("_fish", 1, input->fish_count);
        inputs[i].rounds = (uint8_t)sf_int("_rounds", 1, min_int(input->rounds, BATCH_ROUNDS));
        wizard_game_start(&game, NO_MISTAKE, &inputs[i]);
        while (wizard_game_step(&game))
            continue;
        expected[i] = answer_of(&game);
    }
    SF_SAME_BYTES((sf_wizard_solve_batch(kernel, inputs, count, answers), answers), expected,
                  count * sizeof *answers);
}

static void try_bounds(const struct sf_wizard_case *input) {
    static const uint8_t edges[] = {0, 1, 3, 4, 7, 8, 10, 11, 100, 101};
    struct sf_wizard_case changed = {.fish_count = input->fish_count,
                                     .rounds = input->rounds,
                                     .shark_row = input->shark_row,
                                     .shark_column = input->shark_column};
    for (int i = 0; i < input->fish_count; i++)
        changed.fish[i] = input->fish[i];
    SF_SAME(sf_wizard_in_range(input), wizard_reference_in_range(input));
    const int place = sf_pick("_place", (int)wizard_bytes_used(input));
    ((uint8_t *)&changed)[place] = edges[sf_pick("_edge", COUNT_OF(edges))];
    SF_SAME(sf_wizard_in_range(&changed), wizard_reference_in_range(&changed));
}

/* A pick among a few is uniform. */
static bool is_one_in_4_to_the(int power) {
    while (power > 0 && sf_pick("_share", 4) == 0)
        power--;
    return power == 0;
}

void wizard_try_calls(const void *input, long answer, bool tries_all) {
    (void)answer;
    try_bounds(input);
    for (int count = 0; tries_all && count <= LARGEST_BATCH; count++)
        try_batch(input, count, count);
    if (is_one_in_4_to_the(3))
        try_batch(input, 0, LARGEST_BATCH);
    if (tries_all || is_one_in_4_to_the(4))
        try_rounds(input);
}

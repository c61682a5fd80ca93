/* Holds the core's other public calls to the reference: other limits, and validity. */
#include "domain/target/runtime/sharkfuzz/target.h"
#include "games/adult/model.h"

/* The reference stops at second 1000, so the model says what happens after it. */
static long late_finish(const struct sf_adult_case *adult) {
    struct adult_game game;
    adult_game_start(&game, NO_MISTAKE, adult);
    game.last_second = SF_ADULT_MAX_LIMIT;
    while (adult_game_step(&game))
        continue;
    return game.count == 1 ? game.second : SF_ADULT_NEVER;
}

static void try_limits(const struct sf_adult_case *adult, long answer) {
    const long finish = answer == SF_ADULT_NEVER ? late_finish(adult) : answer;
    const long limits[] = {finish, finish - 1, sf_int("_any", 1, SF_ADULT_MAX_LIMIT),
                           OBSERVED_SECONDS, SF_ADULT_MAX_LIMIT};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        const uint32_t limit = (uint32_t)sf_int("limit", limits[i], limits[i]);
        if (limits[i] > 0)
            SF_SAME(sf_adult_solve_within(adult, limit), finish <= limit ? finish : SF_ADULT_NEVER);
    }
}

/* Sets one number to a value at or just past one of its bounds. */
static void disturb(struct sf_adult_case *adult) {
    static const uint16_t sizes[] = {0, 1, 2, 20, 21, 1000, 1001};
    struct sf_adult_shark *shark = &adult->sharks[sf_pick("_shark", adult->shark_count)];
    uint8_t *priorities = shark->priority[sf_pick("_facing", 4)];
    uint8_t *const bytes[] = {&shark->row, &shark->column, &shark->facing,
                              &priorities[sf_pick("_rank", 4)]};
    uint16_t *const words[] = {&adult->side, &adult->smell_seconds};
    const int lot = sf_pick("_lot", 7);
    if (lot == 0)
        adult->shark_count = (uint16_t)sf_pick("_count", 3);
    else if (lot < 3)
        *words[lot - 1] = sizes[sf_pick("_size", COUNT_OF(sizes))];
    else
        *bytes[lot - 3] = (uint8_t)sf_int("_value", 0, max_int(adult->side, 4));
}

static void try_validity(const struct sf_adult_case *adult) {
    struct sf_adult_case changed;
    adult_copy(&changed, adult);
    disturb(&changed);
    SF_CHECK(sf_adult_valid(adult));
    SF_SAME(sf_adult_boxed_in(adult), 0);
    SF_SAME(sf_adult_valid(&changed), adult_reference_valid(&changed));
}

void adult_try_calls(const void *input, long answer, bool tries_all) {
    const int share = sf_pick("_share", 8);
    if (tries_all || (share == 0 && sf_pick("_share", 4) == 0))
        try_limits(input, answer);
    if (tries_all || share == 1)
        try_validity(input);
}

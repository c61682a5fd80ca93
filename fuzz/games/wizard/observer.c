/* Notes the features that arise as the model plays a case, and asks for a slip at the nudged one.
 */
#include "games/wizard/features.h"
#include "games/wizard/model.h"

struct observer {
    struct wizard_sink sink; /* first, so that a game leads to its observer */
    feature_set seen, nudged;
    uint8_t blocked[CELLS]; /* in this round: a bit for each direction */
    int earlier_population, quiet_rounds;
    long moves;
    unsigned quiet_cells; /* where the shark has stood since the population last grew */
    bool shark_repeated;
};

static bool meets(const struct wizard_game *game, feature_set features) {
    struct observer *observer = (struct observer *)game->sink;
    observer->seen |= features;
    return features & observer->nudged;
}

static int smell_age(const struct wizard_game *game, int cell) {
    return game->smell_until[cell] ? game->round + 2 - game->smell_until[cell] : 99;
}

static feature_set group_features(int count) {
    if (count < 1 << 8)
        return 0;
    return FEATURE(GROUP_OVER_2_8) | when(count >= 1 << 15, GROUP_OVER_2_15) |
           when(count >= 1 << 16, GROUP_OVER_2_16) | when(count >= 1 << 17, GROUP_OVER_2_17) |
           when(count >= 1 << 18, GROUP_OVER_2_18) | when(count >= 1 << 19, GROUP_OVER_2_19);
}

static bool on_swim(const struct wizard_game *game, const struct swim *swim) {
    struct observer *observer = (struct observer *)game->sink;
    const bool is_on_shark = swim->from == game->shark;
    const bool is_on_smell = smell_age(game, swim->from) <= 2;
    const bool has_company = game->fish[swim->to][swim->direction] > 0;
    const feature_set size = group_features(game->copies[swim->from][swim->facing]);
    if (swim->turns == DIRECTIONS) {
        observer->blocked[swim->to] |= (uint8_t)(1U << swim->direction);
        return meets(game, FEATURE(BLOCKED) | size | when(is_on_shark, BLOCKED_ON_SHARK) |
                               when(is_on_smell, BLOCKED_ON_SMELL) |
                               when(has_company, BLOCKED_JOINED));
    }
    const bool joins_blocked = observer->blocked[swim->to] >> swim->direction & 1;
    feature_set features = size | FEATURE(TURNS_0 + swim->turns) |
                           when(swim->turns > swim->facing, TURN_WRAPS) |
                           when(is_on_shark, LEAVES_SHARK_CELL) | when(is_on_smell, LEAVES_SMELL) |
                           when(has_company, joins_blocked ? BLOCKED_JOINED : GROUPS_MERGE) |
                           when(smell_age(game, swim->to) == 3, ENTERS_CLEARED_CELL);
    for (int turns = 0; turns < swim->turns; turns++) {
        const int cell = neighbour(swim->from, (swim->facing - turns) & (DIRECTIONS - 1));
        const int age = cell == OFF_GRID ? 0 : smell_age(game, cell);
        features |= cell == game->shark ? when(age > 2, TURNED_BY_SHARK)
                                        : when(age == 1, TURNED_BY_FRESH_SMELL) |
                                              when(age == 2, TURNED_BY_STALE_SMELL);
    }
    return meets(game, features);
}

static feature_set catch_features(int caught) {
    return when(caught == 0, CATCHES_NOTHING) | when(caught >= 1 << 8, CATCH_OVER_2_8) |
           when(caught >= 1 << 15, CATCH_OVER_2_15) | when(caught >= 1 << 16, CATCH_OVER_2_16) |
           when(caught >= 1 << 17, CATCH_OVER_2_17) | when(caught >= 1 << 18, CATCH_OVER_2_18) |
           when(caught >= 1 << 19, CATCH_OVER_2_19);
}

static bool on_choice(const struct wizard_game *game, const struct path ranked[2]) {
    const int *in = game->in_cell;
    const int *cells = ranked[0].cells;
    const int caught = ranked[0].caught;
    const int lead = caught - ranked[1].caught;
    const int differing_steps = ranked[0].number ^ ranked[1].number;
    const bool returns = cells[1] == game->shark;
    const int fullest = max_int(in[cells[0]], max_int(in[cells[1]], in[cells[2]]));
    const unsigned late_tie = differing_steps >= 4 ? TIE_AT_STEP_2 : TIE_AT_STEP_3;
    return meets(
        game, catch_features(caught) | when(fullest >= 1 << 18, CELL_OVER_2_18) |
                  when(caught > 0 && lead == 0, differing_steps >= 16 ? TIE_AT_STEP_1 : late_tie) |
                  when(returns, PATH_THROUGH_START) |
                  when(in[game->shark], returns ? EATS_ON_START : SPARES_START) |
                  when(cells[0] == cells[2] && in[cells[0]], EATS_ON_REPEATED_CELL) |
                  when(cells[0] != cells[2] && in[cells[0]] && in[cells[1]] && in[cells[2]],
                       EATS_THREE_CELLS) |
                  when(caught >= 1000 && lead > 0 && lead < caught / 100, CLOSE_CALL));
}

static bool on_entry(const struct wizard_game *game, int cell) {
    const int age = smell_age(game, cell);
    return meets(game, game->in_cell[cell] > 0 ? when(age == 1, SMELL_ON_FRESH_SMELL) |
                                                     when(age == 2, SMELL_ON_STALE_SMELL)
                                               : FEATURE(PASSES_EMPTY_CELL));
}

static void after_phase(struct wizard_game *game, enum wizard_phase phase) {
    struct observer *observer = (struct observer *)game->sink;
    if (phase != COPIES_PLACED)
        return;
    for (int cell = 0; cell < CELLS; cell++)
        observer->blocked[cell] = 0;
    observer->moves += observer->earlier_population;
    observer->seen |=
        when(game->round > 50 && observer->earlier_population >= 100000, LARGE_AFTER_ROUND_50);
    observer->earlier_population = game->population;
    if (game->steady_rounds > 0) {
        observer->quiet_rounds++;
        observer->shark_repeated |= observer->quiet_cells >> game->shark & 1;
        observer->quiet_cells |= 1U << game->shark;
        return;
    }
    observer->seen |= when(game->round > 32, GROWS_AFTER_ROUND_32) |
                      when(game->round > 64, GROWS_AFTER_ROUND_64) |
                      when(game->round == 100, GROWS_IN_ROUND_100) |
                      when(observer->quiet_rounds >= 1, GROWS_AFTER_1_QUIET) |
                      when(observer->quiet_rounds >= 3, GROWS_AFTER_3_QUIET) |
                      when(observer->quiet_rounds >= 5, GROWS_AFTER_5_QUIET) |
                      when(observer->shark_repeated, GROWS_AFTER_SHARK_REPEATS);
    observer->quiet_rounds = 0;
    observer->quiet_cells = 1U << game->shark;
    observer->shark_repeated = false;
}

static feature_set start_features(const struct wizard_game *game,
                                  const struct sf_wizard_case *input) {
    feature_set features = when(input->fish_count == 1, ONE_FISH) |
                           when(input->rounds == 1, ONE_ROUND) |
                           when(input->fish_count == SF_WIZARD_MAX_FISH, TEN_FISH);
    for (int i = 0; i < input->fish_count; i++) {
        const int cell = input->fish[i].row * SIDE + input->fish[i].column;
        features |= when(game->fish[cell][input->fish[i].direction] > 1, IDENTICAL_FISH) |
                    when(fish_among(game->fish[cell]) == SF_WIZARD_MAX_FISH, ALL_FISH_IN_ONE_CELL) |
                    when(cell == game->shark, STARTS_ON_SHARK);
    }
    return features;
}

struct observation wizard_observe(const void *input, int nudge) {
    struct wizard_game game;
    wizard_game_start(&game, NO_MISTAKE, input);
    struct observer observer = {.sink = {.on_swim = on_swim,
                                         .on_choice = on_choice,
                                         .on_entry = on_entry,
                                         .after_phase = after_phase},
                                .seen = start_features(&game, input),
                                .nudged = nudge == NO_NUDGE ? 0 : FEATURE(nudge),
                                .earlier_population = game.population};
    game.sink = &observer.sink;
    while (wizard_game_step(&game))
        continue;
    const int population = game.population;
    observer.seen |= when(population >= 1 << 16, POPULATION_OVER_2_16) |
                     when(population >= SF_WIZARD_MAX_POPULATION / 100 * 99, POPULATION_NEAR_CAP) |
                     when(observer.quiet_rounds >= 16, STEADY_STATE);
    return (struct observation){
        .answer = population > SF_WIZARD_MAX_POPULATION ? SF_WIZARD_OVERPOPULATED : population,
        .seen = observer.seen,
        .is_heavy = observer.moves > 60000};
}

/* Plays a case on counts and notes the features that arise. It is apart from the core, so that
 * reading and judging a case still work when the core is broken.
 *
 * A nudge is the smallest slip in its situation: one fish is lost, the shark takes the runner-up
 * path, or one cell's smell is wrong. */
#include <string.h>

#include "problems/wizard/features.h"

struct observer {
    feature_set seen, nudged;
    int fish[CELLS][DIRECTIONS], moved[CELLS][DIRECTIONS];
    int moved_in[CELLS];
    int smell_round[CELLS]; /* when it was last left */
    int shark, round, population;
    int quiet_rounds;
    unsigned quiet_cells; /* where the shark has stood since the population last grew */
    bool shark_repeated;
};

struct path {
    int number; /* two bits a step, in the order that breaks ties */
    int cells[3];
    int caught;
};

/* Notes the features, and says whether the run should slip here. */
static bool meets(struct observer *observer, feature_set features) {
    observer->seen |= features;
    return features & observer->nudged;
}

static int smell_age(const struct observer *observer, int cell) {
    return observer->smell_round[cell] ? observer->round - observer->smell_round[cell] : 99;
}

static bool is_open(const struct observer *observer, int cell, feature_set *features) {
    if (cell == OFF_GRID)
        return false;
    const int age = smell_age(observer, cell);
    if (cell == observer->shark) {
        *features |= when(age > 2, TURNED_BY_SHARK);
        return false;
    }
    *features |= when(age == 1, TURNED_BY_FRESH_SMELL) | when(age == 2, TURNED_BY_STALE_SMELL) |
                 when(age == 3, ENTERS_CLEARED_CELL);
    return age > 2;
}

/* Returns whether the group could move. */
static bool move_group(struct observer *observer, int cell, int facing) {
    const int count = observer->fish[cell][facing];
    feature_set features =
        when(count >= 1 << 8, GROUP_OVER_2_8) | when(count >= 1 << 15, GROUP_OVER_2_15) |
        when(count >= 1 << 16, GROUP_OVER_2_16) | when(count >= 1 << 17, GROUP_OVER_2_17);
    for (int turns = 0; turns < DIRECTIONS; turns++) {
        int direction = (facing + DIRECTIONS - turns) % DIRECTIONS;
        int to = neighbour(cell, direction);
        if (!is_open(observer, to, &features))
            continue;
        features |= FEATURE(TURNS_0 + turns) | when(turns > facing, TURN_WRAPS) |
                    when(cell == observer->shark, LEAVES_SHARK_CELL) |
                    when(smell_age(observer, cell) <= 2, LEAVES_SMELL) |
                    when(observer->moved[to][direction] > 0, GROUPS_MERGE);
        observer->moved[to][direction] += count - meets(observer, features);
        return true;
    }
    return false;
}

static void block_group(struct observer *observer, int cell, int facing) {
    feature_set features = FEATURE(BLOCKED) | when(cell == observer->shark, BLOCKED_ON_SHARK) |
                           when(smell_age(observer, cell) <= 2, BLOCKED_ON_SMELL) |
                           when(observer->moved[cell][facing] > 0, BLOCKED_JOINED);
    observer->moved[cell][facing] += observer->fish[cell][facing] - meets(observer, features);
}

static void move_fish(struct observer *observer) {
    int blocked[CELLS * DIRECTIONS];
    int blocked_count = 0;
    memset(observer->moved, 0, sizeof observer->moved);
    for (int cell = 0; cell < CELLS; cell++)
        for (int facing = 0; facing < DIRECTIONS; facing++)
            if (observer->fish[cell][facing] && !move_group(observer, cell, facing))
                blocked[blocked_count++] = cell * DIRECTIONS + facing;
    for (int i = 0; i < blocked_count; i++)
        block_group(observer, blocked[i] / DIRECTIONS, blocked[i] % DIRECTIONS);
    for (int cell = 0; cell < CELLS; cell++) {
        observer->moved_in[cell] = 0;
        for (int facing = 0; facing < DIRECTIONS; facing++)
            observer->moved_in[cell] += observer->moved[cell][facing];
    }
}

static void rank_paths(const struct observer *observer, struct path *best, struct path *runner_up) {
    static const int order[] = {UP, LEFT, DOWN, RIGHT};
    const int *in = observer->moved_in;
    *best = *runner_up = (struct path){.caught = -1};
    for (int two_steps = 0; two_steps < 16; two_steps++) {
        int a = neighbour(observer->shark, order[two_steps / 4]);
        int b = neighbour(a, order[two_steps % 4]);
        for (int last = 0; last < 4 && b != OFF_GRID; last++) {
            int c = neighbour(b, order[last]);
            if (c == OFF_GRID)
                continue;
            struct path path = {
                4 * two_steps + last, {a, b, c}, in[a] + in[b] + (c == a ? 0 : in[c])};
            if (path.caught > best->caught) {
                *runner_up = *best;
                *best = path;
            } else if (path.caught > runner_up->caught) {
                *runner_up = path;
            }
        }
    }
}

static feature_set choice_features(const struct observer *observer, const struct path *best,
                                   const struct path *runner_up) {
    const int *in = observer->moved_in;
    const int *cells = best->cells;
    const int caught = best->caught;
    const int lead = caught - runner_up->caught;
    const int parting = best->number ^ runner_up->number;
    const bool returns = cells[1] == observer->shark;
    return when(caught == 0, CATCHES_NOTHING) |
           when(caught > 0 && lead == 0, parting >= 16  ? TIE_AT_STEP_1
                                         : parting >= 4 ? TIE_AT_STEP_2
                                                        : TIE_AT_STEP_3) |
           when(returns, PATH_THROUGH_START) | when(returns && in[observer->shark], EATS_ON_START) |
           when(!returns && in[observer->shark], SPARES_START) |
           when(cells[0] == cells[2] && in[cells[0]], EATS_ON_REPEATED_CELL) |
           when(cells[0] != cells[2] && in[cells[0]] && in[cells[1]] && in[cells[2]],
                EATS_THREE_CELLS) |
           when(caught >= 1000 && lead > 0 && lead < caught / 100, CLOSE_CALL) |
           when(caught >= 1 << 8, CATCH_OVER_2_8) | when(caught >= 1 << 15, CATCH_OVER_2_15) |
           when(caught >= 1 << 16, CATCH_OVER_2_16);
}

static void hunt(struct observer *observer) {
    struct path best;
    struct path runner_up;
    rank_paths(observer, &best, &runner_up);
    if (meets(observer, choice_features(observer, &best, &runner_up)))
        best = runner_up;
    for (int step = 0; step < 3; step++) {
        const int cell = best.cells[step];
        const int age = smell_age(observer, cell);
        const bool eats = observer->moved_in[cell] > 0;
        feature_set features =
            eats ? when(age == 1, SMELL_ON_FRESH_SMELL) | when(age == 2, SMELL_ON_STALE_SMELL)
                 : FEATURE(PASSES_EMPTY_CELL);
        if (eats != meets(observer, features))
            observer->smell_round[cell] = observer->round;
        memset(observer->moved[cell], 0, sizeof observer->moved[cell]);
    }
    observer->shark = best.cells[2];
}

static void note_growth(struct observer *observer, int growth) {
    observer->seen |=
        when(observer->round > 50 && observer->population >= 100000, LARGE_AFTER_ROUND_50);
    observer->population += growth;
    if (growth == 0) {
        observer->quiet_rounds++;
        observer->shark_repeated |= observer->quiet_cells >> observer->shark & 1;
        observer->quiet_cells |= 1U << observer->shark;
        return;
    }
    observer->seen |= when(observer->round > 32, GROWS_AFTER_ROUND_32) |
                      when(observer->round > 64, GROWS_AFTER_ROUND_64) |
                      when(observer->round == 100, GROWS_IN_ROUND_100) |
                      when(observer->quiet_rounds >= 1, GROWS_AFTER_1_QUIET) |
                      when(observer->quiet_rounds >= 3, GROWS_AFTER_3_QUIET) |
                      when(observer->quiet_rounds >= 5, GROWS_AFTER_5_QUIET) |
                      when(observer->shark_repeated, GROWS_AFTER_SHARK_REPEATS);
    observer->quiet_rounds = 0;
    observer->quiet_cells = 1U << observer->shark;
    observer->shark_repeated = false;
}

static void add_survivors(struct observer *observer) {
    int growth = 0;
    for (int cell = 0; cell < CELLS; cell++)
        for (int facing = 0; facing < DIRECTIONS; facing++) {
            observer->fish[cell][facing] += observer->moved[cell][facing];
            growth += observer->moved[cell][facing];
        }
    note_growth(observer, growth);
}

static void place_fish(struct observer *observer, const struct sf_wizard_case *input) {
    int in_cell[CELLS] = {0};
    observer->shark = input->shark_row * SIDE + input->shark_column;
    observer->population = input->fish_count;
    for (int i = 0; i < input->fish_count; i++) {
        int cell = input->fish[i].row * SIDE + input->fish[i].column;
        observer->seen |=
            when(++observer->fish[cell][input->fish[i].direction] > 1, IDENTICAL_FISH) |
            when(++in_cell[cell] == SF_WIZARD_MAX_FISH, ALL_FISH_IN_ONE_CELL) |
            when(cell == observer->shark, STARTS_ON_SHARK);
    }
    observer->seen |= when(input->fish_count == 1, ONE_FISH) | when(input->rounds == 1, ONE_ROUND) |
                      when(input->fish_count == SF_WIZARD_MAX_FISH, TEN_FISH);
}

/* Returns the number of fish moves that it takes. */
static long play(struct observer *observer, const struct sf_wizard_case *input) {
    long moves = 0;
    place_fish(observer, input);
    while (observer->round < input->rounds && observer->population <= SF_WIZARD_MAX_POPULATION) {
        observer->round++;
        moves += observer->population;
        move_fish(observer);
        hunt(observer);
        add_survivors(observer);
    }
    return moves;
}

struct observation wizard_observe(const void *input, int nudge) {
    struct observer observer = {.nudged = nudge == NO_NUDGE ? 0 : FEATURE(nudge)};
    long moves = play(&observer, input);
    const int population = observer.population;
    observer.seen |= when(population >= 1 << 16, POPULATION_OVER_2_16) |
                     when(population >= SF_WIZARD_MAX_POPULATION / 100 * 99, POPULATION_NEAR_CAP) |
                     when(observer.quiet_rounds >= 16, STEADY_STATE);
    return (struct observation){
        .answer = population > SF_WIZARD_MAX_POPULATION ? SF_WIZARD_OVERPOPULATED : population,
        .seen = observer.seen,
        .is_heavy = moves > 60000};
}

int wizard_overflow_round(const struct sf_wizard_case *input) {
    struct observer observer = {0};
    play(&observer, input);
    return observer.population > SF_WIZARD_MAX_POPULATION ? observer.round : 0;
}

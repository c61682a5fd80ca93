/* Plays a case and notes the features that arise. It is apart from the core, so that judging a case
 * still works when the core is broken.
 *
 * A nudge is a small slip that keeps a shark on its colour, since losing that would change almost
 * any answer: it takes its next choice or faces the wrong way, or the wrong shark's habits survive.
 */
#include <string.h>

#include "problems/adult/features.h"

enum { WIDTH = SF_ADULT_MAX_SIDE + 2, WALL = -1, SHORT_SMELL = 24 };

/* After this many seconds in its own smell, a shark only repeats itself. */
enum { WATCHED_PACES = 16 };

struct swimmer {
    const struct sf_adult_shark *habits;
    int id, cell, facing;
    int paced; /* seconds since it last had a free cell */
};

struct observer {
    feature_set seen, nudged;
    feature_set if_finished; /* facts that count only if the game ends in time */
    int smell_seconds, second, last_collision, count;
    uint64_t checkpoint;
    struct {
        int16_t owner, until;
        int16_t arrivals, resident; /* valid in the second of the latest mark */
    } cells[WIDTH * WIDTH];
    bool is_expelled[SF_ADULT_MAX_SHARKS + 1];
    struct swimmer swimmers[SF_ADULT_MAX_SHARKS];
};

static const int CELL_STEPS[DIRECTIONS] = {-WIDTH, WIDTH, -1, 1};

/* Notes the features, and says whether the run should slip here. */
static bool meets(struct observer *observer, feature_set features) {
    observer->seen |= features;
    return features & observer->nudged;
}

/* A bit for each rank in `order` that the shark may take. */
static unsigned allowed_ranks(const struct observer *observer, const struct swimmer *shark,
                              const uint8_t *order, bool *is_free) {
    unsigned free_ranks = 0;
    unsigned own_ranks = 0;
    for (int rank = 0; rank < DIRECTIONS; rank++) {
        const int to = shark->cell + CELL_STEPS[order[rank]];
        free_ranks |= (unsigned)(observer->cells[to].until < observer->second) << rank;
        own_ranks |= (unsigned)(observer->cells[to].owner == shark->id) << rank;
    }
    *is_free = free_ranks != 0;
    return free_ranks ? free_ranks : own_ranks;
}

static feature_set obstacle_features(const struct observer *observer, const struct swimmer *shark,
                                     int direction) {
    const int cell = shark->cell + CELL_STEPS[direction];
    const int owner = observer->cells[cell].owner;
    const int until = observer->cells[cell].until;
    if (owner == WALL)
        return FEATURE(WALL_UP + direction);
    return when(owner == shark->id, FREE_BEATS_OWN) |
           when(until == observer->second, BLOCKED_IN_LAST_SECOND) |
           when(until == observer->smell_seconds, BLOCKED_BY_START_SMELL) |
           when(observer->is_expelled[owner], BLOCKED_BY_EXPELLED) |
           when(observer->second + observer->smell_seconds - until > 255, BLOCKED_BY_OLD_SMELL);
}

static feature_set move_features(const struct observer *observer, const struct swimmer *shark,
                                 unsigned ranks, bool is_free) {
    const uint8_t *order = shark->habits->priority[shark->facing];
    const int rank = __builtin_ctz(ranks);
    const int to = shark->cell + CELL_STEPS[order[rank]];
    const int until = observer->cells[to].until;
    feature_set features = when(to / WIDTH == 20, ENTERS_ROW_20) |
                           when(to % WIDTH == 20, ENTERS_COLUMN_20) |
                           when(shark->id > 127 && observer->second > 5, HIGH_ID_MOVES_LATE);
    for (int better = 0; better < rank; better++)
        features |= obstacle_features(observer, shark, order[better]);
    if (is_free)
        return features | FEATURE(FREE_RANK_1 + rank) |
               when(shark->paced >= 32, WAKES_FROM_PACING) |
               when(until > 0 && until == observer->second - 1, ENTERS_AS_SMELL_GOES);
    return features | FEATURE(OWN_RANK_1 + rank) | when(ranks & (ranks - 1), OWN_SMELL_CHOICE) |
           when(order[rank] != opposite(shark->facing), OWN_SMELL_ONWARD) |
           when(until == observer->second, OWN_SMELL_LAST_SECOND);
}

/* Returns whether the shark had a free cell. */
static bool move(struct observer *observer, struct swimmer *shark) {
    const uint8_t *order = shark->habits->priority[shark->facing];
    bool is_free = false;
    const unsigned ranks = allowed_ranks(observer, shark, order, &is_free);
    const unsigned later_ranks = ranks & (ranks - 1);
    const bool is_watched = is_free || shark->paced < WATCHED_PACES;
    const bool slips =
        is_watched && meets(observer, move_features(observer, shark, ranks, is_free));
    const int direction = order[__builtin_ctz(slips && later_ranks ? later_ranks : ranks)];
    shark->cell += CELL_STEPS[direction];
    shark->facing = slips && !later_ranks ? opposite(direction) : direction;
    shark->paced = is_free ? 0 : shark->paced + 1;
    return is_free;
}

/* `collisions` counts the cells where sharks have met in this second. */
static void expel(struct observer *observer, const struct swimmer *loser, int *collisions) {
    struct swimmer *winner = &observer->swimmers[observer->cells[loser->cell].resident];
    const int arrivals = ++observer->cells[loser->cell].arrivals;
    *collisions += arrivals == 2;
    feature_set features = FEATURE(COLLISION_OF_2 + arrivals - 2) |
                           when(arrivals > 2 && observer->second > 1, LATE_PILE_UP) |
                           when(winner->id != 1, COLLISION_WITHOUT_1) |
                           when(*collisions > 1, TWO_COLLISIONS_AT_ONCE) |
                           when(winner->id > 127, HIGH_ID_WINS);
    if (meets(observer, features)) {
        winner->habits = loser->habits;
        winner->facing = loser->facing;
    }
    const int quiet = observer->second - observer->last_collision - 1;
    observer->if_finished |=
        when(quiet >= 100, FINISH_AFTER_100_QUIET) | when(quiet >= 500, FINISH_AFTER_500_QUIET);
    observer->if_finished &= ~FEATURE(LAST_RIVAL_OVER_127);
    observer->if_finished |= when(loser->id > 127, LAST_RIVAL_OVER_127);
    observer->last_collision = observer->second;
    observer->is_expelled[loser->id] = true;
}

/* Marks the cells, expels the losers, and returns a hash of how the rest stand. */
static uint64_t settle(struct observer *observer) {
    const int16_t until = (int16_t)(observer->second + observer->smell_seconds);
    uint64_t stance = 1;
    int survivors = 0;
    int collisions = 0;
    for (int i = 0; i < observer->count; i++) {
        const struct swimmer shark = observer->swimmers[i];
        if (observer->cells[shark.cell].until == until) {
            expel(observer, &shark, &collisions);
            continue;
        }
        observer->cells[shark.cell].owner = (int16_t)shark.id;
        observer->cells[shark.cell].until = until;
        observer->cells[shark.cell].arrivals = 1;
        observer->cells[shark.cell].resident = (int16_t)survivors;
        observer->swimmers[survivors++] = shark;
        stance = stance * 0x9e3779b97f4a7c15U + (uint64_t)(shark.cell * DIRECTIONS + shark.facing);
    }
    observer->count = survivors;
    return stance;
}

static void play_second(struct observer *observer) {
    bool any_free = false;
    observer->second++;
    for (int i = 0; i < observer->count; i++)
        any_free |= move(observer, &observer->swimmers[i]);
    const uint64_t stance = settle(observer);
    observer->if_finished |=
        when(!any_free, FINISH_AFTER_ALL_FENCED) |
        when(stance == observer->checkpoint && observer->smell_seconds < SHORT_SMELL,
             FINISH_AFTER_REPEAT);
    if (observer->second % 8 == 0)
        observer->checkpoint = stance;
}

static void set_up(struct observer *observer, const struct sf_adult_case *adult) {
    unsigned colours = 0;
    memset(observer, 0, offsetof(struct observer, swimmers));
    for (int row = 0; row <= adult->side + 1; row++)
        for (int column = 0; column <= adult->side + 1; column++)
            if (cell_at(adult->side, row - 1, column - 1) == OFF_BOARD) {
                observer->cells[row * WIDTH + column].owner = WALL;
                observer->cells[row * WIDTH + column].until = INT16_MAX;
            }
    for (int i = 0; i < adult->shark_count; i++) {
        const struct sf_adult_shark *shark = &adult->sharks[i];
        const int cell = (shark->row + 1) * WIDTH + shark->column + 1;
        observer->swimmers[i] = (struct swimmer){shark, i + 1, cell, shark->facing, 0};
        colours |= 1U << (shark->row + shark->column) % 2;
    }
    observer->count = adult->shark_count;
    observer->smell_seconds = adult->smell_seconds;
    settle(observer);
    for (int i = 0; i < adult->shark_count; i++)
        for (int direction = 0; direction < DIRECTIONS; direction++)
            observer->seen |=
                when(observer->cells[observer->swimmers[i].cell + CELL_STEPS[direction]].owner > 0,
                     SIDE_BY_SIDE);
    observer->seen |= when(colours == 3, BOTH_COLOURS) |
                      when(adult->shark_count > 255, OVER_255_SHARKS) |
                      when(adult->shark_count > 300, OVER_300_SHARKS);
    observer->if_finished =
        when(adult->side == 2, SIDE_2) | when(adult->side == 20, SIDE_20) |
        when(adult->shark_count == 2, TWO_SHARKS) | when(adult->shark_count == 200, FULL_COLOUR) |
        when(adult->smell_seconds == 1, SMELL_1) | when(adult->smell_seconds == 1000, SMELL_1000);
}

struct observation adult_observe(const void *input, int nudge) {
    const struct sf_adult_case *adult = input;
    struct observer observer;
    set_up(&observer, adult);
    observer.nudged = nudge == NO_NUDGE ? 0 : FEATURE(nudge);

    /* Nothing that happens on two colours can change the answer, so a glance will do. */
    const bool could_finish = !(observer.seen & FEATURE(BOTH_COLOURS));
    while (observer.count > 1 && observer.second < (could_finish ? OBSERVED_SECONDS : 16))
        play_second(&observer);

    const int finish = observer.count == 1 ? observer.second : 0;
    const bool in_time = finish > 0 && finish <= SF_ADULT_TIME_LIMIT;
    observer.if_finished |=
        when(finish > 500 && adult->smell_seconds < SHORT_SMELL, LATE_FINISH_SHORT_SMELL);
    observer.seen |= (in_time ? observer.if_finished : 0) | when(finish == 1, FINISH_AT_1) |
                     when(finish == 999, FINISH_AT_999) | when(finish == 1000, FINISH_AT_1000) |
                     when(finish == 1001, FINISH_AT_1001) |
                     when(could_finish && !finish, NEVER_ON_ONE_COLOUR);
    observer.seen |= when(adult->smell_seconds == 999 && finish == 1000, SMELL_999_GOES_IN_TIME) |
                     when(adult->smell_seconds == 1000 && finish == 1002, SMELL_1000_GOES_TOO_LATE);
    const int seconds = in_time ? finish : SF_ADULT_TIME_LIMIT;
    return (struct observation){.answer = in_time ? finish : SF_ADULT_NEVER,
                                .seen = observer.seen,
                                .is_dull = !finish,
                                .is_heavy = seconds * adult->side * adult->side > 100000};
}

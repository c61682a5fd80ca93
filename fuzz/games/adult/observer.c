/* Notes the features that arise as the model plays a case, and asks for a slip at the nudged one.
 */
#include "games/adult/features.h"
#include "games/adult/model.h"

enum { SHORT_SMELL = 24 };

/* After this many seconds in its own smell, a shark only repeats itself. */
enum { WATCHED_PACES = 16 };

struct observer {
    struct adult_sink sink; /* first, so that a game leads to its observer */
    feature_set seen, nudged;
    feature_set if_finished; /* facts that count only if the game ends in time */
    int collisions;          /* the cells where sharks have met in this second */
    uint64_t checkpoint;
    bool is_expelled[SF_ADULT_MAX_SHARKS + 1];
};

static bool meets(struct observer *observer, feature_set features) {
    observer->seen |= features;
    return features & observer->nudged;
}

static feature_set obstacle_features(const struct adult_game *game, const struct live_shark *shark,
                                     int direction) {
    const struct observer *observer = (const struct observer *)game->sink;
    const struct game_cell *cell = &game->cells[shark->cell + cell_step(direction)];
    const int smell_seconds = game->input->smell_seconds;
    if (cell->owner == WALL)
        return FEATURE(WALL_UP + direction);
    return when(cell->owner == shark->id, FREE_BEATS_OWN) |
           when(cell->until == game->second, BLOCKED_IN_LAST_SECOND) |
           when(cell->until == smell_seconds, BLOCKED_BY_START_SMELL) |
           when(observer->is_expelled[cell->owner], BLOCKED_BY_EXPELLED) |
           when(game->second + smell_seconds - cell->until > 255, BLOCKED_BY_OLD_SMELL);
}

static bool on_move(const struct adult_game *game, const struct live_shark *shark,
                    struct options_of_shark options) {
    if (!options.are_free && shark->paced >= WATCHED_PACES)
        return false;
    const uint8_t *order = shark->habits->priority[shark->facing];
    const int rank = __builtin_ctz(options.ranks);
    const int to = shark->cell + cell_step(order[rank]);
    const int until = game->cells[to].until;
    feature_set features = when(to / WIDTH == 20, ENTERS_ROW_20) |
                           when(to % WIDTH == 20, ENTERS_COLUMN_20) |
                           when(shark->id > 127 && game->second > 5, HIGH_ID_MOVES_LATE);
    for (int better = 0; better < rank; better++)
        features |= obstacle_features(game, shark, order[better]);
    if (options.are_free)
        features |= FEATURE(FREE_RANK_1 + rank) | when(shark->paced >= 32, WAKES_FROM_PACING) |
                    when(until > 0 && until == game->second - 1, ENTERS_AS_SMELL_GOES);
    else
        features |= FEATURE(OWN_RANK_1 + rank) |
                    when(options.ranks & (options.ranks - 1), OWN_SMELL_CHOICE) |
                    when(order[rank] != opposite(shark->facing), OWN_SMELL_ONWARD) |
                    when(until == game->second, OWN_SMELL_LAST_SECOND);
    return meets((struct observer *)game->sink, features);
}

static bool on_collision(const struct adult_game *game, const struct live_shark *winner,
                         const struct live_shark *loser) {
    struct observer *observer = (struct observer *)game->sink;
    const int arrivals = game->cells[loser->cell].arrivals;
    const int quiet = game->second - game->last_collision - 1;
    observer->collisions += arrivals == 2;
    observer->if_finished &= ~FEATURE(LAST_RIVAL_OVER_127);
    observer->if_finished |= when(quiet >= 100, FINISH_AFTER_100_QUIET) |
                             when(quiet >= 500, FINISH_AFTER_500_QUIET) |
                             when(loser->id > 127, LAST_RIVAL_OVER_127);
    observer->is_expelled[loser->id] = true;
    return meets(observer, FEATURE(COLLISION_OF_2 + arrivals - 2) |
                               when(arrivals > 2 && game->second > 1, LATE_PILE_UP) |
                               when(winner->id != 1, COLLISION_WITHOUT_1) |
                               when(observer->collisions > 1, TWO_COLLISIONS_AT_ONCE) |
                               when(winner->id > 127, HIGH_ID_WINS));
}

static void after_phase(struct adult_game *game, enum adult_phase phase) {
    struct observer *observer = (struct observer *)game->sink;
    if (phase == SHARKS_MOVED) {
        observer->collisions = 0;
        observer->if_finished |= when(game->fenced_in == game->count, FINISH_AFTER_ALL_FENCED);
    } else if (game->input->smell_seconds < SHORT_SMELL) {
        uint64_t positions = 1;
        for (int i = 0; i < game->count; i++)
            positions = positions * 0x9e3779b97f4a7c15U +
                        (uint64_t)(game->sharks[i].cell * DIRECTIONS + game->sharks[i].facing);
        observer->if_finished |= when(positions == observer->checkpoint, FINISH_AFTER_REPEAT);
        if (game->second % 8 == 0)
            observer->checkpoint = positions;
    }
}

static void note_start(struct observer *observer, const struct adult_game *game) {
    const struct sf_adult_case *adult = game->input;
    unsigned colours = 0;
    for (int i = 0; i < adult->shark_count; i++) {
        colours |= 1U << (adult->sharks[i].row + adult->sharks[i].column) % 2;
        for (int direction = 0; direction < DIRECTIONS; direction++)
            observer->seen |= when(
                game->cells[game->sharks[i].cell + cell_step(direction)].owner > 0, SIDE_BY_SIDE);
    }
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
    struct observer observer = {
        .sink = {.on_move = on_move, .on_collision = on_collision, .after_phase = after_phase},
        .nudged = nudge == NO_NUDGE ? 0 : FEATURE(nudge)};
    struct adult_game game;
    adult_game_start(&game, NO_MISTAKE, adult);
    game.sink = &observer.sink;
    note_start(&observer, &game);

    /* Nothing that happens on two colours can change the answer, so a glance will do. */
    const bool could_finish = !(observer.seen & FEATURE(BOTH_COLOURS));
    game.last_second = could_finish ? OBSERVED_SECONDS : 16;
    while (adult_game_step(&game))
        continue;

    const int finish = game.count == 1 ? game.second : 0;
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

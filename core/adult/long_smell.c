/* Solves a board whose smell lasts. Most sharks are soon fenced in, and pace their own smell until
 * a neighbouring cell clears. Nobody can reach such a shark, and others can only make its fence
 * last longer, so it is played ahead alone, whole laps at a time, and sleeps until the rest catch
 * up. Seconds in which everyone sleeps cost nothing. */
#include <string.h>

#include "board.h"

enum { SECONDS = SF_ADULT_MAX_LIMIT + 1, WORD_BITS = 64 };

/* The sleepers, in a linked list for each second at which some wake. */
struct alarms {
    uint64_t is_set[SECONDS / WORD_BITS];
    uint64_t first[SECONDS];                /* a shark, where the second's bit is set */
    uint64_t next[SF_ADULT_MAX_SHARKS + 1]; /* by id; 0 ends a list */
};

static inline bool rings_at(const struct alarms *alarms, uint32_t second) {
    return alarms->is_set[second / WORD_BITS] >> second % WORD_BITS & 1;
}

static inline void set_alarm(struct alarms *alarms, uint64_t shark, uint32_t second) {
    alarms->next[id_of(shark)] = rings_at(alarms, second) ? alarms->first[second] : 0;
    alarms->first[second] = shark;
    alarms->is_set[second / WORD_BITS] |= 1ULL << second % WORD_BITS;
}

/* There must be an alarm at `second` or later. */
static inline uint32_t next_alarm(const struct alarms *alarms, uint32_t second) {
    uint64_t later = alarms->is_set[second / WORD_BITS] >> second % WORD_BITS;
    while (!later) {
        second += WORD_BITS - second % WORD_BITS;
        later = alarms->is_set[second / WORD_BITS];
    }
    return second + (uint32_t)__builtin_ctzll(later);
}

/* The last second at which all four neighbours are sure to be blocked. */
static inline uint32_t fenced_until(const uint32_t *here) {
    return stamp_second(least(least(here[-1], here[1]), least(here[-STRIDE], here[STRIDE])));
}

/* Plays a fenced shark alone from `second`. Returns the first second that it has yet to play. */
static inline uint32_t play_ahead(struct sf_adult_run *run, uint64_t *fenced, uint32_t second,
                                  uint32_t limit) {
    uint64_t shark = *fenced;
    uint64_t lap_start = shark;
    uint32_t lap_length = 0;
    uint32_t lap_fence = UINT32_MAX;
    uint32_t window = 2;
    for (;;) {
        const uint32_t *here = &run->stamps[cell_of(shark)];
        uint32_t fence = least(fenced_until(here), limit);
        if (fence < second)
            break;
        shark = move_shark(shark, own_directions(here, id_of(shark)));
        run->stamps[cell_of(shark)] = make_stamp(second + run->smell_seconds, id_of(shark));
        second++;
        lap_length++;
        lap_fence = least(lap_fence, fence);
        if (shark == lap_start && lap_fence >= second + 2 * lap_length) {
            /* The last whole lap is still played, since it must renew the stamps. */
            second += ((lap_fence + 1 - second) / lap_length - 1) * lap_length;
        } else if (lap_length == window) {
            window *= 2;
        } else {
            continue;
        }
        lap_start = shark;
        lap_length = 0;
        lap_fence = UINT32_MAX;
    }
    *fenced = shark;
    return second;
}

/* Stamps the cells that the awake sharks entered, and returns how many of them stay. They are in no
 * order, so the losers are known only at the end. */
static inline uint32_t settle(struct sf_adult_run *run, uint32_t awake, uint32_t second) {
    const uint32_t fresh = make_stamp(second + run->smell_seconds, 0);
    bool collided = false;
    for (uint32_t i = 0; i < awake; i++) {
        uint32_t *stamp = &run->stamps[cell_of(run->live[i])];
        collided |= *stamp >= fresh;
        *stamp = settled_stamp(*stamp, fresh, id_of(run->live[i]));
    }
    if (!collided)
        return awake;
    uint32_t survivors = 0;
    for (uint32_t i = 0; i < awake; i++) {
        uint64_t shark = run->live[i];
        run->live[survivors] = shark;
        survivors += stamp_owner(run->stamps[cell_of(shark)]) == id_of(shark);
    }
    return survivors;
}

int32_t sf_adult_solve_long_smell(struct sf_adult_run *run, uint32_t limit) {
    struct alarms alarms;
    memset(alarms.is_set, 0, sizeof alarms.is_set);
    uint32_t awake = run->live_count;

    for (uint32_t second = 1; second <= limit; second++) {
        if (awake == 0)
            second = next_alarm(&alarms, second);
        if (rings_at(&alarms, second))
            for (uint64_t shark = alarms.first[second]; shark; shark = alarms.next[id_of(shark)])
                run->live[awake++] = shark;

        uint32_t movers = 0;
        for (uint32_t i = 0; i < awake; i++) {
            uint64_t shark = run->live[i];
            uint32_t directions = free_directions(&run->stamps[cell_of(shark)], second);
            if (directions) {
                run->live[movers++] = move_shark(shark, directions);
                continue;
            }
            uint32_t wake = play_ahead(run, &shark, second, limit);
            if (wake > limit)
                return SF_ADULT_NEVER; /* it meets nobody in time, and somebody else is left */
            set_alarm(&alarms, shark, wake);
        }
        awake = settle(run, movers, second);
        run->live_count -= movers - awake;
        if (run->live_count == 1)
            return (int32_t)second;
    }
    return SF_ADULT_NEVER;
}

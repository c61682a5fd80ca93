/* Solves a board whose smell fades soon. The survivors settle into orbits, so it looks for a
 * repeated board (Brent's method): after one, nobody is ever expelled again. */
#include <string.h>

#include "board.h"

enum { FIRST_WINDOW = 8, FEW = 4 };

static void save(struct sf_adult_run *checkpoint, const struct sf_adult_run *run, uint32_t count,
                 uint32_t second) {
    checkpoint->second = second;
    checkpoint->live_count = count;
    memcpy(checkpoint->live, run->live, count * sizeof *run->live);
    memcpy(checkpoint->stamps, run->stamps, (run->side + 1) * sizeof(uint32_t[STRIDE]));
}

/* The stamp with its time counted from `second`, or 0 once it has expired. */
static inline uint32_t smell_at(uint32_t stamp, uint32_t second) {
    return stamp_second(stamp) > second ? stamp - make_stamp(second, 0) : 0;
}

static inline bool repeats(const struct sf_adult_run *checkpoint, const struct sf_adult_run *run,
                           uint32_t count, uint32_t second) {
    if (count != checkpoint->live_count)
        return false;
    for (size_t i = 0; i < count; i++)
        if (run->live[i] != checkpoint->live[i])
            return false;
    uint32_t difference = 0;
    for (size_t row = 1; row <= run->side; row++)
        for (size_t cell = row * STRIDE + 1; cell <= row * STRIDE + run->side; cell++)
            difference |= smell_at(run->stamps[cell], second) ^
                          smell_at(checkpoint->stamps[cell], checkpoint->second);
    return !difference;
}

/* Plays from `second` until one needs more care: `last`, a collision or a possible repeat. Returns
 * that second. With a constant `count`, the sharks stay in registers. */
__attribute__((always_inline)) static inline uint32_t play_quietly(struct sf_adult_run *run,
                                                                   const uint64_t *saved,
                                                                   size_t count, uint32_t second,
                                                                   uint32_t last) {
    uint64_t sharks[FEW];
    uint64_t moved[FEW];
    for (size_t i = 0; i < count; i++)
        sharks[i] = run->live[i];
    for (; second < last; second++) {
        bool collides = false;
        bool may_repeat = true;
        for (size_t i = 0; i < count; i++) {
            moved[i] = next_move(run, sharks[i], second);
            may_repeat &= moved[i] == saved[i];
            for (size_t j = 0; j < i; j++)
                collides |= cell_of(moved[i]) == cell_of(moved[j]);
        }
        if (collides || may_repeat)
            break;
        for (size_t i = 0; i < count; i++) {
            sharks[i] = moved[i];
            run->stamps[cell_of(moved[i])] =
                make_stamp(second + run->smell_seconds, id_of(moved[i]));
        }
    }
    for (size_t i = 0; i < count; i++)
        run->live[i] = sharks[i];
    return second;
}

/* Most seconds are played with only a few sharks left. */
static inline uint32_t play_few(struct sf_adult_run *run, const uint64_t *saved, uint32_t count,
                                uint32_t second, uint32_t last) {
    switch (count) {
    case 2:
        return play_quietly(run, saved, 2, second, last);
    case 3:
        return play_quietly(run, saved, 3, second, last);
    case FEW:
        return play_quietly(run, saved, FEW, second, last);
    default:
        return second;
    }
}

int32_t sf_adult_solve_short_smell(struct sf_adult_run *run, uint32_t limit) {
    struct sf_adult_run checkpoint;
    checkpoint.live_count = 0;
    memset(checkpoint.live, 0, FEW * sizeof *checkpoint.live);
    uint32_t next_save = FIRST_WINDOW;
    uint32_t count = run->live_count;
    for (uint32_t second = 1; second <= limit; second++) {
        second = play_few(run, checkpoint.live, count, second, least(next_save, limit));
        count = play_second(run, count, second);
        if (count <= 1)
            return (int32_t)second;
        if (repeats(&checkpoint, run, count, second))
            break;
        if (second == next_save) {
            save(&checkpoint, run, count, second);
            next_save += next_save / 2;
        }
    }
    return SF_ADULT_NEVER;
}

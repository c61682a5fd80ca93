/* Solves a board whose smell fades soon. The survivors settle into orbits, so it looks for a
 * repeated board (Brent's method): after one, nobody is ever expelled again. */
#include <string.h>

#include "board.h"

enum { FIRST_WINDOW = 8 };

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

int32_t sf_adult_solve_short_smell(struct sf_adult_run *run, uint32_t limit) {
    struct sf_adult_run checkpoint;
    checkpoint.second = 0;
    uint32_t next_save = FIRST_WINDOW;
    uint32_t count = run->live_count;
    for (uint32_t second = 1; second <= limit; second++) {
        count = play_second(run, count, second);
        if (count == 1)
            return (int32_t)second;
        if (checkpoint.second > 0 && repeats(&checkpoint, run, count, second))
            break;
        if (second == next_save) {
            save(&checkpoint, run, count, second);
            next_save += next_save / 2;
        }
    }
    return SF_ADULT_NEVER;
}

/* The adult-shark board, and the moves that every way of solving it shares.
 *
 * Smell never ages. A cell holds a stamp: the last second that its smell blocks, above the owner's
 * id. The grid has a border of stamps that never expire, so no move checks bounds. A shark is one
 * word in a list of the living, and one table turns its priorities and the mask of cells that it
 * may enter into a move. */
#ifndef SHARKFUZZ_CORE_ADULT_BOARD_H
#define SHARKFUZZ_CORE_ADULT_BOARD_H

#include <stddef.h>

#include <sharkfuzz/adult.h>

enum { STRIDE = 24, GRID_CELLS = (SF_ADULT_MAX_SIDE + 2) * STRIDE, ID_BITS = 16 };

/* A shark's word, from the top: four packed priority orders (32 bits), its id (16), its cell (10)
 * and the bit offset of the order in force (6), which stands for its facing. */
enum { ORDERS_SHIFT = 32, CELL_SHIFT = 6, FACING_SHIFT = 3, FACING_MASK = 3 << FACING_SHIFT };

/* What a move adds to a shark's word: by its order, and by a mask with a bit a direction. */
extern int16_t sf_adult_moves[256][16];

int32_t sf_adult_solve_short_smell(struct sf_adult_run *run, uint32_t limit);
int32_t sf_adult_solve_long_smell(struct sf_adult_run *run, uint32_t limit);

static inline uint32_t make_stamp(uint32_t last_second, uint32_t id) {
    return last_second << ID_BITS | id;
}

static inline uint32_t stamp_second(uint32_t stamp) {
    return stamp >> ID_BITS;
}

static inline uint32_t stamp_owner(uint32_t stamp) {
    return (uint16_t)stamp;
}

static inline uint32_t cell_of(uint64_t shark) {
    return (uint32_t)(uint16_t)shark >> CELL_SHIFT;
}

static inline uint32_t id_of(uint64_t shark) {
    return (uint32_t)shark >> ID_BITS;
}

/* Stamps stay below 2^31, so the sign of a difference compares them. */
static inline uint32_t free_directions(const uint32_t *here, uint32_t second) {
    uint32_t blocking = make_stamp(second, 0);
    uint32_t up_down = ((here[-STRIDE] - blocking) >> 31) + 2 * ((here[STRIDE] - blocking) >> 31);
    uint32_t left_right = ((here[-1] - blocking) >> 31) + 2 * ((here[1] - blocking) >> 31);
    return up_down + 4 * left_right;
}

/* Only where no direction is free: an expired stamp still names its owner. */
static inline uint32_t own_directions(const uint32_t *here, uint32_t id) {
    uint32_t up_down = (stamp_owner(here[-STRIDE]) == id) + 2U * (stamp_owner(here[STRIDE]) == id);
    uint32_t left_right = (stamp_owner(here[-1]) == id) + 2U * (stamp_owner(here[1]) == id);
    return up_down + 4 * left_right;
}

/* The shark after it takes the one of `directions` that it likes best. */
static inline uint64_t move_shark(uint64_t shark, uint32_t directions) {
    const int16_t *moves = sf_adult_moves[(uint8_t)(shark >> shark % 64)];
    return (shark & ~(uint64_t)FACING_MASK) + (uint64_t)moves[directions];
}

static inline uint64_t next_move(const struct sf_adult_run *run, uint64_t shark, uint32_t second) {
    const uint32_t *here = &run->stamps[cell_of(shark)];
    uint32_t directions = free_directions(here, second);
    if (!directions)
        directions = own_directions(here, id_of(shark));
    return move_shark(shark, directions);
}

static inline uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* A cell's stamp once shark `id` has entered it: the lowest id wins, and an old stamp wraps round
 * and loses. */
static inline uint32_t settled_stamp(uint32_t stamp, uint32_t fresh, uint32_t id) {
    return least(stamp - fresh, id) + fresh;
}

/* Plays `second` for `count` sharks, and returns how many are left. The list is in order of id, so
 * the first shark to stamp a cell keeps it. */
static inline uint32_t play_second(struct sf_adult_run *run, uint32_t count, uint32_t second) {
    const uint32_t fresh = make_stamp(second + run->smell_seconds, 0);
    for (size_t i = 0; i < count; i++)
        run->live[i] = next_move(run, run->live[i], second);
    uint32_t survivors = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t shark = run->live[i];
        uint32_t *stamp = &run->stamps[cell_of(shark)];
        bool is_first = *stamp < fresh;
        *stamp = settled_stamp(*stamp, fresh, id_of(shark));
        run->live[survivors] = shark;
        survivors += is_first;
    }
    return survivors;
}

#endif

/* Plain data for adult-shark. Rows, columns and directions count from 0; ids count from 1. */
#ifndef SHARKFUZZ_ADULT_TYPES_H
#define SHARKFUZZ_ADULT_TYPES_H

#include <stdint.h>

enum {
    SF_ADULT_MIN_SIDE = 2,
    SF_ADULT_MAX_SIDE = 20,
    SF_ADULT_MAX_CELLS = 400,
    SF_ADULT_MIN_SHARKS = 2,
    SF_ADULT_MAX_SHARKS = 400,
    SF_ADULT_MAX_SMELL = 1000,
    SF_ADULT_DIRECTIONS = 4, /* up, down, left, right */
    SF_ADULT_TIME_LIMIT = 1000,
    SF_ADULT_NEVER = -1 /* the answer when shark 1 is not alone in time */
};

struct sf_adult_shark {
    uint8_t row, column, facing;
    uint8_t priority[SF_ADULT_DIRECTIONS][SF_ADULT_DIRECTIONS]; /* by facing, best first */
};

struct sf_adult_case {
    uint16_t side, shark_count, smell_seconds;         /* N, M and k */
    struct sf_adult_shark sharks[SF_ADULT_MAX_SHARKS]; /* sharks[0] is shark 1 */
};

/* Where there is no shark, or no smell, both of its fields are 0. */
struct sf_adult_cell {
    uint16_t shark, facing;
    uint16_t smell_owner, smell_left; /* the smell blocks this many more seconds */
};

/* The board between two seconds. It has no padding; cells past side * side mean nothing. */
struct sf_adult_state {
    uint32_t side, sharks_left;
    uint32_t second;                                /* seconds played */
    struct sf_adult_cell cells[SF_ADULT_MAX_CELLS]; /* row * side + column */
};

#endif

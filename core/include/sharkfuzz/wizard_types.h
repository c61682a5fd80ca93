/* Plain data for wizard-shark. Rows, columns and directions count from 0. */
#ifndef SHARKFUZZ_WIZARD_TYPES_H
#define SHARKFUZZ_WIZARD_TYPES_H

#include <stdint.h>

enum {
    SF_WIZARD_SIDE = 4,
    SF_WIZARD_CELLS = 16,     /* cell = row * SF_WIZARD_SIDE + column */
    SF_WIZARD_DIRECTIONS = 8, /* 0 is left, and each next one is 45 degrees clockwise */
    SF_WIZARD_MAX_FISH = 10,
    SF_WIZARD_MAX_ROUNDS = 100,
    SF_WIZARD_MAX_POPULATION = 1000000,
    SF_WIZARD_OVERPOPULATED = -2 /* in place of an answer: the case breaks the guarantee */
};

struct sf_wizard_fish {
    uint8_t row, column, direction;
};

struct sf_wizard_case {
    uint8_t fish_count, rounds;
    uint8_t shark_row, shark_column;
    struct sf_wizard_fish fish[SF_WIZARD_MAX_FISH];
};

/* The board between two rounds. It has no padding, so memcmp compares two states. */
struct sf_wizard_state {
    uint32_t fish[SF_WIZARD_DIRECTIONS][SF_WIZARD_CELLS];
    uint8_t smell[SF_WIZARD_CELLS]; /* how many more rounds the cell blocks fish */
    uint32_t shark;                 /* a cell */
    uint32_t population;
    uint32_t round; /* rounds played */
};

#endif

/* One round in plain C. The loops over cells have no branches, so compilers vectorize them. */
#include "kernel.h"

enum { CELLS = SF_WIZARD_CELLS, DIRECTIONS = SF_WIZARD_DIRECTIONS, MARGIN = SF_WIZARD_SIDE + 1 };

static inline uint32_t all_ones_if_zero(uint32_t bits) {
    return -(uint32_t)(bits == 0);
}

static void move_fish(const struct sf_wizard_run *run, uint32_t moved[restrict DIRECTIONS][CELLS]) {
    static const int cell_step[DIRECTIONS] = {-1, -5, -4, -3, 1, 5, 4, 3};
    const struct wizard_tables *tables = &sf_wizard_tables;
    const uint32_t open = open_cells(run);
    uint32_t turning[CELLS] = {0};
    uint32_t leaving[DIRECTIONS][MARGIN + CELLS + MARGIN] = {{0}};

    for (int lap = 0; lap < 2; lap++)
        for (int d = DIRECTIONS - 1; d >= 0; d--)
            for (int cell = 0; cell < CELLS; cell++) {
                uint32_t facing = turning[cell] + run->fish[d][cell];
                turning[cell] = facing & all_ones_if_zero(tables->neighbour_bit[d][cell] & open);
                leaving[d][MARGIN + cell] = facing - turning[cell];
            }
    for (int d = 0; d < DIRECTIONS; d++)
        for (int cell = 0; cell < CELLS; cell++) {
            uint32_t stuck = all_ones_if_zero(tables->all_neighbours[cell] & open);
            moved[d][cell] =
                leaving[d][MARGIN + cell - cell_step[d]] + (run->fish[d][cell] & stuck);
        }
}

static uint32_t best_score(const struct path_table *paths, const uint32_t counts[CELLS + 1]) {
    uint32_t best = 0;
    for (uint32_t rank = 0; rank < PATH_SLOTS; rank++) {
        uint32_t caught = counts[paths->visits[0][rank]] + counts[paths->visits[1][rank]] +
                          counts[paths->visits[2][rank]];
        uint32_t score = caught << RANK_BITS | rank;
        best = score > best ? score : best;
    }
    return best;
}

void sf_wizard_round_portable(struct sf_wizard_run *run) {
    const struct wizard_tables *tables = &sf_wizard_tables;
    uint32_t moved[DIRECTIONS][CELLS];
    move_fish(run, moved);

    uint32_t counts[CELLS + 1] = {0}; /* NO_CELL stays empty */
    for (int d = 0; d < DIRECTIONS; d++)
        for (int cell = 0; cell < CELLS; cell++)
            counts[cell] += moved[d][cell];
    uint32_t occupied = 0;
    for (int cell = 0; cell < CELLS; cell++)
        occupied |= tables->cell_bit[cell] & ~all_ones_if_zero(counts[cell]);

    uint32_t eaten = finish_hunt(run, best_score(&tables->paths[run->shark], counts), occupied);
    for (int d = 0; d < DIRECTIONS; d++)
        for (int cell = 0; cell < CELLS; cell++)
            run->fish[d][cell] += moved[d][cell] & all_ones_if_zero(tables->cell_bit[cell] & eaten);
}

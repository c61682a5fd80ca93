/* What the wizard-shark kernels share. A kernel plays one round on counts.
 *
 * Turning is a cascade: in each cell, the fish that cannot go in direction d join those facing
 * d - 1. One lap round the directions finds the fish that wrap from 0 to 7, and a second lap sends
 * everyone off. Then all the shark's paths are scored at once. A score holds the catch above the
 * path's rank, so one maximum settles both the catch and the tie. */
#ifndef SHARKFUZZ_CORE_WIZARD_KERNEL_H
#define SHARKFUZZ_CORE_WIZARD_KERNEL_H

#include <sharkfuzz/wizard.h>

enum {
    RANK_BITS = 5,
    PATH_SLOTS = 1 << RANK_BITS, /* enough once paths that can never win are left out */
    NO_CELL = SF_WIZARD_CELLS
};

/* The paths from one cell, by rank: the highest rank wins ties. Spare slots visit NO_CELL. */
struct path_table {
    _Alignas(64) uint32_t visits[3][PATH_SLOTS]; /* a repeated cell is NO_CELL */
    uint32_t colour_slots[3][PATH_SLOTS];        /* the same among the 8 cells of one colour */
    uint32_t ranks[PATH_SLOTS];
    uint16_t cells[PATH_SLOTS]; /* a bit a cell */
    uint8_t end[PATH_SLOTS];
};

struct wizard_tables {
    _Alignas(64) uint32_t cell_bit[SF_WIZARD_CELLS];
    uint32_t neighbour_bit[SF_WIZARD_DIRECTIONS][SF_WIZARD_CELLS]; /* 0 off the grid */
    uint32_t all_neighbours[SF_WIZARD_CELLS];
    struct path_table paths[SF_WIZARD_CELLS];
};

/* Filled once, by the first call of sf_wizard_prepare_tables, and only read after that. */
extern struct wizard_tables sf_wizard_tables;
void sf_wizard_prepare_tables(void);

typedef void wizard_kernel(struct sf_wizard_run *run);
wizard_kernel sf_wizard_round_portable, sf_wizard_round_avx2, sf_wizard_round_avx512;
wizard_kernel *sf_wizard_kernel(enum sf_kernel kernel);

static inline uint32_t open_cells(const struct sf_wizard_run *run) {
    return ~(run->fresh_smell | run->stale_smell | 1U << run->shark);
}

/* Moves the shark along the best path and returns the cells where it ate. */
static inline uint32_t finish_hunt(struct sf_wizard_run *run, uint32_t best_score,
                                   uint32_t occupied) {
    const struct path_table *paths = &sf_wizard_tables.paths[run->shark];
    uint32_t rank = best_score % PATH_SLOTS;
    uint32_t eaten = paths->cells[rank] & occupied;
    run->shark = paths->end[rank];
    run->stale_smell = run->fresh_smell;
    run->fresh_smell = eaten;
    run->population = 2 * run->population - (best_score >> RANK_BITS);
    return eaten;
}

#endif

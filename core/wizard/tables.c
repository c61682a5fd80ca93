/* Builds the look-up tables of the wizard-shark kernels. */
#include <pthread.h>

#include "kernel.h"

struct wizard_tables sf_wizard_tables;

static uint32_t neighbour(uint32_t cell, int direction) {
    static const int row_step[] = {0, -1, -1, -1, 0, 1, 1, 1};
    static const int column_step[] = {-1, -1, 0, 1, 1, 1, 0, -1};
    uint32_t row = cell / SF_WIZARD_SIDE + (uint32_t)row_step[direction];
    uint32_t column = cell % SF_WIZARD_SIDE + (uint32_t)column_step[direction];
    if (cell == NO_CELL || row >= SF_WIZARD_SIDE || column >= SF_WIZARD_SIDE)
        return NO_CELL;
    return row * SF_WIZARD_SIDE + column;
}

/* Rows 0 and 1 share slots 0 to 3 and rows 2 and 3 the rest. The sign bit marks NO_CELL. */
static uint32_t colour_slot(uint32_t cell) {
    return cell == NO_CELL ? 1U << 31 : cell / 8 * 4 + cell % 4;
}

static void set_visits(struct path_table *paths, uint32_t rank, const uint32_t visits[3]) {
    for (int step = 0; step < 3; step++) {
        paths->visits[step][rank] = visits[step];
        paths->colour_slots[step][rank] = colour_slot(visits[step]);
    }
    paths->ranks[rank] = rank;
}

/* A path never wins if an earlier one covers all its cells. */
static bool is_covered(const struct path_table *paths, uint32_t cells) {
    for (int rank = 0; rank < PATH_SLOTS; rank++)
        if ((paths->cells[rank] & cells) == cells)
            return true;
    return false;
}

static void build_paths(struct path_table *paths, uint32_t start) {
    static const int tie_order[] = {2, 0, 6, 4}; /* up, left, down, right */
    uint32_t rank = PATH_SLOTS;
    for (int path = 0; path < 64; path++) {
        uint32_t first = neighbour(start, tie_order[path / 16]);
        uint32_t second = neighbour(first, tie_order[path / 4 % 4]);
        uint32_t third = neighbour(second, tie_order[path % 4]);
        uint32_t cells = 1U << first | 1U << second | 1U << third;
        if (third == NO_CELL || is_covered(paths, cells))
            continue;
        rank--;
        set_visits(paths, rank, (uint32_t[]){first, second, third == first ? NO_CELL : third});
        paths->cells[rank] = (uint16_t)cells;
        paths->end[rank] = (uint8_t)third;
    }
    while (rank > 0)
        set_visits(paths, --rank, (uint32_t[]){NO_CELL, NO_CELL, NO_CELL});
}

static void build_tables(void) {
    struct wizard_tables *tables = &sf_wizard_tables;
    for (uint32_t cell = 0; cell < SF_WIZARD_CELLS; cell++) {
        tables->cell_bit[cell] = 1U << cell;
        for (int direction = 0; direction < SF_WIZARD_DIRECTIONS; direction++) {
            uint32_t bit = (uint16_t)(1U << neighbour(cell, direction));
            tables->neighbour_bit[direction][cell] = bit;
            tables->all_neighbours[cell] |= bit;
        }
        build_paths(&tables->paths[cell], cell);
    }
}

void sf_wizard_prepare_tables(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_tables);
}

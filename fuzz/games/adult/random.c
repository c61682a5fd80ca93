/* Random adult-shark boards, and random changes to them. */
#include "games/adult/adult.h"

static void roll_order(struct rng *rng, uint8_t order[DIRECTIONS]) {
    int digits = rng_below(rng, 24);
    for (int rank = 0; rank < DIRECTIONS; rank++) {
        const int other = digits % (rank + 1);
        digits /= rank + 1;
        order[rank] = (uint8_t)rank;
        order[rank] = order[other];
        order[other] = (uint8_t)rank;
    }
}

void adult_roll_habits(struct rng *rng, struct sf_adult_shark *shark) {
    shark->facing = (uint8_t)rng_below(rng, DIRECTIONS);
    for (int facing = 0; facing < DIRECTIONS; facing++)
        roll_order(rng, shark->priority[facing]);
}

/* Puts up to `wanted` sharks on a random choice of `cells`. */
static void populate(struct rng *rng, struct sf_adult_case *adult, int *cells, int cell_count,
                     int wanted) {
    adult->shark_count = (uint16_t)min_int(wanted, cell_count);
    for (int i = 0; i < adult->shark_count; i++) {
        const int pick = rng_between(rng, i, cell_count - 1);
        adult_place(adult, i, cells[pick]);
        cells[pick] = cells[i];
    }
}

static void roll_all_habits(struct rng *rng, struct sf_adult_case *adult) {
    for (int i = 0; i < adult->shark_count; i++)
        adult_roll_habits(rng, &adult->sharks[i]);
}

/* Unbiased, but it boxes somebody in once a board is about half full. Returns false if it did. */
static bool populate_anywhere(struct rng *rng, struct sf_adult_case *adult, struct size size) {
    int cells[MAX_CELLS] = {0};
    adult->side = (uint16_t)size.major;
    for (int cell = 0; cell < adult->side * adult->side; cell++)
        cells[cell] = cell;
    populate(rng, adult, cells, adult->side * adult->side, size.minor);
    return !adult_reference_boxed_in(adult);
}

void adult_scatter_one_colour(struct rng *rng, struct size size, struct sf_adult_case *adult) {
    const int side = size.major;
    const int colour = size.minor <= side * side / 2 ? rng_below(rng, 2) : 0;
    int cells[MAX_CELLS] = {0};
    int count = 0;
    for (int row = 0; row < side; row++)
        for (int column = (row + colour) % 2; column < side; column += 2)
            cells[count++] = row * side + column;
    adult->side = (uint16_t)side;
    populate(rng, adult, cells, count, size.minor);
    roll_all_habits(rng, adult);
}

static bool has_empty_neighbour(const bool *is_empty, int side, int cell) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const int beside = neighbour(side, cell, direction);
        if (beside != OFF_BOARD && is_empty[beside])
            return true;
    }
    return false;
}

static bool is_served(const bool *is_empty, int side, int cell) {
    return cell == OFF_BOARD || is_empty[cell] || has_empty_neighbour(is_empty, side, cell);
}

/* Leaves few cells empty, yet one beside every other cell: a knight's-move lattice, mended at the
 * edges. */
static void choose_empty_cells(struct rng *rng, int side, bool *is_empty) {
    const int phase = rng_below(rng, 5);
    const int slope = rng_between(rng, 2, 3);
    for (int cell = 0; cell < side * side; cell++)
        is_empty[cell] = (cell / side + slope * (cell % side)) % 5 == phase;
    for (int cell = 0; cell < side * side; cell++)
        is_empty[cell] |= !is_served(is_empty, side, cell);
}

static void populate_densely(struct rng *rng, struct sf_adult_case *adult, int wanted) {
    bool is_empty[MAX_CELLS] = {false};
    int cells[MAX_CELLS] = {0};
    int count = 0;
    choose_empty_cells(rng, adult->side, is_empty);
    for (int cell = 0; cell < adult->side * adult->side; cell++)
        if (!is_empty[cell])
            cells[count++] = cell;
    populate(rng, adult, cells, count, wanted);
}

void adult_scatter_anywhere(struct rng *rng, struct size size, struct sf_adult_case *adult) {
    if (!populate_anywhere(rng, adult, size))
        populate_densely(rng, adult, size.minor);
    roll_all_habits(rng, adult);
}

void adult_generate_uniform(struct rng *rng, struct size largest, void *input) {
    struct sf_adult_case *adult = input;
    struct size size;
    do {
        size.major = rng_between(rng, SF_ADULT_MIN_SIDE, largest.major);
        size.minor =
            rng_between(rng, SF_ADULT_MIN_SHARKS, min_int(size.major * size.major, largest.minor));
    } while (!populate_anywhere(rng, adult, size));
    adult->smell_seconds = (uint16_t)rng_between(rng, 1, SF_ADULT_MAX_SMELL);
    roll_all_habits(rng, adult);
}

/* Mostly on the colour of shark 1, since only there can a shark change the answer. */
static void place_anew(struct rng *rng, struct sf_adult_case *adult, int index) {
    const int side = adult->side;
    const int colour = (adult->sharks[0].row + adult->sharks[0].column) % 2;
    const int row = rng_below(rng, side);
    int column = rng_below(rng, side);
    if ((row + column) % 2 != colour && !rng_one_in(rng, 16))
        column += column > 0 ? -1 : 1;
    adult_place(adult, index, row * side + column);
}

static void change_smell(struct rng *rng, struct sf_adult_case *adult) {
    int seconds = adult->smell_seconds + rng_between(rng, -2, 2);
    if (rng_one_in(rng, 4))
        seconds = rng_between(rng, 1, rng_one_in(rng, 2) ? 30 : SF_ADULT_MAX_SMELL);
    adult->smell_seconds = (uint16_t)seconds;
}

static void tweak(struct rng *rng, struct sf_adult_case *adult) {
    /* Low ids live longest, so they matter most. */
    const int index =
        rng_below(rng, rng_between(rng, 1, adult->shark_count) + 1) % adult->shark_count;
    struct sf_adult_shark *shark = &adult->sharks[index];
    switch (rng_below(rng, 8)) {
    case 0:
        change_smell(rng, adult);
        break;
    case 1:
        adult_swap_ids(adult, index, rng_below(rng, adult->shark_count));
        break;
    case 2:
    case 3:
        place_anew(rng, adult, index);
        break;
    case 4:
        adult_roll_habits(rng, shark);
        break;
    case 5:
        shark->facing = (uint8_t)rng_below(rng, DIRECTIONS);
        break;
    default:
        roll_order(rng, shark->priority[rng_below(rng, DIRECTIONS)]);
    }
}

static void resize(struct rng *rng, struct sf_adult_case *adult) {
    const int edge = rng_below(rng, 2) * (adult->side - 1);
    switch (rng_below(rng, 4)) {
    case 0:
        adult->side++;
        break;
    case 1:
        adult_cut(adult, edge, edge);
        break;
    case 2:
        adult_drop(adult, rng_below(rng, adult->shark_count), 1);
        break;
    default: /* a valid board has an empty cell, so there is room in the array */
        adult_roll_habits(rng, &adult->sharks[adult->shark_count]);
        place_anew(rng, adult, adult->shark_count++);
    }
}

void adult_mutate(struct rng *rng, void *input, bool may_resize) {
    struct sf_adult_case changed;
    do {
        adult_copy(&changed, input);
        if (may_resize && rng_one_in(rng, 3))
            resize(rng, &changed);
        else
            tweak(rng, &changed);
    } while (!adult_reference_valid(&changed));
    adult_copy(input, &changed);
}

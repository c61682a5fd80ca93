/* The order of simplicity for adult-shark, and the ways to move down it. Biggest moves first. */
#include <string.h>

#include "games/adult/adult.h"

int adult_compare(const void *a, const void *b) {
    const struct sf_adult_case *x = a;
    const struct sf_adult_case *y = b;
    if (x->side != y->side)
        return x->side - y->side;
    if (x->shark_count != y->shark_count)
        return x->shark_count - y->shark_count;
    int order = x->smell_seconds - y->smell_seconds;
    uint16_t x_ids[MAX_CELLS];
    uint16_t y_ids[MAX_CELLS];
    adult_fill_grid(x, x_ids);
    adult_fill_grid(y, y_ids);
    for (int cell = 0; order == 0 && cell < x->side * x->side; cell++)
        order = x_ids[cell] - y_ids[cell];
    for (int i = 0; order == 0 && i < x->shark_count; i++)
        order = x->sharks[i].facing - y->sharks[i].facing;
    for (int i = 0; order == 0 && i < x->shark_count; i++)
        order = memcmp(x->sharks[i].priority, y->sharks[i].priority, sizeof x->sharks[i].priority);
    return order;
}

/* Almost any change moves a finish off the time limit, where some faults need it. */
bool adult_realign(const void *original, void *candidate) {
    struct sf_adult_case *adult = candidate;
    if (((const struct sf_adult_case *)original)->smell_seconds < 8)
        return false;
    const int finish = sf_adult_solve_within(original, SF_ADULT_MAX_LIMIT);
    const int smell = adult->smell_seconds;
    return finish >= SF_ADULT_TIME_LIMIT - 10 && adult_tune_finish(adult, finish) &&
           adult->smell_seconds != smell;
}

static bool drop_sharks(void *input, int index) {
    struct sf_adult_case *adult = input;
    int first = 0;
    const int run = nth_run(adult->shark_count, index, &first);
    adult_drop(adult, first, run);
    return run > 0;
}

/* Keeps a square in a corner, or around shark 1, from the smallest size up. */
static bool crop(void *input, int index) {
    enum { PLACES = 5 };
    struct sf_adult_case *adult = input;
    const int side = SF_ADULT_MIN_SIDE + index / PLACES;
    const int spare = adult->side - side;
    const int place = index % PLACES;
    int top = place / 2 * spare;
    int left = place % 2 * spare;
    if (place == PLACES - 1) {
        top = max_int(0, min_int(spare, adult->sharks[0].row - side / 2));
        left = max_int(0, min_int(spare, adult->sharks[0].column - side / 2));
    }
    for (int cut = 0; cut < spare; cut++)
        adult_cut(adult, cut < top ? 0 : adult->side - 1, cut < left ? 0 : adult->side - 1);
    return spare > 0;
}

/* Two rows and two columns from the middle, so that the sharks keep their colours and their walls.
 */
static bool cut_middle(void *input, int index) {
    struct sf_adult_case *adult = input;
    const int places = (adult->side - 2) / 2;
    if (index >= places * places)
        return false;
    for (int cut = 0; cut < 2; cut++)
        adult_cut(adult, 1 + index / places * 2, 1 + index % places * 2);
    return true;
}

/* Starts from a later second, without its smell and without the sharks expelled by then. */
static bool skip_ahead(void *input, int index) {
    struct sf_adult_case *adult = input;
    if (index >= 10)
        return false;
    struct sf_adult_run run;
    struct sf_adult_state state;
    sf_adult_start(&run, adult);
    for (int second = 0; second < 512 >> index; second++)
        sf_adult_step(&run);
    sf_adult_snapshot(&run, &state);
    bool lives[SF_ADULT_MAX_SHARKS] = {false};
    for (int cell = 0; cell < adult->side * adult->side; cell++) {
        const int shark = state.cells[cell].shark - 1;
        if (shark < 0 || shark >= adult->shark_count)
            continue;
        lives[shark] = true;
        adult_place(adult, shark, cell);
        adult->sharks[shark].facing = (uint8_t)state.cells[cell].facing;
    }
    for (int shark = adult->shark_count - 1; shark >= 0; shark--)
        if (!lives[shark])
            adult_drop(adult, shark, 1);
    return true;
}

/* The smallest values, then ever smaller cuts. */
static bool cut_smell(void *input, int index) {
    enum { SMALL_VALUES = 8 };
    struct sf_adult_case *adult = input;
    const int cut = index < SMALL_VALUES
                        ? adult->smell_seconds - 1 - index
                        : adult->smell_seconds >> min_int(index - SMALL_VALUES + 1, 16);
    adult->smell_seconds = (uint16_t)(adult->smell_seconds - cut);
    return cut > 0;
}

/* A finish that waits for smell twice as often needs half the smell; realigning does the rest. */
static bool divide_smell(void *input, int index) {
    struct sf_adult_case *adult = input;
    adult->smell_seconds = (uint16_t)(adult->smell_seconds / (index + 3));
    return index < 6;
}

/* One of the board's seven other mirror images and turns, in which the game is the same. */
static bool reflect(void *input, int index) {
    struct sf_adult_case *adult = input;
    const bool flips_rows = (index + 1) & 1;
    const bool flips_columns = (index + 1) & 2;
    const bool transposes = (index + 1) & 4;
    uint8_t image[DIRECTIONS];
    for (int direction = 0; direction < DIRECTIONS; direction++)
        image[direction] =
            (uint8_t)(direction ^ (direction < LEFT ? flips_rows : flips_columns) ^ 2 * transposes);
    for (int i = 0; i < adult->shark_count; i++) {
        const struct sf_adult_shark old = adult->sharks[i];
        const int row = flips_rows ? adult->side - 1 - old.row : old.row;
        const int column = flips_columns ? adult->side - 1 - old.column : old.column;
        adult_place(adult, i, transposes ? column * adult->side + row : row * adult->side + column);
        adult->sharks[i].facing = image[old.facing];
        for (int facing = 0; facing < DIRECTIONS; facing++)
            for (int rank = 0; rank < DIRECTIONS; rank++)
                adult->sharks[i].priority[image[facing]][rank] = image[old.priority[facing][rank]];
    }
    return index < 7;
}

static bool renumber(void *input, int index) {
    struct sf_adult_case *adult = input;
    if (index + 1 >= adult->shark_count)
        return false;
    adult_swap_ids(adult, index, index + 1);
    return true;
}

static void sort_order(uint8_t order[DIRECTIONS]) {
    for (int rank = 0; rank < DIRECTIONS; rank++)
        order[rank] = (uint8_t)rank;
}

static bool reset_habits(void *input, int index) {
    struct sf_adult_case *adult = input;
    if (index >= adult->shark_count)
        return false;
    adult->sharks[index].facing = UP;
    for (int facing = 0; facing < DIRECTIONS; facing++)
        sort_order(adult->sharks[index].priority[facing]);
    return true;
}

static bool lower_facing(void *input, int index) {
    struct sf_adult_case *adult = input;
    if (index / 3 >= adult->shark_count)
        return false;
    adult->sharks[index / 3].facing = (uint8_t)(index % 3);
    return true;
}

/* Candidate `index` of a pass that has `choices` for each priority line; NULL after the last. */
static uint8_t *order_for(struct sf_adult_case *adult, int index, int choices) {
    const int line = index / choices;
    return line < adult->shark_count * DIRECTIONS
               ? adult->sharks[line / DIRECTIONS].priority[line % DIRECTIONS]
               : NULL;
}

/* Sorts a line, wholly or but for its first choice. */
static bool sort_priorities(void *input, int index) {
    uint8_t *order = order_for(input, index, 2);
    if (!order)
        return false;
    const int first = order[0];
    sort_order(order);
    if (index % 2)
        adult_prefer(order, first);
    return true;
}

static bool swap_priorities(void *input, int index) {
    uint8_t *order = order_for(input, index, DIRECTIONS - 1);
    if (!order)
        return false;
    order += index % (DIRECTIONS - 1);
    const uint8_t first = order[0];
    order[0] = order[1];
    order[1] = first;
    return true;
}

const struct shrink_pass adult_passes[ADULT_PASSES] = {
    {PASS(crop)},
    {PASS(skip_ahead), .uses_core = true},
    {PASS(drop_sharks)},
    {PASS(cut_middle)},
    {PASS(cut_smell)},
    {PASS(divide_smell), .is_cosmetic = true},
    {PASS(reflect), .is_cosmetic = true},
    {PASS(renumber), .is_cosmetic = true},
    {PASS(reset_habits), .is_cosmetic = true},
    {PASS(lower_facing), .is_cosmetic = true},
    {PASS(sort_priorities), .is_cosmetic = true},
    {PASS(swap_priorities), .is_cosmetic = true},
};

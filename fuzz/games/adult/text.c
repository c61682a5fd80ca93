/* The input format of adult-shark. */
#include "games/adult/adult.h"

static bool parse_sizes(struct numbers *numbers, struct sf_adult_case *adult) {
    int side = 0;
    int sharks = 0;
    int smell = 0;
    if (!numbers_take(numbers, "N (the side of the board)", 0, SF_ADULT_MIN_SIDE, SF_ADULT_MAX_SIDE,
                      &side) ||
        !numbers_take(numbers, "M (the number of sharks)", 0, SF_ADULT_MIN_SHARKS, side * side,
                      &sharks) ||
        !numbers_take(numbers, "k (the seconds that smell lasts)", 0, 1, SF_ADULT_MAX_SMELL,
                      &smell))
        return false;
    adult->side = (uint16_t)side;
    adult->shark_count = (uint16_t)sharks;
    adult->smell_seconds = (uint16_t)smell;
    return true;
}

static bool parse_board(struct numbers *numbers, struct sf_adult_case *adult) {
    int line_of[SF_ADULT_MAX_SHARKS + 1] = {0};
    for (int cell = 0; cell < adult->side * adult->side; cell++) {
        int id = 0;
        if (!numbers_take(numbers, "a cell of row #", cell / adult->side + 1, 0, adult->shark_count,
                          &id))
            return false;
        if (id == 0)
            continue;
        if (line_of[id])
            return numbers_fail(
                numbers, numbers->line,
                "shark %d is on the board twice, first on line %d; each id must appear once", id,
                line_of[id]);
        line_of[id] = numbers->line;
        adult_place(adult, id - 1, cell);
    }
    for (int id = 1; id <= adult->shark_count; id++)
        if (!line_of[id])
            return numbers_fail(numbers, numbers->line, "shark %d is missing from the board", id);
    int boxed_in = adult_reference_boxed_in(adult);
    return !boxed_in ||
           numbers_fail(numbers, line_of[boxed_in],
                        "shark %d is boxed in; every shark must start next to an empty cell",
                        boxed_in);
}

static bool parse_order(struct numbers *numbers, int id, uint8_t order[DIRECTIONS]) {
    bool listed[DIRECTIONS] = {false};
    for (int rank = 0; rank < DIRECTIONS; rank++) {
        if (!numbers_take_index(numbers, "a priority of shark #", id, DIRECTIONS, &order[rank]))
            return false;
        if (listed[order[rank]])
            return numbers_fail(
                numbers, numbers->line,
                "a priority line of shark %d is no permutation of 1 to 4: it repeats %d", id,
                order[rank] + 1);
        listed[order[rank]] = true;
    }
    return true;
}

bool adult_parse(struct numbers *numbers, void *input) {
    struct sf_adult_case *adult = input;
    if (!parse_sizes(numbers, adult) || !parse_board(numbers, adult))
        return false;
    for (int i = 0; i < adult->shark_count; i++)
        if (!numbers_take_index(numbers, "the facing of shark #", i + 1, DIRECTIONS,
                                &adult->sharks[i].facing))
            return false;
    for (int i = 0; i < adult->shark_count; i++)
        for (int facing = 0; facing < DIRECTIONS; facing++)
            if (!parse_order(numbers, i + 1, adult->sharks[i].priority[facing]))
                return false;
    return numbers_expect_end(numbers);
}

static char separator(int index, int per_line) {
    return (index + 1) % per_line ? ' ' : '\n';
}

void adult_print(const struct problem *problem, const void *input, struct buffer *text) {
    (void)problem;
    const struct sf_adult_case *adult = input;
    uint16_t ids[MAX_CELLS];
    adult_fill_grid(adult, ids);
    buffer_add_number(text, adult->side, ' ');
    buffer_add_number(text, adult->shark_count, ' ');
    buffer_add_number(text, adult->smell_seconds, '\n');
    for (int cell = 0; cell < adult->side * adult->side; cell++)
        buffer_add_number(text, ids[cell], separator(cell, adult->side));
    for (int i = 0; i < adult->shark_count; i++)
        buffer_add_number(text, adult->sharks[i].facing + 1U, separator(i, adult->shark_count));
    for (int i = 0; i < adult->shark_count; i++)
        for (int facing = 0; facing < DIRECTIONS; facing++)
            for (int rank = 0; rank < DIRECTIONS; rank++)
                buffer_add_number(text, adult->sharks[i].priority[facing][rank] + 1U,
                                  separator(rank, DIRECTIONS));
}

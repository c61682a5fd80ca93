#include <sharkfuzz/adult.h>

static bool is_permutation(const uint8_t order[SF_ADULT_DIRECTIONS]) {
    unsigned seen = 0;
    for (int rank = 0; rank < SF_ADULT_DIRECTIONS; rank++)
        seen |= order[rank] < SF_ADULT_DIRECTIONS ? 1U << order[rank] : 0;
    return seen == 0xF;
}

static bool shark_in_range(const struct sf_adult_shark *shark, int side) {
    for (int facing = 0; facing < SF_ADULT_DIRECTIONS; facing++)
        if (!is_permutation(shark->priority[facing]))
            return false;
    return shark->row < side && shark->column < side && shark->facing < SF_ADULT_DIRECTIONS;
}

int sf_adult_boxed_in(const struct sf_adult_case *input) {
    uint32_t empty[SF_ADULT_MAX_SIDE + 2] = {0}; /* a bit a column, inside a border */
    for (int row = 1; row <= input->side; row++)
        empty[row] = ((1U << input->side) - 1) << 1;
    for (int i = 0; i < input->shark_count; i++)
        empty[input->sharks[i].row + 1] &= ~(2U << input->sharks[i].column);
    for (int i = 0; i < input->shark_count; i++) {
        const uint32_t *row = &empty[input->sharks[i].row + 1];
        uint32_t beside = row[-1] | row[1] | row[0] << 1 | row[0] >> 1;
        if (!(beside & 2U << input->sharks[i].column))
            return i + 1;
    }
    return 0;
}

bool sf_adult_valid(const struct sf_adult_case *input) {
    if (input->side < SF_ADULT_MIN_SIDE || input->side > SF_ADULT_MAX_SIDE)
        return false;
    if (input->shark_count < SF_ADULT_MIN_SHARKS || input->shark_count > input->side * input->side)
        return false;
    if (input->smell_seconds < 1 || input->smell_seconds > SF_ADULT_MAX_SMELL)
        return false;
    uint32_t taken[SF_ADULT_MAX_SIDE] = {0};
    for (int i = 0; i < input->shark_count; i++) {
        const struct sf_adult_shark *shark = &input->sharks[i];
        if (!shark_in_range(shark, input->side) || taken[shark->row] >> shark->column & 1)
            return false;
        taken[shark->row] |= 1U << shark->column;
    }
    return sf_adult_boxed_in(input) == 0;
}

#include <string.h>

#include "games/adult/adult.h"

size_t adult_bytes_used(const void *input) {
    const struct sf_adult_case *adult = input;
    return offsetof(struct sf_adult_case, sharks) + adult->shark_count * sizeof *adult->sharks;
}

void adult_copy(struct sf_adult_case *to, const struct sf_adult_case *from) {
    memcpy(to, from, adult_bytes_used(from));
}

void adult_fill_grid(const struct sf_adult_case *adult, uint16_t ids[MAX_CELLS]) {
    memset(ids, 0, sizeof *ids * adult->side * adult->side);
    for (int i = 0; i < adult->shark_count; i++)
        ids[start_cell(adult, i)] = (uint16_t)(i + 1);
}

void adult_place(struct sf_adult_case *adult, int index, int cell) {
    adult->sharks[index].row = (uint8_t)(cell / adult->side);
    adult->sharks[index].column = (uint8_t)(cell % adult->side);
}

void adult_swap_ids(struct sf_adult_case *adult, int a, int b) {
    struct sf_adult_shark shark = adult->sharks[a];
    adult->sharks[a] = adult->sharks[b];
    adult->sharks[b] = shark;
}

void adult_drop(struct sf_adult_case *adult, int first, int count) {
    count = min_int(count, adult->shark_count - first);
    adult->shark_count = (uint16_t)(adult->shark_count - count);
    memmove(&adult->sharks[first], &adult->sharks[first + count],
            (size_t)(adult->shark_count - first) * sizeof *adult->sharks);
}

void adult_prefer(uint8_t order[DIRECTIONS], int direction) {
    for (int rank = DIRECTIONS - 1; rank > 0; rank--)
        if (order[rank] == direction) {
            order[rank] = order[rank - 1];
            order[rank - 1] = (uint8_t)direction;
        }
}

void adult_cut(struct sf_adult_case *adult, int row, int column) {
    uint16_t kept = 0;
    for (int i = 0; i < adult->shark_count; i++) {
        struct sf_adult_shark shark = adult->sharks[i];
        if (shark.row == row || shark.column == column)
            continue;
        shark.row = (uint8_t)(shark.row - (shark.row > row));
        shark.column = (uint8_t)(shark.column - (shark.column > column));
        adult->sharks[kept++] = shark;
    }
    adult->shark_count = kept;
    adult->side--;
}

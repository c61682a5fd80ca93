/* The order of simplicity for wizard-shark, and the ways to move down it. Biggest moves first. */
#include <stdlib.h>
#include <string.h>

#include "games/wizard/wizard.h"

static int compare_fish(const void *a, const void *b) {
    return memcmp(a, b, sizeof(struct sf_wizard_fish));
}

int wizard_compare(const void *a, const void *b) {
    const struct sf_wizard_case *x = a;
    const struct sf_wizard_case *y = b;
    if (x->rounds != y->rounds)
        return x->rounds - y->rounds;
    if (x->fish_count != y->fish_count)
        return x->fish_count - y->fish_count;
    int order = memcmp(x->fish, y->fish, x->fish_count * sizeof *x->fish);
    return order ? order : (x->shark_row - y->shark_row) * SIDE + x->shark_column - y->shark_column;
}

static void drop(struct sf_wizard_case *wizard, int index) {
    wizard->fish_count--;
    memmove(&wizard->fish[index], &wizard->fish[index + 1],
            (size_t)(wizard->fish_count - index) * sizeof *wizard->fish);
}

static bool cut_rounds(void *input, int index) {
    struct sf_wizard_case *wizard = input;
    if (index + 1 >= wizard->rounds)
        return false;
    wizard->rounds = (uint8_t)(index + 1);
    return true;
}

static bool drop_fish(void *input, int index) {
    struct sf_wizard_case *wizard = input;
    if (index >= wizard->fish_count)
        return false;
    drop(wizard, index);
    return true;
}

/* Ties often survive only if both sides lose a fish. */
static bool drop_two_fish(void *input, int index) {
    struct sf_wizard_case *wizard = input;
    for (int second = 1; second < wizard->fish_count; index -= second++)
        if (index < second) {
            drop(wizard, second);
            drop(wizard, index);
            return true;
        }
    return false;
}

static bool move_shark(void *input, int index) {
    struct sf_wizard_case *wizard = input;
    wizard->shark_row = (uint8_t)(index / SIDE);
    wizard->shark_column = (uint8_t)(index % SIDE);
    return index < CELLS;
}

/* One round fewer, with the shark started elsewhere to make up for it. */
static bool cut_round_and_move_shark(void *input, int index) {
    struct sf_wizard_case *wizard = input;
    wizard->rounds--;
    return move_shark(wizard, index);
}

/* One round fewer, from twice the fish. */
static bool cut_round_and_double(void *input, int index) {
    struct sf_wizard_case *wizard = input;
    wizard->rounds--;
    for (int i = 0, count = wizard->fish_count;
         i < count && wizard->fish_count < SF_WIZARD_MAX_FISH; i++)
        wizard->fish[wizard->fish_count++] = wizard->fish[i];
    return index == 0;
}

static bool sort_fish(void *input, int index) {
    struct sf_wizard_case *wizard = input;
    qsort(wizard->fish, wizard->fish_count, sizeof *wizard->fish, compare_fish);
    return index == 0;
}

static bool lower_fish(void *input, int index) {
    struct sf_wizard_case *wizard = input;
    const int choices = CELLS + DIRECTIONS;
    if (index / choices >= wizard->fish_count)
        return false;
    struct sf_wizard_fish *fish = &wizard->fish[index / choices];
    const int choice = index % choices;
    if (choice < CELLS)
        *fish = (struct sf_wizard_fish){.row = (uint8_t)(choice / SIDE),
                                        .column = (uint8_t)(choice % SIDE),
                                        .direction = fish->direction};
    else
        fish->direction = (uint8_t)(choice - CELLS);
    return true;
}

const struct shrink_pass wizard_passes[WIZARD_PASSES] = {
    {PASS(cut_rounds)},
    {PASS(drop_fish)},
    {PASS(drop_two_fish)},
    {PASS(cut_round_and_move_shark)},
    {PASS(cut_round_and_double)},
    {PASS(sort_fish), .is_cosmetic = true},
    {PASS(lower_fish), .is_cosmetic = true},
    {PASS(move_shark), .is_cosmetic = true},
};

/* The input format of wizard-shark. */
#include "problems/wizard/wizard.h"

static bool parse_fish(struct numbers *numbers, int item, struct sf_wizard_fish *fish) {
    return numbers_take_index(numbers, "the row of fish #", item, SIDE, &fish->row) &&
           numbers_take_index(numbers, "the column of fish #", item, SIDE, &fish->column) &&
           numbers_take_index(numbers, "the direction of fish #", item, DIRECTIONS,
                              &fish->direction);
}

bool wizard_parse(struct numbers *numbers, void *input) {
    struct sf_wizard_case *wizard = input;
    int fish_count = 0;
    int rounds = 0;
    if (!numbers_take(numbers, "M (the number of fish)", 0, 1, SF_WIZARD_MAX_FISH, &fish_count) ||
        !numbers_take(numbers, "S (the number of rounds)", 0, 1, SF_WIZARD_MAX_ROUNDS, &rounds))
        return false;
    const int rounds_line = numbers->line;
    *wizard = (struct sf_wizard_case){.fish_count = (uint8_t)fish_count, .rounds = (uint8_t)rounds};
    for (int i = 0; i < fish_count; i++)
        if (!parse_fish(numbers, i + 1, &wizard->fish[i]))
            return false;
    if (!numbers_take_index(numbers, "the shark's row", 0, SIDE, &wizard->shark_row) ||
        !numbers_take_index(numbers, "the shark's column", 0, SIDE, &wizard->shark_column) ||
        !numbers_expect_end(numbers))
        return false;
    int round = wizard_overflow_round(wizard);
    return round == 0 ||
           numbers_fail(numbers, rounds_line,
                        "there are more than 1,000,000 fish after round %d, so S can be at most %d",
                        round, round - 1);
}

void wizard_print(const void *input, struct buffer *text) {
    const struct sf_wizard_case *wizard = input;
    buffer_add_number(text, wizard->fish_count, ' ');
    buffer_add_number(text, wizard->rounds, '\n');
    for (int i = 0; i < wizard->fish_count; i++) {
        buffer_add_number(text, wizard->fish[i].row + 1U, ' ');
        buffer_add_number(text, wizard->fish[i].column + 1U, ' ');
        buffer_add_number(text, wizard->fish[i].direction + 1U, '\n');
    }
    buffer_add_number(text, wizard->shark_row + 1U, ' ');
    buffer_add_number(text, wizard->shark_column + 1U, '\n');
}

bool wizard_is_valid(const void *input) {
    const struct sf_wizard_case *wizard = input;
    if (!sf_wizard_in_range(wizard))
        return false;
    /* The population at most doubles in a round. */
    if (wizard->rounds < 20 && wizard->fish_count << wizard->rounds <= SF_WIZARD_MAX_POPULATION)
        return true;
    return wizard_overflow_round(wizard) == 0;
}

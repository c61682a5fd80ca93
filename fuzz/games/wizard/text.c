/* The input formats of wizard-shark and pac-man. */
#include "games/wizard/model.h"

static bool parse_fish(struct numbers *numbers, int item, bool is_twin,
                       struct sf_wizard_fish *fish) {
    if (!numbers_take_index(numbers, "the row of fish #", item, SIDE, &fish->row) ||
        !numbers_take_index(numbers, "the column of fish #", item, SIDE, &fish->column) ||
        !numbers_take_index(numbers, "the direction of fish #", item, DIRECTIONS, &fish->direction))
        return false;
    if (is_twin)
        fish->direction = (uint8_t)twin_direction(fish->direction);
    return true;
}

static bool parse_shark(struct numbers *numbers, struct sf_wizard_case *wizard) {
    return numbers_take_index(numbers, "the shark's row", 0, SIDE, &wizard->shark_row) &&
           numbers_take_index(numbers, "the shark's column", 0, SIDE, &wizard->shark_column);
}

static bool parse(struct numbers *numbers, bool is_twin, struct sf_wizard_case *wizard) {
    int fish_count = 0;
    int rounds = 0;
    if (!numbers_take(numbers, "M (the number of fish)", 0, 1, SF_WIZARD_MAX_FISH, &fish_count) ||
        !numbers_take(numbers, "S (the number of rounds)", 0, 1,
                      is_twin ? +PAC_MAN_ROUNDS : +SF_WIZARD_MAX_ROUNDS, &rounds))
        return false;
    const int rounds_line = numbers->line;
    *wizard = (struct sf_wizard_case){.fish_count = (uint8_t)fish_count, .rounds = (uint8_t)rounds};
    if (is_twin && !parse_shark(numbers, wizard))
        return false;
    for (int i = 0; i < fish_count; i++)
        if (!parse_fish(numbers, i + 1, is_twin, &wizard->fish[i]))
            return false;
    if ((!is_twin && !parse_shark(numbers, wizard)) || !numbers_expect_end(numbers))
        return false;
    const int round = wizard_overflow_round(wizard);
    return round == 0 ||
           numbers_fail(numbers, rounds_line,
                        "there are more than 1,000,000 fish after round %d, so S can be at most %d",
                        round, round - 1);
}

bool wizard_parse(struct numbers *numbers, void *input) {
    return parse(numbers, false, input);
}

bool pac_man_parse(struct numbers *numbers, void *input) {
    return parse(numbers, true, input);
}

static void print_shark(const struct sf_wizard_case *wizard, struct buffer *text) {
    buffer_add_number(text, wizard->shark_row + 1U, ' ');
    buffer_add_number(text, wizard->shark_column + 1U, '\n');
}

static void print(const struct sf_wizard_case *wizard, bool is_twin, struct buffer *text) {
    buffer_add_number(text, wizard->fish_count, ' ');
    buffer_add_number(text, wizard->rounds, '\n');
    if (is_twin)
        print_shark(wizard, text);
    for (int i = 0; i < wizard->fish_count; i++) {
        const int direction = wizard->fish[i].direction;
        buffer_add_number(text, wizard->fish[i].row + 1U, ' ');
        buffer_add_number(text, wizard->fish[i].column + 1U, ' ');
        buffer_add_number(text, (unsigned)(is_twin ? twin_direction(direction) : direction) + 1,
                          '\n');
    }
    if (!is_twin)
        print_shark(wizard, text);
}

void wizard_print(const struct problem *problem, const void *input, struct buffer *text) {
    (void)problem;
    print(input, false, text);
}

void pac_man_print(const struct problem *problem, const void *input, struct buffer *text) {
    (void)problem;
    print(input, true, text);
}

bool wizard_is_valid(const struct sf_wizard_case *wizard) {
    return wizard_reference_in_range(wizard) && wizard_overflow_round(wizard) == 0;
}

/* The answer-only call: picks the shortcut that suits the case. */
#include "board.h"

/* From here on sharks mostly wait in their own smell; below it they roam and fall into cycles. */
enum { LONG_SMELL = 24 };

/* Every shark changes checkerboard colour every second, so two colours never meet. */
static bool has_both_colours(const struct sf_adult_case *input) {
    unsigned colours = 0;
    for (int i = 0; i < input->shark_count; i++)
        colours |= 1U << (input->sharks[i].row + input->sharks[i].column) % 2;
    return colours == 3;
}

int32_t sf_adult_solve_within(const struct sf_adult_case *input, uint32_t limit) {
    if (has_both_colours(input))
        return SF_ADULT_NEVER;
    struct sf_adult_run run;
    sf_adult_start(&run, input);
    return input->smell_seconds < LONG_SMELL ? sf_adult_solve_short_smell(&run, limit)
                                             : sf_adult_solve_long_smell(&run, limit);
}

int32_t sf_adult_solve(const struct sf_adult_case *input) {
    return sf_adult_solve_within(input, SF_ADULT_TIME_LIMIT);
}

/* Each rule on a board small enough to work out on paper, for the reference and for every kernel.
 */
#include "games/tests/cases_for_tests.h"

static long field_after(const struct problem *problem, const struct solver *solver,
                        const struct test_case *input, int steps, int cell, const char *field) {
    static struct solver_run run;
    long values[MAX_CELL_FIELDS];
    solver->start(&run, solver, input);
    for (int step = 0; step < steps; step++)
        assert_true(solver->step(&run));
    game_of(problem)->stepper->read_cell(solver->state(&run), cell, values);
    if (solver->finish)
        solver->finish(&run);
    int index = 0;
    while (strcmp(game_of(problem)->stepper->cell_fields[index], field) != 0)
        index++;
    return values[index];
}

static void expect(const char *text, int steps, int row, int column, const char *field,
                   long value) {
    CASE(input);
    const struct problem *problem = parsed(text, input);
    const struct solver_subject core = solver_subject(problem, NO_MISTAKE);
    const int cell = (row - 1) * game_of(problem)->stepper->board_side(input) + column - 1;
    for (size_t i = 0; i <= core.count; i++) {
        const struct solver *solver =
            i < core.count ? &core.solvers[i] : game_of(problem)->stepper->reference;
        const long actual = solver->step && !solver->is_unavailable
                                ? field_after(problem, solver, input, steps, cell, field)
                                : value;
        REQUIRE(actual == value, "%s: after %d steps (%d, %d) has %s %ld, not %ld\n", solver->name,
                steps, row, column, field, actual, value);
    }
}

static void expect_answer(const char *text, long answer) {
    CASE(input);
    const struct problem *problem = parsed(text, input);
    assert_int_equal(reference_answer(problem, input), answer);
    assert_int_equal(core_answer(problem, input), answer);
}

TEST(a_fish_moves_and_its_copy_appears_where_it_was) {
    const char *text = "1 1  1 1 5  4 4";
    expect(text, 1, 1, 2, "fish5", 1);
    expect(text, 1, 1, 1, "fish5", 1);
    expect_answer(text, 2);
}

TEST(a_fish_turns_counter_clockwise_at_an_edge) {
    expect("1 1  1 2 3  4 4", 1, 1, 1, "fish1", 1);
    expect("1 1  1 1 1  4 4", 1, 2, 1, "fish7", 1); /* on from 1 to 8 and 7 */
}

TEST(a_fish_turns_away_from_the_shark) {
    /* It turns from (2, 2) to (1, 2), and only its smell is left there. */
    expect("1 1  1 1 6  2 2", 1, 1, 2, "smell", 2);
}

TEST(smell_blocks_two_rounds_and_then_goes) {
    /* The lone fish prefers (1, 2), then (2, 1), then (2, 2), and is eaten each round. */
    const char *text = "1 4  1 1 5  1 4";
    expect(text, 1, 1, 2, "smell", 2);
    expect(text, 2, 1, 2, "smell", 1);
    expect(text, 2, 2, 1, "smell", 2);
    expect(text, 3, 1, 2, "smell", 0);
}

TEST(a_blocked_fish_stays_and_keeps_its_direction) {
    /* Round 1 leaves smell on (3, 1) and (3, 2) and the shark on (4, 2), round a fish on (4, 1). */
    const char *text = "4 2  2 1 7  2 2 7  4 3 1  4 1 4  2 1";
    expect(text, 1, 3, 1, "smell", 2);
    expect(text, 1, 3, 2, "smell", 2);
    expect(text, 1, 4, 2, "shark", 1);
    expect(text, 2, 4, 1, "fish4", 2);
}

TEST(the_shark_takes_the_largest_catch) {
    const char *text = "3 1  1 2 1  4 3 5  4 3 5  2 3";
    expect(text, 1, 4, 4, "shark", 1);
    expect(text, 1, 1, 1, "fish1", 1);
    expect_answer(text, 4);
}

TEST(ties_go_up_left_down_right) {
    expect("1 1  1 2 1  4 4", 1, 1, 4, "shark", 1); /* with nothing to eat */
    expect("1 1  4 3 5  1 1", 1, 2, 1, "shark", 1); /* down, up, down */
    expect("1 1  4 2 1  1 4", 1, 1, 1, "shark", 1); /* left before down */
}

TEST(only_eaten_fish_leave_smell) {
    const char *text = "1 1  1 1 5  1 4";
    expect(text, 1, 1, 3, "smell", 0);
    expect(text, 1, 1, 2, "smell", 2);
}

TEST(a_cell_entered_twice_counts_once) {
    /* Two fish beside the shark would outweigh three far from it only if counted twice. */
    expect_answer("5 1  3 1 3  3 1 3  1 3 5  1 3 5  1 3 5  1 1", 7);
}

#define ANY "1 2 3 4  1 2 3 4  1 2 3 4  1 2 3 4  "
#define DOWNWARD "2 4 1 3  2 4 1 3  2 4 1 3  2 4 1 3  "
#define LEFTWARD "3 1 2 4  3 1 2 4  3 1 2 4  3 1 2 4  "
#define RIGHTWARD "4 1 2 3  4 1 2 3  4 1 2 3  4 1 2 3  "

TEST(sharks_mark_their_cells_at_the_start) {
    const char *text = "2 2 7  1 0  0 2  1 1 " ANY ANY;
    expect(text, 0, 2, 2, "smell_owner", 2);
    expect(text, 0, 2, 2, "smell_left", 7);
}

TEST(a_shark_follows_the_priorities_of_its_facing_and_turns) {
    const char *text =
        "3 2 5  0 0 0  0 1 0  0 2 0  3 1  1 2 3 4  1 2 3 4  4 1 2 3  2 1 3 4 " LEFTWARD;
    expect(text, 1, 2, 3, "shark", 1);
    expect(text, 1, 2, 3, "facing", 4);
    expect(text, 2, 3, 3, "shark", 1);
}

TEST(a_free_cell_beats_own_smell) {
    /* From (1, 2) it would rather go down, back to (2, 2), than left. */
    expect("3 2 5  0 0 0  0 1 0  0 2 0  1 1 " ANY RIGHTWARD, 2, 1, 1, "shark", 1);
}

TEST(a_fenced_in_shark_returns_to_its_own_smell_and_renews_it) {
    const char *text = "2 2 5  1 2  0 0  1 1 " ANY ANY;
    expect(text, 1, 1, 1, "smell_left", 4);
    expect(text, 2, 1, 1, "shark", 1);
    expect(text, 2, 1, 1, "smell_left", 5);
}

TEST(smell_blocks_exactly_k_seconds) {
    /* Shark 1 goes up to (1, 1), and at second 2 wants the cell that shark 2 left. */
    expect("3 2 1  0 2 0  1 0 0  0 0 0  1 1  1 4 2 3  1 4 2 3  1 4 2 3  1 4 2 3 " RIGHTWARD, 2, 1,
           2, "shark", 1);
    expect("3 2 2  0 2 0  1 0 0  0 0 0  1 1  1 4 2 3  1 4 2 3  1 4 2 3  1 4 2 3 " RIGHTWARD, 2, 2,
           1, "shark", 1);
}

TEST(sharks_choose_at_once_and_the_lowest_id_stays) {
    const char *text = "3 4 5  0 4 0  2 0 3  0 1 0  1 1 1 1 " ANY RIGHTWARD LEFTWARD DOWNWARD;
    expect(text, 1, 2, 2, "shark", 1);
    expect(text, 1, 2, 2, "smell_owner", 1);
    expect_answer(text, 1);
}

TEST(the_smell_of_an_expelled_shark_stays) {
    const char *text = "3 3 5  1 0 2  0 0 0  0 0 3  1 1 1 " RIGHTWARD LEFTWARD LEFTWARD;
    expect(text, 2, 1, 3, "smell_owner", 2);
    expect(text, 2, 1, 3, "smell_left", 3);
}

TEST(sharks_on_different_colours_never_meet) {
    expect_answer("2 2 1  1 2  0 0  1 1 " ANY ANY, -1);
}

TEST(second_1000_is_in_time_and_no_later_one) {
#define SLOW_BOARD                                                                                 \
    "0 0 0  1 0 2  0 0 0  1 1  3 4 2 1  2 1 3 4  4 1 2 3  1 2 4 3  2 1 3 4  4 1 2 3  1 3 2 4  3 "  \
    "1 2 4"
    expect_answer("3 2 248 " SLOW_BOARD, 1000);
    expect_answer("3 2 252 " SLOW_BOARD, -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fish_moves_and_its_copy_appears_where_it_was),
        cmocka_unit_test(a_fish_turns_counter_clockwise_at_an_edge),
        cmocka_unit_test(a_fish_turns_away_from_the_shark),
        cmocka_unit_test(smell_blocks_two_rounds_and_then_goes),
        cmocka_unit_test(a_blocked_fish_stays_and_keeps_its_direction),
        cmocka_unit_test(the_shark_takes_the_largest_catch),
        cmocka_unit_test(ties_go_up_left_down_right),
        cmocka_unit_test(only_eaten_fish_leave_smell),
        cmocka_unit_test(a_cell_entered_twice_counts_once),
        cmocka_unit_test(sharks_mark_their_cells_at_the_start),
        cmocka_unit_test(a_shark_follows_the_priorities_of_its_facing_and_turns),
        cmocka_unit_test(a_free_cell_beats_own_smell),
        cmocka_unit_test(a_fenced_in_shark_returns_to_its_own_smell_and_renews_it),
        cmocka_unit_test(smell_blocks_exactly_k_seconds),
        cmocka_unit_test(sharks_choose_at_once_and_the_lowest_id_stays),
        cmocka_unit_test(the_smell_of_an_expelled_shark_stays),
        cmocka_unit_test(sharks_on_different_colours_never_meet),
        cmocka_unit_test(second_1000_is_in_time_and_no_later_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

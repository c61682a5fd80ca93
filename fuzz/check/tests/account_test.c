#include <string.h>

#include "check/cost.h"
#include "unit.h"

static void expect_account(const char *kind, const char *expected) {
    enum { COUNT = 300 };
    AUTO_BUFFER input = {0};
    char account[640];
    buffer_format(&input, "%d\n", COUNT);
    for (int i = 1; i <= COUNT; i++)
        if (strcmp(kind, "row") == 0)
            buffer_format(&input, "%d ", 7 * i);
        else if (strcmp(kind, "word") == 0)
            buffer_add_char(&input, 'a');
        else
            buffer_format(&input, "%d %d\n", strcmp(kind, "star") == 0 ? 1 : i, i + 1);
    give_account(input.data, account, sizeof account);
    if (!has_prefix(account, "Line 1: \"300\".\n") || !strstr(account, expected))
        assert_string_equal(account, expected);
}

TEST(a_long_input_is_told_by_its_shape) {
    expect_account("row", "Line 2: 300 values, rising multiples of 7 between 7 and 2100.");
    expect_account("word", "Line 2: 300 characters, all \"a\".");
    expect_account("path", "As edges, they make a path.");
    expect_account("star", "Lines 2 to 301: always 1; then rising numbers between 2 and 301. As "
                           "edges, they make a star.");
}

TEST(a_short_input_speaks_for_itself) {
    char account[640] = "x";
    give_account("3\n1 2 3\n", account, sizeof account);
    assert_string_equal(account, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_long_input_is_told_by_its_shape),
                                       cmocka_unit_test(a_short_input_speaks_for_itself)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

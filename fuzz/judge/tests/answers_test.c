#include <string.h>

#include "base/encoding.h"
#include "judge/answers.h"
#include "unit.h"

static struct error why;

static bool agree(const char *expected, const char *actual, struct comparison comparison) {
    return answers_agree(&(struct buffer){.data = (char *)expected, .length = strlen(expected)},
                         &(struct buffer){.data = (char *)actual, .length = strlen(actual)},
                         comparison, &why);
}

static const struct comparison TOKENS, LINES = {.spacing = BY_LINES}, EXACT = {.spacing = BY_BYTES};

TEST(each_spacing_is_stricter_than_the_last) {
    assert_true(agree("1 2\n", " 1\n2", TOKENS));
    assert_false(agree("1 2\n", "1\n2\n", LINES));
    assert_false(agree(" *\n", "*\n", LINES));
    assert_non_null(strstr(why.text, "--compare tokens"));
    assert_false(agree("1\n\n2\n", "1\n2\n", LINES));
    assert_true(agree("1 2\n3\n", "1 2 \r\n3\n\n", LINES));
    assert_false(agree("1 2\n", "1 2 \n", EXACT));
    assert_false(agree("1\n", "1", EXACT));
    assert_true(agree("1\r\n2\r\n", UTF8_BOM "1\n2\n", EXACT));
    assert_false(agree("1", "", TOKENS));
    assert_false(agree("", "1", TOKENS));
}

TEST(a_tolerance_is_for_real_numbers) {
    const struct comparison loose = {.tolerance = 1e-6};
    assert_true(agree("0.3333333 3 0", "3.333331e-1 3.0000001 -0", loose));
    assert_false(agree("10000000", "10000001", loose));
    assert_false(agree("00", "0", loose));
    assert_false(agree("07.30", "7.3", loose));
    assert_false(agree("00", "0", TOKENS));
    assert_null(strstr(why.text, "--tolerance"));
    assert_false(agree("16.0", "0x10", loose));
    assert_false(agree("1e999", "inf", loose));
    assert_false(agree("0.0", "", loose));
    assert_false(agree("0.33333", "0.333333", TOKENS));
    assert_non_null(strstr(why.text, "--tolerance"));
}

TEST(letter_case_counts_unless_it_is_waived) {
    assert_true(agree("YES", "Yes", (struct comparison){.ignores_case = true}));
    assert_false(agree("YES", "Yes", TOKENS));
    assert_non_null(strstr(why.text, "--ignore-case"));
    assert_false(agree("YES NO", "Yes Yes", TOKENS));
    assert_null(strstr(why.text, "--ignore-case"));
}

TEST(what_cannot_be_seen_is_spelt_out) {
    static const char *const lookalikes[][2] = {{"A\xE2\x80\x8B", "A\\u200B"},
                                                {"A\xC2\xA0", "A\\u00A0"},
                                                {"\xD0\x90", "\\u0410"},
                                                {"A\x01", "A\\u0001"},
                                                {"A\xFF", "A\\xFF"}};
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++) {
        assert_false(agree("A", lookalikes[i][0], TOKENS));
        REQUIRE(strstr(why.text, lookalikes[i][1]), "%s\n", why.text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_spacing_is_stricter_than_the_last),
        cmocka_unit_test(a_tolerance_is_for_real_numbers),
        cmocka_unit_test(letter_case_counts_unless_it_is_waived),
        cmocka_unit_test(what_cannot_be_seen_is_spelt_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include <string.h>

#include "base/encoding.h"
#include "base/escape.h"
#include "unit.h"

static void expect_text(struct buffer *buffer, const char *text) {
    assert_string_equal(buffer_text(buffer), text);
    buffer_free(buffer);
}

#define EXPECT_DECODED(bytes, text)                                                                \
    do {                                                                                           \
        struct buffer decoded = {0};                                                               \
        decode_text(bytes, sizeof(bytes) - 1, &decoded);                                           \
        expect_text(&decoded, text);                                                               \
    } while (0)

TEST(only_a_mark_changes_the_bytes_of_a_line) {
    EXPECT_DECODED("", "");
    EXPECT_DECODED("\xEF\xBB\xBFx\r\ny\rz\n", "x\ny\nz\n");
    EXPECT_DECODED("\xFF\xFEx\0\r\0\n\0", "x\n");
    EXPECT_DECODED("\xFE\xFF\0x\xC6\x08", "x예");
    EXPECT_DECODED("\xBF\xB9\xC1\xA6\r\n", "\xBF\xB9\xC1\xA6\n");
    EXPECT_DECODED("caf\xE9 ", "caf\xE9 ");
    assert_false(require_declared("\xFF\xFEx\0y", 5, "a", &(struct error){""}));
    assert_false(require_declared("x\0y\0", 4, "a", &(struct error){""}));
    assert_false(require_declared("\0x\0y", 4, "a", &(struct error){""}));
}

TEST(control_characters_and_broken_utf8_are_replaced) {
    struct buffer out = {0};
    const char text[] = "\x1B[2J\0\xC0\xAF\xED\xA0\x80\t예";
    add_printable(&out, text, sizeof text - 1);
    expect_text(&out, "�[2J������\t예");
}

TEST(markup_stays_text) {
    struct buffer out = {0};
    add_markup_text(&out, "<a b=\"'\">&\x01");
    expect_text(&out, "&lt;a b=&quot;&apos;&quot;&gt;&amp;�");
}

TEST(shell_words_are_quoted_only_where_needed) {
    struct buffer out = {0};
    add_shell_word(&out, "a/b.c");
    add_shell_word(&out, "");
    add_shell_word(&out, "it's $(x)");
    expect_text(&out, "a/b.c '' 'it'\\''s $(x)'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_mark_changes_the_bytes_of_a_line),
        cmocka_unit_test(control_characters_and_broken_utf8_are_replaced),
        cmocka_unit_test(markup_stays_text),
        cmocka_unit_test(shell_words_are_quoted_only_where_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

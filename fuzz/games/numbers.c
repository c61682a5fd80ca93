#include "games/numbers.h"

#include <ctype.h>
#include <glib.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/encoding.h"
#include "base/escape.h"

struct word {
    const char *start;
    size_t length; /* 0 at the end of the text */
};

/* White space, or what shows as nothing. */
static bool is_separator(gunichar c) {
    const gunichar dos_end_of_file = 0x1A;
    const gunichar next_line = 0x85;
    return g_unichar_isspace(c) || c == '\v' || c == dos_end_of_file || c == next_line ||
           g_unichar_type(c) == G_UNICODE_FORMAT;
}

void decode_numbers(const char *bytes, size_t size, struct buffer *text) {
    enum { WIDE_PLUS = 0xFF0B, WIDE_NINE = 0xFF19 };
    decode_text(bytes, size, text);
    char *kept = memchr(text->data, 0xEF, text->length); /* the first byte of each of those */
    for (const char *at = kept, *end = text->data + text->length; at && at < end;) {
        const gunichar wide = g_utf8_get_char_validated(at, end - at);
        const bool is_wide = wide >= WIDE_PLUS && wide <= WIDE_NINE;
        *kept++ = (char)(is_wide ? '+' + (int)(wide - WIDE_PLUS) : *at);
        at += is_wide ? strlen("＋") : 1;
    }
    if (kept)
        text->data[text->length = (size_t)(kept - text->data)] = '\0';
}

/* Moves past the characters that are blank, or past those that are not. */
static void skip(struct numbers *numbers, bool blanks) {
    while (numbers->next < numbers->end) {
        const bool is_usual = *numbers->next >= ' ' && *numbers->next < 0x7F;
        const gunichar character =
            is_usual ? (gunichar)*numbers->next
                     : g_utf8_get_char_validated(numbers->next, numbers->end - numbers->next);
        const bool is_wide = !is_usual && g_unichar_validate(character);
        if ((is_wide ? is_separator(character) : character == ' ') != blanks)
            return;
        numbers->next_line += character == '\n';
        numbers->next += is_wide ? g_unichar_to_utf8(character, NULL) : 1;
    }
}

static struct word next_word(struct numbers *numbers) {
    skip(numbers, true);
    const char *start = numbers->next;
    skip(numbers, false);
    if (numbers->next > start)
        numbers->line = numbers->next_line;
    return (struct word){.start = start, .length = (size_t)(numbers->next - start)};
}

/* A huge number comes out as one that is too large for an int. */
static bool word_value(struct word word, long long *value) {
    size_t first_digit = word.start[0] == '-' || word.start[0] == '+';
    *value = 0;
    for (size_t i = first_digit; i < word.length; i++) {
        if (!isdigit((unsigned char)word.start[i]))
            return false;
        if (*value <= INT_MAX)
            *value = *value * 10 + (word.start[i] - '0');
    }
    if (word.start[0] == '-')
        *value = -*value;
    return word.length > first_digit;
}

static bool starts_like_a_number(struct word word) {
    size_t first_digit = word.length > 1 && strchr("+-.", word.start[0]);
    return isdigit((unsigned char)word.start[first_digit]);
}

/* A title may start with a number too: it then goes on with words, or is a problem's number. */
static bool is_heading(struct word first, struct numbers line, bool has_more) {
    long long value = 0;
    if (!starts_like_a_number(first) ||
        (has_more && word_value(first, &value) && value > 9999 && numbers_on_line(&line) == 0))
        return true;
    int letters = 0;
    for (struct word word = first; word.length > 0; word = next_word(&line))
        for (size_t i = 0; i < word.length; i++)
            letters += isalpha((unsigned char)word.start[i]) || (word.start[i] & 0x80);
    return letters > 1;
}

void numbers_open(struct numbers *numbers, const char *text, size_t size, const char *source,
                  struct error *error) {
    *numbers = (struct numbers){.next = text,
                                .end = text + size,
                                .source = source,
                                .line = 1,
                                .next_line = 1,
                                .error = error};
    for (;;) {
        struct numbers ahead = *numbers;
        struct word word = next_word(&ahead);
        const char *line_end = memchr(ahead.next, '\n', (size_t)(ahead.end - ahead.next));
        struct numbers line = ahead;
        line.end = line_end;
        struct numbers below = ahead;
        below.next = line_end;
        if (word.length == 0 || !line_end || !is_heading(word, line, next_word(&below).length > 0))
            return;
        *numbers = ahead;
        numbers->next = line_end;
        numbers->heading_lines = ahead.line;
    }
}

int numbers_on_line(const struct numbers *numbers) {
    struct numbers ahead = *numbers;
    int count = next_word(&ahead).length > 0;
    for (int line = ahead.line; next_word(&ahead).length > 0 && ahead.line == line;)
        count++;
    return count;
}

bool numbers_fail(struct numbers *numbers, int line, const char *format, ...) {
    char cause[512];
    char heading[64] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (numbers->heading_lines)
        SET_TEXT(heading, " (text up to line %d was taken as a heading)", numbers->heading_lines);
    return fail(numbers->error, "%s:%d: %s%s", numbers->source, line, cause, heading);
}

static bool reject_word(struct numbers *numbers, struct word word, const char *rule) {
    const size_t longest = 24;
    AUTO_BUFFER shown = {0};
    add_printable(&shown, word.start, word.length < longest ? word.length : longest);
    numbers_fail(numbers, numbers->line, "%s, but found \"%s%s\"", rule, buffer_text(&shown),
                 word.length > longest ? "..." : "");
    return false;
}

bool numbers_take(struct numbers *numbers, const char *what, int item, int low, int high,
                  int *value) {
    struct word word = next_word(numbers);
    long long number = 0;
    if (word.length > 0 && word_value(word, &number) && number >= low && number <= high) {
        *value = (int)number;
        return true;
    }
    char name[128];
    const char *mark = strchr(what, '#');
    if (mark)
        SET_TEXT(name, "%.*s%d%s", (int)(mark - what), what, item, mark + 1);
    else
        SET_TEXT(name, "%s", what);
    if (word.length == 0)
        return numbers_fail(numbers, numbers->line, "the input ends before %s", name);
    if (!g_utf8_validate_len(word.start, word.length, NULL))
        return numbers_fail(numbers, numbers->line,
                            "%s has bytes that are not UTF-8: save the file as UTF-8", name);
    char rule[192];
    SET_TEXT(rule, "%s must be a whole number from %d to %d", name, low, high);
    return reject_word(numbers, word, rule);
}

bool numbers_take_index(struct numbers *numbers, const char *what, int item, int count,
                        uint8_t *index) {
    int value = 1;
    bool taken = numbers_take(numbers, what, item, 1, count, &value);
    *index = (uint8_t)(value - 1);
    return taken;
}

bool numbers_expect_end(struct numbers *numbers) {
    struct word word = next_word(numbers);
    return word.length == 0 ||
           reject_word(numbers, word, "extra text: the input should end after its last number");
}

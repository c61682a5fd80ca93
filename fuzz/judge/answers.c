#include "judge/answers.h"

#include <ctype.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"

const char *const spacing_names[] = {"tokens", "lines", "exact", NULL};

struct token {
    const char *blanks, *start, *end, *text_end;
    int line;
};

static struct token before_first_token(const struct buffer *text) {
    const char *start = buffer_text(text);
    return (struct token){.end = start + (has_prefix(start, UTF8_BOM) ? strlen(UTF8_BOM) : 0),
                          .text_end = start + text->length,
                          .line = 1};
}

static size_t length_of(struct token token) {
    return (size_t)(token.end - token.start);
}

static bool next_token(struct token *token) {
    for (token->blanks = token->start = token->end;
         token->start < token->text_end && isspace((unsigned char)*token->start); token->start++)
        token->line += *token->start == '\n';
    for (token->end = token->start;
         token->end < token->text_end && !isspace((unsigned char)*token->end);)
        token->end++;
    return token->end > token->start;
}

static bool is_made_of(struct token token, const char *characters) {
    return strspn(token.start, characters) == length_of(token);
}

static bool read_real(struct token token, double *value) {
    char *end = NULL;
    *value = is_made_of(token, G_CSET_DIGITS "+-.eE") ? strtod(token.start, &end) : 0;
    return end == token.end && isfinite(*value);
}

/* Such as 00 or 07.30: a code or a time, in which the zero counts. */
static bool is_padded(struct token token) {
    const char *digits = token.start + (*token.start == '-' || *token.start == '+');
    return digits + 1 < token.end && *digits == '0' && isdigit((unsigned char)digits[1]);
}

/* A real number may happen to be printed as an integer, but two integers are held to be exact. */
static bool same_token(struct token a, struct token b, struct comparison comparison) {
    double expected = 0;
    double actual = 0;
    if (length_of(a) == length_of(b) &&
        (memcmp(a.start, b.start, length_of(a)) == 0 ||
         (comparison.ignores_case && !memchr(a.start, 0, length_of(a)) &&
          g_ascii_strncasecmp(a.start, b.start, length_of(a)) == 0)))
        return true;
    if ((comparison.tolerance <= 0 && !comparison.reads_reals) || !length_of(a) || !length_of(b) ||
        !read_real(a, &expected) || !read_real(b, &actual))
        return false;
    if (comparison.tolerance <= 0)
        return fabs(actual - expected) <=
               max_double(comparison.absolute, comparison.relative * fabs(expected));
    if (is_padded(a) || is_padded(b))
        return false;
    if (is_made_of(a, G_CSET_DIGITS "+-") && is_made_of(b, G_CSET_DIGITS "+-"))
        return expected == 0 && actual == 0;
    return fabs(actual - expected) <=
           (comparison.tolerance + 1e-15) * max_double(1, fabs(expected));
}

/* The next blank before the token that counts, or the token's start. */
static const char *counted_blank(struct token token, const char *at, struct comparison comparison) {
    if (comparison.spacing == BY_BYTES)
        return at + (!comparison.minds_returns && at < token.start && has_prefix(at, "\r\n"));
    const char *line_end = memchr(at, '\n', (size_t)(token.start - at));
    if (!length_of(token))
        return token.start;
    return line_end ? line_end : at;
}

static bool same_blanks(struct token a, struct token b, struct comparison comparison) {
    for (; comparison.spacing != BY_TOKENS; a.blanks++, b.blanks++) {
        a.blanks = counted_blank(a, a.blanks, comparison);
        b.blanks = counted_blank(b, b.blanks, comparison);
        if (a.blanks == a.start || b.blanks == b.start || *a.blanks != *b.blanks)
            return a.blanks == a.start && b.blanks == b.start;
    }
    return true;
}

/* Spells out what the eye would miss; and if it is the character at `odd`, anything but ASCII. */
static void add_quoted(struct buffer *text, const char *at, const char *end, const char *odd) {
    enum { MAX_SHOWN = 40, LEAD_IN = 10 };
    const char *start = odd - at > MAX_SHOWN - LEAD_IN ? odd - LEAD_IN : at;
    while (start > at && (*start & 0xC0) == 0x80)
        start--;
    buffer_add_text(text, start > at ? "\"..." : "\"");
    for (at = start; at < end && at < start + MAX_SHOWN;) {
        const gunichar c = g_utf8_get_char_validated(at, end - at);
        const char *next = g_unichar_validate(c) ? g_utf8_next_char(at) : at + 1;
        if (c == '\n' || c == '\t')
            buffer_add_text(text, c == '\n' ? "\\n" : "\\t");
        else if (!g_unichar_validate(c))
            buffer_format(text, "\\x%02X", (unsigned char)*at);
        else if (!g_unichar_isprint(c) || g_unichar_iszerowidth(c) ||
                 (c > 127 &&
                  (g_unichar_isspace(c) || (at <= odd && odd < next && !g_unichar_iswide(c)))))
            buffer_format(text, "\\u%04X", c);
        else
            buffer_add(text, at, (size_t)(next - at));
        at = next;
    }
    buffer_add_text(text, at < end ? "...\"" : "\"");
}

static void describe(struct token right, struct token given, long number, bool is_in_blanks,
                     struct buffer *text) {
    const struct token tokens[] = {right, given};
    size_t shared = 0;
    while (!is_in_blanks && shared < min_size(length_of(right), length_of(given)) &&
           right.start[shared] == given.start[shared])
        shared++;
    buffer_format(text, "%s %ld, on line %d: expected ",
                  is_in_blanks ? "The blanks before token" : "Token", number,
                  length_of(right) ? right.line : given.line);
    for (int i = 0; i < 2; i++) {
        if (is_in_blanks)
            add_quoted(text, tokens[i].blanks, tokens[i].start, tokens[i].blanks);
        else if (length_of(tokens[i]))
            add_quoted(text, tokens[i].start, tokens[i].end, tokens[i].start + shared);
        else
            buffer_add_text(text, "nothing more");
        buffer_add_text(text, i ? "." : ", found ");
    }
}

/* It is the same for any order of the tokens. */
static uint64_t hash_of_tokens(const struct buffer *text) {
    uint64_t sum = 0;
    for (struct token token = before_first_token(text); next_token(&token);)
        sum += hash_bytes(token.start, length_of(token));
    return sum;
}

static const char *remedy(const struct buffer *expected, const struct buffer *actual,
                          struct comparison strict) {
    const double usual_tolerance = 1e-4;
    struct comparison loose = strict;
    loose.ignores_case = true;
    if (answers_agree(expected, actual, loose, NULL))
        return " Only the letter case differs, which --ignore-case allows.";
    loose = strict;
    loose.spacing = BY_TOKENS;
    if (answers_agree(expected, actual, loose, NULL))
        return " Only the spacing differs, which --compare tokens allows.";
    loose = strict;
    loose.tolerance = usual_tolerance;
    if (strict.tolerance <= 0 && !strict.reads_reals &&
        answers_agree(expected, actual, loose, NULL))
        return " Only real numbers differ, and by little, which --tolerance allows.";
    return hash_of_tokens(expected) == hash_of_tokens(actual)
               ? " Only the order differs. If several answers are right, give --checker."
               : "";
}

bool answers_agree(const struct buffer *expected, const struct buffer *actual,
                   struct comparison comparison, struct error *why) {
    struct token right = before_first_token(expected);
    struct token given = before_first_token(actual);
    for (long number = 1;; number++) {
        const bool has_more = next_token(&right);
        next_token(&given);
        const bool tokens_agree = same_token(right, given, comparison);
        if (tokens_agree && same_blanks(right, given, comparison)) {
            if (has_more)
                continue;
            return true;
        }
        AUTO_BUFFER text = {0};
        if (why)
            describe(right, given, number, tokens_agree, &text);
        return why && fail(why, "%s%s", text.data, remedy(expected, actual, comparison));
    }
}

enum reply accept_by_tokens(const struct problem *problem, const void *input,
                            const struct buffer *expected, const struct buffer *actual,
                            struct error *why) {
    (void)problem, (void)input;
    return answers_agree(expected, actual, (struct comparison){0}, why) ? REPLY_YES : REPLY_NO;
}

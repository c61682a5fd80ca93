#include "problems/answers.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"

struct token {
    const char *start, *end, *text_end;
    int line;
};

static bool next_token(struct token *token) {
    for (token->start = token->end;
         token->start < token->text_end && isspace((unsigned char)*token->start); token->start++)
        token->line += *token->start == '\n';
    for (token->end = token->start;
         token->end < token->text_end && !isspace((unsigned char)*token->end);)
        token->end++;
    return token->end > token->start;
}

static bool same_token(struct token a, struct token b, double tolerance) {
    if (a.end - a.start == b.end - b.start &&
        memcmp(a.start, b.start, (size_t)(a.end - a.start)) == 0)
        return true;
    char *a_end = NULL;
    char *b_end = NULL;
    const double expected = tolerance > 0 ? strtod(a.start, &a_end) : 0;
    const double actual = tolerance > 0 ? strtod(b.start, &b_end) : 0;
    return a_end == a.end && b_end == b.end && isfinite(expected) &&
           fabs(actual - expected) <= (tolerance + 1e-15) * max_double(1, fabs(expected));
}

/* Of long tokens, the part from just before they differ. */
static void add_token(struct buffer *text, struct token token, size_t shared) {
    const size_t skipped = shared > 30 ? shared - 10 : 0;
    const size_t length = (size_t)(token.end - token.start) - skipped;
    buffer_add_text(text, token.end == token.start ? "nothing more" : skipped ? "\"..." : "\"");
    add_printable(text, token.start + skipped, min_size(length, 40));
    buffer_add_text(text, token.end == token.start ? "" : length > 40 ? "...\"" : "\"");
}

bool answers_agree(const struct buffer *expected, const struct buffer *actual,
                   struct comparison comparison, struct error *why) {
    struct token right = {NULL, buffer_text(expected), buffer_text(expected) + expected->length, 1};
    struct token given = {NULL, buffer_text(actual), buffer_text(actual) + actual->length, 1};
    for (long number = 1;; number++) {
        const bool has_right = next_token(&right);
        const bool has_given = next_token(&given);
        if (!has_right && !has_given)
            return true;
        if (has_right && has_given && same_token(right, given, comparison.tolerance))
            continue;
        struct buffer text = {0};
        size_t shared = 0;
        while (right.start + shared < right.end && given.start + shared < given.end &&
               right.start[shared] == given.start[shared])
            shared++;
        buffer_format(&text, "Token %ld, on line %d: expected ", number,
                      has_right ? right.line : given.line);
        add_token(&text, right, shared);
        buffer_add_text(&text, ", found ");
        add_token(&text, given, shared);
        fail(why, "%s.", text.data);
        buffer_free(&text);
        return false;
    }
}

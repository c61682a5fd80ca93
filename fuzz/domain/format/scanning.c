/* The smallest parts of a format's text, and the place of a slip. */
#include <glib.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "domain/format/parser.h"

void complain(struct parser *parser, const char *cause, ...) {
    enum { CONTEXT = 20 };
    char told[200];
    va_list arguments;
    va_start(arguments, cause);
    vsnprintf(told, sizeof told, cause, arguments);
    va_end(arguments);
    int line = 1;
    const char *start = parser->text;
    for (const char *at = start; at < parser->at; at++)
        if (*at == '\n') {
            line++;
            start = at + 1;
        }
    const char *end = parser->at;
    while (end < parser->at + CONTEXT && g_ascii_isprint(*end))
        end++;
    const int column = (int)(parser->at - start) + 1;
    if (end > parser->at)
        fail(parser->error, "%s:%d:%d: at `%.*s`: %s", parser->source, line, column,
             (int)(end - parser->at), parser->at, told);
    else
        fail(parser->error, "%s:%d:%d: %s", parser->source, line, column, told);
    longjmp(parser->way_out, 1);
}

char peek(struct parser *parser) {
    parser->at += strspn(parser->at, " \t\r");
    if (*parser->at == '#')
        parser->at += strcspn(parser->at, "\n");
    while (parser->is_checktestdata && *parser->at && strchr("\n \t\r#", *parser->at))
        parser->at += *parser->at == '#' ? strcspn(parser->at, "\n") : 1;
    return *parser->at;
}

static bool is_in_name(char c) {
    return g_ascii_isalnum(c) || c == '_';
}

bool take_mark(struct parser *parser, const char *mark) {
    peek(parser);
    if (!has_prefix(parser->at, mark) ||
        (is_in_name(*mark) && is_in_name(parser->at[strlen(mark)])))
        return false;
    parser->at += strlen(mark);
    return true;
}

bool take_call(struct parser *parser, const char *function) {
    const char *before = parser->at;
    if (take_mark(parser, function) &&
        (parser->is_checktestdata ? peek(parser) : *parser->at) == '(')
        return take_mark(parser, "(");
    parser->at = before;
    return false;
}

void expect_mark(struct parser *parser, const char *mark) {
    if (!take_mark(parser, mark))
        complain(parser, "expected `%s`", mark);
}

struct spelling peek_name(struct parser *parser) {
    const bool is_number = g_ascii_isdigit(peek(parser));
    struct spelling name = {.start = parser->at, .length = 0};
    while (!is_number && is_in_name(name.start[name.length]))
        name.length++;
    return name;
}

struct spelling take_quoted(struct parser *parser) {
    if (peek(parser) != '"')
        complain(parser, "expected a text in double quotes");
    const struct spelling text = {.start = parser->at + 1,
                                  .length = (int)strcspn(parser->at + 1, "\"\n")};
    if (text.start[text.length] != '"' || text.length == 0)
        complain(parser, text.length ? "this quote is not closed" : "a text cannot be empty");
    parser->at += text.length + 2;
    return text;
}

void go_deeper(struct parser *parser) {
    if (++parser->depth > MAX_FORMAT_DEPTH)
        complain(parser, "a format nests at most %d deep", MAX_FORMAT_DEPTH);
}

struct numeral take_numeral(struct parser *parser) {
    struct numeral numeral = {0};
    bool is_past_point = false;
    bool overflows = false;
    if (!g_ascii_isdigit(peek(parser)))
        complain(parser, "expected a number");
    const char *at = parser->at;
    for (; g_ascii_isdigit(*at) || (*at == '.' && !is_past_point && g_ascii_isdigit(at[1])); at++) {
        numeral.digits += is_past_point;
        is_past_point |= *at == '.';
        if (*at != '.')
            overflows |= __builtin_mul_overflow(numeral.units, 10, &numeral.units) ||
                         __builtin_add_overflow(numeral.units, *at - '0', &numeral.units);
    }
    int exponent = 0;
    if (g_ascii_tolower(*at) == 'e' && g_ascii_isdigit(at[1]))
        for (at++; g_ascii_isdigit(*at); at++)
            exponent = min_int(10 * exponent + *at - '0', 100);
    for (numeral.digits -= exponent; numeral.digits < 0; numeral.digits++)
        overflows |= __builtin_mul_overflow(numeral.units, 10, &numeral.units);
    if (overflows)
        complain(parser, "a number must fit 64 bits; for more, use a pattern: /[1-9][0-9]{0,99}/");
    if (is_in_name(*at))
        complain(parser, "a number has only digits; for a product, write *");
    parser->at = at;
    return numeral;
}

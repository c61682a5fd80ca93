/* Parses the commands of checktestdata, as a second way to write a format. Its separators are
 * spelt out, so every value is bare. */
#include <glib.h>
#include <math.h>
#include <string.h>

#include "domain/format/parser.h"

static bool parse_command(struct parser *parser, struct node *parent, struct node ***place);

struct spelling take_escaped(struct parser *parser) {
    static const char escapes[] = "n\nt\tr\rb\b\"\"\\\\";
    struct format *format = parser->format;
    char *text = format->texts + format->text_bytes; /* which has room for all of the source */
    int length = 0;
    expect_mark(parser, "\"");
    while (*parser->at != '"') {
        const char *at = parser->at++;
        const char *escape = *at == '\\' && at[1] ? strchr(escapes, at[1]) : NULL;
        if (!*at) {
            parser->at = at;
            complain(parser, "this quote is not closed");
        } else if (*at == '\\' && at[1] == '\n') {
            parser->at++;
        } else if (escape && (escape - escapes) % 2 == 0) {
            text[length++] = escape[1];
            parser->at++;
        } else if (*at == '\\' && at[1] >= '0' && at[1] <= '7') {
            for (text[length] = 0; parser->at < at + 4 && *parser->at >= '0' && *parser->at <= '7';)
                text[length] = (char)(8 * text[length] + *parser->at++ - '0');
            length++;
        } else {
            text[length++] = *at;
        }
    }
    parser->at++;
    text[length] = '\0';
    format->text_bytes += length + 1;
    return (struct spelling){.start = text, .length = length};
}

static void parse_variable(struct parser *parser, struct node *node) {
    const struct spelling name = peek_name(parser);
    if (!name.length || !g_ascii_islower(*name.start))
        complain(parser, "expected the name of a variable");
    parser->at += name.length;
    node->index = parse_indices(parser);
    node->text = name;
}

/* After the terms that may speak of its earlier value. */
static void define(struct parser *parser, struct node *node) {
    if (node->text.length)
        define_name(parser, node->text, node);
}

static struct node *add_value(struct parser *parser, struct node *parent, struct node ***place,
                              enum node_kind kind) {
    struct node *value = add_node(parser, NODE_VALUE, parent, place);
    struct node **inside = &value->body;
    value->traits = IS_BARE;
    add_node(parser, kind, value, &inside);
    return value;
}

static void add_text(struct parser *parser, struct node *parent, struct node ***place,
                     struct spelling text) {
    struct node *word = add_value(parser, parent, place, NODE_WORD)->body;
    word->low = make_word(parser, word->text = text);
}

static void end_value(struct parser *parser, struct node *value) {
    if (take_mark(parser, ","))
        parse_variable(parser, value);
    if (value->body->kind == NODE_REAL && take_mark(parser, ",")) {
        value->traits |= take_mark(parser, "FIXED") ? IS_FIXED : 0;
        if (!(value->traits & IS_FIXED))
            complain(parser, "only FIXED is supported here");
    }
    expect_mark(parser, ")");
    define(parser, value);
}

/* A bound of a real is a plain real, or a term of integers. */
static const struct term *parse_real_bound(struct parser *parser, double *plain) {
    char *end = NULL;
    peek(parser);
    *plain = g_ascii_strtod(parser->at, &end);
    if (end == parser->at || !strchr(",)", end[strspn(end, " \t")]) || !isfinite(*plain))
        return parse_amount(parser);
    parser->at = end;
    return NULL;
}

static void parse_real(struct parser *parser, struct node *value, bool has_digits) {
    struct node *range = value->body;
    range->low = parse_real_bound(parser, &range->plain_low);
    expect_mark(parser, ",");
    range->high = parse_real_bound(parser, &range->plain_high);
    range->digits = -1;
    for (int i = 0; has_digits && i < 2; i++) {
        expect_mark(parser, ",");
        const int64_t digits = take_numeral(parser).units;
        *(i ? &range->digits : &range->least_digits) = (int)MIN(digits, MAX_FORMAT_BYTES);
    }
    end_value(parser, value);
}

static void parse_regex(struct parser *parser, struct node *value) {
    value->body->text = take_escaped(parser);
    GRegex *regex = g_regex_new(value->body->text.start, G_REGEX_RAW, 0, NULL);
    if (!regex)
        complain(parser, "the regular expression before this is malformed");
    g_regex_unref(regex);
    end_value(parser, value);
}

static void parse_commands(struct parser *parser, struct node *parent, struct node **place) {
    go_deeper(parser);
    while (parse_command(parser, parent, &place))
        continue;
    parser->depth--;
}

static void parse_loop(struct parser *parser, struct node *loop, bool has_counter) {
    struct node **separator = &loop->otherwise;
    loop->traits = IS_BARE;
    if (has_counter) {
        parse_variable(parser, loop);
        define(parser, loop);
        expect_mark(parser, ",");
    }
    loop->low = parse_condition(parser);
    go_deeper(parser);
    if (take_mark(parser, ",") && !parse_command(parser, loop, &separator))
        complain(parser, "expected a command");
    parser->depth--;
    expect_mark(parser, ")");
    parse_commands(parser, loop, &loop->body);
    expect_mark(parser, "END");
}

static void parse_if(struct parser *parser, struct node *node) {
    node->low = parse_condition(parser);
    expect_mark(parser, ")");
    parse_commands(parser, node, &node->body);
    if (take_mark(parser, "ELSE")) {
        struct node **place = &node->otherwise;
        struct node *other = add_node(parser, NODE_IF, node->parent, &place);
        other->low = make_number(parser, 1);
        parse_commands(parser, other, &other->body);
    }
    expect_mark(parser, "END");
}

static void parse_settings(struct parser *parser, struct node *parent, struct node ***place,
                           enum node_kind kind) {
    do {
        struct node *node = add_node(parser, kind, parent, place);
        parse_variable(parser, node);
        if (kind == NODE_SET) {
            expect_mark(parser, "=");
            node->low = parse_term(parser);
        }
        if (kind == NODE_SET || !(node->name = find_name(parser->format, node->text)))
            define(parser, node);
    } while (take_mark(parser, ","));
    expect_mark(parser, ")");
}

static void parse_assertion(struct parser *parser, struct node *parent, struct node ***place) {
    peek(parser);
    const char *start = parser->at;
    const struct term *condition = parse_condition(parser);
    add_condition(parser, parent, place, condition,
                  (struct spelling){.start = start, .length = (int)(parser->at - start)});
    expect_mark(parser, ")");
}

static bool parse_reading(struct parser *parser, struct node *parent, struct node ***place) {
    if (take_mark(parser, "SPACE")) {
        add_text(parser, parent, place, (struct spelling){.start = " ", .length = 1});
    } else if (take_mark(parser, "NEWLINE")) {
        add_text(parser, parent, place, (struct spelling){.start = "\n", .length = 1});
    } else if (take_call(parser, "STRING")) {
        add_text(parser, parent, place, take_escaped(parser));
        expect_mark(parser, ")");
    } else if (take_call(parser, "INT")) {
        struct node *value = add_value(parser, parent, place, NODE_RANGE);
        value->body->low = parse_bound(parser);
        expect_mark(parser, ",");
        value->body->high = parse_bound(parser);
        end_value(parser, value);
    } else if (take_call(parser, "FLOAT")) {
        parse_real(parser, add_value(parser, parent, place, NODE_REAL), false);
    } else if (take_call(parser, "FLOATP")) {
        parse_real(parser, add_value(parser, parent, place, NODE_REAL), true);
    } else if (take_call(parser, "REGEX")) {
        parse_regex(parser, add_value(parser, parent, place, NODE_REGEX));
    } else {
        return false;
    }
    return true;
}

/* Returns false if none is next. */
static bool parse_command(struct parser *parser, struct node *parent, struct node ***place) {
    static const char *const loops[] = {"REP", "REPI", "WHILE", "WHILEI"};
    for (size_t i = 0; i < COUNT_OF(loops); i++)
        if (take_call(parser, loops[i])) {
            parse_loop(parser, add_node(parser, i < 2 ? NODE_REPEAT : NODE_WHILE, parent, place),
                       i % 2);
            return true;
        }
    if (take_call(parser, "IF"))
        parse_if(parser, add_node(parser, NODE_IF, parent, place));
    else if (take_call(parser, "ASSERT"))
        parse_assertion(parser, parent, place);
    else if (take_call(parser, "SET"))
        parse_settings(parser, parent, place, NODE_SET);
    else if (take_call(parser, "UNSET"))
        parse_settings(parser, parent, place, NODE_UNSET);
    else if (take_mark(parser, "EOF"))
        add_node(parser, NODE_END, parent, place);
    else
        return parse_reading(parser, parent, place);
    return true;
}

void parse_checktestdata(struct parser *parser) {
    parse_commands(parser, NULL, &parser->format->first);
    if (peek(parser))
        complain(parser, "expected a command of checktestdata");
}

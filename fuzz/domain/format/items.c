/* Parses what follows the colon of a value: ranges, words and patterns, and their traits. */
#include <glib.h>
#include <string.h>

#include "domain/format/parser.h"

enum { MAX_REAL_DIGITS = 9 };

struct node *add_node(struct parser *parser, enum node_kind kind, struct node *parent,
                      struct node ***place) {
    struct format *format = parser->format;
    if (format->node_count == MAX_NODES)
        complain(parser, "a format has at most %d parts", MAX_NODES);
    struct node *node = **place = &format->nodes[format->node_count++];
    *node = (struct node){.kind = kind, .parent = parent};
    *place = &node->next;
    return node;
}

void define_name(struct parser *parser, struct spelling text, struct node *source) {
    struct format *format = parser->format;
    source->name = find_name(format, text);
    if (!source->name && format->name_count + 1 < MAX_NAMES)
        format->names[format->name_count + 1] = (struct name){0};
    if (!source->name && format->name_count + 1 == MAX_NAMES)
        complain(parser, "a format has at most %d names", MAX_NAMES - 1);
    source->name = source->name ? source->name : ++format->name_count;
    const bool holds_integer = source->kind == NODE_SET
                                   ? !source->low->is_text
                                   : source->kind != NODE_VALUE || source->body->kind == NODE_RANGE;
    if (format->names[source->name].early_use && !holds_integer) {
        parser->at = format->names[source->name].early_use;
        complain(parser, "only an integer can be used above the line that sets it");
    }
    format->names[source->name] = (struct name){.text = text, .source = source};
}

unsigned parse_traits(struct parser *parser, unsigned allowed) {
    /* In the order of their bits. */
    static const char *const words[] = {"distinct", "sorted",  "fixed",   "connected",
                                        "directed", "acyclic", "ordered", "loops",
                                        "repeats",  "from0",   "balanced"};
    const char *before = parser->at;
    for (unsigned i = 0; i < COUNT_OF(words); i++) {
        if (!take_mark(parser, words[i]))
            continue;
        if (allowed >> i & 1)
            return 1U << i | parse_traits(parser, allowed & ~(1U << i));
        parser->at = before + strspn(before, " \t");
        complain(parser, "`%s` does not apply here", words[i]);
    }
    return 0;
}

static unsigned char take_character(struct parser *parser) {
    if (*parser->at == '\\' && g_ascii_isalnum(*++parser->at))
        complain(parser, "a pattern has no such class; list the characters, as in [0-9]");
    if (!g_ascii_isprint(*parser->at))
        complain(parser, *parser->at && *parser->at != '\n' ? "a pattern takes only plain ASCII"
                                                            : "this pattern is not closed");
    return (unsigned char)*parser->at++;
}

static void pass_set(struct parser *parser) {
    parser->at += 1 + (parser->at[1] == '^');
    if (*parser->at == ']')
        complain(parser, "a set cannot be empty");
    while (*parser->at != ']') {
        const unsigned char first = take_character(parser);
        if (*parser->at != '-' || parser->at[1] == ']')
            continue;
        parser->at++;
        if (take_character(parser) < first)
            complain(parser, "the range before this runs backwards");
    }
    parser->at++;
}

/* Ends the piece that began at `*start` here, with the number that follows if it has one. */
static void add_piece(struct parser *parser, struct node *pattern, struct node ***place,
                      const char **start, bool has_number) {
    struct node *piece = add_node(parser, NODE_PIECE, pattern, place);
    piece->text = (struct spelling){.start = *start, .length = (int)(parser->at - *start)};
    piece->low = has_number ? parse_amount(parser) : NULL;
    pattern->traits |= memchr(*start, ' ', (size_t)piece->text.length) ? HAS_SPACES : 0;
    *start = parser->at;
}

/* As testlib has them, but that counts are expressions, and that what testlib would misread is
 * refused. */
static void parse_pattern(struct parser *parser, struct node *pattern) {
    struct node **place = &pattern->body;
    const char *start = parser->at;
    do {
        if (*parser->at == '/' || *parser->at == '|')
            complain(parser, "a pattern cannot be empty");
        while (*parser->at != '/' && *parser->at != '|') {
            if (*parser->at && strchr("(){}*+?^$", *parser->at))
                complain(parser,
                         "a pattern is sets or characters, each with one count, and has no "
                         "groups; write \\%c for this character",
                         *parser->at);
            if (*parser->at == '[')
                pass_set(parser);
            else
                take_character(parser);
            if (*parser->at != '{') {
                parser->at += *parser->at && strchr("*+?", *parser->at);
                continue;
            }
            parser->at++;
            add_piece(parser, pattern, &place, &start, true);
            if (take_mark(parser, ","))
                add_piece(parser, pattern, &place, &start, true);
            expect_mark(parser, "}");
        }
    } while (*parser->at++ == '|');
    parser->at--;
    add_piece(parser, pattern, &place, &start, false);
    parser->at++;
}

static bool real_is_next(struct parser *parser) {
    peek(parser);
    return g_regex_match_simple("^(-?\\d+(e\\d+)? *\\.\\. *)?-?\\d+\\.\\d+(?![\\deE])", parser->at,
                                G_REGEX_RAW, 0);
}

static void parse_real(struct parser *parser, struct node *range) {
    struct numeral bounds[2];
    for (int i = 0; i < 2; i++) {
        if (i > 0)
            expect_mark(parser, "..");
        const bool is_negative = take_mark(parser, "-");
        bounds[i] = take_numeral(parser);
        bounds[i].units *= is_negative ? -1 : 1;
    }
    range->digits = max_int(bounds[0].digits, bounds[1].digits);
    for (int i = 0; i < 2; i++)
        for (; bounds[i].digits < range->digits; bounds[i].digits++)
            if (__builtin_mul_overflow(bounds[i].units, 10, &bounds[i].units))
                complain(parser, "this real has too many digits");
    if (range->digits > MAX_REAL_DIGITS)
        complain(parser, "a real has at most %d digits after its point", MAX_REAL_DIGITS);
    range->kind = NODE_REAL;
    range->low = make_number(parser, bounds[0].units);
    range->high = make_number(parser, bounds[1].units);
}

static void parse_alternative(struct parser *parser, struct node *node) {
    peek(parser);
    const char *start = parser->at;
    if (take_mark(parser, "/")) {
        node->kind = NODE_PATTERN;
        parse_pattern(parser, node);
    } else if (*start == '"') {
        node->kind = NODE_WORD;
        node->low = make_word(parser, node->text = take_quoted(parser));
    } else if (real_is_next(parser)) {
        parse_real(parser, node);
    } else {
        node->low = parse_bound(parser);
        node->high = take_mark(parser, "..") ? parse_bound(parser) : node->low;
    }
    if (node->high && node->low->kind == TERM_NUMBER && node->high->kind == TERM_NUMBER &&
        node->low->number > node->high->number) {
        parser->at = start;
        complain(parser, "this range is empty; the low bound comes first");
    }
}

static void parse_permutation(struct parser *parser, struct node *value, const struct term *count) {
    struct node **place = &value->body;
    struct node *range = add_node(parser, NODE_RANGE, value, &place);
    if (!count)
        complain(parser, "a permutation is a row, as in p[n]:permutation");
    const bool is_from_zero = parse_traits(parser, IS_FROM_ZERO) != 0;
    range->low = make_number(parser, !is_from_zero);
    range->high = is_from_zero ? combine(parser, TERM_MINUS, count, make_number(parser, 1)) : count;
    value->traits |= IS_DISTINCT;
}

void parse_alternatives(struct parser *parser, struct node *value, const struct term *count) {
    struct node **place = &value->body;
    if (take_mark(parser, "permutation")) {
        parse_permutation(parser, value, count);
        return;
    }
    do {
        struct node *node = add_node(parser, NODE_RANGE, value, &place);
        parse_alternative(parser, node);
        if (node != value->body && (node->kind != value->body->kind || node->kind == NODE_REAL ||
                                    node->kind == NODE_PATTERN))
            complain(parser, "alternatives are all integers, or all texts in quotes");
    } while (take_mark(parser, "|"));
    const enum node_kind kind = value->body->kind;
    const bool may_sort =
        kind == NODE_RANGE && !value->body->next && !(value->traits & IS_OF_MATRIX);
    const unsigned of_others =
        IS_DISTINCT | (may_sort ? IS_SORTED : 0U) | (kind == NODE_PATTERN ? IS_BALANCED : 0U);
    value->traits |= parse_traits(parser, kind == NODE_REAL ? IS_FIXED : of_others);
    if (value->count && (value->body->traits & HAS_SPACES))
        complain(parser, "a pattern with a space takes the rest of its line, so it makes no row");
}

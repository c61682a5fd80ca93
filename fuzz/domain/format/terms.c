/* Parses a format's expressions. */
#include <glib.h>
#include <math.h>
#include <string.h>

#include "domain/format/parser.h"

enum level { OF_OR, OF_AND, OF_COMPARISON, OF_SUM, OF_PRODUCT, OF_POWER };

static const struct infix {
    const char *mark;
    enum term_kind kind;
    enum level level;
} INFIXES[] = {{"or", TERM_OR, OF_OR},
               {"||", TERM_OR, OF_OR},
               {"and", TERM_AND, OF_AND},
               {"&&", TERM_AND, OF_AND},
               {"==", TERM_EQUAL, OF_COMPARISON},
               {"!=", TERM_UNEQUAL, OF_COMPARISON},
               {"<=", TERM_AT_MOST, OF_COMPARISON},
               {">=", TERM_AT_LEAST, OF_COMPARISON},
               {"≠", TERM_UNEQUAL, OF_COMPARISON},
               {"≤", TERM_AT_MOST, OF_COMPARISON},
               {"≥", TERM_AT_LEAST, OF_COMPARISON},
               {"<", TERM_LESS, OF_COMPARISON},
               {">", TERM_MORE, OF_COMPARISON},
               {"+", TERM_PLUS, OF_SUM},
               {"-", TERM_MINUS, OF_SUM},
               {"−", TERM_MINUS, OF_SUM},
               {"**", TERM_POWER, OF_POWER},
               {"*", TERM_TIMES, OF_PRODUCT},
               {"·", TERM_TIMES, OF_PRODUCT},
               {"⋅", TERM_TIMES, OF_PRODUCT},
               {"×", TERM_TIMES, OF_PRODUCT},
               {"/", TERM_QUOTIENT, OF_PRODUCT},
               {"%", TERM_REMAINDER, OF_PRODUCT},
               {"^", TERM_POWER, OF_POWER}};

static const struct term *add_term(struct parser *parser, struct term term) {
    struct format *format = parser->format;
    term.size = 1 + (term.left ? term.left->size : 0) + (term.right ? term.right->size : 0);
    if (format->term_count == MAX_TERMS || term.size > MAX_TERMS)
        complain(parser, "a format has at most %d numbers, names and operators", MAX_TERMS);
    format->terms[format->term_count] = term;
    return &format->terms[format->term_count++];
}

const struct term *make_number(struct parser *parser, int64_t number) {
    return add_term(parser, (struct term){.kind = TERM_NUMBER, .number = number});
}

const struct term *make_word(struct parser *parser, struct spelling text) {
    return add_term(parser, (struct term){.kind = TERM_WORD,
                                          .number = value_of_text(text.start, (size_t)text.length),
                                          .is_text = true});
}

const struct term *combine(struct parser *parser, enum term_kind kind, const struct term *left,
                           const struct term *right) {
    if (left->is_text != right->is_text ||
        (left->is_text && kind != TERM_EQUAL && kind != TERM_UNEQUAL))
        complain(parser,
                 "a text can only be compared with a text, by == or !=; len() is its length");
    if (kind == TERM_MINUS && left->kind == TERM_NUMBER && right->kind == TERM_NUMBER &&
        left->number >= 0 && right->number >= 0)
        return make_number(parser, left->number - right->number);
    return add_term(parser, (struct term){.kind = kind, .left = left, .right = right});
}

int find_name(const struct format *format, struct spelling text) {
    for (int i = 1; i <= format->name_count; i++)
        if (format->names[i].text.length == text.length &&
            memcmp(format->names[i].text.start, text.start, (size_t)text.length) == 0)
            return i;
    return 0;
}

static int declare(struct parser *parser, struct spelling text) {
    static struct node unset = {.kind = NODE_UNSET};
    define_name(parser, text, &unset);
    return unset.name;
}

static const struct node *loop_around(const struct node *node) {
    do
        node = node->parent;
    while (node && node->kind != NODE_REPEAT && node->kind != NODE_GRAPH);
    return node;
}

/* It starts anew in each turn of the loop that the term and the name are both in. A number that has
 * only one value there has nothing to gather, so its total runs on. */
static const struct total *add_total(struct parser *parser, struct total total) {
    struct format *format = parser->format;
    const struct node *source = format->names[total.name].source;
    for (total.loop = parser->loop; total.loop; total.loop = loop_around(total.loop)) {
        const struct node *own = loop_around(source);
        while (own && own != total.loop)
            own = loop_around(own);
        if (own)
            break;
    }
    if (total.kind != TERM_COUNT && !source->count && loop_around(source) == total.loop)
        total.loop = NULL;
    if (format->total_count == MAX_TOTALS)
        complain(parser, "a format has at most %d sums, counts and extremes", MAX_TOTALS);
    format->totals[format->total_count] = total;
    return &format->totals[format->total_count++];
}

static const struct term *finish_total(struct parser *parser, enum term_kind kind, int name,
                                       bool is_text) {
    struct total total = {.kind = kind, .name = name};
    if (kind != TERM_SUM && is_text != (kind == TERM_COUNT))
        complain(parser, is_text
                             ? "a text has no least or largest value"
                             : "count() takes a text and its characters, as in count(s, \"ab\")");
    if (kind == TERM_COUNT) {
        expect_mark(parser, ",");
        total.characters = take_quoted(parser);
    }
    return add_term(parser,
                    (struct term){.kind = kind, .number = name, .total = add_total(parser, total)});
}

static int look_up_name(struct parser *parser, struct spelling text) {
    int name = find_name(parser->format, text);
    if (!text.length)
        complain(parser, "expected a number or a name");
    if (!name && parser->is_checktestdata) { /* a later line of its loop may set it */
        name = declare(parser, text);
        parser->format->names[name].early_use = parser->at;
    }
    if (!name)
        complain(parser, "%.*s has no value yet; to give it one, write its bounds, as in %.*s:1..9",
                 min_int(text.length, 30), text.start, min_int(text.length, 30), text.start);
    return name;
}

static const struct term *parse_name(struct parser *parser, enum term_kind kind) {
    const struct spelling text = peek_name(parser);
    const int name = look_up_name(parser, text);
    const struct node *source = parser->format->names[name].source;
    const enum node_kind holds = source->kind == NODE_VALUE ? source->body->kind : NODE_RANGE;
    const bool is_text = holds == NODE_WORD || holds == NODE_PATTERN || holds == NODE_REGEX ||
                         (source->kind == NODE_SET && source->low->is_text);
    if (holds == NODE_REAL)
        complain(parser, "a real number cannot be used in an expression");
    if (kind == TERM_LENGTH && (!is_text || source->count))
        complain(parser, "len() takes the name of one text");
    parser->at += text.length;
    if (kind >= TERM_SUM && kind <= TERM_LARGEST)
        return finish_total(parser, kind, name, is_text);
    const struct term *cell = parser->is_checktestdata ? parse_indices(parser) : NULL;
    if (cell)
        return add_term(parser,
                        (struct term){.kind = kind == TERM_NAME ? TERM_CELL : TERM_CELL_LENGTH,
                                      .number = name,
                                      .left = cell,
                                      .is_text = is_text && kind == TERM_NAME});
    if (kind != TERM_NAME || !(source->count || (is_text && *parser->at == '[')))
        return add_term(
            parser,
            (struct term){.kind = kind, .number = name, .is_text = is_text && kind == TERM_NAME});
    if (!take_mark(parser, "["))
        complain(parser, "a row needs an index, from 1, or sum()");
    const struct term *index = parse_amount(parser);
    expect_mark(parser, "]");
    if (*parser->at == '[' || (source->traits & IS_OF_MATRIX))
        complain(parser, "only a row or a text has an index; write the rows as n times i { ... }");
    return add_term(parser, (struct term){.kind = source->count ? TERM_ELEMENT : TERM_CHARACTER,
                                          .number = name,
                                          .left = index,
                                          .is_text = is_text});
}

const struct term *parse_indices(struct parser *parser) {
    const struct term *list = NULL;
    if (!take_mark(parser, "["))
        return NULL;
    do
        list = add_term(
            parser, (struct term){.kind = TERM_INDEX, .left = parse_amount(parser), .right = list});
    while (take_mark(parser, ","));
    expect_mark(parser, "]");
    return list;
}

/* An array that has no values yet may be asked about. */
static int take_array(struct parser *parser) {
    const struct spelling text = peek_name(parser);
    const int name = find_name(parser->format, text);
    if (!text.length)
        complain(parser, "expected the name of an array");
    parser->at += text.length;
    return name ? name : declare(parser, text);
}

/* As parse_bracketed. */
static const struct term *parse_test(struct parser *parser) {
    const struct term *term = NULL;
    if (take_call(parser, "STRLEN"))
        return parse_name(parser, TERM_LENGTH);
    if (take_call(parser, "MATCH"))
        return add_term(
            parser, (struct term){.kind = TERM_MATCH,
                                  .number = take_escaped(parser).start - parser->format->texts});
    if (take_call(parser, "INARRAY")) {
        term = parse_term(parser);
        expect_mark(parser, ",");
        return add_term(
            parser,
            (struct term){.kind = TERM_IN_ARRAY, .number = take_array(parser), .left = term});
    }
    for (bool goes_on = take_call(parser, "UNIQUE"); goes_on; goes_on = take_mark(parser, ","))
        term = add_term(
            parser,
            (struct term){.kind = TERM_UNIQUE, .number = take_array(parser), .right = term});
    return term;
}

static bool is_lone_name_next(struct parser *parser) {
    const struct spelling name = peek_name(parser);
    const char *after = name.start + name.length;
    return name.length && after[strspn(after, " ")] == ')';
}

/* An amount is added whenever its last name gets a value. */
static const struct term *parse_sum(struct parser *parser) {
    if (is_lone_name_next(parser))
        return parse_name(parser, TERM_SUM);
    const struct term *amount = parse_amount(parser);
    const struct term *use = latest_use(parser->format, amount);
    if (!use || use->kind != TERM_NAME ||
        parser->format->names[use->number].source->kind != NODE_VALUE)
        complain(parser, "sum() takes a name, or an amount of single integers such as n * m");
    const struct total total = {.kind = TERM_SUM, .name = (int)use->number, .amount = amount};
    return add_term(
        parser,
        (struct term){.kind = TERM_SUM, .number = use->number, .total = add_total(parser, total)});
}

/* Of several amounts; or with `of_name`, of all the values of one name. */
static const struct term *parse_extreme(struct parser *parser, enum term_kind kind,
                                        enum term_kind of_name) {
    if (of_name && is_lone_name_next(parser))
        return parse_name(parser, of_name);
    const struct term *term = parse_amount(parser);
    do {
        expect_mark(parser, ",");
        term = combine(parser, kind, term, parse_amount(parser));
    } while (peek(parser) == ',');
    return term;
}

/* Returns NULL if nothing that ends with a bracket is next. */
static const struct term *parse_bracketed(struct parser *parser) {
    if (take_mark(parser, "("))
        return parse_condition(parser);
    if (parser->is_checktestdata)
        return parse_test(parser);
    if (take_call(parser, "sum"))
        return parse_sum(parser);
    if (take_call(parser, "len"))
        return parse_name(parser, TERM_LENGTH);
    if (take_call(parser, "min"))
        return parse_extreme(parser, TERM_MIN, TERM_LEAST);
    if (take_call(parser, "max"))
        return parse_extreme(parser, TERM_MAX, TERM_LARGEST);
    if (take_call(parser, "gcd"))
        return parse_extreme(parser, TERM_GCD, 0);
    if (take_call(parser, "count"))
        return parse_name(parser, TERM_COUNT);
    if (!take_call(parser, "abs"))
        return NULL;
    const struct term *term = parse_amount(parser);
    return combine(parser, TERM_MAX, term,
                   combine(parser, TERM_MINUS, make_number(parser, 0), term));
}

static const struct term *parse_from(struct parser *parser, int level);

static const struct term *parse_operand(struct parser *parser) {
    static const char least[] = "-9223372036854775808";
    if (peek(parser) && has_prefix(parser->at, least) &&
        !g_ascii_isalnum(parser->at[sizeof least - 1]) && take_mark(parser, least))
        return make_number(parser, INT64_MIN);
    if (take_mark(parser, "-") || take_mark(parser, "−"))
        return combine(parser, TERM_MINUS, make_number(parser, 0), parse_from(parser, OF_POWER));
    if (parser->is_checktestdata && take_mark(parser, "ISEOF"))
        return add_term(parser, (struct term){.kind = TERM_AT_END});
    if (take_mark(parser, parser->is_checktestdata ? "!" : "not"))
        return combine(parser, TERM_EQUAL, make_number(parser, 0),
                       parse_from(parser, parser->is_checktestdata ? OF_OR : OF_COMPARISON));
    if (peek(parser) == '"')
        return make_word(parser, (parser->is_checktestdata ? take_escaped : take_quoted)(parser));
    if (g_ascii_isdigit(peek(parser))) {
        const struct numeral numeral = take_numeral(parser);
        if (numeral.digits)
            complain(parser, "the bounds of a real are plain numbers, as in 0.00..9.99");
        return make_number(parser, numeral.units);
    }
    const struct term *term = parse_bracketed(parser);
    if (!term)
        return parse_name(parser, TERM_NAME);
    expect_mark(parser, ")");
    return term;
}

static const struct infix *take_infix(struct parser *parser, int level) {
    for (size_t i = 0; i < COUNT_OF(INFIXES); i++)
        if ((int)INFIXES[i].level >= level &&
            !(parser->is_checktestdata && strcmp(INFIXES[i].mark, "**") == 0) &&
            take_mark(parser, INFIXES[i].mark))
            return &INFIXES[i];
    return NULL;
}

/* Comparisons chain, as in 1 <= a < b. */
static const struct term *parse_from(struct parser *parser, int level) {
    go_deeper(parser);
    const struct term *term = parse_operand(parser);
    const struct term *compared = NULL;
    for (const struct infix *infix; (infix = take_infix(parser, level));) {
        /* checktestdata reads `and` and `or` alike, and those and powers from the left. */
        const int tighter = (int)infix->level + 1;
        const struct term *right =
            parse_from(parser, parser->is_checktestdata ? max_int(tighter, OF_COMPARISON)
                                                        : min_int(tighter, OF_POWER));
        term = compared && infix->level == OF_COMPARISON
                   ? combine(parser, TERM_AND, term, combine(parser, infix->kind, compared, right))
                   : combine(parser, infix->kind, term, right);
        compared = infix->level == OF_COMPARISON ? right : NULL;
    }
    parser->depth--;
    return term;
}

static const struct term *require_number(struct parser *parser, const struct term *term) {
    if (term->is_text)
        complain(parser, "a number was expected before this, not a text");
    return term;
}

const struct term *parse_term(struct parser *parser) {
    return parse_from(parser, OF_OR);
}

const struct term *parse_condition(struct parser *parser) {
    return require_number(parser, parse_term(parser));
}

/* NAN if it depends on the input. */
static long double constant_of(const struct term *term) {
    if (term->kind == TERM_NUMBER)
        return (long double)term->number;
    if (term->kind < TERM_PLUS)
        return NAN;
    const long double a = constant_of(term->left);
    const long double b = constant_of(term->right);
    const long double results[] = {a + b, a - b, a * b, truncl(a / b), fmodl(a, b), powl(a, b)};
    return term->kind <= TERM_POWER && !isnan(a + b) ? results[term->kind - TERM_PLUS] : NAN;
}

const struct term *parse_bound(struct parser *parser) {
    peek(parser);
    const char *start = parser->at;
    const struct term *term = parse_amount(parser);
    if (constant_of(term) < (long double)INT64_MIN || constant_of(term) > (long double)INT64_MAX) {
        parser->at = start;
        complain(parser, "a bound must fit 64 bits");
    }
    return term;
}

const struct term *parse_amount(struct parser *parser) {
    return require_number(parser, parse_from(parser, OF_SUM));
}

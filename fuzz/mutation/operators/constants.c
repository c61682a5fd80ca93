/* Numbers, characters and strings as the source spells them. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "mutation/operators/table.h"

static long value_of(const struct edits *edits, const struct node *node) {
    long value = 0;
    read_integer(edits->outline, node, &value);
    return value;
}

static void offer_integer(struct edits *edits, double extra, const struct node *node, long value) {
    const bool follows_minus =
        reads(edits->outline, token_at(edits->outline, node->span.start)[-1], "-");
    const struct dialect *dialect = edits->outline->dialect;
    const char *text = text_of(edits, node);
    const char *suffix = text + strcspn(text, "lL");
    const bool is_too_large =
        dialect->is_typed && !dialect->tests_numbers && !*suffix && labs(value) > INT32_MAX;
    const bool is_idle_divisor =
        labs(value) <= 1 && node->previous && node->previous->operation == REMAINDER;
    if (!is_too_large && !is_idle_divisor)
        offer(edits, extra, node->span, value < 0 && follows_minus ? "(%ld%s)" : "%ld%s", value,
              suffix);
}

static int count_of_constant(const struct outline *outline, long value) {
    int count = 0;
    long known = 0;
    FOR_PARTS (node, outline->nodes)
        count +=
            node->kind == NODE_LITERAL && read_integer(outline, node, &known) && known == value;
    return count;
}

/* A test for zero is seldom wrong, and nor is a size that the author has in many places. */
static void offer_neighbour(struct edits *edits, const struct node *node, long value) {
    enum { SMALLEST_SIZE = 4 };
    const long old = value_of(edits, node);
    const bool is_size = old >= SMALLEST_SIZE && !(places_of(edits->outline, node) & AT_ENTRY) &&
                         count_of_constant(edits->outline, old) > 2;
    offer_integer(edits,
                  plus(old == 0 && does(node->parent, EQUALITY), STEP) +
                      plus(is_size && count_of_constant(edits->outline, value) == 0, LEAP),
                  node, value);
}

static void shift(struct edits *edits, const struct node *node) {
    offer_neighbour(edits, node, value_of(edits, node) + edits->maker->amount);
    offer_neighbour(edits, node, value_of(edits, node) - edits->maker->amount);
}

static void set(struct edits *edits, const struct node *node) {
    offer_neighbour(edits, node, edits->maker->amount);
}

static void multiply(struct edits *edits, const struct node *node) {
    offer_neighbour(edits, node, value_of(edits, node) * edits->maker->amount);
}

static void drop_digit(struct edits *edits, const struct node *node) {
    if (value_of(edits, node) % 10 == 0)
        offer_neighbour(edits, node, value_of(edits, node) / 10);
}

/* Both ends of a range, or a division and the product that undoes it. */
static void change_with_twin(struct edits *edits, const struct node *node) {
    const struct outline *outline = edits->outline;
    const long old = value_of(edits, node);
    const long values[] = {old + 1, old - 1, old * 10};
    const struct node *twin = node->after;
    while (twin < outline->nodes->after && !spans_read_alike(outline, twin->span, node->span) &&
           is_near(twin, node, CLOSE_BYTES))
        twin++;
    if (old < 2 || twin == outline->nodes->after ||
        !spans_read_alike(outline, twin->span, node->span))
        return;
    for (size_t i = 0; i < COUNT_OF(values) && values[i] <= INT32_MAX; i++) {
        const char *text = phrase(edits, "%ld", values[i]);
        offer_splices(edits, TIE * (double)i, (struct splice){.span = node->span, .text = text},
                      (struct splice){.span = twin->span, .text = text});
    }
}

/* A template brings along the modulus of the last contest. */
static void use_other_modulus(struct edits *edits, const struct node *node) {
    g_auto(GStrv) words = g_strsplit_set(text_of(edits, node), " _'lL", 0);
    g_autofree char *text = g_strjoinv("", words);
    if (is_word_of(text, "1000000007 10**9+7 (int)1e9+7 int(1e9)+7"))
        offer(edits, 0, node->span, "998244353");
    else if (strcmp(text, "998244353") == 0)
        offer(edits, 0, node->span, "1000000007");
}

/* The first value of a greatest. */
static void start_low(struct edits *edits, const struct node *node) {
    const enum node_kind parent = node->parent->kind;
    if ((node->role >= ROLE_VALUE && parent != NODE_EXPRESSION) || parent == NODE_ASSIGN ||
        parent == NODE_LIST)
        offer_integer(edits, plus(value_of(edits, node) != 0, LEAP + STEP), node,
                      edits->maker->amount);
}

/* Another constant of the source, or the last index below it. */
static void borrow_constant(struct edits *edits, const struct node *node) {
    enum { LARGEST_STEP = 4 };
    long known = 0;
    FOR_PARTS (other, edits->outline->nodes)
        if (read_integer(edits->outline, other, &known) && other->parent->kind != NODE_LIST) {
            const bool is_close =
                node->parent->kind != NODE_INDEX && is_near(node, other, CLOSE_BYTES);
            offer_integer(edits, plus(!is_close, 2 * STEP), node, known);
            offer_integer(edits, plus(!is_close || known <= LARGEST_STEP, LEAP + STEP), node,
                          known - 1);
        }
}

/* The next size, if it is the same. */
static const struct node *twin_of(const struct outline *outline, const struct node *size) {
    for (const struct node *next = size->after; next < outline->nodes->after; next++)
        if (next->role == ROLE_SIZE)
            return spans_read_alike(outline, size->span, next->span) ? next : NULL;
    return NULL;
}

static void enlarge(struct edits *edits, const struct node *size) {
    enum { LARGEST = 30000000, LARGEST_SIDE = 5000 };
    const struct outline *outline = edits->outline;
    const struct node *twin = twin_of(outline, size);
    const bool is_side = reads(outline, token_at(outline, size->span.start)[-2], "]") ||
                         (reads(outline, *token_at(outline, size->span.end), "]") &&
                          reads(outline, token_at(outline, size->span.end)[1], "["));
    long value = 0;
    const bool is_number = read_integer(outline, size, &value) && value > 0;
    const double extra = cost_of_more_room(edits);
    if (!is_number || (is_side && value > LARGEST_SIDE / 10)) {
        const struct splice longer = {.span = size->span,
                                      .text = phrase(edits, "%s + 10", text_of(edits, size))};
        offer_splices(edits, extra + STEP, longer, (struct splice){0});
        if (twin && is_side)
            offer_splices(edits, extra + STEP, longer,
                          (struct splice){.span = twin->span, .text = longer.text});
    }
    for (long factor = 10, rank = 0;
         is_number && value < LARGEST / factor && rank < (is_side ? 1 : 3); factor *= 100, rank++) {
        const struct splice larger = {.span = size->span,
                                      .text = phrase(edits, "%ld", value * factor)};
        offer_splices(edits, extra + NUDGE * (double)rank, larger, (struct splice){0});
        if (twin && (!is_side || value * factor <= LARGEST_SIDE))
            offer_splices(edits, extra + NUDGE * (double)rank + TIE, larger,
                          (struct splice){.span = twin->span, .text = larger.text});
    }
}

static void change_format(struct edits *edits, const struct node *string) {
    static const char *const changes[][2] = {
        {"%d", "%lld"}, {"%d", "%d "},     {"%d", "%d\\n"}, {"%d", "%02d"}, {"%ld", "%lld"},
        {"%lld", "%d"}, {"%I64d", "%lld"}, {"%f", "%lf"},   {"%f", "%.9f"}, {"%lf", "%.9lf"},
        {"%c", " %c"},  {"%d", "%c"},      {"%c", "%d"},    {"\\n", ""},    {" ", ""},
        {"%d", "%03d"}, {"}", ":02}"},     {"}", ":03}"},   {"%g", "%.9f"}};
    for (int at = string->span.start + 1; at < string->span.end - 1; at++)
        for (size_t i = 0; i < COUNT_OF(changes); i++)
            if (has_prefix(edits->outline->text + at, changes[i][0]))
                offer(edits, 0, (struct span){at, at + (int)strlen(changes[i][0])}, "%s",
                      changes[i][1]);
}

/* A word that is misspelt tends to start as it should. */
static void print_right_word(struct edits *edits, const struct node *string) {
    const char *text = edits->outline->text;
    for (int at = string->span.start + 1; at < string->span.end - 1; at++) {
        const struct span word = {
            at, min_int(at + (int)strcspn(text + at, " \\%"), string->span.end - 1)};
        const bool starts_word =
            word.end > at && (at == string->span.start + 1 || text[at - 1] == ' ');
        for (size_t i = 0; starts_word && i < edits->words.count; i++)
            offer(edits, plus(strncasecmp(edits->words.items[i], text + at, 2), 3 * STEP), word,
                  "%s", edits->words.items[i]);
    }
}

/* The part of a literal that differs as the printed word does, with a character beside it. */
static void mend_as_answer(struct edits *edits, const struct node *literal) {
    const char *printed = edits->printed;
    const char *wanted = edits->wanted;
    size_t head = 0;
    size_t tail = 0;
    if (literal->kind != NODE_LITERAL || !*printed || !*wanted || !needs_no_escape(wanted))
        return;
    while (printed[head] && printed[head] == wanted[head])
        head++;
    while (head + tail < min_size(strlen(printed), strlen(wanted)) &&
           printed[strlen(printed) - 1 - tail] == wanted[strlen(wanted) - 1 - tail])
        tail++;
    const char *text = text_of(edits, literal);
    if (strcmp(text, printed) == 0)
        offer(edits, 0, literal->span, g_ascii_isdigit(wanted[*wanted == '-']) ? "%s" : "\"%s\"",
              wanted);
    if (*text == '\'' && edits->outline->dialect->is_typed)
        return;
    const size_t cuts[][2] = {
        {0, 0}, {head - (head > 0), tail}, {head, tail - (tail > 0)}, {head, tail}};
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        const int lost = (int)(cuts[i][0] + cuts[i][1]);
        const char *old = phrase(edits, "%.*s", (int)strlen(printed) - lost, printed + cuts[i][0]);
        const char *place = *old ? strstr(text, old) : NULL;
        if (place && strchr("\"'", *text))
            offer(edits, plus(i > 0, STEP), literal->span, "%.*s%.*s%s", (int)(place - text), text,
                  (int)strlen(wanted) - lost, wanted + cuts[i][0], place + strlen(old));
    }
}

static void extend_string(struct edits *edits, const struct node *string) {
    const struct span quote = {string->span.end - 1, string->span.end};
    offer(edits, 0, quote, "%s%s", edits->maker->form, text_in(edits, quote));
}

static void shift_character(struct edits *edits, const struct node *node) {
    const unsigned char c = (unsigned char)edits->outline->text[node->span.start + 1];
    const int choices[] = {isupper(c) ? tolower(c) : toupper(c), c + 1, c - 1};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (isalnum(choices[i]))
            offer(edits, 0, node->span, "'%c'", choices[i]);
}

static void borrow_literal(struct edits *edits, const struct node *node) {
    FOR_PARTS (other, edits->outline->nodes)
        if (other->kind == NODE_LITERAL &&
            (places_of(edits->outline, other) & edits->maker->places) &&
            !strchr(text_of(edits, other), '%'))
            offer(edits, 0, node->span, "%s", text_of(edits, other));
}

const struct mutation_operator constant_operators[] = {
    {"off-by-one", AT_INTEGER | AT_ENTRY, 1.2, shift, 1},
    {"negate-entry", AT_ENTRY, 1.2, multiply, -1},
    {"constant-zero", AT_INTEGER | AT_ENTRY, 1.9, set, 0},
    {"constant-one", AT_INTEGER | AT_ENTRY, 2, set, 1},
    {"off-by-two", AT_INTEGER | AT_ENTRY, 2.3, shift, 2},
    {"one-more-zero", AT_INTEGER, 2.4, multiply, 10},
    {"one-zero-less", AT_INTEGER, 2.7, drop_digit},
    {"twice-the-constant", AT_INTEGER, 2.8, multiply, 2},
    {"both-constants", AT_INTEGER, 2.2, change_with_twin},
    {"other-modulus", AT_INTEGER | AT_NUMBER, 1.3, use_other_modulus},
    {"start-low", AT_INTEGER, 2.9, start_low, -1000000000},
    {"other-constant", AT_INTEGER, 2.4, borrow_constant},
    {"larger-array", AT_SIZE, 1.6, enlarge},
    {"other-format", AT_STRING, 1.9, change_format},
    {"word-of-the-answer", AT_STRING, 1.2, print_right_word},
    {"missing-newline", AT_STRING, 2, extend_string, .form = "\\n"},
    {"missing-space", AT_STRING, 2.1, extend_string, .form = " "},
    {"near-character", AT_CHARACTER, 1.8, shift_character},
    {"other-character", AT_CHARACTER, 2, borrow_literal},
    {"other-string", AT_STRING, 2.2, borrow_literal},
    {"as-the-answer", AT_WORD, 1.3, mend_as_answer},
    {0}};

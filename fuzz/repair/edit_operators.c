/* Edits of how an expression is put together: its operators, and the order of its parts. */
#include <string.h>

#include "base/files.h"
#include "repair/edits.h"

/* Any of a family may stand for another. Neighbours in a pair are the likeliest to. */
static const struct family {
    const char *members[7];
    double drop_cost;
} FAMILIES[] = {{{"<", "<=", ">", ">=", "==", "!="}},
                {{"+", "-", "*", "/", "%"}, 2.2},
                {{"//", "%", "*", "/"}, 2.4},
                {{"&&", "||"}, 1.7},
                {{"and", "or"}, 1.7},
                {{"in", "not in"}},
                {{"&", "|", "^", "&&"}, 2.4},
                {{"<<", ">>"}},
                {{"=", "+=", "-=", "*=", "/=", "|="}}};

/* `index` gets the operator's place in it. */
static const struct family *family_of(const struct outline *outline, struct span sign, int *index) {
    for (const struct family *family = FAMILIES; family < FAMILIES + COUNT_OF(FAMILIES); family++)
        for (*index = 0; family->members[*index]; ++*index)
            if (span_is(outline, sign, family->members[*index]))
                return family;
    return NULL;
}

static void offer_drops(struct edits *edits, const struct node *left, struct span sign,
                        double cost) {
    const struct outline *outline = edits->outline;
    const struct node *right = left->next;
    const int gap = (int)strspn(outline->code + sign.end, " ");
    const int end =
        right->next ? operator_after(outline, right).start - gap : left->parent->span.end;
    offer(edits,
          cost - (span_is(outline, right->span, "1") ? 1
                  : right->kind == NODE_LITERAL      ? 0.7
                                                     : 0),
          (struct span){sign.start - (outline->code[sign.start - 1] == ' '), end}, "%s", "");
    if (!left->previous)
        offer(edits, cost, (struct span){left->parent->span.start, sign.end + gap}, "%s", "");
}

static void offer_brackets(struct edits *edits, const struct node *left) {
    const struct outline *outline = edits->outline;
    const struct node *right = left->next;
    const struct span spans[] = {
        {left->kind == NODE_BINARY && left->last ? left->last->span.start : -1, right->span.end},
        {left->span.start,
         right->kind == NODE_BINARY && right->first ? right->first->span.end : -1}};
    const struct node *parent = left->parent->parent;
    for (size_t i = 0; i < COUNT_OF(spans); i++)
        if (spans[i].start >= 0 && spans[i].end >= 0 &&
            (parent->kind != NODE_BINARY || outline->syntax != SYNTAX_JAVA))
            offer(edits, 2.7, spans[i], "(%.*s)", SPAN_TEXT(outline, spans[i]));
}

/* Two parts of a longer condition that belong together, with the other operator. */
static void offer_regrouping(struct edits *edits, const struct node *left, const char *other) {
    const struct outline *outline = edits->outline;
    const struct node *whole = left->parent;
    const char sign[] = {outline->text[operator_after(outline, left).start], '\0'};
    const struct node *first = has_operator(outline, left, sign) ? left->last : left;
    const char *gap = outline->code + first->span.end;
    if (strcspn(gap, "()") < (size_t)(left->next->span.start - first->span.end))
        return; /* Python's nodes leave their brackets out */
    if (first != left || left->previous || left->next->next ||
        has_operator(outline, whole->parent, sign))
        offer(edits, 1.8, (struct span){first->span.start, left->next->span.end}, "(%.*s %s %.*s)",
              SPAN_TEXT(outline, first->span), other, SPAN_TEXT(outline, left->next->span));
}

/* (a + b) % m that should go the other way round, without going below 0. */
static void offer_rotations(struct edits *edits, const struct node *left) {
    const struct outline *outline = edits->outline;
    const struct node *sum = left->kind == NODE_EXPRESSION && left->first ? left->first : left;
    if (sum->kind != NODE_BINARY || !sum->first || !sum->first->next)
        return;
    const struct span sign = operator_after(outline, sum->first);
    for (const char *other = "-+"; *other && strchr("+-", outline->text[sign.start]); other++)
        offer(edits, 1.3, (struct span){sign.start, sum->span.end}, "%c %.*s%s%.*s", *other,
              SPAN_TEXT(outline, sum->last->span), *other == '-' ? " + " : "",
              *other == '-' ? left->next->span.end - left->next->span.start : 0,
              outline->text + left->next->span.start);
}

/* Returns the family, or NULL. */
static const struct family *offer_family(struct edits *edits, struct span sign,
                                         const struct node *left) {
    const bool assigns = left->parent->kind == NODE_ASSIGN;
    /* Where a step in a table is added, a wrong table is far likelier than a wrong sign. */
    const bool adds_entry =
        left->next->kind == NODE_INDEX && edits->outline->text[sign.start] == '+';
    const struct outline *outline = edits->outline;
    int index = 0;
    const struct family *family = family_of(outline, sign, &index);
    for (int other = 0; family && family->members[other]; other++) {
        const char *member = family->members[other];
        const bool is_mirror = family == FAMILIES && (other ^ 2) == index && index < 4;
        if (outline->syntax == SYNTAX_PYTHON && strcmp(member, "/") == 0)
            member = "//";
        offer(edits,
              adds_entry && *member == '-' ? 2.2
              : (other ^ 1) == index       ? 1.1
              : is_mirror                  ? 1.7
              : assigns && other > 2       ? 3
                                           : 2.1,
              sign, "%s", member);
    }
    return family;
}

/* A test of, or a step by, a constant, with both its operator and its constant wrong. */
static void offer_endings(struct edits *edits, struct span sign, const struct node *right) {
    const char first = edits->outline->text[sign.start];
    const struct span rest = {sign.start, right->span.end};
    long value = 0;
    if (!read_integer(edits->outline, right, &value))
        return;
    for (int step = -1; step <= 1; step += 2)
        if (strchr("<>", first))
            offer(edits, 2.4, rest, "%s %ld",
                  (first == '<') == (step < 0) ? "==" : "!=", value + step);
        else if (strchr("=!", first))
            offer(edits, 2.8, rest, "%c= %ld", step < 0 ? '<' : '>', value + step);
        else if (strchr("+-*/%", first))
            offer(edits, 2.6, rest, "%c 1", step < 0 ? '-' : '+');
}

static void offer_between(struct edits *edits, const struct node *left) {
    const struct outline *outline = edits->outline;
    const struct span sign = operator_after(outline, left);
    const bool assigns = left->parent->kind == NODE_ASSIGN;
    const bool is_c = outline->syntax == SYNTAX_C || outline->syntax == SYNTAX_CPP;
    const struct family *family = offer_family(edits, sign, left);
    if (is_c && (assigns ? left->parent->parent->kind != NODE_SIMPLE
                         : left->parent->parent->kind == NODE_SIMPLE))
        offer(edits, 1.2, sign, assigns ? "==" : "=");
    if (assigns && is_c && left->parent->parent->kind == NODE_SIMPLE &&
        span_is(outline, sign, "+="))
        offer(edits, 2.6 + cost_of_more_room(edits), left->next->span, "1LL * %.*s",
              SPAN_TEXT(outline, left->next->span));
    if (assigns && left->next->kind == NODE_LITERAL && has_type(outline, left, "int"))
        for (const char *step = "+-"; *step; step++)
            offer(edits, 2.2, (struct span){sign.start, left->next->span.end}, "%c= 1", *step);
    if (!family || assigns)
        return;
    if (family->drop_cost > 0) {
        offer_drops(edits, left, sign, family->drop_cost);
        offer_brackets(edits, left);
    }
    if (span_is(outline, sign, outline->spelling->both))
        offer_regrouping(edits, left, outline->spelling->either);
    offer_endings(edits, sign, left->next);
    if (outline->text[sign.start] == '%')
        offer_rotations(edits, left);
    if (strchr("-/%", outline->text[sign.start]))
        offer_swap(edits, 2.2, left->span, left->next->span);
    if (outline->syntax == SYNTAX_PYTHON && left->kind == NODE_LIST && left->first &&
        left->first == left->last && left->first->kind != NODE_LITERAL &&
        span_is(outline, sign, "*")) /* rows that are all one list */
        offer(edits, 1.3, left->parent->span, "[%.*s for _ in range(%.*s)]",
              SPAN_TEXT(outline, left->first->span), SPAN_TEXT(outline, left->next->span));
    if (is_c && strchr("*/", outline->text[sign.start]))
        offer(edits, 2.4, left->span, "%s * %.*s", outline->text[sign.start] == '*' ? "1LL" : "1.0",
              SPAN_TEXT(outline, left->span));
}

static void offer_unary(struct edits *edits, const struct node *node) {
    const struct outline *outline = edits->outline;
    const struct span operand = node->first->span;
    const bool is_prefix = node->span.start < operand.start;
    const struct span sign = is_prefix ? (struct span){node->span.start, operand.start}
                                       : (struct span){operand.end, node->span.end};
    const bool rises = span_is(outline, sign, "++");
    if (rises || span_is(outline, sign, "--")) {
        offer(edits, 1.6, sign, rises ? "--" : "++");
        if (node->parent->kind != NODE_SIMPLE && node->role != ROLE_EFFECT)
            offer(edits, 1.5, node->span, "%.*s%.*s",
                  SPAN_TEXT(outline, is_prefix ? operand : sign),
                  SPAN_TEXT(outline, is_prefix ? sign : operand));
        else if (node->parent->kind == NODE_SIMPLE || outline->syntax != SYNTAX_JAVA)
            for (int value = 0; value <= 2; value++)
                offer(edits, 2.5, node->span, "%.*s %s %d", SPAN_TEXT(outline, operand),
                      value < 2 ? "="
                      : rises   ? "+="
                                : "-=",
                      value);
    } else if (is_prefix && strchr("!-~n", outline->text[sign.start])) {
        const int length = has_prefix(outline->text + sign.start, "not ") ? 4 : 1;
        offer(edits, 1.4, (struct span){sign.start, sign.start + length}, "%s", "");
    } else if (is_prefix && outline->text[sign.start] == '&') {
        offer(edits, 3, sign, "%s", "");
    }
}

/* Two variables whose names give no cause to mix them up. */
static bool are_strangers(const struct outline *outline, const struct node *a,
                          const struct node *b) {
    const struct symbol *first = a->kind == NODE_NAME ? symbol_of(outline, a) : NULL;
    const struct symbol *second = b->kind == NODE_NAME ? symbol_of(outline, b) : NULL;
    return first && second && !look_alike(first->name, second->name);
}

static void offer_swaps(struct edits *edits, const struct node *first, double cost) {
    enum { FARTHEST = 8 };
    for (const struct node *a = first; a; a = a->next) {
        int distance = 0;
        for (const struct node *b = a->next; b && distance < FARTHEST; b = b->next)
            offer_swap(edits,
                       cost + 0.1 * distance++ + (are_strangers(edits->outline, a, b) ? 0.7 : 0),
                       a->span, b->span);
    }
}

void offer_operators(struct edits *edits, const struct node *node) {
    const struct node *first = node->first;
    if (!first || node->role == ROLE_SIZE)
        return;
    if (node->kind == NODE_BINARY || node->kind == NODE_ASSIGN)
        for (const struct node *left = first; left->next; left = left->next)
            offer_between(edits, left);
    else if (node->kind == NODE_UNARY)
        offer_unary(edits, node);
    else if (node->kind == NODE_LIST)
        offer_swaps(edits, first, 1.5);
    else if (node->kind == NODE_CALL || node->kind == NODE_EXPRESSION)
        offer_swaps(edits, first->next, node->kind == NODE_CALL ? 1.9 : 2.3);
    else if (node->kind == NODE_INDEX && first->next)
        for (const struct node *inner = first;
             inner->kind == NODE_INDEX && inner->first && inner->first->next; inner = inner->first)
            offer_swap(edits, 1.6, inner->last->span, node->last->span);
    if (node->kind == NODE_CALL && first->next && !first->next->next &&
        node->parent->kind != NODE_SIMPLE)
        offer(edits, 2.5, node->span, "%.*s", SPAN_TEXT(edits->outline, first->next->span));
}

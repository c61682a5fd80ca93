/* How an expression is put together: its operators, and the order of its parts. */
#include <string.h>

#include "mutation/operators/table.h"

/* Any of a family may stand for another. Each pair holds the likeliest to. */
static const char *const FAMILIES[][7] = {{"<", "<=", ">", ">=", "==", "!="},
                                          {"+", "-", "*", "/", "%"},
                                          {"//", "%", "*"},
                                          {"**", "*"},
                                          {"&&", "||"},
                                          {"and", "or"},
                                          {"in", "not in"},
                                          {"&", "|", "^", "&&", "%"},
                                          {"<<", ">>"},
                                          {"=", "+=", "-="},
                                          {"*=", "/=", "=", "+="},
                                          {"%=", "&=", "/="},
                                          {"|=", "="}};

enum kinship { SIBLING, MIRROR, COUSIN };

static void offer_kin(struct edits *edits, const struct node *left, const char *const *family,
                      int own) {
    for (int other = 0; family[other]; other++) {
        enum kinship kinship = left->operation == ORDER && (other ^ 2) == own ? MIRROR : COUSIN;
        if ((other ^ 1) == own)
            kinship = SIBLING;
        /* Where a step in a table is added, a wrong table is far likelier than a wrong sign. */
        const bool adds_entry = kinship == SIBLING && left->next->kind == NODE_INDEX &&
                                reads(edits->outline, left->sign, "+");
        /* Few people multiply where they meant to divide. */
        const bool scales = kinship == SIBLING && reads(edits->outline, left->sign, "* / *= /=");
        const char *sign =
            strcmp(family[other], "/") == 0 ? edits->outline->dialect->quotient : family[other];
        if (strcmp(family[other], "&&") == 0)
            sign = edits->outline->dialect->both;
        if ((int)kinship == edits->maker->amount)
            offer(edits, plus(adds_entry, LEAP + STEP + NUDGE) + plus(scales, STEP), left->sign,
                  "%s", sign);
    }
}

static void change_operator(struct edits *edits, const struct node *left) {
    for (size_t family = 0; family < COUNT_OF(FAMILIES); family++)
        for (int own = 0; FAMILIES[family][own]; own++)
            if (span_is(edits->outline, left->sign, FAMILIES[family][own])) {
                offer_kin(edits, left, FAMILIES[family], own);
                return;
            }
}

/* Operators that look like another, or that mean another in other languages. */
static void mend_look_alike(struct edits *edits, const struct node *left) {
    const struct dialect *dialect = edits->outline->dialect;
    const char *const pairs[][2] = {{"/", dialect->quotient},
                                    {dialect->quotient, "/"},
                                    {"&", dialect->both},
                                    {"|", dialect->either},
                                    {dialect->is_typed ? "" : "* ^", "**"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (reads(edits->outline, left->sign, pairs[i][0]))
            offer(edits, plus(i > 0, STEP), left->sign,
                  g_ascii_isalpha(*pairs[i][1]) && edits->outline->text[left->sign.end] != ' '
                      ? " %s "
                      : "%s",
                  pairs[i][1]);
}

static void replace_assignment(struct edits *edits, const struct node *target) {
    offer(edits, 0, target->sign, "%s", edits->maker->form);
}

static void mend_equals(struct edits *edits, const struct node *left) {
    const bool assigns = left->parent->kind == NODE_ASSIGN;
    if (edits->outline->dialect->tests_numbers &&
        assigns != (left->parent->parent->kind == NODE_SIMPLE))
        offer(edits, 0, left->sign, assigns ? "==" : "=");
}

static void count_instead(struct edits *edits, const struct node *target) {
    for (const char *sign = "+-"; *sign && target->next->kind == NODE_LITERAL &&
                                  is_one(edits->outline, target, ELEMENT_NUMBER);
         sign++)
        offer(edits, 0, (struct span){target->sign.start, target->next->span.end}, "%c= 1", *sign);
}

static void widen(struct edits *edits, const struct node *left) {
    const struct dialect *dialect = edits->outline->dialect;
    const char *form = left->operation == PRODUCT ? dialect->widened : NULL;
    if (left->operation == QUOTIENT)
        form = dialect->made_real;
    if (form)
        offer(edits, 0, left->span, "%s", spell(edits, form, text_of(edits, left), NULL));
}

static void drop_operand(struct edits *edits, const struct node *left) {
    const struct outline *outline = edits->outline;
    const struct node *right = left->next;
    if (!(left->operation & (unsigned)edits->maker->amount))
        return;
    const int end =
        right->next ? token_at(outline, right->sign.start)[-1].end : left->parent->span.end;
    offer(edits,
          -plus(right->kind == NODE_LITERAL, STEP) - plus(span_is(outline, right->span, "1"), STEP),
          (struct span){token_at(outline, left->sign.start)[-1].end, end}, "%s", "");
    if (!left->previous)
        offer(edits, 0,
              (struct span){left->parent->span.start, token_at(outline, left->sign.end)->start},
              "%s", "");
}

static void add_brackets(struct edits *edits, const struct node *left) {
    const struct dialect *dialect = edits->outline->dialect;
    const struct node *right = left->next;
    const struct span spans[] = {
        {left->kind == NODE_BINARY && left->last ? left->last->span.start : -1, right->span.end},
        {left->span.start,
         right->kind == NODE_BINARY && right->first ? right->first->span.end : -1}};
    const bool may_mix_types =
        left->parent->parent->kind == NODE_BINARY && dialect->is_typed && !dialect->tests_numbers;
    for (size_t i = 0; i < COUNT_OF(spans); i++)
        if ((left->operation & (ARITHMETIC | LOGIC | BITWISE)) && spans[i].start >= 0 &&
            spans[i].end >= 0 && !may_mix_types)
            offer(edits, 0, spans[i], "(%s)", text_in(edits, spans[i]));
}

static bool joins_with_both(const struct outline *outline, const struct node *node) {
    return does(node, LOGIC) && reads(outline, node->first->sign, outline->dialect->both);
}

/* Two parts of a longer condition that belong together, with the other operator. */
static void regroup(struct edits *edits, const struct node *left) {
    const struct outline *outline = edits->outline;
    const struct node *first = joins_with_both(outline, left) ? left->last : left;
    const struct node *second = left->next;
    const bool has_brackets = has_token(outline, (struct span){first->span.end, second->span.start},
                                        "( )"); /* which nodes may leave out */
    if (reads(outline, left->sign, outline->dialect->both) && !has_brackets &&
        (first != left || left->previous || second->next ||
         joins_with_both(outline, left->parent->parent)))
        offer(edits, 0, (struct span){first->span.start, second->span.end}, "(%s %s %s)",
              text_of(edits, first), outline->dialect->either, text_of(edits, second));
}

/* x == 1 or 9, where each constant needs the test that only one has. */
static void test_each(struct edits *edits, const struct node *first) {
    const struct node *whole = first->parent;
    const struct node *test = first;
    while (test && !does(test, EQUALITY | MEMBERSHIP))
        test = test->next;
    if (first->previous || first->operation != LOGIC || !test)
        return;
    const struct node *constant = test->last->kind == NODE_LITERAL ? test->last : test->first;
    AUTO_BUFFER text = {0};
    int done = whole->span.start;
    for (const struct node *bare = first; bare; bare = bare->next)
        if (bare->kind == NODE_LITERAL) {
            buffer_format(&text, "%s%s%s%s", text_in(edits, (struct span){done, bare->span.start}),
                          text_in(edits, (struct span){test->span.start, constant->span.start}),
                          text_of(edits, bare),
                          text_in(edits, (struct span){constant->span.end, test->span.end}));
            done = bare->span.end;
        }
    if (text.length > 0)
        offer(edits, 0, (struct span){whole->span.start, done}, "%s", text.data);
}

/* A test of, or a step by, a constant, with both its operator and its constant wrong. */
static void change_ending(struct edits *edits, const struct node *left) {
    const struct span rest = {left->sign.start, left->next->span.end};
    long value = 0;
    if (!(left->operation & (unsigned)edits->maker->amount) ||
        !read_integer(edits->outline, left->next, &value))
        return;
    for (int step = -1; step <= 1; step += 2)
        if (left->operation == ORDER)
            offer(edits, 0, rest, "%s %ld",
                  reads(edits->outline, left->sign, "< <=") == (step < 0) ? "==" : "!=",
                  value + step);

        else
            offer(edits, 0, rest, "%c 1", step < 0 ? '-' : '+');
}

/* (a + b) % m that should go the other way round, without going below 0. */
static void reverse_rotation(struct edits *edits, const struct node *left) {
    const struct node *sum = left->kind == NODE_EXPRESSION && left->first ? left->first : left;
    if (left->operation != REMAINDER || !does(sum, SUM))
        return;
    const struct span rest = {sum->first->sign.start, sum->span.end};
    offer(edits, 0, rest, "- %s + %s", text_of(edits, sum->last), text_of(edits, left->next));
    offer(edits, 0, rest, "+ %s", text_of(edits, sum->last));
}

static void swap_operands(struct edits *edits, const struct node *left) {
    if ((left->operation & (QUOTIENT | REMAINDER)) || reads(edits->outline, left->sign, "-"))
        offer_swap(edits, 0, left->span, left->next->span);
}

/* Rows that are all one list. */
static void separate_rows(struct edits *edits, const struct node *left) {
    const char *form = edits->outline->dialect->separate_rows;
    if (form && left->operation == PRODUCT && left->kind == NODE_LIST && left->first &&
        left->first == left->last && left->first->kind != NODE_LITERAL)
        offer(edits, 0, left->parent->span, "%s",
              spell(edits, form, text_of(edits, left->first), text_of(edits, left->next)));
}

static struct span sign_of(const struct outline *outline, const struct node *unary) {
    return unary->span.start < unary->first->span.start ? first_token(outline, unary)
                                                        : last_token(outline, unary);
}

static void reverse_step(struct edits *edits, const struct node *unary) {
    const struct span sign = sign_of(edits->outline, unary);
    if (reads(edits->outline, sign, "++ --"))
        offer(edits, 0, sign, reads(edits->outline, sign, "++") ? "--" : "++");
}

static bool is_for_effect(const struct node *unary) {
    return unary->parent->kind == NODE_SIMPLE || unary->role == ROLE_EFFECT;
}

static void retime_step(struct edits *edits, const struct node *unary) {
    const struct span sign = sign_of(edits->outline, unary);
    if (reads(edits->outline, sign, "++ --") && !is_for_effect(unary))
        offer_swap(edits, 0, sign, unary->first->span);
}

static void drop_prefix(struct edits *edits, const struct node *unary) {
    const struct span *sign = token_at(edits->outline, unary->span.start);
    if (sign->start < unary->first->span.start && reads(edits->outline, *sign, edits->maker->form))
        offer(edits, 0, (struct span){sign[0].start, sign[1].start}, "%s", "");
}

/* Two variables whose names give no cause to mix them up. */
static bool are_strangers(const struct outline *outline, const struct node *a,
                          const struct node *b) {
    const struct symbol *first = a->kind == NODE_NAME ? symbol_of(outline, a) : NULL;
    const struct symbol *second = b->kind == NODE_NAME ? symbol_of(outline, b) : NULL;
    return first && second && !look_alike(first->name, second->name);
}

/* The first part of a call is its function. */
static void swap_parts(struct edits *edits, const struct node *whole) {
    enum { FARTHEST = 8 };
    for (const struct node *a = whole->kind == NODE_LIST ? whole->first : whole->first->next; a;
         a = a->next) {
        int distance = 0;
        for (const struct node *b = a->next; b && distance < FARTHEST; b = b->next)
            offer_swap(edits, NUDGE * distance++ + plus(are_strangers(edits->outline, a, b), LEAP),
                       a->span, b->span);
    }
}

static void swap_indices(struct edits *edits, const struct node *index) {
    for (const struct node *inner = index->first;
         index->first->next && inner->kind == NODE_INDEX && inner->first && inner->first->next;
         inner = inner->first)
        offer_swap(edits, 0, inner->last->span, index->last->span);
}

static void drop_call(struct edits *edits, const struct node *call) {
    if (call->first->next == call->last && call->parent->kind != NODE_SIMPLE)
        offer(edits, 0, call->span, "%s", text_of(edits, call->last));
    if (call->first == call->last && call->first->kind == NODE_FIELD && call->first->first &&
        call->parent->kind != NODE_SIMPLE)
        offer(edits, STEP, call->span, "%s", text_of(edits, call->first->first));
}

const struct mutation_operator expression_operators[] = {
    {"sibling-operator", AT_OPERAND | AT_TARGET, 1.1, change_operator, SIBLING},
    {"mirrored-comparison", AT_OPERAND, 1.7, change_operator, MIRROR},
    {"other-operator", AT_OPERAND | AT_TARGET, 2.3, change_operator, COUSIN},
    {"look-alike-operator", AT_OPERAND, 1.3, mend_look_alike},
    {"combine-in-place", AT_TARGET, 3, replace_assignment, .form = "|="},
    {"equals-for-assignment", AT_OPERAND | AT_TARGET, 1.2, mend_equals},
    {"count-for-assignment", AT_TARGET, 2.2, count_instead},
    {"wider-arithmetic", AT_OPERAND, 2.4, widen},
    {"drop-term", AT_OPERAND, 2, drop_operand, ARITHMETIC | BITWISE},
    {"drop-condition", AT_OPERAND, 1.7, drop_operand, LOGIC},
    {"add-brackets", AT_OPERAND, 2.2, add_brackets},
    {"regroup-condition", AT_OPERAND, 1.8, regroup},
    {"test-each-constant", AT_OPERAND, 1, test_each},
    {"equality-for-bound", AT_OPERAND, 2.4, change_ending, ORDER},
    {"step-by-one", AT_OPERAND, 2.6, change_ending, ARITHMETIC},
    {"reverse-rotation", AT_OPERAND, 1.3, reverse_rotation},
    {"swap-operands", AT_OPERAND, 2.2, swap_operands},
    {"separate-rows", AT_OPERAND, 1.3, separate_rows},
    {"reverse-step", AT_UNARY, 1.6, reverse_step},
    {"step-before-or-after", AT_UNARY, 1.5, retime_step},
    {"drop-negation", AT_UNARY, 1.4, drop_prefix, .form = "! - ~ not"},
    {"drop-address", AT_UNARY, 1.8, drop_prefix, .form = "&"},
    {"swap-entries", AT_LIST, 1.8, swap_parts},
    {"swap-arguments", AT_CALL, 1.9, swap_parts},
    {"swap-indices", AT_INDEX, 1.6, swap_indices},
    {"drop-call", AT_CALL, 2.5, drop_call},
    {0}};

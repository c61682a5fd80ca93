/* A value that lacks something round it, or has too much. */
#include <string.h>

#include "mutation/operators/table.h"

static bool is_printed(const struct outline *outline, const struct node *node) {
    const struct node *call = node->parent;
    return call->kind == NODE_CALL && node != call->first &&
           reads(outline, last_token(outline, call->first), outline->dialect->printers);
}

static void offer_forms(struct edits *edits, double extra, const struct node *node,
                        const char *const *forms) {
    for (int rank = 0; forms && forms[rank]; rank++) {
        const bool is_bracketed = strstr(forms[rank], "($1") != NULL;
        const bool doubles_minus =
            *forms[rank] == '-' &&
            reads(edits->outline, token_at(edits->outline, node->span.start)[-1], "-");
        if (has_prefix(forms[rank], "$1.") && node->kind == NODE_LITERAL)
            continue;
        offer(edits, extra + TIE * rank, node->span, doubles_minus ? "(%s)" : "%s",
              spell(edits, forms[rank],
                    is_bracketed ? text_of(edits, node) : operand_of(edits, node), NULL));
    }
}

static void convert(struct edits *edits, const struct node *node) {
    const bool is_result = is_printed(edits->outline, node) || node->parent->kind != NODE_BINARY;
    offer_forms(edits, plus(!is_result, LEAP) + plus(node->kind == NODE_NAME, STEP), node,
                edits->outline->dialect->conversions);
}

static void print_otherwise(struct edits *edits, const struct node *call) {
    if (call->first != call->last && is_printed(edits->outline, call->last))
        offer_forms(edits, 0, call->last, edits->outline->dialect->printings);
}

/* Where nothing is printed, or one variable: a printer takes any type in its place. */
static void print_something(struct edits *edits, const struct node *call) {
    const struct outline *outline = edits->outline;
    const bool has_variable = call->first->next == call->last && call->last->kind == NODE_NAME;
    if ((call->first == call->last || has_variable) &&
        reads(outline, last_token(outline, call->first), outline->dialect->printers))
        FOR_SYMBOLS (symbol, outline)
            if (symbol->class != SYMBOL_CALLABLE && is_visible(outline, symbol, call->span.start))
                offer(edits, plus(has_variable, STEP) + remoteness(outline, symbol, call),
                      call->span, "%s(%s)", text_of(edits, call->first), symbol->name);
}

/* A variable that is printed or collected, where a fixed answer was meant. */
static void give_the_answer(struct edits *edits, const struct node *call) {
    const struct outline *outline = edits->outline;
    const char *wanted = edits->wanted;
    if (call->first == call->last || call->last->kind != NODE_NAME || !*wanted ||
        !needs_no_escape(wanted))
        return;
    const bool is_number = g_ascii_string_to_signed(wanted, 10, -9, 9, NULL, NULL);
    const bool is_collected = reads(outline, last_token(outline, call->first), "append");
    if (is_number && (is_collected || is_printed(outline, call->last)))
        offer(edits, 0, call->last->span, "%s", wanted);
    if (is_collected && !outline->dialect->is_typed)
        offer(edits, TIE, call->last->span, "\"%s\"", wanted);
}

/* A value that is worked out and thrown away was to be printed, or kept where it came from. */
static void use_result(struct edits *edits, const struct node *statement) {
    const struct outline *outline = edits->outline;
    const struct dialect *dialect = outline->dialect;
    const struct node *value = statement->kind == NODE_SIMPLE ? statement->first : NULL;
    if (!value || value->kind == NODE_ASSIGN || value->kind == NODE_LITERAL ||
        !dialect->print_value || has_token(outline, value->span, dialect->printers))
        return;
    if (!dialect->is_typed || callee_of(outline, statement))
        offer(edits, 0, value->span, "%s",
              spell(edits, dialect->print_value, text_of(edits, value), NULL));
    FOR_PARTS (name, value) {
        const struct symbol *source = name->kind == NODE_NAME ? symbol_of(outline, name) : NULL;
        if (source && source->class == SYMBOL_VARIABLE) {
            offer(edits, 0, value->span, "%s = %s", source->name, text_of(edits, value));
            return;
        }
    }
}

/* One element, or the rest from there, where a part was meant. */
static void take_part(struct edits *edits, const struct node *whole) {
    const struct outline *outline = edits->outline;
    const bool is_cut = whole->kind == NODE_INDEX
                            ? !outline->dialect->is_typed && is_printed(outline, whole)
                            : reads(outline, last_token(outline, whole->first), "substring substr");
    if (is_cut && whole->first->next == whole->last)
        offer_forms(edits, 0, whole->last, outline->dialect->parts);
}

/* A bare name, where the function works something out from it elsewhere. */
static void compute_as_elsewhere(struct edits *edits, const struct node *name) {
    const struct outline *outline = edits->outline;
    if (name->kind == NODE_NAME && name->parent->kind != NODE_BINARY)
        FOR_PARTS (other, edits->function)
            if (does(other, ARITHMETIC) && is_near(name, other, CLOSE_BYTES) &&
                spans_read_alike(outline, first_token(outline, other), name->span) &&
                can_be_copied(outline, other, name->span.start))
                for (const struct node *last = other->first->next; last; last = last->next)
                    offer(edits, plus(!is_printed(outline, name), LEAP), name->span, "%s",
                          text_in(edits, (struct span){other->span.start, last->span.end}));
}

/* A value that replaces the best so far, even if it is worse. */
static void keep_the_best(struct edits *edits, const struct node *target) {
    const struct outline *outline = edits->outline;
    const struct node *value = target->next;
    if (!reads(outline, target->sign, "=") || !is_one(outline, target, ELEMENT_NUMBER) ||
        value->kind == NODE_LITERAL || !enclosing(target, NODE_LOOP)->parent ||
        has_token(outline, value->span, text_of(edits, target)))
        return;
    for (const char *const *form = outline->dialect->extremes; form && *form; form++)
        offer(edits, 0, value->span, "%s",
              spell(edits, *form, text_of(edits, target), text_of(edits, value)));
}

/* By whatever the source divides by elsewhere, if that is named or large. */
static void take_modulus(struct edits *edits, const struct node *node) {
    enum { SHORT_NUMBER = 4 };
    const struct outline *outline = edits->outline;
    const bool is_whole = node->parent->kind != NODE_BINARY;
    if (node->role == ROLE_TARGET || (!is_whole && !does(node, PRODUCT | QUOTIENT)))
        return;
    FOR_PARTS (modulus, outline->nodes) {
        const bool is_large = modulus->span.end - modulus->span.start > SHORT_NUMBER;
        if (modulus->previous && reads(outline, modulus->previous->sign, "% %=") &&
            (modulus->kind == NODE_NAME || modulus->kind == NODE_LITERAL) &&
            can_be_copied(outline, modulus, node->span.start))
            offer(edits,
                  plus(!is_large && modulus->kind == NODE_LITERAL, LEAP) +
                      plus(!is_printed(outline, node), STEP),
                  node->span, "%s %% %s",
                  does(node, PRODUCT | QUOTIENT) ? text_of(edits, node) : operand_of(edits, node),
                  text_of(edits, modulus));
    }
}

static void round_up(struct edits *edits, const struct node *left) {
    long divisor = 0;
    if (left->operation == QUOTIENT)
        offer(edits, 0, left->span, "(%s + %s)", text_of(edits, left),
              read_integer(edits->outline, left->next, &divisor)
                  ? phrase(edits, "%ld", divisor - 1)
                  : phrase(edits, "%s - 1", operand_of(edits, left->next)));
}

/* An index where its element was meant. */
static void look_up_in(struct edits *edits, const struct node *node) {
    const struct outline *outline = edits->outline;
    if (node->kind == NODE_NAME)
        FOR_SYMBOLS (array, outline)
            if (holds(array, ELEMENT_NUMBER, 1) && is_visible(outline, array, node->span.start))
                offer(edits, remoteness(outline, array, node), node->span, "%s[%s]", array->name,
                      text_of(edits, node));
}

/* Only where types are not declared can a call do without an argument. */
static void drop_argument(struct edits *edits, const struct node *call) {
    if (edits->outline->dialect->is_typed || !call->first->next || call->first->next == call->last)
        return;
    for (const struct node *argument = call->first->next; argument; argument = argument->next)
        offer(edits, 0,
              argument->next ? (struct span){argument->span.start, argument->next->span.start}
                             : (struct span){argument->previous->span.end, argument->span.end},
              "%s", "");
}

/* Objects that are compared as references. */
static void compare_contents(struct edits *edits, const struct node *left) {
    const struct outline *outline = edits->outline;
    if (outline->dialect->sameness && left->operation == EQUALITY && left->kind != NODE_LITERAL &&
        !left->previous && !left->next->next)
        offer(edits, 0, left->parent->span, "%s%s",
              reads(outline, left->sign, "==") ? "" : outline->dialect->negation,
              spell(edits, outline->dialect->sameness, operand_of(edits, left),
                    text_of(edits, left->next)));
}

const struct mutation_operator wrapping_operators[] = {
    {"missing-conversion", AT_NUMBER, 2.2, convert},
    {"print-otherwise", AT_CALL, 1.7, print_otherwise},
    {"print-a-variable", AT_CALL, 1.9, print_something},
    {"answer-for-variable", AT_CALL, 2.2, give_the_answer},
    {"use-the-result", AT_STATEMENT, 2.4, use_result},
    {"take-a-part", AT_CALL | AT_INDEX, 2.2, take_part},
    {"computed-as-elsewhere", AT_NUMBER, 2.5, compute_as_elsewhere},
    {"keep-the-best", AT_TARGET, 2.4, keep_the_best},
    {"missing-modulus", AT_NUMBER, 1.9, take_modulus},
    {"round-up", AT_OPERAND, 2.3, round_up},
    {"missing-look-up", AT_NUMBER, 2.5, look_up_in},
    {"drop-argument", AT_CALL, 2.2, drop_argument},
    {"compare-contents", AT_OPERAND, 1.6, compare_contents},
    {0}};

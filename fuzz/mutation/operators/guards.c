/* A condition that lacks a part, and a statement that lacks a condition. */
#include <string.h>

#include "mutation/operators/table.h"

/* A whole condition is forgotten more rarely than a part, and there are more places for one. */
static const double STATEMENT_COST = 0.5, COSTLIEST_FOR_STATEMENT = 3.3;

static void guard_statement(struct edits *edits, double extra, const struct node *statement,
                            const char *guard) {
    const struct span indent = indent_of(edits->outline, statement);
    if (edits->maker->cost + extra <= COSTLIEST_FOR_STATEMENT)
        offer(edits, extra + STATEMENT_COST, statement->span, "%s%s%s",
              spell(edits, edits->outline->dialect->if_form, guard, NULL),
              indent.end == statement->span.start
                  ? phrase(edits, "\n    %s", text_in(edits, indent))
                  : " ",
              text_of(edits, statement));
}

/* A guard that looks nothing up goes before a condition that does, which it may keep in bounds. */
static void offer_guard(struct edits *edits, double extra, const struct node *guarded,
                        const char *guard) {
    const struct dialect *dialect = edits->outline->dialect;
    if (guarded->role == ROLE_STATEMENT) {
        guard_statement(edits, extra, guarded, guard);
        return;
    }
    const bool has_either = has_token(edits->outline, guarded->span, dialect->either);
    const bool goes_first = !strchr(guard, '[') && has_token(edits->outline, guarded->span, "[");
    for (int is_either = 0; is_either <= (guarded->parent->kind != NODE_LOOP); is_either++) {
        const char *old =
            phrase(edits, has_either && !is_either ? "(%s)" : "%s", text_of(edits, guarded));
        offer(edits, extra + plus(is_either && !has_either, 2 * NUDGE), guarded->span, "%s %s %s",
              goes_first ? guard : old, is_either ? dialect->either : dialect->both,
              goes_first ? old : guard);
    }
}

static void negate(struct edits *edits, const struct node *condition) {
    offer(edits, 0, condition->span, "%s", negated(edits, condition, text_of(edits, condition)));
}

static const struct node *guarded_whole(const struct node *guarded) {
    return guarded->role == ROLE_STATEMENT ? guarded : guarded->parent;
}

static void guard_by_flag(struct edits *edits, const struct node *guarded) {
    const struct outline *outline = edits->outline;
    FOR_SYMBOLS (flag, outline)
        if (holds(flag, ELEMENT_FLAG, 0) && is_visible(outline, flag, guarded->span.start)) {
            offer_guard(edits, remoteness(outline, flag, guarded), guarded, flag->name);
            offer_guard(edits, remoteness(outline, flag, guarded), guarded,
                        phrase(edits, "%s%s", outline->dialect->negation, flag->name));
        }
}

/* A variable that is set under the condition is far likelier to belong in it; but not a loop's. */
static double cost_of_testing(const struct outline *outline, const struct symbol *symbol,
                              const struct node *guarded) {
    const struct node *whole = guarded_whole(guarded);
    const struct uses uses = uses_in(outline, whole, symbol);
    return remoteness(outline, symbol, guarded) +
           plus(!uses.is_written, uses.is_read ? LEAP + STEP : 2 * LEAP) +
           plus(whole->kind == NODE_LOOP && holds(symbol, ELEMENT_NUMBER, 0), LEAP + NUDGE);
}

/* Without declared types, a bare name is tested in place of the first two, a collection's too. */
static void guard_by_variable(struct edits *edits, const struct node *guarded) {
    static const char *const tests[] = {"== 0", "!= 0", "== -1", "== 1", "> 1", "> 0", "< 0"};
    const struct outline *outline = edits->outline;
    const bool is_typed = outline->dialect->is_typed;
    FOR_SYMBOLS (symbol, outline) {
        const bool is_number = holds(symbol, ELEMENT_NUMBER, 0);
        if (!(is_number ||
              (!is_typed && uses_in(outline, guarded_whole(guarded), symbol).is_written)) ||
            !is_visible(outline, symbol, guarded->span.start))
            continue;
        const double extra = cost_of_testing(outline, symbol, guarded);
        for (int is_negated = 0; !is_typed && is_negated < 2; is_negated++)
            offer_guard(
                edits, extra, guarded,
                phrase(edits, "%s%s", is_negated ? outline->dialect->negation : "", symbol->name));
        for (size_t i = is_typed ? 0 : 2; is_number && i < COUNT_OF(tests); i++)
            offer_guard(edits, extra + TIE * (double)i, guarded,
                        phrase(edits, "%s %s", symbol->name, tests[i]));
    }
}

/* What the condition compares may have an edge of its own, at 0 or 1. */
static void guard_by_operand(struct edits *edits, const struct node *condition) {
    static const char *const tests[] = {"> 0", "== 0", "!= 0", "== 1", "!= 1"};
    FOR_PARTS (operand, condition)
        if (does(operand->parent, COMPARISON | REMAINDER) && may_be_number(edits->outline, operand))
            for (size_t i = 0; i < COUNT_OF(tests); i++)
                offer_guard(edits, TIE * (double)i, condition,
                            phrase(edits, "%s %s", text_of(edits, operand), tests[i]));
}

/* What is within reach may also have to be so in an even number of steps. */
static void guard_by_parity(struct edits *edits, const struct node *condition) {
    FOR_PARTS (test, condition) {
        if (!does(test, ORDER) || !may_be_number(edits->outline, test->first))
            continue;
        const char *gap = test->last->kind == NODE_LITERAL
                              ? operand_of(edits, test->first)
                              : phrase(edits, "(%s - %s)", text_of(edits, test->first),
                                       operand_of(edits, test->last));
        offer_guard(edits, 0, condition, phrase(edits, "%s %% 2 == 0", gap));
        offer_guard(edits, NUDGE, condition, phrase(edits, "%s %% 2 != 0", gap));
    }
}

/* A rule that holds only for one size of input. */
static void guard_by_size(struct edits *edits, const struct node *condition) {
    enum { LARGEST = 8 };
    const struct outline *outline = edits->outline;
    const char *length = outline->dialect->length;
    FOR_SYMBOLS (symbol, outline) {
        const bool is_read = uses_in(outline, condition, symbol).is_read;
        const bool is_text = !outline->dialect->is_typed || strstr(symbol->type, "tring");
        if (symbol->class != SYMBOL_VARIABLE || condition->parent->kind == NODE_LOOP ||
            !is_visible(outline, symbol, condition->span.start))
            continue;
        if (holds(symbol, ELEMENT_NUMBER, 0) && symbol->writes <= 1)
            offer_guard(edits, remoteness(outline, symbol, condition), condition,
                        phrase(edits, "%s == 2", symbol->name));
        for (int size = 1; length && is_read && is_text && size <= LARGEST; size++)
            offer_guard(edits, TIE * size, condition,
                        phrase(edits, "%s == %d", spell(edits, length, symbol->name, NULL), size));
    }
}

/* Two numbers that the condition reads, such as two indices, may have to differ. */
static void guard_by_difference(struct edits *edits, const struct node *condition) {
    const struct outline *outline = edits->outline;
    FOR_PARTS (a, condition)
        FOR_PARTS (b, condition)
            if (a->kind == NODE_NAME && b->kind == NODE_NAME &&
                is_one(outline, a, ELEMENT_NUMBER) && is_one(outline, b, ELEMENT_NUMBER) &&
                strcmp(text_of(edits, a), text_of(edits, b)) < 0)
                offer_guard(edits, 0, condition,
                            phrase(edits, "%s != %s", text_of(edits, a), text_of(edits, b)));
}

static bool reads_pair(const struct outline *outline, const struct node *guarded,
                       const struct symbol *pair) {
    return starts_pair(outline, pair, guarded->span.start) &&
           uses_in(outline, guarded, pair).is_read;
}

/* Another board may have a say about the same place. */
static void guard_by_cell(struct edits *edits, const struct node *guarded) {
    const struct outline *outline = edits->outline;
    FOR_SYMBOLS (place, outline)
        if (reads_pair(outline, guarded, place))
            FOR_SYMBOLS (board, outline) {
                const bool has_flags = holds(board, ELEMENT_FLAG, 2);
                if ((!has_flags && !holds(board, ELEMENT_NUMBER, 2)) ||
                    !is_visible(outline, board, guarded->span.start))
                    continue;
                const char *cell =
                    phrase(edits, "%s[%s][%s]", board->name, place[0].name, place[1].name);
                offer_guard(edits, 0, guarded, phrase(edits, has_flags ? "!%s" : "%s == 0", cell));
                offer_guard(edits, NUDGE, guarded,
                            phrase(edits, has_flags ? "%s" : "%s != 0", cell));
            }
}

static void offer_sameness(struct edits *edits, const struct node *guarded,
                           const struct symbol *own, const char *first, const char *second) {
    const char *same = phrase(edits, "%s == %s %s %s == %s", own[0].name, first,
                              edits->outline->dialect->both, own[1].name, second);
    offer_guard(edits, 0, guarded, negated(edits, NULL, same));
    offer_guard(edits, STEP, guarded, phrase(edits, "(%s)", same));
}

/* The field that goes with this one, as y does with x; or NULL. */
static const char *twin_field(const struct outline *outline, const struct node *use) {
    const struct symbol *field = use->kind == NODE_FIELD ? symbol_of(outline, use) : NULL;
    if (field && field->has_twin)
        return field[1].name;
    return use->kind == NODE_FIELD && reads(outline, last_token(outline, use), "first") ? "second"
                                                                                        : NULL;
}

/* A place that the condition speaks of may have to be, or not to be, another. */
static void guard_by_place(struct edits *edits, const struct node *guarded) {
    const struct outline *outline = edits->outline;
    const int start = guarded->span.start;
    FOR_SYMBOLS (own, outline) {
        if (!reads_pair(outline, guarded, own))
            continue;
        FOR_PARTS (use, outline->nodes)
            if (twin_field(outline, use) && can_be_copied(outline, use, start))
                offer_sameness(edits, guarded, own, text_of(edits, use),
                               phrase(edits, "%s%s",
                                      text_in(edits, (struct span){use->span.start,
                                                                   last_token(outline, use).start}),
                                      twin_field(outline, use)));
        FOR_SYMBOLS (other, outline)
            if (other != own && starts_pair(outline, other, start))
                offer_sameness(edits, guarded, own, other[0].name, other[1].name);
            else if (!outline->dialect->is_typed && holds(other, ELEMENT_NUMBER, 1) &&
                     is_visible(outline, other, start))
                offer_sameness(edits, guarded, own, phrase(edits, "%s[0]", other->name),
                               phrase(edits, "%s[1]", other->name));
    }
}

/* What it asks of one variable it may have to ask of another, as in a check of bounds. */
static void offer_likenesses(struct edits *edits, const struct node *condition,
                             const struct node *test, const struct node *name) {
    const struct outline *outline = edits->outline;
    const struct symbol *symbol = symbol_of(outline, name);
    FOR_SYMBOLS (other, outline) {
        if (!symbol || other == symbol || !can_stand_for(outline, symbol, other) ||
            !is_visible(outline, other, test->span.start) ||
            remoteness(outline, other, test) > STEP / 2)
            continue;
        const bool is_kin =
            uses_in(outline, condition, other).is_read && look_alike(symbol->name, other->name);
        offer_guard(edits, plus(!is_kin, 4 * STEP), condition,
                    phrase(edits, "%s%s%s",
                           text_in(edits, (struct span){test->span.start, name->span.start}),
                           other->name,
                           text_in(edits, (struct span){name->span.end, test->span.end})));
    }
}

static void guard_by_likeness(struct edits *edits, const struct node *condition) {
    FOR_PARTS (test, condition)
        FOR_PARTS (name, test)
            if (does(test, COMPARISON) && name->kind == NODE_NAME)
                offer_likenesses(edits, condition, test, name);
}

/* "Is there any" in place of "is it this one". */
static void compare_with_other(struct edits *edits, const struct node *left) {
    const struct outline *outline = edits->outline;
    const struct span rest = {left->sign.start, left->parent->span.end};
    const char *sign = reads(outline, left->sign, "==") ? "!=" : "==";
    if (!(left->operation & COMPARISON) || !span_is(outline, left->next->span, "0") ||
        left->previous || left->next->next)
        return;
    FOR_PARTS (other, edits->function) {
        if (!is_one(outline, other, ELEMENT_NUMBER) || !can_be_copied(outline, other, rest.start))
            continue;
        if (is_near(other, left->next, NEAR_BYTES))
            offer(edits, 0, rest, "%s %s", sign, text_of(edits, other));
        FOR_SYMBOLS (field, outline)
            if (other->kind == NODE_FIELD && field->class == SYMBOL_FIELD &&
                holds(field, ELEMENT_NUMBER, 0))
                offer(edits, NUDGE, rest, "%s %s%s", sign,
                      text_in(edits,
                              (struct span){other->span.start, last_token(outline, other).start}),
                      field->name);
    }
}

static bool is_test(const struct outline *outline, const struct node *node) {
    return does(node, COMPARISON | MEMBERSHIP) ||
           (node->kind >= NODE_UNARY && node->kind < NODE_EXPRESSION &&
            (node->role == ROLE_CONDITION || does(node->parent, LOGIC) ||
             (node->parent->kind == NODE_UNARY &&
              reads(outline, first_token(outline, node->parent), "!"))));
}

/* Whether it is a test elsewhere, or a number that is looked up or worked out. */
static bool can_guard(const struct outline *outline, const struct node *guarded,
                      const struct node *other) {
    if (!other->parent || (guarded->role != ROLE_STATEMENT && guarded->parent->kind == NODE_LOOP))
        return false;
    if (is_test(outline, other))
        return other->parent->kind != NODE_LOOP && !span_holds(guarded->span, other->span);
    if (other->kind == NODE_CALL)
        return other->parent->kind != NODE_SIMPLE && may_be_number(outline, other);
    return (other->kind == NODE_INDEX || other->kind == NODE_FIELD) &&
           is_one(outline, other, ELEMENT_NUMBER);
}

/* The text is that of `other`, or a form of it. */
static void guard_both_ways(struct edits *edits, double extra, const struct node *guarded,
                            const struct node *other, const char *text) {
    const bool is_number = !is_test(edits->outline, other);
    offer_guard(edits, extra, guarded, is_number ? phrase(edits, "%s != 0", text) : text);
    offer_guard(edits, extra, guarded,
                is_number ? phrase(edits, "%s == 0", text) : negated(edits, other, text));
}

/* What the condition, or a short body under it, has already is the likeliest. */
static void guard_by_copy(struct edits *edits, const struct node *guarded) {
    const struct outline *outline = edits->outline;
    const bool has_short_body = guarded->parent->kind == NODE_IF &&
                                guarded->parent->span.end - guarded->span.start < CLOSE_BYTES;
    FOR_PARTS (other, outline->nodes) {
        const bool is_part =
            span_holds((has_short_body ? guarded->parent : guarded)->span, other->span);
        const bool is_close = is_near(other, guarded, NEAR_BYTES);
        const double distance = is_close ? LEAP + NUDGE : 4 * STEP;
        if (can_guard(outline, guarded, other) &&
            (is_test(outline, other) || (is_close && (is_part || other->kind != NODE_CALL))) &&
            can_be_copied(outline, other, guarded->span.start))
            guard_both_ways(edits, is_part ? 0 : distance, guarded, other, text_of(edits, other));
    }
}

enum { GUARDED = AT_CONDITION | AT_UNGUARDED };

const struct mutation_operator guard_operators[] = {
    {"negate-condition", AT_CONDITION, 2.3, negate},
    {"test-flag", GUARDED, 1.8, guard_by_flag},
    {"test-variable", GUARDED, 2.4, guard_by_variable},
    {"test-operand", AT_CONDITION, 2.6, guard_by_operand},
    {"test-parity", AT_CONDITION, 3, guard_by_parity},
    {"test-size", AT_CONDITION, 3.2, guard_by_size},
    {"test-difference", AT_CONDITION, 2.8, guard_by_difference},
    {"test-cell", GUARDED, 2.3, guard_by_cell},
    {"test-same-place", GUARDED, 2.4, guard_by_place},
    {"test-other-variable-too", AT_CONDITION, 2.5, guard_by_likeness},
    {"compare-with-other", AT_OPERAND, 3.3, compare_with_other},
    {"test-as-elsewhere", GUARDED, 2.6, guard_by_copy},
    {0}};

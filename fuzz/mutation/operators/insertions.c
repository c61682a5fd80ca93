/* Statements that were left out, other than assignments. */
#include <string.h>

#include "mutation/operators/table.h"

/* The other of the pair that the name belongs to on that side, or NULL. */
static const struct symbol *twin_of(const struct outline *outline, const struct node *name,
                                    int side) {
    const struct symbol *symbol = name->kind != NODE_INDEX ? symbol_of(outline, name) : NULL;
    if (!symbol || symbol - outline->symbols < side || !symbol[-side].has_twin)
        return NULL;
    const struct symbol *twin = side ? symbol - 1 : symbol + 1;
    return twin->class == SYMBOL_FIELD || is_visible(outline, twin, name->span.start) ? twin : NULL;
}

/* What is done for one of a pair such as x and y is often due to the other too. */
static void repeat_for_twin(struct edits *edits, struct gap gap) {
    enum { MAX_NAMES = 8 };
    for (int side = 0; side < 2; side++) {
        struct symbol from[MAX_NAMES];
        struct symbol to[MAX_NAMES];
        int count = 0;
        FOR_PARTS (name, gap.beside) {
            const struct symbol *twin =
                count < MAX_NAMES ? twin_of(edits->outline, name, side) : NULL;
            if (!twin)
                continue;
            from[count] = *symbol_of(edits->outline, name);
            to[count++] = *twin;
            offer_insertion(edits, NUDGE * (count - 1), gap, "%s",
                            renamed(edits, gap.beside->first, from, to, count));
        }
    }
}

static void call_unused(struct edits *edits, struct gap gap) {
    const struct outline *outline = edits->outline;
    FOR_SYMBOLS (symbol, outline)
        if (symbol->class == SYMBOL_CALLABLE && strcmp(symbol->name, "main") != 0 &&
            symbol->reads == 0 && is_visible(outline, symbol, place_of(gap))) {
            const bool is_among_calls = callee_of(outline, gap.beside) ||
                                        (gap.beside->next && callee_of(outline, gap.beside->next));
            offer_insertion(edits, plus(!is_among_calls, NUDGE), gap, "%s()", symbol->name);
        }
}

/* A call of one of the program's functions is likelier than a library's, and both than the rest. */
static void copy_statement(struct edits *edits, struct gap gap) {
    const struct outline *outline = edits->outline;
    FOR_PARTS (other, outline->nodes) {
        const bool is_local = span_holds(edits->function->span, other->span);
        const struct symbol *callee =
            other->kind == NODE_CALL && other->first ? symbol_of(outline, other->first) : NULL;
        const bool is_whole = other->kind == NODE_SIMPLE && (is_local || pair_in(outline, other));
        const struct node *copied = is_whole                                     ? other->first
                                    : callee && callee->class == SYMBOL_CALLABLE ? other
                                                                                 : NULL;
        if (copied && can_be_copied(outline, copied, place_of(gap)))
            offer_insertion(edits,
                            callee && is_local                      ? 0
                            : is_whole && copied->kind == NODE_CALL ? 2 * NUDGE
                                                                    : LEAP + NUDGE,
                            gap, "%s", text_of(edits, copied));
    }
}

static void leave_loop(struct edits *edits, struct gap gap) {
    if (enclosing(gap.beside, NODE_LOOP)->parent)
        offer_insertion(edits, 0, gap, "%s", edits->maker->form);
}

static void leave_function(struct edits *edits, struct gap gap) {
    const struct outline *outline = edits->outline;
    const struct span *head = token_at(outline, edits->function->span.start);
    while (head->start < gap.beside->span.start && !reads(outline, *head, "( void"))
        head++;
    offer_insertion(edits, 0, gap,
                    !outline->dialect->is_typed || reads(outline, *head, "void") ? "return"
                                                                                 : "return 0");
}

static void offer_skip(struct edits *edits, double extra, struct gap gap, const char *test) {
    offer_insertion(edits, extra, gap, "%s continue",
                    spell(edits, edits->outline->dialect->if_form, test, NULL));
}

/* The place that the statement before the gap has just worked out, or NULL. */
static const struct symbol *pair_set_before(const struct outline *outline, struct gap gap) {
    FOR_SYMBOLS (first, outline)
        if (gap.is_after && starts_pair(outline, first, place_of(gap)) &&
            (span_holds(gap.beside->span, (struct span){first[1].start, first[1].start + 1}) ||
             uses_in(outline, gap.beside, first + 1).is_written))
            return first;
    return NULL;
}

/* A board is likely to end where one of the program's loops does. */
static void skip_out_of_bounds(struct edits *edits, struct gap gap) {
    const struct outline *outline = edits->outline;
    const char *either = outline->dialect->either;
    const struct symbol *place = pair_set_before(outline, gap);
    FOR_PARTS (head, outline->nodes) {
        if (!place || !head->parent || head->parent->kind != NODE_LOOP || !head->first ||
            !(head->kind == NODE_CALL ? reads(outline, head->first->span, outline->dialect->range)
                                      : reads(outline, head->first->sign, "< <=")) ||
            !can_be_copied(outline, head->last, place_of(gap)))
            continue;
        const bool is_from_one = reads(outline, head->first->sign, "<=");
        const char *form =
            phrase(edits, "$1 < %d %s $1 %s $2", is_from_one, either, is_from_one ? ">" : ">=");
        const char *side = text_of(edits, head->last);
        offer_skip(edits, 0, gap,
                   phrase(edits, "%s %s %s", spell(edits, form, place[0].name, side), either,
                          spell(edits, form, place[1].name, side)));
    }
}

/* What the program tests for, or marks, elsewhere: as it stands, or for the new place. */
static void skip_as_elsewhere(struct edits *edits, struct gap gap) {
    const struct outline *outline = edits->outline;
    const struct symbol *here = pair_set_before(outline, gap);
    const bool can_test_numbers = outline->dialect->tests_numbers || !outline->dialect->is_typed;
    FOR_PARTS (test, outline->nodes) {
        const bool is_tested = test->role == ROLE_CONDITION && test->parent->kind == NODE_IF;
        const bool is_mark = test->role == ROLE_TARGET && test->kind != NODE_NAME &&
                             (is_one(outline, test, ELEMENT_FLAG) ||
                              (can_test_numbers && is_one(outline, test, ELEMENT_NUMBER)));
        const struct symbol *there = here && (is_tested || is_mark) ? pair_in(outline, test) : NULL;
        if (!(is_tested || is_mark) ||
            !can_be_copied_but_for(outline, test, place_of(gap), there, 2))
            continue;
        const double extra =
            plus(!is_tested, STEP + 2 * NUDGE) + 2 * NUDGE * (there ? -1 : gap.is_after);
        const char *text = renamed(edits, test, there, here, there ? 2 : 0);
        offer_skip(edits, extra, gap, text);
        offer_skip(edits, extra + STEP, gap, negated(edits, NULL, text));
    }
}

/* A collection within another that the block looks into, and that may need emptying. */
static void clear_inner(struct edits *edits, struct gap gap) {
    FOR_PARTS (call, gap.beside->parent) {
        const struct node *held =
            call->kind == NODE_CALL && call->first && call->first->kind == NODE_FIELD
                ? call->first->first
                : NULL;
        if (held && held->kind != NODE_NAME && symbol_of(edits->outline, held) &&
            can_be_copied(edits->outline, held, place_of(gap)))
            offer_insertion(edits, 0, gap, "%s.clear()", text_of(edits, held));
    }
}

const struct mutation_operator insertion_operators[] = {
    {"repeat-for-twin", AFTER_SIMPLE, 1.9, .at_gap = repeat_for_twin},
    {"missing-call", AFTER_ANY, 1.6, .at_gap = call_unused},
    {"repeat-statement", BEFORE_WORK | AFTER_GROUP, 2.7, .at_gap = copy_statement},
    {"missing-break", AT_BRANCH_END, 2, .form = "break", .at_gap = leave_loop},
    {"missing-continue", AT_BRANCH_END, 2.2, .form = "continue", .at_gap = leave_loop},
    {"missing-return", AT_BRANCH_END, 2.6, .at_gap = leave_function},
    {"skip-out-of-bounds", IN_LOOP, 2.1, .at_gap = skip_out_of_bounds},
    {"skip-as-elsewhere", IN_LOOP, 2.7, .at_gap = skip_as_elsewhere},
    {"clear-inner-collection", AFTER_GROUP, 2.3, .at_gap = clear_inner},
    {0}};

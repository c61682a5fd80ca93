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
        if (!outline->has_template && symbol->class == SYMBOL_CALLABLE &&
            strcmp(symbol->name, "main") != 0 && symbol->reads == 0 &&
            is_visible(outline, symbol, place_of(gap))) {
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
        const struct node *call = callee && callee->class == SYMBOL_CALLABLE ? other : NULL;
        const struct node *copied = is_whole ? other->first : call;
        if (copied && can_be_copied(outline, copied, place_of(gap))) {
            const double cost = is_whole && copied->kind == NODE_CALL ? 2 * NUDGE : LEAP + NUDGE;
            offer_insertion(edits, callee && is_local ? 0 : cost, gap, "%s",
                            text_of(edits, copied));
        }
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
    {"repeat-statement", BEFORE_WORK | AFTER_GROUP, 2.9, .at_gap = copy_statement},
    {"missing-break", AT_BRANCH_END, 2, .form = "break", .at_gap = leave_loop},
    {"missing-return", AT_BRANCH_END, 2.3, .at_gap = leave_function},
    {"clear-inner-collection", AFTER_GROUP, 2.3, .at_gap = clear_inner},
    {0}};

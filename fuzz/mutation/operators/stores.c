/* Assignments that were left out. */
#include <string.h>

#include "mutation/operators/table.h"

/* What is only ever added to is the likeliest to need a fresh start. */
static double cost_of_reset(struct uses uses) {
    if (uses.is_written)
        return plus(uses.is_overwritten, 2 * STEP);
    return 2 * LEAP + plus(!uses.is_read, LEAP + STEP);
}

static bool can_zero(const struct outline *outline) {
    if (outline->dialect->zeroed && !outline->dialect->library) /* so it must have been declared */
        FOR_TOKENS (token, outline, outline->nodes->span)
            if (reads(outline, *token, "memset cstring bits") ||
                (reads(outline, *token, "string") && reads(outline, token[1], ".")))
                return true;
    return outline->dialect->zeroed && outline->dialect->library;
}

/* What the work after the gap builds up may need to start afresh. */
static void offer_resets(struct edits *edits, struct gap gap, const struct node *work) {
    const struct outline *outline = edits->outline;
    const struct dialect *dialect = outline->dialect;
    const bool zeroes = can_zero(outline);
    FOR_SYMBOLS (symbol, outline) {
        if (symbol->class == SYMBOL_CALLABLE || symbol->start > place_of(gap) ||
            !is_visible(outline, symbol, place_of(gap)))
            continue;
        const double extra =
            cost_of_reset(uses_in(outline, work, symbol)) + plus(work == gap.beside->parent, TIE);
        const bool is_collection =
            dialect->collection_mark && strchr(symbol->type, dialect->collection_mark);
        if (holds(symbol, ELEMENT_NUMBER, 0)) {
            offer_insertion(edits, extra, gap, "%s = 0", symbol->name);
            offer_insertion(edits, extra + 2 * NUDGE, gap, "%s = -1", symbol->name);
        } else if (holds(symbol, ELEMENT_FLAG, 0)) {
            offer_insertion(edits, extra - STEP - 2 * NUDGE, gap, "%s = %s", symbol->name,
                            dialect->no);
            offer_insertion(edits, extra - STEP - 2 * NUDGE, gap, "%s = %s", symbol->name,
                            dialect->yes);
        } else if (is_collection) {
            offer_insertion(edits, extra, gap, "%s.clear()", symbol->name);
        } else if (symbol->dimensions && zeroes) {
            offer_insertion(edits, extra - STEP, gap, "%s",
                            spell(edits, dialect->zeroed, symbol->name, NULL));
        }
    }
}

static void reset(struct edits *edits, struct gap gap) {
    offer_resets(edits, gap, gap.beside->previous ? gap.beside : gap.beside->parent);
}

static void reset_for_call(struct edits *edits, struct gap gap) {
    offer_resets(edits, gap, callee_of(edits->outline, gap.beside));
}

/* Whether a loop round the gap tests the number but never changes it; or the program compares it
 * with 1, but sets it only once. */
static bool is_idle(const struct outline *outline, const struct symbol *number, struct gap gap) {
    for (const struct node *loop = enclosing(gap.beside, NODE_LOOP); loop->kind == NODE_LOOP;
         loop = enclosing(loop, NODE_LOOP))
        if (loop->first->role == ROLE_CONDITION && uses_in(outline, loop->first, number).is_read &&
            !uses_in(outline, loop, number).is_written)
            return true;
    return number->is_compared_with_one && number->writes <= 1;
}

static void keep_count(struct edits *edits, struct gap gap) {
    FOR_SYMBOLS (symbol, edits->outline)
        if (is_number_at(edits->outline, symbol, place_of(gap)) &&
            is_idle(edits->outline, symbol, gap))
            for (const char *sign = "+-"; *sign; sign++)
                offer_insertion(edits, 0, gap, "%s %c= 1", symbol->name, *sign);
}

/* Where a value beats another, it may have to take its place. */
static void keep_record(struct edits *edits, struct gap gap) {
    FOR_PARTS (test, owner_of(gap.beside)->first)
        for (int side = 0; side < 2 && does(test, ORDER); side++)
            if (symbol_of(edits->outline, side ? test->first : test->last))
                offer_insertion(edits, plus(gap.is_after, NUDGE), gap, "%s = %s",
                                text_of(edits, side ? test->first : test->last),
                                text_of(edits, side ? test->last : test->first));
}

/* Whether it starts as a list of several values, and is never changed. */
static bool is_table(const struct outline *outline, const struct symbol *symbol) {
    if (!symbol->dimensions || symbol->writes > 0)
        return false;
    const int line_end = symbol->start + (int)strcspn(outline->text + symbol->start, "\n");
    const struct span *token = token_at(outline, symbol->start);
    while (token->start < line_end && !reads(outline, *token, "= ;"))
        token++;
    if (!reads(outline, token[0], "=") || !reads(outline, token[1], "{ [ ("))
        return false;
    while (token->start < line_end && !reads(outline, *token, ", ] } )"))
        token++;
    return reads(outline, *token, ",");
}

/* A store is likeliest to be missing where the program keeps reading what it does not update. */
static double cost_of_store(const struct edits *edits, struct gap gap, const struct node *target) {
    const struct outline *outline = edits->outline;
    const struct symbol *symbol = symbol_of(outline, target);
    const struct node *loop = enclosing(gap.beside, NODE_LOOP);
    const struct node *inner = loop->parent ? loop : edits->function;
    const struct node *outer = inner;
    while (outer->kind == NODE_LOOP && enclosing(outer, NODE_LOOP)->parent)
        outer = enclosing(outer, NODE_LOOP);
    const bool is_stale = target->kind != NODE_NAME && target->role != ROLE_TARGET &&
                          !uses_in(outline, outer, symbol).is_written;
    return plus(uses_in(outline, inner, symbol).is_written, STEP) -
           plus(is_stale, STEP + 2 * NUDGE);
}

static void offer_values_for(struct edits *edits, double extra, struct gap gap,
                             const struct node *target) {
    const struct outline *outline = edits->outline;
    const char *text = text_of(edits, target);
    const bool is_flag = is_one(outline, target, ELEMENT_FLAG); /* with only two values to try */
    offer_insertion(edits, extra - plus(is_flag, LEAP), gap, "%s = %s", text,
                    is_flag ? outline->dialect->no : "0");
    offer_insertion(edits, extra - plus(is_flag, LEAP), gap, "%s = %s", text,
                    is_flag ? outline->dialect->yes : "1");
    if (is_flag)
        return;
    for (const char *sign = "+-"; *sign; sign++)
        offer_insertion(edits, extra + 2 * NUDGE, gap, "%s %c= 1", text, *sign);
    FOR_SYMBOLS (value, outline)
        if (is_number_at(outline, value, place_of(gap)) && value->start < place_of(gap) &&
            strcmp(text, value->name) != 0)
            offer_insertion(edits, extra + NUDGE + remoteness(outline, value, gap.beside), gap,
                            "%s = %s", text, value->name);
}

static bool can_store_in(const struct outline *outline, const struct node *target, struct gap gap) {
    return target->kind >= NODE_NAME &&
           (is_one(outline, target, ELEMENT_NUMBER) || is_one(outline, target, ELEMENT_FLAG)) &&
           can_be_copied(outline, target, place_of(gap)) &&
           !is_table(outline, symbol_of(outline, target));
}

static bool is_above(struct gap gap, const struct node *node) {
    return span_holds(gap.beside->parent->span, node->span) && node->span.start < place_of(gap);
}

static bool is_set_in_block(struct gap gap, const struct node *node) {
    return node->role == ROLE_TARGET && span_holds(gap.beside->parent->span, node->span) &&
           (is_above(gap, node) || node->kind != NODE_NAME);
}

static double cost_of_splitting(const struct outline *outline, struct gap gap) {
    return plus(!(places_after(outline, gap.beside) & AFTER_GROUP), NUDGE);
}

/* A mark that is never undone. */
static void undo_mark(struct edits *edits, struct gap gap) {
    const struct outline *outline = edits->outline;
    FOR_PARTS (target, gap.beside->parent)
        if (is_set_in_block(gap, target) && can_store_in(outline, target, gap))
            offer_insertion(edits,
                            cost_of_splitting(outline, gap) + plus(!is_above(gap, target), STEP),
                            gap, "%s = %s", text_of(edits, target),
                            is_one(outline, target, ELEMENT_FLAG) ? outline->dialect->no : "0");
}

/* Into what the branch has tested; or else into anything, the nearer the likelier. */
static void store(struct edits *edits, struct gap gap) {
    const struct outline *outline = edits->outline;
    const struct node *owner = owner_of(gap.beside);
    const double for_the_gap = cost_of_splitting(outline, gap);
    FOR_PARTS (target, outline->nodes) {
        const bool is_tested =
            owner->kind == NODE_IF && span_holds(owner->first->span, target->span);
        const double distance = LEAP -
                                plus(span_holds(edits->function->span, target->span), 2 * NUDGE) -
                                plus(is_above(gap, target), 2 * NUDGE);
        if ((target->kind != NODE_NAME || is_tested || is_set_in_block(gap, target)) &&
            can_store_in(outline, target, gap))
            offer_values_for(
                edits, for_the_gap + plus(!is_tested, distance) + cost_of_store(edits, gap, target),
                gap, target);
    }
}

/* A flag that is never raised, or never lowered. */
static void set_flag(struct edits *edits, struct gap gap) {
    const struct outline *outline = edits->outline;
    FOR_SYMBOLS (flag, outline) {
        if (flag->class != SYMBOL_VARIABLE || !holds(flag, ELEMENT_FLAG, 0) ||
            flag->start > place_of(gap) || !is_visible(outline, flag, place_of(gap)))
            continue;
        const double extra = plus(uses_in(outline, edits->function, flag).is_written, 3 * STEP);
        offer_insertion(edits, extra, gap, "%s = %s", flag->name, outline->dialect->yes);
        offer_insertion(edits, extra, gap, "%s = %s", flag->name, outline->dialect->no);
    }
}

/* What a block puts aside in a variable, and then overwrites, it may have to put back. */
static void restore(struct edits *edits, struct gap gap) {
    const struct outline *outline = edits->outline;
    for (const struct node *target = gap.beside->parent; target < gap.beside; target++) {
        const struct symbol *array = target->role == ROLE_TARGET && target->kind == NODE_INDEX
                                         ? symbol_of(outline, target)
                                         : NULL;
        FOR_SYMBOLS (kept, outline)
            if (array && kept->start >= gap.beside->parent->span.start &&
                kept->start < target->span.start && has_prefix(array->type, kept->type) &&
                is_visible(outline, kept, place_of(gap)) &&
                can_be_copied(outline, target, place_of(gap)))
                offer_insertion(edits, 0, gap, "%s = %s", text_of(edits, target), kept->name);
    }
}

/* A variable that keeps its first value, where the one declared before it gets a new one. */
static void update_companion(struct edits *edits, struct gap gap) {
    const struct outline *outline = edits->outline;
    FOR_SYMBOLS (stale, outline) {
        if (stale == outline->symbols || stale->writes > 0 ||
            stale->start < edits->function->span.start ||
            !is_number_at(outline, stale, place_of(gap)) ||
            !uses_in(outline, gap.beside->parent, stale - 1).is_overwritten)
            continue;
        FOR_SYMBOLS (value, outline)
            if (value != stale && is_number_at(outline, value, place_of(gap)))
                offer_insertion(edits, remoteness(outline, value, gap.beside), gap, "%s = %s",
                                stale->name, value->name);
    }
}

const struct mutation_operator store_operators[] = {
    {"missing-reset", BEFORE_WORK, 2.1, .at_gap = reset},
    {"reset-before-call", BEFORE_CALL, 1.8, .at_gap = reset_for_call},
    {"missing-count", AFTER_ANY, 2.3, .at_gap = keep_count},
    {"missing-record", AT_BRANCH_START | AT_BRANCH_END, 1.9, .at_gap = keep_record},
    {"undo-mark", AFTER_STEP, 2.4, .at_gap = undo_mark},
    {"missing-store", AFTER_STEP, 3.1, .at_gap = store},
    {"set-flag", AFTER_GROUP, 1.7, .at_gap = set_flag},
    {"restore-element", AFTER_GROUP, 2.5, .at_gap = restore},
    {"update-companion", AFTER_GROUP, 2.4, .at_gap = update_companion},
    {0}};

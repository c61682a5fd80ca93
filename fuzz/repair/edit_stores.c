/* Edits that put in an assignment that was left out. */
#include <string.h>

#include "repair/edits.h"

static void offer_store(struct edits *edits, struct gap gap, double cost, const struct node *target,
                        const char *value) {
    offer_insertion(edits, gap, cost,
                    format_text("%.*s = %s", SPAN_TEXT(edits->outline, target->span), value));
}

static void offer_values_for(struct edits *edits, struct gap gap, const struct node *target,
                             double cost) {
    const struct outline *outline = edits->outline;
    const bool is_flag = has_type(outline, target, "bool");
    cost -= is_flag ? 0.7 : 0; /* it has only two values to try */
    offer_store(edits, gap, cost, target, is_flag ? outline->spelling->no : "0");
    offer_store(edits, gap, cost, target, is_flag ? outline->spelling->yes : "1");
    if (is_flag)
        return;
    for (const char *sign = "+-"; *sign; sign++)
        offer_insertion(edits, gap, cost + 0.2,
                        format_text("%.*s %c= 1", SPAN_TEXT(outline, target->span), *sign));
    for (const struct symbol *value = outline->symbols;
         value < outline->symbols + outline->symbol_count; value++)
        if (is_number_at(outline, value, place_of(gap)) && value->start < place_of(gap) &&
            !span_is(outline, target->span, value->name))
            offer_store(edits, gap, cost + 0.1 + remoteness(outline, value, gap.beside), target,
                        value->name);
}

/* Whether it starts as a list of several values, and is never changed. */
static bool is_table(const struct outline *outline, const struct symbol *symbol) {
    const char *code = outline->code + symbol->start;
    const size_t head = strcspn(code, "=;\n");
    const char *list = code + head + (code[head] == '=');
    list += strspn(list, " ");
    return code[head] == '=' && *list && strchr("{[(", *list) &&
           list[strcspn(list, ",]})\n")] == ',' && strchr(symbol->type, '[') && symbol->writes == 0;
}

static bool can_store_in(const struct outline *outline, const struct node *target, struct gap gap) {
    return target->kind >= NODE_NAME &&
           (has_type(outline, target, "int") || has_type(outline, target, "bool")) &&
           can_be_copied(outline, target, place_of(gap)) &&
           !is_table(outline, symbol_of(outline, target));
}

/* A store is likeliest to be missing where the program keeps reading what it does not update. */
static double cost_of_upkeep(const struct outline *outline, struct gap gap,
                             const struct node *target) {
    const struct symbol *symbol = symbol_of(outline, target);
    const struct node *loop = enclosing(gap.beside, NODE_LOOP);
    const struct node *inner = loop->parent ? loop : enclosing(gap.beside, NODE_FUNCTION);
    const struct node *outer = inner;
    while (outer->kind == NODE_LOOP && enclosing(outer, NODE_LOOP)->parent)
        outer = enclosing(outer, NODE_LOOP);
    const bool is_stale = target->kind != NODE_NAME && target->role != ROLE_TARGET &&
                          !uses_in(outline, outer, symbol).is_written;
    return 0.3 * uses_in(outline, inner, symbol).is_written - 0.5 * is_stale;
}

void offer_stores(struct edits *edits, struct gap gap, double extra) {
    const struct outline *outline = edits->outline;
    const struct node *function = enclosing(gap.beside, NODE_FUNCTION);
    const struct node *owner = owner_of(gap.beside);
    for (const struct node *target = outline->nodes; target < outline->nodes->after; target++) {
        const bool is_local = span_holds(function->span, target->span);
        const bool is_tested =
            owner->kind == NODE_IF && span_holds(owner->first->span, target->span);
        const bool is_in_block = span_holds(gap.beside->parent->span, target->span);
        const bool is_beside = is_in_block && target->span.start < place_of(gap);
        const bool is_set_beside =
            is_in_block && target->role == ROLE_TARGET && (is_beside || target->kind != NODE_NAME);
        if ((target->kind == NODE_NAME && !is_tested && !is_set_beside) ||
            !can_store_in(outline, target, gap))
            continue;
        if (is_set_beside) /* a mark that is never made, or never undone */
            offer_store(edits, gap, extra + 2.4 - 0.3 * is_beside, target,
                        has_type(outline, target, "bool") ? outline->spelling->no : "0");
        const double distance = 3.4 - 0.2 * is_local - 0.2 * is_beside;
        offer_values_for(edits, gap, target,
                         extra + (is_tested ? 2.7 : distance) +
                             cost_of_upkeep(outline, gap, target));
    }
}

/* Where a value beats another, it may have to take its place. */
void offer_records(struct edits *edits, struct gap gap, const struct node *condition, double cost) {
    const struct outline *outline = edits->outline;
    for (const struct node *test = condition; test < condition->after; test++)
        for (int side = 0; side < 2 && has_operator(outline, test, "<>"); side++) {
            const struct node *record = side ? test->first : test->last;
            if (symbol_of(outline, record))
                offer_insertion(
                    edits, gap, cost,
                    format_text("%.*s = %.*s", SPAN_TEXT(outline, record->span),
                                SPAN_TEXT(outline, (side ? test->last : test->first)->span)));
        }
}

/* A variable that keeps its first value, where the one declared before it gets a new one. */
static void offer_updates(struct edits *edits, struct gap gap) {
    const struct outline *outline = edits->outline;
    const struct node *function = enclosing(gap.beside, NODE_FUNCTION);
    const struct symbol *end = outline->symbols + outline->symbol_count;
    const int place = place_of(gap);
    for (const struct symbol *stale = outline->symbols + 1; stale < end; stale++) {
        if (stale->writes > 0 || stale->start < function->span.start ||
            !is_number_at(outline, stale, place) ||
            !uses_in(outline, gap.beside->parent, stale - 1).is_overwritten)
            continue;
        for (const struct symbol *value = outline->symbols; value < end; value++)
            if (value != stale && is_number_at(outline, value, place))
                offer_insertion(edits, gap, 2 + remoteness(outline, value, gap.beside),
                                format_text("%s = %s", stale->name, value->name));
    }
}

/* A collection within another that the block looks into, and that may need emptying. */
static void offer_clearings(struct edits *edits, struct gap gap) {
    const struct outline *outline = edits->outline;
    const struct node *block = gap.beside->parent;
    for (const struct node *call = block; call < block->after; call++) {
        const struct node *held =
            call->kind == NODE_CALL && call->first && call->first->kind == NODE_FIELD
                ? call->first->first
                : NULL;
        if (held && held->kind != NODE_NAME && symbol_of(outline, held) &&
            can_be_copied(outline, held, place_of(gap)))
            offer_insertion(edits, gap, 2.3,
                            format_text("%.*s.clear()", SPAN_TEXT(outline, held->span)));
    }
}

/* A flag that is never raised, or never lowered. */
static void offer_flags(struct edits *edits, struct gap gap) {
    const struct outline *outline = edits->outline;
    const struct node *function = enclosing(gap.beside, NODE_FUNCTION);
    for (const struct symbol *flag = outline->symbols;
         flag < outline->symbols + outline->symbol_count; flag++) {
        if (flag->class != SYMBOL_VARIABLE || strcmp(flag->type, "bool") != 0 ||
            flag->start > place_of(gap) || !is_visible(outline, flag, place_of(gap)))
            continue;
        const double cost = uses_in(outline, function, flag).is_written ? 2.6 : 1.7;
        offer_insertion(edits, gap, cost,
                        format_text("%s = %s", flag->name, outline->spelling->yes));
        offer_insertion(edits, gap, cost,
                        format_text("%s = %s", flag->name, outline->spelling->no));
    }
}

/* What a block puts aside in a variable, and then overwrites, it may have to put back. */
static void offer_restores(struct edits *edits, struct gap gap) {
    const struct outline *outline = edits->outline;
    for (const struct node *target = gap.beside->parent; target < gap.beside; target++)
        for (const struct symbol *kept = outline->symbols;
             target->role == ROLE_TARGET && target->kind == NODE_INDEX &&
             kept < outline->symbols + outline->symbol_count;
             kept++)
            if (kept->start >= gap.beside->parent->span.start && kept->start < target->span.start &&
                is_visible(outline, kept, place_of(gap)) && has_type(outline, target, kept->type) &&
                can_be_copied(outline, target, place_of(gap)))
                offer_store(edits, gap, 2.1, target, kept->name);
}

void offer_upkeep(struct edits *edits, struct gap gap) {
    offer_flags(edits, gap);
    offer_restores(edits, gap);
    offer_updates(edits, gap);
    offer_clearings(edits, gap);
}

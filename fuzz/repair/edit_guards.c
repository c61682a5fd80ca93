/* Edits of a condition that lacks a part, and of a statement that lacks a condition. */
#include <stdlib.h>
#include <string.h>

#include "repair/edits.h"

enum { NEAR_BYTES = 700, BODY_BYTES = 300 };

/* A whole condition is forgotten more rarely than a part, and there are more places for one. */
static const double STATEMENT_COST = 0.5, COSTLIEST_FOR_STATEMENT = 3.3;

static void guard_statement(struct edits *edits, const struct node *statement, double cost,
                            const char *guard) {
    const struct outline *outline = edits->outline;
    const struct span indent = indent_of(outline, statement);
    const bool starts_line = indent.end == statement->span.start;
    if (cost <= COSTLIEST_FOR_STATEMENT)
        offer(edits, cost + STATEMENT_COST, statement->span,
              outline->syntax == SYNTAX_PYTHON ? "if %s:%s%.*s%.*s" : "if (%s)%s%.*s%.*s", guard,
              starts_line ? "\n    " : " ", starts_line ? indent.end - indent.start : 0,
              outline->text + indent.start, SPAN_TEXT(outline, statement->span));
}

static bool has_text(const struct outline *outline, struct span span, const char *text) {
    return memmem(outline->code + span.start, (size_t)(span.end - span.start), text, strlen(text));
}

/* A guard that looks nothing up goes before a condition that does, which it may keep in bounds. */
static void join_guard(struct edits *edits, const struct node *condition, double cost,
                       const char *guard, const char *join) {
    const struct outline *outline = edits->outline;
    const bool needs_brackets = join == outline->spelling->both &&
                                has_text(outline, condition->span, outline->spelling->either);
    char *old =
        format_text(needs_brackets ? "(%.*s)" : "%.*s", SPAN_TEXT(outline, condition->span));
    const bool goes_first = !strchr(guard, '[') && strchr(old, '[');
    offer(edits, cost, condition->span, "%s %s %s", goes_first ? guard : old, join,
          goes_first ? old : guard);
    free(old);
}

/* Takes over the guard. */
static void offer_guard(struct edits *edits, const struct node *guarded, double cost, char *guard) {
    const struct spelling *spelling = edits->outline->spelling;
    if (guarded->role == ROLE_STATEMENT) {
        guard_statement(edits, guarded, cost, guard);
    } else {
        join_guard(edits, guarded, cost, guard, spelling->both);
        if (guarded->parent->kind != NODE_LOOP)
            join_guard(edits, guarded,
                       cost + (has_text(edits->outline, guarded->span, spelling->either) ? 0 : 0.2),
                       guard, spelling->either);
    }
    free(guard);
}

static void guard_by_difference(struct edits *edits, const struct node *condition,
                                const struct symbol *symbol, double cost) {
    const struct outline *outline = edits->outline;
    for (const struct symbol *other = symbol + 1; other < outline->symbols + outline->symbol_count;
         other++)
        if (is_number_at(outline, other, condition->span.start) &&
            remoteness(outline, other, condition) < 0.1)
            offer_guard(edits, condition, cost, format_text("%s != %s", symbol->name, other->name));
}

static void guard_by_variables(struct edits *edits, const struct node *condition) {
    static const char *const tests[] = {"== 0", "!= 0", "== -1", "== 1", "> 1"};
    const struct outline *outline = edits->outline;
    const bool is_python = outline->syntax == SYNTAX_PYTHON;
    const char *negation = outline->spelling->negation;
    const struct node *whole = condition->role == ROLE_STATEMENT ? condition : condition->parent;
    const size_t first_test = is_python ? 2 : 0; /* there, a bare name does for those before */
    const struct symbol *end = outline->symbols + outline->symbol_count;
    for (const struct symbol *symbol = outline->symbols; symbol < end; symbol++) {
        const bool is_number = strcmp(symbol->type, "int") == 0;
        const bool is_flag = strcmp(symbol->type, "bool") == 0;
        const bool is_written = uses_in(outline, whole, symbol).is_written;
        if (symbol->class == SYMBOL_CALLABLE ||
            !(is_number || is_flag || (is_python && is_written)) ||
            !is_visible(outline, symbol, condition->span.start))
            continue;
        const double cost = remoteness(outline, symbol, condition) +
                            (is_flag      ? 1.8
                             : is_written ? 2
                                          : 3.4) +
                            (is_number && whole->kind == NODE_LOOP ? 0.8 : 0);
        if (is_flag || is_python) {
            offer_guard(edits, condition, cost, format_text("%s", symbol->name));
            offer_guard(edits, condition, cost, format_text("%s%s", negation, symbol->name));
        }
        for (size_t i = first_test; is_number && i < COUNT_OF(tests); i++)
            offer_guard(edits, condition, cost + 0.05 * (double)i,
                        format_text("%s %s", symbol->name, tests[i]));
        if (is_number && cost < 3.5)
            guard_by_difference(edits, condition, symbol, max_double(cost + 0.6, 3.4));
    }
}

/* Another board may have a say about the same place. */
static void guard_by_cell(struct edits *edits, const struct node *condition,
                          const struct symbol *place, const struct symbol *board) {
    const bool has_flags = strcmp(board->type, "bool[][]") == 0;
    if ((!has_flags && strcmp(board->type, "int[][]") != 0) || board->class == SYMBOL_CALLABLE ||
        !is_visible(edits->outline, board, condition->span.start))
        return;
    for (int is_set = 0; is_set < 2; is_set++)
        offer_guard(edits, condition, 2.1 + 0.1 * is_set,
                    format_text("%s%s[%s][%s]%s", has_flags && !is_set ? "!" : "", board->name,
                                place[0].name, place[1].name,
                                has_flags ? ""
                                : is_set  ? " != 0"
                                          : " == 0"));
}

/* Takes over the test. */
static void guard_by_sameness(struct edits *edits, const struct node *guarded, char *same) {
    offer_guard(edits, guarded, 2.4, format_text("%s%s", edits->outline->spelling->negation, same));
    offer_guard(edits, guarded, 2.7, same);
}

/* A place that an object holds, such as shark.x and shark.y. */
static void guard_by_fields(struct edits *edits, const struct node *guarded,
                            const struct symbol *own) {
    const struct outline *outline = edits->outline;
    for (const struct node *use = outline->nodes; use < outline->nodes->after; use++) {
        const struct symbol *field = use->kind == NODE_FIELD ? symbol_of(outline, use) : NULL;
        const char *twin =
            field && field->has_twin ? field[1].name
            : use->kind == NODE_FIELD && span_is(outline, name_span(outline, use), "first")
                ? "second"
                : NULL;
        if (!twin || !can_be_copied(outline, use, guarded->span.start))
            continue;
        const struct span holder = {use->span.start, name_span(outline, use).start};
        guard_by_sameness(edits, guarded,
                          format_text("(%s == %.*s %s %s == %.*s%s)", own[0].name,
                                      SPAN_TEXT(outline, use->span), outline->spelling->both,
                                      own[1].name, SPAN_TEXT(outline, holder), twin));
    }
}

/* A place that the condition speaks of may have to be, or not to be, another. */
static void guard_by_places(struct edits *edits, const struct node *condition) {
    const struct outline *outline = edits->outline;
    const struct symbol *end = outline->symbols + outline->symbol_count;
    const int start = condition->span.start;
    for (const struct symbol *own = outline->symbols; own < end; own++) {
        if (!starts_pair(outline, own, start) || !uses_in(outline, condition, own).is_read)
            continue;
        guard_by_fields(edits, condition, own);
        for (const struct symbol *other = outline->symbols; other < end; other++) {
            guard_by_cell(edits, condition, own, other);
            if (other != own && starts_pair(outline, other, start))
                guard_by_sameness(edits, condition,
                                  format_text("(%s == %s %s %s == %s)", own[0].name, other[0].name,
                                              outline->spelling->both, own[1].name, other[1].name));
            else if (outline->syntax == SYNTAX_PYTHON && strcmp(other->type, "int[]") == 0 &&
                     is_visible(outline, other, start))
                guard_by_sameness(
                    edits, condition,
                    format_text("(%s, %s) == tuple(%s)", own[0].name, own[1].name, other->name));
        }
    }
}

/* What it asks of one variable it may have to ask of another, as in a check of bounds. */
static void guard_by_likeness(struct edits *edits, const struct node *condition,
                              const struct node *test) {
    const struct outline *outline = edits->outline;
    for (const struct node *name = test; name < test->after; name++) {
        const struct symbol *symbol = name->kind == NODE_NAME ? symbol_of(outline, name) : NULL;
        for (const struct symbol *other = outline->symbols;
             symbol && other < outline->symbols + outline->symbol_count; other++) {
            if (other == symbol || !can_stand_for(outline, symbol, other) ||
                !is_visible(outline, other, test->span.start) ||
                remoteness(outline, other, test) > 0.15)
                continue;
            const bool is_kin =
                uses_in(outline, condition, other).is_read && look_alike(symbol->name, other->name);
            offer_guard(edits, condition, is_kin ? 2.3 : 3.5,
                        format_text("%.*s%s%.*s", name->span.start - test->span.start,
                                    outline->text + test->span.start, other->name,
                                    test->span.end - name->span.end,
                                    outline->text + name->span.end));
        }
    }
}

/* "Is there any" in place of "is it this one". */
static void compare_with_others(struct edits *edits, const struct node *test) {
    const struct outline *outline = edits->outline;
    const struct node *function = enclosing(test, NODE_FUNCTION);
    const struct span rest = {operator_after(outline, test->first).start, test->span.end};
    if (!span_is(outline, test->last->span, "0") || test->first->next != test->last)
        return;
    for (const struct node *other = function; other < function->after; other++)
        if (has_type(outline, other, "int") && abs(other->span.start - rest.start) < NEAR_BYTES &&
            can_be_copied(outline, other, rest.start))
            offer(edits, 3.3, rest, "%s %.*s",
                  outline->text[rest.start] == '=' ? "!=" : "==", SPAN_TEXT(outline, other->span));
    for (const struct symbol *field = outline->symbols;
         field < outline->symbols + outline->symbol_count; field++)
        for (const struct node *use = function;
             field->class == SYMBOL_FIELD && strcmp(field->type, "int") == 0 &&
             use < function->after;
             use++)
            if (use->kind == NODE_FIELD && has_type(outline, use, "int") &&
                can_be_copied(outline, use, rest.start))
                offer(edits, 3.4, rest, "%s %.*s%s", outline->text[rest.start] == '=' ? "!=" : "==",
                      name_span(outline, use).start - use->span.start,
                      outline->text + use->span.start, field->name);
}

static bool is_test(const struct outline *outline, const struct node *node) {
    return has_operator(outline, node, "<>=!in") ||
           (node->kind >= NODE_UNARY && node->kind < NODE_EXPRESSION &&
            (node->role == ROLE_CONDITION || has_operator(outline, node->parent, "&|ao") ||
             (node->parent->kind == NODE_UNARY && outline->code[node->parent->span.start] == '!')));
}

/* A number that is looked up or worked out. */
static bool is_lookup(const struct outline *outline, const struct node *node) {
    if (node->kind == NODE_CALL)
        return node->parent->kind != NODE_SIMPLE && may_be_number(outline, node);
    return (node->kind == NODE_INDEX || node->kind == NODE_FIELD) && has_type(outline, node, "int");
}

/* Takes over the text, which is that of `other` or a form of it. */
static void guard_both_ways(struct edits *edits, const struct node *guarded, double cost,
                            const struct node *other, char *text) {
    const struct outline *outline = edits->outline;
    const bool is_number = !is_test(outline, other);
    offer_guard(edits, guarded, cost, format_text(is_number ? "%s != 0" : "%s", text));
    offer_guard(edits, guarded, cost,
                is_number ? format_text("%s == 0", text)
                          : format_text(other->kind == NODE_BINARY ? "%s(%s)" : "%s%s",
                                        outline->spelling->negation, text));
    free(text);
}

/* The variable in a[i] or a[i].field, or NULL. */
static const struct symbol *index_of(const struct outline *outline, const struct node *node) {
    node = node->kind == NODE_FIELD && node->first ? node->first : node;
    return node->kind == NODE_INDEX && node->first && node->first->kind == NODE_NAME &&
                   node->last->kind == NODE_NAME
               ? symbol_of(outline, node->last)
               : NULL;
}

/* A flag of an item, such as dead[i], for each item at hand. */
static void guard_by_flag(struct edits *edits, const struct node *guarded,
                          const struct node *flag) {
    const struct outline *outline = edits->outline;
    const struct symbol *there = index_of(outline, flag);
    for (const struct node *item = guarded; there && item < guarded->after; item++) {
        const struct symbol *here = item->kind == NODE_INDEX ? index_of(outline, item) : NULL;
        if (here && can_be_copied_but_for(outline, flag, guarded->span.start, there))
            guard_both_ways(edits, guarded, 2.1, flag, renamed(outline, flag, there, here, 1));
    }
}

/* What the condition, or a short body under it, has already is the likeliest. */
static void guard_by_copy(struct edits *edits, const struct node *guarded,
                          const struct node *other) {
    const struct outline *outline = edits->outline;
    const int start = guarded->span.start;
    const bool has_short_body =
        guarded->parent->kind == NODE_IF && guarded->parent->span.end - start < BODY_BYTES;
    const bool is_part =
        span_holds((has_short_body ? guarded->parent : guarded)->span, other->span);
    const bool is_near = abs(other->span.start - start) < NEAR_BYTES;
    const double cost = is_near ? 3.2 : 3.6;
    if ((is_test(outline, other) || (is_near && (is_part || other->kind != NODE_CALL))) &&
        can_be_copied(outline, other, start))
        guard_both_ways(edits, guarded, is_part ? 2.4 : cost, other,
                        format_text("%.*s", SPAN_TEXT(outline, other->span)));
}

/* What the program asks or looks up elsewhere: as it stands, or for the item or place at hand. */
static void guard_by_others(struct edits *edits, const struct node *guarded) {
    const struct outline *outline = edits->outline;
    const struct symbol *here = pair_in(outline, guarded);
    for (const struct node *other = outline->nodes + 1; other < outline->nodes->after; other++) {
        if (is_test(outline, other)
                ? other->parent->kind == NODE_LOOP || span_holds(guarded->span, other->span)
                : !is_lookup(outline, other))
            continue;
        guard_by_copy(edits, guarded, other);
        if (is_test(outline, other))
            guard_by_flag(edits, guarded, other);
        const struct symbol *there = here ? pair_in(outline, other) : NULL;
        if (there && can_be_copied_but_for(outline, other, guarded->span.start, there))
            guard_both_ways(edits, guarded, 2.5, other, renamed(outline, other, there, here, 2));
    }
}

/* A value that should be stored only if it beats the old one. */
static void guard_by_record(struct edits *edits, const struct node *statement) {
    const struct outline *outline = edits->outline;
    const struct node *store = statement->first;
    if (store->kind != NODE_ASSIGN || !store->first || !store->first->next ||
        !has_type(outline, store->first, "int") || store->last->kind == NODE_LITERAL ||
        !span_is(outline, operator_after(outline, store->first), "="))
        return;
    for (const char *sign = "<>"; *sign; sign++)
        offer_guard(edits, statement, 2,
                    format_text("%.*s %c %.*s", SPAN_TEXT(outline, store->last->span), *sign,
                                SPAN_TEXT(outline, store->first->span)));
}

/* Also one that is kept in a variable, or returned. */
bool is_condition(const struct outline *outline, const struct node *node) {
    return node->role == ROLE_CONDITION ||
           (has_operator(outline, node, "<>=!&|ao") &&
            (node->role == ROLE_VALUE || node->parent->kind == NODE_JUMP ||
             node->parent->kind == NODE_ASSIGN));
}

void offer_guards(struct edits *edits, const struct node *guarded) {
    const struct outline *outline = edits->outline;
    const bool is_statement = guarded->role == ROLE_STATEMENT;
    if (is_statement)
        guard_by_record(edits, guarded);
    else
        offer(edits, 2.3, guarded->span, guarded->kind == NODE_BINARY ? "%s(%.*s)" : "%s%.*s",
              outline->spelling->negation, SPAN_TEXT(outline, guarded->span));
    guard_by_variables(edits, guarded);
    guard_by_places(edits, guarded);
    for (const struct node *test = guarded; test < guarded->after && !is_statement; test++)
        if (has_operator(outline, test, "<>=!")) {
            guard_by_likeness(edits, guarded, test);
            compare_with_others(edits, test);
        }
    if (is_statement || guarded->parent->kind != NODE_LOOP)
        guard_by_others(edits, guarded);
}

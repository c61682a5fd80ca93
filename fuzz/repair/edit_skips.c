/* Edits of a loop that should pass over some of its turns. */
#include <stdlib.h>

#include "repair/edits.h"

/* Takes over the test. */
static void offer_skip(struct edits *edits, struct gap gap, double cost, char *test,
                       bool is_negated) {
    if (edits->outline->syntax == SYNTAX_PYTHON)
        offer_insertion(
            edits, gap, cost,
            format_text(is_negated ? "if not (%s): continue" : "if %s: continue", test));
    else
        offer_insertion(edits, gap, cost,
                        format_text(is_negated ? "if (!(%s)) continue" : "if (%s) continue", test));
    free(test);
}

/* The place that the statement has just worked out, or NULL. */
static const struct symbol *pair_set_by(const struct outline *outline,
                                        const struct node *statement) {
    for (const struct symbol *first = outline->symbols;
         first < outline->symbols + outline->symbol_count; first++)
        if (starts_pair(outline, first, statement->span.end) &&
            (span_holds(statement->span, (struct span){first[1].start, first[1].start + 1}) ||
             uses_in(outline, statement, first + 1).is_written))
            return first;
    return NULL;
}

/* A board is likely to end where one of the program's loops does. */
static void skip_by_bounds(struct edits *edits, struct gap gap, const struct symbol *place) {
    const struct outline *outline = edits->outline;
    const char *either = outline->spelling->either;
    for (const struct node *head = outline->nodes + 1; head < outline->nodes->after; head++) {
        const bool is_range =
            head->kind == NODE_CALL && head->first && span_is(outline, head->first->span, "range");
        if (head->parent->kind != NODE_LOOP || !(is_range || has_operator(outline, head, "<")) ||
            !can_be_copied(outline, head->last, place_of(gap)))
            continue;
        const bool is_from_one =
            !is_range && span_is(outline, operator_after(outline, head->first), "<=");
        char *halves[2];
        for (int i = 0; i < 2; i++)
            halves[i] = format_text("%s < %d %s %s %s %.*s", place[i].name, is_from_one, either,
                                    place[i].name,
                                    is_from_one ? ">" : ">=", SPAN_TEXT(outline, head->last->span));
        offer_skip(edits, gap, 2.1, format_text("%s %s %s", halves[0], either, halves[1]), false);
        free(halves[0]);
        free(halves[1]);
    }
}

/* What the program tests for elsewhere: as it stands, or for the new place. */
void offer_skips(struct edits *edits, struct gap gap) {
    const struct outline *outline = edits->outline;
    const struct symbol *here = gap.is_after ? pair_set_by(outline, gap.beside) : NULL;
    if (here)
        skip_by_bounds(edits, gap, here);
    for (const struct node *test = outline->nodes; test < outline->nodes->after; test++) {
        const bool is_tested = test->role == ROLE_CONDITION && test->parent->kind == NODE_IF;
        const bool is_flag = test->role == ROLE_TARGET && test->kind != NODE_NAME &&
                             (has_type(outline, test, "bool") ||
                              (has_type(outline, test, "int") && outline->syntax != SYNTAX_JAVA));
        const struct symbol *there = here && (is_tested || is_flag) ? pair_in(outline, test) : NULL;
        if (!(is_tested || is_flag) || !can_be_copied_but_for(outline, test, place_of(gap), there))
            continue;
        const double cost = (is_tested ? 2.7 : 3.2) + (there ? -0.2 : 0.2 * gap.is_after);
        for (int is_negated = 0; is_negated < 2; is_negated++)
            offer_skip(edits, gap, cost + 0.3 * is_negated,
                       renamed(outline, test, there, here, there ? 2 : 0), is_negated);
    }
}

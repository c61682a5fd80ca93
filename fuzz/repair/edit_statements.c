/* Edits of whole statements: dropped, moved, or of the wrong kind. */
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "repair/edits.h"

static bool starts_with(const struct edits *edits, const struct node *node, const char *word) {
    return has_prefix(edits->outline->code + node->span.start, word);
}

static struct splice removed(const struct edits *edits, const struct node *statement) {
    const bool is_alone = edits->outline->syntax == SYNTAX_PYTHON
                              ? !statement->next && !statement->previous
                              : statement->parent->kind != NODE_BLOCK;
    return (struct splice){statement->span,
                           format_text("%s", !is_alone                                 ? ""
                                             : edits->outline->syntax == SYNTAX_PYTHON ? "pass"
                                                                                       : "{}")};
}

static void offer_move(struct edits *edits, const struct node *statement, struct gap gap,
                       double cost) {
    if (!gap.beside || gap.beside->parent->kind != NODE_BLOCK ||
        !can_be_copied(edits->outline, statement, place_of(gap)))
        return;
    /* Its later lines are indented anew, which Python needs. */
    const struct outline *outline = edits->outline;
    const struct span old_indent = indent_of(outline, statement);
    struct buffer text = {0};
    for (int at = statement->span.start; at < statement->span.end; at++) {
        buffer_add_char(&text, outline->text[at]);
        if (outline->text[at] == '\n' &&
            (int)strspn(outline->text + at + 1, " \t") >= old_indent.end - old_indent.start) {
            buffer_format(&text, "%.*s", SPAN_TEXT(outline, indent_of(outline, gap.beside)));
            at += old_indent.end - old_indent.start;
        }
    }
    offer_splices(edits, cost, removed(edits, statement), inserted(edits, gap, text.data));
    buffer_free(&text);
}

static void offer_moves(struct edits *edits, const struct node *statement) {
    const double extra = statement->kind == NODE_SIMPLE ? 0 : 0.4;
    double cost = 2.2 + extra;
    for (const struct node *later = statement->next; later && cost < 3.1;
         later = later->next, cost += 0.3)
        offer_move(edits, statement, (struct gap){later, true}, cost);
    cost = 2.3 + extra;
    for (const struct node *earlier = statement->previous; earlier && cost < 3.1;
         earlier = earlier->previous, cost += 0.3)
        offer_move(edits, statement, (struct gap){earlier, false}, cost);
    for (const struct node *outer = statement->parent->parent; outer && outer->kind > NODE_FUNCTION;
         outer = outer->parent)
        if (outer->kind != NODE_BLOCK) {
            offer_move(edits, statement, (struct gap){outer, true},
                       extra + (statement->next ? 2.9 : 2));
            offer_move(edits, statement, (struct gap){outer, false},
                       extra + (statement->previous ? 2.9 : 2.4));
        }
    for (const struct node *inner = statement->previous; inner && inner < statement; inner++)
        if (inner->kind == NODE_BLOCK)
            offer_move(edits, statement, (struct gap){inner->last, true}, extra + 2.1);
    for (const struct node *inner = statement->next; inner && inner < statement->next->after;
         inner++)
        if (inner->kind == NODE_BLOCK)
            offer_move(edits, statement, (struct gap){inner->first, false}, extra + 2.2);
}

/* Where the statement's own `else` stands, or 0. */
static int else_of(const struct outline *outline, const struct node *statement) {
    const struct node *last = statement->kind == NODE_IF ? statement->last : NULL;
    if (!last || !last->previous)
        return 0;
    const int end = last->previous->span.end;
    const int word = end + (int)strspn(outline->code + end, " \t\n");
    return has_prefix(outline->code + word, "else") ? word : 0;
}

static bool can_take_else(const struct outline *outline, const struct node *statement) {
    while (else_of(outline, statement) > 0)
        statement = statement->last;
    return statement->kind == NODE_IF;
}

static void offer_keywords(struct edits *edits, const struct node *statement) {
    static const char *const changes[][2] = {
        {"break", "continue"}, {"continue", "break"}, {"break", "return"}, {"continue", "return"},
        {"elif", "if"},        {"while", "if"},       {"if", "while"}};
    const struct outline *outline = edits->outline;
    const int start = statement->span.start;
    const bool has_else = else_of(outline, statement) > 0; /* a stray one derails a compiler */
    const bool is_in_loop = enclosing(statement, NODE_LOOP)->parent != NULL;
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        if (statement->kind != NODE_SIMPLE && starts_with(edits, statement, changes[i][0]) &&
            !(has_else && strcmp(changes[i][1], "while") == 0))
            offer(edits,
                  i < 2    ? 1.3
                  : i == 4 ? 1.8
                           : 2.5,
                  (struct span){start, start + (int)strlen(changes[i][0])}, "%s", changes[i][1]);
    if (statement->kind == NODE_JUMP && starts_with(edits, statement, "return") && is_in_loop) {
        offer(edits, 2.2, statement->span, "break%s", edits->outline->spelling->ending);
        offer(edits, 2.2, statement->span, "continue%s", edits->outline->spelling->ending);
    }
    if (statement->kind != NODE_IF)
        return;
    const struct node *previous = statement->previous;
    if (previous && can_take_else(outline, previous) && statement->parent->kind == NODE_BLOCK)
        offer(edits, 1.9, (struct span){previous->span.end - 1, start + 2}, "%.*s%s",
              start + 1 - previous->span.end, outline->text + previous->span.end - 1,
              edits->outline->syntax == SYNTAX_PYTHON ? "elif" : "else if");
    if (statement->parent->kind == NODE_IF && start > 5 &&
        has_prefix(outline->code + start - 5, "else if"))
        offer(edits, 1.8, (struct span){start - 5, start + 2}, "if");
}

/* An else that is too much, or that a plain statement after an if lacks. */
static void offer_elses(struct edits *edits, const struct node *choice) {
    const struct outline *outline = edits->outline;
    const int word = else_of(outline, choice);
    if (outline->syntax == SYNTAX_PYTHON)
        return;
    if (word > 0 && choice->last->kind != NODE_IF)
        offer(edits, 2.2, (struct span){word, choice->last->span.start}, "%s", "");
    else if (choice->next && choice->next->kind == NODE_SIMPLE &&
             choice->parent->kind == NODE_BLOCK && can_take_else(outline, choice))
        offer(edits, 2.2, (struct span){choice->span.end - 1, choice->next->span.start + 1},
              "%.*selse %c", choice->next->span.start + 1 - choice->span.end,
              outline->text + choice->span.end - 1, outline->text[choice->next->span.start]);
}

/* A loop that counts from 1 where it should from 0, or the other way round. */
static void offer_shifts(struct edits *edits, const struct node *loop) {
    const struct outline *outline = edits->outline;
    const struct node *test = loop->first ? loop->first->next : NULL;
    while (test && test->role != ROLE_CONDITION && test->kind != NODE_CALL)
        test = test->next;
    if (test && test->first && span_is(outline, test->first->span, "range") && test->first->next) {
        const struct span all = {test->first->next->span.start, test->last->span.end};
        const struct span end = test->last->span;
        if (test->first->next == test->last) {
            offer(edits, 2, all, "1, %.*s + 1", SPAN_TEXT(outline, end));
            offer(edits, 2.4, all, "1, %.*s", SPAN_TEXT(outline, end));
        } else if (span_is(outline, test->first->next->span, "1")) {
            offer(edits, 2, all, "%.*s - 1", SPAN_TEXT(outline, end));
        }
    } else if (test && has_operator(outline, test, "<")) {
        const struct span start = (test - 1)->span;
        const struct span sign = operator_after(outline, test->first);
        const bool is_from_zero = span_is(outline, start, "0");
        if (is_from_zero ? span_is(outline, sign, "<")
                         : span_is(outline, start, "1") && span_is(outline, sign, "<="))
            offer_splices(edits, 1.8, (struct splice){start, format_text("%d", is_from_zero)},
                          (struct splice){sign, format_text(is_from_zero ? "<=" : "<")});
    }
}

void offer_statements(struct edits *edits, const struct node *statement) {
    if (statement->kind == NODE_BLOCK || statement->kind == NODE_FUNCTION)
        return;
    offer_missing(edits, statement);
    if (statement->kind == NODE_DECLARATION)
        return;
    if (span_is(edits->outline, statement->span, ";"))
        offer(edits, 1.2,
              (struct span){statement->span.start - 1, statement->parent->next
                                                           ? statement->parent->next->span.start + 1
                                                           : statement->span.end},
              "%c%.*s", edits->outline->text[statement->span.start - 1],
              statement->parent->next
                  ? statement->parent->next->span.start + 1 - statement->span.end
                  : 0,
              edits->outline->text + statement->span.end);
    if (statement->kind == NODE_SIMPLE && statement->first &&
        has_type(edits->outline, statement->first, "int")) /* a value that nothing is done with */
        offer(edits, 1.5, statement->first->span, "%.*s += 1",
              SPAN_TEXT(edits->outline, statement->first->span));
    struct splice removal = removed(edits, statement);
    offer_splices(edits, statement->kind == NODE_SIMPLE || statement->kind == NODE_JUMP ? 2 : 2.7,
                  removal, (struct splice){0});
    offer_keywords(edits, statement);
    if (statement->kind == NODE_IF)
        offer_elses(edits, statement);
    else if (statement->kind == NODE_LOOP)
        offer_shifts(edits, statement);
    else if (statement->kind == NODE_SIMPLE && statement->first &&
             statement->parent->kind != NODE_IF)
        offer_guards(edits, statement);
    if (statement->kind == NODE_IF && statement->first && statement->first->role == ROLE_CONDITION)
        offer(edits, 2.5, statement->first->span, "%s", edits->outline->spelling->yes);
    if (statement->parent->kind == NODE_BLOCK)
        offer_moves(edits, statement);
}

/* Whole statements: dropped, moved, or of the wrong kind. */
#include <string.h>

#include "mutation/operators/table.h"

static struct splice removed(const struct edits *edits, const struct node *statement) {
    const struct dialect *dialect = edits->outline->dialect;
    const bool is_alone = dialect->is_indented ? !statement->next && !statement->previous
                                               : statement->parent->kind != NODE_BLOCK;
    return (struct splice){.span = statement->span, .text = is_alone ? dialect->nothing : ""};
}

static bool is_print(const struct outline *outline, const struct node *statement) {
    return statement->kind == NODE_SIMPLE &&
           (has_token(outline, statement->span, outline->dialect->printers) ||
            has_token(outline, statement->span, "cout"));
}

static void drop_print(struct edits *edits, const struct node *statement) {
    if (is_print(edits->outline, statement))
        offer_splices(edits, 0, removed(edits, statement), (struct splice){0});
}

/* Dropping just one of two stray prints mends nothing, so it would not be built on. */
static void drop_prints(struct edits *edits, const struct node *statement) {
    const struct outline *outline = edits->outline;
    if (is_print(outline, statement))
        for (const struct node *other = statement->after; other < outline->nodes->after; other++)
            if (other->role == ROLE_STATEMENT && is_print(outline, other))
                offer_splices(edits, 0, removed(edits, statement), removed(edits, other));
}

static void drop(struct edits *edits, const struct node *statement) {
    offer_splices(edits, plus(statement->kind != NODE_SIMPLE && statement->kind != NODE_JUMP, LEAP),
                  removed(edits, statement), (struct splice){0});
}

/* A splice that reaches into the neighbours, so that a schema switches all of them together. */
static void offer_between(struct edits *edits, struct span span, struct span wider,
                          const char *text) {
    offer(edits, 0, wider, "%s%s%s", text_in(edits, (struct span){wider.start, span.start}), text,
          text_in(edits, (struct span){span.end, wider.end}));
}

static void drop_semicolon(struct edits *edits, const struct node *statement) {
    const struct node *next = statement->parent->next;
    if (span_is(edits->outline, statement->span, ";"))
        offer_between(edits, statement->span,
                      (struct span){statement->span.start - 1,
                                    next ? next->span.start + 1 : statement->span.end},
                      "");
}

static void offer_move(struct edits *edits, double extra, const struct node *statement,
                       struct gap gap) {
    const struct outline *outline = edits->outline;
    if (statement->parent->kind != NODE_BLOCK || !gap.beside ||
        gap.beside->parent->kind != NODE_BLOCK || !can_be_copied(outline, statement, place_of(gap)))
        return;
    g_auto(GStrv) lines =
        g_strsplit(text_of(edits, statement),
                   phrase(edits, "\n%s", text_in(edits, indent_of(outline, statement))), 0);
    g_autofree char *text =
        g_strjoinv(phrase(edits, "\n%s", text_in(edits, indent_of(outline, gap.beside))), lines);
    offer_splices(edits, extra + plus(statement->kind != NODE_SIMPLE, STEP + NUDGE),
                  removed(edits, statement), inserted(edits, gap, text));
}

static void move_along(struct edits *edits, const struct node *statement) {
    const int farthest = statement->kind == NODE_SIMPLE ? 3 : 2;
    const struct node *later = statement;
    const struct node *earlier = statement;
    for (int i = 0; i < farthest && (later = later->next); i++)
        offer_move(edits, STEP * i, statement, (struct gap){.beside = later, .is_after = true});
    for (int i = 0; i < farthest && (earlier = earlier->previous); i++)
        offer_move(edits, STEP * i + NUDGE, statement,
                   (struct gap){.beside = earlier, .is_after = false});
}

/* From the end of its block it has the least far to go. */
static void move_out(struct edits *edits, const struct node *statement) {
    for (const struct node *outer = statement->parent->parent; outer && outer->kind > NODE_FUNCTION;
         outer = outer->parent)
        if (outer->kind != NODE_BLOCK) {
            offer_move(edits, plus(statement->next, 3 * STEP), statement,
                       (struct gap){.beside = outer, .is_after = true});
            offer_move(edits, statement->previous ? 3 * STEP : STEP + NUDGE, statement,
                       (struct gap){.beside = outer, .is_after = false});
        }
}

/* Into the loop that follows it, where it belongs to each turn. */
static void move_in(struct edits *edits, const struct node *statement) {
    const struct node *loop = statement->next;
    while (loop && loop->kind != NODE_LOOP)
        loop = loop->next;
    if (statement->kind == NODE_SIMPLE && loop && loop->last && loop->last->kind == NODE_BLOCK)
        offer_move(edits, 0, statement,
                   (struct gap){.beside = loop->last->first, .is_after = false});
}

/* The statement's own `else`, or NULL. */
static const struct span *else_of(const struct outline *outline, const struct node *statement) {
    const struct node *last = statement->kind == NODE_IF ? statement->last : NULL;
    const struct span *word =
        last && last->previous ? token_at(outline, last->previous->span.end) : NULL;
    return word && reads(outline, *word, "else") ? word : NULL;
}

static bool can_take_else(const struct outline *outline, const struct node *statement) {
    while (else_of(outline, statement))
        statement = statement->last;
    return statement->kind == NODE_IF;
}

/* The form lists a keyword and the one to take its place, pair after pair. */
static void change_keyword(struct edits *edits, const struct node *statement) {
    const struct outline *outline = edits->outline;
    const struct span keyword = first_token(outline, statement);
    g_auto(GStrv) words = g_strsplit(edits->maker->form, " ", 0);
    for (char **pair = words; *pair && statement->kind != NODE_SIMPLE; pair += 2)
        /* A stray else derails a compiler. */
        if (reads(outline, keyword, pair[0]) &&
            !(else_of(outline, statement) && strcmp(pair[1], "while") == 0))
            offer(edits, 0, keyword, "%s", pair[1]);
}

static void leave_only_the_loop(struct edits *edits, const struct node *statement) {
    const struct outline *outline = edits->outline;
    if (statement->kind != NODE_JUMP ||
        !reads(outline, first_token(outline, statement), "return") ||
        !enclosing(statement, NODE_LOOP)->parent)
        return;
    offer(edits, 0, statement->span, "break%s", outline->dialect->ending);
    offer(edits, 0, statement->span, "continue%s", outline->dialect->ending);
}

/* An if, or a plain statement, that belongs to the if before it. */
static void add_else(struct edits *edits, const struct node *statement) {
    const struct outline *outline = edits->outline;
    const struct node *previous = statement->previous;
    const struct span first = first_token(outline, statement);
    if ((int)statement->kind != edits->maker->amount || !previous ||
        statement->parent->kind != NODE_BLOCK || !can_take_else(outline, previous) ||
        (statement->kind != NODE_IF && outline->dialect->is_indented))
        return;
    offer_between(edits, first, (struct span){previous->span.end - 1, first.end},
                  statement->kind == NODE_IF ? outline->dialect->else_if
                                             : phrase(edits, "else %s", text_in(edits, first)));
}

static bool has_last_else(const struct outline *outline, const struct node *choice) {
    const struct span *word = token_at(outline, choice->last->span.start) - 1;
    return outline->dialect->is_indented
               ? reads(outline, word[-1], "else") || reads(outline, word[1], "elif")
               : !can_take_else(outline, choice);
}

/* An answer that is printed for some outcomes, and not for the last. */
static void print_in_else(struct edits *edits, const struct node *choice) {
    const struct outline *outline = edits->outline;
    const struct dialect *dialect = outline->dialect;
    if (choice->kind != NODE_IF || !choice->last || !dialect->print_word || !*edits->wanted ||
        strpbrk(edits->wanted, "\"\\") || has_last_else(outline, choice))
        return;
    const char *indent = text_in(edits, indent_of(outline, choice));
    offer_between(edits, (struct span){choice->span.end, choice->span.end},
                  (struct span){choice->span.start, choice->span.end},
                  phrase(edits, "\n%selse%s\n%s    %s%s", indent, dialect->is_indented ? ":" : "",
                         indent, spell(edits, dialect->print_word, edits->wanted, NULL),
                         dialect->ending));
}

static void drop_else(struct edits *edits, const struct node *choice) {
    const struct span *word = else_of(edits->outline, choice);
    if (word && !edits->outline->dialect->is_indented)
        offer(edits, plus(choice->last->kind != NODE_IF, STEP + NUDGE),
              (struct span){word[0].start, word[1].start}, "%s", "");
}

static const struct node *head_of(const struct node *loop) {
    const struct node *head = loop->kind == NODE_LOOP && loop->first ? loop->first->next : NULL;
    while (head && head->role != ROLE_CONDITION && head->kind != NODE_CALL)
        head = head->next;
    return head && head->first && head->first->next ? head : NULL;
}

/* A loop that counts from 1 where it should from 0, or the other way round. */
static void shift_range(struct edits *edits, const struct node *loop) {
    const struct node *range = head_of(loop);
    if (!range || !reads(edits->outline, range->first->span, edits->outline->dialect->range))
        return;
    const struct span all = {range->first->next->span.start, range->last->span.end};
    const char *end = text_of(edits, range->last);
    if (range->first->next == range->last) {
        offer(edits, 0, all, "1, %s + 1", end);
        offer(edits, STEP + NUDGE, all, "1, %s", end);
    } else if (span_is(edits->outline, range->first->next->span, "1")) {
        offer(edits, 0, all, "%s - 1", end);
    }
}

static void shift_loop(struct edits *edits, const struct node *loop) {
    const struct outline *outline = edits->outline;
    const struct node *test = head_of(loop);
    const bool is_from_zero = test && reads(outline, test[-1].span, "0");
    if (test && reads(outline, test[-1].span, "0 1") &&
        reads(outline, test->first->sign, is_from_zero ? "<" : "<="))
        offer_splices(
            edits, 0, (struct splice){.span = test[-1].span, .text = is_from_zero ? "1" : "0"},
            (struct splice){.span = test->first->sign, .text = is_from_zero ? "<=" : "<"});
}

/* A table that is filled in place often needs the other direction. */
static void reverse_loop(struct edits *edits, const struct node *loop) {
    const struct outline *outline = edits->outline;
    const struct node *test = head_of(loop);
    if (test && reads(outline, test->first->span, outline->dialect->range))
        offer(edits, 0, test->span, "%s",
              spell(edits, outline->dialect->reversed, text_of(edits, test), NULL));
    if (!test || !test->next || !reads(outline, test->first->sign, "< <=") ||
        test->first->kind != NODE_NAME || !has_token(outline, test->next->span, "++") ||
        test->next->kind != NODE_UNARY)
        return;
    const struct span *end = token_at(outline, test->span.start) - 2;
    if (!reads(outline, end[-1], "=") || !spans_read_alike(outline, end[-2], test->first->span))
        return;
    const char *counter = text_of(edits, test->first);
    offer(edits, 0, (struct span){end->start, test->next->span.end}, "%s%s; %s >= %s; %s--",
          text_of(edits, test->last), reads(outline, test->first->sign, "<") ? " - 1" : "", counter,
          text_in(edits, *end), counter);
}

const struct mutation_operator statement_operators[] = {
    {"stray-semicolon", AT_STATEMENT, 1.2, drop_semicolon},
    {"drop-print", AT_STATEMENT, 1.3, drop_print},
    {"drop-two-prints", AT_STATEMENT, 2.6, drop_prints},
    {"drop-statement", AT_STATEMENT, 1.7, drop},
    {"break-or-continue", AT_STATEMENT, 1.3, change_keyword,
     .form = "break continue continue break"},
    {"return-for-jump", AT_STATEMENT, 2.5, change_keyword, .form = "break return continue return"},
    {"if-for-elif", AT_STATEMENT, 1.8, change_keyword, .form = "elif if"},
    {"if-or-while", AT_STATEMENT, 2.5, change_keyword, .form = "while if if while"},
    {"jump-for-return", AT_STATEMENT, 2.2, leave_only_the_loop},
    {"else-before-if", AT_STATEMENT, 1.9, add_else, NODE_IF},
    {"else-before-statement", AT_STATEMENT, 2.2, add_else, NODE_SIMPLE},
    {"drop-else", AT_STATEMENT, 1.8, drop_else},
    {"missing-else", AT_STATEMENT, 2.2, print_in_else},
    {"shift-range", AT_STATEMENT, 2, shift_range},
    {"shift-loop", AT_STATEMENT, 1.8, shift_loop, .deed = "Shifting the loop by one"},
    {"reverse-loop", AT_STATEMENT, 2.3, reverse_loop, .deed = "Running the loop backwards"},
    {"move-along", AT_STATEMENT, 2.4, move_along, .deed = "Moving it"},
    {"move-out", AT_STATEMENT, 2.3, move_out, .deed = "Moving it"},
    {"move-in", AT_STATEMENT, 2.6, move_in, .deed = "Moving it"},
    {0}};

/* Edits that put in a statement that was left out. */
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "repair/edits.h"

struct span indent_of(const struct outline *outline, const struct node *statement) {
    int start = statement->span.start;
    while (start > 0 && outline->text[start - 1] != '\n')
        start--;
    return (struct span){start, start + (int)strspn(outline->text + start, " \t")};
}

struct splice inserted(const struct edits *edits, struct gap gap, const char *statement) {
    const struct outline *outline = edits->outline;
    const struct span indent = indent_of(outline, gap.beside);
    const struct span place = {place_of(gap), place_of(gap)};
    if (gap.beside->parent->kind != NODE_BLOCK)
        return (struct splice){
            gap.beside->span,
            format_text("{ %.*s %s }", SPAN_TEXT(outline, gap.beside->span), statement)};
    char *separator = indent.end == gap.beside->span.start
                          ? format_text("\n%.*s", SPAN_TEXT(outline, indent))
                          : format_text(edits->outline->syntax == SYNTAX_PYTHON ? "; " : " ");
    char *text = format_text("%s%s", gap.is_after ? separator : statement,
                             gap.is_after ? statement : separator);
    free(separator);
    return (struct splice){place, text, true};
}

void offer_insertion(struct edits *edits, struct gap gap, double cost, char *statement) {
    /* Of places that do as well, the natural one runs least often, and comes last. */
    for (const struct node *loop = enclosing(gap.beside, NODE_LOOP); loop->kind == NODE_LOOP;
         loop = enclosing(loop, NODE_LOOP))
        cost += 0.01;
    cost -= 0.005 * place_of(gap) / edits->outline->nodes->span.end;
    char *whole = format_text("%s%s", statement, edits->outline->spelling->ending);
    offer_splices(edits, cost, inserted(edits, gap, whole), (struct splice){0});
    free(whole);
    free(statement);
}

static double cost_of_reset(struct uses uses) {
    if (uses.is_written)
        return uses.is_overwritten ? 2.4 : 1.8;
    return uses.is_read ? 3.2 : 4.2;
}

static bool has_memset(const struct outline *outline) {
    return outline->syntax == SYNTAX_C ||
           (outline->syntax == SYNTAX_CPP &&
            (strstr(outline->text, "string.h") || strstr(outline->text, "<cstring") ||
             strstr(outline->text, "<bits/") || strstr(outline->code, "memset")));
}

/* What the statement builds up may need to start afresh. */
static void offer_resets(struct edits *edits, struct gap gap, const struct node *rest) {
    const struct outline *outline = edits->outline;
    for (const struct symbol *symbol = outline->symbols;
         symbol < outline->symbols + outline->symbol_count; symbol++) {
        if (symbol->class == SYMBOL_CALLABLE || symbol->start > place_of(gap) ||
            !is_visible(outline, symbol, place_of(gap)))
            continue;
        const char *name = symbol->name;
        const double cost =
            cost_of_reset(uses_in(outline, rest, symbol)) + (rest == gap.beside->parent ? 0.05 : 0);
        if (strcmp(symbol->type, "int") == 0) {
            offer_insertion(edits, gap, cost, format_text("%s = 0", name));
            offer_insertion(edits, gap, cost + 0.2, format_text("%s = -1", name));
        } else if (strcmp(symbol->type, "bool") == 0) {
            offer_insertion(edits, gap, cost - 0.5, format_text("%s = false", name));
            offer_insertion(edits, gap, cost - 0.5, format_text("%s = true", name));
        } else if (has_suffix(symbol->type, "[]") && !strchr(symbol->type, '<') &&
                   has_memset(outline)) {
            offer_insertion(edits, gap, cost - 0.3,
                            format_text("memset(%s, 0, sizeof(%s))", name, name));
        }
        if (outline->syntax != SYNTAX_C &&
            (edits->outline->syntax == SYNTAX_PYTHON ? strchr(symbol->type, '[')
                                                     : strchr(symbol->type, '<')))
            offer_insertion(edits, gap, cost, format_text("%s.clear()", name));
    }
}

const struct node *owner_of(const struct node *statement) {
    return statement->parent->kind == NODE_BLOCK ? statement->parent->parent : statement->parent;
}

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
static void offer_twins(struct edits *edits, const struct node *statement) {
    enum { MAX_NAMES = 8 };
    const struct outline *outline = edits->outline;
    for (int side = 0; side < 2; side++) {
        struct symbol from[MAX_NAMES];
        struct symbol to[MAX_NAMES];
        int count = 0;
        for (const struct node *name = statement; name < statement->after && count < MAX_NAMES;
             name++) {
            const struct symbol *twin = twin_of(outline, name, side);
            if (!twin)
                continue;
            from[count] = *symbol_of(outline, name);
            to[count++] = *twin;
            offer_insertion(edits, (struct gap){statement, true}, 1.8 + 0.1 * count,
                            renamed(outline, statement->first, from, to, count));
        }
    }
}

/* The function of the source that the statement does nothing but call, or NULL. */
static const struct node *callee_of(const struct outline *outline, const struct node *statement) {
    const struct node *call = statement->kind == NODE_SIMPLE ? statement->first : NULL;
    const struct symbol *symbol =
        call && call->kind == NODE_CALL && call->first ? symbol_of(outline, call->first) : NULL;
    for (const struct node *node = outline->nodes; symbol && node < outline->nodes->after; node++)
        if (node->kind == NODE_FUNCTION && symbol->class == SYMBOL_CALLABLE &&
            span_holds(node->span, (struct span){symbol->start, symbol->start}))
            return node;
    return NULL;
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

/* A function that is never called, and a count that is never kept. */
static void offer_forgotten(struct edits *edits, struct gap gap) {
    const struct outline *outline = edits->outline;
    const bool is_among_calls = callee_of(outline, gap.beside) ||
                                (gap.beside->next && callee_of(outline, gap.beside->next));
    for (const struct symbol *symbol = outline->symbols;
         symbol < outline->symbols + outline->symbol_count; symbol++) {
        if (symbol->class == SYMBOL_CALLABLE && strcmp(symbol->name, "main") != 0 &&
            symbol->reads == 0 && is_visible(outline, symbol, place_of(gap)))
            offer_insertion(edits, gap, is_among_calls ? 1.6 : 1.7,
                            format_text("%s()", symbol->name));
        for (const char *sign = "+-";
             *sign && is_number_at(outline, symbol, place_of(gap)) && is_idle(outline, symbol, gap);
             sign++)
            offer_insertion(edits, gap, 2.1, format_text("%s %c= 1", symbol->name, *sign));
    }
}

static void offer_copies(struct edits *edits, struct gap gap) {
    const struct outline *outline = edits->outline;
    const struct node *function = enclosing(gap.beside, NODE_FUNCTION);
    for (const struct node *other = outline->nodes; other < outline->nodes->after; other++) {
        const bool is_near = span_holds(function->span, other->span);
        const struct symbol *callee =
            other->kind == NODE_CALL && other->first ? symbol_of(outline, other->first) : NULL;
        const bool is_whole = other->kind == NODE_SIMPLE && (is_near || pair_in(outline, other));
        const struct node *copied = is_whole                                     ? other->first
                                    : callee && callee->class == SYMBOL_CALLABLE ? other
                                                                                 : NULL;
        if (copied && can_be_copied(outline, copied, place_of(gap)))
            offer_insertion(edits, gap,
                            callee && is_near                       ? 2.7
                            : is_whole && copied->kind == NODE_CALL ? 2.9
                                                                    : 3.5,
                            format_text("%.*s", SPAN_TEXT(outline, copied->span)));
    }
}

static bool returns_nothing(const struct edits *edits, const struct node *function) {
    const char *head = edits->outline->code + function->span.start;
    return memmem(head, strcspn(head, "("), "void ", strlen("void ")) != NULL;
}

static void offer_endings(struct edits *edits, struct gap gap, const struct node *choice) {
    offer_records(edits, gap, choice->first, 1.7);
    if (enclosing(choice, NODE_LOOP)->parent) {
        offer_insertion(edits, gap, 2, format_text("break"));
        offer_insertion(edits, gap, 2.2, format_text("continue"));
    }
    const bool gives_nothing = edits->outline->syntax == SYNTAX_PYTHON ||
                               returns_nothing(edits, enclosing(choice, NODE_FUNCTION));
    offer_insertion(edits, gap, 2.6, format_text(gives_nothing ? "return" : "return 0"));
}

static void offer_after(struct edits *edits, const struct node *statement,
                        const struct node *owner) {
    const bool is_in_block = statement->parent->kind == NODE_BLOCK;
    const bool is_last = !is_in_block || !statement->next;
    if (statement->kind == NODE_JUMP || (!is_in_block && statement->kind != NODE_SIMPLE))
        return;
    const struct gap gap = {statement, true};
    const bool ends_run = is_last || statement->next->kind != statement->kind ||
                          callee_of(edits->outline, statement->next);
    if (is_last && owner->kind == NODE_IF)
        offer_endings(edits, gap, owner);
    if ((ends_run || edits->outline->syntax == SYNTAX_PYTHON) && !is_last &&
        owner->kind == NODE_LOOP)
        offer_skips(edits, gap);
    if (ends_run || edits->outline->syntax == SYNTAX_PYTHON)
        offer_stores(edits, gap, ends_run ? 0 : 0.1);
    offer_forgotten(edits, gap);
    if (ends_run) {
        offer_copies(edits, gap);
        offer_upkeep(edits, gap);
    }
}

void offer_missing(struct edits *edits, const struct node *statement) {
    const struct node *parent = statement->parent;
    const bool is_in_block = parent->kind == NODE_BLOCK;
    const struct node *owner = owner_of(statement);
    if (is_in_block && (statement->kind == NODE_LOOP || !statement->previous) &&
        owner->kind != NODE_IF) {
        offer_resets(edits, (struct gap){statement}, statement->previous ? statement : parent);
        offer_copies(edits, (struct gap){statement});
    }
    const struct node *callee = is_in_block ? callee_of(edits->outline, statement) : NULL;
    if (callee)
        offer_resets(edits, (struct gap){statement}, callee);
    if (is_in_block && statement->kind == NODE_SIMPLE && statement->first)
        offer_twins(edits, statement);
    if (is_in_block && owner->kind == NODE_IF && !statement->previous)
        offer_records(edits, (struct gap){statement}, owner->first, 1.6);
    if (is_in_block && owner->kind == NODE_LOOP && !statement->previous)
        offer_skips(edits, (struct gap){statement});
    offer_after(edits, statement, owner);
}

/* Edits of names: one for another, once or throughout a statement, and one that is left out. */
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "repair/edits.h"

bool is_number_at(const struct outline *outline, const struct symbol *symbol, int place) {
    return symbol->class != SYMBOL_CALLABLE && strcmp(symbol->type, "int") == 0 &&
           is_visible(outline, symbol, place);
}

bool starts_pair(const struct outline *outline, const struct symbol *first, int place) {
    return first->has_twin && is_number_at(outline, first, place) &&
           is_number_at(outline, first + 1, place);
}

char *renamed(const struct outline *outline, const struct node *node, const struct symbol *from,
              const struct symbol *to, int count) {
    struct buffer text = {0};
    int done = node->span.start;
    for (int at = done, length; at < node->span.end; at += max_int(length, 1)) {
        length = word_length(outline->code + at);
        const bool is_member =
            at > 1 && (outline->code[at - 1] == '.' || has_prefix(outline->code + at - 2, "->"));
        int i = 0;
        while (i < count && (!span_is(outline, (struct span){at, at + length}, from[i].name) ||
                             (is_member && from[i].class != SYMBOL_FIELD)))
            i++;
        if (i < count) {
            buffer_format(&text, "%.*s%s", at - done, outline->text + done, to[i].name);
            done = at + length;
        }
    }
    buffer_format(&text, "%.*s", node->span.end - done, outline->text + done);
    return text.data;
}

/* Any two single letters look alike, which says less. */
static double cost_of_mix_up(const struct symbol *symbol, const struct symbol *other,
                             double distance) {
    if (!look_alike(symbol->name, other->name))
        return 2 + distance;
    return symbol->name[1] ? 1.5 + distance / 4 : 1.75 + distance;
}

bool can_stand_for(const struct outline *outline, const struct symbol *symbol,
                   const struct symbol *other) {
    if ((symbol->class == SYMBOL_CALLABLE) != (other->class == SYMBOL_CALLABLE))
        return false;
    return outline->syntax == SYNTAX_PYTHON && strchr(symbol->type, '[')
               ? strchr(other->type, '[') != NULL
               : strcmp(other->type, symbol->type) == 0;
}

/* The expression that the name is part of, if this is the first of several times that it has it. */
static const struct node *repeating(const struct outline *outline, const struct node *name) {
    const struct node *whole = name;
    int count = 0;
    while (whole->parent->kind >= NODE_BINARY)
        whole = whole->parent;
    for (const struct node *other = whole; other < whole->after; other++)
        if (other->kind == NODE_NAME && spans_read_alike(outline, other->span, name->span) &&
            count++ == 0 && other != name)
            return NULL;
    return count > 1 && name->kind == NODE_NAME ? whole : NULL;
}

static void offer_renaming(struct edits *edits, double cost, const struct node *node,
                           const struct symbol *from, const struct symbol *to, int count) {
    offer_splices(edits, cost,
                  (struct splice){node->span, renamed(edits->outline, node, from, to, count)},
                  (struct splice){0});
}

/* The old place where the new one was meant: a[x][y] for a[nx][ny]. */
static void offer_places(struct edits *edits, const struct node *name,
                         const struct symbol *symbol) {
    const struct outline *outline = edits->outline;
    const struct node *whole = name->parent;
    if (!starts_pair(outline, symbol, name->span.start))
        return;
    while (whole->kind >= NODE_BINARY && !uses_in(outline, whole, symbol + 1).is_read)
        whole = whole->parent;
    if (whole->kind < NODE_BINARY)
        return;
    for (const struct symbol *other = outline->symbols;
         other < outline->symbols + outline->symbol_count; other++)
        if (other != symbol && starts_pair(outline, other, name->span.start))
            offer_renaming(edits, 1.8 + remoteness(outline, other, name), whole, symbol, other, 2);
}

void offer_names(struct edits *edits, const struct node *node, const struct symbol *symbol) {
    const struct outline *outline = edits->outline;
    const struct span name = name_span(outline, node);
    const bool is_member = name.start > node->span.start;
    const struct node *whole = repeating(outline, node);
    for (const struct symbol *other = outline->symbols;
         other < outline->symbols + outline->symbol_count; other++) {
        if (!(is_member ? other->class == SYMBOL_FIELD : is_visible(outline, other, name.start)) ||
            !can_stand_for(outline, symbol, other))
            continue;
        const double cost =
            cost_of_mix_up(symbol, other, is_member ? 0 : remoteness(outline, other, node));
        offer(edits, cost, name, "%s", other->name);
        if (whole)
            offer_renaming(edits, cost + (strcmp(symbol->type, "int") == 0 ? 0.8 : 0.1), whole,
                           symbol, other, 1);
    }
    if (node->kind == NODE_NAME)
        offer_places(edits, node, symbol);
    for (size_t i = 0; is_member && i < outline->symbol_count; i++) /* f.d for d, or for nd */
        if (has_suffix(outline->symbols[i].name, symbol->name) &&
            is_number_at(outline, &outline->symbols[i], node->span.start))
            offer(edits, 1.7, node->span, "%s", outline->symbols[i].name);
}

/* A sum that lacks a term. */
void offer_terms(struct edits *edits, const struct node *node) {
    const struct outline *outline = edits->outline;
    const struct node *function = enclosing(node, NODE_FUNCTION);
    const bool is_passed = node->parent->kind == NODE_CALL || node->parent->kind == NODE_ASSIGN;
    for (const struct symbol *term = outline->symbols;
         is_passed && term < outline->symbols + outline->symbol_count; term++)
        if (is_number_at(outline, term, node->span.start) &&
            span_holds(function->span, (struct span){term->start, term->start}))
            offer(edits, 2.7 + remoteness(outline, term, node), node->span, "%s + %.*s", term->name,
                  SPAN_TEXT(outline, node->span));
}

const struct symbol *pair_in(const struct outline *outline, const struct node *node) {
    const struct symbol *found = NULL;
    for (const struct node *name = node; name < node->after; name++) {
        const struct symbol *first = name->kind == NODE_NAME ? symbol_of(outline, name) : NULL;
        if (first && (!found || first > found) && starts_pair(outline, first, name->span.start) &&
            uses_in(outline, node, first + 1).is_read)
            found = first;
    }
    return found;
}

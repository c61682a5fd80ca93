/* Questions about an outline: what a node says, and what its names mean. */
#include <ctype.h>
#include <string.h>

#include "base/files.h"
#include "repair/outline.h"

bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c > 127;
}

int word_length(const char *text) {
    int length = 0;
    while (is_in_word(text[length]))
        length++;
    return length;
}

bool look_alike(const char *a, const char *b) {
    int differences = 0;
    while (*a && *b) {
        const bool are_axes = (!strncasecmp(a, "row", 3) && !strncasecmp(b, "col", 3)) ||
                              (!strncasecmp(a, "col", 3) && !strncasecmp(b, "row", 3));
        differences += *a != *b;
        a += are_axes ? 3 : 1;
        b += are_axes ? 3 : 1;
    }
    return !*a && !*b && differences == 1;
}

bool span_is(const struct outline *outline, struct span span, const char *text) {
    return (int)strlen(text) == span.end - span.start &&
           has_prefix(outline->text + span.start, text);
}

bool spans_read_alike(const struct outline *outline, struct span a, struct span b) {
    return a.end - a.start == b.end - b.start &&
           memcmp(outline->text + a.start, outline->text + b.start, (size_t)(a.end - a.start)) == 0;
}

const struct node *enclosing(const struct node *node, enum node_kind kind) {
    do
        node = node->parent ? node->parent : node;
    while (node->parent && node->kind != kind);
    return node;
}

struct span operator_after(const struct outline *outline, const struct node *left) {
    struct span span = {left->span.end, left->next->span.start};
    span.start += (int)strspn(outline->code + span.start, " \t\n\\)");
    while (span.end > span.start && strchr(" \t\n\\(", outline->code[span.end - 1]))
        span.end--;
    return (struct span){min_int(span.start, span.end), span.end};
}

bool has_operator(const struct outline *outline, const struct node *node, const char *starts) {
    return node->kind == NODE_BINARY && node->first && node->first->next &&
           strchr(starts, outline->code[operator_after(outline, node->first).start]);
}

struct span name_span(const struct outline *outline, const struct node *node) {
    struct span span = {node->span.end, node->span.end};
    while (span.start > node->span.start && is_in_word(outline->text[span.start - 1]))
        span.start--;
    return span;
}

const struct symbol *look_up(const struct outline *outline, const char *name, size_t length,
                             int place, bool is_field) {
    const struct symbol *found = NULL;
    for (const struct symbol *symbol = outline->symbols;
         symbol < outline->symbols + outline->symbol_count; symbol++) {
        const bool is_in_reach = is_field
                                     ? symbol->class == SYMBOL_FIELD
                                     : symbol->scope.start <= place && place < symbol->scope.end;
        if (is_in_reach && strncmp(symbol->name, name, length) == 0 &&
            length < sizeof symbol->name && !symbol->name[length] &&
            (!found || symbol->scope.start > found->scope.start))
            found = symbol;
    }
    return found;
}

const struct symbol *symbol_of(const struct outline *outline, const struct node *node) {
    while (node->kind == NODE_INDEX && node->first)
        node = node->first;
    if (node->kind != NODE_NAME && node->kind != NODE_FIELD)
        return NULL;
    const struct span name = name_span(outline, node);
    return look_up(outline, outline->text + name.start, (size_t)(name.end - name.start), name.start,
                   name.start > node->span.start);
}

bool is_visible(const struct outline *outline, const struct symbol *symbol, int place) {
    return look_up(outline, symbol->name, strlen(symbol->name), place, false) == symbol;
}

bool can_be_copied_but_for(const struct outline *outline, const struct node *node, int place,
                           const struct symbol *pair) {
    for (const struct node *part = node; part < node->after; part++) {
        if (span_is(outline, part->span, "this") &&
            !span_holds(enclosing(part, NODE_FUNCTION)->span, (struct span){place, place}))
            return false;
        const struct symbol *symbol = part->kind == NODE_NAME ? symbol_of(outline, part) : NULL;
        const struct symbol *there =
            symbol ? look_up(outline, symbol->name, strlen(symbol->name), place, false) : NULL;
        if (symbol && !(pair && (symbol == pair || symbol == pair + 1)) &&
            !span_holds(node->span, (struct span){symbol->start, symbol->start + 1}) &&
            (!there || strcmp(there->type, symbol->type) != 0))
            return false;
    }
    return true;
}

bool can_be_copied(const struct outline *outline, const struct node *node, int place) {
    return can_be_copied_but_for(outline, node, place, NULL);
}

bool is_use(const struct node *node) {
    return node->kind >= NODE_NAME &&
           (node->parent->kind != NODE_INDEX || node != node->parent->first);
}

struct uses uses_in(const struct outline *outline, const struct node *scope,
                    const struct symbol *symbol) {
    struct uses uses = {0};
    for (const struct node *node = scope; node < scope->after; node++) {
        if (!is_use(node) || symbol_of(outline, node) != symbol)
            continue;
        const char *gap = outline->code + node->span.end;
        uses.is_written |= node->role == ROLE_TARGET;
        uses.is_read |= node->role != ROLE_TARGET;
        uses.is_overwritten |= node->role == ROLE_TARGET && gap[strspn(gap, " ")] == '=';
    }
    return uses;
}

bool has_type(const struct outline *outline, const struct node *node, const char *type) {
    const struct symbol *symbol = symbol_of(outline, node);
    size_t length = strlen(type);
    for (; node->kind == NODE_INDEX && node->first; node = node->first)
        length += strlen("[]");
    return symbol && symbol->class != SYMBOL_CALLABLE && has_prefix(symbol->type, type) &&
           strlen(symbol->type) == length;
}

const struct symbol *declared_before(const struct outline *outline, int place) {
    const struct symbol *found = NULL;
    for (const struct symbol *symbol = outline->symbols;
         symbol < outline->symbols + outline->symbol_count; symbol++)
        if (symbol->start < place && (!found || symbol->start >= found->start))
            found = symbol;
    return found;
}

/* Edits of declarations: types, sizes, macros, first values and references. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "repair/edits.h"

void offer_sizes(struct edits *edits, const struct node *node) {
    enum { LARGEST = 30000000 };
    const double cost = 2 + cost_of_more_room(edits);
    long value = 0;
    if (!read_integer(edits->outline, node, &value) || value <= 0) {
        offer(edits, cost + 0.3, node->span, "%.*s + 10", SPAN_TEXT(edits->outline, node->span));
        return;
    }
    for (long factor = 10, rank = 0; value < LARGEST / factor && rank < 3; factor *= 100, rank++)
        offer(edits, cost + 0.1 * (double)rank, node->span, "%ld", value * factor);
}

static bool is_word_at(const char *code, int at, const char *word) {
    return has_prefix(code + at, word) && !is_in_word(code[at + (int)strlen(word)]) &&
           (at == 0 || !is_in_word(code[at - 1]));
}

static void offer_macro(struct edits *edits, int at) {
    const char *code = edits->outline->code;
    const int end = at + (int)strcspn(code + at, "\n");
    for (; at < end; at++) {
        char *rest = NULL;
        const long value = isdigit((unsigned char)code[at]) && strchr(" \t(", code[at - 1])
                               ? strtol(code + at, &rest, 10)
                               : -1;
        const long choices[] = {value + 1, value - 1, value * 10};
        for (size_t i = 0; value >= 0 && value < 1L << 40 && i < COUNT_OF(choices); i++)
            offer(edits, 2.2, (struct span){at, (int)(rest - code)}, "%ld", choices[i]);
    }
}

static void offer_types(struct edits *edits) {
    const struct outline *outline = edits->outline;
    const char *code = outline->code;
    for (int at = 0; outline->syntax != SYNTAX_PYTHON && code[at]; at++) {
        if (is_word_at(code, at, "int") && !has_prefix(code + at, "int main") &&
            (at < 5 || !has_prefix(code + at - 5, "long ")) && outline->syntax != SYNTAX_JAVA)
            offer(edits, 2.4 + cost_of_more_room(edits), (struct span){at, at + 3}, "long long");
        else if (is_word_at(code, at, "int") && code[at + 3] == ' ')
            offer(edits, 2.8 + cost_of_more_room(edits), (struct span){at, at + 3}, "long");
        else if (is_word_at(code, at, "float") || is_word_at(code, at, "short"))
            offer(edits, 1.8, (struct span){at, at + 5}, code[at] == 'f' ? "double" : "int");
        else if (has_prefix(code + at, "#define"))
            offer_macro(edits, at);
    }
}

/* A Python function that sets a variable of its own, where the module's was meant. */
static void offer_globals(struct edits *edits, const struct node *function) {
    const struct outline *outline = edits->outline;
    for (const struct symbol *own = outline->symbols;
         own < outline->symbols + outline->symbol_count; own++)
        if (own->scope.start == function->span.start && own->start >= function->last->span.start &&
            look_up(outline, own->name, strlen(own->name), function->span.start - 1, false))
            offer_insertion(edits, (struct gap){function->last->first}, 1.8,
                            format_text("global %s", own->name));
}

/* Only then does it matter whether the variable is a reference or a copy. */
static bool may_be_changed(const struct outline *outline, const struct symbol *symbol) {
    for (const struct node *name = outline->nodes; name < outline->nodes->after; name++) {
        if (name->kind != NODE_NAME || symbol_of(outline, name) != symbol)
            continue;
        const struct node *use = name;
        while (use == use->parent->first &&
               (use->parent->kind == NODE_INDEX || use->parent->kind == NODE_FIELD))
            use = use->parent;
        if (use->role == ROLE_TARGET ||
            (use->parent->kind == NODE_CALL && use->parent->parent->kind == NODE_SIMPLE) ||
            is_extraction(outline, use->parent))
            return true;
    }
    return false;
}

static void offer_references(struct edits *edits, const struct symbol *symbol, struct span name) {
    const char *code = edits->outline->code;
    const char next = code[name.end + (int)strspn(code + name.end, " ")];
    if (!next || !strchr(",):=", next) || !may_be_changed(edits->outline, symbol))
        return;
    const int before = name.start - 1 - (code[name.start - 1] == ' ');
    if (code[before] == '&')
        offer(edits, 2.4, (struct span){before, before + 1}, "%s", "");
    else if (strcmp(symbol->type, "int") != 0 && strcmp(symbol->type, "bool") != 0)
        offer(edits, 1.8, name, "&%s", symbol->name);
}

static bool is_parameter(const char *code, int at) {
    while (at > 0 && !strchr("(;{}", code[at]))
        at--;
    return code[at] == '(';
}

void offer_declarations(struct edits *edits) {
    const struct outline *outline = edits->outline;
    const char *code = outline->code;
    offer_types(edits);
    for (const struct node *node = outline->nodes; node < outline->nodes->after; node++)
        if (outline->syntax == SYNTAX_PYTHON && node->kind == NODE_FUNCTION)
            offer_globals(edits, node);
    for (size_t i = 0; outline->syntax != SYNTAX_PYTHON && outline->syntax != SYNTAX_JAVA &&
                       i < outline->symbol_count;
         i++) {
        const struct symbol *symbol = &outline->symbols[i];
        const struct span name = {symbol->start, symbol->start + (int)strlen(symbol->name)};
        if (symbol->class != SYMBOL_VARIABLE || name.start <= 0 ||
            symbol->scope.end == outline->nodes->span.end || !span_is(outline, name, symbol->name))
            continue;
        if (strcmp(symbol->type, "int") == 0 && strchr(",;", code[name.end]) &&
            !is_parameter(code, name.start))
            offer(edits, 2, name, "%s = 0", symbol->name);
        else if (outline->syntax == SYNTAX_CPP)
            offer_references(edits, symbol, name);
    }
}

/* Questions about an outline: what a node says, and what its names mean. */
#include <stdlib.h>
#include <string.h>

#include "mutation/outline.h"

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

static bool is_in_scope(const struct symbol *symbol, int place) {
    return symbol->scope.start <= place && place < symbol->scope.end;
}

const struct symbol *look_up(const struct outline *outline, const char *name, size_t length,
                             int place, bool is_field) {
    const struct symbol *found = NULL;
    for (const struct symbol *symbol = g_hash_table_lookup(outline->names, name_key(name, length));
         symbol; symbol = symbol->next_alike) {
        const bool is_in_reach =
            is_field ? symbol->class == SYMBOL_FIELD : is_in_scope(symbol, place);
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
    const struct span name = last_token(outline, node);
    return look_up(outline, outline->text + name.start, (size_t)(name.end - name.start), name.start,
                   name.start > node->span.start);
}

bool is_visible(const struct outline *outline, const struct symbol *symbol, int place) {
    return is_in_scope(symbol, place) &&
           look_up(outline, symbol->name, strlen(symbol->name), place, false) == symbol;
}

bool can_be_copied(const struct outline *outline, const struct node *node, int place) {
    for (const struct node *part = node; part < node->after; part++) {
        if (span_is(outline, part->span, "this") &&
            !span_holds(enclosing(part, NODE_FUNCTION)->span, (struct span){place, place}))
            return false;
        const struct symbol *symbol = part->kind == NODE_NAME ? symbol_of(outline, part) : NULL;
        const struct symbol *there =
            symbol ? look_up(outline, symbol->name, strlen(symbol->name), place, false) : NULL;
        if (symbol && !span_holds(node->span, (struct span){symbol->start, symbol->start + 1}) &&
            (!there || strcmp(there->type, symbol->type) != 0))
            return false;
    }
    return true;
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

        uses.is_written |= node->role == ROLE_TARGET;
        uses.is_read |= node->role != ROLE_TARGET;
        uses.is_overwritten |=
            node->role == ROLE_TARGET && reads(outline, *token_at(outline, node->span.end), "=");
    }
    return uses;
}

const struct symbol *declared_before(const struct outline *outline, int place) {
    const struct symbol *found = NULL;
    for (const struct symbol *symbol = outline->symbols;
         symbol < outline->symbols + outline->symbol_count; symbol++)
        if (symbol->start < place && (!found || symbol->start >= found->start))
            found = symbol;
    return found;
}

const struct span *token_at(const struct outline *outline, int place) {
    size_t low = 1;
    for (size_t high = outline->token_count - 1; low < high;)
        if (outline->tokens[(low + high) / 2].start < place)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    return &outline->tokens[low];
}

bool has_token(const struct outline *outline, struct span part, const char *words) {
    FOR_TOKENS (token, outline, part)
        if (reads(outline, *token, words))
            return true;
    return false;
}

const struct node *owner_of(const struct node *statement) {
    return statement->parent->kind == NODE_BLOCK ? statement->parent->parent : statement->parent;
}

struct span indent_of(const struct outline *outline, const struct node *statement) {
    const char *line = line_start(outline->text, outline->text + statement->span.start);
    const int start = (int)(line - outline->text);
    return (struct span){start, start + (int)strspn(line, " \t")};
}

const struct node *callee_of(const struct outline *outline, const struct node *statement) {
    const struct node *call = statement->kind == NODE_SIMPLE ? statement->first : NULL;
    const struct symbol *symbol =
        call && call->kind == NODE_CALL && call->first ? symbol_of(outline, call->first) : NULL;
    if (symbol && symbol->class == SYMBOL_CALLABLE)
        FOR_PARTS (node, outline->nodes)
            if (node->kind == NODE_FUNCTION &&
                span_holds(node->span, (struct span){symbol->start, symbol->start}))
                return node;
    return NULL;
}

bool read_integer(const struct outline *outline, const struct node *node, long *value) {
    const long largest = 1L << 59; /* so that ten times as much still fits */
    char digits[32];
    size_t length = 0;
    char *end = NULL;
    *value = 0;
    if ((node->kind != NODE_LITERAL && node->kind != NODE_UNARY) ||
        node->span.end - node->span.start >= (int)sizeof digits)
        return false;
    for (int at = node->span.start; at < node->span.end; at++)
        if (length == 0 || !strchr("_'", outline->text[at]))
            digits[length++] = outline->text[at];
    digits[length] = '\0';
    *value = strtol(digits, &end, 10);
    return end > digits && !end[strspn(end, "lL")] && *value > -largest && *value < largest;
}

bool is_extraction(const struct outline *outline, const struct node *node) {
    const struct span *first = token_at(outline, node->span.start);
    return reads(outline, *first, "cin") ||
           (reads(outline, first[0], "std") && reads(outline, first[1], "::") &&
            reads(outline, first[2], "cin"));
}

/* Functions of the libraries. */
static const char GIVE_NO_NUMBER[] =
    "begin clone contains copy deepcopy empty end enumerate equals find input insert isEmpty items "
    "list make_pair map next nextToken range readLine readline set sorted split toString tuple zip";

static bool may_return_number(const struct outline *outline, const struct node *call) {
    const struct symbol *callee = call->first ? symbol_of(outline, call->first) : NULL;
    const struct symbol *declared = declared_before(outline, call->span.start + 1);
    if (!reads(outline, last_token(outline, call), ")") ||
        reads(outline, first_token(outline, call), "new") ||
        (declared && declared->start == call->span.start))
        return false; /* it makes an object */
    if (callee || !call->first)
        return !callee || !outline->dialect->is_typed || callee->element == ELEMENT_NUMBER;
    return !reads(outline, last_token(outline, call->first), GIVE_NO_NUMBER) &&
           !(call->role == ROLE_VALUE && declared && declared->element != ELEMENT_NUMBER);
}

bool may_be_number(const struct outline *outline, const struct node *node) {
    if (node->kind == NODE_CALL)
        return may_return_number(outline, node);
    const struct symbol *symbol = node->kind == NODE_NAME ? symbol_of(outline, node) : NULL;
    return (symbol && strcmp(symbol->type, "double") == 0) ||
           is_one(outline, node, ELEMENT_NUMBER) || does(node, ARITHMETIC) ||
           (node->kind == NODE_FIELD && !symbol_of(outline, node) &&
            !reads(outline, first_token(outline, node), "System"));
}

bool is_one(const struct outline *outline, const struct node *node, enum element element) {
    const struct symbol *symbol = symbol_of(outline, node);
    int indices = 0;
    for (; node->kind == NODE_INDEX && node->first; node = node->first)
        indices++;
    return symbol && holds(symbol, element, indices);
}

bool is_number_at(const struct outline *outline, const struct symbol *symbol, int place) {
    return holds(symbol, ELEMENT_NUMBER, 0) && is_visible(outline, symbol, place);
}

/* Without declared types, the dimensions of a collection are only a guess. */
bool can_stand_for(const struct outline *outline, const struct symbol *symbol,
                   const struct symbol *other) {
    return (symbol->class == SYMBOL_CALLABLE) == (other->class == SYMBOL_CALLABLE) &&
           (!outline->dialect->is_typed && symbol->dimensions
                ? other->dimensions > 0
                : strcmp(other->type, symbol->type) == 0);
}

bool starts_pair(const struct outline *outline, const struct symbol *first, int place) {
    return first->has_twin && is_number_at(outline, first, place) &&
           is_number_at(outline, first + 1, place);
}

const struct symbol *pair_in(const struct outline *outline, const struct node *node) {
    const struct symbol *found = NULL;
    FOR_PARTS (name, node) {
        const struct symbol *first = name->kind == NODE_NAME ? symbol_of(outline, name) : NULL;
        if (first && (!found || first > found) && starts_pair(outline, first, name->span.start) &&
            uses_in(outline, node, first + 1).is_read)
            found = first;
    }
    return found;
}

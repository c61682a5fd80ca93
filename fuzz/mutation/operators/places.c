/* Says what kind of place a node, or the gap beside a statement, is. */
#include <ctype.h>

#include "mutation/operators/table.h"

static unsigned where(bool holds, enum place place) {
    return holds ? place : 0;
}

static bool is_whole_value(const struct outline *outline, const struct node *node) {
    const struct node *parent = node->parent;
    const bool is_head =
        node == parent->first &&
        (parent->kind == NODE_CALL || parent->kind == NODE_INDEX || parent->kind == NODE_FIELD);
    return !is_head && !is_extraction(outline, parent) && node->role != ROLE_TARGET &&
           node->role != ROLE_CONDITION && node->role != ROLE_EFFECT &&
           parent->kind != NODE_SIMPLE && parent->kind != NODE_UNARY;
}

static unsigned places_of_structure(const struct node *node) {
    static const enum place by_kind[NODE_EXPRESSION + 1] = {[NODE_UNARY] = AT_UNARY,
                                                            [NODE_LIST] = AT_LIST,
                                                            [NODE_CALL] = AT_CALL,
                                                            [NODE_INDEX] = AT_INDEX};
    const bool is_followed = node->next && node->parent->role != ROLE_SIZE;
    return where(node->first && node->role != ROLE_SIZE, by_kind[node->kind]) |
           where(is_followed && node->parent->kind == NODE_BINARY, AT_OPERAND) |
           where(is_followed && node->parent->kind == NODE_ASSIGN, AT_TARGET);
}

static unsigned places_of_value(const struct outline *outline, const struct node *node) {
    long value = 0;
    if (read_integer(outline, node->parent, &value))
        return 0;
    for (const struct node *outer = node; outer; outer = outer->parent)
        if (outer->role == ROLE_SIZE)
            return where(outer == node, AT_SIZE);
    const char first = (char)(node->kind == NODE_LITERAL ? outline->text[node->span.start] : '\0');
    const bool is_typed = outline->dialect->is_typed;
    const bool is_integer = read_integer(outline, node, &value);
    const bool is_entry = node->parent->kind == NODE_LIST && (node->next || node->previous);
    const bool is_declared = symbol_of(outline, node) != NULL;
    const bool is_whole = is_whole_value(outline, node);
    const bool is_macro = is_typed && isupper((unsigned char)first);
    const bool is_number = is_whole && (is_macro || may_be_number(outline, node));
    return where(is_integer, is_entry ? AT_ENTRY : AT_INTEGER) |
           where(first == '"' || first == '\'',
                 first == '\'' && is_typed ? AT_CHARACTER : AT_STRING) |
           where(node->kind >= NODE_LITERAL && node->kind <= NODE_FIELD, AT_WORD) |
           where(is_declared && node->kind != NODE_INDEX, AT_NAME) | where(is_number, AT_NUMBER) |
           where(is_whole && is_integer && node->parent->kind == NODE_INDEX, AT_SUBSCRIPT) |
           where(is_whole && is_declared && !is_number, AT_OBJECT);
}

static bool is_statement(const struct node *node) {
    return node->role == ROLE_STATEMENT
               ? node->kind != NODE_BLOCK && node->kind != NODE_FUNCTION
               : node->kind == NODE_DECLARATION && node->parent->kind == NODE_BLOCK;
}

unsigned places_of(const struct outline *outline, const struct node *node) {
    if (!node->parent)
        return AT_FILE;
    /* A condition may also be kept in a variable, returned or passed on. */
    const bool is_condition =
        node->role == ROLE_CONDITION ||
        (does(node, COMPARISON | LOGIC) &&
         (node->role == ROLE_VALUE || node->parent->kind == NODE_JUMP ||
          node->parent->kind == NODE_ASSIGN || node->parent->kind == NODE_CALL));
    if (node->kind >= NODE_BINARY)
        return where(is_condition, AT_CONDITION) | places_of_structure(node) |
               places_of_value(outline, node);
    return where(is_statement(node) && node->kind != NODE_DECLARATION, AT_STATEMENT) |
           where(is_statement(node) && node->kind == NODE_SIMPLE && node->first &&
                     (node->parent->kind != NODE_IF ||
                      reads(outline, token_at(outline, node->span.start)[-1], "else")),
                 AT_UNGUARDED);
}

unsigned places_before(const struct outline *outline, const struct node *node) {
    if (!is_statement(node) || node->parent->kind != NODE_BLOCK)
        return 0;
    const enum node_kind owner = owner_of(node)->kind;
    return where((node->kind == NODE_LOOP || !node->previous) && owner != NODE_IF, BEFORE_WORK) |
           where(callee_of(outline, node), BEFORE_CALL) |
           where(owner == NODE_IF && !node->previous, AT_BRANCH_START);
}

unsigned places_after(const struct outline *outline, const struct node *node) {
    if (!is_statement(node) || node->kind == NODE_JUMP ||
        (node->parent->kind != NODE_BLOCK && node->kind != NODE_SIMPLE))
        return 0;
    const enum node_kind owner = owner_of(node)->kind;
    const bool is_in_block = node->parent->kind == NODE_BLOCK;
    const bool is_last = !is_in_block || !node->next;
    const bool ends_group =
        is_last || node->next->kind != node->kind || callee_of(outline, node->next);
    const bool ends_step = ends_group || outline->dialect->is_indented;
    return AFTER_ANY |
           where(is_in_block && node->kind == NODE_SIMPLE && node->first, AFTER_SIMPLE) |
           where(is_last && owner == NODE_IF, AT_BRANCH_END) |

           where(ends_group, AFTER_GROUP) | where(ends_step, AFTER_STEP);
}

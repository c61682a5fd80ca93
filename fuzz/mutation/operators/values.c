/* Names and values: one for another, and what is done to one. */
#include <string.h>

#include "mutation/operators/table.h"

/* Words of the languages and their libraries that get taken for each other. */
static const char *const OPPOSITES[][2] = {{"true", "false"},
                                           {"True", "False"},
                                           {"min", "max"},
                                           {"fmin", "fmax"},
                                           {"floor", "ceil"},
                                           {"floor", "round"},
                                           {"ceil", "round"},
                                           {"front", "back"},
                                           {"first", "second"},
                                           {"begin", "end"},
                                           {"pop", "popleft"},
                                           {"append", "appendleft"},
                                           {"append", "extend"},
                                           {"any", "all"},
                                           {"lower_bound", "upper_bound"},
                                           {"bisect_left", "bisect_right"},
                                           {"push_back", "push_front"},
                                           {"pop_back", "pop_front"},
                                           {"poll", "peek"},
                                           {"pollFirst", "pollLast"},
                                           {"addFirst", "addLast"},
                                           {"copy", "deepcopy"},
                                           {"abs", "fabs"},
                                           {"abs", "llabs"},
                                           {"tolower", "toupper"},
                                           {"MAX_VALUE", "MIN_VALUE"},
                                           {"INT_MAX", "INT_MIN"},
                                           {"find", "rfind"},
                                           {"indexOf", "lastIndexOf"},
                                           {"sort", "reverse"},
                                           {"upper", "lower"},
                                           {"upper", "capitalize"},
                                           {"toUpperCase", "toLowerCase"},
                                           {"nextInt", "nextLong"},
                                           {"next", "nextLine"},
                                           {"print", "println"}};

static bool may_be_used(const struct outline *outline, const char *word) {
    bool is_there = !outline->dialect->library || is_word_of(word, outline->dialect->library);
    FOR_SYMBOLS (symbol, outline)
        is_there |= strcmp(symbol->name, word) == 0;
    return is_there;
}

static void use_opposite(struct edits *edits, const struct node *node) {
    const struct span word = last_token(edits->outline, node);
    for (size_t i = 0; i < COUNT_OF(OPPOSITES); i++)
        for (int side = 0; side < 2; side++)
            if (span_is(edits->outline, word, OPPOSITES[i][side]) &&
                may_be_used(edits->outline, OPPOSITES[i][!side]))
                offer(edits, 0, word, "%s", OPPOSITES[i][!side]);
}

static const struct node *whole_expression(const struct node *part) {
    while (part->parent->kind >= NODE_BINARY)
        part = part->parent;
    return part;
}

/* The expression that the name is part of, if this is the first of several times that it has it. */
static const struct node *repeating(const struct outline *outline, const struct node *name) {
    const struct node *whole = whole_expression(name);
    int count = 0;
    FOR_PARTS (other, whole)
        if (other->kind == NODE_NAME && spans_read_alike(outline, other->span, name->span) &&
            count++ == 0 && other != name)
            return NULL;
    return count > 1 && name->kind == NODE_NAME ? whole : NULL;
}

/* Names that look alike get mixed up from afar; but any two single letters look alike. */
static double cost_of_mix_up(const struct symbol *symbol, const struct symbol *other,
                             double distance) {
    if (!look_alike(symbol->name, other->name))
        return distance;
    return symbol->name[1] ? distance / 4 - STEP - 2 * NUDGE : distance - STEP + TIE;
}

/* The same subscript of the same element, further on in the expression; or NULL. */
static const struct node *echo_of(const struct outline *outline, const struct node *name) {
    const struct node *element = name->parent;
    if (element->kind != NODE_INDEX || name != element->last || name == element->first)
        return NULL;
    const struct node *whole = whole_expression(element);
    for (const struct node *other = element->after; other < whole->after; other++)
        if (other->last && spans_read_alike(outline, other->span, element->span))
            return other->last;
    return NULL;
}

enum { ONCE, THROUGHOUT, IN_TWO_SUBSCRIPTS };

static void use_other_name(struct edits *edits, const struct node *node) {
    const struct outline *outline = edits->outline;
    const struct symbol *symbol = symbol_of(outline, node);
    const struct span name = last_token(outline, node);
    const bool is_member = name.start > node->span.start;
    const struct node *whole = edits->maker->amount == THROUGHOUT ? repeating(outline, node) : node;
    const struct node *echo =
        edits->maker->amount == IN_TWO_SUBSCRIPTS ? echo_of(outline, node) : NULL;
    if (!whole || (edits->maker->amount == IN_TWO_SUBSCRIPTS && !echo))
        return;
    FOR_SYMBOLS (other, outline) {
        if (!can_stand_for(outline, symbol, other) ||
            !(is_member ? other->class == SYMBOL_FIELD : is_visible(outline, other, name.start)))
            continue;
        const double extra =
            cost_of_mix_up(symbol, other, is_member ? 0 : remoteness(outline, other, node));
        if (echo)
            offer_splices(edits, extra, (struct splice){.span = name, .text = other->name},
                          (struct splice){.span = last_token(outline, echo), .text = other->name});
        else if (whole == node)
            offer(edits, extra, name, "%s", other->name);
        else
            offer(edits, extra + plus(holds(symbol, ELEMENT_NUMBER, 0), LEAP), whole->span, "%s",
                  renamed(edits, whole, symbol, other, 1));
    }
}

/* The old place where the new one was meant: a[x][y] for a[nx][ny]. */
static void use_other_pair(struct edits *edits, const struct node *name) {
    const struct outline *outline = edits->outline;
    const struct symbol *symbol = symbol_of(outline, name);
    const struct node *whole = name->parent;
    if (name->kind != NODE_NAME || !starts_pair(outline, symbol, name->span.start))
        return;
    while (whole->kind >= NODE_BINARY && !uses_in(outline, whole, symbol + 1).is_read)
        whole = whole->parent;
    FOR_SYMBOLS (other, outline)
        if (whole->kind >= NODE_BINARY && other != symbol &&
            starts_pair(outline, other, name->span.start))
            offer(edits, remoteness(outline, other, name), whole->span, "%s",
                  renamed(edits, whole, symbol, other, 2));
}

/* f.d where d, or nd, was meant. */
static void use_variable_for_field(struct edits *edits, const struct node *node) {
    const struct outline *outline = edits->outline;
    const char *field = symbol_of(outline, node)->name;
    if (last_token(outline, node).start > node->span.start)
        FOR_SYMBOLS (other, outline)
            if (has_suffix(other->name, field) && is_number_at(outline, other, node->span.start))
                offer(edits, 0, node->span, "%s", other->name);
}

static void use_variable(struct edits *edits, const struct node *node) {
    const struct outline *outline = edits->outline;
    long value = 0;
    const bool is_plain =
        read_integer(outline, node, &value) || node->kind == NODE_INDEX || node->kind == NODE_FIELD;
    if (node->kind != NODE_NAME && enclosing(node, NODE_BLOCK)->parent)
        FOR_SYMBOLS (other, outline)
            if (is_number_at(outline, other, node->span.start))
                offer(edits, plus(!is_plain, STEP + NUDGE) + remoteness(outline, other, node),
                      node->span, "%s", other->name);
}

/* An element or a field that the function uses nearby. */
static void use_other_element(struct edits *edits, const struct node *node) {
    const struct outline *outline = edits->outline;
    FOR_PARTS (other, edits->function)
        if ((other->kind == NODE_INDEX || other->kind == NODE_FIELD) &&
            is_near(node, other, 2 * CLOSE_BYTES) && is_one(outline, other, ELEMENT_NUMBER) &&
            can_be_copied(outline, other, node->span.start))
            offer(edits, 0, node->span, "%s", text_of(edits, other));
}

static void add_or_take_one(struct edits *edits, const struct node *node) {
    const bool is_term = does(node->parent, ARITHMETIC);
    for (const char *sign = "+-"; *sign; sign++)
        offer(edits, is_term ? LEAP : plus(node->parent->kind == NODE_BINARY, NUDGE), node->span,
              is_term ? "(%s %c 1)" : "%s %c 1", text_of(edits, node), *sign);
}

static void use_constant(struct edits *edits, const struct node *node) {
    offer(edits, 0, node->span, "%d", edits->maker->amount);
}

static void scale(struct edits *edits, const struct node *node) {
    if (!does(node->parent, PRODUCT | QUOTIENT | REMAINDER))
        offer(edits, 0, node->span, "%s %s", operand_of(edits, node), edits->maker->form);
}

static void add_term(struct edits *edits, const struct node *node) {
    const struct outline *outline = edits->outline;
    if (node->parent->kind != NODE_BINARY || does(node->parent, COMPARISON))
        FOR_SYMBOLS (term, outline)
            if (is_number_at(outline, term, node->span.start) &&
                span_holds(edits->function->span, (struct span){term->start, term->start}))
                offer(edits,
                      remoteness(outline, term, node) +
                          plus(node->parent->kind != NODE_CALL && node->parent->kind != NODE_ASSIGN,
                               LEAP),
                      node->span, "%s %s %s", text_of(edits, node), edits->maker->form, term->name);
}

static void take_address(struct edits *edits, const struct node *node) {
    const struct outline *outline = edits->outline;
    if (node->parent->kind == NODE_CALL &&
        reads(outline, node->parent->first->span, outline->dialect->scanner) &&
        is_one(outline, node, ELEMENT_NUMBER))
        offer(edits, 0, node->span, "&%s", text_of(edits, node));
}

/* Where types are declared, an array that is assigned is known to be shared. */
static void copy_collection(struct edits *edits, const struct node *node) {
    const struct outline *outline = edits->outline;
    const bool is_typed = outline->dialect->is_typed;
    if (is_typed && (!symbol_of(outline, node)->dimensions || is_one(outline, node, ELEMENT_FLAG)))
        return;
    for (const char *const *form = outline->dialect->copies; form && *form; form++)
        offer(edits, -plus(is_typed && node->parent->kind == NODE_ASSIGN, 3 * STEP), node->span,
              "%s", spell(edits, *form, text_of(edits, node), NULL));
}

const struct mutation_operator value_operators[] = {
    {"opposite-word", AT_WORD, 1.3, use_opposite},
    {"other-name", AT_NAME, 2.1, use_other_name, ONCE},
    {"other-name-throughout", AT_NAME, 2.2, use_other_name, THROUGHOUT},
    {"other-subscript-twice", AT_NAME, 2.4, use_other_name, IN_TWO_SUBSCRIPTS},
    {"other-pair", AT_NAME, 1.8, use_other_pair},
    {"variable-for-field", AT_NAME, 1.7, use_variable_for_field},
    {"variable-for-value", AT_INTEGER | AT_NUMBER, 2.6, use_variable},
    {"element-for-subscript", AT_SUBSCRIPT, 3.1, use_other_element},
    {"other-element", AT_NUMBER, 3.6, use_other_element},
    {"plus-or-minus-one", AT_NUMBER, 2.1, add_or_take_one},
    {"zero-for-value", AT_NUMBER, 2.7, use_constant, 0},
    {"one-for-value", AT_NUMBER, 3.1, use_constant, 1},
    {"double", AT_NUMBER, 3.1, scale, .form = "* 2"},
    {"missing-term", AT_NUMBER, 2.9, add_term, .form = "+"},
    {"missing-deduction", AT_NUMBER, 3.1, add_term, .form = "-"},
    {"missing-address", AT_NUMBER, 1.2, take_address},
    {"missing-copy", AT_OBJECT, 2.5, copy_collection},
    {0}};

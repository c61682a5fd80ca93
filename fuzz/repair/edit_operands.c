/* Edits of what an expression is made of: its constants and names. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "repair/edits.h"

/* Words of the languages and their libraries that get taken for each other. */
static const char *const OPPOSITES[][2] = {{"true", "false"},
                                           {"True", "False"},
                                           {"min", "max"},
                                           {"fmin", "fmax"},
                                           {"floor", "ceil"},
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
                                           {"print", "println"}};

static const char IN_THE_C_LIBRARY[] =
    " floor ceil fmin fmax abs fabs llabs tolower toupper INT_MAX INT_MIN true false ";

static bool is_listed(const char *words, const char *word, int length) {
    char spaced[32];
    SET_TEXT(spaced, " %.*s ", length, word);
    return strstr(words, spaced) != NULL;
}

/* C compiles a call of a function that is nowhere, and the linker then blames no line. */
static bool may_be_used(const struct outline *outline, const char *word) {
    bool is_there =
        outline->syntax != SYNTAX_C || is_listed(IN_THE_C_LIBRARY, word, (int)strlen(word));
    for (size_t i = 0; i < outline->symbol_count; i++)
        is_there |= strcmp(outline->symbols[i].name, word) == 0;
    return is_there;
}

static void offer_opposites(struct edits *edits, struct span word) {
    for (size_t i = 0; i < COUNT_OF(OPPOSITES); i++)
        for (int side = 0; side < 2; side++)
            if (span_is(edits->outline, word, OPPOSITES[i][side]) &&
                may_be_used(edits->outline, OPPOSITES[i][!side]))
                offer(edits, 1.3, word, "%s", OPPOSITES[i][!side]);
}

bool read_integer(const struct outline *outline, const struct node *node, long *value) {
    char *end = NULL;
    const char *text = outline->text + node->span.start;
    *value = strtol(text, &end, 10);
    return (node->kind == NODE_LITERAL || node->kind == NODE_UNARY) &&
           end == outline->text + node->span.end && labs(*value) < 1L << 59;
}

static void offer_integer(struct edits *edits, double cost, struct span span, long value) {
    const bool follows_sign = span.start > 0 && edits->outline->text[span.start - 1] == '-';
    offer(edits, cost, span, value < 0 && follows_sign ? "(%ld)" : "%ld", value);
}

static void offer_variables(struct edits *edits, const struct node *node, double cost) {
    const struct outline *outline = edits->outline;
    for (const struct symbol *other = outline->symbols;
         other < outline->symbols + outline->symbol_count; other++)
        if (is_number_at(outline, other, node->span.start))
            offer(edits, cost + remoteness(outline, other, node), node->span, "%s", other->name);
}

static int count_of_constant(const struct outline *outline, long value) {
    int count = 0;
    long known = 0;
    for (const struct node *node = outline->nodes; node < outline->nodes->after; node++)
        count +=
            node->kind == NODE_LITERAL && read_integer(outline, node, &known) && known == value;
    return count;
}

static void offer_neighbours(struct edits *edits, const struct node *node, long value,
                             bool is_entry) {
    const struct outline *outline = edits->outline;
    const double extra =
        value == 0 && has_operator(outline, node->parent, "=!") ? 0.3 : 0; /* seldom wrong */
    const bool is_size = /* which the author is unlikely to have wrong in just one place */
        !is_entry && value >= 4 && count_of_constant(outline, value) > 2;
    const struct {
        double cost;
        long value;
    } choices[] = {{1.2, value + 1},
                   {1.2, value - 1},
                   {is_entry ? 1.2 : 2.2, -value},
                   {1.9, 0},
                   {2, 1},
                   {2.3, -1},
                   {2.3, value + 2},
                   {2.3, value - 2},
                   {is_entry ? 4 : 2.7, value * 10},
                   {is_entry ? 4 : 2.9, value * 2},
                   {2.9, value / 10}};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        offer_integer(edits,
                      choices[i].cost + extra +
                          (is_size && count_of_constant(outline, choices[i].value) == 0 ? 0.7 : 0),
                      node->span, choices[i].value);
}

static void offer_numbers(struct edits *edits, const struct node *node, long value) {
    const struct outline *outline = edits->outline;
    const bool is_in_list = node->parent->kind == NODE_LIST;
    const bool is_entry = is_in_list && (node->next || node->previous);
    offer_neighbours(edits, node, value, is_entry);
    if (is_entry)
        return;
    if ((node->role >= ROLE_VALUE && node->parent->kind != NODE_EXPRESSION) ||
        node->parent->kind == NODE_ASSIGN || is_in_list) { /* a record's first value */
        offer_integer(edits, 3.1, node->span, 1000000000);
        offer_integer(edits, value ? 4 : 2.9, node->span, -1000000000);
    }
    for (const struct node *other = outline->nodes; other < outline->nodes->after; other++) {
        long known = 0;
        if (read_integer(outline, other, &known) && other->parent->kind != NODE_LIST) {
            const bool is_near =
                node->parent->kind != NODE_INDEX && abs(other->span.start - node->span.start) < 300;
            offer_integer(edits, is_near ? 2.2 : 2.8, node->span, known);
            offer_integer(edits, is_near && known > 4 ? 2.2 : 3.2, node->span, known - 1);
        }
    }
    if (enclosing(node, NODE_BLOCK)->parent)
        offer_variables(edits, node, 2.7);
}

static void offer_texts(struct edits *edits, const struct node *node) {
    static const char *const changes[][2] = {
        {"%d", "%lld"}, {"%d", "%d "},     {"%d", "%d\\n"}, {"%d", "%02d"}, {"%ld", "%lld"},
        {"%lld", "%d"}, {"%I64d", "%lld"}, {"%f", "%lf"},   {"%f", "%.9f"}, {"%lf", "%.9lf"},
        {"%c", " %c"},  {"%d", "%c"},      {"%c", "%d"},    {"\\n", ""},    {" ", ""}};
    const struct outline *outline = edits->outline;
    const struct span inside = {node->span.start + 1, node->span.end - 1};
    for (int at = inside.start; at < inside.end; at++) {
        const char *text = outline->text + at;
        for (size_t i = 0; i < COUNT_OF(changes); i++)
            if (has_prefix(text, changes[i][0]))
                offer(edits, 1.9, (struct span){at, at + (int)strlen(changes[i][0])}, "%s",
                      changes[i][1]);
        int end = at;
        while (end < inside.end && !strchr(" \\%", outline->text[end]))
            end++;
        const bool starts_word = end > at && (at == inside.start || text[-1] == ' ');
        for (size_t i = 0; starts_word && i < edits->words.count; i++)
            offer(edits, strncasecmp(edits->words.items[i], text, 2) ? 2.1 : 1.2,
                  (struct span){at, end}, "%s", edits->words.items[i]);
    }
    offer(edits, 2, (struct span){inside.end, node->span.end}, "\\n%c", outline->text[inside.end]);
    offer(edits, 2.1, (struct span){inside.end, node->span.end}, " %c", outline->text[inside.end]);
}

static void offer_characters(struct edits *edits, const struct node *node) {
    const struct outline *outline = edits->outline;
    const unsigned char c = (unsigned char)outline->text[node->span.start + 1];
    const int choices[] = {isalpha(c) ? c ^ ('a' - 'A') : c, c + 1, c - 1};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (isalnum(choices[i]))
            offer(edits, 1.8, node->span, "'%c'", choices[i]);
    for (const struct node *other = outline->nodes; other < outline->nodes->after; other++)
        if (other->kind == NODE_LITERAL && outline->text[other->span.start] == '\'' &&
            other->span.end - other->span.start <= 4)
            offer(edits, 2, node->span, "%.*s", SPAN_TEXT(outline, other->span));
}

bool is_extraction(const struct outline *outline, const struct node *node) {
    const char *code = outline->code + node->span.start;
    return has_prefix(code, "cin") || has_prefix(code, "std::cin");
}

static bool is_whole_value(const struct outline *outline, const struct node *node) {
    const struct node *parent = node->parent;
    const bool is_head =
        node == parent->first &&
        (parent->kind == NODE_CALL || parent->kind == NODE_INDEX || parent->kind == NODE_FIELD);
    const bool is_read_into = is_extraction(outline, parent);
    return !is_head && !is_read_into && node->role != ROLE_TARGET && node->role != ROLE_CONDITION &&
           node->role != ROLE_EFFECT && parent->kind != NODE_SIMPLE && parent->kind != NODE_UNARY;
}

static bool is_arithmetic(const struct outline *outline, const struct node *node) {
    return has_operator(outline, node, "+-*/%");
}

/* Functions of the libraries. */
static const char GIVE_NO_NUMBER[] = " begin clone contains copy deepcopy empty end enumerate "
                                     "equals find input insert isEmpty items "
                                     "list make_pair map next nextToken range readLine readline "
                                     "set sorted split toString tuple zip ";

/* Whether it is the first value of a variable that is no number. */
static bool starts_object(const struct outline *outline, const struct node *node) {
    const struct symbol *variable =
        node->role == ROLE_VALUE ? declared_before(outline, node->span.start) : NULL;
    return variable && !has_prefix(variable->type, "int");
}

bool may_be_number(const struct outline *outline, const struct node *node) {
    const struct symbol *callee =
        node->kind == NODE_CALL && node->first ? symbol_of(outline, node->first) : NULL;
    const char *code = outline->code + node->span.start;
    const struct symbol *head =
        look_up(outline, code, (size_t)word_length(code), node->span.start, false);
    if (node->kind == NODE_CALL &&
        (outline->code[node->span.end - 1] != ')' || has_prefix(code, "new ") ||
         (head && head->start == node->span.start)))
        return false; /* it makes an object */
    if (node->kind == NODE_CALL && node->first && !callee) {
        const struct span name = name_span(outline, node->first);
        return !is_listed(GIVE_NO_NUMBER, outline->text + name.start, name.end - name.start) &&
               !starts_object(outline, node);
    }
    if (node->kind == NODE_CALL)
        return !callee || outline->syntax == SYNTAX_PYTHON || has_prefix(callee->type, "int") ||
               has_prefix(callee->type, "long");
    return has_type(outline, node, "int") || is_arithmetic(outline, node) ||
           (node->kind == NODE_FIELD && !symbol_of(outline, node) && !has_prefix(code, "System."));
}

/* Elements and fields that the function uses elsewhere. */
static void offer_lookups(struct edits *edits, const struct node *node) {
    const struct outline *outline = edits->outline;
    const struct node *function = enclosing(node, NODE_FUNCTION);
    for (const struct node *other = function; other < function->after; other++)
        if ((other->kind == NODE_INDEX || other->kind == NODE_FIELD) &&
            abs(other->span.start - node->span.start) < 600 && has_type(outline, other, "int") &&
            can_be_copied(outline, other, node->span.start))
            offer(edits, node->parent->kind == NODE_INDEX && node->kind == NODE_LITERAL ? 3.1 : 3.6,
                  node->span, "%.*s", SPAN_TEXT(outline, other->span));
}

/* A value that should have wrapped round, as others in the program do. */
static void offer_remainders(struct edits *edits, const struct node *node) {
    const struct outline *outline = edits->outline;
    for (const struct node *other = outline->nodes; other < outline->nodes->after; other++)
        if (has_operator(outline, other, "%") &&
            can_be_copied(outline, other->last, node->span.start))
            offer(edits, node->kind == NODE_BINARY ? 2.8 : 3.5, node->span, "(%.*s) %% %.*s",
                  SPAN_TEXT(outline, node->span), SPAN_TEXT(outline, other->last->span));
}

static void offer_values(struct edits *edits, const struct node *node) {
    const struct outline *outline = edits->outline;
    const bool is_term = is_arithmetic(outline, node->parent);
    const double cost = is_term ? 2.8 : node->parent->kind == NODE_BINARY ? 2.2 : 2.1;
    for (const char *sign = "+-"; *sign; sign++)
        offer(edits, cost, node->span, is_term ? "(%.*s %c 1)" : "%.*s %c 1",
              SPAN_TEXT(outline, node->span), *sign);
    offer(edits, 3, node->span, "%sabs(%.*s)", outline->syntax == SYNTAX_JAVA ? "Math." : "",
          SPAN_TEXT(outline, node->span));
    offer(edits, 3, node->span, "0");
    offer(edits, 3.1, node->span, "1");
    if (node->kind != NODE_NAME)
        offer_variables(edits, node,
                        node->kind == NODE_INDEX || node->kind == NODE_FIELD ? 2.7 : 3.1);
    if (!is_term) {
        offer(edits, 3.4, node->span, node->kind == NODE_BINARY ? "(%.*s) / 2" : "%.*s / 2",
              SPAN_TEXT(outline, node->span));
        offer(edits, 3.4, node->span, node->kind == NODE_BINARY ? "(%.*s) * 2" : "%.*s * 2",
              SPAN_TEXT(outline, node->span));
    }
    offer_lookups(edits, node);
    offer_terms(edits, node);
    if (!is_term && node->kind != NODE_NAME)
        offer_remainders(edits, node);
}

/* A collection that should have been copied, put in order, or rid of repeats. */
static void offer_collections(struct edits *edits, const struct node *node,
                              const struct symbol *symbol) {
    static const char *const wrappers[] = {"set(%.*s)",
                                           "sorted(%.*s)",
                                           "%.*s[::-1]",
                                           "%.*s[:]",
                                           "[row[:] for row in %.*s]",
                                           "[[cell[:] for cell in row] for row in %.*s]"};
    const struct outline *outline = edits->outline;
    if (outline->syntax == SYNTAX_JAVA && strchr(symbol->type, '[') &&
        !has_type(outline, node, "bool"))
        offer(edits, node->parent->kind == NODE_ASSIGN ? 1.6 : 2.4, node->span, "%.*s.clone()",
              SPAN_TEXT(outline, node->span));
    for (size_t i = 0; outline->syntax == SYNTAX_PYTHON && i < COUNT_OF(wrappers); i++) {
        const char *hole = strchr(wrappers[i], '%');
        offer(edits, 2.5, node->span, "%.*s%.*s%s", (int)(hole - wrappers[i]), wrappers[i],
              SPAN_TEXT(outline, node->span), hole + strlen("%.*s"));
    }
}

static void offer_literals(struct edits *edits, const struct node *node) {
    const struct outline *outline = edits->outline;
    const char first = outline->text[node->span.start];
    if (first == '\'' && outline->syntax != SYNTAX_PYTHON)
        offer_characters(edits, node);
    else if (first == '"' || first == '\'')
        offer_texts(edits, node);
    else if (isupper((unsigned char)first) && outline->syntax != SYNTAX_PYTHON &&
             is_whole_value(outline, node))
        offer_values(edits, node); /* a macro */
}

void offer_operands(struct edits *edits, const struct node *node) {
    const struct outline *outline = edits->outline;
    long value = 0;
    if (read_integer(outline, node->parent, &value))
        return;
    const bool is_integer = read_integer(outline, node, &value);
    for (const struct node *outer = node; outer; outer = outer->parent)
        if (outer->role == ROLE_SIZE) {
            if (outer == node)
                offer_sizes(edits, node);
            return;
        }
    if (is_integer)
        offer_numbers(edits, node, value);
    else if (node->kind == NODE_LITERAL)
        offer_literals(edits, node);
    const struct symbol *symbol = symbol_of(outline, node);
    if (node->kind == NODE_LITERAL || node->kind == NODE_NAME || node->kind == NODE_FIELD)
        offer_opposites(edits, name_span(outline, node));
    if (symbol && node->kind != NODE_INDEX)
        offer_names(edits, node, symbol);
    if (!is_whole_value(outline, node))
        return;
    if (node->parent->kind == NODE_CALL && span_is(outline, node->parent->first->span, "scanf") &&
        has_type(outline, node, "int"))
        offer(edits, 1.2, node->span, "&%.*s", SPAN_TEXT(outline, node->span));
    if (may_be_number(outline, node))
        offer_values(edits, node);
    else if (is_integer && node->parent->kind == NODE_INDEX)
        offer_lookups(edits, node);
    else if (symbol)
        offer_collections(edits, node, symbol);
}

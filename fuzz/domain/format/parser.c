/* Parses a format's lines and blocks, and hands each condition to the value that can see to it. */
#include "domain/format/parser.h"

#include <glib.h>
#include <string.h>

static void parse_lines(struct parser *parser, struct node *parent, struct node **place);

const struct term *latest_use(const struct format *format, const struct term *term) {
    if (!term)
        return NULL;
    const bool is_use = term->kind >= TERM_NAME && term->kind <= TERM_ELEMENT;
    const struct term *uses[] = {is_use ? term : NULL, latest_use(format, term->left),
                                 latest_use(format, term->right)};
    const struct term *latest = NULL;
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        if (uses[i] && (!latest || format->names[uses[i]->number].source >
                                       format->names[latest->number].source))
            latest = uses[i];
    return latest;
}

/* Which may have no value yet where a guard is tried. */
static bool has_cell(const struct term *term) {
    return term && ((term->kind >= TERM_CELL && term->kind <= TERM_MATCH) || has_cell(term->left) ||
                    has_cell(term->right));
}

/* A guard only steers what is drawn, so leaving one out costs no more than rejected tries. */
static void add_guards(const struct format *format, const struct node *where,
                       const struct term *condition) {
    if (condition->kind == TERM_AND) {
        add_guards(format, where, condition->left);
        add_guards(format, where, condition->right);
        return;
    }
    const struct term *use = latest_use(format, condition);
    if (!use || use->kind == TERM_ELEMENT || use->kind == TERM_LENGTH || has_cell(condition))
        return;
    struct node *value = format->names[use->number].source;
    const struct node *block = value->parent;
    while (use->total && block && block != where->parent)
        block = block->parent;
    for (int i = 0; block == where->parent && i < MAX_GUARDS; i++)
        if (!value->guards[i]) {
            value->guards[i] = condition;
            return;
        }
}

void add_condition(struct parser *parser, struct node *parent, struct node ***place,
                   const struct term *condition, struct spelling text) {
    struct node *where = add_node(parser, NODE_WHERE, parent, place);
    where->low = condition;
    where->text = text;
    add_guards(parser->format, where, condition);
}

static void parse_block(struct parser *parser, struct node *parent, struct node **place) {
    while (peek(parser) == '\n')
        parser->at++;
    expect_mark(parser, "{");
    while (peek(parser) == '\n') /* so that a branch goes on with the line that is under way */
        parser->at++;
    go_deeper(parser);
    parse_lines(parser, parent, place);
    parser->depth--;
    expect_mark(parser, "}");
}

/* Also on the next line. */
static bool take_sequel(struct parser *parser, const char *word) {
    const char *before = parser->at;
    while (peek(parser) == '\n')
        parser->at++;
    const bool is_there = take_mark(parser, word);
    parser->at = is_there ? parser->at : before;
    return is_there;
}

/* Each branch is a parent of its own, so that its conditions guard only its own values. */
static void parse_if(struct parser *parser, struct node *node) {
    node->low = parse_condition(parser);
    parse_block(parser, node, &node->body);
    if (!take_sequel(parser, "else"))
        return;
    struct node **place = &node->otherwise;
    struct node *other = add_node(parser, NODE_IF, node->parent, &place);
    go_deeper(parser);
    if (take_mark(parser, "if")) {
        parse_if(parser, other);
    } else {
        other->low = make_number(parser, 1);
        parse_block(parser, other, &other->body);
    }
    parser->depth--;
}

static void parse_repeat(struct parser *parser, struct node *node) {
    node->low = parse_amount(parser);
    node->high = take_mark(parser, "..") ? parse_amount(parser) : NULL;
    const bool is_inline = !node->high && take_mark(parser, "inline");
    if (!is_inline && !take_mark(parser, "times"))
        complain(parser, "expected `times`; a value is written as name:low..high, and a fixed one "
                         "in double quotes");
    node->traits =
        is_inline ? IS_INLINE | parse_traits(parser, 0) : parse_traits(parser, IS_DISTINCT);
    const struct spelling counter = peek_name(parser);
    parser->at += counter.length;
    if (counter.length)
        define_name(parser, counter, node);
    const struct node *outer = parser->loop;
    parser->loop = node;
    parse_block(parser, node, &node->body);
    parser->loop = outer;
    if (!node->body)
        complain(parser, "the block before this is empty");
    if (node->high && take_sequel(parser, "until"))
        node->text = take_quoted(parser);
}

static void add_edge_limits(struct parser *parser, struct node *parent, struct node ***place,
                            const struct node *graph) {
    static const char few[] = "a connected graph has at least n - 1 edges";
    static const char many[] = "a graph has no more edges than pairs of vertices";
    const struct term *one = make_number(parser, 1);
    const struct term *others = combine(parser, TERM_MINUS, graph->low, one);
    if (graph->traits & IS_CONNECTED)
        add_condition(parser, parent, place, combine(parser, TERM_AT_LEAST, graph->high, others),
                      (struct spelling){.start = few, .length = sizeof few - 1});
    const struct term *pairs = combine(parser, TERM_TIMES, graph->low, others);
    if (!(graph->traits & IS_DIRECTED) || (graph->traits & (IS_ACYCLIC | IS_ORDERED)))
        pairs = combine(parser, TERM_QUOTIENT, pairs, make_number(parser, 2));
    if (graph->traits & HAS_LOOPS)
        pairs = combine(parser, TERM_PLUS, pairs, graph->low);
    if (!(graph->traits & HAS_REPEATS))
        add_condition(parser, parent, place, combine(parser, TERM_AT_MOST, graph->high, pairs),
                      (struct spelling){.start = many, .length = sizeof many - 1});
}

static void parse_line(struct parser *parser, struct node *parent, struct node ***place);

static void parse_graph(struct parser *parser, struct node *parent, struct node ***place,
                        bool is_tree) {
    struct node graph = {.kind = NODE_GRAPH, .parent = parent};
    expect_mark(parser, "(");
    graph.low = parse_amount(parser);
    if (!is_tree)
        expect_mark(parser, ",");
    graph.high = is_tree ? combine(parser, TERM_MINUS, graph.low, make_number(parser, 1))
                         : parse_amount(parser);
    expect_mark(parser, ")");
    graph.traits = parse_traits(
        parser,
        IS_ORDERED | IS_FROM_ZERO |
            (is_tree ? 0 : IS_CONNECTED | IS_DIRECTED | IS_ACYCLIC | HAS_LOOPS | HAS_REPEATS));
    if ((graph.traits & IS_ACYCLIC) && (graph.traits & (IS_DIRECTED | HAS_LOOPS)) != IS_DIRECTED)
        complain(parser, "an acyclic graph must be directed, and has no loops");
    if (!is_tree)
        add_edge_limits(parser, parent, place, &graph);
    graph.traits |= is_tree ? IS_CONNECTED : 0;
    struct node *node = add_node(parser, NODE_GRAPH, parent, place);
    *node = graph;
    struct node **inside = &node->body;
    go_deeper(parser);
    const struct node *outer = parser->loop;
    parser->loop = node;
    parse_line(parser, node, &inside);
    parser->loop = outer;
    parser->depth--;
}

static bool value_is_next(struct parser *parser) {
    const struct spelling name = peek_name(parser);
    const char *after = name.start + name.length;
    if (*after == '[')
        for (int open = 0; *after && *after != '\n' && (open > 0 || *after == '['); after++)
            open += (*after == '[') - (*after == ']');
    return name.length > 0 && after[strspn(after, " \t")] == ':';
}

static const struct term *parse_count(struct parser *parser) {
    if (!take_mark(parser, "["))
        return NULL;
    const struct term *count = parse_amount(parser);
    expect_mark(parser, "]");
    return count;
}

/* A matrix is a loop of rows. */
static void parse_value(struct parser *parser, struct node *value) {
    const struct spelling name = peek_name(parser);
    parser->at += name.length;
    const struct term *count = value->count = parse_count(parser);
    const struct term *columns = count ? parse_count(parser) : NULL;
    if (columns) {
        struct node **place = &value->body;
        value->kind = NODE_REPEAT;
        value->low = g_steal_pointer(&value->count);
        value = add_node(parser, NODE_VALUE, value, &place);
        value->count = columns;
        value->traits = IS_OF_MATRIX;
        count = combine(parser, TERM_TIMES, count, columns);
    }
    if (columns && peek(parser) == '[')
        complain(parser, "a matrix has two sizes; for more, write k times { a[n][m]:1..9 }");
    if (name.length)
        expect_mark(parser, ":");
    parse_alternatives(parser, value, count);
    if (name.length)
        define_name(parser, name, value);
}

static void parse_line(struct parser *parser, struct node *parent, struct node ***place) {
    while (!strchr(";\n}", peek(parser))) {
        if (value_is_next(parser) || peek(parser) == '"') {
            parse_value(parser, add_node(parser, NODE_VALUE, parent, place));
        } else if (take_mark(parser, "where")) {
            peek(parser);
            const char *start = parser->at;
            const struct term *condition = parse_condition(parser);
            add_condition(parser, parent, place, condition,
                          (struct spelling){.start = start, .length = (int)(parser->at - start)});
        } else if (take_mark(parser, "if")) {
            parse_if(parser, add_node(parser, NODE_IF, parent, place));
        } else if (take_mark(parser, "tree")) {
            parse_graph(parser, parent, place, true);
        } else if (take_mark(parser, "graph")) {
            parse_graph(parser, parent, place, false);
        } else if (peek(parser) == ',') {
            complain(parser, "spaces part the values of a line, and numbers have no commas");
        } else if (take_mark(parser, "draft")) {
            complain(parser, "this is a guess: correct it by the statement, and delete this line");
        } else {
            parse_traits(parser, 0);
            parse_repeat(parser, add_node(parser, NODE_REPEAT, parent, place));
        }
    }
}

/* The last line of a block is left open. */
static void parse_lines(struct parser *parser, struct node *parent, struct node **place) {
    for (parse_line(parser, parent, &place); peek(parser) && peek(parser) != '}';
         parse_line(parser, parent, &place)) {
        while (peek(parser) == ';' || peek(parser) == '\n')
            parser->at++;
        if (peek(parser) != '}')
            add_node(parser, NODE_LINE_END, parent, &place);
    }
}

static void note_counts(struct format *format, const struct term *term) {
    if (!term)
        return;
    if (term->kind >= TERM_NAME && term->kind <= TERM_UNIQUE)
        format->names[term->number].may_count = true;
    note_counts(format, term->left);
    note_counts(format, term->right);
}

bool parse_format(const char *text, const char *source, struct format *format,
                  struct error *error) {
    struct parser parser = {.format = format,
                            .text = text,
                            .at = text,
                            .source = source,
                            .is_checktestdata = is_checktestdata(source),
                            .error = error};
    format->first = NULL;
    format->node_count = format->term_count = format->name_count = format->total_count =
        format->text_bytes = 0;
    if (strlen(text) > MAX_FORMAT_BYTES)
        return fail(error, "%s: a format has at most %d bytes", source, MAX_FORMAT_BYTES);
    if (setjmp(parser.way_out))
        return false;
    if (parser.is_checktestdata)
        parse_checktestdata(&parser);
    else
        parse_lines(&parser, NULL, &format->first);
    if (peek(&parser))
        complain(&parser, "no block is open");
    for (int i = 1; i <= format->name_count; i++)
        if ((parser.at = format->names[i].early_use))
            complain(&parser, "nothing gives this variable a value");
    bool has_value = parser.is_checktestdata;
    for (const struct node *node = format->nodes; node < format->nodes + format->node_count;
         node++) {
        has_value |= node->kind == NODE_VALUE || node->kind == NODE_GRAPH;
        note_counts(format, node->count);
        note_counts(format, node->kind == NODE_RANGE ? NULL : node->low);
        note_counts(format, node->kind == NODE_RANGE ? NULL : node->high);
    }
    return has_value || fail(error, "%s: the format has no value, such as n:1..100", source);
}

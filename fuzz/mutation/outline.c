#include "mutation/outline.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 512 };

static int next_number(char **line) {
    return (int)strtol(*line, line, 10);
}

static const char *next_word(char **line) {
    *line += strspn(*line, " ");
    const char *word = strsep(line, " ");
    *line = *line ? *line : strchr(word, '\0');
    return word;
}

static int next_choice(char **line, const char *const *names, int count) {
    const char *word = next_word(line);
    while (--count > 0 && strcmp(names[count], word) != 0)
        continue;
    return count;
}

static bool is_kept(const struct outline *outline, int place, const bool *is_left_out) {
    return place < 0 || place >= outline->nodes->span.end || !is_left_out[place];
}

/* Macros and implicit conversions give nodes that repeat or overlap others. Such a node is left
 * out, and its parent adopts its children. */
static struct node *add_node(struct outline *outline, struct node *parent, struct node node) {
    const bool fits = node.span.start < node.span.end &&
                      node.span.end <= outline->nodes->span.end &&
                      span_holds(parent->span, node.span) &&
                      (!parent->last || parent->last->span.end <= node.span.start);
    if (!fits)
        return parent;
    if (parent->kind >= NODE_BINARY && span_holds(node.span, parent->span)) {
        parent->kind = node.kind;
        return parent;
    }
    struct node *added = &outline->nodes[outline->node_count++];
    *added = node;
    added->parent = parent;
    added->previous = parent->last;
    *(parent->last ? &parent->last->next : &parent->first) = added;
    parent->last = added;
    return added;
}

/* `is_left_out`, here and below, has a flag for each byte of the text. */
static void read_node(struct outline *outline, char *line, struct node *path[DEEPEST],
                      const bool *is_left_out) {
    static const char *const kinds[] = {"file",        "function", "block",   "if",        "loop",
                                        "declaration", "simple",   "jump",    "other",     "binary",
                                        "assign",      "unary",    "literal", "name",      "field",
                                        "call",        "index",    "list",    "expression"};
    static const char *const roles[] = {"none",      "size",  "target", "statement",
                                        "condition", "value", "effect", "global"};
    const int depth = next_number(&line);
    struct node node = {.kind = (enum node_kind)next_choice(&line, kinds, COUNT_OF(kinds))};
    node.role = (enum role)next_choice(&line, roles, COUNT_OF(roles));
    node.span.start = next_number(&line);
    node.span.end = next_number(&line);
    const char *type = next_word(&line);
    node.type = *type ? g_intern_string(type) : NULL;
    if (depth > 0 && depth < DEEPEST && path[depth - 1])
        path[depth] = is_kept(outline, node.span.start, is_left_out)
                          ? add_node(outline, path[depth - 1], node)
                          : NULL;
    else if (depth > 0 && depth < DEEPEST)
        path[depth] = NULL;
}

static void read_symbol(struct outline *outline, char *line, const bool *is_left_out) {
    struct symbol symbol = {.class = (enum symbol_class) * next_word(&line)};
    symbol.start = next_number(&line);
    if (!is_kept(outline, symbol.start, is_left_out))
        return;
    symbol.scope.start = next_number(&line);
    symbol.scope.end = next_number(&line);
    SET_TEXT(symbol.name, "%s", next_word(&line));
    SET_TEXT(symbol.type, "%s", line);
    if (is_word_of(symbol.name, "argc argv")) /* no input comes that way */
        return;
    const struct lexeme first = lexeme_at(outline->language->lexicon, line);
    symbol.element = lexeme_is(first, "bool") ? ELEMENT_FLAG : ELEMENT_OTHER;
    if (lexeme_is(first, "int long"))
        symbol.element = ELEMENT_NUMBER;
    for (const char *end = strchr(line, '\0'); end > line + 1 && end[-1] == ']';
         end -= strlen("[]"))
        symbol.dimensions++;
    outline->symbols = grow(outline->symbols, outline->symbol_count, sizeof symbol);
    outline->symbols[outline->symbol_count++] = symbol;
}

static void read_scaffold(struct outline *outline, char *line, const bool *is_left_out) {
    struct scaffold scaffold = {.place = next_number(&line)};
    if (!is_kept(outline, scaffold.place, is_left_out) ||
        !is_kept(outline, scaffold.place - 1, is_left_out))
        return;
    SET_TEXT(scaffold.text, "%s", line);
    outline->scaffolds = grow(outline->scaffolds, outline->scaffold_count, sizeof scaffold);
    outline->scaffolds[outline->scaffold_count++] = scaffold;
}

static void add_token(struct outline *outline, int start, int end) {
    outline->tokens = grow(outline->tokens, outline->token_count, sizeof *outline->tokens);
    outline->tokens[outline->token_count++] = (struct span){start, end};
}

/* The tokens between an operand and the next, less brackets. */
static void find_operator(const struct outline *outline, struct node *left) {
    static const char *const signs[] = {"< <= > >=", "== !=", "in not is", "&& || and or", "+ -",
                                        "* **",      "/ //",  "%",         "& | ^"};
    const struct span *first = token_at(outline, left->span.end);
    const struct span *last = token_at(outline, left->next->span.start) - 1;
    while (first < last && reads(outline, *first, ")"))
        first++;
    while (first < last && reads(outline, *last, "("))
        last--;
    left->sign = first <= last ? (struct span){first->start, last->end}
                               : (struct span){left->span.end, left->span.end};
    for (size_t i = 0; first <= last && i < COUNT_OF(signs); i++) /* in the order of the bits */
        left->operation |= (unsigned)reads(outline, *first, signs[i]) << i;
}

static void finish_nodes(struct outline *outline) {
    for (size_t i = outline->node_count; i-- > 0;) {
        struct node *node = &outline->nodes[i];
        node->after = node->last ? node->last->after : node + 1;
        const bool steps =
            node->kind == NODE_UNARY && (reads(outline, first_token(outline, node), "++ --") ||
                                         reads(outline, last_token(outline, node), "++ --"));
        if (node->first && (node->kind == NODE_ASSIGN || steps))
            node->first->role = ROLE_TARGET;
        if (node->next && (node->parent->kind == NODE_BINARY || node->parent->kind == NODE_ASSIGN))
            find_operator(outline, node);
    }
}

static void index_names(struct outline *outline) {
    outline->names = g_hash_table_new(NULL, NULL);
    for (size_t i = outline->symbol_count; i-- > 0;) {
        struct symbol *symbol = &outline->symbols[i];
        void *key = name_key(symbol->name, strlen(symbol->name));
        symbol->next_alike = g_hash_table_lookup(outline->names, key);
        g_hash_table_insert(outline->names, key, symbol);
    }
}

static void count_uses(struct outline *outline) {
    for (const struct node *node = outline->nodes; node < outline->nodes->after; node++) {
        const struct symbol *used = is_use(node) ? symbol_of(outline, node) : NULL;
        struct symbol *symbol = used ? &outline->symbols[used - outline->symbols] : NULL;
        if (!symbol)
            continue;
        ++*(node->role == ROLE_TARGET ? &symbol->writes : &symbol->reads);
        symbol->is_compared_with_one |= node->next && span_is(outline, node->next->span, "1") &&
                                        reads(outline, node->sign, "== != > >=");
    }
}

static bool has_much_unused(const struct outline *outline) {
    enum { MOST_BY_MISTAKE = 5 };
    int unused = 0;
    FOR_SYMBOLS (symbol, outline)
        unused +=
            symbol->reads == 0 && (symbol->class == SYMBOL_CALLABLE || !outline->dialect->is_typed);
    return unused > MOST_BY_MISTAKE;
}

/* As in [a][b], or (a, b). */
static bool stand_together(const struct outline *outline, const char *a, const char *b) {
    FOR_TOKENS (token, outline, outline->nodes->span) {
        int gap = reads(outline, token[-1], "(") && reads(outline, token[1], ",") ? 2 : 0;
        if (reads(outline, token[-1], "[") && reads(outline, token[1], "]") &&
            reads(outline, token[2], "["))
            gap = 3;
        if (gap && span_is(outline, *token, a) && span_is(outline, token[gap], b))
            return true;
    }
    return false;
}

/* Any two single letters look alike, so they must also be used as a pair. */
static void find_pairs(struct outline *outline) {
    for (size_t i = 1; outline->symbols && i < outline->symbol_count; i++) {
        struct symbol *first = &outline->symbols[i - 1];
        const char *a = outline->symbols[i - 1].name;
        const char *b = outline->symbols[i].name;
        first->has_twin = look_alike(a, b) && strcmp(first[0].type, first[1].type) == 0 &&
                          first[0].class == first[1].class &&
                          (a[1] || first->class == SYMBOL_FIELD || stand_together(outline, a, b) ||
                           stand_together(outline, b, a));
    }
}

static void find_lines(struct outline *outline) {
    for (int at = 0; at <= outline->nodes->span.end; at++)
        if (at == 0 || outline->text[at - 1] == '\n') {
            outline->line_starts =
                grow(outline->line_starts, (size_t)outline->line_count, sizeof at);
            outline->line_starts[outline->line_count++] = at;
        }
}

int line_of(const struct outline *outline, int place) {
    int low = 0;
    for (int high = outline->line_count; low < high;)
        if (outline->line_starts[(low + high) / 2] <= place)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    return low;
}

static void read_listing(struct outline *outline, const char *listing, const bool *is_left_out) {
    const int length = (int)strlen(outline->text);
    g_autofree char *lines = g_strdup(listing);
    outline->listing = g_strdup(listing);
    outline->nodes = allocate((size_t)line_at(listing, strlen(listing)) * sizeof *outline->nodes);
    outline->nodes[outline->node_count++].span.end = length;
    struct node *path[DEEPEST] = {outline->nodes};
    add_token(outline, 0, 0);
    for (char *rest = lines, *line; (line = strsep(&rest, "\n"));) {
        const char *word = next_word(&line);
        if (strcmp(word, "token") == 0) {
            const int start = next_number(&line);
            if (is_kept(outline, start, is_left_out))
                add_token(outline, start, next_number(&line));
        } else if (strcmp(word, "node") == 0) {
            read_node(outline, line, path, is_left_out);
        } else if (strcmp(word, "symbol") == 0) {
            read_symbol(outline, line, is_left_out);
        } else if (strcmp(word, "scaffold") == 0) {
            read_scaffold(outline, line, is_left_out);
        }
    }
    add_token(outline, length, length);
    find_lines(outline);
    finish_nodes(outline);
    index_names(outline);
    count_uses(outline);
    outline->has_template = has_much_unused(outline);
    find_pairs(outline);
}

bool outline_read(struct outline *outline, const struct program *program, const char *text,
                  struct error *error) {
    const struct language *language = program->request.language;
    AUTO_BUFFER input = {0};
    struct run run = {0};
    *outline = (struct outline){.language = language, .dialect = language->dialect, .text = text};
    buffer_add_text(&input, text);
    /* The parsers take UTF-8, and their places must be those of the text's own bytes. */
    for (const char *stray = input.data; !g_utf8_validate(stray, -1, &stray);)
        input.data[stray - input.data] = '?';
    const bool is_read = language->dialect->parse(program, &input, &run, error) &&
                         ((ended_well(&run) && run.output.length > 0) ||
                          fail(error, "its language's parser does not take it"));
    g_autofree bool *nothing = allocate(input.length + 1);
    if (is_read)
        read_listing(outline, run.output.data, nothing);
    run_free(&run);
    return is_read;
}

static bool has_any_run(const struct outline *outline, const struct node *body,
                        const bool *has_run) {
    const int last = line_of(outline, body->span.end - 1);
    int line = line_of(outline, body->span.start);
    while (line < last && !has_run[line])
        line++;
    return has_run[line];
}

void outline_prune(struct outline *pruned, const struct outline *whole, const bool *has_run) {
    g_autofree bool *is_left_out = allocate((size_t)whole->nodes->span.end + 1);
    FOR_PARTS (node, whole->nodes) {
        const struct node *body = node->kind == NODE_FUNCTION ? node->last : NULL;
        if (!body || body->kind != NODE_BLOCK || has_any_run(whole, body, has_run))
            continue;
        memset(is_left_out + body->span.start, true, (size_t)(body->span.end - body->span.start));
    }
    *pruned = (struct outline){
        .language = whole->language, .dialect = whole->dialect, .text = whole->text};
    read_listing(pruned, whole->listing, is_left_out);
}

void outline_free(struct outline *outline) {
    g_clear_pointer(&outline->names, g_hash_table_unref);
    free(outline->line_starts);
    free(outline->listing);
    free(outline->tokens);
    free(outline->nodes);
    free(outline->symbols);
    free(outline->scaffolds);
}

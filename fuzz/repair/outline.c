#include "repair/outline.h"

#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "base/files.h"
#include "runner/source.h"

enum { DEEPEST = 512 };
static const struct limits PARSER_LIMITS = {20, 2L << 30};

static bool run_clang(const struct program *program, const struct buffer *text, struct run *run,
                      struct error *error) {
    char *helper = find_helper("outline-clang");
    if (!helper)
        return fail(
            error,
            "this sharkfuzz was built without libclang. Install libclang-dev, and build it again");
    struct executable parser = {0};
    const struct program_request *request = &program->request;
    STRINGS_ADD(&parser.plain.arguments, helper,
                program->language->syntax == SYNTAX_C ? "-xc" : "-xc++", request->standard,
                "-DONLINE_JUDGE", "-DBOJ", "-w", request->header ? "-include" : NULL,
                request->header);
    executable_run(&parser, (struct request){text, NULL, PARSER_LIMITS}, run);
    executable_free(&parser);
    free(helper);
    return true;
}

static bool run_parser(const struct program *program, const struct buffer *text, struct run *run,
                       struct error *error) {
    const enum syntax syntax = program->language->syntax;
    if (syntax == SYNTAX_C || syntax == SYNTAX_CPP)
        return run_clang(program, text, run, error);
    const char *path = syntax == SYNTAX_JAVA ? "fuzz/repair/parsers/Outline.java"
                                             : "fuzz/repair/parsers/outline.py";
    static const char *const quick_start[] = {"-XX:TieredStopAtLevel=1", NULL};
    const struct program_request request = {program->request.problem, path,
                                            .text = asset_text(path), .memory_limit_mb = 1024,
                                            .runtime_flags = quick_start};
    struct program parser;
    const bool is_open = program_open(&parser, &request, error);
    if (is_open)
        executable_run(&parser.builds->plain, (struct request){text, NULL, PARSER_LIMITS, true},
                       run);
    program_close(&parser);
    return is_open;
}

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

static void read_node(struct outline *outline, char *line, struct node *path[DEEPEST]) {
    static const char *const kinds[] = {"file",        "function", "block",   "if",        "loop",
                                        "declaration", "simple",   "jump",    "other",     "binary",
                                        "assign",      "unary",    "literal", "name",      "field",
                                        "call",        "index",    "list",    "expression"};
    static const char *const roles[] = {"none",      "size",  "target", "statement",
                                        "condition", "value", "effect", "global"};
    const int depth = next_number(&line);
    struct node node = {(enum node_kind)next_choice(&line, kinds, COUNT_OF(kinds))};
    node.role = (enum role)next_choice(&line, roles, COUNT_OF(roles));
    node.span.start = next_number(&line);
    node.span.end = next_number(&line);
    if (depth > 0 && depth < DEEPEST && path[depth - 1])
        path[depth] = add_node(outline, path[depth - 1], node);
}

static void read_symbol(struct outline *outline, char *line) {
    struct symbol symbol = {(enum symbol_class) * next_word(&line)};
    symbol.start = next_number(&line);
    symbol.scope.start = next_number(&line);
    symbol.scope.end = next_number(&line);
    SET_TEXT(symbol.name, "%s", next_word(&line));
    SET_TEXT(symbol.type, "%s", line);
    outline->symbols = grow(outline->symbols, outline->symbol_count, sizeof symbol);
    outline->symbols[outline->symbol_count++] = symbol;
}

static void read_scaffold(struct outline *outline, char *line) {
    struct scaffold scaffold = {next_number(&line)};
    SET_TEXT(scaffold.text, "%s", line);
    outline->scaffolds = grow(outline->scaffolds, outline->scaffold_count, sizeof scaffold);
    outline->scaffolds[outline->scaffold_count++] = scaffold;
}

static void finish_nodes(struct outline *outline) {
    for (size_t i = outline->node_count; i-- > 0;) {
        struct node *node = &outline->nodes[i];
        const char *code = outline->code;
        node->after = node->last ? node->last->after : node + 1;
        const bool steps = node->kind == NODE_UNARY && (has_prefix(code + node->span.start, "++") ||
                                                        has_prefix(code + node->span.start, "--") ||
                                                        strchr("+-", code[node->span.end - 1]));
        if (node->first && (node->kind == NODE_ASSIGN || steps))
            node->first->role = ROLE_TARGET;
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
                                        has_operator(outline, node->parent, "=!>");
    }
}

static bool stand_together(const char *code, const char *a, const char *b) {
    char phrases[3][8];
    SET_TEXT(phrases[0], "[%s][%s]", a, b);
    SET_TEXT(phrases[1], "(%s, %s", a, b);
    SET_TEXT(phrases[2], "(%s,%s", a, b);
    return strstr(code, phrases[0]) || strstr(code, phrases[1]) || strstr(code, phrases[2]);
}

/* Any two single letters look alike, so they must also be used as a pair. */
static void find_pairs(struct outline *outline) {
    for (size_t i = 1; outline->symbols && i < outline->symbol_count; i++) {
        struct symbol *first = &outline->symbols[i - 1];
        const char *a = outline->symbols[i - 1].name;
        const char *b = outline->symbols[i].name;
        first->has_twin =
            look_alike(a, b) && strcmp(first[0].type, first[1].type) == 0 &&
            first[0].class == first[1].class &&
            (a[1] || first->class == SYMBOL_FIELD || stand_together(outline->code, a, b) ||
             stand_together(outline->code, b, a));
    }
}

static const struct spelling *spelling_of(enum syntax syntax) {
    static const struct spelling python = {"and", "or", "not ", "True", "False", ""};
    static const struct spelling c = {"&&", "||", "!", "1", "0", ";"};
    static const struct spelling others = {"&&", "||", "!", "true", "false", ";"};
    return syntax == SYNTAX_PYTHON ? &python : syntax == SYNTAX_C ? &c : &others;
}

bool outline_read(struct outline *outline, const struct program *program, const char *text,
                  struct error *error) {
    const enum syntax syntax = program->language->syntax;
    struct buffer input = {0};
    struct run run = {0};
    *outline = (struct outline){syntax, spelling_of(syntax), text,
                                without_comments(text, syntax == SYNTAX_PYTHON)};
    buffer_add_text(&input, text);
    const bool is_read = run_parser(program, &input, &run, error) &&
                         ((ended_well(&run) && run.output.length > 0) ||
                          fail(error, "its language's parser does not take it"));
    if (is_read) {
        outline->nodes =
            allocate((size_t)line_at(run.output.data, run.output.length) * sizeof *outline->nodes);
        outline->nodes[outline->node_count++].span.end = (int)input.length;
        struct node *path[DEEPEST] = {outline->nodes};
        for (char *rest = run.output.data, *line; (line = strsep(&rest, "\n"));) {
            const char *word = next_word(&line);
            if (strcmp(word, "node") == 0)
                read_node(outline, line, path);
            else if (strcmp(word, "symbol") == 0)
                read_symbol(outline, line);
            else if (strcmp(word, "scaffold") == 0)
                read_scaffold(outline, line);
        }
        finish_nodes(outline);
        count_uses(outline);
        find_pairs(outline);
    }
    buffer_free(&input);
    run_free(&run);
    return is_read;
}

void outline_free(struct outline *outline) {
    free(outline->code);
    free(outline->nodes);
    free(outline->symbols);
    free(outline->scaffolds);
}

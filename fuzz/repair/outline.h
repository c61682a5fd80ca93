/* A source as its language's own parser sees it, in one form for every language.
 *
 * A parser (see parsers/) reads the text and prints lines of three kinds. Places are byte offsets.
 *   node DEPTH KIND ROLE START END                         parents first, in source order
 *   symbol CLASS START SCOPE_START SCOPE_END NAME TYPE     TYPE is such as int, bool or int[][]
 *   scaffold PLACE TEXT                                    what a schema needs added, to compile
 */
#ifndef SHARKFUZZ_REPAIR_OUTLINE_H
#define SHARKFUZZ_REPAIR_OUTLINE_H

#include "runner/language.h"

enum node_kind {
    NODE_FILE,
    NODE_FUNCTION,
    NODE_BLOCK,
    NODE_IF,
    NODE_LOOP,
    NODE_DECLARATION,
    NODE_SIMPLE,
    NODE_JUMP,
    NODE_OTHER,
    /* Expressions. */
    NODE_BINARY,
    NODE_ASSIGN,
    NODE_UNARY,
    NODE_LITERAL,
    NODE_NAME,
    NODE_FIELD,
    NODE_CALL,
    NODE_INDEX,
    NODE_LIST,
    NODE_EXPRESSION
};

/* From ROLE_STATEMENT on, a schema can switch the node for another as the program runs. */
enum role {
    ROLE_NONE,
    ROLE_SIZE,
    ROLE_TARGET,
    ROLE_STATEMENT,
    ROLE_CONDITION,
    ROLE_VALUE,
    ROLE_EFFECT,
    ROLE_GLOBAL
};

struct span {
    int start, end;
};

struct node {
    enum node_kind kind;
    enum role role;
    struct span span;
    struct node *parent, *first, *last, *next, *previous;
    const struct node *after; /* the first node past its descendants, in the outline's array */
};

enum symbol_class { SYMBOL_VARIABLE = 'v', SYMBOL_FIELD = 'f', SYMBOL_CALLABLE = 'c' };

struct symbol {
    enum symbol_class class;
    int start;
    struct span scope;
    char name[64], type[96];
    int reads, writes; /* in the whole source */
    bool is_compared_with_one;
    bool has_twin; /* the next symbol, as x has y */
};

struct scaffold {
    int place;
    char text[48];
};

/* How the language writes the words that edits put in. */
struct spelling {
    const char *both, *either, *negation, *yes, *no, *ending;
};

struct outline {
    enum syntax syntax;
    const struct spelling *spelling;
    const char *text;   /* borrowed */
    char *code;         /* the same, with comments and the insides of literals blanked */
    struct node *nodes; /* the first is the file */
    struct symbol *symbols;
    struct scaffold *scaffolds;
    size_t node_count, symbol_count, scaffold_count;
};

/* `text` is the program's, or an edited form of it. Free the outline whether or not this succeeds.
 */
bool outline_read(struct outline *outline, const struct program *program, const char *text,
                  struct error *error);
void outline_free(struct outline *outline);

static inline bool span_holds(struct span outer, struct span inner) {
    return outer.start <= inner.start && inner.end <= outer.end;
}

/* For "%.*s". */
#define SPAN_TEXT(outline, span) (span).end - (span).start, (outline)->text + (span).start

bool is_in_word(char c);
int word_length(const char *text);

/* Names that differ in one letter, or by row and col, get mixed up, and make pairs. */
bool look_alike(const char *a, const char *b);

bool span_is(const struct outline *outline, struct span span, const char *text);
bool spans_read_alike(const struct outline *outline, struct span a, struct span b);

/* The nearest of that kind round the node, or else the file. */
const struct node *enclosing(const struct node *node, enum node_kind kind);

/* What stands between an operand and the next, less blanks and brackets. */
struct span operator_after(const struct outline *outline, const struct node *left);

/* Whether it is a binary expression whose first operator starts with one of the characters. */
bool has_operator(const struct outline *outline, const struct node *node, const char *starts);

/* The last word of a name or a field. */
struct span name_span(const struct outline *outline, const struct node *node);

/* What the word means at the place, or after a dot; or NULL. */
const struct symbol *look_up(const struct outline *outline, const char *name, size_t length,
                             int place, bool is_field);

/* What a name or a field stands for, with any indices taken off; or NULL. */
const struct symbol *symbol_of(const struct outline *outline, const struct node *node);
bool is_visible(const struct outline *outline, const struct symbol *symbol, int place);

/* The last symbol before the place, or NULL. */
const struct symbol *declared_before(const struct outline *outline, int place);

/* Whether each name in the node means the same at the place. */
bool can_be_copied(const struct outline *outline, const struct node *node, int place);
bool can_be_copied_but_for(const struct outline *outline, const struct node *node, int place,
                           const struct symbol *pair);

/* Whether it may stand for a variable, with all the indices that follow it. */
bool is_use(const struct node *node);

/* What a part of the source does with a variable. */
struct uses {
    bool is_read, is_written, is_overwritten;
};

struct uses uses_in(const struct outline *outline, const struct node *scope,
                    const struct symbol *symbol);

/* Whether a name, a field or an element has the type. */
bool has_type(const struct outline *outline, const struct node *node, const char *type);

#endif

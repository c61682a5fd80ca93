/* A source as its language's own parser sees it, in one form for every language.
 *
 * A parser (see languages/) reads the text and prints lines of four kinds. Places are byte offsets.
 *   token START END                                        in source order, without comments
 *   node DEPTH KIND ROLE START END [TYPE]                  parents first, in source order
 *   symbol CLASS START SCOPE_START SCOPE_END NAME TYPE     TYPE is such as int, bool or int[][]
 *   scaffold PLACE TEXT                                    what a schema needs added, to compile
 */
#ifndef SHARKFUZZ_MUTATION_OUTLINE_H
#define SHARKFUZZ_MUTATION_OUTLINE_H

#include <glib.h>

#include "run/languages/dialect.h"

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

/* What an operator does, as bits. */
enum operation {
    ORDER = 1 << 0,
    EQUALITY = 1 << 1,
    MEMBERSHIP = 1 << 2,
    LOGIC = 1 << 3,
    SUM = 1 << 4,
    PRODUCT = 1 << 5,
    QUOTIENT = 1 << 6,
    REMAINDER = 1 << 7,
    BITWISE = 1 << 8,
    COMPARISON = ORDER | EQUALITY,
    ARITHMETIC = SUM | PRODUCT | QUOTIENT | REMAINDER
};

struct node {
    enum node_kind kind;
    enum role role;
    struct span span;
    struct span sign;   /* of an operand or a target: the operator that follows it, if any */
    unsigned operation; /* of that */
    const char *type;   /* that each form of a value must be cast to; or NULL */
    struct node *parent, *first, *last, *next, *previous;
    const struct node *after; /* the first node past its descendants, in the outline's array */
};

enum symbol_class { SYMBOL_VARIABLE = 'v', SYMBOL_FIELD = 'f', SYMBOL_CALLABLE = 'c' };

enum element { ELEMENT_OTHER, ELEMENT_NUMBER, ELEMENT_FLAG };

struct symbol {
    enum symbol_class class;
    int start;
    struct span scope;
    char name[64], type[96];
    enum element element; /* of an array, at the bottom; of a function, what it returns */
    int dimensions;
    int reads, writes; /* in the whole source */
    bool is_compared_with_one;
    bool has_twin;                   /* the next symbol, as x has y */
    const struct symbol *next_alike; /* whose name has the same hash */
};

struct scaffold {
    int place;
    char text[48];
};

struct outline {
    const struct language *language;
    const struct dialect *dialect;
    const char *text;    /* borrowed */
    struct span *tokens; /* the first and the last are empty */
    struct node *nodes;  /* the first is the file */
    struct symbol *symbols;
    GHashTable *names; /* the first symbol for each hash of a name */
    struct scaffold *scaffolds;
    size_t token_count, node_count, symbol_count, scaffold_count;
    int *line_starts;
    int line_count;
    bool has_template; /* so much is declared and never used that the author must have pasted it */
    char *listing;     /* that the parser printed */
};

/* `text` is the program's, or an edited form of it. Free the outline whether or not this succeeds.
 */
bool outline_read(struct outline *outline, const struct program *program, const char *text,
                  struct error *error);

/* The same, without the insides of functions in which no line has run. */
void outline_prune(struct outline *pruned, const struct outline *whole, const bool *has_run);
void outline_free(struct outline *outline);

int line_of(const struct outline *outline, int place);

static inline bool span_holds(struct span outer, struct span inner) {
    return outer.start <= inner.start && inner.end <= outer.end;
}

static inline bool starts_slowly(const struct outline *outline) {
    return outline->dialect->switching && outline->dialect->switching->starts_slowly;
}

/* For "%.*s". */
#define SPAN_TEXT(outline, span) (span).end - (span).start, (outline)->text + (span).start

/* NOLINTBEGIN(bugprone-macro-parentheses): `each` is declared. */
#define FOR_PARTS(each, whole)                                                                     \
    for (const struct node *each = (whole); each < (whole)->after; each++)
#define FOR_SYMBOLS(each, outline)                                                                 \
    for (const struct symbol *each = (outline)->symbols;                                           \
         each < (outline)->symbols + (outline)->symbol_count; each++)
#define FOR_TOKENS(each, outline, part)                                                            \
    for (const struct span *each = token_at(outline, (part).start); each->start < (part).end;      \
         each++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* queries.c: the first token that starts at the place or later. */
const struct span *token_at(const struct outline *outline, int place);

static inline struct span first_token(const struct outline *outline, const struct node *node) {
    return *token_at(outline, node->span.start);
}

/* Of a name or a field, that is the word itself. */
static inline struct span last_token(const struct outline *outline, const struct node *node) {
    return token_at(outline, node->span.end)[-1];
}

/* Whether its text is one of `words`, which have spaces between them, or may be NULL. */
static inline bool reads(const struct outline *outline, struct span span, const char *words) {
    return is_listed(outline->text + span.start, span.end - span.start, words);
}

bool span_is(const struct outline *outline, struct span span, const char *text);
bool spans_read_alike(const struct outline *outline, struct span a, struct span b);
bool has_token(const struct outline *outline, struct span part, const char *words);

/* Whether it is a binary expression whose first operator does one of those. */
static inline bool does(const struct node *node, unsigned operations) {
    return node->kind == NODE_BINARY && node->first && (node->first->operation & operations);
}

/* The nearest of that kind round the node, or else the file. */
const struct node *enclosing(const struct node *node, enum node_kind kind);

/* The statement, or the function, whose body it lies in. */
const struct node *owner_of(const struct node *statement);

/* The blanks that start the statement's line. */
struct span indent_of(const struct outline *outline, const struct node *statement);

/* The function of the source that the statement does nothing but call, or NULL. */
const struct node *callee_of(const struct outline *outline, const struct node *statement);

bool read_integer(const struct outline *outline, const struct node *node, long *value);
bool is_extraction(const struct outline *outline, const struct node *node); /* from cin */
bool may_be_number(const struct outline *outline, const struct node *node);

/* Names that differ in one letter, or by row and col, get mixed up, and make pairs. */
bool look_alike(const char *a, const char *b);

static inline void *name_key(const char *name, size_t length) {
    return GUINT_TO_POINTER((guint)hash_bytes(name, length));
}

/* What the word means at the place, or after a dot; or NULL. */
const struct symbol *look_up(const struct outline *outline, const char *name, size_t length,
                             int place, bool is_field);

/* What a name or a field stands for, with any indices taken off; or NULL. */
const struct symbol *symbol_of(const struct outline *outline, const struct node *node);

/* The last symbol before the place, or NULL. */
const struct symbol *declared_before(const struct outline *outline, int place);

static inline bool holds(const struct symbol *symbol, enum element element, int dimensions) {
    return symbol->class != SYMBOL_CALLABLE && symbol->element == element &&
           symbol->dimensions == dimensions;
}

/* Whether a name, a field or an element is one number, or one flag. */
bool is_one(const struct outline *outline, const struct node *node, enum element element);

bool is_visible(const struct outline *outline, const struct symbol *symbol, int place);
bool is_number_at(const struct outline *outline, const struct symbol *symbol, int place);
bool can_stand_for(const struct outline *outline, const struct symbol *symbol,
                   const struct symbol *other);

/* Whether this number and its twin are in reach. */
bool starts_pair(const struct outline *outline, const struct symbol *first, int place);

/* Of the pairs that the node reads, the last to be declared; or NULL. */
const struct symbol *pair_in(const struct outline *outline, const struct node *node);

/* Whether each name in the node means the same at the place. */
bool can_be_copied(const struct outline *outline, const struct node *node, int place);

/* Whether it may stand for a variable, with all the indices that follow it. */
bool is_use(const struct node *node);

/* What a part of the source does with a variable. */
struct uses {
    bool is_read, is_written, is_overwritten;
};
struct uses uses_in(const struct outline *outline, const struct node *scope,
                    const struct symbol *symbol);

#endif

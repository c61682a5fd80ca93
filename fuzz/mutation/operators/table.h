/* What the operators are written with. Each file here has one table of them, and calls only this
 * and the outline's queries. An operator offers edits at its own cost, plus what the case adds. */
#ifndef SHARKFUZZ_MUTATION_OPERATORS_TABLE_H
#define SHARKFUZZ_MUTATION_OPERATORS_TABLE_H

#include "mutation/edits.h"

/* Each ends with an empty row. */
extern const struct mutation_operator expression_operators[], constant_operators[],
    value_operators[], guard_operators[], insertion_operators[], store_operators[],
    statement_operators[], declaration_operators[], wrapping_operators[];

enum place {
    AT_FILE = 1 << 0,
    AT_STATEMENT = 1 << 1,
    AT_CONDITION = 1 << 2,
    AT_UNGUARDED = 1 << 3, /* a simple statement that has no `if` to itself */
    AT_OPERAND = 1 << 4,   /* that an operator follows */
    AT_TARGET = 1 << 5,    /* of an assignment */
    AT_UNARY = 1 << 6,
    AT_LIST = 1 << 7,
    AT_CALL = 1 << 8,
    AT_INDEX = 1 << 9,
    AT_SIZE = 1 << 10, /* of an array that is being declared */
    AT_INTEGER = 1 << 11,
    AT_ENTRY = 1 << 12, /* an integer in a table */
    AT_STRING = 1 << 13,
    AT_CHARACTER = 1 << 14,
    AT_WORD = 1 << 15,
    AT_NAME = 1 << 16,      /* that the source declares */
    AT_NUMBER = 1 << 17,    /* a whole value that is no constant */
    AT_SUBSCRIPT = 1 << 18, /* that is a constant */
    AT_OBJECT = 1 << 19,    /* a whole value that is no number */
    /* Gaps. */
    BEFORE_WORK = 1 << 20, /* a loop, or the body of a loop or a function */
    BEFORE_CALL = 1 << 21,
    AT_BRANCH_START = 1 << 22,
    AT_BRANCH_END = 1 << 23,
    AFTER_ANY = 1 << 24,
    AFTER_SIMPLE = 1 << 25,
    AFTER_GROUP = 1 << 26, /* of statements of one kind */
    AFTER_STEP = 1 << 27   /* a group; where a line is a statement, any line */
};

/* places.c */
unsigned places_of(const struct outline *outline, const struct node *node);
unsigned places_before(const struct outline *outline, const struct node *node);
unsigned places_after(const struct outline *outline, const struct node *node);

/* What a circumstance adds to a cost, or takes off it. */
#define TIE 0.05
#define NUDGE 0.1
#define STEP 0.3
#define LEAP 0.7

static inline double plus(bool applies, double cost) {
    return applies ? cost : 0;
}

/* Wider types and longer arrays can wait, unless the failure looks like an overflow. */
static inline double cost_of_more_room(const struct edits *edits) {
    return plus(!edits->may_overflow, 2);
}

/* No more could be tried, and a long source must not fill the memory. */
enum { MAX_EDITS = 200000 };

/* offers.c. These texts last until the next node. */
PRINTF_LIKE(2) const char *phrase(struct edits *edits, const char *format, ...);
const char *text_in(struct edits *edits, struct span span);

static inline const char *text_of(struct edits *edits, const struct node *node) {
    return text_in(edits, node->span);
}

/* In brackets, if it has an operator of its own. */
const char *operand_of(struct edits *edits, const struct node *node);
const char *negated(struct edits *edits, const struct node *node, const char *text);
/* One of the dialect's forms. */
const char *spell(struct edits *edits, const char *form, const char *first, const char *second);
/* The node's text, with `count` variables put for as many others. */
const char *renamed(struct edits *edits, const struct node *node, const struct symbol *from,
                    const struct symbol *to, int count);

PRINTF_LIKE(4)
void offer(struct edits *edits, double extra, struct span span, const char *format, ...);
/* The first splice gives the line; the second may have no text. */
void offer_splices(struct edits *edits, double extra, struct splice first, struct splice second);
void offer_swap(struct edits *edits, double extra, struct span a, struct span b);
/* The statement lacks its ending. */
PRINTF_LIKE(4)
void offer_insertion(struct edits *edits, double extra, struct gap gap, const char *format, ...);
struct splice inserted(struct edits *edits, struct gap gap, const char *statement);

static inline int place_of(struct gap gap) {
    return gap.is_after ? gap.beside->span.end : gap.beside->span.start;
}

/* How unlikely it is that a variable was meant here: from 0 for one close by, to two steps. */
double remoteness(const struct outline *outline, const struct symbol *symbol,
                  const struct node *node);

static inline bool is_near(const struct node *a, const struct node *b, int bytes) {
    return a->span.start - b->span.start < bytes && b->span.start - a->span.start < bytes;
}

/* A few lines; and about a screen. */
enum { CLOSE_BYTES = 300, NEAR_BYTES = 700 };

#endif

/* A format describes a problem's inputs: see docs/formats.md. This is its tree, which the program
 * in interpreter/ runs as a validator, forwards and backwards.
 *
 * It has no pointers into the heap, so that a node's address is a site that every run agrees on. */
#ifndef SHARKFUZZ_DOMAIN_FORMAT_FORMAT_H
#define SHARKFUZZ_DOMAIN_FORMAT_FORMAT_H

#include "base/buffer.h"

enum {
    MAX_FORMAT_BYTES = 16384,
    MAX_FORMAT_DEPTH = 32,
    MAX_NODES = 512,
    MAX_TERMS = 2048,
    MAX_NAMES = 128,
    MAX_TOTALS = 32,
    MAX_GUARDS = 8
};

struct spelling {
    const char *start;
    int length;
};

enum term_kind {
    TERM_NUMBER,
    TERM_WORD, /* its number is its hash, as a text's value is */
    TERM_NAME,
    /* These four have a total. */
    TERM_SUM,
    TERM_COUNT,
    TERM_LEAST,
    TERM_LARGEST,
    TERM_LENGTH,
    TERM_CHARACTER,
    TERM_ELEMENT,
    /* Of checktestdata. An index is a list, with a term on each left. */
    TERM_CELL,
    TERM_CELL_LENGTH,
    TERM_IN_ARRAY,
    TERM_UNIQUE, /* a list of names */
    TERM_INDEX,
    TERM_AT_END,
    TERM_MATCH, /* its number is where its characters are in the format's texts */
    TERM_OR,
    TERM_AND,
    TERM_EQUAL,
    TERM_UNEQUAL,
    TERM_AT_MOST,
    TERM_AT_LEAST,
    TERM_LESS,
    TERM_MORE,
    TERM_PLUS,
    TERM_MINUS,
    TERM_TIMES,
    TERM_QUOTIENT,
    TERM_REMAINDER,
    TERM_POWER,
    TERM_GCD,
    TERM_MIN,
    TERM_MAX
};

/* What is gathered of a name's values, anew in each turn of a loop. */
struct total {
    enum term_kind kind;
    int name;
    const struct term *amount;  /* to gather in place of each value; or NULL */
    struct spelling characters; /* to count */
    const struct node *loop;    /* NULL for the whole input */
};

struct term {
    enum term_kind kind;
    int64_t number; /* or the index of its name */
    const struct term *left, *right;
    const struct total *total;
    bool is_text;
    int size; /* as a tree, in which a shared term counts each time */
};

enum node_kind {
    NODE_LINE_END,
    NODE_VALUE,   /* its body is its alternatives, which are of the next four kinds */
    NODE_RANGE,   /* from low to high */
    NODE_REAL,    /* likewise, in units of its last digit */
    NODE_WORD,    /* its text; low is its value */
    NODE_PATTERN, /* its body is its pieces */
    NODE_PIECE,   /* its text, and then the number low if there is one */
    NODE_REPEAT,  /* low times; or with high, until the line that is its text or the input's end */
    NODE_IF,      /* low is the condition, here and in the next */
    NODE_WHERE,
    NODE_GRAPH, /* of low vertices and high edges; its body follows each edge */
    /* Of checktestdata, where `otherwise` is what comes between the turns of a loop. */
    NODE_REGEX, /* an alternative */
    NODE_WHILE,
    NODE_SET,
    NODE_UNSET,
    NODE_END
};

enum trait {
    IS_DISTINCT = 1 << 0,
    IS_SORTED = 1 << 1,
    IS_FIXED = 1 << 2,
    IS_CONNECTED = 1 << 3,
    IS_DIRECTED = 1 << 4,
    IS_ACYCLIC = 1 << 5,
    IS_ORDERED = 1 << 6,
    HAS_LOOPS = 1 << 7,
    HAS_REPEATS = 1 << 8,
    IS_FROM_ZERO = 1 << 9,
    IS_BALANCED = 1 << 10,
    IS_INLINE = 1 << 11,
    HAS_SPACES = 1 << 12,
    IS_OF_MATRIX = 1 << 13, /* a row, whose traits hold across the loop that it is in */
    IS_BARE = 1 << 14       /* no space or line end is implied, and a counter starts from 0 */
};

struct node {
    enum node_kind kind;
    unsigned traits;
    int name; /* an index; 0 for none */
    int digits, least_digits;
    double plain_low, plain_high; /* of a real of checktestdata, where it has no terms */
    struct spelling text;
    const struct term *low, *high;
    const struct term *index;              /* of the cell that it sets; or NULL */
    const struct term *count;              /* of a row; or NULL */
    const struct term *guards[MAX_GUARDS]; /* later conditions that this value can see to */
    struct node *parent, *next, *body, *otherwise;
};

struct name {
    struct spelling text;
    struct node *source;   /* the latest to give it a value */
    const char *early_use; /* in checktestdata, while nothing has given it a value */
    bool may_count;        /* it has a say in more than the bounds of values */
};

struct format {
    struct node nodes[MAX_NODES], *first;
    struct term terms[MAX_TERMS];
    struct name names[MAX_NAMES];
    struct total totals[MAX_TOTALS];
    char texts[MAX_FORMAT_BYTES]; /* that had escapes, each ended by a zero */
    int node_count, term_count, name_count, total_count, text_bytes;
};

/* The format points into the text. An error gives the place and the cause. A source whose name ends
 * in .ctd is in the language of checktestdata. */
bool parse_format(const char *text, const char *source, struct format *format, struct error *error);

static inline int64_t value_of_text(const char *text, size_t length) {
    return (int64_t)hash_bytes(text, length);
}

static inline bool is_checktestdata(const char *source) {
    return has_suffix(source, ".ctd");
}

#endif

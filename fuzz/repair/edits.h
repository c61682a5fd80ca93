/* The small edits that are worth trying on a source, each with a cost: the lower, the more often
 * people need it, and the less it changes. */
#ifndef SHARKFUZZ_REPAIR_EDITS_H
#define SHARKFUZZ_REPAIR_EDITS_H

#include "repair/outline.h"

struct splice {
    struct span span;
    char *text;
    bool is_statement; /* a whole one, put in between others */
};

struct edit {
    struct splice splices[2]; /* in source order */
    int splice_count;
    double cost;
    int line;
    size_t order;                /* in which it was thought of, to settle ties */
    const struct node *function; /* or the file */
};

enum { MAX_FAULTS = 3 };

/* Edits that are made together. */
struct combination {
    const struct edit *edits[MAX_FAULTS];
    int count;
};

static inline struct combination combined(const struct combination *base, const struct edit *edit) {
    struct combination result = *base;
    result.edits[result.count++] = edit;
    return result;
}

static inline bool is_among(const struct edit *const *edits, size_t count,
                            const struct edit *edit) {
    while (count > 0 && edits[count - 1] != edit)
        count--;
    return count > 0;
}

struct edits {
    const struct outline *outline;
    struct strings words; /* of right answers, for texts that the program prints */
    bool may_overflow;    /* as the failure looks; if not, wider types and longer arrays can wait */
    struct edit *items;
    size_t count;
};

/* Fills in the items: each different edit once, the cheapest first. */
void edits_find(struct edits *edits);
void edits_free(struct edits *edits);

/* Of two edits, for qsort. */
int compare_costs(const void *first, const void *second);

/* Adds that part of the text, with those of the edit's splices that lie in it. */
void edit_apply(const struct outline *outline, const struct edit *edit, struct span part,
                struct buffer *result);

/* The caller frees the whole text. It is NULL if two of the edits change the same place. */
char *edited_text(const struct outline *outline, const struct combination *combination);

/* Such as: Changing "<" to "<=" */
void edit_describe(const struct outline *outline, const struct edit *edit, char *text, size_t size);

/* For the files that think of edits. */

PRINTF_LIKE(4)
void offer(struct edits *edits, double cost, struct span span, const char *format, ...);

/* Takes over the splices' texts. The first splice gives the line; a second may have no text. */
void offer_splices(struct edits *edits, double cost, struct splice first, struct splice second);
void offer_swap(struct edits *edits, double cost, struct span a, struct span b);

static inline double cost_of_more_room(const struct edits *edits) {
    return edits->may_overflow ? 0 : 2;
}

/* How unlikely it is that a variable was meant here: 0 for a local one, and up to 0.6. */
double remoteness(const struct outline *outline, const struct symbol *symbol,
                  const struct node *node);

/* A place between the statements of a block. */
struct gap {
    const struct node *beside;
    bool is_after;
};

static inline int place_of(struct gap gap) {
    return gap.is_after ? gap.beside->span.end : gap.beside->span.start;
}

bool read_integer(const struct outline *outline, const struct node *node, long *value);
bool is_extraction(const struct outline *outline, const struct node *node);
bool may_be_number(const struct outline *outline, const struct node *node);
bool can_stand_for(const struct outline *outline, const struct symbol *symbol,
                   const struct symbol *other);
bool is_number_at(const struct outline *outline, const struct symbol *symbol, int place);

/* Whether this number and its twin are in reach. */
bool starts_pair(const struct outline *outline, const struct symbol *first, int place);

/* Of the pairs that the node reads, the last to be declared; or NULL. */
const struct symbol *pair_in(const struct outline *outline, const struct node *node);

/* The node's text, with `count` variables put for as many others. The caller frees it. */
char *renamed(const struct outline *outline, const struct node *node, const struct symbol *from,
              const struct symbol *to, int count);

/* The statement, or the function, whose body it lies in. */
const struct node *owner_of(const struct node *statement);

/* The blanks that start the statement's line. */
struct span indent_of(const struct outline *outline, const struct node *statement);
struct splice inserted(const struct edits *edits, struct gap gap, const char *statement);

/* Takes over the statement, which lacks its ending. */
void offer_insertion(struct edits *edits, struct gap gap, double cost, char *statement);

void offer_operators(struct edits *edits, const struct node *node);
void offer_operands(struct edits *edits, const struct node *node);
void offer_names(struct edits *edits, const struct node *node, const struct symbol *symbol);
void offer_terms(struct edits *edits, const struct node *node);
void offer_sizes(struct edits *edits, const struct node *node);
void offer_declarations(struct edits *edits);
bool is_condition(const struct outline *outline, const struct node *node);
void offer_guards(struct edits *edits, const struct node *guarded); /* a condition or a statement */
void offer_skips(struct edits *edits, struct gap gap);
void offer_stores(struct edits *edits, struct gap gap, double extra);
void offer_records(struct edits *edits, struct gap gap, const struct node *condition, double cost);
void offer_upkeep(struct edits *edits, struct gap gap);
void offer_missing(struct edits *edits, const struct node *statement);
void offer_statements(struct edits *edits, const struct node *statement);
void weigh_by_habits(struct edits *edits);

#endif

/* The small edits that are worth trying on a source, each with a cost: the lower, the more often
 * people need it, and the less it changes. */
#ifndef SHARKFUZZ_MUTATION_EDITS_H
#define SHARKFUZZ_MUTATION_EDITS_H

#include <glib.h>
#include <string.h>

#include "mutation/outline.h"

/* A place between the statements of a block. */
struct gap {
    const struct node *beside;
    bool is_after;
};

struct edits;

/* One kind of edit. The tables are in operators/. */
struct mutation_operator {
    const char *name;
    unsigned places; /* where it applies: see operators/table.h */
    double cost; /* of its likeliest edits: from about 1 for a common slip, to 4 for a far-fetched
                    one */
    void (*at_node)(struct edits *edits, const struct node *node);
    int amount;       /* for the function, which may serve several rows */
    const char *form; /* likewise */
    void (*at_gap)(struct edits *edits, struct gap gap);
    const char *deed; /* in words, where the texts before and after would say little */
};

/* Counts from 0, and returns NULL past the last. */
const struct mutation_operator *operator_at(size_t index);

struct splice {
    struct span span;
    const char *text;
    bool is_statement; /* a whole one, put in between others */
};

struct edit {
    struct splice splices[2]; /* in source order */
    int splice_count;
    double cost;
    int line;
    size_t order;                /* in which it was thought of, to settle ties */
    const struct node *function; /* or the file */
    const struct mutation_operator *maker;
    bool is_in_library; /* that the author has pasted */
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
    struct strings words; /* of right answers and the failing input, for the program's texts */
    bool may_overflow;    /* as the failure looks; if not, wider types and longer arrays can wait */
    char printed[48],
        wanted[48];  /* the first words that differ, in a wrong answer and the right one */
    double deadline; /* for finding them; or 0 */
    struct edit *items;
    size_t count;
    GStringChunk *texts; /* of their splices */
    /* While they are being found. */
    const struct mutation_operator *maker;
    const struct node *function;
    GStringChunk *phrases;
};

/* Whether a word can go into a string, or a format, as it is. */
static inline bool needs_no_escape(const char *word) {
    return !strpbrk(word, "\"'\\%");
}

/* habits.c */
void weigh_by_habits(struct edits *edits);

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

#endif

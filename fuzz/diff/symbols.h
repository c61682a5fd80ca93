/* The functions and variables that a project defines on either side, and who uses whom. */
#ifndef SHARKFUZZ_DIFF_SYMBOLS_H
#define SHARKFUZZ_DIFF_SYMBOLS_H

#include <glib.h>

#include "diff/project.h"

/* One of a header has a symbol in each source that includes that. */
struct symbol {
    const char *name;
    const struct source *source;
    const char *root;           /* of its project */
    const json_t *item[SIDES];  /* its definitions; NULL where the side has none */
    const json_t *index[SIDES]; /* that those are in */
    GPtrArray *uses, *users;
    bool is_changed;    /* itself, and not only through what it uses */
    bool is_affected;   /* either way */
    const char *hazard; /* what it leads to that may reach outside the process; or NULL */
};

struct symbols {
    const struct project *project;
    GPtrArray *all;
    GHashTable **of_source, *external; /* by name */
};

/* The item is a new variable, which points to a `type`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be in brackets */
#define FOR_EACH(type, item, array)                                                                \
    for (type **item##_at = (void *)(array)->pdata, *(item);                                       \
         item##_at && item##_at < (type **)(void *)(array)->pdata + (array)->len &&                \
         ((item) = *item##_at);                                                                    \
         item##_at++)
/* NOLINTEND(bugprone-macro-parentheses) */

void symbols_open(struct symbols *symbols, const struct project *project);
void symbols_close(struct symbols *symbols);

/* What the name means in that source; or NULL if the project does not define it. */
struct symbol *symbol_named(const struct symbols *symbols, const struct source *source,
                            const char *name);

/* Its newer definition. */
static inline const json_t *item_of(const struct symbol *symbol) {
    return symbol->item[symbol->item[NEW] ? NEW : OLD];
}

static inline bool is_function(const struct symbol *symbol) {
    return json_object_get(item_of(symbol), "parameters") != NULL;
}

/* Whether it is meant to be called from outside the project. */
bool is_public(const struct symbol *symbol);
bool is_withdrawn(const struct symbol *symbol); /* so it was, and is gone or out of reach */

/* Itself, and all that it leads to. The caller frees the array. */
GPtrArray *reach_of(struct symbol *symbol);

/* The functions that use it, directly or through variables. The caller frees the array. */
GPtrArray *callers_of(const struct symbol *symbol);

/* hazards.c: whether a function or a variable of the system stays within the process, and does the
 * same each time. */
bool is_harmless(const char *name);

#endif

/* What two revisions differ in, and the targets that reach it. The result is plain data, since the
 * command goes on in the targets' own program.
 *
 * A change is {name, file, spans, holders, through, targets, unentered}, and perhaps {body,
 * left_out, skipped, doubt}. spans     its changed lines, each as [FILE, FIRST, LAST], as its body
 * is too holders the functions whose machine code has those through   the changed macros and tables
 * that it uses unentered its public callers that no target calls skipped   why it cannot pass,
 * whatever its targets find doubt     why it has no target of ours, so that only one of the user's
 * can reach it */
#ifndef SHARKFUZZ_DIFF_CHANGES_H
#define SHARKFUZZ_DIFF_CHANGES_H

#include "diff/symbols.h"

struct change_request {
    struct strings functions;  /* each is NAME, or OLD=NEW; if there are any, only those count */
    struct strings exceptions; /* patterns */
    double tolerance;
};

/* A function for a target to call. */
struct entry_point {
    struct symbol *symbol;
    const struct symbol *old; /* the same, unless the user has paired two */
    char *target;
};

struct changes {
    const struct symbols *symbols;
    const struct change_request *request;
    json_t *list;
    GPtrArray *entry_points;
};

bool find_changes(struct changes *changes, struct error *error);
void changes_free(struct changes *changes);

bool is_excepted(const struct change_request *request, const char *name);

/* The one of that name and file, which is added if there is none. */
json_t *change_named(struct changes *changes, const char *name, const char *file);

/* Keeps the first reason. */
PRINTF_LIKE(3) void excuse_change(json_t *change, const char *key, const char *format, ...);

/* unseen.c: adds the altered lines and files that no compiled function shows. If `only` is not
 * NULL, it has the names of the functions that count. */
bool add_unseen_changes(struct changes *changes, const json_t *only, struct error *error);

#endif

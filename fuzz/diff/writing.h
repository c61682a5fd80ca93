/* Writes targets from signatures. Each guess leans so that a wrong one makes the old side fail,
 * which drops the input, and never so that only the new side does. */
#ifndef SHARKFUZZ_DIFF_WRITING_H
#define SHARKFUZZ_DIFF_WRITING_H

#include <string.h>

#include "diff/changes.h"

/* targets.c. Where it can, but not all of its result can be compared, the error says so too. */
bool can_call(const struct changes *changes, const struct entry_point *entry,
              struct error *why_not);

/* A file with the targets of one source; or with NULL, of all. It includes the user's files as from
 * that folder. `assumptions` gets a list for each target. The caller frees the text. */
char *write_targets(const struct changes *changes, const struct source *only, const char *folder,
                    json_t *assumptions);

/* The rest is for the files that do the writing. */

struct writing {
    const struct changes *changes;
    const struct source *source; /* whose declarations are at hand */
    struct buffer declarations, helpers, targets;
    json_t *objects;        /* {KEY: {stem, ...}}, of the types that have helpers */
    struct strings headers; /* that declare what is called */
    const char *gap;        /* the first part of a result that cannot be compared; or NULL */
    bool needs_source;      /* itself, since something has no header */
};

/* The statements of a function, or of a block of it. */
struct block_of_code {
    struct writing *file;
    struct buffer text;
    int indent;
    struct strings names; /* of its variables */
    struct strings *assumptions;
    bool has_buffers, budget; /* among its variables; the second limits a walk along pointers */
    int depth;                /* of objects that are made for other objects */
    struct error why_not;
};

struct block_of_code inner_block(const struct block_of_code *outer, int indent);
void block_free(struct block_of_code *block);

PRINTF_LIKE(2) void add_line(struct block_of_code *block, const char *format, ...);
void open_brace(struct block_of_code *block, const char *head);
void close_brace(struct block_of_code *block);
PRINTF_LIKE(2) void note_gap(struct block_of_code *block, const char *format, ...);
PRINTF_LIKE(2) void assume(struct block_of_code *block, const char *format, ...);

/* One like it that hides nothing. It lasts for ever, as does a text from `spelt`. */
const char *fresh_name(struct block_of_code *block, const char *wanted);
PRINTF_LIKE(1) const char *spelt(const char *format, ...);

/* In any case. */
bool is_like(const char *name, const char *pattern);

static inline bool is_kind(const json_t *type, const char *kind) {
    return strcmp(text_at(type, "kind"), kind) == 0;
}

static inline const json_t *inner_of(const json_t *type) {
    return json_object_get(type, "to");
}

static inline const json_t *type_of(const json_t *item) {
    return json_object_get(item, "type");
}

/* types.c */
bool is_scalar(const json_t *type);
bool is_pointer_to(const json_t *type, const char *kind);
bool is_string(const json_t *type);
/* As both sides can spell it. */
const char *name_of_type(const json_t *type);
/* Of an array of any rank: its scalar or record, and how many of those it has. */
const json_t *element_of(const json_t *type, long *count);
const json_t *record_of(const struct writing *file, const json_t *type, enum side side);
/* Whether it holds only numbers, the same on both sides. */
bool is_plain(const struct writing *file, const json_t *type);
bool has_same_signature(const json_t *item, const json_t *old_item);
bool has_same_fields(const struct writing *file, const json_t *type);
bool has_field(const json_t *record, const json_t *field);
/* An expression that draws any value of a scalar type. */
const char *draw_of(const struct writing *file, const json_t *type, const char *name);
const char *bounds_of(const json_t *type);

/* One call. An argument's `after` has the statements that observe it. */
struct call {
    struct symbol *symbol;
    const json_t *item;
    const char *callee;
    int object_place;   /* of the parameter that gets `object`; or -1 */
    const char *object; /* an expression */
    bool observes;      /* what it gives and writes */
    bool is_tested;     /* so the objects among those are observed too */
    /* What write_call fills in. */
    const char *result; /* the variable that holds it; or NULL */
};

/* calls.c */
bool write_call(struct block_of_code *block, struct call *call);

/* results.c. `length` is an expression for how many elements a pointer has, or NULL. */
void observe_value(struct block_of_code *block, const json_t *type, const char *value,
                   const char *length, bool follows_objects);
void observe_fields(struct block_of_code *block, const json_t *type, const char *prefix);
/* Returns whether the function keeps any state. */
bool observe_variables(struct block_of_code *block, struct symbol *function);

/* objects.c. What sets the type of an object apart; or NULL if the type is no record, and no
 * pointer to one or with a name of its own. */
const char *key_of(const json_t *type);
bool is_destructor(const char *name);
/* The parameter that the function sets up from nothing; or -1. */
int place_to_fill(const struct writing *file, const char *name, const json_t *item);
/* Each gives the name of a helper, which it writes if need be; or NULL if there can be none. */
const char *maker_of(struct block_of_code *block, const json_t *type);
const char *changer_of(struct block_of_code *block, const json_t *type);
const char *observer_of(struct block_of_code *block, const json_t *type);
const char *walker_of(struct block_of_code *block, const json_t *type); /* along its pointers */
/* How a pointer to one is declared, up to the name. */
const char *handle_of(const json_t *type);

/* targets.c: whether a helper may call it. If so, the file will declare it. */
bool is_usable(struct writing *file, const char *name);
void note_declaration(struct writing *file, const json_t *item);

#endif

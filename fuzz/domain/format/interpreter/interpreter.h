/* Runs a format as a validator, over the same reads as testlib.h.
 *
 * Backwards, a value is recalled or invented as a validator's is, and then mended to the nearest
 * one that keeps its structure. So a large tree needs no luck, and a shrunk one is still a tree. */
#ifndef SHARKFUZZ_DOMAIN_FORMAT_INTERPRETER_INTERPRETER_H
#define SHARKFUZZ_DOMAIN_FORMAT_INTERPRETER_INTERPRETER_H

#include <glib.h>
#include <string.h>

#include "domain/format/format.h"
#include "domain/runtime/exchange.h"
#include "domain/runtime/runtime.h"

__extension__ typedef __int128 wide;

struct variable {
    bool is_set;
    wide value;
    int64_t length;
    const char *text; /* of a string */
    GArray *row;
    GHashTable *cells, *tallies; /* by index; and how many of them have each value */
};

/* One run of a row, a block or a graph's edges. */
struct loop {
    uint64_t id;
    int64_t count, done;
    const struct node *node;  /* of a block; or NULL */
    const struct loop *outer; /* may be NULL */
};

/* main.c */
extern struct format format;
extern struct sf_stream input;
extern bool is_writing;
_Noreturn void refuse(const char *cause, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void give_up(const char *cause); /* which says nothing of the input */
struct loop start_loop(int64_t count, const struct node *node, const struct loop *outer);
void start_token(void);
void end_line(void);
void note_line_taken(void);
void run_nodes(const struct node *first, const struct loop *loop);

/* evaluation.c */
extern struct variable variables[MAX_NAMES];
wide evaluate(const struct term *term);
int64_t amount_of(const struct term *term);

/* Each turn of a loop starts with the first. The second takes a name's latest value. */
void restart_totals(const struct node *loop);
void add_to_totals(int name, bool is_text);
const struct total *total_in(const struct term *term, int name); /* the first; or NULL */
int64_t count_among(const char *text, size_t length, struct spelling characters);

static inline bool is_among(char character, struct spelling characters) {
    return characters.length > 0 && memchr(characters.start, character, (size_t)characters.length);
}

/* How many of a text's characters should be those that the total counts. */
int64_t guarded_count(const struct term *guard, const struct total *total, const struct loop *loop,
                      int64_t count, int64_t length);

/* The nearest to `value` that meets the node's guards, if one is found. */
int64_t guarded(const struct node *node, const struct loop *loop, int64_t value, int64_t low,
                int64_t high);

/* values.c */
void run_value(const struct node *node, const struct loop *loop);
void put_integer(uint32_t site, int64_t value);
void mark_as_no_count(uint64_t choices); /* the latest so many */

/* A set of taken numbers. The second gives the first free one from `value` on. */
void mark_taken(GHashTable *taken, int64_t value);
int64_t next_free(GHashTable *taken, int64_t value);

/* cells.c. The first stores the variable's latest value. */
struct cell {
    wide value;
    int64_t length;
};
void store_cell(int name, const struct term *index);
struct cell cell_at(int name, const struct term *index);
void forget_variable(int name);
bool has_cell_of(int name, wide value);
bool are_unique(const struct term *arrays);

/* texts.c. The last returns the new length, which is no greater. */
bool is_balanced(const char *text, size_t length);
void keep_text(int name, const char *text, size_t length);
size_t mend_text(const struct node *node, const struct loop *loop, const struct sf_pattern *pattern,
                 char *text, size_t length);

/* regexes.c */
const char *take_match(const struct node *node, size_t *length);

/* graphs.c */
void run_graph(const struct node *node);

#endif

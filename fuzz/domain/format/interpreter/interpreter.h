/* Runs a format as a validator, over the same reads as testlib.h.
 *
 * Backwards, a value is recalled or invented as a validator's is, and then mended to the nearest
 * one that keeps its structure. So a large tree needs no luck, and a shrunk one is still a tree. */
#ifndef SHARKFUZZ_DOMAIN_FORMAT_INTERPRETER_INTERPRETER_H
#define SHARKFUZZ_DOMAIN_FORMAT_INTERPRETER_INTERPRETER_H

#include <glib.h>

#include "domain/format/format.h"
#include "domain/runtime/exchange.h"
#include "domain/runtime/runtime.h"

__extension__ typedef __int128 wide;

struct variable {
    bool is_set;
    int64_t value, length;
    wide sum; /* of its values, or of its texts' lengths */
    GArray *row;
    GHashTable *cells, *tallies; /* by index; and how many of them have each value */
};

/* One run of a row, a block or a graph's edges. */
struct loop {
    uint64_t id;
    int64_t count, done;
};

/* main.c */
extern struct format format;
extern struct sf_stream input;
extern bool is_writing;
_Noreturn void refuse(const char *cause, ...) __attribute__((format(printf, 1, 2)));
struct loop start_loop(int64_t count);
void start_token(void);
void end_line(void);
void note_line_taken(void);
void run_nodes(const struct node *first, const struct loop *loop);

/* evaluation.c */
extern struct variable variables[MAX_NAMES];
wide evaluate(const struct term *term);
int64_t amount_of(const struct term *term);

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
    int64_t value, length;
};
void store_cell(int name, const struct term *index);
struct cell cell_at(int name, const struct term *index);
void forget_variable(int name);
bool has_cell_of(int name, int64_t value);
bool are_unique(const struct term *arrays);

/* regexes.c */
const char *take_match(const struct node *node, size_t *length);

/* graphs.c */
void run_graph(const struct node *node);

#endif

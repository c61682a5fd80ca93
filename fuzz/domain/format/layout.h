/* What the files that draft a format give each other. */
#ifndef SHARKFUZZ_DOMAIN_FORMAT_LAYOUT_H
#define SHARKFUZZ_DOMAIN_FORMAT_LAYOUT_H

#include <glib.h>

#include "domain/format/draft.h"

enum {
    MAX_STEPS = 8,
    MAX_WIDTH = 12,
    MAX_KINDS = 8,
    PLACES = MAX_STEPS * MAX_WIDTH,
    MAX_WORDS = 6,
    PROBED_SAMPLES = 3,
    MAX_TRIES = 200000
};

/* A number on a plain line, by its place, and a little more or less. Place 0 is none. */
struct amount {
    int place, offset;
};

/* Where a token stands in a sample, and the numbers that came before it. */
struct occurrence {
    char **token; /* NULL for none */
    int64_t numbers[PLACES];
    double largest; /* of its column, in that sample */
};

/* The tokens that have stood in one place. */
struct column {
    bool has_text;
    double low, high;
    int digits, longest;
    bool characters[128];
    bool is_not_as_long[PLACES]; /* as the number in that place */
    bool exceeds[PLACES];
    const char *words[MAX_WORDS + 1]; /* the last is set if there are more */
    struct occurrence firsts[PROBED_SAMPLES], lasts[PROBED_SAMPLES];

    /* What a validator has said of it, if it has been asked. The amounts are lengths for a text. */
    bool is_probed, is_one_of_words;
    int64_t least, most;
    struct amount most_by_name;
};

struct step {
    struct amount times;
    enum shape { PLAIN, ROW, COUNTED_ROW, BY_KIND } shape;
    struct amount width; /* a plain line's is only an offset */
    const char *kinds[MAX_KINDS];
    int kind_widths[MAX_KINDS];
    bool is_no_tree; /* by its first two columns, with vertices from 1 */
};

struct layout {
    struct step steps[MAX_STEPS]; /* the first is the count of tests, if there is one */
    int step_count;
    enum { ONCE, COUNTED, TO_LAST_LINE, TO_THE_END, REPEATS } repeat;
    GPtrArray *samples; /* of arrays of lines, which are vectors of tokens */
    int64_t numbers[PLACES];
    struct column (*columns)[MAX_KINDS][MAX_WIDTH]; /* by step; NULL during the search */
    guint sample;                                   /* that is being fitted */
    int tries;
};

/* Of the number that is always its length; or 0. */
static inline int place_of_length(const struct column *column) {
    int place = PLACES - 1;
    while (place > 0 && column->is_not_as_long[place])
        place--;
    return place;
}

static inline bool holds_text(const struct column *column) {
    return column->longest > 0 &&
           (column->has_text || (place_of_length(column) && column->longest > 2));
}

static inline char *last_line(const GPtrArray *lines) {
    return g_strjoinv(" ", lines->pdata[lines->len - 1]);
}

/* layout.c: finds the layout of the samples, and what stands in its columns. The caller frees
 * those. */
bool find_layout(struct layout *layout);

/* probing.c: asks how far each column's tokens may go, by changing one at a time. */
void probe_columns(const struct layout *layout, const struct judge *judge);

#endif

/* The one comparison of an output with the right answer. */
#ifndef SHARKFUZZ_JUDGE_ANSWERS_H
#define SHARKFUZZ_JUDGE_ANSWERS_H

#include "base/buffer.h"
#include "search/problem.h"

enum spacing {
    BY_TOKENS,
    BY_LINES, /* blanks count, except at the end of a line or of the text */
    BY_BYTES  /* but CR LF is a newline */
};

/* As --compare takes them; ends with NULL. */
extern const char *const spacing_names[];

/* Zero compares by tokens. A byte-order mark at the start never counts. */
struct comparison {
    double tolerance; /* absolute or relative, for real numbers */
    enum spacing spacing;
    bool ignores_case;

    /* As Kattis has it: integers are reals too, and either error may be small enough. */
    bool reads_reals;
    bool minds_returns; /* by bytes, CR LF is no newline */
    double absolute, relative;
};

/* If they differ, `why`, unless it is NULL, holds the first difference, and any option that would
 * make them agree. */
bool answers_agree(const struct buffer *expected, const struct buffer *actual,
                   struct comparison comparison, struct error *why);

/* An oracle's `accepts`. */
enum reply accept_by_tokens(const struct problem *problem, const void *input,
                            const struct buffer *expected, const struct buffer *actual,
                            struct error *why);

#endif

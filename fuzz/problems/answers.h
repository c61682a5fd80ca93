/* The one comparison of an output with the right answer. */
#ifndef SHARKFUZZ_PROBLEMS_ANSWERS_H
#define SHARKFUZZ_PROBLEMS_ANSWERS_H

#include "base/buffer.h"

/* Zero compares by tokens. */
struct comparison {
    double tolerance; /* absolute or relative, for real numbers */
};

/* If they differ, `why` holds the first difference. */
bool answers_agree(const struct buffer *expected, const struct buffer *actual,
                   struct comparison comparison, struct error *why);

#endif

/* Guesses a format from samples: the layout with the fewest steps that all of them fit. */
#ifndef SHARKFUZZ_DOMAIN_FORMAT_DRAFT_H
#define SHARKFUZZ_DOMAIN_FORMAT_DRAFT_H

#include "base/buffer.h"

/* Gives 0 for a valid input, and otherwise a number for the kind of its objection. It is asked only
 * until the deadline. */
struct judge {
    uint64_t (*objection)(const struct buffer *input, const void *context);
    const void *context;
    double deadline;
};

/* False if no layout fits. With a judge, the bounds are found by asking it. With none, they are
 * guesses, and the draft opens with a line that keeps it from being used unread. */
bool draft_format(const struct strings *samples, const struct judge *judge, struct buffer *draft);

#endif

/* Guesses a format from samples: the layout with the fewest steps that all of them fit. */
#ifndef SHARKFUZZ_CHOICES_FORMAT_DRAFT_H
#define SHARKFUZZ_CHOICES_FORMAT_DRAFT_H

#include "base/buffer.h"

/* The draft opens with a line that keeps it from being used unread. False if no layout fits. */
bool draft_format(const struct strings *samples, struct buffer *draft);

#endif

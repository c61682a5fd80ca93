/* Turns text as editors and shells save it into UTF-8. */
#ifndef SHARKFUZZ_ENCODING_H
#define SHARKFUZZ_ENCODING_H

#include "base/buffer.h"

/* Takes UTF-8 or UTF-16 with or without a BOM, then CP949, and otherwise Latin-1. Every line of the
 * result ends in a plain newline. */
void decode_text(const char *bytes, size_t size, struct buffer *text);

/* The length of the valid UTF-8 character at `text`, or 0. */
size_t utf8_decode(const char *text, size_t size, uint32_t *character);

/* Whether the character is white space, or shows as nothing. */
bool is_blank(uint32_t character);

#endif

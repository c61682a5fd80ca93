/* Text is taken as its own bytes, unless a byte-order mark declares UTF-16. Nothing is guessed. */
#ifndef SHARKFUZZ_BASE_ENCODING_H
#define SHARKFUZZ_BASE_ENCODING_H

#include "base/buffer.h"

#define UTF8_BOM "\xEF\xBB\xBF"

/* The form of UTF-16 that its mark names, or NULL. */
const char *declared_encoding(const char *bytes, size_t size);

/* Refuses what starts as UTF-16 does, but has no mark; and what has one, but is no UTF-16. */
bool require_declared(const char *bytes, size_t size, const char *source, struct error *error);

/* Adds the bytes, converted if both encodings are named and they can be. */
void add_converted(const char *from, const char *to, const char *bytes, size_t size,
                   struct buffer *result);

/* Leaves out any mark, and has a plain newline for each line end. */
void decode_text(const char *bytes, size_t size, struct buffer *text);

/* read_file, require_declared and decode_text. */
bool read_text(const char *path, size_t max_bytes, struct buffer *text, struct error *error);

#endif

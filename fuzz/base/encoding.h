/* Turns text as editors and shells save it into UTF-8. */
#ifndef SHARKFUZZ_BASE_ENCODING_H
#define SHARKFUZZ_BASE_ENCODING_H

#include "base/buffer.h"

#define UTF8_BOM "\xEF\xBB\xBF"

/* Adds the bytes as UTF-8, with their line ends and any BOM. Returns the encoding's name. */
const char *add_as_utf8(const char *bytes, size_t size, struct buffer *text);

/* The same with no BOM, and with a plain newline for each line end. */
void decode_text(const char *bytes, size_t size, struct buffer *text);

/* Adds the converted bytes, or returns false. */
bool convert_text(const char *from, const char *to, const char *bytes, size_t size,
                  struct buffer *result);

/* read_file, and then decode_text. */
bool read_text(const char *path, size_t max_bytes, struct buffer *text, struct error *error);

#endif

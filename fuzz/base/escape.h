/* Keeps text that came from users or their programs as text, wherever it is shown. */
#ifndef SHARKFUZZ_BASE_ESCAPE_H
#define SHARKFUZZ_BASE_ESCAPE_H

#include "base/buffer.h"

/* Valid UTF-8 with no control characters but newline and tab: the rest becomes U+FFFD. */
void add_printable(struct buffer *out, const char *text, size_t size);

enum { EXCERPT_BYTES = 1024 };

/* Printable, without the blanks round it, and if it is long, only its start and its end. */
void show_excerpt(const char *text, size_t size, char shown[EXCERPT_BYTES]);

/* Printable, and safe in XML or HTML text and quoted attributes. */
void add_markup_text(struct buffer *out, const char *text);

/* A space if the buffer is not empty, then one word of a shell command. */
void add_shell_word(struct buffer *out, const char *word);

#endif

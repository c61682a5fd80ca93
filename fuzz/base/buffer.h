/* Growing text, and growing lists of strings. Zero is an empty one. */
#ifndef SHARKFUZZ_BASE_BUFFER_H
#define SHARKFUZZ_BASE_BUFFER_H

#include "base/base.h"

struct buffer {
    char *data;
    size_t length, capacity;
};

void buffer_add(struct buffer *buffer, const void *bytes, size_t size);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_add_char(struct buffer *buffer, char c);
void buffer_add_number(struct buffer *buffer, unsigned number, char separator);
PRINTF_LIKE(2) void buffer_format(struct buffer *buffer, const char *format, ...);

/* Lengthens the buffer, and returns the new bytes for the caller to fill. */
char *buffer_extend(struct buffer *buffer, size_t size);

/* Always terminated, and never NULL. */
const char *buffer_text(const struct buffer *buffer);

void buffer_clear(struct buffer *buffer);
void buffer_free(struct buffer *buffer);

/* For local variables, which are then freed at the end of their block. */
#define AUTO_BUFFER __attribute__((cleanup(buffer_free))) struct buffer
#define AUTO_STRINGS __attribute__((cleanup(strings_free))) struct strings

bool has_prefix(const char *text, const char *prefix);
bool has_suffix(const char *text, const char *suffix); /* in either case */
bool is_blank(const struct buffer *text);
/* Counts from 1. */
int line_at(const char *text, size_t offset);

/* Owns its strings. Once it has any, `items` ends with NULL, as an argv does. */
struct strings {
    char **items;
    size_t count;
};

void strings_add(struct strings *strings, const char *text);
PRINTF_LIKE(2) void strings_format(struct strings *strings, const char *format, ...);
bool strings_contain(const struct strings *strings, const char *text);
void strings_add_all(struct strings *strings, const char *const *texts);
#define STRINGS_ADD(strings, ...) strings_add_all(strings, (const char *const[]){__VA_ARGS__, NULL})
void strings_free(struct strings *strings);

#endif

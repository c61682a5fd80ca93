#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

char *buffer_extend(struct buffer *buffer, size_t size) {
    if (!buffer->data || buffer->length + size >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->length + size) + 64;
        buffer->data = reallocate(buffer->data, buffer->capacity);
    }
    char *start = buffer->data + buffer->length;
    buffer->length += size;
    start[size] = '\0';
    return start;
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t size) {
    memcpy(buffer_extend(buffer, size), bytes, size);
}

void buffer_add_text(struct buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_char(struct buffer *buffer, char c) {
    *buffer_extend(buffer, 1) = c;
}

void buffer_add_number(struct buffer *buffer, unsigned number, char separator) {
    size_t digits = 1;
    for (unsigned rest = number; rest >= 10; rest /= 10)
        digits++;
    char *text = buffer_extend(buffer, digits + 1);
    text[digits] = separator;
    for (; digits > 0; number /= 10)
        text[--digits] = (char)('0' + number % 10);
}

void buffer_format(struct buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(buffer_extend(buffer, length), length + 1, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const struct buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

void buffer_clear(struct buffer *buffer) {
    buffer->length = 0;
    if (buffer->data)
        buffer->data[0] = '\0';
}

void buffer_free(struct buffer *buffer) {
    free(buffer->data);
    *buffer = (struct buffer){0};
}

void strings_add(struct strings *strings, const char *text) {
    strings->items = grow((void *)strings->items, strings->count + 1, sizeof *strings->items);
    strings->items[strings->count++] = format_text("%s", text);
    strings->items[strings->count] = NULL;
}

void strings_format(struct strings *strings, const char *format, ...) {
    struct error line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    strings_add(strings, line.text);
}

bool strings_contain(const struct strings *strings, const char *text) {
    for (size_t i = 0; i < strings->count; i++)
        if (strcmp(strings->items[i], text) == 0)
            return true;
    return false;
}

void strings_add_all(struct strings *strings, const char *const *texts) {
    while (texts && *texts)
        strings_add(strings, *texts++);
}

void strings_free(struct strings *strings) {
    for (size_t i = 0; i < strings->count; i++)
        free(strings->items[i]);
    free(strings->items);
    *strings = (struct strings){0};
}

bool has_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool has_suffix(const char *text, const char *suffix) {
    size_t length = strlen(text);
    return length >= strlen(suffix) && strcasecmp(text + length - strlen(suffix), suffix) == 0;
}

int line_at(const char *text, size_t offset) {
    int line = 1;
    for (size_t i = 0; i < offset; i++)
        line += text[i] == '\n';
    return line;
}

bool is_blank(const struct buffer *text) {
    return strspn(buffer_text(text), " \t\r\n") == text->length;
}

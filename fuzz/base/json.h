/* Small additions to jansson. */
#ifndef SHARKFUZZ_BASE_JSON_H
#define SHARKFUZZ_BASE_JSON_H

#include "base/buffer.h"
#include <jansson.h>

/* A string even from bytes that are not UTF-8; null from NULL. */
json_t *json_text(const char *text);

json_t *strings_json(const struct strings *strings);

/* Empty unless the object has a string there. */
const char *text_at(const json_t *object, const char *key);

/* Null unless the condition holds. */
json_t *json_integer_if(bool condition, json_int_t value);

/* Writes the value as a line of standard output, and releases it. */
void print_json(json_t *value);

#endif

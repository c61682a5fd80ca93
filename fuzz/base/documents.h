/* YAML and XML files as trees of jansson's values, in which every scalar is a string. An error
 * names the file, the line and the cause. */
#ifndef SHARKFUZZ_BASE_DOCUMENTS_H
#define SHARKFUZZ_BASE_DOCUMENTS_H

#include "base/buffer.h"
#include "base/json.h"

enum { MAX_DOCUMENT_DEPTH = 32, MAX_DOCUMENT_VALUES = 1 << 18 };

/* The file holds a mapping, or nothing, which is an empty one. NULL with an error. */
json_t *read_yaml(const char *path, struct error *error);

/* An element is an object of its attributes, with an array for each name among its children. The
 * result holds the root in the same way. NULL with an error. */
json_t *read_xml(const char *path, struct error *error);

/* The first child of that name; or NULL. */
static inline json_t *child_of(const json_t *element, const char *name) {
    return json_array_get(json_object_get(element, name), 0);
}

/* An element's own text is under this key. */
#define XML_TEXT "#text"

/* Leaves `value` alone if the key is absent or empty. */
bool read_amount(const char *path, const json_t *object, const char *key, double *value,
                 struct error *error);

#endif

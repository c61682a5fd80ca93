#include "base/json.h"

#include <stdio.h>
#include <string.h>

#include "base/escape.h"

json_t *json_text(const char *text) {
    if (!text)
        return json_null();
    json_t *string = json_string(text);
    if (string)
        return string;
    struct buffer printable = {0};
    add_printable(&printable, text, strlen(text));
    string = json_string(buffer_text(&printable));
    buffer_free(&printable);
    return string;
}

json_t *json_integer_if(bool condition, json_int_t value) {
    return condition ? json_integer(value) : json_null();
}

void print_json(json_t *value) {
    json_dumpf(value, stdout, JSON_REAL_PRECISION(6));
    putchar('\n');
    json_decref(value);
}

#include "base/encoding.h"

#include <glib.h>
#include <string.h>

#include "base/files.h"

/* A file that is not UTF-8 is in the first of these that turns it into text. A detector cannot
 * stand in for the list: on files as short as inputs and solutions, ICU and uchardet both mistake
 * CP949. */
static const char *const ENCODINGS[] = {"CP949", "ISO-8859-1", "UTF-16LE", "UTF-16BE"};

bool convert_text(const char *from, const char *to, const char *bytes, size_t size,
                  struct buffer *result) {
    gsize length = 0;
    g_autofree char *converted = g_convert(bytes, (gssize)size, to, from, NULL, &length, NULL);
    if (converted)
        buffer_add(result, converted, length);
    return converted != NULL;
}

/* Text has no zero byte. UTF-16 in the wrong order grows by half, as each digit takes three. */
static bool is_text(const char *text, size_t length, const char *encoding, size_t size) {
    return !memchr(text, 0, length) && (!has_prefix(encoding, "UTF-16") || 4 * length < 5 * size);
}

const char *add_as_utf8(const char *bytes, size_t size, struct buffer *text) {
    const size_t start = text->length;
    const bool is_utf8 = g_utf8_validate_len(bytes, size, NULL);
    for (size_t i = 0; !is_utf8 && i < COUNT_OF(ENCODINGS); i++, text->length = start)
        if (convert_text(ENCODINGS[i], "UTF-8", bytes, size, text) &&
            is_text(text->data + start, text->length - start, ENCODINGS[i], size))
            return ENCODINGS[i];
    buffer_add(text, bytes, size);
    return "UTF-8";
}

void decode_text(const char *bytes, size_t size, struct buffer *text) {
    size_t kept = 0;
    buffer_clear(text);
    add_as_utf8(bytes, size, text);
    for (size_t at = has_prefix(text->data, UTF8_BOM) ? strlen(UTF8_BOM) : 0; at < text->length;
         at++)
        if (text->data[at] != '\r' || text->data[at + 1] != '\n')
            text->data[kept++] = (char)(text->data[at] == '\r' ? '\n' : text->data[at]);
    text->data[text->length = kept] = '\0';
}

bool read_text(const char *path, size_t max_bytes, struct buffer *text, struct error *error) {
    AUTO_BUFFER bytes = {0};
    if (!read_file(path, max_bytes, &bytes, error))
        return false;
    decode_text(bytes.data, bytes.length, text);
    return true;
}

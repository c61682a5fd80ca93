#include "base/encoding.h"

#include <glib.h>
#include <string.h>

#include "base/files.h"

const char *declared_encoding(const char *bytes, size_t size) {
    if (size >= 2 && memcmp(bytes, "\xFF\xFE", 2) == 0)
        return "UTF-16LE";
    return size >= 2 && memcmp(bytes, "\xFE\xFF", 2) == 0 ? "UTF-16BE" : NULL;
}

bool require_declared(const char *bytes, size_t size, const char *source, struct error *error) {
    const char *encoding = declared_encoding(bytes, size);
    g_autofree char *converted =
        encoding ? g_convert(bytes, (gssize)size, "UTF-8", encoding, NULL, NULL, NULL) : NULL;
    if (encoding)
        return converted || fail(error, "%s: it is marked as UTF-16, but is not whole", source);
    return size < 2 || !bytes[0] == !bytes[1] ||
           fail(error,
                "%s: it looks like UTF-16, but has no byte-order mark: save it with one, or as "
                "UTF-8",
                source);
}

void add_converted(const char *from, const char *to, const char *bytes, size_t size,
                   struct buffer *result) {
    gsize length = 0;
    g_autofree char *converted =
        from && to ? g_convert(bytes, (gssize)size, to, from, NULL, &length, NULL) : NULL;
    buffer_add(result, converted ? converted : bytes, converted ? length : size);
}

void decode_text(const char *bytes, size_t size, struct buffer *text) {
    size_t kept = 0;
    buffer_clear(text);
    add_converted(declared_encoding(bytes, size), "UTF-8", bytes, size, text);
    for (size_t at = has_prefix(text->data, UTF8_BOM) ? strlen(UTF8_BOM) : 0; at < text->length;
         at++)
        if (text->data[at] != '\r' || text->data[at + 1] != '\n')
            text->data[kept++] = (char)(text->data[at] == '\r' ? '\n' : text->data[at]);
    text->data[text->length = kept] = '\0';
}

bool read_text(const char *path, size_t max_bytes, struct buffer *text, struct error *error) {
    AUTO_BUFFER bytes = {0};
    if (!read_file(path, max_bytes, &bytes, error) ||
        !require_declared(bytes.data, bytes.length, path, error))
        return false;
    decode_text(bytes.data, bytes.length, text);
    return true;
}

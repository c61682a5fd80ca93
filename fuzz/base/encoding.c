#include "base/encoding.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

size_t utf8_decode(const char *text, size_t size, uint32_t *character) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)text[0];
    *character = lead;
    if (lead < 0x80)
        return 1;
    size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead > 0xF4 || length > size)
        return 0;
    uint32_t code = lead & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | ((uint8_t)text[i] & 0x3F);
    }
    if (code < smallest[length] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return 0;
    *character = code;
    return length;
}

bool is_blank(uint32_t c) {
    const uint32_t dos_end_of_file = 0x1A;
    return c == ' ' || (c >= '\t' && c <= '\r') || c == dos_end_of_file || c == 0x85 || c == 0xA0 ||
           (c >= 0x2000 && c <= 0x200F) || (c >= 0x2028 && c <= 0x202F) || c == 0x205F ||
           c == 0x2060 || c == 0x3000 || c == 0xFEFF;
}

static bool is_utf8(const char *bytes, size_t size) {
    uint32_t character = 0;
    for (size_t at = 0, length; at < size; at += length) {
        length = utf8_decode(bytes + at, size - at, &character);
        if (length == 0)
            return false;
    }
    return true;
}

/* Without a BOM, UTF-16 shows in the zero bytes of its digits and spaces. */
static const char *utf16_flavour(const char *bytes, size_t size) {
    if (size >= 2 && memcmp(bytes, "\xFF\xFE", 2) == 0)
        return "UTF-16LE";
    if (size >= 2 && memcmp(bytes, "\xFE\xFF", 2) == 0)
        return "UTF-16BE";
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < size; i++)
        zeros[i % 2] += bytes[i] == '\0';
    if (zeros[0] + zeros[1] <= size / 4)
        return NULL;
    return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

static bool convert(const char *encoding, const char *bytes, size_t size, struct buffer *utf8) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = 3 * size;
    char *work = allocate(size + room); /* iconv wants an input that it may write to */
    char *from = memcpy(work, bytes, size);
    char *start = work + size;
    char *to = start;
    bool converted = iconv(converter, &from, &size, &to, &room) != (size_t)-1;
    if (converted)
        buffer_add(utf8, start, (size_t)(to - start));
    free(work);
    iconv_close(converter);
    return converted;
}

static void to_utf8(const char *bytes, size_t size, struct buffer *utf8) {
    const char *utf16 = utf16_flavour(bytes, size);
    if (utf16 && convert(utf16, bytes, size, utf8))
        return;
    if (is_utf8(bytes, size) ||
        (!convert("CP949", bytes, size, utf8) && !convert("ISO-8859-1", bytes, size, utf8)))
        buffer_add(utf8, bytes, size);
}

void decode_text(const char *bytes, size_t size, struct buffer *text) {
    buffer_clear(text);
    to_utf8(bytes, size, text);
    size_t kept = 0;
    for (size_t at = strncmp(text->data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; at < text->length; at++) {
        if (text->data[at] != '\r')
            text->data[kept++] = text->data[at];
        else if (text->data[at + 1] != '\n')
            text->data[kept++] = '\n';
    }
    text->data[kept] = '\0';
    text->length = kept;
}

#include "base/escape.h"

#include <string.h>

#include "base/encoding.h"

static bool is_printable(uint32_t c) {
    if (c < ' ')
        return c == '\n' || c == '\t';
    return (c < 0x7F || c > 0x9F) && c != 0xFFFE && c != 0xFFFF;
}

void add_printable(struct buffer *out, const char *text, size_t size) {
    for (size_t at = 0; at < size;) {
        uint32_t character = 0;
        size_t length = utf8_decode(text + at, size - at, &character);
        if (length > 0 && is_printable(character))
            buffer_add(out, text + at, length);
        else
            buffer_add_text(out, "\xEF\xBF\xBD");
        at += length ? length : 1;
    }
}

void add_markup_text(struct buffer *out, const char *text) {
    while (*text) {
        size_t plain = strcspn(text, "<>&\"'");
        add_printable(out, text, plain);
        text += plain;
        if (*text)
            buffer_format(out, "&#%d;", *text++);
    }
}

void add_shell_word(struct buffer *out, const char *word) {
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@%";
    if (out->length > 0)
        buffer_add_char(out, ' ');
    if (*word && word[strspn(word, safe)] == '\0') {
        buffer_add_text(out, word);
        return;
    }
    buffer_add_char(out, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            buffer_add_text(out, "'\\'");
        buffer_add_char(out, *word);
    }
    buffer_add_char(out, '\'');
}

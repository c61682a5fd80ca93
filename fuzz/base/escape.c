#include "base/escape.h"

#include <ctype.h>
#include <glib.h>
#include <string.h>

static bool is_printable(gunichar c) {
    return g_unichar_validate(c) && c != 0xFFFE && c != 0xFFFF &&
           (!g_unichar_iscntrl(c) || c == '\n' || c == '\t');
}

void add_printable(struct buffer *out, const char *text, size_t size) {
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)size);
    buffer_add_text(out, "");
    for (const char *at = valid, *next; *at; at = next) {
        next = g_utf8_find_next_char(at, NULL);
        if (is_printable(g_utf8_get_char(at)))
            buffer_add(out, at, (size_t)(next - at));
        else
            buffer_add_text(out, "\xEF\xBF\xBD");
    }
}

void show_excerpt(const char *text, size_t size, char shown[EXCERPT_BYTES]) {
    const size_t from_each_end = EXCERPT_BYTES / 6 - 4; /* a bad byte grows to three */
    AUTO_BUFFER printable = {0};
    for (size_t at = 0; at < size && isspace((unsigned char)text[at]);)
        if (text[at++] == '\n') { /* the first line keeps its indent */
            text += at;
            size -= at;
            at = 0;
        }
    while (size > 0 && isspace((unsigned char)text[size - 1]))
        size--;
    if (size > 2 * from_each_end + 5) {
        add_printable(&printable, text, from_each_end);
        buffer_add_text(&printable, " ... ");
        text += size - from_each_end;
        size = from_each_end;
    }
    add_printable(&printable, text, size);
    format_into(shown, EXCERPT_BYTES, "%s", buffer_text(&printable));
}

void add_markup_text(struct buffer *out, const char *text) {
    AUTO_BUFFER printable = {0};
    add_printable(&printable, text, strlen(text));
    g_autofree char *escaped = g_markup_escape_text(printable.data, -1);
    buffer_add_text(out, escaped);
}

void add_shell_word(struct buffer *out, const char *word) {
    static const char safe[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+./:,@%";
    g_autofree char *quoted = g_shell_quote(word);
    buffer_format(out, "%s%s", out->length ? " " : "",
                  *word && !word[strspn(word, safe)] ? word : quoted);
}

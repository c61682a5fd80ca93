/* The old revision's values at one observation of a target, as literals. */
#include <glib.h>
#include <string.h>

#include "report/pasted/pasted.h"

char *name_observed(const struct items *items, struct lexeme word) {
    const struct lexeme first = next_lexeme(next_lexeme(word));
    const char *end = end_of_part(first).start;
    uint64_t room[(sizeof(struct choice) + NAME_BYTES) / 8 + 1];
    char name[NAME_BYTES];
    AUTO_BUFFER text = {0};
    int line = 0;
    for (char **own = items->texts.items; own && *own; own++)
        if (word.start >= *own && word.start < strchr(*own, '\0'))
            line = line_at(*own, (size_t)(word.start - *own));
    for (struct lexeme at = first; at.start < end; at = next_lexeme(at))
        buffer_format(&text, "%s%.*s", text.length ? &" "[!g_ascii_isspace(at.start[-1])] : "(",
                      at.length, at.start);
    buffer_add_char(&text, ')');
    name_observation(line, text.data, name);
    start_choice((void *)room, CHOICE_INTEGER, name);
    return g_strdup(choice_name((void *)room));
}

/* The last byte of an array stands for all that are like it, and a block's unset ones for none. */
void add_hex(const struct choice *bytes, bool is_block, struct buffer *text) {
    const uint8_t *first = bytes_of(bytes);
    const uint8_t *end = first + bytes->value;
    while (is_block ? end > first && end[-1] == UNSET_HEAP : end > first + 1 && end[-1] == end[-2])
        end--;
    buffer_add_char(text, '"');
    while (first < end)
        buffer_format(text, "%02x", *first++);
    buffer_add_char(text, '"');
}

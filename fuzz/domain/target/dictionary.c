/* Words for mutants to put in their buffers, from a file as libFuzzer and AFL++ read it. */
#include <glib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/files.h"
#include "domain/target/target.h"

static struct buffer *words;
static size_t word_count;

/* Any other backslash stands for nothing. */
static bool read_word(const char *text, const char *end, struct buffer *word) {
    for (; text < end; text++) {
        const bool is_hex = end - text > 3 && has_prefix(text, "\\x") &&
                            g_ascii_isxdigit(text[2]) && g_ascii_isxdigit(text[3]);
        if (*text == '\\' && !is_hex && (++text == end || !strchr("\\\"", *text)))
            return false;
        buffer_add_char(
            word, (char)(is_hex ? 16 * g_ascii_xdigit_value(text[2]) + g_ascii_xdigit_value(text[3])
                                : *text));
        text += is_hex ? 3 : 0;
    }
    return word->length > 0;
}

bool load_dictionary(const char *path, struct error *error) {
    AUTO_BUFFER text = {0};
    if (!read_text(path, SMALL_FILE_BYTES, &text, error))
        return false;
    g_auto(GStrv) lines = g_strsplit_set(buffer_text(&text), "\n", 0);
    for (char **line = lines; *line; line++) {
        if (!*g_strstrip(*line) || **line == '#')
            continue;
        const char *first = strchr(*line, '"');
        const char *last = *line + strlen(*line) - 1;
        words = grow(words, word_count, sizeof *words);
        words[word_count] = (struct buffer){0};
        if (!first || *last != '"' || !read_word(first + 1, last, &words[word_count]))
            return fail(
                error,
                "%s:%td: expected a word in quotes, as in name=\"word\", whose only escapes "
                "are \\\\, \\\" and \\xHH",
                path, line - lines + 1);
        word_count++;
    }
    return word_count > 0 || fail(error, "%s: the dictionary has no words", path);
}

bool put_word(struct rng *rng, void *input) {
    struct choice *buffer =
        word_count > 0 && rng_one_in(rng, 3) ? any_choice(rng, input, CHOICE_BYTES) : NULL;
    if (!buffer)
        return false;
    const struct buffer *word = &words[rng_below(rng, (int)word_count)];
    const size_t size = (size_t)buffer->value;
    const size_t at = rng_one_in(rng, 4) ? 0 : (size_t)rng_below(rng, (int)size + 1);
    const size_t replaced = rng_one_in(rng, 2) ? min_size(word->length, size - at) : 0;
    return splice_bytes(input, buffer, at, replaced, word->length) &&
           memcpy(bytes_of(buffer) + at, word->data, word->length);
}

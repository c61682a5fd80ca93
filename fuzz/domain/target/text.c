/* A case as text: one `name = value` a line. Bytes are in quotes, with \xHH for all but ASCII. */
#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "domain/target/target.h"

#define ALIGNMENT "@alignment"

static void add_real(double real, struct buffer *text) {
    const double plain_below = 1e15;
    const int whole_digits =
        fabs(real) >= 1 && fabs(real) < plain_below ? 1 + (int)log10(fabs(real)) : 0;
    g_autofree char *digits = format_text("%.*g", max_int(digits_of(real), whole_digits), real);
    buffer_format(text, strpbrk(digits, ".en") ? "%s" : "%s.0", digits);
}

/* After \xHH a hex digit is spelt out too, so that C reads the text alike. */
static void add_bytes(const struct choice *draw, struct buffer *text) {
    bool follows_escape = false;
    buffer_add_char(text, '"');
    for (const uint8_t *at = bytes_of(draw); at < bytes_of(draw) + draw->value; at++) {
        follows_escape = !g_ascii_isprint(*at) || strchr("\"\\?", *at) ||
                         (follows_escape && g_ascii_isxdigit(*at));
        if (follows_escape)
            buffer_add(
                text,
                (char[]){'\\', 'x', "0123456789abcdef"[*at >> 4], "0123456789abcdef"[*at & 15]}, 4);
        else
            buffer_add_char(text, (char)*at);
    }
    buffer_add_char(text, '"');
}

void add_draw_value(const struct choice *draw, struct buffer *text) {
    if (draw->kind == CHOICE_BYTES)
        add_bytes(draw, text);
    else if (draw->kind == CHOICE_REAL)
        add_real(draw->real, text);
    else if (draw->kind == CHOICE_MORE)
        buffer_add_text(text, draw->value ? "true" : "false");
    else
        buffer_format(text, "%" PRId64, draw->value);
}

void print_draws(const struct problem *problem, const void *input, struct buffer *text) {
    (void)problem;
    const struct drawn_case *drawn = input;
    if (drawn->alignment)
        buffer_format(text, ALIGNMENT " = %" PRIu32 "\n", drawn->alignment);
    FOR_CHOICES (draw, drawn) {
        buffer_format(text, "%s = ", choice_name(draw));
        add_draw_value(draw, text);
        buffer_add_char(text, '\n');
    }
}

static bool read_bytes(const char *value, struct choice *draw, size_t room) {
    draw->kind = CHOICE_BYTES;
    for (value++; *value && *value != '"' && (size_t)draw->value < room; draw->value++) {
        const bool is_escape = *value == '\\';
        if (is_escape &&
            !(value[1] == 'x' && g_ascii_isxdigit(value[2]) && g_ascii_isxdigit(value[3])))
            return false;
        bytes_of(draw)[draw->value] = (uint8_t)(is_escape ? 16 * g_ascii_xdigit_value(value[2]) +
                                                                g_ascii_xdigit_value(value[3])
                                                          : *value);
        value += is_escape ? 4 : 1;
    }
    return strcmp(value, "\"") == 0;
}

static bool read_value(const char *value, struct choice *draw, size_t room) {
    char *end = NULL;
    if (*value == '"')
        return read_bytes(value, draw, room);
    if (strcmp(value, "true") == 0 || strcmp(value, "false") == 0) {
        draw->kind = CHOICE_MORE;
        draw->site = 0;
        draw->value = *value == 't';
        return true;
    }
    errno = 0;
    draw->value = strtoll(value, &end, strstr(value, "0x") ? 16 : 10);
    if (!*end)
        return end > value && errno == 0;
    draw->kind = CHOICE_REAL;
    draw->real = g_ascii_strtod(value, &end);
    return !*end;
}

static bool read_line(char *line, struct drawn_case *input) {
    struct choice *draw = choices_end(input);
    const size_t used = drawn_bytes(input) + sizeof *draw + padded(NAME_BYTES) + 8;
    char *equals = strchr(line, '=');
    if (!equals || used > DRAWN_BYTES)
        return false;
    *equals = '\0';
    start_choice(draw, CHOICE_INTEGER, g_strstrip(line));
    if (!*line || !read_value(g_strstrip(equals + 1), draw, DRAWN_BYTES - used))
        return false;
    if (strcmp(choice_name(draw), ALIGNMENT) != 0) {
        input->choices.end = (uint32_t)bytes_between(input, choice_after(draw));
        return true;
    }
    input->alignment = (uint32_t)draw->value;
    return draw->kind == CHOICE_INTEGER && draw->value >= 0 && draw->value < 1 << 24;
}

/* What libFuzzer saves for such a target is just its bytes. */
static bool read_raw(const char *bytes, size_t size, struct drawn_case *input) {
    struct choice *data = NULL;
    start_choice(choices_end(input), CHOICE_INTEGER, "size");
    start_choice(data = choice_after(choices_end(input)), CHOICE_BYTES, "data");
    input->choices.end = (uint32_t)bytes_between(input, choice_after(data));
    return splice_bytes(input, data, 0, 0, size) && memcpy(bytes_of(data), bytes, size);
}

bool read_draws(const struct problem *problem, const char *bytes, size_t size, const char *source,
                void *input, struct error *error) {
    const bool is_raw = target_of(problem) && !target_of(problem)->file;
    AUTO_BUFFER text = {0};
    decode_text(bytes, size, &text);
    g_auto(GStrv) lines = g_strsplit(text.data, "\n", 0);
    *(struct drawn_case *)input = empty_case(0, 0);
    if (is_raw && !g_regex_match_simple("^(" ALIGNMENT ".*\n)?size *= *\\d+\\s+data *=", text.data,
                                        G_REGEX_RAW, 0))
        return read_raw(bytes, size, input) ||
               fail(error, "%s: it has over %d bytes", source, MAX_GROWN_BYTES);
    if (strlen(text.data) < text.length)
        return fail(error, "%s: it is not text", source);
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line) && !read_line(*line, input))
            return fail(error,
                        "%s:%td: expected NAME = VALUE, with a number, true, false, or up to %d "
                        "bytes in quotes",
                        source, line - lines + 1, MAX_GROWN_BYTES);
    return true;
}

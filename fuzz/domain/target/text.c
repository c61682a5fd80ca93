/* A case as text: one `name = value` a line. Bytes are in quotes, with \xHH for all but ASCII, and
 * a row of an array is in braces. */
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
        buffer_format(text, draw->traits & TRAIT_UNSIGNED ? "%" PRIu64 : "%" PRId64, draw->value);
}

static bool is_followed(const struct drawn_case *drawn, const struct choice *draw) {
    const struct choice *next = choice_after(draw);
    return next < choices_end(drawn) && (next->traits & TRAIT_FOLLOWS) && next->site == draw->site;
}

void print_draws(const struct problem *problem, const void *input, struct buffer *text) {
    (void)problem;
    const struct drawn_case *drawn = input;
    if (drawn->alignment)
        buffer_format(text, ALIGNMENT " = %" PRIu32 "\n", drawn->alignment);
    for (const struct choice *draw = first_choice(drawn); draw < choices_end(drawn);
         draw = choice_after(draw)) {
        if (starts_run(draw)) {
            buffer_add_text(text, RUN_MARK "\n");
            continue;
        }
        const bool is_row = is_followed(drawn, draw);
        buffer_format(text, "%s = %s", choice_name(draw), is_row ? "{" : "");
        add_draw_value(draw, text);
        while (is_followed(drawn, draw)) {
            buffer_add_text(text, ", ");
            add_draw_value(draw = choice_after(draw), text);
        }
        buffer_add_text(text, is_row ? "}\n" : "\n");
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
    const int base = strstr(value, "0x") ? 16 : 10;
    draw->value = *value == '-' ? strtoll(value, &end, base) : (int64_t)strtoull(value, &end, base);
    if (!*end) {
        draw->traits = *value != '-' && draw->value < 0 ? TRAIT_UNSIGNED : 0;
        return end > value && errno == 0;
    }
    draw->kind = CHOICE_REAL;
    draw->real = g_ascii_strtod(value, &end);
    return !*end;
}

/* Returns NULL if the value is none, or there is no room. */
static struct choice *read_draw(const char *name, char *value, struct drawn_case *input) {
    struct choice *draw = choices_end(input);
    const size_t used = drawn_bytes(input) + sizeof *draw + padded(NAME_BYTES) + 8;
    if (used > DRAWN_BYTES)
        return NULL;
    start_choice(draw, CHOICE_INTEGER, name);
    if (!read_value(g_strstrip(value), draw, DRAWN_BYTES - used))
        return NULL;
    input->choices.end = (uint32_t)bytes_between(input, choice_after(draw));
    return draw;
}

static bool read_row(const char *name, char *values, struct drawn_case *input) {
    for (unsigned follows = 0; values; follows = TRAIT_FOLLOWS) {
        struct choice *element = read_draw(name, strsep(&values, ","), input);
        if (!element || element->kind > CHOICE_REAL)
            return false;
        element->traits |= (uint8_t)follows;
    }
    return true;
}

static bool read_line(char *line, struct drawn_case *input) {
    if (strcmp(line, RUN_MARK) == 0)
        return (has_earlier_runs(input) || choices_end(input) == first_choice(input)) &&
               add_run(input, NULL);
    char *name = g_strstrip(strsep(&line, "="));
    if (!line || !*name)
        return false;
    if (*g_strstrip(line) == '{' && has_suffix(line, "}")) {
        line[strlen(line) - 1] = '\0';
        return read_row(name, line + 1, input);
    }
    const struct choice *draw = read_draw(name, line, input);
    if (!draw || strcmp(name, ALIGNMENT) != 0)
        return draw != NULL;
    input->choices.end = (uint32_t)bytes_between(input, draw);
    input->alignment = (uint32_t)draw->value;
    return draw->kind == CHOICE_INTEGER && draw->value >= 0 && draw->value < 1 << 24;
}

bool make_raw(const void *bytes, size_t size, struct drawn_case *input) {
    struct choice *data = NULL;
    *input = empty_case(0, 0);
    start_choice(choices_end(input), CHOICE_INTEGER, "size");
    start_choice(data = choice_after(choices_end(input)), CHOICE_BYTES, "data");
    input->choices.end = (uint32_t)bytes_between(input, choice_after(data));
    return size <= MAX_RAW_BYTES && splice_bytes(input, data, 0, 0, size) &&
           memcpy(bytes_of(data), bytes, size);
}

bool read_draws(const struct problem *problem, const char *bytes, size_t size, const char *source,
                void *input, struct error *error) {
    AUTO_BUFFER text = {0};
    decode_text(bytes, size, &text);
    g_auto(GStrv) lines = g_strsplit_set(text.data, "\n", 0);
    struct drawn_case *drawn = input;
    *drawn = empty_case(0, 0);
    /* What libFuzzer saves for such a target is just its bytes. */
    const bool is_bare =
        is_raw_target(problem) &&
        !g_regex_match_simple("^(" ALIGNMENT ".*\n)?(" RUN_MARK "\\s+)?size *= *\\d+\\s+data *=",
                              text.data, G_REGEX_RAW, 0);
    if (is_bare && !make_raw(bytes, size, drawn))
        return fail(error, "%s: it has over %d bytes", source, MAX_RAW_BYTES);
    drawn->has_mutator = has_own_mutator(problem);
    if (is_bare)
        return true;
    if (strlen(text.data) < text.length)
        return fail(error, "%s: it is not text", source);
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line) && !read_line(*line, input))
            return fail(error,
                        "%s:%td: expected NAME = VALUE, with a number, numbers in braces, true, "
                        "false, or up to %d bytes in quotes",
                        source, line - lines + 1, MAX_GROWN_BYTES);
    return true;
}

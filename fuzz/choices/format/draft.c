#include "choices/format/draft.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_STEPS = 8,
    MAX_WIDTH = 12,
    MAX_KINDS = 8,
    PLACES = MAX_STEPS * MAX_WIDTH,
    MAX_TRIES = 200000
};

/* A number on a plain line, by its place, and a little more or less. Place 0 is none. */
struct amount {
    int place, offset;
};

/* The tokens that have stood in one place. */
struct column {
    bool has_text;
    double low, high;
    int digits, longest;
    bool characters[128];
    bool is_not_as_long[PLACES]; /* as the number in that place */
};

struct step {
    struct amount times;
    enum shape { PLAIN, ROW, COUNTED_ROW, BY_KIND } shape;
    struct amount width; /* a plain line's is only an offset */
    const char *kinds[MAX_KINDS];
    int kind_widths[MAX_KINDS];
};

struct layout {
    struct step steps[MAX_STEPS]; /* the first is the count of tests, if there is one */
    int step_count;
    enum { ONCE, COUNTED, TO_LAST_LINE, TO_THE_END, REPEATS } repeat;
    GPtrArray *samples; /* of arrays of lines, which are vectors of tokens */
    int64_t numbers[PLACES];
    struct column (*columns)[MAX_KINDS][MAX_WIDTH]; /* by step; NULL during the search */
    int tries;
};

static void observe(const struct layout *layout, struct column *column, const char *token) {
    const int length = (int)strlen(token);
    const bool is_number =
        g_regex_match_simple("^-?(0|[1-9]\\d{0,17})(\\.\\d{1,9})?$", token, G_REGEX_RAW, 0);
    const double value = is_number ? strtod(token, NULL) : 0;
    const char *point = is_number ? strchr(token, '.') : NULL;
    column->has_text |= !is_number;
    column->digits = max_int(column->digits, point ? (int)strlen(point + 1) : 0);
    column->low = column->longest ? fmin(column->low, value) : value;
    column->high = fmax(column->high, fabs(value));
    column->longest = max_int(column->longest, length);
    for (int i = 0; i < length; i++)
        column->characters[g_ascii_isgraph(token[i]) ? token[i] : '?'] = true;
    for (int place = 0; place < PLACES; place++)
        column->is_not_as_long[place] |= layout->numbers[place] != length;
}

static int64_t count_in(const char *token) {
    guint64 count = 0;
    return g_ascii_string_to_unsigned(token, 10, 0, INT32_MAX, &count, NULL) ? (int64_t)count : -2;
}

static int kind_of(struct step *step, char **tokens) {
    int kind = 0;
    while (kind < MAX_KINDS && step->kinds[kind] && strcmp(step->kinds[kind], *tokens) != 0)
        kind++;
    if (kind < MAX_KINDS && !step->kinds[kind]) {
        step->kinds[kind] = *tokens;
        step->kind_widths[kind] = (int)g_strv_length(tokens);
    }
    return kind;
}

static bool fits_line(struct layout *layout, int index, char **tokens) {
    struct step *step = &layout->steps[index];
    const int width = (int)g_strv_length(tokens);
    const int kind = step->shape == BY_KIND ? kind_of(step, tokens) : 0;
    const bool is_row = step->shape == ROW || step->shape == COUNTED_ROW;
    if (kind == MAX_KINDS || (!is_row && width > MAX_WIDTH) ||
        width != (step->shape == BY_KIND ? step->kind_widths[kind]
                  : step->shape == COUNTED_ROW
                      ? count_in(*tokens) + 1
                      : layout->numbers[step->width.place] + step->width.offset))
        return false;
    for (int i = 0; layout->columns && i < width; i++)
        observe(layout, &layout->columns[index][kind][is_row ? step->shape == ROW || i > 0 : i],
                tokens[i]);
    for (int i = 0; step->shape == PLAIN && !step->times.place && i < width; i++)
        layout->numbers[index * MAX_WIDTH + i] = count_in(tokens[i]);
    return true;
}

static bool fits_steps(struct layout *layout, const GPtrArray *lines, guint *at) {
    memset(layout->numbers, 0, sizeof layout->numbers);
    for (int i = 1; i < layout->step_count; i++) {
        const struct amount times = layout->steps[i].times;
        int64_t left = times.place ? layout->numbers[times.place] + times.offset : 1;
        for (; left > 0; left--)
            if (*at == lines->len || !fits_line(layout, i, lines->pdata[(*at)++]))
                return false;
        if (left < 0)
            return false;
    }
    return true;
}

static char *last_line(const GPtrArray *lines) {
    return g_strjoinv(" ", lines->pdata[lines->len - 1]);
}

static bool fits_sample(struct layout *layout, const GPtrArray *lines, bool is_whole) {
    g_autofree char *last = last_line(lines);
    g_autofree char *usual_last = last_line(*layout->samples->pdata);
    char **first = *lines->pdata;
    guint at = layout->repeat == COUNTED;
    const guint end = lines->len - (layout->repeat == TO_LAST_LINE);
    int64_t tests = layout->repeat == COUNTED ? count_in(*first) : 1;
    if (tests < 1 || (layout->repeat == COUNTED && first[1]) ||
        (layout->repeat == TO_LAST_LINE &&
         (strcmp(last, usual_last) != 0 ||
          !g_regex_match_simple("^((0|-1|[#*.]|END) ?)+$", last, G_REGEX_RAW | G_REGEX_CASELESS,
                                0))))
        return false;
    if (!is_whole)
        return fits_steps(layout, lines, &at);
    for (; layout->repeat > COUNTED ? at < end : tests > 0; tests--)
        if (!fits_steps(layout, lines, &at))
            return false;
    return at == end;
}

/* All of each sample, or only its start. */
static bool fits(struct layout *layout, bool is_whole) {
    for (int i = 1; i < layout->step_count; i++)
        memset(layout->steps[i].kinds, 0, sizeof layout->steps[i].kinds);
    for (guint i = 0; i < layout->samples->len; i++)
        if (!fits_sample(layout, layout->samples->pdata[i], is_whole))
            return false;
    return true;
}

static int list_amounts(const struct layout *layout, struct amount *amounts) {
    static const int offsets[] = {0, -1, 1};
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(offsets); i++)
        for (int step = layout->step_count - 1; step > 0; step--)
            for (int column = 0;
                 layout->steps[step].shape == PLAIN && !layout->steps[step].times.place &&
                 column < layout->steps[step].width.offset;
                 column++)
                amounts[count++] = (struct amount){step * MAX_WIDTH + column, offsets[i]};
    return count;
}

static bool search(struct layout *layout, int steps_left);

static bool try_step(struct layout *layout, struct step step, int steps_left) {
    layout->steps[layout->step_count++] = step;
    if (layout->tries++ < MAX_TRIES &&
        (steps_left == 1 ? fits(layout, true)
                         : fits(layout, false) && search(layout, steps_left - 1)))
        return true;
    layout->step_count--;
    return false;
}

/* Where several fit, a short line is likelier to be plain, and a longer one to be a row. */
static bool try_shapes(struct layout *layout, struct amount times, int steps_left) {
    enum { SHORT_LINE = 2 };
    struct amount amounts[3 * PLACES];
    const int count = list_amounts(layout, amounts);
    for (int width = 1; width <= MAX_WIDTH; width++) {
        for (int i = 0; width == SHORT_LINE + 1 && i < count; i++)
            if (try_step(layout, (struct step){times, ROW, amounts[i]}, steps_left))
                return true;
        if (try_step(layout, (struct step){times, PLAIN, {0, width}}, steps_left))
            return true;
    }
    return try_step(layout, (struct step){times, COUNTED_ROW}, steps_left) ||
           (times.place && steps_left > 1 && /* it fits much by chance, so it counts twice */
            try_step(layout, (struct step){times, BY_KIND}, steps_left - 1));
}

static bool search(struct layout *layout, int steps_left) {
    struct amount amounts[3 * PLACES];
    const int count = list_amounts(layout, amounts);
    if (try_shapes(layout, (struct amount){0}, steps_left))
        return true;
    for (int i = 0; i < count; i++)
        if (try_shapes(layout, amounts[i], steps_left))
            return true;
    return false;
}

/* Lines to the end fit almost anything, so they count as more steps. */
static bool find_layout(struct layout *layout) {
    static const int costs[REPEATS] = {[COUNTED] = 1, [TO_LAST_LINE] = 1, [TO_THE_END] = 4};
    for (int cost = 1; cost < MAX_STEPS; cost++)
        for (layout->repeat = ONCE; layout->repeat < REPEATS; layout->repeat++)
            if (cost > costs[layout->repeat] && search(layout, cost - costs[layout->repeat]))
                return true;
    return false;
}

/* a, b, c and so on for the first line, and with its number for later ones. */
static void add_name(struct buffer *draft, struct amount amount) {
    buffer_format(draft, amount.place < 2 * MAX_WIDTH ? "%c" : "%c%d",
                  'a' + amount.place % MAX_WIDTH, amount.place / MAX_WIDTH);
    if (amount.offset)
        buffer_format(draft, "%+d", amount.offset);
}

static void add_pattern(struct buffer *draft, const struct column *column, int length_place) {
    static const char *const classes[] = {"az", "AZ", "09"};
    bool is_listed[128] = {0};
    buffer_add_text(draft, "/[");
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        int seen = 0;
        for (int c = (int)classes[i][0]; c <= classes[i][1]; c++)
            seen += column->characters[c];
        if (seen <= 4)
            continue;
        buffer_format(draft, "%c-%c", classes[i][0], classes[i][1]);
        memset(&is_listed[(int)classes[i][0]], true, (size_t)(classes[i][1] - classes[i][0]) + 1);
    }
    for (int c = 0; c < 128; c++)
        if (column->characters[c] && !is_listed[c])
            buffer_format(draft, strchr("\\]-^()|", c) ? "\\%c" : "%c", c);
    buffer_add_text(draft, "]{");
    if (length_place)
        add_name(draft, (struct amount){length_place});
    else
        buffer_format(draft, column->longest > 1 ? "1,%.0f" : "1",
                      pow(10, ceil(log10(column->longest))));
    buffer_add_text(draft, "}/");
}

static void add_bounds(struct buffer *draft, const struct column *column) {
    int length_place = PLACES - 1;
    while (length_place > 0 && column->is_not_as_long[length_place])
        length_place--;
    const double high = pow(10, ceil(log10(fmax(column->high, 100))));
    if (column->longest > 0 && (column->has_text || (length_place && column->longest > 2)))
        add_pattern(draft, column, length_place);
    else
        buffer_format(draft, "%.*f..%.*f", column->digits,
                      column->low < 0 ? -high : column->low >= 1, column->digits, high);
}

static void add_values(struct buffer *draft, const struct column *columns, int step, int first,
                       int end) {
    for (int i = first; i < end; i++) {
        buffer_add_text(draft, i > first ? " " : "");
        add_name(draft, (struct amount){step * MAX_WIDTH + i});
        buffer_add_char(draft, ':');
        add_bounds(draft, &columns[i]);
    }
}

static void add_kinds(struct buffer *draft, const struct layout *layout, int index) {
    const struct step *step = &layout->steps[index];
    for (int kind = 0; kind < MAX_KINDS && step->kinds[kind]; kind++)
        buffer_format(draft, "%s\"%s\"", kind ? "|" : "kind:", step->kinds[kind]);
    for (int kind = 0; kind < MAX_KINDS && step->kinds[kind]; kind++) {
        if (step->kind_widths[kind] == 1)
            continue;
        buffer_format(draft, " if kind == \"%s\" { ", step->kinds[kind]);
        add_values(draft, layout->columns[index][kind], index, 1, step->kind_widths[kind]);
        buffer_add_text(draft, " }");
    }
}

static void add_step(struct buffer *draft, const struct layout *layout, int index) {
    const struct step *step = &layout->steps[index];
    const struct column *columns = layout->columns[index][0];
    buffer_add_text(draft, layout->repeat == ONCE ? "" : "    ");
    if (step->times.place) {
        add_name(draft, step->times);
        buffer_add_text(draft, " times { ");
    }
    if (step->shape == BY_KIND)
        add_kinds(draft, layout, index);
    else if (step->shape != ROW)
        add_values(draft, columns, index, 0, step->shape == PLAIN ? step->width.offset : 1);
    if (step->shape == ROW || step->shape == COUNTED_ROW) {
        buffer_format(draft, "%srow%d[", step->shape == ROW ? "" : " ", index);
        add_name(draft, step->shape == ROW ? step->width : (struct amount){index * MAX_WIDTH});
        buffer_add_text(draft, "]:");
        add_bounds(draft, &columns[1]);
    }
    buffer_add_text(draft, step->times.place ? " }\n" : "\n");
}

static GPtrArray *lines_of(const char *text) {
    GPtrArray *lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_auto(GStrv) texts = g_strsplit(text, "\n", 0);
    for (char **line = texts; *line; line++)
        if (*g_strstrip(*line))
            g_ptr_array_add(lines, g_regex_split_simple("[ \t]+", *line, G_REGEX_RAW, 0));
    return lines;
}

bool draft_format(const struct strings *texts, struct buffer *draft) {
    g_autoptr(GPtrArray) samples =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    struct layout layout = {.step_count = 1, .samples = samples};
    for (size_t i = 0; i < texts->count; i++)
        if (texts->items[i][strspn(texts->items[i], " \t\n\v\f\r")])
            g_ptr_array_add(samples, lines_of(texts->items[i]));
    if (samples->len == 0 || !find_layout(&layout))
        return false;
    layout.columns = allocate(MAX_STEPS * sizeof *layout.columns);
    fits(&layout, true);
    buffer_add_text(
        draft,
        "draft  # Guessed from samples. Correct it by the statement, and delete this line.\n");
    if (layout.repeat == COUNTED)
        buffer_add_text(draft, "tests:1..1e4\ntests times {\n");
    else if (layout.repeat != ONCE)
        buffer_add_text(draft, "1..1e4 times {\n");
    for (int i = 1; i < layout.step_count; i++)
        add_step(draft, &layout, i);
    g_autofree char *last = last_line(*samples->pdata);
    if (layout.repeat != ONCE)
        buffer_format(draft, layout.repeat == TO_LAST_LINE ? "} until \"%s\"\n" : "}\n", last);
    free(layout.columns);
    return true;
}

/* Writes a layout as a format. */
#include "domain/format/draft.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "domain/format/layout.h"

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
            buffer_format(draft, strchr("\\]-^()|/[{}", c) ? "\\%c" : "%c", c);
    buffer_add_text(draft, "]{");
    if (length_place)
        add_name(draft, (struct amount){.place = length_place});
    else if (column->is_probed)
        buffer_format(draft, "%" PRId64 ",%" PRId64, column->least, column->most);
    else
        buffer_format(draft, column->longest > 1 ? "1,%.0f" : "1",
                      pow(10, ceil(log10(column->longest))));
    buffer_add_text(draft, "}/");
}

static void add_bounds(struct buffer *draft, const struct column *column) {
    const int length_place = place_of_length(column);
    const double high = pow(10, ceil(log10(fmax(column->high, 100))));
    if (column->is_one_of_words) {
        for (int i = 0; column->words[i]; i++)
            buffer_format(draft, "%s\"%s\"", i ? "|" : "", column->words[i]);
    } else if (holds_text(column)) {
        add_pattern(draft, column, length_place);
    } else if (column->is_probed) {
        buffer_format(draft, "%" PRId64 "..", column->least);
        if (column->most_by_name.place)
            add_name(draft, column->most_by_name);
        else
            buffer_format(draft, "%" PRId64, column->most);
    } else {
        buffer_format(draft, "%.*f..%.*f", column->digits,
                      column->low < 0 ? -high : column->low >= 1, column->digits, high);
    }
}

static void add_values(struct buffer *draft, const struct column *columns, int step, int first,
                       int end) {
    for (int i = first; i < end; i++) {
        buffer_add_text(draft, i > first ? " " : "");
        add_name(draft, (struct amount){.place = step * MAX_WIDTH + i});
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
    if (step->times.offset == -1 && step->shape == PLAIN && step->width.offset >= 2 &&
        !step->is_no_tree) {
        buffer_add_text(draft, "tree(");
        add_name(draft, (struct amount){.place = step->times.place});
        buffer_add_text(draft, step->width.offset > 2 ? ") " : ")");
        add_values(draft, columns, index, 2, step->width.offset);
        buffer_add_char(draft, '\n');
        return;
    }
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
        add_name(draft,
                 step->shape == ROW ? step->width : (struct amount){.place = index * MAX_WIDTH});
        buffer_add_text(draft, "]:");
        add_bounds(draft, &columns[1]);
    }
    buffer_add_text(draft, step->times.place ? " }\n" : "\n");
}

static GPtrArray *lines_of(const char *text) {
    GPtrArray *lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_auto(GStrv) texts = g_strsplit_set(text, "\n", 0);
    for (char **line = texts; *line; line++)
        if (*g_strstrip(*line))
            g_ptr_array_add(lines, g_regex_split_simple("[ \t]+", *line, G_REGEX_RAW, 0));
    return lines;
}

bool draft_format(const struct strings *texts, const struct judge *judge, struct buffer *draft) {
    g_autoptr(GPtrArray) samples =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    struct layout layout = {.step_count = 1, .samples = samples};
    for (size_t i = 0; i < texts->count; i++)
        if (texts->items[i][strspn(texts->items[i], " \t\n\v\f\r")])
            g_ptr_array_add(samples, lines_of(texts->items[i]));
    if (samples->len == 0 || !find_layout(&layout))
        return false;
    if (judge)
        probe_columns(&layout, judge);
    else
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

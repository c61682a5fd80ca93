/* Finds the layout with the fewest steps that all the samples fit. */
#include "domain/format/layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void note_occurrence(const struct layout *layout, struct column *column, char **token,
                            double value) {
    int word = 0;
    while (word < MAX_WORDS && column->words[word] && strcmp(column->words[word], *token) != 0)
        word++;
    column->words[word] = *token;
    if (layout->sample >= PROBED_SAMPLES)
        return;
    struct occurrence *last = &column->lasts[layout->sample];
    last->largest = last->token ? fmax(last->largest, value) : value;
    last->token = token;
    memcpy(last->numbers, layout->numbers, sizeof last->numbers);
    if (!column->firsts[layout->sample].token)
        column->firsts[layout->sample] = *last;
}

enum { MAX_DIGITS = 9 };

static void observe(const struct layout *layout, struct column *column, char **slot) {
    const char *token = *slot;
    const int length = (int)strlen(token);
    const bool is_number =
        g_regex_match_simple("^-?(0|[1-9]\\d{0,17}|10{18})(\\.\\d+)?$", token, G_REGEX_RAW, 0);
    const double value = is_number ? strtod(token, NULL) : 0;
    const char *point = is_number ? strchr(token, '.') : NULL;
    column->has_text |= !is_number;
    column->digits =
        max_int(column->digits, point ? min_int((int)strlen(point + 1), MAX_DIGITS) : 0);
    column->low = column->longest ? fmin(column->low, value) : value;
    column->high = fmax(column->high, fabs(value));
    column->longest = max_int(column->longest, length);
    for (int i = 0; i < length; i++)
        column->characters[g_ascii_isgraph(token[i]) ? token[i] : '?'] = true;
    for (int place = 0; place < PLACES; place++) {
        column->is_not_as_long[place] |= layout->numbers[place] != length;
        column->exceeds[place] |= value > (double)layout->numbers[place];
    }
    note_occurrence(layout, column, slot, value);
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
    if (kind == MAX_KINDS || (!is_row && width > MAX_WIDTH))
        return false;
    if (step->shape == BY_KIND && width != step->kind_widths[kind])
        return false;
    if (step->shape != BY_KIND &&
        width != (step->shape == COUNTED_ROW
                      ? count_in(*tokens) + 1
                      : layout->numbers[step->width.place] + step->width.offset))
        return false;
    const bool gives_numbers = step->shape == PLAIN && !step->times.place;
    for (int i = 0; (layout->columns || gives_numbers) && i < width; i++) {
        if (layout->columns)
            observe(layout, &layout->columns[index][kind][is_row ? step->shape == ROW || i > 0 : i],
                    &tokens[i]);
        if (gives_numbers)
            layout->numbers[index * MAX_WIDTH + i] = count_in(tokens[i]);
    }
    return true;
}

/* Whether the `edges` lines from `first` on join one vertex more than that. */
static bool make_a_tree(char **const *first, int64_t edges) {
    g_autofree int64_t *leaders = allocate((size_t)(edges + 2) * sizeof *leaders);
    for (char **const *line = first; line < first + edges; line++) {
        int64_t ends[2];
        for (int side = 0; side < 2; side++) {
            ends[side] = (*line)[side] ? count_in((*line)[side]) : 0;
            if (ends[side] < 1 || ends[side] > edges + 1)
                return false;
            while (leaders[ends[side]])
                ends[side] = leaders[ends[side]];
        }
        if (ends[0] == ends[1])
            return false;
        leaders[ends[0]] = ends[1];
    }
    return true;
}

static bool fits_steps(struct layout *layout, const GPtrArray *lines, guint *at) {
    memset(layout->numbers, 0, sizeof layout->numbers);
    for (int i = 1; i < layout->step_count; i++) {
        const struct amount times = layout->steps[i].times;
        int64_t left = times.place ? layout->numbers[times.place] + times.offset : 1;
        if (layout->columns && left > 0)
            layout->steps[i].is_no_tree |= !make_a_tree((char ***)lines->pdata + *at, left);
        for (; left > 0; left--)
            if (*at == lines->len || !fits_line(layout, i, lines->pdata[(*at)++]))
                return false;
        if (left < 0)
            return false;
    }
    return true;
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
    for (layout->sample = 0; layout->sample < layout->samples->len; layout->sample++)
        if (!fits_sample(layout, layout->samples->pdata[layout->sample], is_whole))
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
                amounts[count++] =
                    (struct amount){.place = step * MAX_WIDTH + column, .offset = offsets[i]};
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
            if (try_step(layout, (struct step){.times = times, .shape = ROW, .width = amounts[i]},
                         steps_left))
                return true;
        if (try_step(layout,
                     (struct step){
                         .times = times, .shape = PLAIN, .width = {.place = 0, .offset = width}},
                     steps_left))
            return true;
    }
    return try_step(layout, (struct step){.times = times, .shape = COUNTED_ROW}, steps_left) ||
           (times.place && steps_left > 1 && /* it fits much by chance, so it counts twice */
            try_step(layout, (struct step){.times = times, .shape = BY_KIND}, steps_left - 1));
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
bool find_layout(struct layout *layout) {
    static const int costs[REPEATS] = {[COUNTED] = 1, [TO_LAST_LINE] = 1, [TO_THE_END] = 4};
    for (int cost = 1; cost < MAX_STEPS; cost++)
        for (layout->repeat = ONCE; layout->repeat < REPEATS; layout->repeat++)
            if (cost > costs[layout->repeat] && search(layout, cost - costs[layout->repeat])) {
                layout->columns = allocate(MAX_STEPS * sizeof *layout->columns);
                return fits(layout, true);
            }
    return false;
}

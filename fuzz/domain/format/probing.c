/* Finds a column's bounds by changing one of its tokens in a sample, and asking a validator. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "domain/format/layout.h"

enum { LARGEST_COUNT = 1000000, LONGEST_TEXT = 1000000, NEIGHBOURS = 10 };
static const int64_t LARGEST_NUMBER = 1000000000000000000;

struct probe {
    const struct judge *judge;
    const GPtrArray *lines;
    char **token;
    bool is_text;
    uint64_t out_of_range; /* for a count: the objection to one that is; else 0 */
};

static uint64_t objection_to(const struct probe *probe, char *token) {
    char *original = *probe->token;
    AUTO_BUFFER text = {0};
    *probe->token = token;
    for (guint i = 0; i < probe->lines->len; i++) {
        g_autofree char *line = g_strjoinv(" ", probe->lines->pdata[i]);
        buffer_format(&text, "%s\n", line);
    }
    *probe->token = original;
    return probe->judge->objection(&text, probe->judge->context);
}

static bool accepts_token(const struct probe *probe, char *token) {
    if (seconds_now() > probe->judge->deadline)
        return false;
    const uint64_t objection = objection_to(probe, token);
    return !objection || (probe->out_of_range && objection != probe->out_of_range);
}

/* A text is cut, or goes on with its last character. */
static bool accepts_amount(const struct probe *probe, int64_t amount) {
    const size_t length = strlen(*probe->token);
    if (probe->is_text && amount < 1)
        return false;
    g_autofree char *token = probe->is_text
                                 ? g_strnfill((size_t)amount, (*probe->token)[length - 1])
                                 : format_text("%" PRId64, amount);
    if (probe->is_text)
        memcpy(token, *probe->token, min_size(length, (size_t)amount));
    return accepts_token(probe, token);
}

/* The last that is accepted, going from `good` in steps. */
static int64_t bisect(const struct probe *probe, int sign, int64_t good, int64_t bad,
                      int64_t step) {
    while (bad - good >= 2 * step) {
        const int64_t middle = good + (bad - good) / step / 2 * step;
        *(accepts_amount(probe, sign * middle) ? &good : &bad) = middle;
    }
    return good;
}

/* How far the amount can go up, or with a sign of -1, down. Its neighbours may be taken by others.
 */
static int64_t farthest(const struct probe *probe, int sign) {
    const int64_t largest = probe->out_of_range ? LARGEST_COUNT : LARGEST_NUMBER;
    const int64_t limit = probe->is_text ? LONGEST_TEXT : largest;
    const int64_t start =
        sign * (probe->is_text ? (int64_t)strlen(*probe->token) : strtoll(*probe->token, NULL, 10));
    int64_t good = limit;
    while (good > 0 && good > start && !accepts_amount(probe, sign * good))
        good /= 10;
    if (good == limit)
        return sign * good;
    if (good <= start || (good == 0 && !accepts_amount(probe, 0))) {
        good = start < -1 && accepts_amount(probe, -sign) ? -1 : start;
        for (int64_t near = good + 1, last = good + NEIGHBOURS; near <= last; near++)
            good = accepts_amount(probe, sign * near) ? near : good;
    }
    if (!accepts_amount(probe, sign * (good + 1)))
        return sign * good;
    /* Most bounds have one digit that is not 0. */
    const int64_t bad = good < 0 ? 0 : MIN(10 * good + NEIGHBOURS, limit);
    const int64_t round = good < 10 ? good : bisect(probe, sign, good, bad, good);
    return sign * (accepts_amount(probe, sign * (round + 1))
                       ? bisect(probe, sign, round + 1, bad, 1)
                       : round);
}

static void probe_characters(const struct probe *probe, struct column *column) {
    g_autofree char *token = g_strdup(*probe->token);
    bool seen[sizeof column->characters];
    int others = 0;
    memcpy(seen, column->characters, sizeof seen);
    for (int character = '!'; character <= '~'; character++) {
        *token = (char)character;
        if (character != **probe->token && accepts_token(probe, token))
            others += column->characters[character] = true;
    }
    if (others > 80) /* it does not look, and the statement will allow far fewer */
        memcpy(column->characters, seen, sizeof seen);
    column->is_one_of_words = others == 0 && !column->words[MAX_WORDS] && !place_of_length(column);
    for (int i = 0; i < MAX_WORDS && column->words[i]; i++)
        column->is_one_of_words &= !strchr(column->words[i], '"');
}

/* The earlier number that the samples' bounds follow most closely, if they follow one. */
static struct amount find_named_bound(const struct column *column,
                                      const int64_t highs[PROBED_SAMPLES]) {
    struct amount best = {0};
    int64_t least_gap = INT64_MAX;
    for (int place = 1; place < PLACES; place++) {
        int64_t gaps[2] = {INT64_MAX, 0}; /* the narrowest and the widest */
        int64_t lowest = INT64_MAX;
        int samples = 0;
        for (int i = 0; i < PROBED_SAMPLES && !column->exceeds[place]; i++) {
            if (!column->lasts[i].token)
                continue;
            gaps[0] = MIN(gaps[0], column->lasts[i].numbers[place] - highs[i]);
            gaps[1] = MAX(gaps[1], column->lasts[i].numbers[place] - highs[i]);
            lowest = MIN(lowest, highs[i]);
            samples++;
        }
        const bool is_constant = lowest == column->most && gaps[1] > (samples == 1);
        if (samples > 0 && gaps[0] >= 0 && !is_constant && gaps[1] < least_gap) {
            least_gap = gaps[1];
            best = (struct amount){.place = place,
                                   .offset = gaps[0] > 0 && column->least == 0 ? -1 : 0};
        }
    }
    return best;
}

static void probe_column(const struct layout *layout, const struct judge *judge,
                         struct column *column) {
    int64_t highs[PROBED_SAMPLES] = {0};
    const bool is_text = holds_text(column);
    column->least = is_text ? column->longest : (int64_t)column->low;
    column->most = is_text ? column->longest : INT64_MIN;
    for (guint i = 0; i < PROBED_SAMPLES && (is_text || column->digits == 0); i++) {
        if (!column->firsts[i].token)
            continue;
        const struct probe first = {.judge = judge,
                                    .lines = layout->samples->pdata[i],
                                    .token = column->firsts[i].token,
                                    .is_text = is_text};
        const struct probe last = {.judge = judge,
                                   .lines = first.lines,
                                   .token = column->lasts[i].token,
                                   .is_text = is_text};
        if (is_text && !column->is_probed)
            probe_characters(&first, column);
        const int64_t least =
            !column->is_probed || column->least > 1 ? farthest(&first, -1) : INT64_MAX;
        column->least = MIN(column->least, least);
        const bool is_alike = column->is_probed && accepts_amount(&last, column->most) &&
                              !accepts_amount(&last, column->most + 1);
        highs[i] = is_alike ? column->most : farthest(&last, 1);
        highs[i] = is_text ? highs[i] : MAX(highs[i], (int64_t)column->lasts[i].largest);
        column->most = MAX(column->most, highs[i]);
        column->is_probed = true;
    }
    if (!column->is_probed || is_text)
        return;
    column->most_by_name = find_named_bound(column, highs);
    column->most = MAX(column->most, (int64_t)(column->low < 0 ? 0 : column->high));
}

/* A count cannot be changed alone. But one that is out of range is objected to before the lines
 * that do not fit it are, and in other words. */
static void probe_count(const struct layout *layout, const struct judge *judge,
                        struct column *column) {
    struct probe probe = {
        .judge = judge, .lines = *layout->samples->pdata, .token = column->firsts->token};
    column->is_probed = true;
    column->least = column->low >= 1;
    column->most = LARGEST_COUNT;
    if (!probe.token || !(probe.out_of_range = objection_to(&probe, "10000001")))
        return;
    const int64_t own = strtoll(*probe.token, NULL, 10);
    const int64_t most = farthest(&probe, 1);
    if (most <= own) /* all of its objections may be alike */
        return;
    column->most = MAX(most, (int64_t)column->high);
    column->least = CLAMP(farthest(&probe, -1), 0, (int64_t)column->low);
    for (int place = 1; place < PLACES; place++)
        if (!column->exceeds[place] && column->firsts->numbers[place] == most)
            column->most_by_name = (struct amount){.place = place};
}

static bool is_count(const struct layout *layout, int place) {
    for (int i = 1; i < layout->step_count; i++) {
        const struct step *step = &layout->steps[i];
        if (step->times.place == place || step->width.place == place ||
            (step->shape == COUNTED_ROW && place == i * MAX_WIDTH))
            return true;
        for (int column = 0; column < MAX_WIDTH; column++)
            if (holds_text(&layout->columns[i][0][column]) &&
                place_of_length(&layout->columns[i][0][column]) == place)
                return true;
    }
    return false;
}

void probe_columns(const struct layout *layout, const struct judge *judge) {
    for (int step = 1; step < layout->step_count; step++)
        for (int kind = 0; kind < MAX_KINDS; kind++)
            for (int i = 0; i < MAX_WIDTH; i++) {
                struct column *column = &layout->columns[step][kind][i];
                if (column->longest == 0)
                    continue;
                (is_count(layout, step * MAX_WIDTH + i) ? probe_count : probe_column)(layout, judge,
                                                                                      column);
            }
}

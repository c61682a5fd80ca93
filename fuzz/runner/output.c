#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "runner/verdicts.h"

enum { SHOWN_BYTES = 36 /* from each end; `actual` holds them even if all are replaced */ };

static bool is_space(char c) {
    return isspace((unsigned char)c) != 0;
}

static bool is_digit(char c) {
    return isdigit((unsigned char)c) != 0;
}

static void show_output(const char *start, const char *end, struct outcome *outcome) {
    struct buffer shown = {0};
    if (end - start > 2 * SHOWN_BYTES + 5) {
        add_printable(&shown, start, SHOWN_BYTES);
        buffer_add_text(&shown, " ... ");
        start = end - SHOWN_BYTES;
    }
    add_printable(&shown, start, (size_t)(end - start));
    SET_TEXT(outcome->actual, "%s", buffer_text(&shown));
    buffer_free(&shown);
}

/* The numbers in a text, whatever stands around them: "ans=14" holds 14. */
struct sighting {
    int count;
    long first, last;
    bool has_expected;
};

static struct sighting find_numbers(const char *start, const char *end, long expected) {
    struct sighting sighting = {0};
    for (const char *at = start; at < end; at++) {
        if (!is_digit(*at) || (at > start && is_digit(at[-1])))
            continue;
        sighting.last = strtol(at > start && at[-1] == '-' ? at - 1 : at, NULL, 10);
        if (sighting.count++ == 0)
            sighting.first = sighting.last;
        sighting.has_expected |= sighting.last == expected;
    }
    return sighting;
}

static bool is_one_integer(const char *start, const char *end) {
    start += *start == '-';
    return start < end && start + strspn(start, "0123456789") == end &&
           (*start != '0' || start + 1 == end);
}

static void judge_value(long value, struct outcome *outcome) {
    outcome->value = value;
    outcome->verdict = value == outcome->expected ? VERDICT_PASSED : VERDICT_WRONG_ANSWER;
}

static void judge_noise(struct sighting sighting, unsigned mode, struct outcome *outcome) {
    const long expected = outcome->expected;
    if (sighting.count > 0 &&
        (mode & (MODE_ANSWER_LAST | MODE_ANSWER_FIRST | MODE_ANSWER_ANYWHERE))) {
        if ((mode & MODE_ANSWER_ANYWHERE) && sighting.has_expected)
            judge_value(expected, outcome);
        else
            judge_value(mode & MODE_ANSWER_FIRST ? sighting.first : sighting.last, outcome);
        SET_TEXT(outcome->actual, "%ld", outcome->value);
        SET_TEXT(outcome->detail, "Debug prints are left out; this is its %s number.",
                 mode & MODE_ANSWER_FIRST ? "first" : "last");
        return;
    }
    outcome->verdict = VERDICT_BAD_OUTPUT;
    outcome->has_right_answer = sighting.has_expected;
    if (sighting.has_expected)
        outcome->answer_places = MODE_ANSWER_ANYWHERE |
                                 (sighting.first == expected ? MODE_ANSWER_FIRST : 0U) |
                                 (sighting.last == expected ? MODE_ANSWER_LAST : 0U);
    SET_TEXT(outcome->detail, "The output must be one whole number and nothing else.%s",
             sighting.has_expected
                 ? "\nThe right answer is there, among what look like debug prints."
                 : "");
}

void judge_output(const struct buffer *output, unsigned mode, struct outcome *outcome) {
    const char *start = buffer_text(output);
    const char *end = start + output->length;
    while (start < end && is_space(*start))
        start++;
    while (start < end && is_space(end[-1]))
        end--;
    show_output(start, end, outcome);
    if (start == end) {
        outcome->verdict = VERDICT_NO_OUTPUT;
        SET_TEXT(outcome->detail, "The program ended without printing anything.");
    } else if (is_one_integer(start, end)) {
        judge_value(strtol(start, NULL, 10), outcome);
    } else {
        judge_noise(find_numbers(start, end, outcome->expected), mode, outcome);
    }
}

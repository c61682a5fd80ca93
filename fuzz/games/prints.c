/* Finds the answer in an output that should be one whole number. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "games/builtin.h"

static bool is_digit(char c) {
    return isdigit((unsigned char)c) != 0;
}

/* The numbers in a text, whatever stands around them: "ans=14" holds 14. */
struct sighting {
    int count;
    long first, last;
    bool has_expected;
    bool is_misspelt; /* the text is one number, but as in 1.0 or -01 */
};

static struct sighting find_numbers(const char *start, const char *end, long expected) {
    struct sighting sighting = {0};
    char *rest = NULL;
    const double real = strtod(start, &rest);
    if (rest == end && real > -1e15 && real < 1e15 && real == (double)(long)real)
        return (struct sighting){.count = 1,
                                 .first = (long)real,
                                 .last = (long)real,
                                 .has_expected = (long)real == expected,
                                 .is_misspelt = true};
    for (const char *at = start; at < end && rest != end; at++) {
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
    const char *digits = start + (*start == '-');
    return digits < end && digits + strspn(digits, "0123456789") == end &&
           (*digits != '0' || start + 1 == end);
}

static void overlook_noise(struct sighting sighting, long expected, unsigned mode,
                           struct outcome *outcome) {
    outcome->answers.value = mode & MODE_ANSWER_FIRST ? sighting.first : sighting.last;
    if ((mode & MODE_ANSWER_ANYWHERE) && sighting.has_expected)
        outcome->answers.value = expected;
    if (sighting.is_misspelt)
        return;
    SET_TEXT(outcome->answers.actual, "%ld", outcome->answers.value);
    SET_TEXT(outcome->fault.detail, "Debug prints are left out; this is its %s number.",
             mode & MODE_ANSWER_FIRST ? "first" : "last");
}

static void reject_noise(struct sighting sighting, long expected, struct outcome *outcome) {
    outcome->verdict = VERDICT_BAD_OUTPUT;
    if (sighting.has_expected)
        outcome->circumstances.answer_places =
            MODE_ANSWER_ANYWHERE | (sighting.first == expected ? MODE_ANSWER_FIRST : 0U) |
            (sighting.last == expected ? MODE_ANSWER_LAST : 0U);
    if (sighting.is_misspelt)
        SET_TEXT(outcome->fault.detail,
                 "The answer must be written as a plain whole number: %ld, and not %.40s.",
                 sighting.first, outcome->answers.actual);
    else
        SET_TEXT(outcome->fault.detail, "The output must be one whole number and nothing else.%s",
                 sighting.has_expected
                     ? "\nThe right answer is there, among what look like debug prints."
                     : "");
}

static void find_number(const struct buffer *output, long expected, unsigned mode,
                        struct outcome *outcome) {
    const char *start = buffer_text(output);
    const char *end = start + output->length;
    while (start < end && isspace((unsigned char)*start))
        start++;
    while (start < end && isspace((unsigned char)end[-1]))
        end--;
    if (is_one_integer(start, end)) {
        outcome->answers.value = strtol(start, NULL, 10);
        return;
    }
    const struct sighting sighting = find_numbers(start, end, expected);
    if (sighting.count > 0 && (mode & MODE_OVERLOOK_PRINTS))
        overlook_noise(sighting, expected, mode, outcome);
    else
        reject_noise(sighting, expected, outcome);
}

void judge_number(const struct problem *problem, const void *input, const struct buffer *expected,
                  const struct buffer *output, unsigned mode, struct outcome *outcome) {
    const long right = strtol(expected->data, NULL, 10);
    if (is_blank(output)) {
        judge_by_acceptance(problem, input, expected, output, mode, outcome);
        return;
    }
    if (isspace((unsigned char)*output->data))
        outcome->circumstances.notices |= NOTICE_LEADING_BLANKS;
    find_number(output, right, mode, outcome);
    if (!outcome->verdict && outcome->answers.value != right)
        outcome->verdict = VERDICT_WRONG_ANSWER;
}

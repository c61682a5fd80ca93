#include <string.h>

#include "search/tests/toy/toy.h"

static enum reply answer(const struct problem *problem, const void *digits, enum effort effort,
                         struct buffer *text, struct error *error) {
    int sum = 0;
    (void)problem, (void)effort, (void)error;
    for (const char *digit = digits; *digit; digit++)
        sum += *digit - '0';
    buffer_clear(text);
    buffer_format(text, "%d", sum);
    return REPLY_YES;
}

static enum reply accepts(const struct problem *problem, const void *digits,
                          const struct buffer *expected, const struct buffer *actual,
                          struct error *why) {
    (void)problem, (void)digits;
    if (strcmp(expected->data, actual->data) == 0)
        return REPLY_YES;
    fail(why, "%s is not %s", actual->data, expected->data);
    return REPLY_NO;
}

const struct oracle toy_oracle = {
    .answer = answer, .accepts = accepts, .judge = judge_by_acceptance};

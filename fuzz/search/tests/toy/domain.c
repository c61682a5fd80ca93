#include <string.h>

#include "search/campaign/stream.h"
#include "search/tests/toy/toy.h"

static size_t bytes_used(const void *digits) {
    return strlen(digits) + 1;
}

static bool read_digits(const struct problem *problem, const char *bytes, size_t size,
                        const char *source, void *digits, struct error *error) {
    format_into(digits, MAX_DIGITS + 1, "%.*s", (int)strspn(bytes, "0123456789"), bytes);
    return strlen(digits) == size || fail(error, "%s: it is no case of %s", source, problem->name);
}

static void print(const struct problem *problem, const void *digits, struct buffer *text) {
    (void)problem;
    buffer_add_text(text, digits);
}

static enum reply generate(const struct problem *problem, struct rng *rng, uint64_t number,
                           void *digits, struct error *error) {
    (void)problem, (void)number, (void)error;
    format_into(digits, MAX_DIGITS + 1, "%012llu",
                (unsigned long long)rng_next(rng) % 1000000000000);
    return REPLY_YES;
}

static bool mutate(const struct problem *problem, struct rng *rng, void *digits, bool may_resize) {
    (void)problem, (void)may_resize;
    ((char *)digits)[rng_below(rng, (int)strlen(digits))] = (char)('0' + rng_below(rng, 10));
    return true;
}

static bool drop_digit(void *digits, int index) {
    char *at = (char *)digits + index;
    return (size_t)index < strlen(digits) && memmove(at, at + 1, strlen(at));
}

static bool complete(const struct problem *problem, void *digits) {
    (void)problem;
    return strlen(digits) > 0;
}

static struct size size_of(const void *digits) {
    return (struct size){.major = (int)strlen(digits)};
}

static int compare(const void *a, const void *b) {
    return strlen(a) != strlen(b) ? size_of(a).major - size_of(b).major : strcmp(a, b);
}

const struct domain toy_domain = {
    .max_text_bytes = MAX_DIGITS,
    .max_case_bytes = MAX_DIGITS + 1,
    .bytes_used = bytes_used,
    .read = read_digits,
    .print = print,
    .generate = generate,
    .mutate = mutate,
    .distribution = &mostly_mutants,
    .shrinker = {.passes = &(const struct shrink_pass){PASS(drop_digit)},
                 .pass_count = 1,
                 .complete = complete,
                 .size_of = size_of,
                 .compare = compare}};

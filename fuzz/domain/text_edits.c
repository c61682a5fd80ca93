/* Shrinks and mutates a case through its text, which a validator then judges. */
#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "domain/case.h"

struct span {
    size_t start, end;
};

/* Units are lines, tokens or characters. Counts them, and finds number `wanted`. */
enum unit { LINES, TOKENS, CHARACTERS };

static int find_unit(const struct text_case *input, enum unit unit, int wanted,
                     struct span *found) {
    int count = 0;
    for (size_t at = 0, end; at < input->text_size; at = end) {
        end = at + 1;
        if (unit != LINES && isspace((unsigned char)input->text[at]))
            continue;
        while (end < input->text_size &&
               (unit == LINES ? input->text[end - 1] != '\n'
                              : unit == TOKENS && !isspace((unsigned char)input->text[end])))
            end++;
        if (count++ == wanted) {
            *found = (struct span){at, end};
            break;
        }
    }
    return count;
}

static void splice(struct text_case *input, struct span span, const char *text, size_t length) {
    if (input->text_size + length >= MAX_TEXT)
        return;
    memmove(input->text + span.start + length, input->text + span.end, input->text_size - span.end);
    memcpy(input->text + span.start, text, length);
    input->text_size = (uint32_t)(input->text_size - (span.end - span.start) + length);
    input->answer_size = 0;
    input->choices = (struct choices){.edit = EDIT_TEXT};
}

static bool number_at(const struct text_case *input, struct span token, int64_t *value) {
    char digits[20] = "";
    char *end = digits;
    memcpy(digits, input->text + token.start,
           token.end - token.start < sizeof digits - 1 ? token.end - token.start : 0);
    *value = strtoll(digits, &end, 10);
    return end > digits && !*end;
}

static void set_number(struct text_case *input, struct span token, int64_t value) {
    char digits[24];
    splice(input, token, digits, (size_t)snprintf(digits, sizeof digits, "%" PRId64, value));
}

/* A count is one of the first three numbers, or starts the line of the deletion or the one above.
 */
static bool find_count(const struct text_case *input, size_t before, int rank, struct span *token) {
    if (rank < 3)
        return find_unit(input, TOKENS, rank, token) > rank && token->end <= before;
    size_t at = before;
    for (int lines = rank - 2; at > 0 && (input->text[at - 1] != '\n' || --lines > 0);)
        at--;
    for (*token = (struct span){at, at};
         token->end < before && !isspace((unsigned char)input->text[token->end]);)
        token->end++;
    return token->end > at;
}

static bool delete_units(struct text_case *input, enum unit unit, int index) {
    enum { VARIANTS = 6 };
    struct span first = {0};
    struct span last = {0};
    struct span token = {0};
    int number = 0;
    int64_t count = 0;
    const int run = input->is_validated
                        ? nth_run(find_unit(input, unit, -1, &first), index / VARIANTS, &number)
                        : 0;
    if (run == 0)
        return false;
    find_unit(input, unit, number, &first);
    find_unit(input, unit, number + run - 1, &last);
    input->choices.edit = EDIT_VOID;
    if (index % VARIANTS && (!find_count(input, first.start, index % VARIANTS - 1, &token) ||
                             !number_at(input, token, &count) || count < run))
        return true;
    if (unit == TOKENS && last.end < input->text_size && input->text[last.end] == ' ')
        last.end++;
    else if (unit == TOKENS && first.start > token.end + 1)
        first.start--;
    splice(input, (struct span){first.start, last.end}, "", 0);
    if (index % VARIANTS)
        set_number(input, token, count - run);
    return true;
}

bool delete_lines(void *input, int index) {
    return delete_units(input, LINES, index);
}

bool delete_tokens(void *input, int index) {
    return delete_units(input, TOKENS, index);
}

bool delete_characters(void *input, int index) {
    return delete_units(input, CHARACTERS, index);
}

bool lower_numbers(void *input, int index) {
    static const int divisors[] = {1, 2, 8, 64, 0};
    struct text_case *edited = input;
    struct span token = {0};
    int64_t value = 0;
    const int number = index / (int)COUNT_OF(divisors);
    const int divisor = divisors[(size_t)index % COUNT_OF(divisors)];
    if (!edited->is_validated || find_unit(edited, TOKENS, number, &token) <= number)
        return false;
    edited->choices.edit = EDIT_VOID;
    if (number_at(edited, token, &value) && (divisor ? value / divisor : value) != 0) {
        const int sign = value > 0 ? 1 : -1;
        set_number(edited, token, value - (divisor ? value / divisor : sign));
    }
    return true;
}

/* Counts the runs of digits, and finds number `wanted`. */
static int find_digits(const struct text_case *input, int wanted, struct span *found) {
    int count = 0;
    for (size_t at = 0; at < input->text_size && count - 1 != wanted; at++) {
        const size_t start = at;
        while (at < input->text_size && isdigit((unsigned char)input->text[at]))
            at++;
        count += at > start;
        *found = (struct span){start, at};
    }
    return count;
}

/* Digits that follow a letter are part of a name, which has a fixed width. */
void plant_number(struct rng *rng, struct text_case *input, int64_t number) {
    struct span run = {0};
    char digits[24];
    const int count = find_digits(input, INT_MAX, &run);
    if (count == 0)
        return;
    find_digits(input, rng_below(rng, count), &run);
    const bool is_in_name = run.start > 0 && isalpha((unsigned char)input->text[run.start - 1]);
    SET_TEXT(digits, "%0*" PRId64, is_in_name ? (int)(run.end - run.start) : 0, number);
    splice(input, run, digits, strlen(digits));
}

void mutate_text(struct rng *rng, struct text_case *input) {
    const enum unit unit = (enum unit)rng_below(rng, 3);
    struct span span = {0};
    struct span other = {0};
    AUTO_BUFFER copy = {0};
    int64_t value = 0;
    const int count = find_unit(input, unit, -1, &span);
    find_unit(input, unit, rng_below(rng, max_int(count, 1)), &span);
    find_unit(input, unit, rng_below(rng, max_int(count, 1)), &other);
    buffer_add(&copy, input->text + other.start, other.end - other.start);
    if (rng_one_in(rng, 4)) {
        if (!delete_units(input, unit, rng_below(rng, 12 * count + 1)))
            input->choices.edit = EDIT_VOID;
    } else if (unit == TOKENS && number_at(input, span, &value) && !rng_one_in(rng, 4)) {
        set_number(input, span,
                   rng_one_in(rng, 3) ? value * rng_between(rng, -1, 9) / 2
                                      : value + rng_between(rng, -3, 3));
    } else if (unit == CHARACTERS && isalnum((unsigned char)input->text[span.start]) &&
               rng_one_in(rng, 2)) {
        splice(input, span, &(char){(char)(input->text[span.start] + 2 * rng_below(rng, 2) - 1)},
               1);
    } else {
        splice(input, rng_one_in(rng, 6) ? (struct span){span.start, span.start} : span, copy.data,
               copy.length);
    }
}

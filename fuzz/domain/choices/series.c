/* Builds values from others of the case, which chance would hardly ever do. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "domain/choices/mutators.h"

struct members {
    struct choice *items[MAX_SERIES];
    size_t count;
};

static bool is_alike(const struct choice *a, const struct choice *b) {
    return a->site == b->site && a->kind == b->kind;
}

static struct members column_of(const void *input, const struct choice *member) {
    struct members members = {.count = 0};
    FOR_CHOICES (choice, input)
        if (is_alike(choice, member) && members.count < MAX_SERIES)
            members.items[members.count++] = choice;
    return members;
}

static struct members members_of(const void *input, const struct choice *member) {
    struct members row = {.count = 0};
    FOR_CHOICES (choice, input) {
        if (!is_alike(choice, member) && choice > member)
            break;
        if (!is_alike(choice, member))
            row.count = 0;
        else if (row.count < MAX_SERIES)
            row.items[row.count++] = choice;
    }
    return row.count > 1 || member->kind == CHOICE_CHARACTER ? row : column_of(input, member);
}

static struct series series_of(const void *input, const struct choice *member) {
    const struct members members = members_of(input, member);
    struct series series = {.count = members.count};
    for (size_t i = 0; i < members.count; i++)
        series.values[i] = members.items[i]->value;
    return series;
}

static struct series any_series(struct rng *rng, const void *input, const struct choice *like) {
    return series_of(input, any_choice(rng, input, like->kind));
}

void replace_series(void *input, struct choice *member, const struct series *series) {
    const struct members members = members_of(input, member);
    const struct choice model = *member;
    struct choice *first = *members.items;
    /* A text's characters have no names, and follow its length. */
    const bool is_text = model.kind == CHOICE_CHARACTER && first > first_choice(input) &&
                         first[-1].value == (int64_t)members.count;
    if (is_text &&
        splice_choices(input, first, members.count * sizeof model, series->count * sizeof model)) {
        first[-1].value = (int64_t)series->count;
        for (size_t i = 0; i < series->count; i++) {
            first[i] = model;
            first[i].value = series->values[i];
        }
        return;
    }
    for (size_t i = 0; i < members.count; i++)
        members.items[i]->value = series->values[i % series->count];
}

static void copy_series(struct rng *rng, void *input, struct choice *choice) {
    const struct series source = any_series(rng, input, choice);
    replace_series(input, choice, &source);
}

static void reverse_series(struct rng *rng, void *input, struct choice *choice) {
    const struct series source = any_series(rng, input, choice);
    struct series result = source;
    /* From the middle on, it makes a palindrome. */
    for (size_t i = rng_one_in(rng, 3) ? source.count / 2 : 0; i < source.count; i++)
        result.values[i] = source.values[source.count - 1 - i];
    replace_series(input, choice, &result);
}

static void rotate_series(struct rng *rng, void *input, struct choice *choice) {
    const struct series source = any_series(rng, input, choice);
    const size_t turn = (size_t)rng_between(rng, 1, (int)source.count);
    struct series result = source;
    for (size_t i = 0; i < source.count; i++)
        result.values[i] = source.values[(i + turn) % source.count];
    replace_series(input, choice, &result);
}

static uint64_t any_step(struct rng *rng) {
    return (uint64_t)(rng_one_in(rng, 2) ? 1 : rng_between(rng, -3, 10));
}

/* Letters and digits come round again. */
static int64_t shifted(const struct choice *like, int64_t value, uint64_t step) {
    const int character = like->kind == CHOICE_CHARACTER ? (unsigned char)value : 0;
    const int first = isdigit(character) ? '0' : 'A' + (character & ('a' - 'A'));
    if (!isalnum(character))
        return (int64_t)((uint64_t)value + step);
    return first +
           (int64_t)(((uint64_t)(character - first) + step) % (isdigit(character) ? 10 : 26));
}

static void shift_series(struct rng *rng, void *input, struct choice *choice) {
    struct series result = any_series(rng, input, choice);
    const uint64_t steps[] = {result.count, any_step(rng), (uint64_t)rng_between(rng, 1, 25)};
    const uint64_t step = steps[rng_below(rng, COUNT_OF(steps))];
    for (size_t i = 0; i < result.count; i++)
        result.values[i] = shifted(choice, result.values[i], step);
    replace_series(input, choice, &result);
}

/* Each row goes on from the end of the one above, or lies a fixed step from it. */
static void count_on(struct rng *rng, void *input, struct choice *choice) {
    const struct members members =
        rng_one_in(rng, 2) ? column_of(input, choice) : members_of(input, choice);
    const uint64_t step = any_step(rng);
    const uint64_t row_step = rng_one_in(rng, 2) ? (uint64_t)rng_between(rng, 1, 10) : 0;
    uint64_t row_start = (uint64_t)choice->value;
    uint64_t value = row_start;
    for (size_t i = 0; i < members.count; i++, value += step) {
        if (i > 0 && row_step && choice_after(members.items[i - 1]) != members.items[i])
            value = row_start += row_step;
        members.items[i]->value = (int64_t)value;
    }
}

static int by_value(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static void sort_series(struct rng *rng, void *input, struct choice *choice) {
    struct series result = any_series(rng, input, choice);
    qsort(result.values, result.count, sizeof *result.values, by_value);
    replace_series(input, choice, &result);
}

/* Of all, or of some. */
static uint64_t any_sum(struct rng *rng, const struct series *series) {
    const bool takes_all = rng_one_in(rng, 2);
    uint64_t sum = 0;
    for (size_t i = 0; i < series->count; i++)
        sum += takes_all || rng_one_in(rng, 2) ? (uint64_t)series->values[i] : 0;
    return sum;
}

static void take_sum(struct rng *rng, void *input, struct choice *choice) {
    const struct series source = any_series(rng, input, choice);
    choice->value = (int64_t)any_sum(rng, &source);
}

static void match_sum(struct rng *rng, void *input, struct choice *choice) {
    const struct series source = any_series(rng, input, choice);
    const struct series own = series_of(input, choice);
    uint64_t value = (uint64_t)choice->value + any_sum(rng, &source);
    for (size_t i = 0; i < own.count; i++)
        value -= (uint64_t)own.values[i];
    choice->value = (int64_t)value;
}

static void combine_two(struct rng *rng, void *input, struct choice *choice) {
    const uint64_t a = (uint64_t)any_choice(rng, input, CHOICE_INTEGER)->value;
    const uint64_t b = (uint64_t)any_choice(rng, input, CHOICE_INTEGER)->value;
    const uint64_t results[] = {
        a + b, a - b, a * b, -a, a + 1, a - 1, a * (uint64_t)rng_between(rng, 2, 5)};
    choice->value = (int64_t)results[rng_below(rng, COUNT_OF(results))];
}

const struct mutator series_mutators[] = {MUTATOR(copy_series, OF_NUMBERS, 1),
                                          MUTATOR(reverse_series, OF_NUMBERS, 1),
                                          MUTATOR(rotate_series, OF_NUMBERS, 1),
                                          MUTATOR(shift_series, OF_NUMBERS, 1),
                                          MUTATOR(count_on, OF_NUMBERS, 1),
                                          MUTATOR(sort_series, OF_NUMBERS, 1),
                                          MUTATOR(take_sum, OF_KIND(CHOICE_INTEGER), 1),
                                          MUTATOR(match_sum, OF_KIND(CHOICE_INTEGER), 1),
                                          MUTATOR(combine_two, OF_KIND(CHOICE_INTEGER), 3),
                                          {0}};

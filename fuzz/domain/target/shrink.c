/* The order of a target's cases, and their passes. */
#include <math.h>
#include <string.h>

#include "domain/target/target.h"

struct size size_of_draws(const void *input) {
    int size = 0;
    FOR_CHOICES (draw, input)
        size += 1 + (draw->kind == CHOICE_BYTES ? (int)draw->value : 0);
    return (struct size){size, 0};
}

/* A whole one is simplest, and one with few digits is simpler than a small one. */
static int compare_reals(double a, double b) {
    int order = (2 * !!isnan(a) + !!isinf(a)) - (2 * !!isnan(b) + !!isinf(b));
    order = order ? order : (a != floor(a)) - (b != floor(b));
    order = order || a == b ? order : digits_of(a) - digits_of(b);
    order = order ? order : (fabs(a) > fabs(b)) - (fabs(a) < fabs(b));
    return order ? order : !!signbit(a) - !!signbit(b);
}

static uint64_t distance_from_zero(const struct choice *number) {
    return number->traits & TRAIT_UNSIGNED && number->value < 0 ? (uint64_t)number->value
                                                                : magnitude(number->value);
}

/* A run makes the simplest character of a string's NUL. */
static int compare_strings(const uint8_t *a, const uint8_t *b, size_t size) {
    int order = 0;
    for (size_t i = 0; i < size && !order; i++)
        order = (a[i] == SIMPLEST_CHARACTER ? 0 : a[i]) - (b[i] == SIMPLEST_CHARACTER ? 0 : b[i]);
    return order;
}

static int compare_values(const struct choice *a, const struct choice *b) {
    if (a->kind != b->kind)
        return a->kind - b->kind;
    if (a->kind == CHOICE_REAL)
        return compare_reals(a->real, b->real);
    if (distance_from_zero(a) != distance_from_zero(b))
        return distance_from_zero(a) < distance_from_zero(b) ? -1 : 1;
    if (a->kind != CHOICE_BYTES)
        return (a->value < 0) - (b->value < 0);
    if ((a->traits | b->traits) & TRAIT_STRING)
        return compare_strings(bytes_of(a), bytes_of(b), (size_t)a->value);
    return memcmp(bytes_of(a), bytes_of(b), (size_t)a->value);
}

int compare_draws(const void *a, const void *b) {
    const struct drawn_case *x = a;
    const struct drawn_case *y = b;
    int order = size_of_draws(a).major - size_of_draws(b).major;
    for (const struct choice *p = first_choice(x), *q = first_choice(y);
         !order && p < choices_end(x) && q < choices_end(y);
         p = choice_after(p), q = choice_after(q))
        order = compare_values(p, q);
    return order ? order : (x->alignment > y->alignment) - (x->alignment < y->alignment);
}

static bool align(void *input, int index) {
    struct drawn_case *drawn = input;
    drawn->alignment &= index == 0 ? 0 : ~(1U << (24 - index % 25));
    return index <= 24;
}

const struct shrink_pass draw_passes[DRAW_PASSES] = {
    CHOICE_PASSES,      {PASS(align)},        {PASS(drop_leading_bytes)},
    {PASS(zero_bytes)}, {PASS(delete_bytes)}, {PASS(lower_bytes), .is_cosmetic = true}};

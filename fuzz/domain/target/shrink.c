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

/* A real with few digits is simpler than a small one. */
static int compare_values(const struct choice *a, const struct choice *b) {
    if (a->kind != b->kind)
        return a->kind - b->kind;
    if (a->kind == CHOICE_REAL) {
        int order = (a->real != floor(a->real)) - (b->real != floor(b->real));
        order = order || a->value == b->value ? order : digits_of(a->real) - digits_of(b->real);
        order = order ? order : (fabs(a->real) > fabs(b->real)) - (fabs(a->real) < fabs(b->real));
        return order ? order : !!signbit(a->real) - !!signbit(b->real);
    }
    if (a->value != b->value)
        return magnitude(a->value) < magnitude(b->value) ||
                       (magnitude(a->value) == magnitude(b->value) && a->value > 0)
                   ? -1
                   : 1;
    return a->kind == CHOICE_BYTES ? memcmp(bytes_of(a), bytes_of(b), (size_t)a->value) : 0;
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

const struct shrink_pass draw_passes[DRAW_PASSES] = {CHOICE_PASSES,
                                                     {PASS(align)},
                                                     {PASS(zero_bytes)},
                                                     {PASS(delete_bytes)},
                                                     {PASS(lower_bytes), .is_cosmetic = true}};

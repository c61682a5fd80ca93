/* Fewer steps, shorter buffers, smaller numbers, and then zeros. */
#include <math.h>
#include <string.h>

#include "domain/target/target.h"

struct size size_of_draws(const void *input) {
    int size = 0;
    FOR_DRAWS(draw, (const struct drawn_case *)input)
    size += 1 + (draw->kind == DRAW_BYTES ? (int)draw->value : 0);
    return (struct size){size, 0};
}

static uint64_t magnitude(int64_t value) {
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

/* A real with few digits is simpler than a small one. */
static int compare_values(const struct draw *a, const struct draw *b) {
    if (a->kind != b->kind)
        return a->kind - b->kind;
    if (a->kind == DRAW_REAL) {
        const int order = (a->real != floor(a->real)) - (b->real != floor(b->real));
        return order ? order : (fabs(a->real) > fabs(b->real)) - (fabs(a->real) < fabs(b->real));
    }
    if (a->value != b->value)
        return magnitude(a->value) < magnitude(b->value) ||
                       (magnitude(a->value) == magnitude(b->value) && a->value > 0)
                   ? -1
                   : 1;
    return a->kind == DRAW_BYTES ? memcmp(bytes_of(a), bytes_of(b), (size_t)a->value) : 0;
}

int compare_draws(const void *a, const void *b) {
    const struct drawn_case *x = a;
    const struct drawn_case *y = b;
    int order = size_of_draws(a).major - size_of_draws(b).major;
    for (const struct draw *p = x->draws, *q = y->draws;
         !order && p < draws_end(x) && q < draws_end(y); p = draw_after(p), q = draw_after(q))
        order = compare_values(p, q);
    return order ? order : (x->alignment > y->alignment) - (x->alignment < y->alignment);
}

static bool delete_steps(void *input, int index) {
    int first = 0;
    int length = nth_run((int)count_draws(input, DRAW_MORE), index, &first);
    struct draw *start = length ? nth_draw(input, DRAW_MORE, (size_t)first) : NULL;
    struct draw *end = start;
    if (!start)
        return false;
    for (; length > 0 && end < draws_end(input) && end->value; length--)
        end = step_end(input, end);
    return splice_draws(input, start, (size_t)((char *)end - (char *)start), 0);
}

/* Numbers the runs of all the buffers. Returns NULL past the last. */
static struct draw *nth_bytes(const struct drawn_case *input, int index, int *first, int *length) {
    FOR_DRAWS(draw, input) {
        /* Single bytes of a long one would take all the time. */
        const int runs = draw->kind == DRAW_BYTES ? min_int(3 * (int)draw->value, 1024) : 0;
        if (index < runs) {
            *length = nth_run((int)draw->value, index, first);
            return draw;
        }
        index -= runs;
    }
    return NULL;
}

static bool delete_bytes(void *input, int index) {
    int first = 0;
    int length = 0;
    struct draw *buffer = nth_bytes(input, index, &first, &length);
    return buffer && splice_bytes(input, buffer, (size_t)first, (size_t)length, 0);
}

static bool zero_bytes(void *input, int index) {
    int first = 0;
    int length = 0;
    const struct draw *buffer = nth_bytes(input, index, &first, &length);
    return buffer && memset(bytes_of(buffer) + first, 0, (size_t)length);
}

static bool lower_bytes(void *input, int index) {
    enum { BITS = 8, MAX_BYTES = 256 };
    FOR_DRAWS(draw, (struct drawn_case *)input) {
        const int tries =
            draw->kind == DRAW_BYTES ? BITS * min_int((int)draw->value, MAX_BYTES) : 0;
        if (index < tries) {
            uint8_t *byte = &bytes_of(draw)[index / BITS];
            *byte = (uint8_t)(*byte - (*byte >= 0x80 >> index % BITS ? 0x80 >> index % BITS : 0));
            return true;
        }
        index -= tries;
    }
    return false;
}

static int count_lowerings(const struct draw *draw) {
    if (draw->kind == DRAW_REAL)
        return 3;
    return draw->kind == DRAW_INTEGER && draw->value ? 64 - __builtin_clzll(magnitude(draw->value))
                                                     : 0;
}

/* To zero, then by half, a quarter, and so on; alone, and with all that are equal to it. */
static bool lower_numbers(void *input, int index) {
    const bool takes_equals = index % 2;
    index /= 2;
    FOR_DRAWS(draw, (struct drawn_case *)input) {
        if (index >= count_lowerings(draw)) {
            index -= count_lowerings(draw);
            continue;
        }
        const struct draw old = *draw;
        if (draw->kind == DRAW_REAL)
            draw->real = index == 0 ? 0 : trunc(draw->real / (3 - index));
        else
            draw->value -= index < 63 ? old.value / ((int64_t)1 << index) : -1;
        FOR_DRAWS(other, (struct drawn_case *)input)
        if (takes_equals && other->kind == old.kind && other->value == old.value &&
            other->value != draw->value && strcmp(other->name, old.name) == 0)
            other->value = draw->value;
        return true;
    }
    return false;
}

/* A loop that is not drawn with sf_more loses an element with its last draws. */
static bool delete_draws(void *input, int index) {
    struct draw *draw = nth_draw(input, -1, (size_t)index);
    return draw && splice_draws(input, draw, draw->kind == DRAW_MORE ? 0 : draw_size(draw), 0);
}

static bool align(void *input, int index) {
    struct drawn_case *drawn = input;
    drawn->alignment &= index == 0 ? 0 : ~(1U << (24 - index % 25));
    return index <= 24;
}

const struct shrink_pass draw_passes[DRAW_PASSES] = {{delete_steps},
                                                     {lower_numbers},
                                                     {align},
                                                     {zero_bytes},
                                                     {delete_bytes},
                                                     {delete_draws},
                                                     {lower_bytes, .is_cosmetic = true}};

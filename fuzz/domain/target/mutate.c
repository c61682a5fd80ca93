/* Changes a case at random, or so that a comparison that it made comes out the other way. */
#include <string.h>

#include "domain/target/target.h"

static size_t any_below(struct rng *rng, size_t count) {
    return (size_t)rng_below(rng, (int)count);
}

static struct draw *any_draw(struct rng *rng, const struct drawn_case *input, int kind) {
    return nth_draw(input, kind, any_below(rng, count_draws(input, kind)));
}

/* Mostly short, and at most `most`, which is above 0. */
static size_t any_length(struct rng *rng, size_t most) {
    return 1 + any_below(rng, min_size(most, (size_t)1 << rng_below(rng, 7)));
}

static void mutate_bytes(struct rng *rng, struct drawn_case *input, struct draw *buffer) {
    static const uint8_t notable[] = {0, 1, 0x7F, 0x80, 0xFF};
    uint8_t *bytes = bytes_of(buffer);
    const size_t size = (size_t)buffer->value;
    const size_t at =
        rng_one_in(rng, 8) ? size - min_size(size, any_length(rng, 4)) : any_below(rng, size);
    const size_t length = size ? any_length(rng, size - at) : 0;
    const size_t added = any_length(rng, 64);
    switch (size ? rng_below(rng, 9) : 0) {
    case 0: /* of one byte, which moves what follows to another place in a vector */
        if (splice_bytes(input, buffer, at, 0, added))
            memset(bytes + at, at > 0 && rng_one_in(rng, 2) ? bytes[at - 1] : rng_below(rng, 256),
                   added);
        break;
    case 1:
        splice_bytes(input, buffer, at, length, 0);
        break;
    case 2: /* the bytes that are left in the gap repeat those after it */
        splice_bytes(input, buffer, at, 0, length);
        break;
    case 3:
        memmove(bytes + at, bytes + any_below(rng, size - length + 1), length);
        break;
    case 4:
        memset(bytes + at, notable[any_below(rng, sizeof notable)], length);
        break;
    case 5:
        bytes[at] ^= (uint8_t)(1 << rng_below(rng, 8));
        break;
    case 6:
        bytes[at] = (uint8_t)(bytes[at] + rng_between(rng, -8, 8));
        break;
    default:
        for (size_t i = 0; i < min_size(length, 4); i++)
            bytes[at + i] = (uint8_t)rng_next(rng);
    }
}

static void mutate_step(struct rng *rng, struct drawn_case *input, struct draw *step) {
    const size_t size = (size_t)((char *)step_end(input, step) - (char *)step);
    const int lot = step->value ? rng_below(rng, 3) : 0;
    if (lot == 1)
        splice_draws(input, step, size, 0);
    else if (splice_draws(input, step, 0, lot ? size : sizeof *step)) /* a copy, or a new one */
        step->value = 1;
}

static void mutate_number(struct rng *rng, const struct drawn_case *input, struct draw *number) {
    const int lot = rng_below(rng, number->kind == DRAW_INTEGER ? 6 : 3);
    const uint64_t value = (uint64_t)number->value;
    if (lot < 2)
        number->is_redrawn = true;
    else if (lot == 2)
        number->value = any_draw(rng, input, number->kind)->value;
    else if (lot == 3)
        number->value =
            (int64_t)(value ^ (uint64_t)1 << rng_below(rng, 64 - __builtin_clzll(value | 0xF)));
    else
        number->value = (int64_t)(value + (uint64_t)rng_between(rng, -4, 4));
}

/* A narrow comparison may be of a signed value or of an unsigned one. */
static uint64_t widened(const uint8_t *bytes, size_t size, bool is_signed) {
    uint64_t value = is_signed && bytes[size - 1] & 0x80 ? UINT64_MAX : 0;
    memcpy(&value, bytes, size);
    return value;
}

/* Where no number is the one that was compared, some number may differ from it by a constant. */
static bool steer_number(struct rng *rng, struct drawn_case *input, const uint8_t *found,
                         const uint8_t *wanted, size_t size) {
    const bool is_signed = rng_one_in(rng, 2);
    struct draw *chosen = rng_one_in(rng, 4) ? any_draw(rng, input, DRAW_INTEGER) : NULL;
    int matches = 0;
    FOR_DRAWS(draw, input)
    if (draw->kind == DRAW_INTEGER && memcmp(&draw->value, found, size) == 0 &&
        rng_one_in(rng, ++matches))
        chosen = draw;
    if (!chosen)
        return false;
    const uint64_t from = widened(found, size, is_signed);
    const uint64_t to = widened(wanted, size, is_signed);
    const uint64_t value = (uint64_t)chosen->value;
    if (matches)
        chosen->value = (int64_t)to;
    else
        chosen->value = (int64_t)(rng_one_in(rng, 2) ? value + to - from : value ^ to ^ from);
    return true;
}

static void reverse(uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size / 2; i++) {
        const uint8_t first = bytes[i];
        bytes[i] = bytes[size - 1 - i];
        bytes[size - 1 - i] = first;
    }
}

static void follow_hint(struct rng *rng, struct drawn_case *input) {
    struct hint hint = ((const struct hint *)draws_end(input))[any_below(rng, input->hint_count)];
    const int side = rng_one_in(rng, 4); /* a constant comes first */
    uint8_t *wanted = hint.sides[side ^ (!hint.is_integer && rng_one_in(rng, 2))];
    uint8_t *found = hint.sides[wanted == hint.sides[0]];
    struct draw *buffer = any_draw(rng, input, DRAW_BYTES);
    size_t size = hint.size;
    if (hint.is_integer && rng_one_in(rng, 4))
        *wanted = (uint8_t)(*wanted + rng_between(rng, -1, 1));
    if ((hint.is_integer && (!buffer || rng_one_in(rng, 2)) &&
         steer_number(rng, input, found, wanted, size)) ||
        !buffer)
        return;
    while (hint.is_integer && size > 1 && !wanted[size - 1] && !found[size - 1])
        size--;
    if (hint.is_integer && rng_one_in(rng, 3)) {
        reverse(wanted, size);
        reverse(found, size);
    }
    const size_t length = (size_t)buffer->value;
    size_t at = rng_one_in(rng, 2) ? 0 : any_below(rng, length + 1);
    const uint8_t *match = memmem(bytes_of(buffer) + at, length - at, found, size);
    at = match ? (size_t)(match - bytes_of(buffer)) : at;
    if (splice_bytes(input, buffer, at, min_size(size, length - at), size))
        memcpy(bytes_of(buffer) + at, wanted, size);
}

bool mutate_draws(const struct problem *problem, struct rng *rng, void *edited, bool may_resize) {
    struct drawn_case *input = edited;
    struct draw *draw = any_draw(rng, input, rng_one_in(rng, 2) ? DRAW_BYTES : -1);
    (void)problem;
    (void)may_resize;
    draw = draw ? draw : any_draw(rng, input, -1);
    input->seed = rng_next(rng) | 1;
    if (!draw || rng_one_in(rng, 16))
        input->alignment = (uint32_t)rng_below(rng, 1 << 24);
    else if (input->hint_count > 0 && rng_one_in(rng, 4))
        follow_hint(rng, input);
    else if (draw->kind == DRAW_MORE)
        mutate_step(rng, input, draw);
    else if (draw->kind != DRAW_BYTES)
        mutate_number(rng, input, draw);
    else if (rng_one_in(rng, 32))
        draw->is_redrawn = true;
    else
        mutate_bytes(rng, input, draw);
    return true;
}

/* Changes a case at random, or so that a comparison that it made comes out the other way. */
#include <string.h>

#include "domain/target/target.h"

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
    struct choice *chosen = rng_one_in(rng, 4) ? any_choice(rng, input, CHOICE_INTEGER) : NULL;
    int matches = 0;
    FOR_CHOICES (draw, input)
        if (draw->kind == CHOICE_INTEGER && memcmp(&draw->value, found, size) == 0 &&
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
    struct hint hint =
        ((const struct hint *)choices_end(input))[rng_below(rng, count_hints(input))];
    const int side = rng_one_in(rng, 4); /* a constant comes first */
    uint8_t *wanted = hint.sides[side ^ (!hint.is_integer && rng_one_in(rng, 2))];
    uint8_t *found = hint.sides[wanted == hint.sides[0]];
    struct choice *buffer = any_choice(rng, input, CHOICE_BYTES);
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
    size_t at = rng_one_in(rng, 2) ? 0 : (size_t)rng_below(rng, (int)length + 1);
    const uint8_t *match = memmem(bytes_of(buffer) + at, length - at, found, size);
    at = match ? (size_t)(match - bytes_of(buffer)) : at;
    if (splice_bytes(input, buffer, at, min_size(size, length - at), size))
        memcpy(bytes_of(buffer) + at, wanted, size);
}

bool mutate_draws(const struct problem *problem, struct rng *rng, void *edited, bool may_resize) {
    struct drawn_case *input = edited;
    (void)problem, (void)may_resize;
    input->seed = rng_next(rng) | 1;
    if (rng_one_in(rng, 16))
        input->alignment = (uint32_t)rng_below(rng, 1 << 24);
    else if (count_hints(input) > 0 && rng_one_in(rng, 4))
        follow_hint(rng, input);
    else
        mutate_choices(rng, input);
    return true;
}

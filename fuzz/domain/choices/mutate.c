#include <string.h>

#include "base/base.h"
#include "domain/choices/choices.h"

static size_t any_below(struct rng *rng, size_t count) {
    return (size_t)rng_below(rng, (int)count);
}

/* Mostly short, and at most `most`, which is above 0. */
static size_t any_length(struct rng *rng, size_t most) {
    return 1 + any_below(rng, min_size(most, (size_t)1 << rng_below(rng, 7)));
}

static void mutate_bytes(struct rng *rng, void *input, struct choice *buffer) {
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

static void mutate_step(struct rng *rng, void *input, struct choice *step) {
    const struct choice *end = span_end(input, step, 1);
    const size_t size = bytes_between(step, end ? end : choices_end(input));
    const int lot = step->value ? rng_below(rng, 3) : 0;
    if (lot == 1)
        splice_choices(input, step, size, 0);
    else if (splice_choices(input, step, 0, lot ? size : bytes_between(step, choice_after(step))))
        step->value = 1; /* a copy, or a new one */
}

static void mutate_number(struct rng *rng, const void *input, struct choice *number) {
    const int lot = rng_below(rng, number->kind == CHOICE_REAL ? 4 : 7);
    const uint64_t value = (uint64_t)number->value;
    if (lot < 2) {
        number->is_redrawn = true;
    } else if (lot < 4) {
        struct choice *other = any_choice(rng, input, number->kind);
        number->value = other->value;
        other->value = lot == 2 ? (int64_t)value : other->value;
    } else if (lot == 4) {
        number->value =
            (int64_t)(value ^ (uint64_t)1 << rng_below(rng, 64 - __builtin_clzll(value | 0xF)));
    } else {
        number->value = (int64_t)(value + (uint64_t)rng_between(rng, -3, 3));
    }
}

void mutate_choices(struct rng *rng, void *input) {
    struct choice *choice = rng_one_in(rng, 2) ? any_choice(rng, input, CHOICE_BYTES) : NULL;
    choice = choice ? choice : any_choice(rng, input, ANY_CHOICE);
    ((struct choices *)input)->edit = EDIT_CHOICES;
    if (!choice || choice->kind == CHOICE_LINE_END)
        return;
    if (choice->kind == CHOICE_MORE)
        mutate_step(rng, input, choice);
    else if (choice->kind != CHOICE_BYTES)
        mutate_number(rng, input, choice);
    else if (rng_one_in(rng, 32))
        choice->is_redrawn = true;
    else
        mutate_bytes(rng, input, choice);
}

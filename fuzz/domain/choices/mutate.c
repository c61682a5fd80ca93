/* Picks a choice and a mutator for it. Those here change one value, one step or some bytes. */
#include <string.h>

#include "base/base.h"
#include "domain/choices/mutators.h"

static size_t any_below(struct rng *rng, size_t count) {
    return (size_t)rng_below(rng, (int)count);
}

/* Mostly short, and at most `most`, which is above 0. */
static size_t any_length(struct rng *rng, size_t most) {
    return 1 + any_below(rng, min_size(most, (size_t)1 << rng_below(rng, 7)));
}

struct stretch {
    size_t at, length; /* 0 only in an empty buffer */
};

static struct stretch any_stretch(struct rng *rng, const struct choice *buffer) {
    const size_t size = (size_t)buffer->value;
    const size_t at =
        rng_one_in(rng, 8) ? size - min_size(size, any_length(rng, 4)) : any_below(rng, size);
    return (struct stretch){.at = at, .length = size ? any_length(rng, size - at) : 0};
}

/* Of one byte, which moves what follows to another place in a vector. */
static void insert_bytes(struct rng *rng, void *input, struct choice *buffer) {
    uint8_t *bytes = bytes_of(buffer);
    const size_t at = any_stretch(rng, buffer).at;
    const size_t added = any_length(rng, 64);
    if (splice_bytes(input, buffer, at, 0, added))
        memset(bytes + at, at > 0 && rng_one_in(rng, 2) ? bytes[at - 1] : rng_below(rng, 256),
               added);
}

static void cut_bytes(struct rng *rng, void *input, struct choice *buffer) {
    const struct stretch stretch = any_stretch(rng, buffer);
    splice_bytes(input, buffer, stretch.at, stretch.length, 0);
}

/* The bytes that are left in the gap repeat those after it. */
static void repeat_bytes(struct rng *rng, void *input, struct choice *buffer) {
    const struct stretch stretch = any_stretch(rng, buffer);
    splice_bytes(input, buffer, stretch.at, 0, stretch.length);
}

static void copy_bytes(struct rng *rng, void *input, struct choice *buffer) {
    const struct stretch stretch = any_stretch(rng, buffer);
    (void)input;
    memmove(bytes_of(buffer) + stretch.at,
            bytes_of(buffer) + any_below(rng, (size_t)buffer->value - stretch.length + 1),
            stretch.length);
}

static void fill_bytes(struct rng *rng, void *input, struct choice *buffer) {
    static const uint8_t notable[] = {0, 1, 0x7F, 0x80, 0xFF};
    const struct stretch stretch = any_stretch(rng, buffer);
    (void)input;
    memset(bytes_of(buffer) + stretch.at, notable[any_below(rng, sizeof notable)], stretch.length);
}

static void nudge_byte(struct rng *rng, void *input, struct choice *buffer) {
    const struct stretch stretch = any_stretch(rng, buffer);
    uint8_t *byte = bytes_of(buffer) + stretch.at;
    (void)input;
    if (stretch.length > 0)
        *byte = (uint8_t)(rng_one_in(rng, 2) ? *byte ^ 1 << rng_below(rng, 8)
                                             : *byte + rng_between(rng, -8, 8));
}

static void scramble_bytes(struct rng *rng, void *input, struct choice *buffer) {
    const struct stretch stretch = any_stretch(rng, buffer);
    (void)input;
    for (size_t i = 0; i < min_size(stretch.length, 4); i++)
        bytes_of(buffer)[stretch.at + i] = (uint8_t)rng_next(rng);
}

static size_t step_bytes(const void *input, const struct choice *step) {
    const struct choice *end = span_end(input, step, 1);
    return bytes_between(step, end ? end : choices_end(input));
}

static void insert_step(struct rng *rng, void *input, struct choice *step) {
    (void)rng;
    if (splice_choices(input, step, 0, bytes_between(step, choice_after(step))))
        step->value = 1;
}

static void cut_step(struct rng *rng, void *input, struct choice *step) {
    if (step->value)
        splice_choices(input, step, step_bytes(input, step), 0);
    else
        insert_step(rng, input, step);
}

static void repeat_step(struct rng *rng, void *input, struct choice *step) {
    if (step->value)
        splice_choices(input, step, 0, step_bytes(input, step));
    else
        insert_step(rng, input, step);
}

static void redraw(struct rng *rng, void *input, struct choice *choice) {
    (void)rng, (void)input;
    choice->is_redrawn = true;
}

static void copy_value(struct rng *rng, void *input, struct choice *choice) {
    choice->value = any_choice(rng, input, choice->kind)->value;
}

static void swap_values(struct rng *rng, void *input, struct choice *choice) {
    struct choice *other = any_choice(rng, input, choice->kind);
    const int64_t value = choice->value;
    choice->value = other->value;
    other->value = value;
}

static void flip_bit(struct rng *rng, void *input, struct choice *number) {
    const uint64_t value = (uint64_t)number->value;
    (void)input;
    number->value =
        (int64_t)(value ^ (uint64_t)1 << rng_below(rng, 64 - __builtin_clzll(value | 0xF)));
}

static void scale_number(struct rng *rng, void *input, struct choice *number) {
    const int bits = rng_between(rng, 1, 12);
    (void)input;
    number->value = rng_one_in(rng, 2) ? number->value / (1 << bits)
                                       : (int64_t)((uint64_t)number->value << bits);
}

static void nudge_number(struct rng *rng, void *input, struct choice *number) {
    (void)input;
    number->value = (int64_t)((uint64_t)number->value + (uint64_t)rng_between(rng, -3, 3));
}

#define OF_VALUES (OF_NUMBERS | OF_KIND(CHOICE_REAL))

const struct mutator value_mutators[] = {MUTATOR(insert_bytes, OF_KIND(CHOICE_BYTES), 4),
                                         MUTATOR(cut_bytes, OF_KIND(CHOICE_BYTES), 4),
                                         MUTATOR(repeat_bytes, OF_KIND(CHOICE_BYTES), 4),
                                         MUTATOR(copy_bytes, OF_KIND(CHOICE_BYTES), 4),
                                         MUTATOR(fill_bytes, OF_KIND(CHOICE_BYTES), 4),
                                         MUTATOR(nudge_byte, OF_KIND(CHOICE_BYTES), 8),
                                         MUTATOR(scramble_bytes, OF_KIND(CHOICE_BYTES), 8),
                                         MUTATOR(redraw, OF_KIND(CHOICE_BYTES), 1),
                                         MUTATOR(insert_step, OF_KIND(CHOICE_MORE), 1),
                                         MUTATOR(cut_step, OF_KIND(CHOICE_MORE), 1),
                                         MUTATOR(repeat_step, OF_KIND(CHOICE_MORE), 1),
                                         MUTATOR(redraw, OF_VALUES, 5),
                                         MUTATOR(copy_value, OF_VALUES, 3),
                                         MUTATOR(swap_values, OF_VALUES, 2),
                                         MUTATOR(flip_bit, OF_NUMBERS, 2),
                                         MUTATOR(scale_number, OF_KIND(CHOICE_INTEGER), 2),
                                         MUTATOR(nudge_number, OF_NUMBERS, 5),
                                         {0}};

/* NULL if none takes that kind. */
static const struct mutator *any_mutator(struct rng *rng, enum choice_kind kind) {
    const struct mutator *const tables[] = {value_mutators, series_mutators};
    const struct mutator *chosen = NULL;
    int total = 0;
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const struct mutator *row = tables[i]; row->name; row++)
            if ((row->kinds & OF_KIND(kind)) && rng_below(rng, total += row->weight) < row->weight)
                chosen = row;
    return chosen;
}

void mutate_choices(struct rng *rng, void *input) {
    ((struct choices *)input)->edit = EDIT_CHOICES;
    if (count_hints(input) > 0 && rng_one_in(rng, 3)) {
        follow_hint(rng, input);
        return;
    }
    struct choice *choice = rng_one_in(rng, 2) ? any_choice(rng, input, CHOICE_BYTES) : NULL;
    choice = choice ? choice : any_choice(rng, input, ANY_CHOICE);
    const struct mutator *mutator = choice ? any_mutator(rng, choice->kind) : NULL;
    if (mutator)
        mutator->apply(rng, input, choice);
}

/* Changes a case so that a comparison that it made comes out the other way. */
#include <string.h>

#include "base/base.h"
#include "domain/choices/mutators.h"

/* Where there are too many, which ones are kept varies with the case. */
void take_hints(void *input, const struct hint *logged, size_t count) {
    struct choices *choices = input;
    const size_t first = hash_bytes(input, choices->end);
    struct hint *hints = (struct hint *)choices_end(input);
    size_t kept = 0;
    for (size_t i = 0; i < count && kept < MAX_HINTS && choices->end > choices->start; i++)
        if (logged[(first + i) % count].size > 0)
            hints[kept++] = logged[(first + i) % count];
    choices->tail = (uint32_t)(kept * sizeof *hints);
}

/* A narrow comparison may be of a signed value or of an unsigned one. */
static uint64_t widened(const uint8_t *bytes, size_t size, bool is_signed) {
    uint64_t value = is_signed && bytes[size - 1] & 0x80 ? UINT64_MAX : 0;
    memcpy(&value, bytes, size);
    return value;
}

/* Where no number is the one that was compared, some number may differ from it by a constant, and
 * perhaps by a small factor. */
static bool steer_number(struct rng *rng, void *input, const uint8_t *found, const uint8_t *wanted,
                         size_t size) {
    const bool is_signed = rng_one_in(rng, 2);
    struct choice *chosen = NULL;
    int matches = 0;
    FOR_CHOICES (choice, input)
        if (choice->kind <= CHOICE_CHARACTER && memcmp(&choice->value, found, size) == 0 &&
            rng_one_in(rng, ++matches))
            chosen = choice;
    if (!chosen && count_choices(input, CHOICE_BYTES) > 0 && !rng_one_in(rng, 4))
        return false;
    if (!chosen && !(chosen = any_choice(rng, input, CHOICE_INTEGER)))
        return false;
    const uint64_t from = widened(found, size, is_signed);
    const uint64_t to = widened(wanted, size, is_signed);
    const uint64_t value = (uint64_t)chosen->value;
    const uint64_t part = (uint64_t)((int64_t)(to - from) / rng_between(rng, 2, 5));
    const uint64_t guesses[] = {value + to - from, value + to - from, value + from - to,
                                value + part,      value - part,      value ^ to ^ from};
    chosen->value = (int64_t)(matches ? to : guesses[rng_below(rng, COUNT_OF(guesses))]);
    return true;
}

static void steer_text(struct rng *rng, void *input, const uint8_t *wanted, size_t size) {
    struct choice *character = any_choice(rng, input, CHOICE_CHARACTER);
    struct series text = {.count = 0};
    while (text.count < size && wanted[text.count]) {
        text.values[text.count] = wanted[text.count];
        text.count++;
    }
    if (character && text.count > 0)
        replace_series(input, character, &text);
}

static void reverse(uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size / 2; i++) {
        const uint8_t first = bytes[i];
        bytes[i] = bytes[size - 1 - i];
        bytes[size - 1 - i] = first;
    }
}

void follow_hint(struct rng *rng, void *input) {
    struct hint hint =
        ((const struct hint *)choices_end(input))[rng_below(rng, count_hints(input))];
    const int side = rng_one_in(rng, 3); /* a constant comes first */
    uint8_t *wanted = hint.sides[side ^ (!hint.is_integer && rng_one_in(rng, 2))];
    uint8_t *found = hint.sides[wanted == hint.sides[0]];
    struct choice *buffer = any_choice(rng, input, CHOICE_BYTES);
    size_t size = min_size(hint.size, hint.is_integer ? sizeof(uint64_t) : sizeof *hint.sides);
    if (hint.is_integer && rng_one_in(rng, 4))
        *wanted = (uint8_t)(*wanted + rng_between(rng, -1, 1));
    if (!hint.is_integer && !buffer)
        steer_text(rng, input, wanted, size);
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

/* The mutator that a libFuzzer entry point may come with. Only the process that runs a case has
 * that code, so a mutant starts as a copy of its parent, and is changed there. */
#include <string.h>

#include "domain/target/target.h"

EXPORTED size_t sharkfuzz_mutate_bytes(uint8_t *data, size_t size, size_t room);

static struct rng rng;
static struct hint hints[MAX_HINTS];
static size_t hint_count;

static const struct choice *data_of(const struct drawn_case *input) {
    static const struct choice none = {.kind = CHOICE_BYTES};
    FOR_CHOICES (choice, input)
        if (choice->kind == CHOICE_BYTES)
            return choice;
    return &none;
}

/* As LLVMFuzzerMutate. */
size_t sharkfuzz_mutate_bytes(uint8_t *data, size_t size, size_t room) {
    static uint64_t space[DRAWN_BYTES / 8];
    struct drawn_case *input = (void *)space;
    if (!make_raw(data, size, input))
        return min_size(size, room);
    take_hints(input, hints, hint_count);
    if (!put_word(&rng, input))
        mutate_choices(&rng, input);
    size = min_size((size_t)data_of(input)->value, room);
    memcpy(data, bytes_of(data_of(input)), size);
    return size;
}

void apply_own_mutator(struct drawn_case *input) {
    enum { USUAL_ROOM = 4096 }; /* libFuzzer's */
    static uint8_t data[MAX_GROWN_BYTES];
    static uint8_t other[MAX_GROWN_BYTES];
    static size_t other_size;
    const struct choice *parent = data_of(input);
    size_t size = (size_t)parent->value;
    const size_t room = size > USUAL_ROOM ? size : USUAL_ROOM;
    rng = rng_for(input->seed, 0);
    input->seed = 0; /* so a mutator that dies is not blamed on the case */
    hint_count = min_size(input->choices.tail / sizeof *hints, MAX_HINTS);
    memcpy(hints, choices_end(input), hint_count * sizeof *hints);
    memcpy(data, bytes_of(parent), size);
    if (sf_host.cross && size > 0 && other_size > 0 && rng_one_in(&rng, 4))
        size = sf_host.cross(bytes_of(parent), size, other, other_size, data, room,
                             (unsigned)rng_next(&rng));
    for (int changes = rng_between(&rng, 1, 3); changes > 0; changes--)
        size = sf_host.mutate(data, min_size(size, room), room, (unsigned)rng_next(&rng));
    if (sf_host.cross)
        memcpy(other, bytes_of(parent), other_size = (size_t)parent->value);
    make_raw(data, min_size(size, room), input);
}

/* The structure-aware mutator as AFL++ loads it. Debian ships no header for this interface. */
#include <stdlib.h>
#include <string.h>

#include "targets/mutator.h"

#define EXPORTED __attribute__((visibility("default")))

struct mutator {
    struct rng rng;
    uint8_t text[32768]; /* the longest case has under 13,000 bytes */
};

EXPORTED void *afl_custom_init(void *afl, unsigned seed);
EXPORTED size_t afl_custom_fuzz(void *state, const uint8_t *data, size_t size, uint8_t **result,
                                const uint8_t *other, size_t other_size, size_t room);
EXPORTED void afl_custom_deinit(void *state);

void *afl_custom_init(void *afl, unsigned seed) {
    struct mutator *mutator = allocate(sizeof *mutator);
    (void)afl;
    mutator->rng = rng_for(seed, 0);
    return mutator;
}

size_t afl_custom_fuzz(void *state, const uint8_t *data, size_t size, uint8_t **result,
                       const uint8_t *other, size_t other_size, size_t room) {
    struct mutator *mutator = state;
    (void)other;
    (void)other_size;
    room = room < sizeof mutator->text ? room : sizeof mutator->text;
    size = size < room ? size : room;
    *result = memcpy(mutator->text, data, size);
    return mutate_text(NULL, mutator->text, size, room, &mutator->rng);
}

void afl_custom_deinit(void *state) {
    free(state);
}

/* The mutator as AFL++ loads it into itself. Debian ships no header for this interface. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "engines/target.h"

enum { ROOM = 1 << 20, CASES_A_PARENT = 32 };

EXPORTED void *afl_custom_init(void *afl, unsigned seed);
EXPORTED unsigned afl_custom_fuzz_count(void *text, const uint8_t *data, size_t size);
EXPORTED size_t afl_custom_fuzz(void *text, const uint8_t *data, size_t size, uint8_t **result,
                                const uint8_t *other, size_t other_size, size_t room);
EXPORTED void afl_custom_deinit(void *text);

void *afl_custom_init(void *afl, unsigned seed) {
    (void)afl;
    (void)seed;
    return allocate(ROOM);
}

unsigned afl_custom_fuzz_count(void *text, const uint8_t *data, size_t size) {
    (void)text;
    (void)data;
    (void)size;
    return CASES_A_PARENT;
}

size_t afl_custom_fuzz(void *text, const uint8_t *data, size_t size, uint8_t **result,
                       const uint8_t *other, size_t other_size, size_t room) {
    (void)other;
    (void)other_size;
    room = min_size(room, ROOM);
    size = min_size(size, room);
    *result = memcpy(text, data, size);
    return sharkfuzz_next_case(text, size, room, 0);
}

void afl_custom_deinit(void *text) {
    free(text);
}

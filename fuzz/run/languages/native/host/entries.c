/* Linked into a user's targets. libFuzzer's calls go to the harness, and so do those of a user's
 * mutator. */
#include "draws.h"
#include "wrapping.h"

int sharkfuzz_test_one(const uint8_t *data, size_t size);
size_t sharkfuzz_next_case(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t sharkfuzz_mutate_bytes(uint8_t *data, size_t size, size_t room);

WRAPPER(int, test_one, "LLVMFuzzerTestOneInput", const uint8_t *data, size_t size) {
    return sharkfuzz_test_one(data, size);
}

WRAPPER(size_t, next_case, "LLVMFuzzerCustomMutator", uint8_t *data, size_t size, size_t room,
        unsigned seed) {
    return sharkfuzz_next_case(data, size, room, seed);
}

WRAPPER(size_t, mutate_bytes, "LLVMFuzzerMutate", uint8_t *data, size_t size, size_t room) {
    return sharkfuzz_mutate_bytes(data, size, room);
}

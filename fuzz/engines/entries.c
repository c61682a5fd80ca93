/* The names that an engine calls. A user's targets may have these too, so the library that those
 * are linked with lacks this file. */
#include "engines/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return sharkfuzz_test_one(data, size);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    return sharkfuzz_next_case(data, size, room, seed);
}

/* The entry points that libFuzzer, AFL++ and the plain replayer call. */
#ifndef SHARKFUZZ_TARGET_H
#define SHARKFUZZ_TARGET_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

#endif

/* Features as libFuzzer's extra counters. With no engine these do nothing. */
#include "engines/target.h"

/* In the command's own target, the linker makes these the bounds of the coverage counters. */
extern uint8_t first_counter[] __attribute__((weak));
extern uint8_t last_counter[] __attribute__((weak));

__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t counters[64];

const char *const default_problem = TARGET_PROBLEM;

uint8_t *engine_counters(size_t *count) {
    *count = (size_t)((uintptr_t)last_counter - (uintptr_t)first_counter);
    return first_counter;
}

void report_features(uint64_t seen) {
    for (; seen; seen &= seen - 1)
        counters[__builtin_ctzll(seen)] = 1;
}

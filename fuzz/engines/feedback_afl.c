/* The AFL++ target's main, and its features. AFL++ ignores extra counters, so each feature gets a
 * branch, and thus an edge, of its own. Only afl-clang-fast builds this into a working program. */
#include <limits.h>
#include <unistd.h>

#include "engines/target.h"

/* The linker makes this __afl_area_ptr, which the instrumentation must be alone in declaring. */
extern uint8_t *afl_counters;
extern uint32_t afl_counter_count __asm__("__afl_map_size");

const char *const default_problem = TARGET_PROBLEM;

uint8_t *engine_counters(size_t *count) {
    *count = afl_counter_count;
    return afl_counters;
}

static volatile int sink;
#define BRANCH(n)                                                                                  \
    case (n):                                                                                      \
        sink = (n);                                                                                \
        break;
#define BRANCHES_4(n) BRANCH(n) BRANCH((n) + 1) BRANCH((n) + 2) BRANCH((n) + 3)
#define BRANCHES_16(n) BRANCHES_4(n) BRANCHES_4((n) + 4) BRANCHES_4((n) + 8) BRANCHES_4((n) + 12)

#ifdef __AFL_COMPILER
__attribute__((optnone))
#endif
void report_features(uint64_t seen) {
    for (; seen; seen &= seen - 1)
        switch (__builtin_ctzll(seen)) {
            BRANCHES_16(0)
            BRANCHES_16(16)
            BRANCHES_16(32)
            BRANCHES_16(48)
        default:
            break;
        }
}

#ifdef __AFL_COMPILER
__AFL_FUZZ_INIT()

/* Without afl-fuzz, it runs the case on its standard input. */
int main(void) {
    __AFL_INIT();
    sharkfuzz_release_afl_segments();
    const uint8_t *data = __AFL_FUZZ_TESTCASE_BUF;
    while (__AFL_LOOP(UINT_MAX))
        LLVMFuzzerTestOneInput(data, __AFL_FUZZ_TESTCASE_LEN);
    return 0;
}
#endif

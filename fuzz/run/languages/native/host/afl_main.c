/* A user's targets under AFL++. They count their coverage as for the other engines, and each of
 * those counters gets a place in AFL's map. Only afl-clang-fast builds this into a program. */
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "draws.h"

extern uint8_t *afl_counters;
void add_guards(uint32_t *first, uint32_t *last) __asm__("sf_add_guards");
int sharkfuzz_test_one(const uint8_t *data, size_t size);
void sharkfuzz_release_afl_segments(void);

#ifdef __AFL_COMPILER
__AFL_FUZZ_INIT()

int main(void) {
    uint32_t *places = calloc(sf_host.counter_count, sizeof *places);
    add_guards(places, places + sf_host.counter_count);
    __AFL_INIT();
    sharkfuzz_release_afl_segments();
    const uint8_t *data = __AFL_FUZZ_TESTCASE_BUF;
    while (__AFL_LOOP(UINT_MAX)) {
        if (sharkfuzz_test_one(data, __AFL_FUZZ_TESTCASE_LEN) == 0)
            for (size_t i = 0; i < sf_host.counter_count; i++)
                afl_counters[places[i]] = sf_host.counters[i];
    }
    return 0;
}
#endif

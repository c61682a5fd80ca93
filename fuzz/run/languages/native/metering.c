/* Linked into a user's program to count its work: a step for each block of code, and for each few
 * bytes that the C library moves or scans for it. */
#include <execinfo.h>
#include <stddef.h>
#include <sys/mman.h>

#include "meter_memory.h"

enum { SHARED_FD = 197, BYTES_A_STEP = 32 };

static struct sharkfuzz_meter *meter;
static uint64_t next_sample = UINT64_MAX;

__attribute__((constructor(101))) static void connect_meter(void) {
    void *shared = mmap(NULL, sizeof *meter, PROT_READ | PROT_WRITE, MAP_SHARED, SHARED_FD, 0);
    meter = shared == MAP_FAILED ? NULL : shared;
    if (meter && meter->sample_every)
        next_sample = meter->sample_every;
}

__attribute__((noinline)) static void sample(void) {
    next_sample = UINT64_MAX; /* the unwinder's own calls are counted too */
    backtrace(meter->samples[meter->sample_count++ % METER_SAMPLES], METER_FRAMES);
    next_sample = meter->steps + meter->sample_every;
}

static inline void count(const void *place, size_t steps) {
    if (!meter)
        return;
    meter->counts[(uintptr_t)place / 4 % METER_PLACES] += (uint32_t)steps;
    if ((meter->steps += steps) >= next_sample)
        sample();
}

void sharkfuzz_count_block(void) __asm__("__sanitizer_cov_trace_pc");

void sharkfuzz_count_block(void) {
    count(__builtin_return_address(0), 1);
}

/* The linker's --wrap sends each call here. */
#define COUNTED(type, name, parameters, arguments, bytes)                                          \
    type real_##name parameters __asm__("__real_" #name);                                          \
    type counted_##name parameters __asm__("__wrap_" #name);                                       \
    type counted_##name parameters {                                                               \
        type result = real_##name arguments;                                                       \
        count(__builtin_return_address(0), (bytes) / BYTES_A_STEP);                                \
        return result;                                                                             \
    }

COUNTED(void *, memcpy, (void *to, const void *from, size_t size), (to, from, size), size)
COUNTED(void *, memmove, (void *to, const void *from, size_t size), (to, from, size), size)
COUNTED(void *, memset, (void *to, int byte, size_t size), (to, byte, size), size)
COUNTED(int, memcmp, (const void *a, const void *b, size_t size), (a, b, size), result ? 0 : size)
COUNTED(size_t, strlen, (const char *text), (text), result)

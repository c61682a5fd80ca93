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

static struct hint *note_distance(const void *place, int bits) {
    const size_t slot = ((uintptr_t)place * 0x9e3779b97f4a7c15U >> 40) % METER_COMPARISONS;
    if (meter->nearness[slot] < 65 - bits)
        meter->nearness[slot] = (uint8_t)(65 - bits);
    return &meter->hints[slot];
}

static void log_integers(const void *place, int64_t a, int64_t b, size_t size) {
    const uint64_t distance = a > b ? (uint64_t)a - (uint64_t)b : (uint64_t)b - (uint64_t)a;
    struct hint *hint = note_distance(place, distance ? 64 - __builtin_clzll(distance) : 0);
    if (distance == 0)
        return;
    __builtin_memcpy(hint->sides[0], &a, sizeof a);
    __builtin_memcpy(hint->sides[1], &b, sizeof b);
    hint->size = (uint8_t)size;
    hint->is_integer = 1;
}

static void log_bytes(const void *place, const volatile uint8_t *a, const volatile uint8_t *b,
                      size_t size) {
    int differences = 0;
    for (size_t i = 0; i < size && differences < 64; i++)
        differences += a[i] != b[i];
    struct hint *hint = note_distance(place, differences);
    if (differences == 0)
        return;
    hint->size = (uint8_t)(size < sizeof *hint->sides ? size : sizeof *hint->sides);
    hint->is_integer = 0;
    for (size_t i = 0; i < hint->size; i++) {
        hint->sides[0][i] = a[i];
        hint->sides[1][i] = b[i];
    }
}

#define COMPARISON(name, type)                                                                     \
    void sharkfuzz_##name(type a, type b) __asm__("__sanitizer_cov_trace_" #name);                 \
    void sharkfuzz_##name(type a, type b) {                                                        \
        if (meter && meter->logs_comparisons)                                                      \
            log_integers(__builtin_return_address(0), (int64_t)a, (int64_t)b, sizeof a);           \
    }

COMPARISON(cmp1, uint8_t)
COMPARISON(cmp2, uint16_t)
COMPARISON(cmp4, int32_t)
COMPARISON(cmp8, int64_t)
COMPARISON(const_cmp1, uint8_t)
COMPARISON(const_cmp2, uint16_t)
COMPARISON(const_cmp4, int32_t)
COMPARISON(const_cmp8, int64_t)

/* The compiler calls these too. */
void sharkfuzz_switch(void) __asm__("__sanitizer_cov_trace_switch");
void sharkfuzz_switch(void) {}
void sharkfuzz_float(void) __asm__("__sanitizer_cov_trace_cmpf");
void sharkfuzz_float(void) {}
void sharkfuzz_double(void) __asm__("__sanitizer_cov_trace_cmpd");
void sharkfuzz_double(void) {}

static size_t bytes_compared(const void *place, const void *a, const void *b, size_t size,
                             int order) {
    if (meter && meter->logs_comparisons)
        log_bytes(place, a, b, size);
    return order ? 0 : size;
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
COUNTED(int, memcmp, (const void *a, const void *b, size_t size), (a, b, size),
        bytes_compared(__builtin_return_address(0), a, b, size, result))
COUNTED(size_t, strlen, (const char *text), (text), result)

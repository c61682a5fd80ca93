/* Linked into targets that run on two revisions. Whatever would end the process in the old one ends
 * just the case, where that is safe; and each case starts from the same variables. */
#include <stdlib.h>
#include <sys/mman.h>

#include "draws.h"
#include "wrapping.h"

static void give_up_unless(bool is_well, enum case_ending how) {
    if (!is_well && sf_host.give_up)
        sf_host.give_up(how);
}

WRAPPER(void, take_step, "__sanitizer_cov_trace_pc", void) {
    give_up_unless(--sf_host.steps_left > 0 &&
                       (uintptr_t)__builtin_frame_address(0) > sf_host.deepest_frame,
                   CASE_TOO_LONG);
}

#define FATAL(name, symbol)                                                                        \
    void real_##name(void *a, void *b, void *c, void *d) REAL(symbol);                             \
    WRAPPER(void, name, symbol, void *a, void *b, void *c, void *d) {                              \
        give_up_unless(false, CASE_FAULTS);                                                        \
        real_##name(a, b, c, d);                                                                   \
    }
#define UNDEFINED(name) FATAL(name, "__ubsan_handle_" #name "_abort")
#define WRITE(size) FATAL(store##size, "__asan_report_store" #size "_noabort")

FATAL(failed_assertion, "__assert_fail")
FATAL(aborting, "abort")
FATAL(exiting, "exit")
UNDEFINED(divrem_overflow)
UNDEFINED(out_of_bounds)
UNDEFINED(vla_bound_not_positive)
WRITE(1)
WRITE(2)
WRITE(4)
WRITE(8)
WRITE(16)
WRITE(_n)

void *first_poisoned(const void *start, size_t size) __asm__("__asan_region_is_poisoned");

static void check_range(const void *start, size_t size) {
    enum { LONGEST = 1 << 28 };
    give_up_unless(!sf_host.give_up || (size < LONGEST && !first_poisoned(start, size)),
                   CASE_FAULTS);
}

#define COPYING(name, symbol)                                                                      \
    void *real_##name(void *to, const void *from, size_t size) REAL(symbol);                       \
    WRAPPER(void *, name, symbol, void *to, const void *from, size_t size) {                       \
        check_range(to, size);                                                                     \
        check_range(from, size);                                                                   \
        return real_##name(to, from, size);                                                        \
    }

COPYING(copying, "__asan_memcpy")
COPYING(moving, "__asan_memmove")

void *real_filling(void *to, int byte, size_t size) REAL("__asan_memset");

WRAPPER(void *, filling, "__asan_memset", void *to, int byte, size_t size) {
    check_range(to, size);
    return real_filling(to, byte, size);
}

/* Each revision starts from rand's first state, which is slow to set up. */
static bool is_seeded;

int real_rand(void) REAL("rand");
void real_srand(unsigned seed) REAL("srand");

WRAPPER(void, seeding, "srand", unsigned seed) {
    is_seeded = true;
    real_srand(seed);
}

WRAPPER(int, drawing, "rand", void) {
    if (!is_seeded)
        seeding(1);
    return real_rand();
}

static void restart_rand(void) {
    is_seeded = false;
}

/* See sealing.c. */
extern char data_start[] __asm__("__start_sf_data") __attribute__((weak));
extern char data_end[] __asm__("__stop_sf_data") __attribute__((weak));
extern char zeros_start[] __asm__("__start_sf_zeros") __attribute__((weak));
extern char zeros_end[] __asm__("__stop_sf_zeros") __attribute__((weak));

/* ASan's memcpy would object to the gaps between variables. */
static void copy_unchecked(char *restrict to, const char *restrict from, size_t size) {
    for (size_t i = 0; i < size; i++)
        to[i] = from[i];
}

static void restore_section(char *start, const char *end, char **first_state) {
    const size_t size = (size_t)(end - start);
    if (*first_state) {
        copy_unchecked(start, *first_state, size);
        return;
    }
    *first_state = mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (*first_state == MAP_FAILED)
        _Exit(2);
    copy_unchecked(*first_state, start, size);
}

static void restore_variables(void) {
    static char *data, *zeros;
    restore_section(data_start, data_end, &data);
    restore_section(zeros_start, zeros_end, &zeros);
}

__attribute__((constructor(101))) static void start(void) {
    sf_host.restore_variables = restore_variables;
    sf_host.restart_rand = restart_rand;
}

/* Linked into a user's targets. It stands between their checks and the sanitizers' reports, so that
 * a search can go on past a fault that it knows. */
#include "draws.h"
#include "wrapping.h"

#define REPORT(name, symbol, is_overlooked)                                                        \
    void real_##name(void *a, void *b, void *c, void *d) REAL(symbol) __attribute__((weak));       \
    WRAPPER(void, name, symbol, void *a, void *b, void *c, void *d) {                              \
        if (sf_host.give_up)                                                                       \
            sf_host.give_up(CASE_FAULTS);                                                          \
        if (!(is_overlooked))                                                                      \
            real_##name(a, b, c, d);                                                               \
    }
#define UNDEFINED(name) REPORT(name, "__ubsan_handle_" #name, sf_host.overlooks_undefined)
#define READ(size)                                                                                 \
    REPORT(load##size, "__asan_report_load" #size "_noabort", sf_host.overlooks_reads)

UNDEFINED(type_mismatch_v1)
UNDEFINED(add_overflow)
UNDEFINED(sub_overflow)
UNDEFINED(mul_overflow)
UNDEFINED(negate_overflow)
UNDEFINED(shift_out_of_bounds)
UNDEFINED(pointer_overflow)
UNDEFINED(nonnull_arg)
UNDEFINED(float_cast_overflow)
UNDEFINED(load_invalid_value)
UNDEFINED(invalid_builtin)
READ(1)
READ(2)
READ(4)
READ(8)
READ(16)
READ(_n)

enum { MOST_OLD_BYTES = 1 << 26 }; /* at once, for an old revision */

/* ASan has no hook for an allocation that fails. */
static void note(size_t size) {
    if (sf_host.give_up && size > MOST_OLD_BYTES)
        sf_host.give_up(CASE_TOO_LONG);
    if (sf_host.note_allocation)
        sf_host.note_allocation(size);
}

void *real_malloc(size_t size) REAL("malloc");
void *real_calloc(size_t count, size_t size) REAL("calloc");
void *real_realloc(void *memory, size_t size) REAL("realloc");

WRAPPER(void *, noted_malloc, "malloc", size_t size) {
    note(size);
    return real_malloc(size);
}

WRAPPER(void *, noted_calloc, "calloc", size_t count, size_t size) {
    note(size && count > SIZE_MAX / size ? SIZE_MAX : count * size);
    return real_calloc(count, size);
}

WRAPPER(void *, noted_realloc, "realloc", void *memory, size_t size) {
    note(size);
    return real_realloc(memory, size);
}

_Noreturn void throw_bad_alloc(void) __asm__("_ZSt17__throw_bad_allocv") __attribute__((weak));

/* ASan's own `new` dies where it should throw. */
#define NEW(name, symbol)                                                                          \
    void *try_##name(size_t size, const void *nothrow) __asm__(symbol "RKSt9nothrow_t")            \
        __attribute__((weak));                                                                     \
    void *real_##name(size_t size) REAL(symbol) __attribute__((weak));                             \
    WRAPPER(void *, name, symbol, size_t size) {                                                   \
        note(size);                                                                                \
        void *memory = try_##name && throw_bad_alloc ? try_##name(size, "") : real_##name(size);   \
        if (!memory && throw_bad_alloc)                                                            \
            throw_bad_alloc();                                                                     \
        return memory;                                                                             \
    }

NEW(new_object, "_Znwm")
NEW(new_array, "_Znam")

void ignore_allocations(void) __asm__("__lsan_disable") __attribute__((weak));

/* Only what a case allocates can be a leak: see judge/leaks.c. */
__attribute__((constructor(101))) static void start(void) {
    if (ignore_allocations)
        ignore_allocations();
#ifdef OVERLOOKS_LEAKS
    sf_host.overlooks_leaks = true;
#endif
}

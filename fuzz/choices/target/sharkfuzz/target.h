/* Tests a C or C++ function against its plain twin. Run it with: sharkfuzz fuzz SOURCE...
 *
 * A target draws its arguments by name, calls both sides, and compares what they give. It must do
 * the same whenever it gets the same draws. The first difference ends the case. */
#ifndef SHARKFUZZ_TARGET_H
#define SHARKFUZZ_TARGET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Both bounds are included. */
int64_t sf_int(const char *name, int64_t low, int64_t high);
double sf_real(const char *name, double low, double high);

/* One of `count` alternatives, from 0. */
int sf_pick(const char *name, int count);

/* Buffers of exactly that size, at varying alignments, which last until the case ends. One for
 * output is aligned for any integer or real type that its size is a multiple of. */
const uint8_t *sf_bytes(const char *name, size_t size);
void *sf_out(size_t size);

/* Drops the case unless the condition holds. */
void sf_assume(bool condition);

/* As in `while (sf_more()) { one step }`. */
#define sf_more() sf_more_of(__LINE__)

/* The side under test comes first, and the plain one second. */
#define SF_SAME(fast, plain)                                                                       \
    sf_near(SF_HERE("SF_SAME(" #fast ", " #plain ")"), SF_NUMBER(fast), SF_NUMBER(plain), 0)
#define SF_NEAR(fast, plain, tolerance)                                                            \
    sf_near(SF_HERE("SF_NEAR(" #fast ", " #plain ")"), SF_NUMBER(fast), SF_NUMBER(plain), tolerance)
#define SF_SAME_BYTES(fast, plain, size)                                                           \
    sf_same_bytes(SF_HERE("SF_SAME_BYTES(" #fast ", " #plain ", " #size ")"), fast, plain, size)
#define SF_CHECK(condition) sf_near(SF_HERE("SF_CHECK(" #condition ")"), !!(condition), 1, 0)

#define SF_TARGET(name)                                                                            \
    static void sf_target_##name(void);                                                            \
    __attribute__((constructor, SF_UNCOUNTED)) static void sf_register_##name(void) {              \
        sf_register(#name, sf_target_##name, __FILE__);                                            \
    }                                                                                              \
    static void sf_target_##name(void)

/* For the macros. */
void sf_register(const char *name, void (*body)(void), const char *file);
bool sf_more_of(int loop);
void sf_near(const char *file, int line, const char *text, long double fast, long double plain,
             double tolerance);
void sf_same_bytes(const char *file, int line, const char *text, const void *fast,
                   const void *plain, size_t size);
#define SF_HERE(text) __FILE__, __LINE__, text
#if defined(__clang__) && __clang_major__ >= 13
#define SF_UNCOUNTED no_sanitize("coverage")
#else
#define SF_UNCOUNTED
#endif

#pragma GCC visibility pop
#ifdef __cplusplus
}

extern "C++" {
template <class Value> long double sf_number(Value value) {
    return (long double)value;
}
template <class Value> long double sf_number(Value *value) {
    return (uintptr_t)value;
}
inline long double sf_number(decltype(nullptr)) {
    return 0;
}

/* C++ does not convert a void pointer by itself. */
struct sf_any_pointer {
    void *address;
    template <class Value> operator Value *() const {
        return static_cast<Value *>(address);
    }
};
}
#define SF_NUMBER(value) sf_number(value)
#define sf_out(size) (sf_any_pointer{sf_out(size)})
#else
#define SF_IS_POINTER(value) (__builtin_classify_type(value) == __builtin_classify_type((void *)0))
#define SF_NUMBER(value)                                                                           \
    (long double)(__builtin_choose_expr(SF_IS_POINTER(value), (uintptr_t)(value), value) + 0)
#endif

#endif

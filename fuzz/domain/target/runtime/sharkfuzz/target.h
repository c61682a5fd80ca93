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

/* So that a bound past INT64_MAX is refused, and does not wrap round. */
__extension__ typedef __int128 sf_wide;
__extension__ typedef unsigned __int128 sf_unsigned_wide;

/* Both bounds are included. */
int64_t sf_int(const char *name, sf_wide low, sf_wide high);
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

/* The side under test comes first, and the plain one second. Each is an integer, a real or complex
 * number, or a pointer, and the whole of it is compared. */
#define SF_SAME(fast, plain)                                                                       \
    sf_near(SF_HERE("SF_SAME(" #fast ", " #plain ")"), SF_NUMBER(fast), SF_NUMBER(plain), 0)
#define SF_NEAR(fast, plain, tolerance)                                                            \
    sf_near(SF_HERE("SF_NEAR(" #fast ", " #plain ")"), SF_NUMBER(fast), SF_NUMBER(plain), tolerance)
#define SF_SAME_BYTES(fast, plain, size)                                                           \
    sf_same_bytes(SF_HERE("SF_SAME_BYTES(" #fast ", " #plain ", " #size ")"), fast, plain, size)
#define SF_CHECK(condition)                                                                        \
    sf_near(SF_HERE("SF_CHECK(" #condition ")"), sf_of_real(!!(condition)), sf_of_real(1), 0)

#define SF_TARGET(name)                                                                            \
    static void sf_target_##name(void);                                                            \
    __attribute__((constructor, SF_UNCOUNTED)) static void sf_register_##name(void) {              \
        sf_register(#name, sf_target_##name, __FILE__);                                            \
    }                                                                                              \
    static void sf_target_##name(void)

/* For the macros. An integer that is too long for `real` has its last bits in `rest`. */
struct sf_number {
    long double real, rest, imaginary;
};
struct sf_number sf_of_real(long double value);
struct sf_number sf_of_signed(sf_wide value);
struct sf_number sf_of_unsigned(sf_unsigned_wide value);
__extension__ struct sf_number sf_of_complex(long double _Complex value);
void sf_register(const char *name, void (*body)(void), const char *file);
bool sf_more_of(int loop);
void sf_near(const char *file, int line, const char *text, struct sf_number fast,
             struct sf_number plain, double tolerance);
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
/* Any other type is ambiguous among these, and so does not compile. */
inline sf_number sf_of(int value) {
    return sf_of_real(value);
}
inline sf_number sf_of(unsigned value) {
    return sf_of_real(value);
}
inline sf_number sf_of(long value) {
    return sf_of_real(value);
}
inline sf_number sf_of(unsigned long value) {
    return sf_of_real(value);
}
inline sf_number sf_of(long long value) {
    return sf_of_real(value);
}
inline sf_number sf_of(unsigned long long value) {
    return sf_of_real(value);
}
inline sf_number sf_of(double value) {
    return sf_of_real(value);
}
inline sf_number sf_of(long double value) {
    return sf_of_real(value);
}
inline sf_number sf_of(sf_wide value) {
    return sf_of_signed(value);
}
inline sf_number sf_of(sf_unsigned_wide value) {
    return sf_of_unsigned(value);
}
inline sf_number sf_of(decltype(nullptr)) {
    return sf_of_real(0);
}
template <class Value> sf_number sf_of(Value *value) {
    return sf_of((uintptr_t)value);
}
template <class Value, class Number = __underlying_type(Value)>
sf_number sf_of(Value value, Number = 0) {
    return sf_of((Number)value);
}
template <class Value, class = decltype(Value().imag())> sf_number sf_of(const Value &value) {
    return {sf_of(value.real()).real, 0, sf_of(value.imag()).real};
}

/* C++ does not convert a void pointer by itself. */
struct sf_any_pointer {
    void *address;
    template <class Value> operator Value *() const {
        return static_cast<Value *>(address);
    }
};
}
#define SF_NUMBER(value) sf_of(value)
#define sf_out(size) (sf_any_pointer{sf_out(size)})
#else
#define SF_IS_POINTER(value) (__builtin_classify_type(value) == __builtin_classify_type((void *)0))
#define SF_PROMOTED(value)                                                                         \
    (__builtin_choose_expr(SF_IS_POINTER(value), (uintptr_t)(value), value) + 0)
/* clang-format off */
#define SF_NUMBER(value)                                                                           \
    __extension__ _Generic(SF_PROMOTED(value),                                                     \
        int: sf_of_real, long: sf_of_real, long long: sf_of_real,                                  \
        unsigned: sf_of_real, unsigned long: sf_of_real, unsigned long long: sf_of_real,           \
        float: sf_of_real, double: sf_of_real, long double: sf_of_real,                            \
        sf_wide: sf_of_signed, sf_unsigned_wide: sf_of_unsigned,                                   \
        float _Complex: sf_of_complex, double _Complex: sf_of_complex,                             \
        long double _Complex: sf_of_complex)(SF_PROMOTED(value))
/* clang-format on */
#endif

#endif

/* What the macros of target.h are made of. Any of it may change. */
#ifndef SHARKFUZZ_TARGET_INTERNALS_H
#define SHARKFUZZ_TARGET_INTERNALS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* So that a bound that is out of range is refused, and does not wrap round. */
__extension__ typedef __int128 sf_wide;
__extension__ typedef unsigned __int128 sf_unsigned_wide;

enum sf_kind { SF_SIGNED, SF_UNSIGNED, SF_REAL, SF_COMPLEX, SF_POINTER, SF_KINDS };

/* An integer that is too long for `real` has its last bits in `rest`. */
struct sf_number {
    long double real, rest, imaginary;
    enum sf_kind kind;
};
struct sf_number sf_of_signed(sf_wide value);
struct sf_number sf_of_unsigned(sf_unsigned_wide value);
struct sf_number sf_of_real(long double value);
__extension__ struct sf_number sf_of_complex(long double _Complex value);
struct sf_number sf_of_pointer(uintptr_t address);

/* Any other rule is the size of the real type in whose last place the tolerance is. */
enum { SF_EXACTLY, SF_RELATIVELY };

void sf_compare(const char *file, int line, const char *text, struct sf_number fast,
                struct sf_number plain, size_t rule, double tolerance);
void sf_compare_planes(const char *file, int line, const char *text, const void *fast,
                       size_t fast_type, const void *plain, size_t plain_type, size_t width,
                       size_t height, size_t stride, size_t rule, double tolerance);
void sf_same_bytes(const char *file, int line, const char *text, const void *fast,
                   const void *plain, size_t size);
void sf_same_string(const char *file, int line, const char *text, const char *fast,
                    const char *plain);
void sf_observe(const char *file, int line, const char *text, struct sf_number value);
void sf_observe_string(const char *file, int line, const char *text, const char *string);
void sf_observe_array(const char *file, int line, const char *text, const void *values, size_t type,
                      size_t count);
void sf_observe_block(const char *file, int line, const char *text, const void *values,
                      size_t type);
bool sf_more_of(int loop);
const void *sf_plane(const char *name, size_t type, size_t width, size_t height, size_t stride,
                     long double low, long double high);
void *sf_out_plane(size_t element, size_t width, size_t height, size_t stride);

/* A target's variants are listed once every constructor has run. */
void sf_register(void (*list)(void));
void sf_add_target(const char *name, const char *variant, bool can_run, void (*body)(size_t index),
                   size_t index, const char *file);

void sf_add_old_target(const char *name, const char *variant, bool can_run,
                       void (*body)(size_t index), size_t index, const char *file);
#ifdef SF_OLD_REVISION
#define sf_add_target sf_add_old_target
#endif

#pragma GCC visibility pop

#if defined(__clang__) && __clang_major__ >= 13
#define SF_UNCOUNTED no_sanitize("coverage")
#else
#define SF_UNCOUNTED
#endif

#define SF_DEFINE(name, index, count, variant, can_run)                                            \
    static void sf_target_##name(size_t index);                                                    \
    __attribute__((SF_UNCOUNTED)) static void sf_target_list_##name(void) {                        \
        size_t index = 0;                                                                          \
        for (; (index) != (size_t)(count); ++(index))                                              \
            sf_add_target(#name, variant, can_run, sf_target_##name, index, __builtin_FILE());     \
        if ((index) == 0)                                                                          \
            sf_add_target(#name, NULL, true, NULL, 0, __builtin_FILE());                           \
    }                                                                                              \
    __attribute__((constructor, SF_UNCOUNTED)) static void sf_register_##name(void) {              \
        sf_register(sf_target_list_##name);                                                        \
    }                                                                                              \
    static void sf_target_##name(__attribute__((unused)) size_t index)

#define SF_HERE(text) __builtin_FILE(), __builtin_LINE(), text
#define SF_COMPARE(text, fast, plain, rule, tolerance)                                             \
    sf_compare(SF_HERE(text), SF_NUMBER(fast), SF_NUMBER(plain), rule, tolerance)
#define SF_COMPARE_PLANES(text, fast, plain, width, height, stride, rule, tolerance)               \
    sf_compare_planes(SF_HERE(text), fast, SF_TYPE(__typeof__(*(fast))), plain,                    \
                      SF_TYPE(__typeof__(*(plain))), width, height, stride, rule, tolerance)

#define SF_IS_LIKE(value, example)                                                                 \
    (__builtin_classify_type(value) == __builtin_classify_type(example))

/* Neither compiles for a type that it cannot stand for. The second is a size and an sf_kind. */
#define SF_IN_ULPS_OF(real)                                                                        \
    sizeof(char[SF_IS_LIKE(real, 0.0) ? (int)sizeof(real) : -1 /* ULPs need a real type */])
#define SF_TYPE(type)                                                                              \
    (0 * sizeof SF_NUMBER((type)0) + SF_KINDS * sizeof(type) +                                     \
     (SF_IS_LIKE((type)0, 0.0) ? (int)SF_REAL : (int)((type)-1 >= (type)1)))

#ifdef __cplusplus
}

extern "C++" {
/* Any other type is ambiguous among these, and so does not compile. */
#define SF_OVERLOAD(type, convert)                                                                 \
    inline sf_number sf_of(type value) {                                                           \
        return convert(value);                                                                     \
    }
SF_OVERLOAD(int, sf_of_signed)
SF_OVERLOAD(long, sf_of_signed)
SF_OVERLOAD(long long, sf_of_signed)
SF_OVERLOAD(sf_wide, sf_of_signed)
SF_OVERLOAD(unsigned, sf_of_unsigned)
SF_OVERLOAD(unsigned long, sf_of_unsigned)
SF_OVERLOAD(unsigned long long, sf_of_unsigned)
SF_OVERLOAD(sf_unsigned_wide, sf_of_unsigned)
SF_OVERLOAD(double, sf_of_real)
SF_OVERLOAD(long double, sf_of_real)

inline sf_number sf_of(decltype(nullptr)) {
    return sf_of_pointer(0);
}
template <class Value> sf_number sf_of(Value *value) {
    return sf_of_pointer((uintptr_t)value);
}
template <class Value, class Number = __underlying_type(Value)>
sf_number sf_of(Value value, Number = 0) {
    return sf_of((Number)value);
}
template <class Value, class = decltype(Value().imag())> sf_number sf_of(const Value &value) {
    return {sf_of(value.real()).real, 0, sf_of(value.imag()).real, SF_COMPLEX};
}

/* C++ does not convert a void pointer by itself. */
struct sf_any_pointer {
    void *address;
    template <class Value> operator Value *() const {
        return static_cast<Value *>(address);
    }
};
}
#define SF_NUMBER(value) (sf_of(value))
#else
/* A product, since a sum with 0 would lose the sign of a zero. */
#define SF_PROMOTED(value)                                                                         \
    (__builtin_choose_expr(SF_IS_LIKE(value, (void *)0), (uintptr_t)(value), value) * 1)
/* clang-format off */
#define SF_NUMBER(value)                                                                           \
    (__extension__ __builtin_choose_expr(SF_IS_LIKE(value, (void *)0), sf_of_pointer,              \
        _Generic(SF_PROMOTED(value),                                                               \
            int: sf_of_signed, long: sf_of_signed, long long: sf_of_signed, sf_wide: sf_of_signed, \
            unsigned: sf_of_unsigned, unsigned long: sf_of_unsigned,                               \
            unsigned long long: sf_of_unsigned, sf_unsigned_wide: sf_of_unsigned,                  \
            float: sf_of_real, double: sf_of_real, long double: sf_of_real,                        \
            float _Complex: sf_of_complex, double _Complex: sf_of_complex,                         \
            long double _Complex: sf_of_complex))(SF_PROMOTED(value)))
/* clang-format on */
#endif

#endif

/* Numbers of any type, as the comparisons take them and as a report shows them. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "runtime.h"

struct sf_number sf_of_real(long double value) {
    return (struct sf_number){.real = value, .kind = SF_REAL};
}

struct sf_number sf_of_complex(long double _Complex value) {
    return (struct sf_number){
        .real = __real__ value, .imaginary = __imag__ value, .kind = SF_COMPLEX};
}

struct sf_number sf_of_pointer(uintptr_t address) {
    return (struct sf_number){.real = address, .kind = SF_POINTER};
}

struct sf_number sf_of_unsigned(sf_unsigned_wide value) {
    if (value <= UINT64_MAX)
        return (struct sf_number){.real = (uint64_t)value, .kind = SF_UNSIGNED};
    int cut = 0;
    while (value >> cut >> LDBL_MANT_DIG)
        cut++;
    const sf_unsigned_wide top = value >> cut << cut;
    return (struct sf_number){
        .real = (long double)top, .rest = (long double)(value - top), .kind = SF_UNSIGNED};
}

struct sf_number sf_of_signed(sf_wide value) {
    const int sign = value < 0 ? -1 : 1;
    const struct sf_number size =
        sf_of_unsigned(value < 0 ? -(sf_unsigned_wide)value : (sf_unsigned_wide)value);
    return (struct sf_number){
        .real = sign * size.real, .rest = sign * size.rest, .kind = SF_SIGNED};
}

struct sf_number load_number(size_t type, const void *place) {
    const size_t size = size_of_type(type);
    const size_t spare_bits = 8 * (sizeof(sf_wide) - size);
    union {
        sf_unsigned_wide bits;
        float single;
        double real;
        long double wide;
    } value = {0};
    memcpy(&value, place, size);
    if (kind_of_type(type) == SF_UNSIGNED)
        return sf_of_unsigned(value.bits);
    if (kind_of_type(type) == SF_SIGNED)
        return sf_of_signed((sf_wide)(value.bits << spare_bits) >> spare_bits);
    if (size == sizeof(float))
        return sf_of_real(value.single);
    return sf_of_real(size == sizeof(double) ? value.real : value.wide);
}

static void show_wide(struct sf_number number, char text[NUMBER_BYTES]) {
    char digits[40] = "";
    char *first = &digits[sizeof digits - 1];
    for (sf_unsigned_wide left =
             (sf_unsigned_wide)fabsl(number.real) + (uint64_t)fabsl(number.rest);
         left > 0; left /= 10)
        *--first = (char)('0' + left % 10);
    snprintf(text, NUMBER_BYTES, "%s%s", number.real < 0 ? "-" : "", first);
}

static int digits_to_show(long double value) {
    return value == floorl(value) || value != (double)value ? LDBL_DECIMAL_DIG : DBL_DECIMAL_DIG;
}

void show_number(struct sf_number number, char text[NUMBER_BYTES]) {
    const long double size = fabsl(number.real);
    if (number.kind == SF_POINTER)
        show_pointer((uintptr_t)number.real, text);
    else if (number.imaginary != 0 || signbit(number.imaginary))
        snprintf(text, NUMBER_BYTES, "%.*Lg%+.*Lgi", digits_to_show(number.real), number.real,
                 digits_to_show(number.imaginary), number.imaginary);
    else if (size >= 0x1p64L && size < 0x1p128L)
        show_wide(number, text);
    else
        snprintf(text, NUMBER_BYTES, "%.*Lg", digits_to_show(number.real), number.real);
}

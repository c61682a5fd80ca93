/* The comparisons of target.h. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "draws.h"
#include "sharkfuzz/target.h"

enum { NUMBER_BYTES = sizeof((struct target_result *)0)->fast };

struct sf_number sf_of_real(long double value) {
    return (struct sf_number){.real = value};
}

struct sf_number sf_of_complex(long double _Complex value) {
    return (struct sf_number){.real = __real__ value, .imaginary = __imag__ value};
}

struct sf_number sf_of_unsigned(sf_unsigned_wide value) {
    int cut = 0;
    while (value >> cut >> LDBL_MANT_DIG)
        cut++;
    const sf_unsigned_wide top = value >> cut << cut;
    return (struct sf_number){.real = (long double)top, .rest = (long double)(value - top)};
}

struct sf_number sf_of_signed(sf_wide value) {
    if (value >= 0)
        return sf_of_unsigned((sf_unsigned_wide)value);
    const struct sf_number size = sf_of_unsigned(-(sf_unsigned_wide)value);
    return (struct sf_number){.real = -size.real, .rest = -size.rest};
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

static void show_number(struct sf_number number, char text[NUMBER_BYTES]) {
    const long double size = fabsl(number.real);
    if (number.imaginary != 0)
        snprintf(text, NUMBER_BYTES, "%.*Lg%+.*Lgi", digits_to_show(number.real), number.real,
                 digits_to_show(number.imaginary), number.imaginary);
    else if (size >= 0x1p64L && size < 0x1p128L)
        show_wide(number, text);
    else
        snprintf(text, NUMBER_BYTES, "%.*Lg", digits_to_show(number.real), number.real);
}

static void note_reached(struct target_result *result, const char *text) {
    for (size_t i = result->reached_count; i-- > 0;)
        if (result->reached[i] == text)
            return;
    if (result->reached_count < MAX_REACHED)
        result->reached[result->reached_count++] = text;
}

_Noreturn static void differ(const char *file, int line, const char *text) {
    struct target_result *result = current_result();
    result->file = file;
    result->line = line;
    result->text = text;
    end_case(CASE_DIFFERS);
}

/* What may be an address is left out, since it differs from run to run. */
static void tell_witness(struct sf_number fast, struct sf_number plain, bool agree) {
    char sides[2][NUMBER_BYTES] = {""};
    if (plain.real > 0x1p40L && plain.real < 0x1p48L) {
        fast.real -= plain.real;
        plain.real = 0;
    }
    show_number(fast, sides[0]);
    show_number(plain, sides[1]);
    sf_host.witness(sides[0], sides[1], sizeof *sides, agree);
}

/* 0 also between two NaNs, or two like infinities. */
static long double gap(long double a, long double b) {
    return a == b || (isnan(a) && isnan(b)) ? 0 : a - b;
}

static bool are_near(struct sf_number fast, struct sf_number plain, double tolerance) {
    const long double real = gap(fast.real, plain.real) + (fast.rest - plain.rest);
    const long double imaginary = gap(fast.imaginary, plain.imaginary);
    if (real == 0 && imaginary == 0)
        return true;
    const long double size = hypotl(plain.real, plain.imaginary);
    return isfinite(size) && hypotl(real, imaginary) <= tolerance * fmaxl(1, size);
}

void sf_near(const char *file, int line, const char *text, struct sf_number fast,
             struct sf_number plain, double tolerance) {
    struct target_result *result = current_result();
    const bool agree = are_near(fast, plain, tolerance);
    note_reached(result, text);
    if (sf_host.witness)
        tell_witness(fast, plain, agree);
    if (agree || sf_host.witness)
        return;
    show_number(fast, result->fast);
    show_number(plain, result->plain);
    differ(file, line, text);
}

static void show_bytes(const uint8_t *bytes, size_t size, size_t odd, char *text) {
    enum { BEFORE = 4, SHOWN = 16 };
    const size_t first = odd > BEFORE ? odd - BEFORE : 0;
    text += sprintf(text, "%s", first ? "... " : "");
    for (size_t i = first; i < size && i < first + SHOWN; i++)
        text += sprintf(text, i == odd ? "[%02x] " : "%02x ", bytes[i]);
    sprintf(text - 1, "%s", first + SHOWN < size ? " ..." : "");
}

void sf_same_bytes(const char *file, int line, const char *text, const void *fast,
                   const void *plain, size_t size) {
    struct target_result *result = current_result();
    const uint8_t *a = fast;
    const uint8_t *b = plain;
    size_t odd = 0;
    const bool agree = size == 0 || memcmp(fast, plain, size) == 0;
    if (size > 0)
        note_reached(result, text);
    if (sf_host.witness)
        sf_host.witness(fast, plain, size, agree);
    if (agree || sf_host.witness)
        return;
    while (a[odd] == b[odd])
        odd++;
    show_bytes(a, size, odd, result->fast);
    show_bytes(b, size, odd, result->plain);
    snprintf(result->detail, sizeof result->detail, "Byte %zu of %zu differs.%s%s", odd, size,
             is_unwritten(a + odd) ? " The first side seems to have left it unwritten." : "",
             is_unwritten(b + odd) ? " The second side seems to have left it unwritten." : "");
    differ(file, line, text);
}

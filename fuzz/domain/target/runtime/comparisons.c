/* The comparisons of target.h. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "runtime.h"

bool reach(const char *text, enum sf_kind fast, enum sf_kind plain) {
    struct target_result *result = current_result();
    size_t i = result->reached_count;
    while (i > 0 && result->reached[i - 1].text != text)
        i--;
    if (i == 0 && result->reached_count < MAX_REACHED)
        result->reached[result->reached_count++] =
            (struct comparison_made){.text = text, .fast = fast, .plain = plain};
    return result->ending == CASE_PASSED;
}

/* Whether the difference ends the case. */
static bool counts(const void *fast, const void *plain, size_t size, bool agree) {
    if (sf_host.witness)
        sf_host.witness(fast, plain, size, agree);
    return !agree && !sf_host.witness;
}

void differ(const char *file, int line, const char *text) {
    struct target_result *result = current_result();
    result->file = file;
    result->line = line;
    result->text = text;
    end_case(CASE_DIFFERS);
}

/* 0 also between two NaNs, or two like infinities. */
static long double gap(long double a, long double b) {
    return a == b || (isnan(a) && isnan(b)) ? 0 : a - b;
}

static bool have_like_signs(long double a, long double b) {
    return a != 0 || !signbit(a) == !signbit(b);
}

static long double rounded(long double real, size_t size) {
    if (size == sizeof(float))
        return (float)real;
    return size == sizeof(double) ? (double)real : real;
}

static long double ulps_between(long double fast, long double plain, size_t size) {
    int digits = LDBL_MANT_DIG;
    long double least = LDBL_MIN;
    if (size <= sizeof(double)) {
        digits = size == sizeof(float) ? FLT_MANT_DIG : DBL_MANT_DIG;
        least = size == sizeof(float) ? FLT_MIN : DBL_MIN;
    }
    if (!isfinite(fast) || !isfinite(plain))
        return gap(fast, rounded(plain, size)) == 0 ? 0 : INFINITY;
    return ldexpl(fabsl(fast - plain), digits - 1 - ilogbl(fmaxl(fabsl(plain), least)));
}

static bool agree(const struct sf_number *fast, const struct sf_number *plain, size_t rule,
                  double tolerance) {
    const long double real = gap(fast->real, plain->real) + (fast->rest - plain->rest);
    const long double imaginary = gap(fast->imaginary, plain->imaginary);
    if (real == 0 && imaginary == 0)
        return rule != SF_EXACTLY || (have_like_signs(fast->real, plain->real) &&
                                      have_like_signs(fast->imaginary, plain->imaginary));
    if (rule > SF_RELATIVELY)
        return imaginary == 0 && ulps_between(fast->real, plain->real, rule) <= tolerance;
    const long double size = hypotl(plain->real, plain->imaginary);
    return isfinite(size) && hypotl(real, imaginary) <= tolerance * fmaxl(1, size);
}

/* What may be an address is left out, since it differs from run to run. */
static void tell_witness(struct sf_number fast, struct sf_number plain, bool do_agree) {
    char sides[2][NUMBER_BYTES] = {""};
    if (plain.real > 0x1p40L && plain.real < 0x1p48L) {
        fast.real -= plain.real;
        plain.real = 0;
    }
    show_number(fast, sides[0]);
    show_number(plain, sides[1]);
    sf_host.witness(sides[0], sides[1], sizeof *sides, do_agree);
}

bool set_apart(const struct sf_number *fast, const struct sf_number *plain, size_t rule,
               double tolerance) {
    struct target_result *result = current_result();
    const bool do_agree = agree(fast, plain, rule, tolerance);
    if (sf_host.witness)
        tell_witness(*fast, *plain, do_agree);
    if (do_agree || sf_host.witness)
        return false;
    show_number(*fast, result->fast);
    show_number(*plain, result->plain);
    if (rule > SF_RELATIVELY && isfinite(ulps_between(fast->real, plain->real, rule)))
        add_to_detail("They are %.3Lg ULPs apart.", ulps_between(fast->real, plain->real, rule));
    return true;
}

void sf_compare(const char *file, int line, const char *text, struct sf_number fast,
                struct sf_number plain, size_t rule, double tolerance) {
    if (reach(text, fast.kind, plain.kind) && set_apart(&fast, &plain, rule, tolerance))
        differ(file, line, text);
}

static void note_unwritten(const void *fast, const void *plain, size_t size) {
    if (is_unwritten(fast, size))
        add_to_detail("The first side seems to have left it unwritten.");
    if (is_unwritten(plain, size))
        add_to_detail("The second side seems to have left it unwritten.");
}

void sf_compare_planes(const char *file, int line, const char *text, const void *fast,
                       size_t fast_type, const void *plain, size_t plain_type, size_t width,
                       size_t height, size_t stride, size_t rule, double tolerance) {
    const bool are_bits = fast_type == plain_type && kind_of_type(fast_type) != SF_REAL;
    if (width == 0 || height == 0 ||
        !reach(text, kind_of_type(fast_type), kind_of_type(plain_type)))
        return;
    for (size_t row = 0; row < height; row++) {
        const char *a = (const char *)fast + row * stride * size_of_type(fast_type);
        const char *b = (const char *)plain + row * stride * size_of_type(plain_type);
        if (are_bits && !sf_host.witness && memcmp(a, b, width * size_of_type(fast_type)) == 0)
            continue;
        for (size_t i = 0; i < width;
             i++, a += size_of_type(fast_type), b += size_of_type(plain_type)) {
            const struct sf_number sides[] = {load_number(fast_type, a),
                                              load_number(plain_type, b)};
            if (!set_apart(&sides[0], &sides[1], rule, tolerance))
                continue;
            if (stride > 0)
                add_to_detail("Row %zu, column %zu differs first.", row, i);
            else
                add_to_detail("Index %zu of %zu differs first.", i, width);
            note_unwritten(a, b, size_of_type(fast_type));
            differ(file, line, text);
        }
    }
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
    const uint8_t *a = fast;
    const uint8_t *b = plain;
    size_t odd = 0;
    if (size == 0 || !reach(text, SF_UNSIGNED, SF_UNSIGNED) ||
        !counts(fast, plain, size, memcmp(fast, plain, size) == 0))
        return;
    while (a[odd] == b[odd])
        odd++;
    show_bytes(a, size, odd, current_result()->fast);
    show_bytes(b, size, odd, current_result()->plain);
    add_to_detail("Byte %zu of %zu differs.", odd, size);
    note_unwritten(a + odd, b + odd, 1);
    differ(file, line, text);
}

static void show_string(const char *string, size_t length, size_t odd, char *text) {
    enum { BEFORE = 12, ROOM = NUMBER_BYTES - sizeof "\\xff\"..." };
    const char *const start = text;
    size_t at = odd > BEFORE ? odd - BEFORE : 0;
    if (!string) {
        sprintf(text, "NULL");
        return;
    }
    text += sprintf(text, "%s\"", at ? "..." : "");
    for (; at < length && text - start < ROOM; at++)
        text += sprintf(text, string[at] >= ' ' && string[at] <= '~' ? "%c" : "\\x%02x",
                        (unsigned char)string[at]);
    sprintf(text, "\"%s", at < length ? "..." : "");
}

void compare_texts(const char *file, int line, const char *text, const char *fast,
                   size_t fast_length, const char *plain, size_t plain_length) {
    size_t odd = 0;
    reach(text, SF_POINTER, SF_POINTER);
    while (odd < fast_length && odd < plain_length && fast[odd] == plain[odd])
        odd++;
    if (!fast == !plain && odd == fast_length && odd == plain_length)
        return;
    show_string(fast, fast_length, odd, current_result()->fast);
    show_string(plain, plain_length, odd, current_result()->plain);
    if (fast && plain)
        add_to_detail("Index %zu differs first.", odd);
    differ(file, line, text);
}

/* It reads by strlen, which ASan watches to the end. */
static uint64_t digest_of(const char *string) {
    uint64_t digest = string != NULL;
    for (size_t left = string ? strlen(string) : 0; left > 0; left--)
        digest = digest * 1099511628211U ^ (uint8_t)*string++;
    return digest;
}

void sf_same_string(const char *file, int line, const char *text, const char *fast,
                    const char *plain) {
    const char *a = fast ? fast : "";
    const char *b = plain ? plain : "";
    if (!reach(text, SF_POINTER, SF_POINTER))
        return;
    const uint64_t digests[] = {digest_of(fast), digest_of(plain)};
    if (counts(&digests[0], &digests[1], sizeof *digests, !fast == !plain && strcmp(a, b) == 0))
        compare_texts(file, line, text, fast, strlen(a), plain, strlen(b));
}

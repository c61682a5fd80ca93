/* Tests a C or C++ function against its plain twin. Run it with: sharkfuzz fuzz SOURCE...
 *
 * A target draws its arguments by name, calls both sides, and compares what they give. It must do
 * the same whenever it gets the same draws. The first difference ends the case. */
#ifndef SHARKFUZZ_TARGET_H
#define SHARKFUZZ_TARGET_H

#include "target_internals.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Targets.
 *
 *     SF_TARGET(root) {
 *         int n = sf_int("n", 0, 1000000);
 *         SF_SAME(root_fast(n), root_plain(n));
 *     } */
#define SF_TARGET(name) SF_DEFINE(name, sf_index, 1, NULL, true)

/* One for each entry of a dispatch table, named such as root.avx2. `index` is a new size_t.
 *
 *     SF_TARGET_EACH(root, i, KERNEL_COUNT, kernels[i].name, kernels[i].is_supported()) {
 *         int n = sf_int("n", 0, 1000000);
 *         SF_SAME(kernels[i].root(n), root_plain(n));
 *     } */
#define SF_TARGET_EACH(name, index, count, variant_name, can_run)                                  \
    SF_DEFINE(name, index, count, variant_name, can_run)

/* Draws. Both bounds are included, and an empty range drops the case.
 *
 *     int shift = sf_int("shift", -31, 31); */
int64_t sf_int(const char *name, sf_wide low, sf_wide high);

/*     uint64_t key = sf_uint("key", 0, UINT64_MAX); */
uint64_t sf_uint(const char *name, sf_wide low, sf_wide high);

/* A range from -INFINITY to INFINITY has NaN too.
 *
 *     double angle = sf_real("angle", -M_PI, M_PI);
 *     float x = sf_float("x", -INFINITY, INFINITY); */
double sf_real(const char *name, double low, double high);
float sf_float(const char *name, float low, float high);

/* One of `count` alternatives, from 0.
 *
 *     enum rounding mode = sf_pick("mode", 4); */
int sf_pick(const char *name, int count);

/* Whether a sequence takes another step.
 *
 *     while (sf_more())
 *         push(&stack, sf_int("value", 0, 9)); */
#define sf_more() sf_more_of(__builtin_LINE())

/* Drops the case unless the condition holds.
 *
 *     sf_assume(divisor != 0); */
void sf_assume(bool condition);

/* Buffers. Each has exactly its size, lies at a varying alignment, and lasts until the case ends.
 * One that is drawn may not be written to.
 *
 *     const uint8_t *data = sf_bytes("data", size); */
const uint8_t *sf_bytes(const char *name, size_t size);

/* Of any bytes but NUL.
 *
 *     const char *path = sf_string("path", 0, 200); */
const char *sf_string(const char *name, size_t min_length, size_t max_length);

/* Of integers or reals.
 *
 *     const int16_t *samples = SF_ARRAY(int16_t, "samples", count, -32768, 32767); */
#define SF_ARRAY(type, name, count, low, high) SF_PLANE(type, name, count, 1, 0, low, high)

/* Its rows start `stride` elements apart.
 *
 *     size_t stride = width + sf_int("padding", 0, 32);
 *     const uint8_t *image = SF_PLANE(uint8_t, "image", width, height, stride, 0, 255); */
#define SF_PLANE(type, name, width, height, stride, low, high)                                     \
    ((const type *)sf_plane(name, SF_TYPE(type), width, height, stride, low, high))

/* For output. Each starts with other bytes, so that what is left unwritten differs. The first is
 * aligned for any type of up to 8 bytes that its size is a multiple of. The gaps between the rows
 * of a plane may not be written to.
 *
 *     char *text = sf_out(2 * size);
 *     float *sums = SF_OUT_ARRAY(float, count);
 *     uint8_t *blurred = SF_OUT_PLANE(uint8_t, width, height, stride); */
void *sf_out(size_t size);
#define SF_OUT_ARRAY(type, count) SF_OUT_PLANE(type, count, 1, 0)
#define SF_OUT_PLANE(type, width, height, stride)                                                  \
    ((type *)sf_out_plane(sizeof(type), width, height, stride))

/* A buffer that may be written to, with `size` bytes of the data and then zeros.
 *
 *     char *line = sf_copy(text, strlen(text), 200); */
void *sf_copy(const void *data, size_t size, size_t room);

/* The case's later buffers start at a multiple of this power of two, up to 64.
 *
 *     sf_align(32); */
void sf_align(size_t bytes);

/* Comparisons. The side under test comes first, and the plain one second.
 *
 * Of integers, real or complex numbers, or pointers. -0.0 is not 0.0, and NaN is NaN.
 *
 *     SF_SAME(find_fast(data, size), memchr(data, 0, size)); */
#define SF_SAME(fast, plain)                                                                       \
    SF_COMPARE("SF_SAME(" #fast ", " #plain ")", fast, plain, SF_EXACTLY, 0)

/* Within an absolute or a relative error.
 *
 *     SF_NEAR(dot_fast(a, b, count), dot_plain(a, b, count), 1e-9); */
#define SF_NEAR(fast, plain, tolerance)                                                            \
    SF_COMPARE("SF_NEAR(" #fast ", " #plain ")", fast, plain, SF_RELATIVELY, tolerance)

/* Within so many units in the last place of the first side's type. The second may be wider.
 *
 *     SF_ULPS(exp_fast(x), exp((double)x), 1.5); */
#define SF_ULPS(fast, plain, ulps)                                                                 \
    SF_COMPARE("SF_ULPS(" #fast ", " #plain ")", fast, plain, SF_IN_ULPS_OF(fast), ulps)

/*     SF_CHECK(written <= room); */
#define SF_CHECK(condition) SF_COMPARE("SF_CHECK(" #condition ")", !!(condition), 1, SF_EXACTLY, 0)

/* These name the first place that differs.
 *
 *     SF_SAME_BYTES(packed_fast, packed_plain, size); */
#define SF_SAME_BYTES(fast, plain, size)                                                           \
    sf_same_bytes(SF_HERE("SF_SAME_BYTES(" #fast ", " #plain ", " #size ")"), fast, plain, size)

/* Either may be NULL.
 *
 *     SF_SAME_STRING(text_fast, text_plain); */
#define SF_SAME_STRING(fast, plain)                                                                \
    sf_same_string(SF_HERE("SF_SAME_STRING(" #fast ", " #plain ")"), fast, plain)

/*     SF_SAME_ARRAY(sorted_fast, sorted_plain, count);
 *     SF_NEAR_ARRAY(sums_fast, sums_plain, count, 1e-6);
 *     SF_ULPS_ARRAY(roots_fast, roots_plain, count, 2);
 *     SF_SAME_PLANE(blurred_fast, blurred_plain, width, height, stride); */
#define SF_SAME_ARRAY(fast, plain, count)                                                          \
    SF_COMPARE_PLANES("SF_SAME_ARRAY(" #fast ", " #plain ")", fast, plain, count, 1, 0,            \
                      SF_EXACTLY, 0)
#define SF_NEAR_ARRAY(fast, plain, count, tolerance)                                               \
    SF_COMPARE_PLANES("SF_NEAR_ARRAY(" #fast ", " #plain ")", fast, plain, count, 1, 0,            \
                      SF_RELATIVELY, tolerance)
#define SF_ULPS_ARRAY(fast, plain, count, ulps)                                                    \
    SF_COMPARE_PLANES("SF_ULPS_ARRAY(" #fast ", " #plain ")", fast, plain, count, 1, 0,            \
                      SF_IN_ULPS_OF(*(fast)), ulps)
#define SF_SAME_PLANE(fast, plain, width, height, stride)                                          \
    SF_COMPARE_PLANES("SF_SAME_PLANE(" #fast ", " #plain ")", fast, plain, width, height, stride,  \
                      SF_EXACTLY, 0)

/* Observations, for sharkfuzz diff. The target runs on each revision with the same draws, and what
 * it observes must be the same. SF_OLD_REVISION is defined while the old one is built.
 *
 * Of a number; or of a pointer, whether it is NULL and where in the case's buffers it lies.
 *
 *     SF_OBSERVE(checksum(data, size)); */
#define SF_OBSERVE(value) sf_observe(SF_HERE("SF_OBSERVE(" #value ")"), SF_NUMBER(value))

/*     SF_OBSERVE_STRING(name_of(item));
 *     SF_OBSERVE_ARRAY(sorted, count); */
#define SF_OBSERVE_STRING(text) sf_observe_string(SF_HERE("SF_OBSERVE_STRING(" #text ")"), text)
#define SF_OBSERVE_ARRAY(values, count)                                                            \
    sf_observe_array(SF_HERE("SF_OBSERVE_ARRAY(" #values ")"), values,                             \
                     SF_TYPE(__typeof__(*(values))), count)

/* Of an array whose count is not known, what the old revision wrote, up to the end of its memory.
 *
 *     SF_OBSERVE_BLOCK(make_histogram(data, size)); */
#define SF_OBSERVE_BLOCK(values)                                                                   \
    sf_observe_block(SF_HERE("SF_OBSERVE_BLOCK(" #values ")"), values,                             \
                     SF_TYPE(__typeof__(*(values))))

/* The reals that the case observes from here on may have this absolute or relative error.
 *
 *     sf_tolerate(1e-9); */
void sf_tolerate(double error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#define sf_out(size) (sf_any_pointer{sf_out(size)})
#define sf_copy(data, size, room) (sf_any_pointer{sf_copy(data, size, room)})
#endif

#endif

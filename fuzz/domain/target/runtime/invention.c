/* Invents draws, leaning to where fast paths go wrong: bounds, powers of two, and repeats. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "runtime.h"

enum { REMEMBERED = 64 };

/* A number up to the second may be a size, so most cases keep it within their scale. */
enum { HARMLESS_SIZE = 300, LARGEST_SIZE = 1 << 24 };

static uint64_t state, scale, mean_steps, favour;

/* An array may be uniform, or keep to a palette of a few values. */
static struct {
    bool is_open, is_uniform;
    size_t palette_size, made;
    uint64_t offsets[3];
    double reals[3];
} array;

static const struct choice *earlier[REMEMBERED];
static size_t earlier_count;

static uint64_t any(void) {
    uint64_t z = state += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

static uint64_t up_to(uint64_t most) {
    if (most < UINT32_MAX)
        return (any() >> 32) * (most + 1) >> 32;
    return most == UINT64_MAX ? any() : any() % (most + 1);
}

/* Each scale is 16 times the last, and as much rarer, so they take about equal time. */
void start_inventing(uint64_t seed) {
    state = seed;
    earlier_count = 0;
    const int level = __builtin_ctzll(any() | 1 << 16) / 4;
    scale = (uint64_t)HARMLESS_SIZE << 4 * level;
    mean_steps = level > 1 && any() % 4 == 0 ? 4000 : (uint64_t)5 << 3 * (level < 2 ? level : 2);
    favour = any() % (level > 0 ? 2 : 8) == 0 ? any() | 1 : 0;
    end_array();
}

void remember_draw(const struct choice *draw) {
    if (draw->kind != CHOICE_MORE)
        earlier[earlier_count++ % REMEMBERED] = draw;
}

static const struct choice *earlier_one(enum choice_kind kind) {
    for (int tries = 0; tries < 4 && earlier_count > 0; tries++) {
        const struct choice *draw =
            earlier[up_to((earlier_count < REMEMBERED ? earlier_count : REMEMBERED) - 1)];
        if (draw->kind == kind)
            return draw;
    }
    return NULL;
}

static uint64_t any_power_of_two(uint64_t most) {
    return (uint64_t)1 << up_to(63U - (unsigned)__builtin_clzll(most | 1));
}

void start_array(void) {
    const uint64_t lot = up_to(7);
    array.is_open = true;
    array.is_uniform = lot == 0;
    array.palette_size = lot < 4 ? lot : 0;
    array.made = 0;
}

void end_array(void) {
    array.is_open = array.is_uniform = false;
    array.palette_size = 0;
}

static uint64_t any_integer(sf_wide low, uint64_t span) {
    const sf_wide high = low + span;
    const sf_wide at_most_zero = high < 0 ? high : 0;
    const uint64_t zero = (uint64_t)(low > 0 ? low : at_most_zero);
    const uint64_t sign = low < 0 && any() % 2 ? UINT64_MAX : 1;
    const struct choice *repeated = NULL;
    switch (up_to(7)) {
    case 1:
        return any() % 2 ? (uint64_t)low + up_to(1) : (uint64_t)high - up_to(1);
    case 2:
        return sign * (any_power_of_two(span) * (any() % 4 ? 1 : 1 + up_to(6)) + up_to(2) - 1);
    case 3:
    case 4:
        return zero + sign * up_to(any_power_of_two(span) * 2 - 1);
    case 5:
    case 6: /* the same key, or one in the same bucket of a table */
        repeated = earlier_one(CHOICE_INTEGER);
        return repeated ? (uint64_t)repeated->value + (any() % 4 ? 0 : any_power_of_two(span))
                        : zero + sign * up_to(16);
    default:
        return (uint64_t)low + up_to(span);
    }
}

/* Counted from `low`. Some cases favour one of a few alternatives, so that a container can grow. */
static uint64_t any_offset(sf_wide low, uint64_t span, uint32_t site) {
    if (span < 8 && favour && !array.is_uniform && up_to(3) > 0)
        return (favour * (site | 1) >> 32) % (span + 1);
    const uint64_t offset =
        span < 8 || array.is_uniform ? up_to(span) : any_integer(low, span) - (uint64_t)low;
    return offset <= span ? offset : up_to(span);
}

sf_wide invent_integer(sf_wide low, sf_wide high, uint32_t site) {
    uint64_t span = (uint64_t)(high - low);
    if (low >= 0 && high <= LARGEST_SIZE && span > scale && !array.is_open)
        span = scale;
    if (array.palette_size == 0)
        return low + any_offset(low, span, site);
    if (array.made < array.palette_size)
        array.offsets[array.made++] = any() % 2 ? span * up_to(1) : any_offset(low, span, site);
    return low + array.offsets[up_to(array.made - 1)];
}

static double beside(double real, bool is_single) {
    const uint64_t side = up_to(2);
    if (side == 0)
        return real;
    const float far = side == 1 ? -INFINITY : INFINITY;
    return is_single ? nextafterf((float)real, far) : nextafter(real, far);
}

static double any_real(struct real_range range) {
    const int least = range.is_single ? FLT_MIN_EXP - FLT_MANT_DIG : DBL_MIN_EXP - DBL_MANT_DIG;
    const int most = range.is_single ? FLT_MAX_EXP : DBL_MAX_EXP;
    const double largest = range.is_single ? FLT_MAX : DBL_MAX;
    const double edges[] = {ldexp(1, least), range.is_single ? FLT_MIN : DBL_MIN, largest, 1, 0.5};
    const double part = ldexp((double)(any() >> 11), -53);
    const double sign = any() % 2 ? 1 : -1;
    const int power =
        any() % 2 ? (int)up_to(128) - 64 : least + (int)up_to((uint64_t)(most - least));
    const struct choice *repeated = earlier_one(CHOICE_REAL);
    const double uniform =
        fmax(range.low, -largest) * (1 - part) + fmin(range.high, largest) * part;
    double value = uniform;
    switch (array.is_uniform ? 0 : up_to(11)) {
    case 1:
    case 2:
        value = beside(any() % 2 ? range.low : range.high, range.is_single);
        break;
    case 3:
        value = sign * 0.0;
        break;
    case 4:
        value = sign * (double)up_to(16) / 2;
        break;
    case 5:
    case 6:
        value = sign * ldexp(part, power);
        break;
    case 7:
        value = sign * beside(ldexp(1, power), range.is_single);
        break;
    case 8:
        value = sign * beside(edges[up_to(sizeof edges / sizeof *edges - 1)], range.is_single);
        break;
    case 9:
        value = repeated ? repeated->real * (any() % 4 ? 1 : -1) : uniform;
        break;
    case 10:
        if (range.low == -INFINITY && range.high == INFINITY && any() % 2)
            return copysign(NAN, sign);
        break;
    default:
        break;
    }
    return value >= range.low && value <= range.high ? value : uniform;
}

double invent_real(struct real_range range) {
    if (array.palette_size == 0)
        return any_real(range);
    if (array.made < array.palette_size)
        array.reals[array.made++] = any_real(range);
    return array.reals[up_to(array.made - 1)];
}

bool invent_more(void) {
    return up_to(mean_steps) > 0;
}

static uint8_t notable_byte(void) {
    static const uint8_t notable[] = {0, 0, 0xFF, 0xFF, 0x80, 0x7F, 1, ' ', '0', 'a', '\n'};
    return any() % 4 ? notable[up_to(sizeof notable - 1)] : (uint8_t)any();
}

void invent_bytes(uint8_t *bytes, size_t size) {
    enum { RANDOM, ASCII, LETTERS, TWO_VALUES, CONSTANT, REPEATED, STYLES };
    const uint64_t style = up_to(STYLES - 1);
    const uint8_t values[] = {notable_byte(), notable_byte()};
    const struct choice *repeated = style == REPEATED ? earlier_one(CHOICE_BYTES) : NULL;
    uint64_t bits = 0;
    if (style == CONSTANT)
        memset(bytes, *values, size);
    for (size_t i = 0; style != CONSTANT && i < size; i++, bits >>= 8) {
        bits = i % 8 ? bits : any();
        if (style == ASCII)
            bytes[i] = (uint8_t)(' ' + ((bits & 0xFF) * 95 >> 8));
        else if (style == LETTERS)
            bytes[i] = (uint8_t)('a' + (bits & 0xF));
        else
            bytes[i] = (uint8_t)(style == TWO_VALUES ? values[bits & 1] : bits);
    }
    if (repeated)
        memcpy(bytes, bytes_of(repeated),
               (size_t)repeated->value < size ? (size_t)repeated->value : size);
    while (any() % 3 == 0)
        bytes[any() % 4 ? up_to(size - 1) : size - 1] = notable_byte();
}

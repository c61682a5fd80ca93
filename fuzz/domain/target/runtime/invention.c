/* Invents draws, leaning to where fast paths go wrong: bounds, powers of two, and repeats. */
#include <math.h>
#include <string.h>

#include "draws.h"

enum { REMEMBERED = 64 };

/* A number up to the second may be a size, so most cases keep it within their scale. */
enum { HARMLESS_SIZE = 300, LARGEST_SIZE = 1 << 24 };

static uint64_t state, scale, mean_steps;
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
    mean_steps = level > 2 ? 1000 : (uint64_t)5 << 3 * level;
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

int64_t invent_integer(int64_t low, int64_t high) {
    if (low >= 0 && high <= LARGEST_SIZE && (uint64_t)(high - low) > scale)
        high = low + (int64_t)scale;
    const uint64_t span = (uint64_t)high - (uint64_t)low;
    const int64_t at_most_zero = high < 0 ? high : 0;
    const uint64_t zero = (uint64_t)(low > 0 ? low : at_most_zero);
    const uint64_t sign = low < 0 && any() % 2 ? UINT64_MAX : 1;
    const struct choice *repeated = NULL;
    uint64_t value = (uint64_t)low + up_to(span);
    switch (span < 8 ? 0 : up_to(7)) {
    case 1:
        value = any() % 2 ? (uint64_t)low + up_to(1) : (uint64_t)high - up_to(1);
        break;
    case 2:
        value = sign * (any_power_of_two(span) * (any() % 4 ? 1 : 1 + up_to(6)) + up_to(2) - 1);
        break;
    case 3:
    case 4:
        value = zero + sign * up_to(any_power_of_two(span) * 2 - 1);
        break;
    case 5:
    case 6: /* the same key, or one in the same bucket of a table */
        repeated = earlier_one(CHOICE_INTEGER);
        value = repeated ? (uint64_t)repeated->value + (any() % 4 ? 0 : any_power_of_two(span))
                         : zero + sign * up_to(16);
        break;
    default:
        break;
    }
    return (int64_t)(value - (uint64_t)low <= span ? value : (uint64_t)low + up_to(span));
}

double invent_real(double low, double high) {
    const double part = ldexp((double)(any() >> 11), -53);
    const double sign = any() % 2 ? 1 : -1;
    const struct choice *repeated = earlier_one(CHOICE_REAL);
    const double uniform = low * (1 - part) + high * part;
    const double values[] = {low,
                             high,
                             sign * 0.0,
                             sign * (double)up_to(16) / 2,
                             sign * ldexp(part, (int)up_to(128) - 64),
                             sign * ldexp(part, (int)up_to(2098) - 1074),
                             repeated ? repeated->real : uniform,
                             uniform,
                             uniform};
    const double value = values[up_to(sizeof values / sizeof *values - 1)];
    return value >= low && value <= high ? value : uniform;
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

/* The draws of target.h. */
#include <math.h>
#include <string.h>

#include "runtime.h"

enum { SMALL_REAL = 4 }; /* in halves */

void start_choice(struct choice *choice, enum choice_kind kind, const char *name) {
    char *word = (char *)(choice + 1);
    uint32_t hash = 2166136261U;
    size_t length = 0;
    for (name = *name ? name : "_"; name[length] && length + 1 < NAME_BYTES; length++) {
        word[length] =
            (char)(name[length] > ' ' && name[length] <= '~' && name[length] != '=' ? name[length]
                                                                                    : '_');
        hash = (hash ^ (uint8_t)word[length]) * 16777619U;
    }
    *choice = (struct choice){
        .site = hash, .kind = (uint8_t)kind, .name_bytes = (uint8_t)padded(length + 1)};
    while (length < choice->name_bytes)
        word[length++] = '\0';
}

static void require_room(size_t bytes) {
    const size_t room = case_run.invents ? MAX_GROWN_BYTES : DRAWN_BYTES;
    const size_t spare =
        sizeof(struct choice) + padded(NAME_BYTES) + 8 + MAX_HINTS * sizeof(struct hint);
    if (bytes > room || case_run.made->choices.end + bytes + spare > room)
        end_case(CASE_TOO_LARGE);
}

static struct choice *begin_draw(enum choice_kind kind, const char *name) {
    require_room(0);
    start_choice(choices_end(case_run.made), kind, name);
    return choices_end(case_run.made);
}

static void finish_draw(const struct choice *draw) {
    case_run.made->choices.end =
        (uint32_t)((const char *)choice_after(draw) - (const char *)case_run.made);
    if (case_run.invents)
        remember_draw(draw);
}

/* Ranks stand for neither reals, nor where a buffer lies. */
static void leave_some_out(void) {
    if (case_run.ranks)
        case_run.ranks->is_partial = true;
}

static sf_wide new_integer(sf_wide low, sf_wide high, uint32_t site) {
    if (case_run.ranks && high > INT64_MAX)
        return low + draw_by_rank(case_run.ranks, 0,
                                  high - low > INT64_MAX ? INT64_MAX : (int64_t)(high - low));
    if (case_run.ranks)
        return draw_by_rank(case_run.ranks, (int64_t)low, (int64_t)high);
    return case_run.invents ? invent_integer(low, high, site) : 0;
}

static sf_wide clamped(sf_wide value, sf_wide low, sf_wide high) {
    value = value > high ? high : value;
    return value < low ? low : value;
}

static sf_wide draw_integer(const char *name, sf_wide low, sf_wide high, unsigned traits) {
    if (low > high)
        end_case(CASE_LACKS_VALUE);
    struct choice *draw = begin_draw(CHOICE_INTEGER, name);
    const struct choice *given = recall(&case_run.replay, draw);
    const bool is_unsigned = high > INT64_MAX;
    sf_wide value = given ? given->value : new_integer(low, high, draw->site);
    if (is_unsigned)
        value = (uint64_t)value;
    value = clamped(value, low, high);
    draw->value = (int64_t)(uint64_t)value;
    draw->traits = (uint8_t)(traits | (value > INT64_MAX ? TRAIT_UNSIGNED : 0));
    finish_draw(draw);
    return value;
}

static bool has_64_bits(sf_wide bound) {
    return bound >= INT64_MIN && bound <= UINT64_MAX;
}

int64_t sf_int(const char *name, sf_wide low, sf_wide high) {
    if (!has_64_bits(low) || !has_64_bits(high) || (low <= high && (int64_t)low > (int64_t)high))
        REFUSE("sf_int(\"%.30s\") has a bound past INT64_MAX. For any 64 bits, use sf_uint. If an "
               "unsigned n - 1 has wrapped round, put sf_assume(n > 0) before it",
               name);
    return (int64_t)draw_integer(name, (int64_t)low, (int64_t)high, 0);
}

uint64_t sf_uint(const char *name, sf_wide low, sf_wide high) {
    if (low <= high && (low < 0 || high > UINT64_MAX))
        REFUSE("sf_uint(\"%.30s\") has a bound outside 0 to UINT64_MAX", name);
    return (uint64_t)draw_integer(name, low, high, 0);
}

int sf_pick(const char *name, int count) {
    return (int)sf_int(name, 0, (int64_t)count - 1);
}

static double fitted(double value, struct real_range range) {
    if (isnan(value) && range.low == -INFINITY && range.high == INFINITY)
        return copysign(NAN, value);
    value = value > range.high ? range.high : value;
    value = value >= range.low ? value : range.low;
    if (value == 0 && range.low == 0 && !signbit(range.low) && case_run.invents)
        return 0;
    return range.is_single ? (float)value : value;
}

static double draw_real(const char *name, struct real_range range, unsigned traits) {
    if (!(range.low <= range.high))
        end_case(CASE_LACKS_VALUE);
    struct choice *draw = begin_draw(CHOICE_REAL, name);
    const struct choice *given = recall(&case_run.replay, draw);
    double value = given ? real_of(given) : 0;
    if (!given && case_run.invents)
        value = invent_real(range);
    if (case_run.ranks)
        value = (double)draw_by_rank(case_run.ranks, -SMALL_REAL, SMALL_REAL) / 2;
    leave_some_out();
    draw->real = fitted(value, range);
    draw->traits = (uint8_t)traits;
    finish_draw(draw);
    return draw->real;
}

double sf_real(const char *name, double low, double high) {
    return draw_real(name, (struct real_range){.low = low, .high = high}, 0);
}

float sf_float(const char *name, float low, float high) {
    return (float)draw_real(name, (struct real_range){.low = low, .high = high, .is_single = true},
                            0);
}

bool sf_more_of(int loop) {
    struct choice *draw = begin_draw(CHOICE_MORE, "more");
    draw->site = (uint32_t)loop;
    const struct choice *given = recall(&case_run.replay, draw);
    draw->value = given ? given->value != 0 : case_run.invents && invent_more();
    if (case_run.ranks)
        draw->value = draw_by_rank(case_run.ranks, 0, 1);
    finish_draw(draw);
    return draw->value;
}

void sf_assume(bool condition) {
    if (!condition)
        end_case(CASE_ASSUMED_AWAY);
}

static void fill_bytes(struct choice *draw, const struct choice *given, size_t size) {
    const size_t stored = given ? (size_t)given->value : 0;
    const size_t kept = stored < size ? stored : size;
    require_room(size);
    draw->value = (int64_t)size;
    if (size % 8 != 0)
        ((uint64_t *)(void *)bytes_of(draw))[size / 8] = 0;
    if (kept > 0)
        memcpy(bytes_of(draw), bytes_of(given), kept);
    if (kept < size && case_run.invents)
        invent_bytes(bytes_of(draw) + kept, size - kept);
    else if (kept < size)
        memset(bytes_of(draw) + kept, 0, size - kept);
    for (size_t i = 0; case_run.ranks && i < size && i < MAX_RANKS; i++)
        bytes_of(draw)[i] = (uint8_t)draw_by_rank(case_run.ranks, INT8_MIN, INT8_MAX);
}

static uint8_t *new_buffer(struct layout layout, const char *name) {
    leave_some_out();
    return guarded_buffer(layout, case_run.made->alignment, name);
}

static struct layout bytes_layout(size_t size, size_t unit) {
    return (struct layout){.element = 1, .unit = unit, .width = size, .height = 1};
}

const struct choice *draw_bytes(const char *name, size_t size) {
    struct choice *draw = begin_draw(CHOICE_BYTES, name);
    fill_bytes(draw, recall(&case_run.replay, draw), size);
    leave_some_out();
    finish_draw(draw);
    return draw;
}

const uint8_t *sf_bytes(const char *name, size_t size) {
    const struct choice *draw = draw_bytes(name, size);
    memcpy(new_buffer(bytes_layout(size, 1), choice_name(draw)), bytes_of(draw), size);
    return seal_input();
}

const char *sf_string(const char *name, size_t min_length, size_t max_length) {
    if (min_length > max_length)
        end_case(CASE_LACKS_VALUE);
    struct choice *draw = begin_draw(CHOICE_BYTES, name);
    const struct choice *given = recall(&case_run.replay, draw);
    const sf_wide longest = clamped(max_length, min_length, MAX_GROWN_BYTES);
    const size_t length =
        (size_t)clamped(given ? given->value : new_integer(min_length, longest, draw->site),
                        min_length, max_length);
    fill_bytes(draw, given, length);
    for (uint8_t *byte = bytes_of(draw); byte < bytes_of(draw) + length; byte++)
        *byte = *byte ? *byte : SIMPLEST_CHARACTER;
    draw->traits = TRAIT_STRING;
    finish_draw(draw);
    uint8_t *string = new_buffer(bytes_layout(length + 1, 1), choice_name(draw));
    memcpy(string, bytes_of(draw), length);
    string[length] = '\0';
    return seal_input();
}

static void require_bounds(const char *name, size_t type, long double low, long double high) {
    const bool is_signed = kind_of_type(type) == SF_SIGNED;
    const long double end = ldexpl(1, 8 * (int)size_of_type(type) - is_signed);
    if (size_of_type(type) > sizeof(uint64_t))
        REFUSE("the elements of \"%.30s\" have over 64 bits", name);
    if (kind_of_type(type) != SF_REAL && low <= high &&
        (low < (is_signed ? -end : 0) || high >= end || low != floorl(low) || high != floorl(high)))
        REFUSE("\"%.30s\" has a bound that its type cannot hold", name);
    if (!(low <= high))
        end_case(CASE_LACKS_VALUE);
}

static void draw_row(const char *name, size_t type, long double low, long double high,
                     uint8_t *place, size_t width) {
    const size_t size = size_of_type(type);
    const bool is_real = kind_of_type(type) == SF_REAL;
    const struct real_range range = {.low = size == sizeof(float) ? (float)low : (double)low,
                                     .high = size == sizeof(float) ? (float)high : (double)high,
                                     .is_single = size == sizeof(float)};
    const sf_wide bounds[] = {is_real ? 0 : (sf_wide)low, is_real ? 0 : (sf_wide)high};
    for (size_t i = 0; i < width; i++) {
        const unsigned traits = TRAIT_NO_COUNT | (i > 0 ? TRAIT_FOLLOWS : 0);
        union {
            uint64_t bits;
            float single;
            double real;
        } element;
        if (!is_real)
            element.bits = (uint64_t)draw_integer(name, bounds[0], bounds[1], traits);
        else if (range.is_single)
            element.single = (float)draw_real(name, range, traits);
        else
            element.real = draw_real(name, range, traits);
        for (size_t byte = 0; byte < size; byte++)
            *place++ = ((const uint8_t *)&element)[byte];
    }
}

const void *sf_plane(const char *name, size_t type, size_t width, size_t height, size_t stride,
                     long double low, long double high) {
    const size_t size = size_of_type(type);
    const struct layout layout = {
        .element = size, .unit = size, .width = width, .height = height, .stride = stride};
    require_bounds(name, type, low, high);
    uint8_t *plane = new_buffer(layout, name);
    start_array();
    for (size_t row = 0; row < height && width > 0; row++)
        draw_row(name, type, low, high, plane + row * stride * size, width);
    end_array();
    return seal_input();
}

void *sf_out(size_t size) {
    return new_buffer(bytes_layout(size, (size | 8) & -(size | 8)), NULL);
}

void *sf_copy(const void *data, size_t size, size_t room) {
    if (size > room)
        REFUSE("sf_copy has room for %zu bytes, and not for %zu", room, size);
    uint8_t *copy = new_buffer(bytes_layout(room, (room | 64) & -(room | 64)), NULL);
    memset(copy, 0, room);
    return size > 0 ? memcpy(copy, data, size) : copy;
}

void *sf_out_plane(size_t element, size_t width, size_t height, size_t stride) {
    const size_t unit = (element | 64) & -(element | 64);
    return new_buffer(
        (struct layout){
            .element = element, .unit = unit, .width = width, .height = height, .stride = stride},
        NULL);
}

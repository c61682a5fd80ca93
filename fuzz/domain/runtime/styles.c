/* Invents a validator's values, in the range and the shape that sharkfuzz chose for each site. */
#include <stdbool.h>
#include <stdlib.h>

#include "exchange.h"
#include "runtime.h"

/* Values are handled as offsets from the low bound, which cannot overflow. */
struct window {
    uint64_t first, last;
};

static struct sequence sequences[MAX_SITES];

static int64_t previous_values[2], other_end;
static bool has_other_end;
static uint64_t weight; /* that the latest edge wants after it; or 0 */

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t pick(struct window window) {
    return window.first + sf_random(window.last - window.first + 1);
}

uint64_t *sf_entry(uint64_t sequence, uint64_t key) {
    static struct slot { uint64_t key, value; } * slots;
    static size_t room, used;
    if (2 * used >= room) {
        const size_t larger = room ? 4 * room : 256;
        struct slot *moved = calloc(larger, sizeof *moved);
        if (!moved)
            abort();
        for (size_t i = 0; i < room; i++) {
            size_t at = (slots[i].key >> 20) % larger;
            while (slots[i].key && moved[at].key)
                at = (at + 1) % larger;
            if (slots[i].key)
                moved[at] = slots[i];
        }
        free(slots);
        slots = moved;
        room = larger;
    }
    const uint64_t hash = (key + sequence * 0xd1342543de82ef95U) * 0x9e3779b97f4a7c15U | 1;
    size_t at = (hash >> 20) % room;
    while (slots[at].key && slots[at].key != hash)
        at = (at + 1) % room;
    used += !slots[at].key;
    slots[at].key = hash;
    return &slots[at].value;
}

static size_t index_of(uint32_t id) {
    struct exchange *exchange = sf_exchange();
    for (size_t i = 0; i < exchange->site_count; i++)
        if (exchange->sites[i].id == id)
            return i;
    if (exchange->site_count == MAX_SITES)
        return MAX_SITES - 1;
    exchange->sites[exchange->site_count] =
        (struct site){.id = id, .scale = (int64_t)exchange->scale};
    return exchange->site_count++;
}

static struct window around(uint64_t middle, uint64_t reach, uint64_t span) {
    return (struct window){.first = middle - least(middle, reach),
                           .last = middle + least(span - middle, reach)};
}

/* Where code tends to go wrong: a number in it, a bound, zero, or a power of two or ten. */
static uint64_t landmark(uint64_t zero, int64_t low, uint64_t span) {
    const struct mentions *mentions = &sf_exchange()->mentions;
    if (mentions->number_count > 0 && sf_random(2)) {
        const int64_t number = mentions->numbers[sf_random(mentions->number_count)];
        if (number >= low && (uint64_t)number - (uint64_t)low <= span)
            return (uint64_t)number - (uint64_t)low;
    }
    const uint64_t base = sf_random(2) ? 2 : 10;
    uint64_t power = 1;
    for (uint64_t times = sf_random(base == 2 ? 63 : 19); times > 0; times--)
        power *= base;
    const uint64_t offset = power - (uint64_t)low;
    const uint64_t marks[] = {0, span, span, zero,
                              (int64_t)power >= low && offset <= span ? offset : span};
    return marks[sf_random(5)];
}

static struct window window_of(const struct site *site, int64_t low, uint64_t span) {
    const uint64_t zero = low < 0 ? least(-(uint64_t)low, span) : 0;
    const uint64_t scale = (uint64_t)site->scale;
    const uint64_t at_scale = zero + least(span - zero, scale);
    switch (site->range) {
    case RANGE_SMALL:
        return around(zero, scale, span);
    case RANGE_TINY:
        return around(zero, 1 + site->variety % 2U, span);
    case RANGE_AT_SCALE:
        return (struct window){.first = at_scale - (site->variety % 2 ? 0 : (at_scale - zero) / 4),
                               .last = at_scale};
    case RANGE_ANY_MAGNITUDE:
        return around(zero, (uint64_t)2 << sf_random(64U - (unsigned)__builtin_clzll(span / 2 | 1)),
                      span);
    case RANGE_EDGES:
        return around(landmark(zero, low, span), sf_random(2), span);
    case RANGE_HIGH:
        return around(span, site->variety % 2 ? 0 : 1 + site->variety / 8U, span);
    case RANGE_LOW:
        return around(0, site->variety % 3U, span);
    default:
        return (struct window){.first = 0, .last = span};
    }
}

/* Widens the window to hold `count` values, if the bounds allow. */
static struct window widened(struct window window, uint64_t count, uint64_t span) {
    window.last = window.first + least(span - window.first, count > window.last - window.first
                                                                ? count - 1
                                                                : window.last - window.first);
    window.first = least(window.first, window.last - least(window.last, count - 1));
    return window;
}

/* A sequence starts anew when an outer loop has drawn since. Its largest value is the likely
 * length.
 */
static struct sequence *sequence_of(size_t index) {
    static uint64_t sequence_count;
    const struct exchange *exchange = sf_exchange();
    const struct site *site = &exchange->sites[index];
    bool starts = site->hits == 0;
    uint64_t expected = 2;
    for (const struct site *outer = exchange->sites; outer < exchange->sites + exchange->site_count;
         outer++)
        if (outer->hits && 5 * (uint64_t)outer->depth < 4 * (uint64_t)site->depth) {
            starts |= outer->last_draw > site->last_draw;
            if (outer->last_value > (int64_t)expected &&
                (uint64_t)outer->last_value <= exchange->budget)
                expected = (uint64_t)outer->last_value;
        }
    if (starts)
        sequences[index] =
            (struct sequence){.id = ++sequence_count, .count = 0, .expected = expected};
    return &sequences[index];
}

/* A shuffle that is done as far as it is needed. */
static uint64_t next_distinct(const struct sequence *sequence, struct window window) {
    const uint64_t size = least(window.last - window.first, UINT64_MAX - 2) + 1;
    const uint64_t lap = sequence->id + (sequence->count / size << 32);
    const uint64_t place = sequence->count % size;
    const uint64_t other = place + sf_random(size - place);
    const uint64_t here = *sf_entry(lap, place);
    uint64_t *there = sf_entry(lap, other);
    const uint64_t value = *there ? *there - 1 : other;
    *there = here ? here : place + 1;
    return window.first + value;
}

/* Measured from the end that the order starts at. */
static uint64_t next_in_order(struct sequence *sequence, uint64_t width, bool is_strict) {
    const uint64_t from = least(sequence->count ? sequence->latest + is_strict : 0, width);
    const uint64_t left =
        sequence->expected > sequence->count ? sequence->expected - sequence->count : 1;
    const uint64_t spare = width - from - (is_strict ? least(width - from, left - 1) : 0);
    const uint64_t step = spare / left;
    return sequence->latest =
               from + least(spare, step ? sf_random(step) + sf_random(step + 1) + sf_random(2)
                                        : sf_random(left) < spare);
}

/* The same for the same number, throughout a sequence; with an odd variety, in others too. */
static uint64_t nth_value(const struct site *site, const struct sequence *sequence, uint64_t number,
                          struct window window) {
    uint64_t *value = sf_entry(site->variety % 2 ? 0 : sequence->id, number);
    if (!*value)
        *value = sf_random(0) | (uint64_t)1 << 63;
    const uint64_t size = window.last - window.first + 1;
    return window.first + (size ? *value % size : *value);
}

static uint64_t next_in_pattern(const struct site *site, const struct sequence *sequence,
                                struct window window) {
    const uint64_t length = sequence->expected;
    const uint64_t i = sequence->count;
    const unsigned lot = site->variety / 2U % 8;
    if (site->shape == SHAPE_RUNS && lot < 4)
        return 2 * i < length ? sequence->first_value : sequence->second_value;
    if (site->shape == SHAPE_RUNS)
        return nth_value(site, sequence, i / (2 + (length >> (lot - 2))), window);
    if (site->variety >= 128 && sf_random(length) == 0)
        return pick(window);
    if (site->shape == SHAPE_MIRRORED)
        return nth_value(site, sequence, least(i % length, length - 1 - i % length), window);
    return nth_value(site, sequence, lot < 6 ? i % (2 + lot / 2) : i, window);
}

/* The first two sites are taken to be the sides of a grid. */
static uint64_t next_sprinkled(const struct site *site, uint64_t span) {
    static uint64_t places[2];
    const struct site *sides = sf_exchange()->sites;
    const uint64_t symbols = least(span, 7) + 1;
    const uint64_t rare[] = {site->variety % symbols, site->variety / symbols % symbols};
    const bool is_single = site->variety >= 224;
    if (site->hits == 0) {
        const uint64_t cells =
            (uint64_t)sides[0].last_value * (site > sides + 2 ? (uint64_t)sides[1].last_value : 1);
        places[0] = sf_random(cells > 2 ? cells : 2);
        places[1] =
            (places[0] + 1 + sf_random(cells > 2 ? cells - 1 : 1)) % (cells > 2 ? cells : 2);
    }
    if (site->hits == places[0] || (site->hits == places[1] && !is_single))
        return rare[site->hits != places[0]];
    uint64_t symbol = sf_random(symbols);
    for (int tries = 0; tries < 64 && (symbol == rare[0] || (symbol == rare[1] && !is_single));
         tries++)
        symbol = sf_random(symbols);
    return symbol;
}

/* With an odd variety they come in order. */
static uint64_t next_unused(const struct site *site, struct window window, uint64_t span) {
    enum { UNUSED = -1 };
    static uint64_t used;
    uint64_t value = site->variety % 2 ? least(used, span) : pick(window);
    for (uint64_t tries = 0; used <= span && *sf_entry((uint64_t)UNUSED, value); tries++)
        value = tries < 8 && value < span
                    ? value + 1
                    : pick((struct window){.first = 0, .last = least(span, 4 * used)});
    *sf_entry((uint64_t)UNUSED, value) = 1;
    used++;
    return value;
}

/* The numbers of buckets that libstdc++'s tables grow through. */
static const uint64_t BUCKETS[] = {1,    13,   29,    59,    127,   257,   541,    1109,
                                   2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061};

/* Keys for one bucket of libstdc++, for one slot of a table that masks, or along the path that
 * CPython probes for the key 1, which then fills the rest. */
static int64_t next_colliding(const struct site *site, struct sequence *sequence, int64_t high) {
    const uint64_t most = high > 2 ? (uint64_t)high : 2;
    const uint64_t length = sequence->expected;
    const uint64_t power = (uint64_t)1 << (63 - __builtin_clzll(most - 1));
    uint64_t step = 1;
    uint64_t keys = length;
    if (site->variety % 3 == 0) {
        sequence->latest = sequence->count ? (5 * sequence->latest + 1) % power : 1;
        if (sequence->count == 0)
            return (int64_t)(power + 1);
        return 3 * sequence->count < length ? (int64_t)sequence->latest : 1;
    }
    while (site->variety % 6 == 1 && step < 1 << 20 && most / (2 * step) >= least(length, 2 * step))
        step *= 2;
    for (size_t i = 1; site->variety % 6 > 1 && i < sizeof BUCKETS / sizeof *BUCKETS; i++)
        if (4 * least(length, most / BUCKETS[i]) > 5 * BUCKETS[i - 1])
            keys = step = BUCKETS[i];
    keys = least(keys, most / step);
    return (int64_t)((1 + (keys ? sequence->count % keys : 0)) * step);
}

static uint64_t next_edge(const struct site *site, const struct sequence *sequence, int64_t low,
                          uint64_t span) {
    const struct sf_edge edge = sf_next_edge(site, sequence, span);
    other_end = (int64_t)((uint64_t)low + edge.to);
    has_other_end = true;
    weight = edge.weight;
    return edge.from;
}

static uint64_t offset_of(int64_t value, int64_t low, uint64_t span) {
    return value < low ? 0 : least((uint64_t)value - (uint64_t)low, span);
}

static uint64_t next_beside_previous(const struct site *site, struct window window, int64_t low,
                                     uint64_t span) {
    const uint64_t previous = offset_of(previous_values[site->variety / 4 % 3 == 0], low, span);
    const uint64_t gap = site->variety % 4 != 0;
    if (site->shape == SHAPE_BELOW_PREVIOUS) {
        const uint64_t last = previous - least(previous, gap);
        return pick(
            (struct window){.first = window.first <= last ? window.first : 0, .last = last});
    }
    const uint64_t first = previous + least(span - previous, gap);
    return pick((struct window){.first = first,
                                .last = window.last >= first ? window.last
                                                             : first + least(span - first, 2)});
}

static void pick_own_values(struct sequence *sequence, const struct site *site,
                            struct window window, int64_t low, uint64_t span) {
    sequence->first_value = pick(window);
    sequence->second_value = pick(window_of(site, low, span));
    if (sequence->second_value == sequence->first_value)
        sequence->second_value = pick(window_of(site, low, span));
}

static bool takes_second_value(const struct site *site, const struct sequence *sequence) {
    return site->variety % 4 ? sf_random(2) : sequence->count % 2;
}

static struct window steady_window(const struct site *site, struct window window, uint64_t span) {
    const bool moves_about = site->range == RANGE_ANY_MAGNITUDE || site->range == RANGE_EDGES;
    return moves_about && site->shape > SHAPE_MOSTLY_ONE ? (struct window){.first = 0, .last = span}
                                                         : window;
}

static uint64_t next_shaped(size_t index, int64_t low, uint64_t span) {
    const struct exchange *exchange = sf_exchange();
    const struct site *site = &exchange->sites[index];
    struct window window = window_of(site, low, span);
    if (site->shape == SHAPE_RANDOM)
        return pick(window);
    if (site->shape == SHAPE_SPRINKLED)
        return next_sprinkled(site, span);
    if (site->shape == SHAPE_UNUSED)
        return next_unused(site, window, span);
    if (site->shape >= SHAPE_ECHO)
        return offset_of(exchange->sites[site->shape - SHAPE_ECHO].last_value, low, span);
    if (site->shape == SHAPE_ABOVE_PREVIOUS || site->shape == SHAPE_BELOW_PREVIOUS)
        return next_beside_previous(site, window, low, span);
    struct sequence *sequence = sequence_of(index);
    if (sequence->count == 0)
        pick_own_values(sequence, site, window, low, span);
    window = steady_window(site, window, span);
    const struct window wide = widened(window, sequence->expected, span);
    const bool is_strict =
        site->shape == SHAPE_STRICTLY_ASCENDING || site->shape == SHAPE_STRICTLY_DESCENDING;
    window = is_strict ? wide : window;
    uint64_t value = sequence->first_value;
    if (site->shape == SHAPE_TWO_VALUES && takes_second_value(site, sequence))
        value = sequence->second_value;
    else if (site->shape == SHAPE_MOSTLY_ONE && sf_random(2U << site->variety % 5U) == 0)
        value = pick(window);
    else if (site->shape >= SHAPE_RUNS && site->shape <= SHAPE_MIRRORED)
        value = next_in_pattern(site, sequence, window);
    else if (site->shape == SHAPE_COLLIDING)
        value =
            offset_of(next_colliding(site, sequence, (int64_t)((uint64_t)low + span)), low, span);
    else if (site->shape == SHAPE_NEARLY_SORTED && sf_random(sequence->expected) == 0)
        value = pick(wide);
    else if (site->shape == SHAPE_DISTINCT)
        value = next_distinct(sequence, wide);
    else if (site->shape == SHAPE_ASCENDING || site->shape == SHAPE_STRICTLY_ASCENDING ||
             site->shape == SHAPE_NEARLY_SORTED)
        value = window.first + next_in_order(sequence, window.last - window.first, is_strict);
    else if (site->shape == SHAPE_DESCENDING || site->shape == SHAPE_STRICTLY_DESCENDING)
        value = window.last - next_in_order(sequence, window.last - window.first, is_strict);
    else if (site->shape >= SHAPE_EDGE)
        value = next_edge(site, sequence, low, span);
    sequence->count++;
    return least(value, span);
}

int64_t sf_invent(uint32_t site, int64_t low, int64_t high) {
    if (sf_enumerates())
        return draw_by_rank(&sf_exchange()->ranks, low, high);
    const uint64_t span = (uint64_t)high - (uint64_t)low;
    const size_t index = index_of(site);
    if (has_other_end) {
        has_other_end = false;
        return (int64_t)((uint64_t)low + offset_of(other_end, low, span));
    }
    const uint64_t wanted = weight;
    const uint8_t shape = sf_exchange()->sites[index].shape;
    weight = 0;
    if (wanted && wanted <= span && shape != SHAPE_EDGE && shape != SHAPE_SORTED_EDGE)
        return (int64_t)((uint64_t)low + offset_of((int64_t)wanted, low, span));
    return (int64_t)((uint64_t)low + next_shaped(index, low, span));
}

void sf_invent_edge(uint32_t site, uint64_t number, int64_t vertices, int64_t ends[2]) {
    static struct sequence edges;
    if (number == 0)
        edges = (struct sequence){.id = sf_random(0), .first_value = sf_random(0)};
    edges.count = number;
    const size_t index = index_of(site);
    ends[0] = (int64_t)next_edge(&sf_exchange()->sites[index], &edges, 0, (uint64_t)vertices - 1);
    ends[1] = other_end;
    has_other_end = false;
}

void sf_note_value(uint32_t id, int64_t value) {
    static uint64_t draws;
    struct site *site = &sf_exchange()->sites[index_of(id)];
    site->hits++;
    site->last_draw = ++draws;
    previous_values[1] = previous_values[0];
    site->last_value = previous_values[0] = value;
}

/* The memory that sharkfuzz shares with a validator, a generator or a checker.
 *
 * Its choices (see choice.h) have neither names nor bytes, so they make plain arrays.
 * record_random.py knows the layout of the first six words, and where the choices start. */
#ifndef SHARKFUZZ_RUNTIME_EXCHANGE_H
#define SHARKFUZZ_RUNTIME_EXCHANGE_H

#include "choice.h"

enum { EXCHANGE_FD = 197, MAX_CHOICES = 1 << 21, MAX_SITES = 128, MAX_TEXT = 64 << 20 };

/* The site of every line's end. */
enum { LINE_END = 0 };

enum action {
    ACTION_READ,      /* a validator runs forwards */
    ACTION_WRITE,     /* a validator runs backwards, or a generator runs as it is */
    ACTION_LEAN_LOW,  /* the first draws at each of a generator's sites are small, */
    ACTION_LEAN_HIGH, /* or large */
    ACTION_ENUMERATE  /* a validator runs backwards by ranks, and mends nothing */
};

/* Where in its bounds a site draws. */
enum range {
    RANGE_SMALL, /* within `scale` of zero, or of the bound nearest to it */
    RANGE_TINY,
    RANGE_AT_SCALE,
    RANGE_FULL, /* from here on they take no account of the scale */
    RANGE_ANY_MAGNITUDE,
    RANGE_EDGES,
    RANGE_HIGH,
    RANGE_LOW,
    RANGES
};

/* How a site's draws relate to each other, and to the draws before them. */
enum shape {
    SHAPE_RANDOM,
    SHAPE_CONSTANT,
    SHAPE_TWO_VALUES,
    SHAPE_MOSTLY_ONE,
    SHAPE_RUNS,     /* of one value, from two long ones to many short ones */
    SHAPE_PERIODIC, /* this and the next may have a flaw, as a near miss */
    SHAPE_MIRRORED,
    SHAPE_SPRINKLED, /* one or two symbols come just once or twice, as a start and a goal do */
    SHAPE_DISTINCT,
    SHAPE_UNUSED, /* by any site of this shape */
    SHAPE_ASCENDING,
    SHAPE_STRICTLY_ASCENDING,
    SHAPE_DESCENDING,
    SHAPE_STRICTLY_DESCENDING,
    SHAPE_NEARLY_SORTED,
    SHAPE_COLLIDING,      /* in the standard hash tables */
    SHAPE_ABOVE_PREVIOUS, /* or the one before that, as in x1 y1 x2 y2 */
    SHAPE_BELOW_PREVIOUS,
    SHAPE_EDGE, /* this draw and the next are an edge of a simple graph, a spanning tree first */
    SHAPE_SORTED_EDGE,
    SHAPE_ECHO, /* the latest value of the first site; the next three echo later sites */
    SHAPES = SHAPE_ECHO + 4
};

/* The variety with which a range is its one extreme value. */
enum { AT_THE_EXTREME = 3 };

struct site {
    uint32_t id;
    uint32_t depth; /* how often it is drawn at, on the whole: outer loops have less */
    uint8_t range, shape, variety;
    int64_t scale;

    /* What the run did. */
    uint64_t hits, last_draw;
    int64_t last_value;
};

enum result_flag {
    RESULT_ANSWERED = 1, /* the program uses our header */
    RESULT_OVER_BUDGET = 2,
    RESULT_NEEDS_READING = 4, /* the text might read differently from how it was written */
    RESULT_HAS_VERDICT = 8,
    RESULT_RUN_BY_HAND = 16,
    RESULT_REJECTED = 32 /* by the validator itself, as it ran backwards */
};

/* What the solutions and the reference spell out, and so may treat apart. */
struct mentions {
    char words[1024]; /* each ended by a zero */
    int64_t numbers[64];
    uint64_t number_count;
};

/* The bounds of the integers that a validator reads, and whether any has been at one. */
enum { MAX_BOUNDS = 64 };
struct bounds {
    struct bound {
        uint32_t site;
        char name[26];
        uint8_t is_reached[2]; /* the low, and the high */
        int64_t limits[2];     /* the widest, where they depend on other values */
    } items[MAX_BOUNDS];
    uint32_t count, reached;
    uint8_t are_guessed;
};

struct exchange {
    uint64_t action, seed, scale, budget, given_count, made_count;
    uint64_t result, site_count, notes_bounds;
    uint64_t text_size; /* of what a validator wrote */
    char words[2048];   /* that free-form tokens may be, each ended by a zero */
    char alphabet[128]; /* likewise, their characters */
    struct ranks ranks;
    struct mentions mentions;
    struct bounds bounds;
    struct site sites[MAX_SITES];
    _Alignas(4096) struct choice given[MAX_CHOICES]; /* no more than a mapping is sure to have */
    struct choice made[MAX_CHOICES];
    char text[MAX_TEXT];
};

#endif

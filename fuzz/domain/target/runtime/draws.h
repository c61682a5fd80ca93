/* A case of a C target, and how one is run. These files need only libc, since the build with
 * MemorySanitizer has nothing else of the harness.
 *
 * A run takes each draw from the next given one of its name, within its step. Where there is none,
 * it invents one from the case's seed, or with no seed takes the simplest. It records the draws
 * that it used. */
#ifndef SHARKFUZZ_DOMAIN_TARGET_RUNTIME_DRAWS_H
#define SHARKFUZZ_DOMAIN_TARGET_RUNTIME_DRAWS_H

#include "sharkfuzz/target.h"

enum { DRAWN_BYTES = 1000000, MAX_TARGETS = 256, MAX_HINTS = 96, DRAWN_MAGIC = 0x00FF5346 };

enum draw_kind { DRAW_INTEGER, DRAW_REAL, DRAW_BYTES, DRAW_MORE };

/* The bytes of a buffer follow it, padded to a multiple of 8. */
struct draw {
    union {
        int64_t value; /* or how many bytes */
        double real;
    };
    uint16_t loop; /* tells nested sequences apart; 0 if that is not known */
    uint8_t kind;
    bool is_redrawn;
    char name[28];
};

/* The two sides of a comparison that the code made, and found unequal. */
struct hint {
    uint8_t sides[2][19];
    uint8_t size;
    bool is_integer;
};

/* Its draws are followed by its hints. */
struct drawn_case {
    uint32_t magic, draw_bytes, hint_count;
    uint32_t alignment; /* six bits for each of four buffers, over and over */
    uint64_t seed;      /* or 0 */
    struct draw draws[];
};

static inline size_t draw_size(const struct draw *draw) {
    return sizeof *draw + (draw->kind == DRAW_BYTES ? ((size_t)draw->value + 7) / 8 * 8 : 0);
}

static inline struct draw *draw_after(const struct draw *draw) {
    return (void *)((char *)draw + draw_size(draw));
}

static inline struct draw *draws_end(const struct drawn_case *input) {
    return (void *)((char *)input->draws + input->draw_bytes);
}

static inline uint8_t *bytes_of(const struct draw *draw) {
    return (uint8_t *)(draw + 1);
}

/* Of a real or an integer. */
static inline double real_of(const struct draw *draw) {
    return draw->kind == DRAW_REAL ? draw->real : (double)draw->value;
}

#define FOR_DRAWS(each, input)                                                                     \
    for (struct draw * (each) = (struct draw *)(input)->draws; (each) < draws_end(input);          \
         (each) = draw_after(each))

struct target {
    const char *name, *file;
    void (*body)(void);
};

enum case_ending {
    CASE_PASSED,
    CASE_ASSUMED_AWAY,
    CASE_LACKS_VALUE,
    CASE_TOO_LARGE,
    CASE_REFUSED,
    CASE_DIFFERS,
    CASE_OVERRUNS
};

enum { MAX_REACHED = 128 };

struct target_result {
    enum case_ending ending;
    const char *reached[MAX_REACHED]; /* the texts of the comparisons that were made */
    size_t reached_count;
    const char *file, *text; /* of the comparison */
    int line;
    char fast[96], plain[96], detail[256];
};

#pragma GCC visibility push(default)

/* What a program's own code and its instrumentation have announced. */
extern struct sf_host {
    struct target targets[MAX_TARGETS];
    size_t target_count;
    uint8_t *counters;
    size_t counter_count;
    const struct block { uintptr_t address, flags; } * blocks; /* one for each counter */
    struct hint *hints; /* HINT_SLOTS of them while comparisons are logged; or NULL */
    /* If set, it gets both sides of each of a target's comparisons, and none ends the case. */
    void (*witness)(const void *fast, const void *plain, size_t size, bool agree);
} sf_host;

#pragma GCC visibility pop
enum { HINT_SLOTS = 512 };

/* run.c. `record` has DRAWN_BYTES, and is a whole case at every moment. */
void run_target(void (*body)(void), const struct drawn_case *given, struct drawn_case *record,
                struct target_result *outcome);
_Noreturn void end_case(enum case_ending how);
struct target_result *current_result(void);

/* buffers.c. The first returns NULL if there is no room. */
uint8_t *guarded_buffer(size_t size, uint32_t alignment, const char *name);
bool is_unwritten(const void *byte);
void release_buffers(struct target_result *result);

/* invention.c */
void start_inventing(uint64_t seed);
int64_t invent_integer(int64_t low, int64_t high);
double invent_real(double low, double high);
void invent_bytes(uint8_t *bytes, size_t size);
bool invent_more(void);
void remember_draw(const struct draw *draw);

#endif

/* A case of a C target, and how one is run. These files need only libc, since the build with
 * MemorySanitizer has nothing else of the harness.
 *
 * Its choices are named. Where a run is given none that fits, it invents one from the case's seed,
 * or with no seed takes the simplest. */
#ifndef SHARKFUZZ_DOMAIN_TARGET_RUNTIME_DRAWS_H
#define SHARKFUZZ_DOMAIN_TARGET_RUNTIME_DRAWS_H

#include "domain/runtime/choice.h"
#include "run/hint.h"
#include "sharkfuzz/target.h"

enum { MAX_TARGETS = 256, NAME_BYTES = 28, DRAWN_MAGIC = 0x00FF5346 };
/* Room for any stored case: a draw with a long name takes 48 bytes, and some were stored at 40. */
enum { DRAWN_BYTES = MAX_GROWN_BYTES / 4 * 5 };

/* Its choices follow it, and their tail is its hints. */
struct drawn_case {
    struct choices choices;
    uint32_t magic;
    uint32_t alignment; /* six bits for each of four buffers, over and over */
    uint64_t seed;      /* or 0 */
};

static inline struct drawn_case empty_case(uint32_t alignment, uint64_t seed) {
    return (struct drawn_case){
        .choices = {.start = sizeof(struct drawn_case), .end = sizeof(struct drawn_case)},
        .magic = DRAWN_MAGIC,
        .alignment = alignment,
        .seed = seed};
}

static inline size_t drawn_bytes(const void *input) {
    return ((const struct choices *)input)->end + ((const struct choices *)input)->tail;
}

/* Of a real or an integer. */
static inline double real_of(const struct choice *draw) {
    return draw->kind == CHOICE_REAL ? draw->real : (double)draw->value;
}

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
    struct ranks *ranks; /* for the next run to draw by; or NULL */
    struct hint *hints;  /* HINT_SLOTS of them while comparisons are logged; or NULL */
    /* If set, it gets both sides of each of a target's comparisons, and none ends the case. */
    void (*witness)(const void *fast, const void *plain, size_t size, bool agree);
} sf_host;

#pragma GCC visibility pop
enum { HINT_SLOTS = 512 };

/* run.c. `record` has DRAWN_BYTES, and is a whole case at every moment. */
void run_target(void (*body)(void), const struct drawn_case *given, struct drawn_case *record,
                struct target_result *outcome);
/* Starts a choice in that place, with the name as one word of the case's text. */
void start_choice(struct choice *choice, enum choice_kind kind, const char *name);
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
void remember_draw(const struct choice *draw);

#endif

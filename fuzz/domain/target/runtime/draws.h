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
enum { USUAL_RAW_BYTES = 1 << 16 }; /* the most that is invented for a libFuzzer entry point */
/* Room for any stored case: a draw with a long name takes 48 bytes, and some were stored at 40. */
enum { DRAWN_BYTES = MAX_GROWN_BYTES / 4 * 5 };

/* Its choices follow it, and their tail is its hints. */
struct drawn_case {
    struct choices choices;
    uint32_t magic;
    uint32_t alignment;   /* six bits for each of four buffers, over and over */
    uint64_t seed;        /* or 0 */
    uint64_t has_mutator; /* of its own, which its target applies as it runs a case with a seed */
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

/* Whether its run will make it another case. */
static inline bool is_plan(const void *input) {
    return ((const struct drawn_case *)input)->seed != 0;
}

/* Of a real or an integer. */
static inline double real_of(const struct choice *draw) {
    if (draw->kind == CHOICE_REAL)
        return draw->real;
    return draw->traits & TRAIT_UNSIGNED ? (double)(uint64_t)draw->value : (double)draw->value;
}

/* A failure that needs state from earlier cases has them before its own, each run after a mark. */
#define RUN_MARK "@case"

static inline bool starts_run(const struct choice *draw) {
    return draw->kind == CHOICE_MORE && *choice_name(draw) == *RUN_MARK;
}

static inline bool has_earlier_runs(const void *input) {
    return first_choice(input) < choices_end(input) && starts_run(first_choice(input));
}

struct target {
    char name[128];
    const char *file; /* NULL for a libFuzzer entry point */
    void (*body)(size_t index);
    void (*old_body)(size_t index); /* of an older revision, if the program holds two */
    size_t index, old_index;        /* of its variant */
    bool can_run;
};

enum case_ending {
    CASE_PASSED,
    CASE_ASSUMED_AWAY,
    CASE_LACKS_VALUE,
    CASE_TOO_LARGE,
    CASE_REFUSED,
    CASE_DIFFERS,
    CASE_OVERRUNS,
    CASE_CLOBBERS, /* a const input */
    /* These are of an old revision. */
    CASE_FAULTS,
    CASE_MENDED, /* the same, where the new one does not */
    CASE_TOO_LONG,
    CASE_UNSTEADY
};

enum observing { OBSERVING_NOTHING, OBSERVING_OLD, OBSERVING_NEW };

/* What memory holds before it is written, in a build that compares revisions. */
enum { UNSET_LOCAL = 0xAA, UNSET_LOCAL_REAL = 0xFF, UNSET_HEAP = 0xBE };

/* The comparisons of two revisions that no line of the target makes. */
#define PRINTED_OUTPUT "@stdout"
#define PRINTED_ERRORS "@stderr"
#define OTHER_COURSE "their way through the target"

enum { MAX_REACHED = 128, NUMBER_BYTES = 96, SIMPLEST_CHARACTER = 'a' };

struct comparison_made {
    const char *text;
    enum sf_kind fast, plain;
};

struct target_result {
    enum case_ending ending;
    struct comparison_made reached[MAX_REACHED];
    size_t reached_count;
    const char *file, *text; /* of the comparison that failed */
    int line;
    char fast[NUMBER_BYTES], plain[NUMBER_BYTES], detail[256];
};

#pragma GCC visibility push(default)

/* What a program's own code and its instrumentation have announced, and what they are told. */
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
    bool overlooks_undefined, overlooks_reads, overlooks_leaks;
    void (*note_allocation)(size_t size); /* even one that fails; may be NULL */

    /* For two revisions: see judge/revisions.h. */
    enum observing observing;
    struct drawn_case *observed; /* with DRAWN_BYTES */
    bool names_observations;
    void (*restore_variables)(void), (*restart_rand)(void); /* NULL where the program holds one */
    /* While this is set, a fault ends only the case, and so do the limits that follow. */
    void (*give_up)(enum case_ending how);
    int64_t steps_left;
    uintptr_t deepest_frame;

    /* What a libFuzzer entry point may come with. Each may be NULL. */
    void (*initialize)(void);
    size_t (*mutate)(uint8_t *data, size_t size, size_t room, unsigned seed);
    size_t (*cross)(const uint8_t *first, size_t first_size, const uint8_t *second,
                    size_t second_size, uint8_t *child, size_t room, unsigned seed);
} sf_host;

/* For the entry point, which has no macros. */
const uint8_t *sf_raw_input(size_t *size);
void sf_raw_result(const uint8_t *data, int status);

#pragma GCC visibility pop
enum { HINT_SLOTS = 512 };

/* run.c. The first may be over MAX_TARGETS. `record` has DRAWN_BYTES, and is a whole case at every
 * moment. */
size_t count_targets(void);
void run_target(const struct target *target, const struct drawn_case *given,
                struct drawn_case *record, struct target_result *outcome);
_Noreturn void end_case(enum case_ending how);
/* Adds a mark, and the draws of `run` unless that is NULL. Returns false if there is no room. */
bool add_run(struct drawn_case *sequence, const struct drawn_case *run);

/* observations.c: from the line and the text of the call. */
void name_observation(int line, const char *text, char name[NAME_BYTES]);

/* draws.c: starts a choice in that place, with the name as one word of the case's text. */
void start_choice(struct choice *choice, enum choice_kind kind, const char *name);

#endif

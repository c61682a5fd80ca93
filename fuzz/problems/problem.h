/* The problem seam: all that the engine, the reports and the commands know about a problem.
 * Callbacks take the problem's own case, run and state types as void pointers. */
#ifndef SHARKFUZZ_PROBLEM_H
#define SHARKFUZZ_PROBLEM_H

#include "base/buffer.h"
#include "base/rng.h"
#include "problems/frame.h"
#include "problems/numbers.h"

enum { MAX_SOLVERS = 4, MAX_FEATURES = 64, MAX_CELL_FIELDS = 10 };

/* Room for any problem's case, and for any solver's run. */
struct test_case {
    _Alignas(8) unsigned char bytes[7680];
};
struct solver_run {
    _Alignas(64) unsigned char bytes[32768];
};

/* The two numbers that matter most to how simple a case is, such as rounds and fish. */
struct size {
    int major, minor;
};

static inline bool size_fits(struct size size, struct size limit) {
    return size.major <= limit.major && size.minor <= limit.minor;
}

static inline struct size size_between(struct rng *rng, struct size least, struct size most) {
    const int major = rng_between(rng, least.major, most.major);
    return (struct size){major, rng_between(rng, least.minor, most.minor)};
}

/* Which behaviour a solver takes on: a kernel, or a mistake in one of its forms. */
struct variant {
    int id, form;
};

struct solver {
    const char *name;
    struct variant variant;
    long (*answer)(struct variant variant, const void *input); /* NULL for the reference */

    /* The stepping interface; all NULL for a solver that only answers. */
    void (*start)(void *run, struct variant variant, const void *input);
    bool (*step)(void *run); /* false once there is no step left */
    const void *(*state)(void *run);
    long (*finish)(void *run); /* frees the run and gives its answer; only the reference needs it */
};

/* A feature is a situation that a run can reach. A set has a bit for each. */
typedef uint64_t feature_set;
#define FEATURE(index) ((feature_set)1 << (index))
enum { NO_NUDGE = -1 };

/* The set of that one feature if the condition holds, and otherwise the empty set. */
static inline feature_set when(bool condition, unsigned feature) {
    return (feature_set)condition << feature;
}

struct feature {
    const char *name, *description;
    bool is_fact; /* about the input or its answer, so it needs no nudge to count */
};

struct observation {
    long answer;
    feature_set seen;
    bool is_dull;  /* most wrong programs would give this answer too */
    bool is_heavy; /* a naive solver takes a millisecond or more */
};

/* One way to make valid cases. It may search with the core, and does so in place in `input`. */
struct recipe {
    void (*make)(struct rng *rng, struct size size, void *input);
    struct size smallest, largest;
    int weight;
    bool is_heavy; /* slow to make or to check, and so used sparingly */
};

/* Turns `input` into its candidate number `index`, or returns false if there are not that many.
 * The minimizer discards those that are invalid or no simpler. */
struct shrink_pass {
    bool (*apply)(void *input, int index);
    bool is_cosmetic; /* keeps the size, so it can wait until the end */
    bool uses_core;
};

enum effect { EFFECT_ANSWER, EFFECT_CRASH, EFFECT_HANG };

struct mistake {
    const char *name;
    const char *explanation; /* completes "The program ..." */
    const char *rule;
    int extra_forms; /* other ways in which real programs make it */
    enum effect effect;
};

struct prediction {
    enum effect effect;
    long answer;
    bool is_reliable; /* false where a real program would overflow, time out or be stuck */
};

struct problem {
    const char *name, *alias;
    const char *step_name;
    double time_limit;
    long memory_limit_mb;

    /* Text. `parse` checks every bound and guarantee; neither it nor `is_valid` uses a solver. */
    int first_line_numbers;
    bool (*parse)(struct numbers *numbers, void *input);
    void (*print)(const void *input, struct buffer *text);
    bool (*is_valid)(const void *input);
    size_t (*bytes_used)(const void *input);

    /* Solving. `core_solvers` lists those that this processor can run, and returns their count. */
    const struct solver *reference, *planted;
    size_t (*core_solvers)(struct solver solvers[MAX_SOLVERS]);
    long (*solve)(const void *input);
    void (*solve_all)(int core_solver, const void *inputs, size_t count, int32_t *answers);
    size_t case_stride; /* between the inputs of `solve_all` */

    /* States. */
    size_t (*state_bytes)(const void *input);
    int (*board_side)(const void *input);
    const char *const *cell_fields; /* ends with NULL */
    void (*read_cell)(const void *state, int cell, long values[MAX_CELL_FIELDS]);

    /* Features. With a `nudge`, the run goes slightly wrong wherever that feature arises. */
    const struct feature *features;
    size_t feature_count;
    struct observation (*observe)(const void *input, int nudge);
    bool (*core_finds_dull)(const void *input); /* optional: `is_dull` at the core's speed */

    /* Generating. Every result is valid. */
    const struct recipe *recipes;
    size_t recipe_count;
    struct size small; /* the largest size that counts as small */
    void (*generate_uniform)(struct rng *rng, void *input);
    void (*mutate)(struct rng *rng, void *input, bool may_resize);

    /* Shrinking. `realign`, if any, uses the core to give a candidate the original's timing. */
    struct size (*size_of)(const void *input);
    struct size smallest;
    int (*compare)(const void *a, const void *b); /* negative if a is simpler */
    const struct shrink_pass *passes;
    size_t pass_count;
    bool (*realign)(const void *original, void *candidate);

    /* Mistakes. Variant ids index `mistakes`; NO_MISTAKE follows the rules. */
    const struct mistake *mistakes;
    size_t mistake_count;
    struct prediction (*predict)(struct variant mistake, const void *input);
    void (*narrate)(struct variant mistake, const void *input, struct story *story);
    const char *legend;
};

#define NO_MISTAKE ((struct variant){-1, 0})

/* Ends with NULL. */
extern const struct problem *const problems[];

/* By name or alias; NULL if there is none. */
const struct problem *problem_named(const char *name);

/* Takes NAME, or NAME:2 for its second form. Returns its problem, or NULL if there is none. */
const struct problem *find_mistake(const char *name, struct variant *mistake);

/* Really crashes or hangs if that is the prediction, and otherwise returns its answer. */
long act_out(struct prediction prediction);

#endif

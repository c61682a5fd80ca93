/* What a built-in problem has besides a domain and an oracle. */
#ifndef SHARKFUZZ_GAMES_GAME_H
#define SHARKFUZZ_GAMES_GAME_H

#include "games/frame.h"
#include "search/subject.h"

enum { MAX_SOLVERS = 4 };

/* Mistakes of one catalogue that are made together, each in one of up to four forms. */
struct mistake_set {
    uint64_t ids, form_bits[2];
};

#define NO_MISTAKE ((struct mistake_set){0})

static inline struct mistake_set one_mistake(int id, int form) {
    return (struct mistake_set){
        .ids = 1ULL << id, .form_bits = {(uint64_t)(form & 1) << id, (uint64_t)(form >> 1) << id}};
}

static inline struct mistake_set both_mistakes(struct mistake_set a, struct mistake_set b) {
    return (struct mistake_set){
        .ids = a.ids | b.ids,
        .form_bits = {a.form_bits[0] | b.form_bits[0], a.form_bits[1] | b.form_bits[1]}};
}

/* 0 also for a mistake that is not in the set. */
static inline int form_of(const struct mistake_set *set, int id) {
    return (int)((set->form_bits[0] >> id & 1) | (set->form_bits[1] >> id & 1) << 1);
}

/* Room for any solver's run. */
struct solver_run {
    _Alignas(64) unsigned char bytes[32768];
};

/* A core kernel, the reference, or the model. */
struct solver {
    char name[SOLVER_NAME_BYTES];
    int kernel;
    bool is_unavailable; /* on this processor */
    struct mistake_set mistakes;
    long (*answer)(const struct solver *solver, const void *input); /* NULL for the reference */

    /* The stepping interface; all NULL for a solver that only answers. */
    void (*start)(void *run, const struct solver *solver, const void *input);
    bool (*step)(void *run); /* false once there is no step left */
    const void *(*state)(void *run);
    long (*finish)(void *run); /* frees the run and gives its answer; only the reference needs it */
};

/* States to compare at every step, and the core that is held to them. */
struct stepper {
    const char *step_name;
    const struct solver *reference;
    size_t (*core_solvers)(struct solver solvers[MAX_SOLVERS]); /* the last is the default */
    void (*solve_all)(int kernel, const void *inputs, size_t count, int32_t *answers);
    long (*restate)(long answer); /* optional: the core's or reference's answer in a twin's terms */

    /* Optional: a value that the core gives in place of an answer, and what that means. */
    long code;
    const char *code_meaning;

    /* Tries the public calls that the solvers do not, or a share of them, as a C target would.
     * `answer` is the reference's. A report leaves out the draws whose names start with _. */
    void (*try_calls)(const void *input, long answer, bool tries_all);

    size_t (*state_bytes)(const void *input);
    int (*board_side)(const void *input);
    const char *const *cell_fields; /* ends with NULL */
    void (*read_cell)(const void *state, int cell, long values[MAX_CELL_FIELDS]);
    /* `known` has a bit for each field that has a value. The others are 0, and must not show. */
    void (*view_cell)(const long values[MAX_CELL_FIELDS], unsigned known, struct cell_view *view);
    const char *legend;
};

enum { NO_NUDGE = -1 };

/* The set of that one feature if the condition holds, and otherwise the empty set. */
static inline feature_set when(bool condition, unsigned feature) {
    return (feature_set)condition << feature;
}

/* One way to make valid cases. It may search with the core, and does so in place in `input`. */
struct recipe {
    void (*make)(struct rng *rng, struct size size, void *input);
    struct size smallest, largest;
    int weight;
    bool is_heavy; /* slow to make or to check, and so used sparingly */
};

static inline struct size size_between(struct rng *rng, struct size least, struct size most) {
    const int major = rng_between(rng, least.major, most.major);
    return (struct size){major, rng_between(rng, least.minor, most.minor)};
}

/* How features are observed, and directed recipes. */
struct guide {
    /* With a `nudge`, the run goes slightly wrong wherever that feature arises. */
    struct observation (*observe)(const void *input, int nudge);

    const struct recipe *recipes;
    size_t recipe_count;
    struct size largest;

    bool (*core_finds_dull)(const void *input); /* optional: `is_dull`, at the core's speed */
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

/* One plain simulation that takes mistakes, nudges and an event sink. */
struct model {
    const struct mistake *mistakes;
    size_t mistake_count;
    struct mistake_set rules; /* the "mistakes" that a twin's statement asks for */
    const struct solver *solver;
    struct prediction (*predict)(struct mistake_set mistakes, const void *input);

    /* Returns a sentence on why the run ended. */
    const char *(*narrate)(struct mistake_set mistakes, const void *input, struct frame_sink *sink);
};

struct numbers;

/* The context of a built-in problem. A twin is the same game, as another judge states it. */
struct game {
    const char *alias; /* or NULL */
    int first_line_numbers;
    bool (*parse)(struct numbers *numbers, void *input);
    const struct stepper *stepper;
    const struct guide *guide;
    const struct model *model;
    const struct problem *twin;
};

/* All zero for any other problem. */
const struct game *game_of(const struct problem *problem);

/* distribution.c */
extern const struct distribution game_distribution;
bool propose_by_recipe(const struct problem *problem, struct rng *rng, struct size size,
                       void *input);

/* The rest take a game. */

/* The most that `generate` should make for that number. */
struct size uniform_size(const struct problem *problem, uint64_t number);

struct observation observe_game(const struct problem *problem, const void *input,
                                feature_set asked);

struct prediction predict(const struct problem *problem, struct mistake_set mistakes,
                          const struct test_case *input);

/* Whether the mistakes show in the answer alone, as a wrong one or as none. */
bool exposes(const struct problem *problem, struct mistake_set mistakes,
             const struct test_case *input, long answer);

/* Really crashes or hangs if that is the prediction, and otherwise returns its answer. */
long act_out(struct prediction prediction);

/* "a:2,b", as --mistake takes it. The caller frees it. */
char *mistake_names(const struct problem *problem, struct mistake_set mistakes);

long restated(const struct problem *problem, long answer);
long reference_answer(const struct problem *problem, const void *input);

/* Those of `wanted` that change the answer: the facts, and the situations where a nudge does. */
feature_set decisive_features(const struct problem *problem, const struct test_case *input,
                              const struct observation *observation, feature_set wanted);

struct cell_difference {
    int row, column; /* from 1; 0 if no cell differs */
    const char *field;
    long expected, actual;
};

struct cell_difference first_cell_difference(const struct stepper *stepper, int side,
                                             const void *expected, const void *actual);

#endif

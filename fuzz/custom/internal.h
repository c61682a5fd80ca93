/* What the files of a user's problem give each other. */
#ifndef SHARKFUZZ_CUSTOM_INTERNAL_H
#define SHARKFUZZ_CUSTOM_INTERNAL_H

#include <stdatomic.h>

#include "custom/custom.h"
#include "custom/runtime/exchange.h"
#include "runner/program.h"

/* Whose choices a case has: a generator's number, or one of these. */
enum { FROM_NOBODY = -2, FROM_VALIDATOR = -1 };

enum edit { EDIT_NONE, EDIT_CHOICES, EDIT_TEXT, EDIT_VOID };

/* Cases are of five sizes, each with small values or with any. */
enum { SIZE_CLASSES = 10 };

/* Its text is followed by its stored answer, and then, aligned, by its choices. */
struct text_case {
    uint32_t text_size, answer_size, choice_count;
    int16_t origin;
    uint8_t size_class;
    uint8_t edit; /* that `complete` has yet to carry out */
    bool has_answer, is_given;
    bool is_validated; /* the problem has a validator, so edits of the text can be tested */
    _Alignas(8) char text[];
};

static inline size_t choices_offset(const struct text_case *input) {
    return ((size_t)input->text_size + input->answer_size + 8) / 8 * 8;
}

static inline struct choice *choices_of(struct text_case *input) {
    return (struct choice *)(void *)(input->text + choices_offset(input));
}

/* What is known of one of the validator's sites: how often each style was tried, and passed. */
struct site_record {
    uint32_t id, depth;
    float range_tries[RANGES], range_passes[RANGES], shape_tries[SHAPES], shape_passes[SHAPES];
    int overruns;     /* of the budget, with a large value here: it may be a count */
    bool is_no_count; /* a large value here has passed */
};

struct study {
    struct site_record sites[MAX_SITES];
    size_t site_count;
};

/* How the reference has fared; shared by the workers. */
struct oracle_account {
    double opened;
    _Atomic uint64_t slow_milliseconds;
    _Atomic unsigned answers[SIZE_CLASSES], timeouts[SIZE_CLASSES];
};

/* One source, at one size. A generator's medium size is the one that it makes by itself. */
struct turn {
    enum source_kind { SOURCE_MUTANTS, SOURCE_VALIDATOR, SOURCE_GENERATOR, SOURCE_KINDS } kind;
    enum tier { TIER_SMALL, TIER_MEDIUM, TIER_FULL, TIERS } tier;
    size_t generator;
};

/* The seconds that each turn has had in this process. One lasts until the next begins, so that it
 * pays for its case's runs too. */
struct turns {
    double *spent;
    size_t current;
    double started;
    bool is_under_way;
};

struct custom {
    struct problem problem;
    struct custom_request request;
    char name[128];
    struct program reference, validator, checker; /* `builds` is NULL for one that is absent */
    struct program *generators;                   /* the single ones come last */
    size_t generator_count, single_count;
    struct case_list inputs;
    struct case_list recent; /* small cases that this process made, as parents of mutants */
    struct turns turns;
    bool runs_backwards;
    struct study study;
    struct oracle_account *account;
};

/* sources.c */
struct exchange *clear_exchange(struct program *program, enum action action, uint64_t seed);
void run_part(struct program *program, const struct buffer *input, const char *argument,
              double seconds);

/* What this process's calls of run_part should have cost, in seconds, going by their sizes. */
double estimated_work(void);
bool has_parents(const struct custom *custom);
bool blame_part(const struct program *program, const char *occasion, struct error *error);
void set_text(struct text_case *input, const char *text, size_t size);
void take_choices(struct text_case *input, const struct exchange *exchange, int origin);

/* Takes what a backward run wrote. Returns false if that does not read the same forwards. */
bool take_written(struct custom *custom, struct text_case *input);

bool custom_read(const struct problem *problem, const char *bytes, size_t size, const char *source,
                 void *input, struct error *error);
bool attach_answer(struct text_case *input, const char *path, struct error *error);
bool custom_complete(const struct problem *problem, void *input);
enum reply custom_generate(const struct problem *problem, struct rng *rng, uint64_t number,
                           void *input, struct error *error);

/* turns.c */
struct case_size {
    int64_t scale;
    bool is_wide; /* values may be far larger than the scale */
    uint8_t size_class;
};

size_t count_turns(const struct custom *custom);
struct turn next_turn(struct custom *custom, uint64_t number);
struct turn tiny_turn(const struct custom *custom, struct rng *rng);
struct case_size size_for(struct rng *rng, enum tier tier, uint64_t number);

/* backwards.c */
void study_validator(struct custom *custom);
bool run_backwards(struct custom *custom, struct rng *rng, struct case_size size,
                   struct text_case *input);

/* edits.c */
enum { CUSTOM_PASSES = 9 };
extern const struct shrink_pass custom_passes[CUSTOM_PASSES];
bool custom_mutate(const struct problem *problem, struct rng *rng, void *input, bool may_resize);

/* oracle.c */
enum reply custom_answer(const struct problem *problem, const void *input, enum effort effort,
                         struct buffer *answer, struct error *error);
enum reply custom_accepts(const struct problem *problem, const void *input,
                          const struct buffer *expected, const struct buffer *actual,
                          struct error *why);

#endif

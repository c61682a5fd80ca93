/* What the files of a user's problem give each other. */
#ifndef SHARKFUZZ_JUDGE_CUSTOM_INTERNAL_H
#define SHARKFUZZ_JUDGE_CUSTOM_INTERNAL_H

#include <glib.h>
#include <stdatomic.h>

#include "domain/backwards.h"
#include "judge/custom/custom.h"
#include "search/subject.h"

enum {
    MAX_WATCHED_GENERATORS = 64,
    MANY_REFUSALS = 4,
    ANSWER_BUCKETS = 256,
    KEPT_DESIGNS = 256,
    TINY_SCALE = 12
};

enum { LENGTH_BITS = 24, MOST_DIGITS = 16 };

/* How the reference and the generators have fared; shared by the workers. */
struct oracle_account {
    double opened;
    _Atomic uint64_t slow_milliseconds;
    _Atomic double quickest; /* of the reference's answers; 0 before the first */
    /* By the bits of an input's length, and the digits of its longest number. */
    _Atomic unsigned answers[LENGTH_BITS][MOST_DIGITS], timeouts[LENGTH_BITS][MOST_DIGITS];
    _Atomic unsigned alike[ANSWER_BUCKETS], counted, commonest; /* answers, by their hashes */
    _Atomic bool has_stale_answer, has_printed, is_warm_unsound, has_own_answer_passed;
    _Atomic unsigned own_answers_refused; /* by a package's checker */
    char first_refused[128];              /* a preview of that input */
    _Atomic uint64_t vetted_input,
        vetted_answer; /* hashes, from the last time that it was asked twice */
    _Atomic uint32_t design_count;
    struct design designs[KEPT_DESIGNS]; /* of the latest large cases */
    struct generator_account {
        _Atomic uint64_t first_hash, runs;
        _Atomic bool has_varied, is_heavy;
        _Atomic unsigned failures; /* in a row, of a package's */
    } generators[MAX_WATCHED_GENERATORS];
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
    int refusals; /* of small cases, by the validator */
};

struct custom {
    struct problem problem;
    struct problem_request request;
    char name[128];
    const struct case_list *given; /* may be NULL */
    struct stream_names stream_names;
    struct program reference, checker; /* each may be absent, and so not open */
    bool checker_uses_testlib;
    struct validator validator;
    GPtrArray *argument_lists;  /* that its programs borrow */
    struct program *generators; /* the single ones come last */
    size_t generator_count, single_count;
    struct turns turns;
    bool runs_backwards;
    struct study study;
    struct oracle_account *account;
};

/* sources.c */
bool custom_read(const struct problem *problem, const char *bytes, size_t size, const char *source,
                 void *input, struct error *error);
bool attach_answer(const struct problem *problem, const char *path, void *input,
                   struct error *error);
const char *given_path(const struct problem *problem, const void *input);
bool note_bounds(const struct problem *problem, const void *input, struct bounds *bounds);
bool custom_mutate(const struct problem *problem, struct rng *rng, void *input, bool may_resize);
bool custom_plant(const struct problem *problem, struct rng *rng, void *input, int64_t number);
bool custom_complete(const struct problem *problem, void *input);
enum reply custom_generate(const struct problem *problem, struct rng *rng, uint64_t number,
                           void *input, struct error *error);
enum enumerated custom_enumerate(const struct problem *problem, void *state, void *input,
                                 bool *is_partial);
bool custom_design(const struct problem *problem, struct rng *rng, int step, int64_t scale,
                   struct design *design, void *input);
int64_t custom_halve(const struct problem *problem, void *input);

/* A generator is given as a file, or as one with its arguments. Free it with g_strfreev. */
char **words_of_generator(const char *generator);

void note_steady_generators(const struct custom *custom, struct strings *notes);

/* parts.c: builds the programs of its parts. */
bool build_parts(struct custom *custom, struct strings *notes, struct error *error);
void close_parts(struct custom *custom);

/* guessing.c */
void guess_format(struct custom *custom);

/* record.c */
void choose_name(struct custom *custom);
struct json_t *describe_parts(const struct problem *problem, const char *root);
enum fit takes_finding(const struct problem *problem, const char *path,
                       const struct json_t *metadata, bool is_asked_for, void *input,
                       struct error *why_not);

/* checker.c */
extern char *const checker_arguments[];
enum reply ask_checker(const struct custom *custom, const struct buffer *input,
                       const struct buffer *expected, const struct buffer *actual,
                       struct error *why);

/* turns.c */
static inline struct generator_account *account_of(const struct custom *custom, size_t generator) {
    return &custom->account->generators[min_size(generator, MAX_WATCHED_GENERATORS - 1)];
}

/* A package's calls come in pairs: as it has them, and with small numbers. */
static inline bool is_small_call(size_t generator) {
    return generator % 2 == 1;
}

size_t count_turns(const struct custom *custom);
void end_turn(struct custom *custom);
/* Each is of the kind SOURCE_KINDS if there is no source. */
struct turn next_turn(struct custom *custom, uint64_t number);
struct turn tiny_turn(const struct custom *custom, struct rng *rng);
struct case_size size_for(struct rng *rng, enum tier tier, uint64_t number);

/* oracle.c */
bool is_rare_answer(const struct problem *problem, const struct buffer *answer);
void note_odd_answers(const struct custom *custom, struct strings *notes);
bool reference_needs_files(struct custom *custom);
enum reply custom_answer(const struct problem *problem, const void *input, enum effort effort,
                         struct buffer *answer, struct error *error);
void custom_judge(const struct problem *problem, const void *input, const struct buffer *expected,
                  const struct buffer *output, unsigned mode, struct outcome *outcome);
enum reply custom_accepts(const struct problem *problem, const void *input,
                          const struct buffer *expected, const struct buffer *actual,
                          struct error *why);

#endif

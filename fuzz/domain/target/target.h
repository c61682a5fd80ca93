/* A user's C target as a problem. Its cases are draws, and it is its own oracle. */
#ifndef SHARKFUZZ_DOMAIN_TARGET_TARGET_H
#define SHARKFUZZ_DOMAIN_TARGET_TARGET_H

#include "domain/choices/choices.h"
#include "domain/target/runtime/draws.h"
#include "search/cases.h"

/* Those in this program, in the order of their sources; NULL past the last. */
const struct problem *target_at(size_t index);
const struct problem *target_named(const char *name);

/* For those that observe values, and so do not compare for themselves. */
void set_oracle_of_targets(struct oracle chosen);

/* As a shell matches names. A NULL pattern picks them all. */
bool is_chosen_target(const char *pattern, const char *name);

/* The only one that the pattern picks, or NULL. */
const struct problem *only_target(const char *pattern);

/* With no code behind it, for a process that only mutates cases. */
extern const struct problem any_target;

static inline bool is_target(const struct problem *problem) {
    return problem->domain.read == any_target.domain.read;
}

static inline const struct target *target_of(const struct problem *problem) {
    return problem->context;
}

/* Whether it is a libFuzzer entry point; and whether that comes with a mutator. */
static inline bool is_raw_target(const struct problem *problem) {
    return target_of(problem) && !target_of(problem)->file;
}

static inline bool has_own_mutator(const struct problem *problem) {
    return sf_host.mutate && is_raw_target(problem);
}

/* own_mutator.c */
void apply_own_mutator(struct drawn_case *input);

/* dictionary.c. The second now and then makes a change, and says whether it has. */
bool load_dictionary(const char *path, struct error *error);
bool put_word(struct rng *rng, void *input);

/* text.c */
enum { MAX_RAW_BYTES = MAX_GROWN_BYTES - 8000 }; /* which leaves room for its hints */
bool make_raw(const void *bytes, size_t size, struct drawn_case *input);
bool read_draws(const struct problem *problem, const char *bytes, size_t size, const char *source,
                void *input, struct error *error);
void print_draws(const struct problem *problem, const void *input, struct buffer *text);
void add_draw_value(const struct choice *draw, struct buffer *text);

/* fit.c */
bool drew_as_stored(const void *stored, const void *run, struct strings *added,
                    struct error *why_not);
bool rename_draws(void *stored, const void *run);

/* shrink.c */
enum { DRAW_PASSES = CHOICE_PASS_COUNT + 5 };
extern const struct shrink_pass draw_passes[DRAW_PASSES];
struct size size_of_draws(const void *input);
int compare_draws(const void *a, const void *b);

/* transcript.c. The sides of a bystander only have to go on agreeing. */
struct problem transcribed(const struct problem *target, const struct program *unedited,
                           bool is_bystander);

#endif

/* Opens what a stored case is to be run on: its problem, and its solution, target or solvers. */
#ifndef SHARKFUZZ_GATE_REPLAYER_H
#define SHARKFUZZ_GATE_REPLAYER_H

#include "base/json.h"
#include "games/solvers.h"
#include "judge/solution.h"
#include "search/executor.h"

/* Set those up to `notes`, and leave the rest zero. */
struct replayer {
    const struct problem *problem; /* of every file; NULL where each file decides */
    struct planted planted;
    const char *target_pattern; /* may be NULL */
    struct strings target_sources;
    struct chosen_limits
        limits; /* for a C target, in place of those that a finding was met under */
    bool is_in_process;
    bool makes_inputs;    /* as shrinking does */
    char *const *command; /* in place of the solutions that findings name; may be NULL */
    struct strings *notes;

    /* What judged the last case, and is kept for the next. */
    const struct subject *subject;
    struct executor executor;
    bool is_slow_to_set_up;
    struct solver_subject solvers;
    struct subject usual; /* as those were, before any finding's limits */
    struct solution solution;
    json_t *solution_key;
    char *source;
    struct error build_error; /* why that solution is not open, or empty */

    /* Users' problems stay open, since findings point to them. */
    struct opened_problem {
        json_t *key;
        const struct problem *problem; /* or NULL, with the cause */
        struct error error;
    } * opened;
    size_t opened_count;
};

/* One file, for one of the subjects that it is a finding of. */
struct stored {
    const char *path;
    bool is_named;    /* by the user, so it may be a pipe */
    json_t *metadata; /* may be NULL */
    json_t *solution; /* its record there, or NULL */
    bool is_trusted;  /* the user vouches that it belongs to the code as it is now */
};

/* The records of the solutions that a finding is run on; NULL if it is for other code. */
json_t *solutions_in(const struct replayer *replayer, const json_t *metadata);

/* Whether it is a finding of a C target that other sources than this program's still have. */
bool is_for_other_sources(const struct replayer *replayer, const struct stored *stored);

/* Reads the case, and makes its subject the replayer's. The caller frees `*input`. */
enum fit open_stored(struct replayer *replayer, const struct stored *stored,
                     struct test_case **input, struct error *error);

void replayer_close(struct replayer *replayer);

#endif

/* Judges a stored case again. It passes only if all that its finding needs was there. */
#ifndef SHARKFUZZ_TRIAGE_REPLAY_H
#define SHARKFUZZ_TRIAGE_REPLAY_H

#include "base/json.h"
#include "problems/open.h"
#include "subject/executor.h"
#include "subject/solution.h"
#include "subject/solvers.h"

/* Set those up to `notes`, and leave the rest zero. */
struct replayer {
    const struct problem *problem; /* of every file; NULL where each file decides */
    struct planted planted;
    bool is_in_process;
    bool makes_inputs;    /* as shrinking does */
    char *const *command; /* in place of the solutions that findings name; may be NULL */
    struct strings *notes;

    /* What judged the last case, and is kept for the next. */
    const struct subject *subject;
    struct executor executor;
    struct solver_subject solvers;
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

/* A finding may be of several solutions. */
size_t count_subjects(const struct replayer *replayer, const char *path);

/* Reads the case, and makes that one of its subjects the replayer's. The caller frees the case. */
struct test_case *open_stored(struct replayer *replayer, const char *path, bool is_named,
                              size_t index, struct error *error);

/* Returns false, with an error, if the file could not be judged. The caller frees the input. */
bool replay_file(struct replayer *replayer, const char *path, bool is_named, size_t index,
                 struct trial *trial, struct error *error);

void replayer_close(struct replayer *replayer);

#endif

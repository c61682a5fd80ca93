/* Judges a stored case again. It passes only if all that its finding needs was there. */
#ifndef SHARKFUZZ_TRIAGE_REPLAY_H
#define SHARKFUZZ_TRIAGE_REPLAY_H

#include "subject/executor.h"
#include "subject/solvers.h"

/* Set the first four, and leave the rest zero. */
struct replayer {
    const struct problem *problem; /* of every file; NULL where each file decides */
    struct planted planted;
    bool is_in_process;
    struct strings *notes;
    struct solver_subject solvers; /* that judged the last case */
    struct executor executor;
};

/* Returns false, with an error, if the file could not be judged. The caller frees the input. */
bool replay_file(struct replayer *replayer, const char *path, bool is_named, struct trial *trial,
                 struct error *error);

void replayer_close(struct replayer *replayer);

#endif

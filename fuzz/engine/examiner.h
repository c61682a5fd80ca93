/* Judges cases one at a time in a worker, so that the caller survives whatever the subject does. */
#ifndef SHARKFUZZ_EXAMINER_H
#define SHARKFUZZ_EXAMINER_H

#include "engine/worker.h"

/* Set `subject` and leave the rest zero. */
struct examiner {
    const struct subject *subject;
    struct worker worker;
    struct examination *shared;
};

/* Returns false, with no outcome, after an interrupt. */
bool examine(struct examiner *examiner, const struct test_case *input, unsigned mode,
             struct outcome *outcome);

void examiner_close(struct examiner *examiner);

/* The same in a worker of its own. */
bool examine_once(const struct subject *subject, const struct test_case *input, unsigned mode,
                  struct outcome *outcome);

#endif

/* Judges cases one at a time in a worker, so that the caller survives whatever the subject does. */
#ifndef SHARKFUZZ_SEARCH_EXECUTOR_H
#define SHARKFUZZ_SEARCH_EXECUTOR_H

#include "search/worker.h"

/* Set `subject` and leave the rest zero. */
struct executor {
    const struct subject *subject;
    struct worker worker;
    struct execution *shared;
    size_t shared_bytes;
};

/* Returns false, with no outcome, after an interrupt. */
bool execute(struct executor *executor, const struct test_case *input, unsigned mode,
             struct outcome *outcome);

/* The same in two halves. */
void executor_begin(struct executor *executor, const struct test_case *input, unsigned mode);
bool executor_await(struct executor *executor, struct outcome *outcome);

void executor_close(struct executor *executor);

/* In a worker of its own. */
bool execute_once(const struct subject *subject, const struct test_case *input, unsigned mode,
                  struct outcome *outcome);

#endif

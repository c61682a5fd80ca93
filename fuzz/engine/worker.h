/* A forked process for work that may crash or hang. It shares with its supervisor only what lies in
 * shared memory, and they take turns with that through pause and resume. */
#ifndef SHARKFUZZ_WORKER_H
#define SHARKFUZZ_WORKER_H

#include <sys/types.h>

#include "engine/subject.h"

struct worker {
    pid_t pid;    /* 0 when there is no process */
    int channel;  /* readable when worker_wait would not block */
    int messages; /* its standard error */
    bool is_paused;
};

enum worker_event { WORKER_PAUSED, WORKER_FINISHED, WORKER_DIED, WORKER_INTERRUPTED };

void worker_start(struct worker *worker, void (*work)(void *context), void *context);

/* For the work function: waits until the supervisor resumes it. */
void worker_pause(void);

/* If the worker died, `death` says how: a crash or a timeout, its site and its report. */
enum worker_event worker_wait(struct worker *worker, struct outcome *death);

void worker_resume(struct worker *worker);

/* Ends the worker, if any, and everything that it started. */
void worker_stop(struct worker *worker);

/* A case on trial in a worker. It lives in shared memory, so it tells what the worker died of. */
struct trial {
    struct test_case input;
    struct outcome outcome;
};

/* Makes the worker's death the trial's outcome. */
void trial_record_death(const struct problem *problem, struct trial *trial,
                        const struct outcome *death);

#endif

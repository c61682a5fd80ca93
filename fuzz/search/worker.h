/* A forked process for work that may crash or hang. It shares with its supervisor only what lies in
 * shared memory, and they take turns with that through pause and resume. */
#ifndef SHARKFUZZ_SEARCH_WORKER_H
#define SHARKFUZZ_SEARCH_WORKER_H

#include <sys/types.h>

#include "search/subject.h"

/* A worker talks to its supervisor through this descriptor, also after it has become an engine. */
enum { CHANNEL_FD = 196 };

struct worker {
    pid_t pid;         /* 0 when there is no process */
    int channel;       /* readable when there is news */
    int messages;      /* what it prints */
    bool names_frames; /* of the report of its death, which is slow */
    bool is_paused;
};

enum worker_event { WORKER_PAUSED, WORKER_FINISHED, WORKER_DIED, WORKER_BUSY };

void worker_start(struct worker *worker, void (*work)(void *context), void *context);

/* For the work: waits until the supervisor resumes it. */
void worker_pause(void);

/* For the work: ends it, as finished, or as dead because a process of its own has died. */
_Noreturn void worker_leave(enum worker_event event);

/* Returns WORKER_BUSY if there is no news at the time `until`, or after an interrupt. If the worker
 * died, `death` gets the verdict, its site and its report; the solver that it names is kept. */
enum worker_event worker_wait(struct worker *worker, double until, struct outcome *death);

void worker_resume(struct worker *worker);

/* Ends the worker, if any, and everything that it started. */
void worker_stop(struct worker *worker);

#endif

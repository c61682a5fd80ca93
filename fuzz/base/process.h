/* Child processes, and making sure that none outlives its use.
 *
 * A process that forks here adopts its orphaned descendants. So any child that it did not start
 * itself is a stray that a tested program left behind. */
#ifndef SHARKFUZZ_BASE_PROCESS_H
#define SHARKFUZZ_BASE_PROCESS_H

#include <sys/resource.h>
#include <sys/types.h>

#include "base/base.h"

/* Like fork, but the child dies with its parent. */
pid_t process_fork(void);

/* For one that was forked before an exec. */
void process_adopt(pid_t child);

/* Like getpid, without the system call. */
pid_t process_id(void);

/* Whether a child has ended, and only needs waiting for. */
bool process_has_ended(pid_t child);

/* Waits for a child of process_fork and returns its wait status. `usage` may be NULL. */
int process_wait(pid_t child, struct rusage *usage);

/* Returns whether there were any. */
bool process_kill_strays(void);

struct usage {
    double cpu_seconds;
    long memory_bytes;
    bool is_runnable; /* some thread is running, or waits for a processor or a disk */
};

/* What the living members of a process group use, together. */
struct usage process_group_usage(pid_t group);

/* "SIGSEGV (Segmentation fault)" or "exit status 3". */
void describe_wait_status(int status, char *text, size_t size);

/* From then on SIGINT, SIGTERM and SIGHUP only set a flag, so that work can end in good order. */
void catch_interrupts(void);
bool was_interrupted(void);

/* Long waits call the heartbeat now and then, so that progress can be shown. Children have none. */
void set_heartbeat(void (*function)(void));
void beat(void);

/* The cores that this process may use, within any cgroup quota. `root` is "" but for tests. */
int usable_cores(const char *root);

/* A core that no other sharkfuzz has claimed, and the same one for the same job; or -1. The claim
 * lasts as long as this process. */
int claim_core(int job);

#endif

/* Runs a command on an input, within limits, and leaves nothing of it running.
 * Its standard streams are files in memory, so it can neither block on them nor block us. */
#ifndef SHARKFUZZ_LAUNCH_H
#define SHARKFUZZ_LAUNCH_H

#include "base/buffer.h"
#include "base/process.h"

struct command_line {
    struct strings arguments;
    struct strings settings; /* NAME=VALUE, added to the environment */
    const char *folder;      /* to run in; NULL for the current one */
};

void command_line_free(struct command_line *command);

struct limits {
    double cpu_seconds; /* a program that sleeps is stopped after twice that, plus a second */
    long memory_bytes;
};

enum { OUTPUT_LIMIT_MB = 64 };

enum ending { ENDED_BY_ITSELF, OUT_OF_TIME, OUT_OF_MEMORY, TOO_MUCH_OUTPUT };

/* Zero is ready for use, and so is one that has been used. */
struct run {
    enum ending ending;
    int status; /* as from wait */
    bool read_input, was_warm;
    struct buffer output, errors; /* of a long one, the start and the end */
};

void run_free(struct run *run);

struct launch {
    pid_t pid; /* also its process group */
    int streams[3];
};

/* A warm server talks through these two descriptors. */
enum { REQUEST_FD = 198, REPLY_FD = 199 };

/* `pipe_ends`, if not NULL, become REQUEST_FD and REPLY_FD. */
void launch_start(struct launch *launch, const struct command_line *command, const char *input,
                  const int pipe_ends[2]);

/* Waits for the process to end, or ends it. */
void launch_finish(struct launch *launch, struct limits limits, struct run *run);

/* The parts of the above that a warm server, which outlives its runs, needs one by one. */

void launch_feed(const struct launch *launch, const char *input);

/* Waits until `reply` is readable, or if that is -1, until the process ends. */
enum ending launch_watch(const struct launch *launch, int reply, struct limits limits);

/* Reads the streams, and holds what the run used against its limits. */
void launch_collect(const struct launch *launch, struct limits limits, struct usage usage,
                    struct run *run);

void launch_kill(struct launch *launch);

#endif

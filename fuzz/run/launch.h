/* Runs a command on an input, within limits, and leaves nothing of it running.
 * Its standard streams are files in memory, so it can neither block on them nor block us. */
#ifndef SHARKFUZZ_RUN_LAUNCH_H
#define SHARKFUZZ_RUN_LAUNCH_H

#include "base/buffer.h"
#include "base/process.h"

struct command_line {
    struct strings arguments;
    struct strings settings; /* NAME=VALUE, added to the environment */
    const char *folder;      /* to run in, and for its temporary files; NULL for the current one */
    bool is_confined;        /* it can change no file outside that folder */
    bool is_sanitized;       /* and so needs its address space laid out as ASan expects */
};

void command_line_free(struct command_line *command);

/* Time on a busy machine's queue counts for nothing, and time asleep only past a second more. */
struct limits {
    double cpu_seconds;
    long memory_bytes;
    double deadline;  /* by seconds_now, when it is out of time whatever it has used; or 0 */
    bool lacks_grace; /* which takes that second away */
};

enum { OUTPUT_LIMIT_MB = 64 };

enum ending { ENDED_BY_ITSELF, OUT_OF_TIME, ASLEEP, OUT_OF_MEMORY, TOO_MUCH_OUTPUT };

/* Zero is ready for use, and so is one that has been used. */
struct run {
    enum ending ending;
    int status; /* as from wait */
    double cpu_seconds;
    bool was_warm, was_screened, was_kept_waiting;
    struct buffer output;
    struct buffer errors;  /* of a long one, the start and the end, */
    bool keeps_all_errors; /* unless this is set */
};

static inline bool ended_well(const struct run *run) {
    return run->ending == ENDED_BY_ITSELF && run->status == 0;
}

void run_free(struct run *run);

struct launch {
    pid_t pid; /* also its process group */
    int streams[3];
};

/* What a launch may get besides its streams: memory that it shares with us, and the two ends that a
 * warm server talks through. */
enum { SHARED_FD = 197, REQUEST_FD = 198, REPLY_FD = 199 };

/* `extras`, if not NULL, become those three descriptors; -1 leaves one out. `input` may be NULL. */
void launch_start(struct launch *launch, const struct command_line *command,
                  const struct buffer *input, const int extras[3]);

/* Waits for the process to end, or ends it. */
void launch_finish(struct launch *launch, struct limits limits, struct run *run);

/* The parts of the above that a warm server, which outlives its runs, needs one by one. */

void launch_feed(const struct launch *launch, const struct buffer *input);

/* Waits until `reply` is readable, or if that is -1, until the process ends. Sets the ending. */
void launch_watch(const struct launch *launch, int reply, struct limits limits, struct run *run);

/* Takes what is in the streams, and holds what the run used against its limits. */
void launch_collect(const struct launch *launch, struct limits limits, struct usage usage,
                    struct run *run);

void launch_kill(struct launch *launch);

#endif

/* One build of a program, run in a warm server where it has one and in plain processes otherwise.
 *
 * A server (see languages/) keeps the standard streams of its launch. It writes a line to REPLY_FD
 * when it is ready. For each REQUEST_BYTES on REQUEST_FD it then runs the program once, from clean
 * global state, and replies "WAIT_STATUS CPU_MILLISECONDS PEAK_KILOBYTES". A request holds what
 * replaces the program's last argument, if anything, padded with zeros. A server exits when in
 * doubt.
 *
 * A server that screens has all its runs in one process, loads the program only once, and measures
 * no memory. In Python and Java a run may leave traces for the next, so a screened run never has
 * the last word.
 */
#ifndef SHARKFUZZ_RUN_EXECUTABLE_H
#define SHARKFUZZ_RUN_EXECUTABLE_H

#include "run/launch.h"
#include "run/workplace.h"

enum { REQUEST_BYTES = 32, COVERAGE_BYTES = 1 << 16 };

/* For a process that runs case after case, and looks for leaks when it sees fit. */
#define IN_PROCESS_ASAN_OPTIONS                                                                    \
    "detect_leaks=1:leak_check_at_exit=0:handle_abort=1:handle_sigill=1:allocator_may_return_"     \
    "null=1:verify_asan_link_order=0:quarantine_size_mb=16:print_legend=0"

/* Beside the run of a longer input, a fork costs little. */
enum { MAX_SCREENED_BYTES = 4096 };

struct server {
    struct launch launch;
    int request, reply;
    bool is_distrusted;
};

struct executable {
    struct command_line plain;
    struct command_line warm, screening; /* each has no arguments if there is no such server */
    size_t shared_bytes;                 /* at SHARED_FD; may be 0 */
    struct workplace workplace;          /* with no parent, the commands run where they say */

    /* Each process has these for itself, and sets them up on first use. */
    pid_t owner;
    struct server servers[2]; /* the second screens */
    int shared_fd;
    void *shared;
};

/* The quickest that a run may take. One that is not there, or not trusted, gives way to a slower.
 */
enum way { WAY_FORKED, WAY_SCREENED, WAY_FRESH };

struct request {
    const struct buffer *input; /* may be NULL */
    const char *argument;       /* may be NULL */
    struct limits limits;
    enum way way;
    const struct given_file *files; /* for its workplace; may be NULL */
};

static inline bool executable_exists(const struct executable *executable) {
    return executable->plain.arguments.count > 0;
}

void *executable_shared(struct executable *executable);
void executable_run(struct executable *executable, struct request request, struct run *run);

/* Gives both commands what the sanitizers need. If they still cannot start, it empties the
 * executable and returns false, with the cause. */
bool executable_sanitize(struct executable *executable, struct error *error);

void executable_free(struct executable *executable);

#endif

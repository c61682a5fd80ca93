/* One build of a program, run in a warm server where it has one and in plain processes otherwise.
 *
 * A server (see languages/) keeps the standard streams of its launch. It writes a line to REPLY_FD
 * when it is ready. For each REQUEST_BYTES on REQUEST_FD it then runs the program once, from clean
 * global state, and replies "WAIT_STATUS CPU_MILLISECONDS PEAK_KILOBYTES". A request holds what
 * replaces the program's last argument, if anything, padded with zeros. A server exits when in
 * doubt. */
#ifndef SHARKFUZZ_RUN_EXECUTABLE_H
#define SHARKFUZZ_RUN_EXECUTABLE_H

#include "run/launch.h"
#include "run/workplace.h"

enum { REQUEST_BYTES = 32, COVERAGE_BYTES = 1 << 16 };

struct executable {
    struct command_line plain;
    struct command_line warm;   /* has no arguments if there is no server */
    size_t shared_bytes;        /* at SHARED_FD; may be 0 */
    struct workplace workplace; /* with no parent, the commands run where they say */

    /* Each process has these for itself, and sets them up on first use. */
    pid_t owner;
    struct launch server;
    int request, reply, shared_fd;
    void *shared;
    bool distrusts_server;
};

struct request {
    const struct buffer *input; /* may be NULL */
    const char *argument;       /* may be NULL */
    struct limits limits;
    bool must_be_fresh;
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

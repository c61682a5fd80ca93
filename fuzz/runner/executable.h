/* One build of a program, run in a warm server where it has one and in plain processes otherwise.
 *
 * A server (see servers/) keeps the standard streams of its launch. It writes a line to REPLY_FD
 * when it is ready. For each byte on REQUEST_FD it then runs the program once, from clean global
 * state, and replies "WAIT_STATUS CPU_MILLISECONDS PEAK_KILOBYTES". It exits when in doubt. */
#ifndef SHARKFUZZ_EXECUTABLE_H
#define SHARKFUZZ_EXECUTABLE_H

#include "runner/launch.h"

struct executable {
    struct command_line plain;
    struct command_line warm; /* has no arguments if there is no server */

    /* Each worker has a server of its own, started on first use. */
    struct launch server;
    int request, reply;
    bool distrusts_server;
    double next_sweep;
};

void executable_run(struct executable *executable, const char *input, struct limits limits,
                    bool must_be_fresh, struct run *run);

void executable_free(struct executable *executable);

#endif

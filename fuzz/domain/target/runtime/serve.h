/* A warm server, as run/executable.h has it, for a sanitized helper. A fork under a sanitizer
 * takes twenty times as long as a case, so one child serves requests until it dies. */
#ifndef SHARKFUZZ_DOMAIN_TARGET_RUNTIME_SERVE_H
#define SHARKFUZZ_DOMAIN_TARGET_RUNTIME_SERVE_H

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* With an argument, it runs just the case on its standard input. */
static inline int serve_cases(int argc, char **argv, void (*run_case)(const char *argument)) {
    enum { REQUESTS = 198, REPLIES = 199, ARGUMENT_BYTES = 32 };
    if (argc > 1) {
        run_case(argv[1]);
        return 0;
    }
    for (int status = 0; dprintf(REPLIES, "%d 0 0\n", status) > 0;) {
        if (_Fork() == 0) { /* MemorySanitizer's fork takes two million locks */
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            for (char request[ARGUMENT_BYTES]; read(REQUESTS, request, sizeof request) > 0;) {
                run_case(request);
                dprintf(REPLIES, "0 0 0\n");
            }
            _exit(0);
        }
        if (wait(&status) < 0 || status == 0)
            break;
    }
    return 0;
}

#endif

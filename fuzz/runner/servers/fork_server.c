/* Linked into a user's C or C++ program, and valid as either. With SHARKFUZZ_SERVE set, it stops
 * the program before its own constructors run, and forks a copy for each request: see executable.h.
 * It makes its system calls by number, since a solution may well define its own read or wait. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SHARKFUZZ_REQUEST_FD = 198, SHARKFUZZ_REPLY_FD = 199 };

static void sharkfuzz_reply(int status, const struct rusage *usage) {
    char line[64];
    long milliseconds = (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000 +
                        (usage->ru_utime.tv_usec + usage->ru_stime.tv_usec) / 1000;
    long length =
        snprintf(line, sizeof line, "%d %ld %ld\n", status, milliseconds, usage->ru_maxrss);
    syscall(SYS_write, SHARKFUZZ_REPLY_FD, line, length);
}

__attribute__((constructor(101))) static void sharkfuzz_serve(void) {
    static struct rusage usage;
    int status = 0;
    char request = 0;
    if (!getenv("SHARKFUZZ_SERVE"))
        return;
    for (;;) {
        sharkfuzz_reply(status, &usage);
        pid_t child = syscall(SYS_read, SHARKFUZZ_REQUEST_FD, &request, 1L) == 1 ? fork() : -1;
        if (child == 0)
            break;
        if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) != child)
            _exit(1);
    }
    syscall(SYS_prctl, PR_SET_PDEATHSIG, (long)SIGKILL);
    syscall(SYS_close, SHARKFUZZ_REQUEST_FD);
    syscall(SYS_close, SHARKFUZZ_REPLY_FD);
}

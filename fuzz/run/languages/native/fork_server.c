/* Linked into a user's C or C++ program. With SHARKFUZZ_SERVE set, it stops the program before its
 * own constructors run, and forks a copy for each request, or screens: see executable.h.
 * It makes its system calls by number, since a solution may well define its own read or wait. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SHARED_FD = 197, REQUEST_FD = 198, REPLY_FD = 199, COVERAGE_BYTES = 1 << 16 };

void sharkfuzz_count_block(void) __asm__("__sanitizer_cov_trace_pc");

/* Called at every block of a build that counts its coverage. A metered one has its own. */
__attribute__((weak)) void sharkfuzz_count_block(void) {
    static unsigned char *coverage;
    if (!coverage)
        coverage = mmap(NULL, COVERAGE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, SHARED_FD, 0);
    if (coverage == MAP_FAILED)
        return;
    const size_t place = (size_t)__builtin_return_address(0) - (size_t)sharkfuzz_count_block;
    unsigned char *count = &coverage[place / 4 % COVERAGE_BYTES];
    *count = (unsigned char)(*count + (*count < 255));
}

static long milliseconds_in(const struct rusage *usage) {
    return (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000 +
           (usage->ru_utime.tv_usec + usage->ru_stime.tv_usec) / 1000;
}

static void reply(int status, long milliseconds, long kilobytes) {
    char line[64];
    long length = snprintf(line, sizeof line, "%d %ld %ld\n", status, milliseconds, kilobytes);
    syscall(SYS_write, REPLY_FD, line, length);
}

static char request[32];

static int take_request(void) {
    return syscall(SYS_read, REQUEST_FD, request, sizeof request) > 0;
}

int sharkfuzz_rewind_here(void); /* screening.c */

/* Returns at the start of each run. If the process dies, so does the server. */
static void screen(void) {
    long *spent =
        mmap(NULL, sizeof *spent, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const int status = sharkfuzz_rewind_here();
    struct rusage usage;
    syscall(SYS_getrusage, RUSAGE_SELF, &usage);
    reply(status, milliseconds_in(&usage) - *spent, 0);
    *spent = milliseconds_in(&usage);
    if (!take_request())
        syscall(SYS_exit, 1);
}

/* Returns in each child. */
static void fork_for_each(void) {
    static struct rusage usage;
    for (int status = 0;;) {
        reply(status, milliseconds_in(&usage), usage.ru_maxrss);
        pid_t child = take_request() ? fork() : -1;
        if (child == 0)
            break;
        if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) != child)
            _exit(1);
    }
    syscall(SYS_prctl, PR_SET_PDEATHSIG, (long)SIGKILL);
    syscall(SYS_close, REQUEST_FD);
    syscall(SYS_close, REPLY_FD);
}

/* What sharkfuzz's own constructors have done by now is done once for all runs. */
__attribute__((constructor(102))) static void serve(int argc, char **argv) {
    const char *way = getenv("SHARKFUZZ_SERVE");
    if (!way)
        return;
    (*way == 's' ? screen : fork_for_each)();
    if (*request && argc > 1)
        argv[argc - 1] = request;
}

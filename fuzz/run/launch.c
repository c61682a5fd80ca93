#include "run/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "run/confinement.h"

enum { WATCH_MILLISECONDS = 20, KEPT_BYTES = 32768, STACK_MB = 256 };

static const off_t OUTPUT_LIMIT = (off_t)OUTPUT_LIMIT_MB << 20;

void command_line_free(struct command_line *command) {
    strings_free(&command->arguments);
    strings_free(&command->settings);
}

void run_free(struct run *run) {
    buffer_free(&run->output);
    buffer_free(&run->errors);
}

static void set_soft_limit(int resource, rlim_t value) {
    struct rlimit limit;
    getrlimit((unsigned)resource, &limit);
    limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
    setrlimit((unsigned)resource, &limit);
}

static sigset_t only_child_signal(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    return signals;
}

_Noreturn static void become(const struct launch *launch, const struct command_line *command,
                             const int extras[3]) {
    const sigset_t child_signal = only_child_signal();
    setpgid(0, 0);
    sigprocmask(SIG_UNBLOCK, &child_signal, NULL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    for (int fd = 0; fd < 3; fd++)
        dup2(launch->streams[fd], fd);
    for (int i = 0; extras && i < 3; i++)
        if (extras[i] >= 0)
            dup2(extras[i], SHARED_FD + i);
    if (command->is_sanitized) {
        personality(ADDR_NO_RANDOMIZE); /* older runtimes die of wide randomization */
        set_soft_limit(RLIMIT_AS, RLIM_INFINITY);
    }
    set_soft_limit(RLIMIT_CORE, 0);
    set_soft_limit(RLIMIT_FSIZE, 4 * (rlim_t)OUTPUT_LIMIT);
    set_soft_limit(RLIMIT_STACK, (rlim_t)STACK_MB << 20); /* judges allow deep recursion */
    for (size_t i = 0; i < command->settings.count; i++)
        putenv(command->settings.items[i]);
    if (!command->folder ||
        (chdir(command->folder) == 0 && setenv("TMPDIR", command->folder, 1) == 0 &&
         (!command->is_confined || confine_to("."))))
        execvp(command->arguments.items[0], command->arguments.items);
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", command->arguments.items[0], strerror(errno));
    _exit(127);
}

void launch_feed(const struct launch *launch, const struct buffer *input) {
    const size_t size = input ? input->length : 0;
    if ((size > 0 && pwrite(launch->streams[0], input->data, size, 0) != (ssize_t)size) ||
        ftruncate(launch->streams[0], (off_t)size) != 0 ||
        lseek(launch->streams[0], 0, SEEK_SET) != 0)
        die("pass input to a program");
}

void launch_start(struct launch *launch, const struct command_line *command,
                  const struct buffer *input, const int extras[3]) {
    for (int fd = 0; fd < 3; fd++) {
        launch->streams[fd] = memfd_create("sharkfuzz", MFD_CLOEXEC);
        if (launch->streams[fd] < 0 ||
            (fd > 0 && fcntl(launch->streams[fd], F_SETFL, O_APPEND) != 0))
            die("make a program's streams");
    }
    launch_feed(launch, input);
    const sigset_t child_signal = only_child_signal();
    sigprocmask(SIG_BLOCK, &child_signal, NULL); /* so that has_ended can wait for it */
    launch->pid = process_fork();
    if (launch->pid == 0)
        become(launch, command, extras);
    setpgid(launch->pid, launch->pid);
}

static off_t stream_size(int fd) {
    struct stat status;
    return fstat(fd, &status) == 0 ? status.st_size : 0;
}

/* Waits a moment at most. */
static bool has_ended(const struct launch *launch, int reply) {
    if (reply >= 0)
        return poll(&(struct pollfd){.fd = reply, .events = POLLIN}, 1, WATCH_MILLISECONDS) > 0;
    const sigset_t child_signal = only_child_signal();
    if (!process_has_ended(launch->pid))
        sigtimedwait(&child_signal, NULL,
                     &(struct timespec){.tv_nsec = WATCH_MILLISECONDS * 1000000L});
    return process_has_ended(launch->pid);
}

static enum ending first_limit_passed(off_t printed, struct limits limits, struct usage usage) {
    if (printed > OUTPUT_LIMIT)
        return TOO_MUCH_OUTPUT;
    if (usage.memory_bytes > limits.memory_bytes)
        return OUT_OF_MEMORY;
    return usage.cpu_seconds > limits.cpu_seconds ? OUT_OF_TIME : ENDED_BY_ITSELF;
}

static off_t larger(off_t a, off_t b) {
    return a > b ? a : b;
}

void launch_watch(const struct launch *launch, int reply, struct limits limits, struct run *run) {
    double earlier_seconds = reply >= 0 ? -1 : 0; /* what a server had used before this run */
    double asleep = 0;
    double awake = 0;
    run->ending = ENDED_BY_ITSELF;
    run->was_kept_waiting = false;
    for (double then = seconds_now();
         run->ending == ENDED_BY_ITSELF && !has_ended(launch, reply);) {
        struct usage usage = process_group_usage(launch->pid);
        if (earlier_seconds < 0)
            earlier_seconds = usage.cpu_seconds;
        usage.cpu_seconds -= earlier_seconds;
        /* A longer gap means that we were stopped or starved ourselves. */
        *(usage.is_runnable ? &awake : &asleep) += min_double(seconds_now() - then, 0.1);
        then = seconds_now();
        run->was_kept_waiting = awake > 1.7 * usage.cpu_seconds + 0.3;
        run->ending = first_limit_passed(
            larger(stream_size(launch->streams[1]), stream_size(launch->streams[2])), limits,
            usage);
        if (run->ending == ENDED_BY_ITSELF && asleep > limits.cpu_seconds + !limits.lacks_grace)
            run->ending = ASLEEP;
        /* The bound on time awake is for work that is done where no clock of ours sees it. */
        if (was_interrupted() || awake > 100 * limits.cpu_seconds + 30 ||
            (limits.deadline > 0 && then > limits.deadline))
            run->ending = OUT_OF_TIME;
        beat();
    }
}

static void read_part(int fd, off_t offset, off_t size, struct buffer *text) {
    if (pread(fd, buffer_extend(text, (size_t)size), (size_t)size, offset) < 0)
        die("read a program's output");
}

/* Empties the stream, and returns how long it was. */
static off_t take_stream(int fd, off_t most, struct buffer *text) {
    const off_t size = stream_size(fd);
    buffer_clear(text);
    if (size == 0)
        return 0;
    read_part(fd, 0, size > most ? KEPT_BYTES : size, text);
    if (size > most) {
        buffer_add_text(text, "\n...\n");
        read_part(fd, size - KEPT_BYTES, KEPT_BYTES, text);
    }
    if (ftruncate(fd, 0) != 0)
        die("read a program's output");
    return size;
}

void launch_collect(const struct launch *launch, struct limits limits, struct usage usage,
                    struct run *run) {
    const off_t max_errors = run->keeps_all_errors ? OUTPUT_LIMIT : 2 * KEPT_BYTES;
    const off_t printed = larger(take_stream(launch->streams[1], OUTPUT_LIMIT, &run->output),
                                 take_stream(launch->streams[2], max_errors, &run->errors));
    if (run->ending == ENDED_BY_ITSELF)
        run->ending = first_limit_passed(printed, limits, usage);
    run->cpu_seconds = usage.cpu_seconds;
}

static int end_group(const struct launch *launch, struct rusage *usage) {
    kill(-launch->pid, SIGKILL);
    kill(launch->pid, SIGKILL); /* it may have left its group */
    return process_wait(launch->pid, usage);
}

static void close_streams(struct launch *launch) {
    for (int fd = 0; fd < 3; fd++)
        close(launch->streams[fd]);
    launch->pid = 0;
}

void launch_kill(struct launch *launch) {
    end_group(launch, NULL);
    close_streams(launch);
}

static double in_seconds(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

void launch_finish(struct launch *launch, struct limits limits, struct run *run) {
    struct rusage used = {0};
    launch_watch(launch, -1, limits, run);
    run->status = end_group(launch, &used);
    struct usage usage = {.cpu_seconds = in_seconds(used.ru_utime) + in_seconds(used.ru_stime),
                          .memory_bytes = used.ru_maxrss * 1024};
    launch_collect(launch, limits, usage, run);
    close_streams(launch);
}

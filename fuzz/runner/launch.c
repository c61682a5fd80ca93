#include "runner/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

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
                             const int pipe_ends[2]) {
    const sigset_t child_signal = only_child_signal();
    setpgid(0, 0);
    sigprocmask(SIG_UNBLOCK, &child_signal, NULL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    for (int fd = 0; fd < 3; fd++)
        dup2(launch->streams[fd], fd);
    if (pipe_ends) {
        dup2(pipe_ends[0], REQUEST_FD);
        dup2(pipe_ends[1], REPLY_FD);
    }
    set_soft_limit(RLIMIT_CORE, 0);
    set_soft_limit(RLIMIT_FSIZE, 4 * (rlim_t)OUTPUT_LIMIT);
    set_soft_limit(RLIMIT_STACK, (rlim_t)STACK_MB << 20); /* judges allow deep recursion */
    for (size_t i = 0; i < command->settings.count; i++)
        putenv(command->settings.items[i]);
    if (!command->folder || chdir(command->folder) == 0)
        execvp(command->arguments.items[0], command->arguments.items);
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", command->arguments.items[0], strerror(errno));
    _exit(127);
}

void launch_feed(const struct launch *launch, const char *input) {
    const size_t size = strlen(input);
    if (pwrite(launch->streams[0], input, size, 0) != (ssize_t)size ||
        ftruncate(launch->streams[0], (off_t)size) != 0 ||
        lseek(launch->streams[0], 0, SEEK_SET) != 0 || ftruncate(launch->streams[1], 0) != 0 ||
        ftruncate(launch->streams[2], 0) != 0)
        die("pass input to a program");
}

void launch_start(struct launch *launch, const struct command_line *command, const char *input,
                  const int pipe_ends[2]) {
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
        become(launch, command, pipe_ends);
    setpgid(launch->pid, launch->pid);
}

static off_t stream_size(int fd) {
    struct stat status;
    return fstat(fd, &status) == 0 ? status.st_size : 0;
}

static bool is_zombie(pid_t pid) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == pid;
}

/* Waits a moment at most. */
static bool has_ended(const struct launch *launch, int reply) {
    if (reply >= 0)
        return poll(&(struct pollfd){.fd = reply, .events = POLLIN}, 1, WATCH_MILLISECONDS) > 0;
    const sigset_t child_signal = only_child_signal();
    if (!is_zombie(launch->pid))
        sigtimedwait(&child_signal, NULL,
                     &(struct timespec){.tv_nsec = WATCH_MILLISECONDS * 1000000L});
    return is_zombie(launch->pid);
}

static enum ending first_limit_passed(const struct launch *launch, struct limits limits,
                                      struct usage usage) {
    if (stream_size(launch->streams[1]) > OUTPUT_LIMIT ||
        stream_size(launch->streams[2]) > OUTPUT_LIMIT)
        return TOO_MUCH_OUTPUT;
    if (usage.memory_bytes > limits.memory_bytes)
        return OUT_OF_MEMORY;
    return usage.cpu_seconds > limits.cpu_seconds ? OUT_OF_TIME : ENDED_BY_ITSELF;
}

enum ending launch_watch(const struct launch *launch, int reply, struct limits limits) {
    const double deadline = seconds_now() + 2 * limits.cpu_seconds + 1;
    double earlier_seconds = reply >= 0 ? -1 : 0; /* what a server had used before this run */
    while (!has_ended(launch, reply)) {
        struct usage usage = process_group_usage(launch->pid);
        if (earlier_seconds < 0)
            earlier_seconds = usage.cpu_seconds;
        usage.cpu_seconds -= earlier_seconds;
        const enum ending ending = first_limit_passed(launch, limits, usage);
        if (ending != ENDED_BY_ITSELF)
            return ending;
        if (seconds_now() > deadline || was_interrupted())
            return OUT_OF_TIME;
    }
    return ENDED_BY_ITSELF;
}

static void read_part(int fd, off_t offset, struct buffer *text) {
    char part[KEPT_BYTES];
    const ssize_t size = pread(fd, part, sizeof part, offset);
    buffer_add(text, part, size > 0 ? (size_t)size : 0);
}

static void read_stream(int fd, struct buffer *text) {
    buffer_clear(text);
    read_part(fd, 0, text);
    if (text->length < KEPT_BYTES)
        return;
    const off_t tail = stream_size(fd) - KEPT_BYTES;
    if (tail > KEPT_BYTES)
        buffer_add_text(text, "\n...\n");
    read_part(fd, tail > KEPT_BYTES ? tail : KEPT_BYTES, text);
}

void launch_collect(const struct launch *launch, struct limits limits, struct usage usage,
                    struct run *run) {
    if (run->ending == ENDED_BY_ITSELF)
        run->ending = first_limit_passed(launch, limits, usage);
    run->read_input = lseek(launch->streams[0], 0, SEEK_CUR) > 0;
    read_stream(launch->streams[1], &run->output);
    read_stream(launch->streams[2], &run->errors);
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
    run->ending = launch_watch(launch, -1, limits);
    run->status = end_group(launch, &used);
    struct usage usage = {in_seconds(used.ru_utime) + in_seconds(used.ru_stime),
                          used.ru_maxrss * 1024};
    launch_collect(launch, limits, usage, run);
    close_streams(launch);
}

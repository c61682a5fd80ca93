#include "search/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/process.h"
#include "base/watchdog.h"
#include "run/symbols.h"

enum { PAUSE = 'p', FINISH = 'f', DEATH = 'd', RESUME = 'r' };
enum { KEPT_BYTES = 32768 };

static void send_byte(int channel, char byte) {
    while (send(channel, &byte, 1, MSG_NOSIGNAL) < 0 && errno == EINTR)
        continue;
}

/* 0 if the other side is gone. */
static char receive_byte(int channel) {
    char byte = 0;
    while (read(channel, &byte, 1) < 0 && errno == EINTR)
        continue;
    return byte;
}

/* Or the reference would fault in the pages for a million fish anew for every heavy case. */
static void keep_freed_memory(void) {
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

void worker_start(struct worker *worker, void (*work)(void *context), void *context) {
    int channel[2];
    const int messages = memfd_create("sharkfuzz", MFD_CLOEXEC);
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) != 0 ||
        fcntl(messages, F_SETFL, O_APPEND) != 0)
        die("start a worker");
    pid_t pid = process_fork();
    if (pid == 0) {
        dup3(channel[1], CHANNEL_FD, O_CLOEXEC);
        close(channel[1]);
        close(channel[0]);
        dup2(messages, STDOUT_FILENO);
        dup2(messages, STDERR_FILENO);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        keep_freed_memory();
        watchdog_start();
        work(context);
        worker_leave(WORKER_FINISHED);
    }
    close(channel[1]);

    *worker = (struct worker){.pid = pid, .channel = channel[0], .messages = messages};
}

void worker_pause(void) {
    send_byte(CHANNEL_FD, PAUSE);
    if (receive_byte(CHANNEL_FD) != RESUME)
        exit(EXIT_SUCCESS);
}

void worker_leave(enum worker_event event) {
    send_byte(CHANNEL_FD, event == WORKER_DIED ? DEATH : FINISH);
    _exit(EXIT_SUCCESS);
}

void worker_resume(struct worker *worker) {
    worker->is_paused = false;
    send_byte(worker->channel, RESUME);
}

/* The code under test may print without end, so only the end of it is kept. */
static off_t trim_messages(const struct worker *worker) {
    const off_t start = lseek(worker->messages, 0, SEEK_END) - KEPT_BYTES;
    if (start > 0)
        fallocate(worker->messages, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, start);
    return start > 0 ? start : 0;
}

/* Returns the wait status. `messages` may be NULL. */
static int bury(struct worker *worker, struct buffer *messages) {
    char text[KEPT_BYTES];
    const int status = process_wait(worker->pid, NULL);
    const ssize_t length =
        messages ? pread(worker->messages, text, sizeof text, trim_messages(worker)) : 0;
    for (ssize_t i = 0; i < length; i++)
        buffer_add_char(messages, (char)(text[i] ? text[i] : ' '));
    close(worker->channel);
    close(worker->messages);
    *worker = (struct worker){0};
    process_kill_strays();
    return status;
}

static void explain_death(int status, const char *messages, struct outcome *death) {
    const struct fault running = death->fault;
    const enum drop excuse = death->circumstances.drop_at_death;
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_TROUBLE) {
        fputs(messages, stderr); /* it was the machine that failed, and not the subject */
        exit(EXIT_TROUBLE);
    }
    outcome_reset(death);
    if ((death->circumstances.drop = excuse))
        return;
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_HUNG) {
        death->verdict = VERDICT_TIMEOUT;
        SET_TEXT(death->fault.detail, "A call did not return.");
    } else if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_ASLEEP) {
        death->verdict = VERDICT_TIMEOUT;
        SET_TEXT(death->fault.site, "asleep");
        SET_TEXT(death->fault.detail, "A call did not return, and was not computing. Does it wait "
                                      "for a lock, a thread or input?");
    } else if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_OUT_OF_MEMORY) {
        const char *allocation = g_strrstr(messages, ALLOCATION_MARK);
        death->verdict = VERDICT_MEMORY;
        SET_TEXT(death->fault.detail, "A call went over the memory limit.");
        add_detail(death, allocation ? allocation : "");
    } else {
        struct crash crash;
        read_crash(status, messages, NULL, NULL, &crash);
        take_crash(death, &crash);
        if (strstr(messages, "Sanitizer")) /* which is what chose the exit status */
            *death->fault.site = '\0';
        death->verdict = VERDICT_CRASH;
        take_sanitizer_report(death, messages, NULL);
    }
    memcpy(death->fault.solver, running.solver, sizeof running.solver);
}

enum worker_event worker_wait(struct worker *worker, double until, struct outcome *death) {
    struct pollfd channel = {.fd = worker->channel, .events = POLLIN};
    /* What an engine has started can keep the channel open after its death. */
    for (bool has_ended = false; !has_ended;) {
        const double left = min_double(until - seconds_now(), 0.1);
        if (poll(&channel, 1, left > 0 ? (int)(1000 * left) + 1 : 0) > 0)
            break;
        beat();
        trim_messages(worker);
        has_ended = process_has_ended(worker->pid);
        if (!has_ended && (was_interrupted() || left <= 0))
            return WORKER_BUSY;
    }
    const char byte = (char)(poll(&channel, 1, 0) > 0 ? receive_byte(worker->channel) : 0);
    if (byte == PAUSE) {
        worker->is_paused = true;
        return WORKER_PAUSED;
    }
    if (byte)
        kill(worker->pid, SIGKILL);
    AUTO_BUFFER messages = {0};
    const bool names_frames = worker->names_frames;
    const int status = bury(worker, &messages);
    if (byte == FINISH)
        return WORKER_FINISHED;
    if (names_frames)
        name_frames(&messages);
    explain_death(status, buffer_text(&messages), death);
    return WORKER_DIED;
}

void worker_stop(struct worker *worker) {
    if (worker->pid == 0)
        return;
    if (worker->is_paused)
        shutdown(worker->channel, SHUT_RDWR); /* it exits properly, and so writes its coverage */
    else
        kill(worker->pid, SIGKILL);
    bury(worker, NULL);
}

#include "engine/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/process.h"
#include "engine/watchdog.h"

enum { PAUSE = 'p', FINISH = 'f', RESUME = 'r' };

static int supervisor_channel = -1;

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
    int messages[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) != 0 ||
        pipe2(messages, O_CLOEXEC | O_NONBLOCK) != 0)
        die("start a worker");
    pid_t pid = process_fork();
    if (pid == 0) {
        supervisor_channel = channel[1];
        close(channel[0]);
        close(messages[0]);
        dup2(messages[1], STDERR_FILENO);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        keep_freed_memory();
        watchdog_start();
        work(context);
        send_byte(supervisor_channel, FINISH);
        exit(EXIT_CLEAN);
    }
    close(channel[1]);
    close(messages[1]);
    *worker = (struct worker){.pid = pid, .channel = channel[0], .messages = messages[0]};
}

void worker_pause(void) {
    send_byte(supervisor_channel, PAUSE);
    if (receive_byte(supervisor_channel) != RESUME)
        exit(EXIT_CLEAN);
}

void worker_resume(struct worker *worker) {
    worker->is_paused = false;
    send_byte(worker->channel, RESUME);
}

/* Returns the wait status, and what the worker wrote to standard error. */
static int bury(struct worker *worker, char *messages, size_t size) {
    int status = process_wait(worker->pid, NULL);
    ssize_t length = read(worker->messages, messages, size - 1);
    messages[length > 0 ? length : 0] = '\0';
    close(worker->channel);
    close(worker->messages);
    *worker = (struct worker){0};
    process_kill_strays();
    return status;
}

static void explain_death(int status, const char *messages, struct outcome *death) {
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_TROUBLE) {
        fputs(messages, stderr); /* it was the machine that failed, and not the subject */
        exit(EXIT_TROUBLE);
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_HUNG) {
        *death = (struct outcome){.verdict = VERDICT_TIMEOUT, .detail = "a call did not return"};
        return;
    }
    *death = (struct outcome){.verdict = VERDICT_CRASH};
    describe_wait_status(status, death->site, sizeof death->site);
    SET_TEXT(death->detail, "%s", *messages ? messages : death->site);

    /* A sanitizer's summary, or else the place in front of its message, is free of addresses. */
    const char *summary = strstr(messages, "SUMMARY: ");
    const char *undefined = strstr(messages, ": runtime error");
    if (summary)
        SET_TEXT(death->site, "%.*s", (int)strcspn(summary, "\n"), summary);
    else if (undefined)
        SET_TEXT(death->site, "%.*s", (int)(undefined - messages), messages);
}

enum worker_event worker_wait(struct worker *worker, struct outcome *death) {
    struct pollfd channel = {.fd = worker->channel, .events = POLLIN};
    while (poll(&channel, 1, 100) <= 0)
        if (was_interrupted())
            return WORKER_INTERRUPTED;
    const char byte = receive_byte(worker->channel);
    if (byte == PAUSE) {
        worker->is_paused = true;
        return WORKER_PAUSED;
    }
    char messages[16384];
    int status = bury(worker, messages, sizeof messages);
    if (byte == FINISH)
        return WORKER_FINISHED;
    explain_death(status, messages, death);
    return WORKER_DIED;
}

void worker_stop(struct worker *worker) {
    if (worker->pid == 0)
        return;
    if (worker->is_paused)
        shutdown(worker->channel, SHUT_RDWR); /* it exits properly, and so writes its coverage */
    else
        kill(worker->pid, SIGKILL);
    char ignored[1];
    bury(worker, ignored, sizeof ignored);
}

void trial_record_death(const struct problem *problem, struct trial *trial,
                        const struct outcome *death) {
    const char *solver = trial->outcome.solver;
    trial->outcome = *death;
    trial->outcome.solver = solver;
    trial->outcome.expected = problem->observe(&trial->input, NO_NUDGE).answer;
}

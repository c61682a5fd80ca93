#include "base/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_CHILDREN = 1024 };

static pid_t own_children[MAX_CHILDREN];
static size_t own_child_count;
static pid_t own_id;
static void (*heartbeat)(void);
static volatile sig_atomic_t interrupted;

static pid_t *find_own_child(pid_t pid) {
    for (size_t i = 0; i < own_child_count; i++)
        if (own_children[i] == pid)
            return &own_children[i];
    return NULL;
}

pid_t process_fork(void) {
    pid_t parent = getpid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    fflush(NULL);
    pid_t child = own_child_count < MAX_CHILDREN ? fork() : -1;
    if (child < 0)
        die("start a process");
    if (child > 0) {
        own_children[own_child_count++] = child;
        return child;
    }
    own_child_count = 0;
    own_id = 0;
    heartbeat = NULL;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(EXIT_TROUBLE);
    return 0;
}

void process_adopt(pid_t child) {
    own_children[own_child_count++] = child;
}

pid_t process_id(void) {
    return own_id ? own_id : (own_id = getpid());
}

bool process_has_ended(pid_t child) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           info.si_pid == child;
}

int process_wait(pid_t child, struct rusage *usage) {
    int status = 0;
    while (wait4(child, &status, 0, usage) < 0 && errno == EINTR)
        continue;
    pid_t *entry = find_own_child(child);
    if (entry)
        *entry = own_children[--own_child_count];
    return status;
}

/* The numbered fields of /proc/PID/stat, as in proc(5). */
enum {
    PID = 1,
    STATE = 3,
    PARENT = 4,
    GROUP = 5,
    FIRST_CPU_TIME = 14,
    LAST_CPU_TIME = 17,
    RESIDENT = 24
};

static bool next_process(DIR *proc, long fields[RESIDENT + 1]) {
    for (const struct dirent *entry; (entry = readdir(proc));) {
        char text[1024];
        fields[PID] = strtol(entry->d_name, NULL, 10);
        SET_TEXT(text, "%ld/stat", fields[PID]);
        int fd = fields[PID] > 0 ? openat(dirfd(proc), text, O_RDONLY | O_CLOEXEC) : -1;
        if (fd < 0)
            continue;
        ssize_t size = read(fd, text, sizeof text - 1);
        close(fd);
        text[size > 0 ? size : 0] = '\0';
        char *next = strrchr(text, ')'); /* the name before it may hold anything */
        if (!next)
            continue;
        fields[STATE] = (unsigned char)next[2];
        next += strlen(") S");
        for (int field = PARENT; field <= RESIDENT; field++)
            fields[field] = strtol(next, &next, 10);
        return true;
    }
    return false;
}

static DIR *open_processes(void) {
    DIR *proc = opendir("/proc");
    if (!proc)
        die("read /proc");
    return proc;
}

bool process_kill_strays(void) {
    bool any = false;
    /* The children of a killed stray become ours, so go on until a scan finds none. */
    for (bool found = true; found;) {
        found = false;
        DIR *proc = open_processes();
        for (long fields[RESIDENT + 1]; next_process(proc, fields);) {
            pid_t pid = (pid_t)fields[PID];
            if (fields[PARENT] == getpid() && !find_own_child(pid) && kill(pid, SIGKILL) == 0) {
                process_wait(pid, NULL);
                any = found = true;
            }
        }
        closedir(proc);
    }
    return any;
}

static bool has_runnable_thread(long pid) {
    char path[48];
    SET_TEXT(path, "/proc/%ld/task", pid);
    DIR *threads = opendir(path);
    bool is_runnable = false;
    for (long fields[RESIDENT + 1]; threads && !is_runnable && next_process(threads, fields);)
        is_runnable = fields[STATE] == 'R' || fields[STATE] == 'D';
    if (threads)
        closedir(threads);
    return is_runnable;
}

struct usage process_group_usage(pid_t group) {
    struct usage usage = {0};
    DIR *proc = open_processes();
    for (long fields[RESIDENT + 1]; next_process(proc, fields);) {
        if (fields[GROUP] != group)
            continue;
        for (int field = FIRST_CPU_TIME; field <= LAST_CPU_TIME; field++)
            usage.cpu_seconds += (double)fields[field] / (double)sysconf(_SC_CLK_TCK);
        usage.memory_bytes += fields[RESIDENT] * sysconf(_SC_PAGESIZE);
        usage.is_runnable = usage.is_runnable || has_runnable_thread(fields[PID]);
    }
    closedir(proc);
    return usage;
}

void describe_wait_status(int status, char *text, size_t size) {
    static const char *const names[NSIG] = {
        [SIGSEGV] = "SIGSEGV", [SIGABRT] = "SIGABRT", [SIGFPE] = "SIGFPE",   [SIGILL] = "SIGILL",
        [SIGBUS] = "SIGBUS",   [SIGTRAP] = "SIGTRAP", [SIGKILL] = "SIGKILL", [SIGTERM] = "SIGTERM"};
    int number = WTERMSIG(status);
    if (!WIFSIGNALED(status))
        format_into(text, size, "exit status %d", WEXITSTATUS(status));
    else if (number < NSIG && names[number])
        format_into(text, size, "%s (%s)", names[number], strsignal(number));
    else
        format_into(text, size, "signal %d (%s)", number, strsignal(number));
}

static void note_interrupt(int number) {
    interrupted = number;
}

void catch_interrupts(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_handler = note_interrupt};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction before;
        sigaction(numbers[i], &action, &before);
        if (numbers[i] == SIGHUP && before.sa_handler == SIG_IGN)
            signal(SIGHUP, SIG_IGN); /* as nohup asked */
    }
    signal(SIGPIPE, SIG_IGN);
}

bool was_interrupted(void) {
    return interrupted != 0;
}

void set_heartbeat(void (*function)(void)) {
    heartbeat = function;
}

void beat(void) {
    if (heartbeat)
        heartbeat();
}

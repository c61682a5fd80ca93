#include "base/watchdog.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "base/base.h"

enum { TICK_MILLISECONDS = 10 };

static volatile sig_atomic_t ticks_left = INT_MAX;
static _Atomic int allowance = INT_MAX;
static _Atomic unsigned calls;
static bool is_started, is_watching;
static long first_peak, allowed_bytes;
static _Atomic long memory_limit, memory_used;

static void tick(int number) {
    (void)number;
    if (ticks_left-- <= 0)
        _exit(EXIT_HUNG);
}

void watchdog_start(void) {
    const struct timeval interval = {.tv_usec = TICK_MILLISECONDS * 1000L};
    watchdog_allow(INT_MAX);
    is_started = true;
    is_watching = false;
    memory_used = 0;
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){interval, interval}, NULL);
}

void watchdog_allow(int milliseconds) {
    ticks_left = milliseconds / TICK_MILLISECONDS;
    atomic_store_explicit(&calls, atomic_load_explicit(&calls, memory_order_relaxed) + 1,
                          memory_order_relaxed);
    atomic_store_explicit(&allowance, milliseconds, memory_order_release);
}

static long peak_bytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss * 1024;
}

void watchdog_check_memory(void) {
    memory_used = is_watching ? peak_bytes() - first_peak : 0;
    if (memory_used > memory_limit)
        _exit(EXIT_OUT_OF_MEMORY);
}

bool watchdog_is_worn(void) {
    return memory_used > allowed_bytes / 4;
}

/* Waiting for a processor or a disk is no sleep. */
static bool is_main_thread_asleep(int status_file) {
    char text[64] = "";
    const char *name_end =
        pread(status_file, text, sizeof text - 1, 0) > 0 ? strrchr(text, ')') : NULL;
    return name_end && name_end[1] && name_end[2] == 'S';
}

static double processor_milliseconds(void) {
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

/* In a thread, since a signal would cut the code's own sleeps short, and the code may block it. */
static void *watch(void *has_started) {
    const int status_file = open("/proc/self/stat", O_RDONLY | O_CLOEXEC);
    sem_post(has_started);
    for (;;) {
        const unsigned call = calls;
        const double started = processor_milliseconds();
        for (double slept = 0, used = 0; calls == call;) {
            const int allowed = allowance;
            if (calls == call && (slept > allowed || used > allowed))
                _exit(slept > allowed ? EXIT_ASLEEP : EXIT_HUNG);
            usleep(TICK_MILLISECONDS * 1000);
            watchdog_check_memory();
            slept += TICK_MILLISECONDS * is_main_thread_asleep(status_file);
            used = processor_milliseconds() - started;
        }
    }
}

void watchdog_watch(long memory_bytes) {
    static sem_t has_started;
    pthread_t thread;
    sigset_t all;
    sigset_t before;
    allowed_bytes = memory_bytes;
    atomic_store_explicit(&memory_limit, memory_used + memory_bytes, memory_order_relaxed);
    if (is_watching || !is_started)
        return;
    first_peak = peak_bytes();
    is_watching = true;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (sem_init(&has_started, 0, 0) != 0 ||
        pthread_create(&thread, NULL, watch, &has_started) != 0)
        die("start a thread");
    sem_wait(&has_started); /* until then it holds locks, which a fork would keep for ever */
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

#include "judge/leaks.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "domain/target/runtime/draws.h"

#define SANITIZERS(name) __asm__(name) __attribute__((weak))

int install_hooks(void (*on_malloc)(const void *, size_t), void (*on_free)(const void *))
    SANITIZERS("__sanitizer_install_malloc_and_free_hooks");
void heed_allocations(void) SANITIZERS("__lsan_enable");
void ignore_allocations(void) SANITIZERS("__lsan_disable");
int report_leaks(void) SANITIZERS("__lsan_do_recoverable_leak_check");

static _Atomic uintptr_t
    balance; /* of the addresses, since a leak and an older block's end would even a count out */

static void on_malloc(const void *memory, size_t size) {
    atomic_fetch_add_explicit(&balance, (uintptr_t)memory, memory_order_relaxed);
    if (sf_host.note_allocation)
        sf_host.note_allocation(size);
}

static void on_free(const void *memory) {
    atomic_fetch_sub_explicit(&balance, (uintptr_t)memory, memory_order_relaxed);
}

void count_allocations(void) {
    static bool is_installed;
    if (!is_installed && install_hooks)
        install_hooks(on_malloc, on_free);
    is_installed = true;
    atomic_store_explicit(&balance, 0, memory_order_relaxed);
}

bool has_kept_memory(void) {
    return balance != 0;
}

/* It takes ptrace, and ends a process that is denied that. */
static bool can_look(void) {
    enum { PROBE_SECONDS = 5 };
    static int status = -1;
    const pid_t child = status == -1 ? fork() : -1;
    if (child == 0) {
        close(STDERR_FILENO);
        alarm(PROBE_SECONDS); /* a thread of the user's may have held a lock at the fork */
        report_leaks();
        _exit(EXIT_SUCCESS);
    }
    if (child > 0)
        waitpid(child, &status, 0);
    return status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM);
}

bool look_for_leaks(void (*run_again)(void *context), void *context, bool insists) {
    enum { LOOKS_AN_OCTAVE = 8 };
    static uint64_t suspects;
    static unsigned looks;
    if (!insists && suspects++ % ((uint64_t)1 << looks / LOOKS_AN_OCTAVE) != 0)
        return true;
    count_allocations();
    run_again(context);
    if (!has_kept_memory())
        return true;
    if (!can_look())
        return false;
    heed_allocations();
    run_again(context);
    ignore_allocations();
    if (report_leaks())
        _exit(EXIT_FAILURE);
    looks += !insists;
    return true;
}

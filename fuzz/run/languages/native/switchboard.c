#include "switchboard.h"

#include <stdint.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SHARED_FD = 197, OUT_OF_FUEL = 99 };

static struct sharkfuzz_switchboard *board;
static int current;

__attribute__((constructor(101))) static void connect_board(void) {
    board = mmap(0, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED, SHARED_FD, 0);
}

void sharkfuzz_step(void) {
    if (--board->fuel < 0)
        syscall(SYS_exit_group, OUT_OF_FUEL);
}

int sharkfuzz_at(int site) {
    sharkfuzz_step();
    if (board->hits[site] < 255)
        board->hits[site]++;
    return current = board->variants[site];
}

int sharkfuzz_is_below(int variant) {
    return current < variant;
}

static char *unlocked(const void *object, unsigned long size) {
    char *start = (char *)object;
    const uintptr_t slack = (uintptr_t)object % (uintptr_t)getpagesize();
    mprotect(start - slack, size + slack, PROT_READ | PROT_WRITE | PROT_EXEC);
    return start;
}

void sharkfuzz_swap(const void *a, const void *b, unsigned long size) {
    for (char *left = unlocked(a, size), *right = unlocked(b, size); size > 0; size--) {
        const char kept = *left;
        *left++ = *right;
        *right++ = kept;
    }
}

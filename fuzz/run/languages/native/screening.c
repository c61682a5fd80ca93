/* Linked beside fork_server.c. It runs the program again and again in one process, which is ten
 * times as quick as a fork for each run.
 *
 * The process's memory is saved before the program's constructors run. An exit or a crash raises a
 * signal, whose handler puts the memory back and starts over. That is exact as long as memory and
 * open files are all that a run changes, so any other system call kills the process with SIGSYS. */
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <setjmp.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum { FIRST_OWN_FD = 197, SAVED_STREAMS = 200, CLOSE_RANGE = 436 };
enum { MAX_PIECES = 1024, MAX_PAGES = 1 << 20, ROOM = 8 << 20, FEW_PAGES = 48 };

/* The pages that are not listed cannot change. */
struct piece {
    enum { COPIED, BLANK, ABSENT } kind;
    char *start;
    size_t size;
};

/* It lies apart from the program's data, which a stray write may reach. */
struct snapshot {
    char handler_stack[1 << 16];
    sigjmp_buf start;
    int status;
    long heap_end;
    struct piece pieces[MAX_PIECES];
    size_t piece_count, copied;
    char maps[1 << 16];
    unsigned char is_resident[MAX_PAGES];
    char copies[ROOM];
};

static const unsigned HARMLESS_CALLS[] = {
    SYS_read,         SYS_write,     SYS_munmap,         SYS_madvise,
    SYS_dup3,         SYS_brk,       SYS_readv,          SYS_writev,
    SYS_pread64,      SYS_lseek,     SYS_newfstatat,     SYS_fstat,
    SYS_ioctl,        SYS_mmap,      SYS_mremap,         SYS_openat,
    SYS_close,        SYS_dup,       SYS_fcntl,          SYS_ftruncate,
    SYS_futex,        SYS_getrandom, SYS_getrusage,      SYS_clock_gettime,
    SYS_gettimeofday, SYS_sysinfo,   SYS_prlimit64,      SYS_getpid,
    SYS_gettid,       SYS_tgkill,    SYS_rt_sigprocmask, SYS_sigaltstack,
    SYS_exit,         CLOSE_RANGE,
#ifdef SYS_dup2
    SYS_dup2,         SYS_access
#endif
};

static int add_piece(struct snapshot *snapshot, struct piece piece) {
    if (snapshot->piece_count == MAX_PIECES ||
        (piece.kind == COPIED && (snapshot->copied += piece.size) > ROOM))
        return 0;
    snapshot->pieces[snapshot->piece_count] = piece;
    snapshot->piece_count += piece.size > 0;
    return 1;
}

/* Most of a large array has never been touched, and the kernel can blank that again. */
static int add_writable(struct snapshot *snapshot, char *start, size_t size) {
    const size_t page = (size_t)getpagesize();
    const size_t pages = size / page;
    if (pages > MAX_PAGES || syscall(SYS_mincore, start, size, snapshot->is_resident) != 0)
        return 0;
    for (size_t first = 0, end = 0; first < pages; first = end) {
        const int is_resident = snapshot->is_resident[first] & 1;
        while (end < pages && (snapshot->is_resident[end] & 1) == is_resident)
            end++;
        if (!add_piece(
                snapshot,
                (struct piece){.kind = is_resident || end - first < FEW_PAGES ? COPIED : BLANK,
                               .start = start + first * page,
                               .size = (end - first) * page}))
            return 0;
    }
    return 1;
}

static int list_pieces(struct snapshot *snapshot) {
    const long maps = syscall(SYS_openat, AT_FDCWD, "/proc/self/maps", O_RDONLY);
    size_t length = 0;
    for (long size = 1; size > 0; length += size > 0 ? (size_t)size : 0)
        size = syscall(SYS_read, maps, snapshot->maps + length, sizeof snapshot->maps - 1 - length);
    syscall(SYS_close, maps);
    char *previous = NULL;
    for (char *at = snapshot->maps; *at && strchr(at, '\n'); at = strchr(at, '\n') + 1) {
        char *start = (char *)strtoul(at, &at, 16);   /* NOLINT(performance-no-int-to-ptr) */
        char *end = (char *)strtoul(at + 1, &at, 16); /* NOLINT(performance-no-int-to-ptr) */
        if ((long)start < 0)                          /* the kernel's own */
            break;
        if ((previous &&
             !add_piece(snapshot, (struct piece){.kind = ABSENT,
                                                 .start = previous,
                                                 .size = (size_t)(start - previous)})) ||
            (at[2] == 'w' && at[4] == 'p' && !add_writable(snapshot, start, (size_t)(end - start))))
            return 0;
        previous = end;
    }
    return length > 0 && length + 1 < sizeof snapshot->maps;
}

static void start_over(int number, siginfo_t *signal_facts, void *context) {
    struct snapshot *snapshot = ((ucontext_t *)context)->uc_stack.ss_sp;
    const char *copy = snapshot->copies;
    snapshot->status = number == SIGSYS ? signal_facts->si_errno << 8 : number;
    syscall(SYS_brk, snapshot->heap_end);
    for (const struct piece *piece = snapshot->pieces;
         piece < snapshot->pieces + snapshot->piece_count; piece++)
        if (piece->kind == COPIED) {
            memcpy(piece->start, copy, piece->size);
            copy += piece->size;
        } else {
            syscall(piece->kind == BLANK ? SYS_madvise : SYS_munmap, piece->start, piece->size,
                    MADV_DONTNEED);
        }
    for (int fd = 0; fd < 3; fd++)
        syscall(SYS_dup3, SAVED_STREAMS + fd, fd, 0);
    syscall(CLOSE_RANGE, 3, FIRST_OWN_FD - 1, 0);
    siglongjmp(snapshot->start, 1);
}

/* An exit raises SIGSYS, with its status as the error number. */
static int filter_calls(void) {
    enum { CALLS = sizeof HARMLESS_CALLS / sizeof *HARMLESS_CALLS };
    const unsigned status_at =
        offsetof(struct seccomp_data, args) + 4 * (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    struct sock_filter steps[CALLS + 8] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        [CALLS + 1] = BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_exit_group, 2, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, status_at),
        BPF_STMT(BPF_ALU | BPF_AND | BPF_K, 0xFF),
        BPF_STMT(BPF_ALU | BPF_OR | BPF_K, SECCOMP_RET_TRAP),
        BPF_STMT(BPF_RET | BPF_A, 0)};
    for (unsigned i = 0; i < CALLS; i++)
        steps[i + 1] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, HARMLESS_CALLS[i],
                                                    (unsigned char)(CALLS + 1 - i), 0);
    const struct sock_fprog filter = {.len = CALLS + 8, .filter = steps};
    return syscall(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
           syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) ==
               0;
}

static int catch_endings(struct snapshot *snapshot) {
    static const int endings[] = {SIGSYS, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    struct sigaction action = {.sa_sigaction = start_over, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    int is_well =
        sigaltstack(&(stack_t){.ss_sp = snapshot, .ss_size = sizeof snapshot->handler_stack},
                    NULL) == 0;
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        is_well &= sigaction(endings[i], &action, NULL) == 0;
    for (int fd = 0; fd < 3; fd++)
        is_well &= syscall(SYS_dup3, fd, SAVED_STREAMS + fd, 0) >= 0;
    return is_well;
}

int sharkfuzz_rewind_here(void);

/* Returns -1 at once, and then again with the wait status of each run. */
int sharkfuzz_rewind_here(void) {
    struct snapshot *snapshot =
        mmap(NULL, sizeof *snapshot, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (snapshot == MAP_FAILED || !catch_endings(snapshot) || !list_pieces(snapshot) ||
        !filter_calls())
        syscall(SYS_tgkill, syscall(SYS_getpid), syscall(SYS_gettid), SIGKILL);
    snapshot->heap_end = syscall(SYS_brk, 0L);
    if (sigsetjmp(snapshot->start, 1))
        return snapshot->status;
    char *copy = snapshot->copies;
    for (const struct piece *piece = snapshot->pieces;
         piece < snapshot->pieces + snapshot->piece_count; piece++)
        if (piece->kind == COPIED)
            copy = (char *)memcpy(copy, piece->start, piece->size) + piece->size;
    return -1;
}

#include "run/confinement.h"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/base.h"

/* Landlock, which older headers lack. Before its third version, any file could be cut short. */
enum {
    CREATE_RULESET = 444,
    ADD_RULE = 445,
    RESTRICT_SELF = 446,
    GET_VERSION = 1,
    PATH_BENEATH = 1,
    LEAST_VERSION = 3
};
enum { WRITE_FILE = 1 << 1, MAKE_REMOVE_OR_MOVE = 0x3FF0, TRUNCATE = 1 << 14 };

/* Newer than those headers too. */
enum { FCHMODAT2 = 452, SETXATTRAT = 463, REMOVEXATTRAT = 466, FILE_SETATTR = 469 };

/* Landlock has no say in these. */
static const unsigned METADATA_CALLS[] = {
#ifdef SYS_chmod
    SYS_chmod,        SYS_chown,     SYS_lchown,    SYS_utime,  SYS_utimes,      SYS_futimesat,
#endif
    SYS_fchmod,       SYS_fchmodat,  FCHMODAT2,     SYS_fchown, SYS_fchownat,    SYS_utimensat,
    SYS_setxattr,     SYS_lsetxattr, SYS_fsetxattr, SETXATTRAT, SYS_removexattr, SYS_lremovexattr,
    SYS_fremovexattr, REMOVEXATTRAT, FILE_SETATTR};

bool can_confine(void) {
    return syscall(CREATE_RULESET, NULL, 0, GET_VERSION) >= LEAST_VERSION;
}

static bool allow(long ruleset, const char *path, uint64_t rights) {
    const struct __attribute__((packed)) {
        uint64_t rights;
        int32_t fd;
    } rule = {.rights = rights, .fd = open(path, O_PATH | O_CLOEXEC)};
    return syscall(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0) == 0;
}

/* The calls seem to succeed, so that an edit which reaches one does not pass for a crash. */
static bool ignore_metadata_calls(void) {
    enum { CALLS = COUNT_OF(METADATA_CALLS) };
    struct sock_filter steps[CALLS + 3] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        [CALLS + 1] = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        [CALLS + 2] = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO)};
    for (unsigned i = 0; i < CALLS; i++)
        steps[i + 1] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, METADATA_CALLS[i],
                                                    (uint8_t)(CALLS - i), 0);
    const struct sock_fprog filter = {.len = COUNT_OF(steps), .filter = steps};
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) ==
           0;
}

bool confine_to(const char *folder) {
    const uint64_t changes = WRITE_FILE | MAKE_REMOVE_OR_MOVE | TRUNCATE;
    const long ruleset = syscall(CREATE_RULESET, &changes, sizeof changes, 0);
    return allow(ruleset, folder, changes) && allow(ruleset, "/dev/null", WRITE_FILE | TRUNCATE) &&
           prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(RESTRICT_SELF, ruleset, 0) == 0 &&
           ignore_metadata_calls();
}

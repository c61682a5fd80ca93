/* How many cores are worth using. A container often sees all of a host's, and may use a few. */
#include <glib.h>
#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/files.h"
#include "base/process.h"

/* Reads the numbers at the start of a file; "max", or no file, leaves zeros. */
static void read_numbers(const char *folder, const char *name, long numbers[2]) {
    g_autofree char *path = format_text("%s/%s", folder, name);
    AUTO_BUFFER text = {0};
    struct error ignored;
    char *next = read_file(path, SMALL_FILE_BYTES, &text, &ignored) ? text.data : NULL;
    for (int i = 0; i < 2; i++)
        numbers[i] = next ? strtol(next, &next, 10) : 0;
}

/* The tightest quota of a group and those above it, in cgroup version 2 or 1. */
static int quota_of(const char *root, const char *hierarchy, const char *group) {
    g_autofree char *folder =
        format_text("%s/sys/fs/cgroup%s%.*s", root, hierarchy, (int)strcspn(group, "\n"), group);
    const char *top = folder + strlen(root) + strlen("/sys/fs/cgroup") + strlen(hierarchy);
    long cores = INT_MAX;
    for (char *end = folder + strlen(folder); end && end >= top; end = strrchr(folder, '/')) {
        long quota[2];
        long period[2];
        *end = '\0';
        read_numbers(folder, *hierarchy ? "cpu.cfs_quota_us" : "cpu.max", quota);
        read_numbers(folder, "cpu.cfs_period_us", period);
        const long each = *hierarchy ? period[0] : quota[1];
        if (quota[0] > 0 && each > 0 && (quota[0] + each - 1) / each < cores)
            cores = (quota[0] + each - 1) / each;
    }
    return (int)cores;
}

int usable_cores(const char *root) {
    cpu_set_t allowed;
    int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    g_autofree char *path = format_text("%s/proc/self/cgroup", root);
    AUTO_BUFFER groups = {0};
    struct error ignored;
    read_file(path, SMALL_FILE_BYTES, &groups, &ignored);
    const char *text = buffer_text(&groups);
    const char *unified = strstr(text, "0::");
    const char *old = strstr(text, ":cpu,") ? strstr(text, ":cpu,") : strstr(text, ":cpu:");
    if (unified)
        cores = min_int(cores, quota_of(root, "", unified + strlen("0::")));
    if (old && (old = strchr(old + 1, ':')))
        cores = min_int(cores, quota_of(root, "/cpu", old + 1));
    return cores;
}

/* A claim is a name among the abstract sockets, which the kernel frees however the process ends. */
int claim_core(int job) {
    static int claimed[CPU_SETSIZE];
    static int count;
    cpu_set_t allowed;
    const int first = max_int(sched_getcpu(), 0);
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return -1;
    for (int i = 0; i < CPU_SETSIZE && count <= job; i++) {
        const int core = (first + i) % CPU_SETSIZE;
        struct sockaddr_un name = {.sun_family = AF_UNIX};
        const int claim =
            CPU_ISSET((size_t)core, &allowed) ? socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0) : -1;
        format_into(name.sun_path + 1, sizeof name.sun_path - 1, "sharkfuzz-core-%d", core);
        if (claim >= 0 && bind(claim, (const struct sockaddr *)&name, sizeof name) == 0)
            claimed[count++] = core;
        else if (claim >= 0)
            close(claim);
    }
    return job < count ? claimed[job] : -1;
}

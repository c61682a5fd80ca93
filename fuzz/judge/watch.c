#include "judge/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "domain/target/runtime/draws.h"

#define WATCH_FILE "SHARKFUZZ_WATCH"

enum { RARE = 16 };

/* Its blocks are in the order of their lines. After them, each target has a count for each line,
 * and one for its cases. */
static struct watch {
    size_t block_count, line_count;
    struct watched_block blocks[];
} * watch;

static _Atomic uint64_t *counts_of(size_t target) {
    return (_Atomic uint64_t *)(void *)(watch->blocks + watch->block_count) +
           target * (watch->line_count + 1);
}

static bool map_watch(const char *path, size_t new_size) {
    const int file = path ? open(path, O_RDWR | O_CLOEXEC | (new_size ? O_CREAT : 0), 0600) : -1;
    struct stat status;
    if (file >= 0 && (!new_size || ftruncate(file, (off_t)new_size) == 0) &&
        fstat(file, &status) == 0)
        watch = map_shared_file(file, (size_t)status.st_size);
    if (file >= 0)
        close(file);
    return watch != NULL;
}

bool start_watching(const char *path, const struct watched_block *blocks, size_t block_count,
                    size_t line_count, struct error *error) {
    if (!map_watch(path, sizeof *watch + block_count * sizeof *blocks +
                             MAX_TARGETS * (line_count + 1) * sizeof(uint64_t)))
        return fail(error, "cannot make %s: %s", path, strerror(errno));
    *watch = (struct watch){.block_count = block_count, .line_count = line_count};
    for (size_t i = 0; i < block_count; i++)
        watch->blocks[i] = blocks[i];
    setenv(WATCH_FILE, path, 1);
    return true;
}

bool count_watched_lines(size_t target) {
    if (!watch && !map_watch(getenv(WATCH_FILE), 0))
        return false;
    _Atomic uint64_t *counts = counts_of(target);
    const uint64_t cases = counts[watch->line_count]++;
    size_t counted = SIZE_MAX;
    bool is_rare = false;
    for (const struct watched_block *at = watch->blocks; at < watch->blocks + watch->block_count;
         at++)
        if (at->line != counted && sf_host.counters[at->block])
            is_rare |= RARE * counts[counted = at->line]++ < cases;
    return is_rare;
}

uint64_t runs_of_line(size_t target, size_t line) {
    return counts_of(target)[line];
}

bool is_line_on_path(size_t line, const struct code_path *path) {
    for (size_t i = 0; i < watch->block_count; i++)
        if (watch->blocks[i].line == line && (!path || path_has(path, watch->blocks[i].block)))
            return true;
    return false;
}

bool line_has_code(size_t line) {
    return is_line_on_path(line, NULL);
}

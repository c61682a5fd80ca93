/* Counts, for each target, the cases that ran each of some lines without a finding. The counts lie
 * in a file that a variable names, so an engine's program adds to them too. */
#ifndef SHARKFUZZ_JUDGE_WATCH_H
#define SHARKFUZZ_JUDGE_WATCH_H

#include "base/base.h"
#include "search/path.h"

struct watched_block {
    uint32_t block, line; /* the second is the caller's number for it */
};

bool start_watching(const char *path, const struct watched_block *blocks, size_t block_count,
                    size_t line_count, struct error *error);

/* By the counters of the case that has just run. Returns whether it ran a line that few do. */
bool count_watched_lines(size_t target);

uint64_t runs_of_line(size_t target, size_t line);
bool line_has_code(size_t line);
bool is_line_on_path(size_t line, const struct code_path *path);

#endif

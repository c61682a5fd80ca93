/* The blocks of a user's targets, each of which has a counter. */
#ifndef SHARKFUZZ_JUDGE_BLOCKS_H
#define SHARKFUZZ_JUDGE_BLOCKS_H

#include "base/buffer.h"
#include "search/path.h"

/* The place that each starts at, as run/symbols.h names it. */
const struct strings *block_places(void);

struct block_line {
    uint32_t block;
    int line;
    const char *file; /* which lasts for ever */
};

/* Each line that each block of those functions has code of. It takes a build that is not optimized,
 * where a block's code lies in one piece. The caller frees them. */
struct block_line *lines_of_blocks(const struct strings *functions, size_t *count);

/* Adds the blocks on the same lines, such as the copies of an unrolled loop, and those on none. */
void widen_to_lines(struct code_path *path);

#endif

/* The blocks of code that a run went through. Two wrong answers at one comparison come from
 * different faults if the second, once it is shrunk, still needs a line that the first does not
 * run.
 */
#ifndef SHARKFUZZ_SEARCH_PATH_H
#define SHARKFUZZ_SEARCH_PATH_H

#include "base/base.h"

enum { PATH_WORDS = 1024 };

/* A bit a block, for as many as a campaign tells apart. */
struct code_path {
    bool is_known;
    uint64_t blocks[PATH_WORDS];
};

static inline void path_add(struct code_path *path, size_t block) {
    path->blocks[block / 64 % PATH_WORDS] |= (uint64_t)1 << block % 64;
}

static inline void path_from_counts(struct code_path *path, const uint8_t *counts, size_t count) {
    *path = (struct code_path){.is_known = true};
    for (size_t block = 0; block < count; block++)
        if (counts[block])
            path_add(path, block);
}

static inline bool path_has(const struct code_path *path, size_t block) {
    return path->blocks[block / 64 % PATH_WORDS] >> block % 64 & 1;
}

static inline bool path_leaves(const struct code_path *path, const struct code_path *other) {
    for (size_t i = 0; path->is_known && other->is_known && i < PATH_WORDS; i++)
        if (path->blocks[i] & ~other->blocks[i])
            return true;
    return false;
}

static inline void path_join(struct code_path *path, const struct code_path *other) {
    for (size_t i = 0; i < PATH_WORDS; i++)
        path->blocks[i] |= other->blocks[i];
}

#endif

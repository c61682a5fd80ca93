/* The way that an input takes a right solution: how often each part of it runs, roughly, and what
 * kind of answer comes out. */
#ifndef SHARKFUZZ_AUDIT_PATHS_H
#define SHARKFUZZ_AUDIT_PATHS_H

#include "mutation/mutants.h"
#include "run/languages/native/switchboard.h"

enum { ANSWER_KINDS = 64, LENGTH_CLASSES = 32 };

/* One path has a bit in each byte at most. Several are joined by `or`. */
struct paths {
    unsigned char bits[SHARKFUZZ_SITES + ANSWER_KINDS + LENGTH_CLASSES];
};

/* Of the probe that the unedited program ran last. */
void read_path(const struct mutants *mutants, const struct probe *probe, struct paths *path);

int count_new_bits(const struct paths *path, const struct paths *known);
void join_paths(struct paths *known, const struct paths *path);

#endif

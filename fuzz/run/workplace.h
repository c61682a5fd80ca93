/* The folder that a program runs in, which is clean at the start of every run. */
#ifndef SHARKFUZZ_RUN_WORKPLACE_H
#define SHARKFUZZ_RUN_WORKPLACE_H

#include <dirent.h>

#include "base/buffer.h"

/* Names of files that stand for standard input and standard output, as some judges have it. */
struct stream_names {
    struct strings inputs, outputs;
};

struct given_file {
    const char *name;
    const struct buffer *contents;
};

/* Set the first three, and leave the rest zero. */
struct workplace {
    const char *parent;
    const struct stream_names *stream_names; /* may be NULL */
    const char *linked_folder;               /* whose files it has too; may be NULL */
    char *path;
    DIR *folder;
};

/* Makes or cleans it. `files` may be NULL, and otherwise ends with one that has no name. */
void workplace_prepare(struct workplace *workplace, const struct given_file *files);

/* Leaves the folder to whoever removes its parent. */
void workplace_leave(struct workplace *workplace);

#endif

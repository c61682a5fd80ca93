/* Reads how an old revision differs from the files that are here: from git, a folder or a file.
 * Nothing of the user's is written. All paths are absolute, and lead through no link. */
#ifndef SHARKFUZZ_IMPORT_REVISIONS_H
#define SHARKFUZZ_IMPORT_REVISIONS_H

#include "base/buffer.h"

struct altered_file {
    char *path;     /* of the new side, which may lack it */
    char *old_path; /* that holds its old text; or NULL if the old side lacks it */
    bool is_apart;  /* the old one has its own folder, with its own headers */
};

/* Zero is ready to be read into. */
struct revisions {
    char *root;          /* of the new side */
    struct strings tree; /* its files */
    struct altered_file *altered;
    size_t altered_count;
};

/* Against the work tree of the current folder. The old texts go in `scratch`. */
bool read_git_revision(const char *revision, const char *scratch, struct revisions *revisions,
                       struct error *error);

/* Of two files, or of two folders. */
bool read_paths(const char *old, const char *new, struct revisions *revisions, struct error *error);

/* By any path that leads to it. NULL if it is the same on both sides. */
const struct altered_file *altered_at(const struct revisions *revisions, const char *path);

void revisions_free(struct revisions *revisions);

#endif

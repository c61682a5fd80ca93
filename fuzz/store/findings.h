/* The findings of a corpus, each as three files. No run overwrites what a person may have edited,
 * or rewrites what has not changed. */
#ifndef SHARKFUZZ_STORE_FINDINGS_H
#define SHARKFUZZ_STORE_FINDINGS_H

#include "store/metadata.h"

struct finding_files {
    struct buffer input;
    struct buffer answer; /* no data if there is none */
    json_t *metadata;     /* NULL for a case that a person put there */
    char *name;           /* or NULL, to be named from the input */
};

bool read_finding_files(const char *path, struct finding_files *files, struct error *error);
void finding_files_free(struct finding_files *files);

/* Joins the finding to the same one if that is there, and takes a new name if another has its own.
 * Returns the path of the .in file, which the caller frees, or NULL. */
char *store_finding(const char *folder, const struct finding_files *files, struct error *error);

/* Whether that would change nothing. */
bool holds_finding(const char *folder, const struct finding_files *files);

/* Adds the .in files of a folder tree, and those that are gone from beside a finding's metadata. */
bool find_findings(const char *folder, struct strings *paths, struct error *error);

/* Whether the file lies among a problem's findings or learned inputs. */
bool is_in_corpus(const char *path);

/* The PROBLEM of ROOT/PROBLEM/regressions/FILE. The caller frees it. */
char *owner_of_finding(const char *path);

/* Adds the findings of every problem in a corpus, which need not exist. */
bool list_findings(const char *root, struct strings *paths, struct error *error);

/* Whether sharkfuzz gave the file its name. */
bool is_stored_finding(const char *path);

/* Whether the name of such a file comes from this text, whatever its line ends. */
bool is_named_for(const char *path, const struct buffer *text);

/* Moves its files to where no command reads them, and adds the old and new path of each. */
bool retire_finding(const char *path, struct strings *moved, struct error *error);

#endif

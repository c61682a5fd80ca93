/* The files of a corpus, as texts. docs/corpus.md describes the format. */
#ifndef SHARKFUZZ_STORE_STORE_H
#define SHARKFUZZ_STORE_STORE_H

#include "base/files.h"

#define LEARNED_SUFFIX ".txt"
enum { CORPUS_FORMAT = 1, MAX_LEARNED = 2048 };

/* ROOT/PROBLEM/regressions and ROOT/PROBLEM/learned. The caller frees them. */
char *regressions_folder(const char *root, const char *problem);
char *learned_folder(const char *root, const char *problem);

/* The ROOT of a file in one of those. The caller frees it. */
char *root_of(const char *path);

struct stored_case {
    const struct buffer *input;
    const struct buffer *answer; /* NULL if there is none */
    const char *prefix;          /* goes before the hash in its name; may be NULL */
    const char *metadata;        /* the JSON text of a finding; NULL for other cases */
    bool renews;                 /* its metadata replaces what is there */
};

/* Returns the path of the .in file, which the caller frees, or NULL. That file is written last, so
 * a case is either whole or absent. What is already there is left as it is, unless it is damaged.
 */
char *store_case(const char *folder, struct stored_case stored, struct error *error);

/* Where that puts the input. The caller frees it. */
char *stored_path(const char *folder, const struct buffer *input);

/* Says no if the input is there already. */
enum reply store_learned(const char *folder, const struct buffer *input, struct error *error);
void forget_learned(const char *folder, const struct buffer *input);

/* The file that has `suffix` for the .in of the input's name, or after it if there is none; NULL if
 * there is no such file. The caller frees it. */
char *companion_of(const char *input_path, const char *suffix);

/* Reads the .ans or .out file that belongs to an input. Says no if there is none. */
enum reply read_stored_answer(const char *input_path, struct buffer *answer, struct error *error);

#endif

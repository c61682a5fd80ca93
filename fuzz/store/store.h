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

/* The name that a case gets from its text. The caller frees it. */
char *name_for(const struct buffer *input);

/* Each may be NULL. */
struct stored_case {
    const struct buffer *input, *answer, *metadata;
};

/* Writes STEM.in, STEM.out and STEM.json. Returns the path of the first, which the caller frees, or
 * NULL. That file is written last, so a case is either whole or absent. */
char *store_case(const char *stem, struct stored_case stored, struct error *error);

/* The same, for a case that is named from its text, after its number. */
char *store_numbered(const char *folder, const char *number, struct stored_case stored,
                     struct error *error);

/* Says no if the input is there already. */
enum reply store_learned(const char *folder, const struct buffer *input, struct error *error);
void forget_learned(const char *folder, const struct buffer *input);

/* The file that has `suffix` for the .in of the input's name, or after it if there is none; NULL if
 * there is no such file. The caller frees it. */
char *companion_of(const char *input_path, const char *suffix);

/* The .ans or .out file that belongs to an input, or NULL. The caller frees it. */
char *find_stored_answer(const char *input_path);

/* Reads that file. Says no if there is none. */
enum reply read_stored_answer(const char *input_path, struct buffer *answer, struct error *error);

#endif

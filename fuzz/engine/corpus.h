/* Cases on disk and built in. docs/corpus.md describes the format. */
#ifndef SHARKFUZZ_CORPUS_H
#define SHARKFUZZ_CORPUS_H

#include "base/files.h"
#include "problems/cases.h"

enum { CORPUS_FORMAT = 1 };

/* Zero is an empty list. */
struct case_list {
    struct test_case *items;
    size_t count;
};

void case_list_add(struct case_list *list, const struct test_case *input);
void case_list_free(struct case_list *list);

/* Adds the built-in seeds, small and strong ones first. */
void add_seeds(const struct problem *problem, struct case_list *list);

/* ROOT/PROBLEM/regressions. The caller frees it. */
char *regressions_folder(const char *root, const struct problem *problem);

/* Adds the findings stored under `root`, simplest first. A missing folder has none. */
bool add_regressions(const struct problem *problem, const char *root, struct case_list *list,
                     struct error *error);

struct stored_case {
    const struct test_case *input;
    long answer;
    const char *prefix;   /* goes before the hash in its name; may be NULL */
    const char *metadata; /* the JSON text of a finding; NULL for other cases */
};

/* Returns the path of the .in file, which the caller frees, or NULL. That file is written last, so
 * a case is either whole or absent. A case that is already there is left as it is. */
char *store_case(const struct problem *problem, const char *folder, struct stored_case stored,
                 struct error *error);

/* Reads the .out file beside an .in file. Having none is no error. */
bool read_stored_answer(const char *input_path, bool *exists, long *answer, struct error *error);

#endif

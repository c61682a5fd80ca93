/* Writes cases to disk. docs/corpus.md describes the format. */
#ifndef SHARKFUZZ_STORE_STORE_H
#define SHARKFUZZ_STORE_STORE_H

#include "base/files.h"
#include "problems/cases.h"

#define LEARNED_SUFFIX ".txt"

enum { MAX_LEARNED = 2048 };

struct stored_case {
    const struct test_case *input;
    const struct buffer *answer; /* NULL if there is none */
    const char *prefix;          /* goes before the hash in its name; may be NULL */
    const char *metadata;        /* the JSON text of a finding; NULL for other cases */
};

/* Returns the path of the .in file, which the caller frees, or NULL. That file is written last, so
 * a case is either whole or absent. What is already there is left as it is, unless it is damaged.
 */
char *store_case(const struct problem *problem, const char *folder, struct stored_case stored,
                 struct error *error);

/* Says no if the input is there already. */
enum reply store_learned(const struct problem *problem, const char *folder,
                         const struct test_case *input, struct error *error);
void forget_learned(const struct problem *problem, const char *folder,
                    const struct test_case *input);

#endif

/* Operations on the cases of any problem. */
#ifndef SHARKFUZZ_CASES_H
#define SHARKFUZZ_CASES_H

#include "problems/problem.h"

/* Parses bytes as people save them. If `*problem` is NULL, the numbers decide it. */
bool case_parse(const struct problem **problem, const char *bytes, size_t size, const char *source,
                struct test_case *input, struct error *error);

/* The same for a file, or "-". */
bool case_read(const struct problem **problem, const char *path, struct test_case *input,
               struct error *error);

/* The canonical text, in the judge's layout. The caller frees it. */
char *case_text(const struct problem *problem, const struct test_case *input);

void case_copy(const struct problem *problem, struct test_case *to, const struct test_case *from);

/* Quick, and only for use within one run: files are named from their text. */
uint64_t case_hash(const struct problem *problem, const struct test_case *input);

/* Those of `wanted` that change the answer: the facts, and the situations where a nudge does. */
feature_set decisive_features(const struct problem *problem, const struct test_case *input,
                              const struct observation *observation, feature_set wanted);

feature_set all_features(const struct problem *problem);

/* Whether the mistake shows in the answer alone, as a wrong one or as none. */
bool exposes(const struct problem *problem, struct variant mistake, const struct test_case *input,
             long answer);

struct cell_difference {
    int row, column; /* from 1; 0 if no cell differs */
    const char *field;
    long expected, actual;
};

struct cell_difference first_cell_difference(const struct problem *problem, int side,
                                             const void *expected, const void *actual);

#endif

/* Operations on the cases of any problem. */
#ifndef SHARKFUZZ_SEARCH_CASES_H
#define SHARKFUZZ_SEARCH_CASES_H

#include "search/problem.h"

/* Room for any case of the problem. Only the pages that are used
 * take memory. The caller frees it. */
struct test_case *case_new(const struct problem *problem);

/* A copy with no room to grow. The caller frees it. */
struct test_case *case_clone(const struct problem *problem, const struct test_case *input);

void case_copy(const struct problem *problem, struct test_case *to, const struct test_case *from);

/* Parses bytes as people save them. */
bool case_parse(const struct problem *problem, const char *bytes, size_t size, const char *source,
                struct test_case *input, struct error *error);

/* The same for a file, or "-". */
bool case_read(const struct problem *problem, const char *path, struct test_case *input,
               struct error *error);

/* The canonical text, in the judge's layout. The caller frees it. */
struct buffer case_text(const struct problem *problem, const struct test_case *input);

/* The first line, in quotes, to name a case in a message. */
struct case_preview {
    char text[64];
};

struct case_preview case_preview(const struct problem *problem, const struct test_case *input);

/* Quick, and only for use within one run: files are named from their text. */
uint64_t case_hash(const struct problem *problem, const struct test_case *input);

/* The same for all cases that give a subject the same input. */
uint64_t case_identity(const struct problem *problem, const struct test_case *input);

bool case_is_small(const struct problem *problem, const struct test_case *input);

static inline bool case_is_history(const struct problem *problem, const struct test_case *input) {
    return problem->domain.history.is_history && problem->domain.history.is_history(input);
}

/* All zero for a domain with no features. */
struct observation case_observe(const struct problem *problem, const struct test_case *input,
                                feature_set asked);

feature_set all_features(const struct problem *problem);

/* As the oracle's `answer`, which a problem need not have. */
enum reply case_answer(const struct problem *problem, const void *input, enum effort effort,
                       struct buffer *answer, struct error *error);

/* Of a case that was given as a file; or NULL. */
const char *case_path(const struct problem *problem, const void *input);

/* Owns its cases. Zero is an empty list. */
struct case_list {
    struct test_case **items;
    size_t count;
};

void case_list_add(struct case_list *list, const struct problem *problem,
                   const struct test_case *input);
void case_list_add_all(struct case_list *list, const struct problem *problem,
                       const struct case_list *others);

/* Adds the cases of a folder, simplest first. A missing folder has none, and each file that cannot
 * be used gets a line in `skipped`. */
void add_stored_cases(const struct problem *problem, const char *folder, const char *suffix,
                      struct case_list *list, struct strings *skipped);

/* Puts those from `first` on in order, simplest first. */
void case_list_sort(struct case_list *list, const struct problem *problem, size_t first);
void case_list_free(struct case_list *list);

#endif

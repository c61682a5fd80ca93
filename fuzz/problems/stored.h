/* Reads the cases of a corpus, and the ones built in. */
#ifndef SHARKFUZZ_PROBLEMS_STORED_H
#define SHARKFUZZ_PROBLEMS_STORED_H

#include "base/json.h"
#include "problems/cases.h"
#include "store/store.h"

/* Adds the built-in seeds, small and strong ones first. A twin has those that are valid for it. */
void add_seeds(const struct problem *problem, struct case_list *list);

/* Adds the cases of a folder, simplest first. A missing folder has none, and each file that cannot
 * be used gets a line in `skipped`. */
void add_stored_cases(const struct problem *problem, const char *folder, const char *suffix,
                      struct case_list *list, struct strings *skipped);

/* Adds the path, or if it is a folder, the .in files under it. */
bool add_input_paths(const char *path, struct strings *paths, struct error *error);

/* Reads a case from a file, or "-". If `*problem` is NULL, the file's place in a corpus decides it,
 * or else its numbers. A pipe is read only if the user `named` it, and it does not pose as a stored
 * case. Returns NULL if it cannot; the caller frees the case. */
struct test_case *read_case_file(const char *path, bool is_named, const struct problem **problem,
                                 struct error *error);

/* The .json file beside an .in file; NULL, with no error text, if there is none. */
json_t *read_metadata(const char *input_path, struct error *error);

/* Whether the file lies among a problem's findings or learned inputs. */
bool is_in_corpus(const char *path);

/* The PROBLEM of ROOT/PROBLEM/regressions/FILE. The caller frees it. */
char *owner_of_finding(const char *path);

/* A path as a corpus keeps it, and back. Each gives NULL for NULL. */
json_t *path_record(const char *root, const char *path);
char *recorded_path(const char *root, const json_t *record);

/* Makes its paths fit another corpus, unless they lead somewhere from there already. */
void move_metadata(json_t *metadata, const char *from_root, const char *to_root);

/* Adds those that the stored case is a finding of. */
void add_earlier_solutions(json_t *metadata, const char *input_path);

/* Adds the findings of a corpus that are the problem's, simplest first, and their paths. */
void add_findings_of(const struct problem *problem, const char *root, struct case_list *list,
                     struct strings *paths, struct strings *skipped);

#endif

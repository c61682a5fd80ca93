/* Reads the cases of a corpus, and the ones built in. */
#ifndef SHARKFUZZ_IMPORT_STORED_H
#define SHARKFUZZ_IMPORT_STORED_H

#include "search/cases.h"
#include "store/findings.h"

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

/* Whether the file lies among a problem's findings or learned inputs. */
bool is_in_corpus(const char *path);

/* The PROBLEM of ROOT/PROBLEM/regressions/FILE. The caller frees it. */
char *owner_of_finding(const char *path);

/* Adds the findings of every problem in a corpus, which need not exist. */
bool list_findings(const char *root, struct strings *paths, struct error *error);

/* False if the file has the name of a finding, and neither it nor its case has that one's text. */
bool is_unedited(const struct problem *problem, const char *path, const struct test_case *input);

/* Reads a finding, if it is the problem's. */
enum fit read_finding_of(const struct problem *problem, const char *path, struct test_case *input,
                         struct error *error);

#endif

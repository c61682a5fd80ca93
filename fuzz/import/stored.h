/* Reads the cases of a corpus. */
#ifndef SHARKFUZZ_IMPORT_STORED_H
#define SHARKFUZZ_IMPORT_STORED_H

#include "search/cases.h"
#include "store/findings.h"

/* Adds the path, or if it is a folder, the .in files under it. */
bool add_input_paths(const char *path, struct strings *paths, struct error *error);

/* Reads a case from a file, or "-". If `*problem` is NULL, the file's place in a corpus decides it,
 * or else its numbers. A pipe is read only if the user `named` it, and it does not pose as a stored
 * case. Returns NULL if it cannot; the caller frees the case. */
struct test_case *read_case_file(const char *path, bool is_named, const struct problem **problem,
                                 struct error *error);

/* False if the file has the name of a finding, and neither it nor its case has that one's text. */
bool is_unedited(const struct problem *problem, const char *path, const struct test_case *input);

/* Reads a finding, if it is the problem's. */
enum fit read_finding_of(const struct problem *problem, const char *path, struct test_case *input,
                         struct error *error);

#endif

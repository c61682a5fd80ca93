/* A problem that a user brings: a right solution, and a validator, generators or given inputs.
 * docs/problems.md says what each part may be. */
#ifndef SHARKFUZZ_JUDGE_CUSTOM_CUSTOM_H
#define SHARKFUZZ_JUDGE_CUSTOM_CUSTOM_H

#include "import/open.h"

#define FORMAT_FILE "format.txt"

/* Builds the parts, which it takes over. Returns NULL, with an error that names the file, if one is
 * missing or broken. `given` may be NULL, and is looked at later. */
const struct problem *custom_open(struct problem_request *request, const struct case_list *given,
                                  struct strings *notes, struct error *error);

/* folder.c: whether it is laid out as a problem, and not just a folder of inputs or solutions. */
bool is_problem_folder(const char *path);
/* folder.c: adds what the parts' folder has and they have not. */
bool read_problem_folder(struct problem_parts *parts, struct error *error);

#endif

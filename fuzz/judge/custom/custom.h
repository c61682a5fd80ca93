/* A problem that a user brings: a right solution, and a validator, generators or given inputs.
 * docs/problems.md says what each part may be. */
#ifndef SHARKFUZZ_JUDGE_CUSTOM_CUSTOM_H
#define SHARKFUZZ_JUDGE_CUSTOM_CUSTOM_H

#include "judge/custom/request.h"

#define FORMAT_FILE "format.txt"

/* Builds the parts, which it takes over. Returns NULL, with an error that names the file, if one is
 * missing or broken. `given` may be NULL, and is looked at later. */
const struct problem *custom_open(struct problem_request *request, const struct case_list *given,
                                  struct strings *notes, struct error *error);

#endif

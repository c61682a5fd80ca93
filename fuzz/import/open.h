/* Opens whichever problem a command was given, with its given inputs. */
#ifndef SHARKFUZZ_IMPORT_OPEN_H
#define SHARKFUZZ_IMPORT_OPEN_H

#include "import/package/package.h"

/* Returns NULL with an error. `given`, unless it is NULL, gets the given ones, simplest first. */
const struct problem *problem_open(struct problem_request request, struct case_list *given,
                                   struct strings *notes, struct error *error);

/* The problem may be NULL. */
void problem_close(const struct problem *problem);

/* folder.c: whether it is laid out as a problem, and not just a folder of inputs or solutions. */
bool is_problem_folder(const char *path);
/* folder.c: adds what the parts' folder has and they have not. */
bool read_problem_folder(struct problem_parts *parts, struct error *error);

#endif

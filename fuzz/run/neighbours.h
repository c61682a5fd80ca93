/* The other sources in a source's folder, which it may use as modules or headers. */
#ifndef SHARKFUZZ_RUN_NEIGHBOURS_H
#define SHARKFUZZ_RUN_NEIGHBOURS_H

#include "run/language.h"

/* The source's folder, as an absolute path. The caller frees it. */
char *folder_of(const struct program *program);

/* Going by its words and strings, so it may say yes where none is used. */
bool names_a_neighbour(const struct program *program);

/* Makes them appear in the scratch folder. Nothing may be written there under their names later. */
void link_neighbours(const struct program *program);

/* If any of them has one of the request's constants, gives the program a folder in which it is
 * replaced. */
bool put_constants_in_neighbours(struct program *program, struct error *error);

#endif

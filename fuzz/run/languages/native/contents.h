/* What a unit holds, as far as its text or its object shows. The caller frees each result. */
#ifndef SHARKFUZZ_RUN_LANGUAGES_NATIVE_CONTENTS_H
#define SHARKFUZZ_RUN_LANGUAGES_NATIVE_CONTENTS_H

#include <glib.h>

#include "run/languages/native/host_steps.h"

#define CONSTRUCTOR "a constructor" /* which is no word */

/* Of strings, which it owns. */
GHashTable *new_set(void);

/* Each word before brackets and a body, or before a value outside any function; and CONSTRUCTOR if
 * it has one. */
GHashTable *words_defined_in(const char *path);

/* A definition's value says whether it is strong. */
void read_symbols(const char *object, GHashTable **defines, GHashTable **uses);

/* A digest of its preprocessed text and of the instructions that it may use. */
char *essence_of(const struct host_build *build, const struct unit *own);

#endif

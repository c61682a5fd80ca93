/* Finds the user's own headers as a C compiler does. */
#ifndef SHARKFUZZ_RUN_INCLUDES_H
#define SHARKFUZZ_RUN_INCLUDES_H

#include "base/buffer.h"

/* The file that a line of `own_path` includes: beside that, or in a folder that a -I flag names and
 * the system does not own. NULL if there is none. The caller frees it. */
char *included_by(const char *line, const char *own_path, const struct strings *flags);

#endif

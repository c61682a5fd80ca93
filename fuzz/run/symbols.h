/* Turns addresses in a program into lines of its sources, with addr2line. */
#ifndef SHARKFUZZ_RUN_SYMBOLS_H
#define SHARKFUZZ_RUN_SYMBOLS_H

#include "base/buffer.h"

/* Adds "FILE:LINE in FUNCTION" for each offset, or an empty text where that is not known. A file
 * under the current folder is named from there. */
void name_places(const char *program, const uintptr_t *offsets, size_t count,
                 struct strings *places);

/* The line of that source which each address is of, or was inlined at; or 0. The caller frees them.
 */
int *lines_in_source(const char *program, const char *source_name, const uintptr_t *addresses,
                     size_t count);

/* Replaces the bare frames of a sanitizer's report with those in the user's sources. */
void name_frames(struct buffer *report);

#endif

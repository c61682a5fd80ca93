/* What can be learned from a source text without compiling it. */
#ifndef SHARKFUZZ_SOURCE_H
#define SHARKFUZZ_SOURCE_H

#include <stdbool.h>

/* A copy with comments and the insides of literals blanked, line for line. The caller frees it. */
char *without_comments(const char *text, bool is_python);

/* The rest take such a copy. */

/* The first line that opens a file by name, or 0. */
int line_that_opens_a_file(const char *code);

struct java_names {
    char file[256];        /* what the file must be called, without .java */
    char main_class[1024]; /* with its package; empty if there is none */
};

struct java_names find_java_names(const char *code);

#endif

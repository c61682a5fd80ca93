/* What the two files of C and C++ give each other. */
#ifndef SHARKFUZZ_RUN_LANGUAGES_NATIVE_NATIVE_H
#define SHARKFUZZ_RUN_LANGUAGES_NATIVE_NATIVE_H

#include "run/languages/languages.h"

extern const struct dialect c_dialect, cpp_dialect;

/* The flags that the compiler and the parser both need. `header` may be NULL. */
void add_dialect_flags(const struct program *program, const char *standard, const char *header,
                       struct strings *arguments);

#define WHOLE_LIBRARY "bits/stdc++.h"
#define JUDGE_FLAGS "-DONLINE_JUDGE", "-DBOJ"

/* precompiled.c: whether the text would mean the same with that header before it. */
bool starts_with_library(const char *text);

/* precompiled.c: adds the folder in which that header is kept for builds with such `flags`. */
void add_precompiled(struct program *program, const struct strings *compiler, const char *standard,
                     const char *const *flags, struct strings *arguments);

#endif

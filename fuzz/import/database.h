/* Reads a compilation database: see clang's "JSON Compilation Database Format Specification". */
#ifndef SHARKFUZZ_IMPORT_DATABASE_H
#define SHARKFUZZ_IMPORT_DATABASE_H

#include "run/languages/native/units.h"

/* `path` is the file, or its folder. If there are `patterns`, only the entries whose source or
 * object matches one are read, in that order. An entry of another compiler, such as nasm, stands
 * for the object that it has made. */
bool read_database(const char *path, const struct strings *patterns, struct units *units,
                   struct error *error);

#endif

/* A source with the user's own included files put in their places, so that the search sees one
 * text. Comments mark where each begins and ends, which is how an edited text is taken apart. */
#ifndef SHARKFUZZ_REPAIR_WHOLE_H
#define SHARKFUZZ_REPAIR_WHOLE_H

#include "run/program.h"

struct source_file {
    char *path, *text;
    char *directive; /* the line that includes it */
};

struct whole {
    char *text;
    struct source_file *files; /* the first is the program's own */
    size_t file_count;
};

struct whole whole_source(const struct program *program);
void whole_free(struct whole *whole);

struct source_line {
    size_t file;
    int line;
};

/* For each line of the whole, from 1. The caller frees them. */
struct source_line *whole_lines(const struct whole *whole);

/* One file's share of an edited form of the whole. The caller frees it. */
char *whole_part(const struct whole *whole, const char *edited, size_t file);

#endif

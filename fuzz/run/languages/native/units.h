/* A unit is a file that goes into a user's targets, with the flags that are its own. */
#ifndef SHARKFUZZ_RUN_LANGUAGES_NATIVE_UNITS_H
#define SHARKFUZZ_RUN_LANGUAGES_NATIVE_UNITS_H

#include "run/language.h"

struct unit {
    char *path;
    struct strings flags; /* whose paths are absolute, and joined to them */
    bool is_taken;        /* into the build */
};

/* Zero is an empty list. */
struct units {
    struct unit *items;
    size_t count;
};

/* It takes over the flags. The result lasts until the next one is added. */
struct unit *add_unit(struct units *units, const char *path, struct strings flags);
void units_free(struct units *units);

bool is_paired_flag(const char *flag); /* whose value is the next word, whatever that looks like */
bool is_prebuilt(const char *path);
bool is_assembly(const char *path);
bool is_target_source(const char *path);

/* Those of the unit among the first `known` that is that file, or that it includes; or else some
 * like its neighbours'. */
struct strings flags_for(const struct units *units, size_t known, const char *path);

/* Takes the unit of that file, or adds one with those flags. */
void take_source(struct units *units, size_t known, const char *path);

/* Removes the flags that the compiler lacks, and adds those to `lacking`. */
void drop_lacking_flags(struct units *units, const struct strings *compiler,
                        struct strings *lacking);

#endif

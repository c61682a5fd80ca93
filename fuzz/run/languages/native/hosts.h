/* Builds a user's C targets into programs that hold the harness too, so that cases run in process.
 * The command itself goes on in the first; the others lie beside it, as its helpers. */
#ifndef SHARKFUZZ_RUN_LANGUAGES_NATIVE_HOSTS_H
#define SHARKFUZZ_RUN_LANGUAGES_NATIVE_HOSTS_H

#include "run/language.h"

#define MEMORY_TARGET "memory-target"
#define MEMORY_EXCUSE "SHARKFUZZ_MEMORY_EXCUSE" /* the variable that says why there is none */

struct host_plan {
    struct strings sources; /* and prebuilt libraries */
    char *const *flags;     /* ends with NULL, or is NULL */
    bool wants_libfuzzer, wants_afl;
    bool is_debugged; /* so that sanitizers report for a person */
    int jobs;
};

bool is_target_source(const char *path);

/* Adds the libraries and the assembly that the plan links, whose lines have no counters. */
void add_unmeasured(const struct host_plan *plan, struct strings *names);

/* Whether this process is such a program. */
bool is_host(void);

/* In a host: its compiler, flags and libraries, for a program_request. */
const char *compiler_of_host(const struct host_plan *plan, const struct language *language);

/* Returns only if that fails. */
void become_host(const struct host_plan *plan, char **argv, struct error *error);

#endif

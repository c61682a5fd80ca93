/* Builds a user's C targets into programs that hold the harness too, so that cases run in process.
 * The command itself goes on in the first; the others lie beside it, as its helpers. */
#ifndef SHARKFUZZ_RUN_LANGUAGES_NATIVE_HOSTS_H
#define SHARKFUZZ_RUN_LANGUAGES_NATIVE_HOSTS_H

#include "run/languages/native/units.h"

#define MEMORY_TARGET "memory-target"
#define MEMORY_EXCUSE "SHARKFUZZ_MEMORY_EXCUSE" /* the variable that says why there is none */

#define MEMORY_UNWANTED "it is not wanted"

struct host_plan {
    const char *name;   /* of the first source */
    struct units units; /* those that are not taken yet are, once they are needed */
    char *const *flags; /* for all of them; ends with NULL, or is NULL */
    char *folder;       /* in the scratch folder, to build in; or NULL for a new one */
    /* Where the targets run on an older revision too: its units, and the flag that shows them
     * its files. */
    struct units old_units;
    const char *old_view;
    bool wants_libfuzzer, wants_afl;
    bool is_debugged; /* so that sanitizers report for a person */
    int jobs;
};

/* Returns only if that fails. */
void become_host(struct host_plan *plan, char **argv, struct error *error);

/* The folder of this program. The caller frees it. */
char *own_folder(void);

/* Whether this process is such a program. */
bool is_host(void);

/* In a host: adds the units that it was built of, and what the user should know of that. */
void read_own_build(struct units *units, struct strings *notes);

/* Adds the libraries and the assembly that the plan links, whose lines have no counters. */
void add_unmeasured(const struct host_plan *plan, struct strings *names);

/* The unit's own, and then the plan's. */
void add_flags_of(const struct host_plan *plan, const struct unit *unit, struct strings *flags);

/* In a host: for a program_request of one unit, a compiler with its flags and with all the other
 * units, unedited. The program is that of judge/transcript.c. Returns NULL if it cannot. */
const char *compiler_for_edits(struct host_plan *plan, size_t unit, struct error *error);

#endif

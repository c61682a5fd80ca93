/* The language seam: all that differs between languages. Each is in languages/. */
#ifndef SHARKFUZZ_RUN_LANGUAGE_H
#define SHARKFUZZ_RUN_LANGUAGE_H

#include "run/crash.h"
#include "run/lexer.h"
#include "run/program.h"

/* What a judge gives a language on top of the problem's limits. */
struct allowance {
    double time_factor, extra_seconds;
    long memory_factor, extra_memory_mb;
    long runtime_mb;     /* outside the heap, which has the whole limit to itself */
    const char *variant; /* is in the name of a runtime that gets this extra memory instead */
    long variant_memory_mb;
};

struct tool {
    const char *variable; /* of the environment, for another command, with any flags */
    const char *names[4];
    const char *package;
};

/* What a build for some purpose adds. Each list ends with NULL, or is NULL. */
struct kit {
    const char *const *support; /* assets to build it with */
    const char *const *compiler_flags, *const *runtime_flags;
    const char *standard; /* to try first */
};

struct language {
    const char *suffixes[5];
    const char *codes; /* that a package may name it by */
    struct allowance allowance;
    struct tool compiler, runtime;
    /* Commands, in which COMPILER, RUNTIME, SOURCE, PRODUCT and HEAP stand for themselves; and the
     * file that the first makes, if any. */
    const char *compile[12], *run[12], *product;
    /* In their place, for a language that is kept warm. */
    bool (*build)(struct program *program, struct error *error);
    const struct kit *kits;        /* one for each purpose; may be NULL */
    const struct lexicon *lexicon; /* NULL only for formats */
    const char *importers; /* the words before the name of a module; NULL if any word may be one */
    const char *file_changers;             /* words without which a source cannot change a file */
    const char *file_openers;              /* the functions and classes that take a file's name */
    const struct crash_style *crash_style; /* may be NULL */
    const struct dialect *dialect;         /* NULL if its sources are not edited */
    bool screens_loosely;                  /* so a screened run may leave traces for the next */
    bool counts_machine_code;              /* and not lines, when it is metered */
};

#endif

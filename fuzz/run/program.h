/* A source that has been built, or a command, and can be run. It has no role: solutions,
 * references, validators, generators, checkers and mutants each hold one. This guards against
 * accidents; it is no sandbox. */
#ifndef SHARKFUZZ_RUN_PROGRAM_H
#define SHARKFUZZ_RUN_PROGRAM_H

#include "run/executable.h"

/* What a program is built for. Its language has a kit for each. */
enum purpose {
    FOR_SOLVING,
    FOR_ANSWERING,
    FOR_VALIDATING, /* a package's inputs, with whatever library it brings */
    FOR_READING,    /* inputs or outputs, with testlib */
    FOR_GENERATING, /* from the seed in its argument, with its choices recorded */
    FOR_MUTANTS,
    FOR_CHECKED_MUTANTS, /* which stop at what sanitizers would report */
    FOR_METERING,        /* which counts its work: see meter.h */
    FOR_ZEROS,           /* in the variables that it leaves unset */
    FOR_PATTERNS,        /* likewise */
    FOR_PARSING,
    PURPOSES
};

/* Of a second build. */
enum sanitizing { UNSANITIZED, SANITIZED, SANITIZED_WITH_COVERAGE };

/* run/languages/languages.h makes these. Whatever one points to must outlive the program. */
struct program_request {
    const struct language *language;
    const char *source;   /* a path; or else */
    char *const *command; /* ends with NULL */
    const char *text;     /* to build in place of what the file holds; may be NULL */
    const char *compiler; /* with flags, as for a shell; NULL for the language's */
    enum purpose purpose;
    enum sanitizing sanitizing;
    long heap_mb;                   /* for a runtime that must be told */
    size_t shared_bytes;            /* of program_shared */
    double deadline;                /* for its build, by seconds_now; or 0 */
    const struct program *original; /* that this is an edited form of, and is built like; or NULL */
    char *const *arguments;         /* for every run; ends with NULL, or is NULL */
    const struct stream_names *stream_names; /* may be NULL */
    const struct strings *constants; /* to put in its text: see with_constants; may be NULL */
    bool warns; /* its diagnostics get the compiler's warnings, in a language that has them */
    bool is_of_folder;  /* the source is the start of a program that is its whole folder */
    bool is_of_library; /* so no judge builds it, and it may link shared libraries */
    bool is_confined;   /* to its workplace, where the kernel can do that */
};

/* Zero is one that is not open. */
struct program {
    struct program_request request;
    char *name;
    char *text;                    /* with plain newlines; NULL for a command */
    char *scratch;                 /* the folder that it is built in */
    char *folder;                  /* a copy that stands in for the source's; or NULL */
    char *source_name;             /* as reports and stack traces spell it; NULL for a command */
    const char *standard, *header; /* that it took to compile; each may be NULL */
    bool has_neighbours;           /* it names other sources in its folder */
    struct strings flags;          /* that the user has given its compiler */
    struct strings notes;          /* for the user */
    struct buffer diagnostics;
    struct builds *builds; /* see build.h */
};

/* `constants` has each text to look for, and then what it stands for. The caller frees the result.
 */
char *with_constants(const char *text, const struct strings *constants);

/* Builds the program if it is a source. Close it whether or not this succeeds. */
bool program_open(struct program *program, const struct program_request *request,
                  struct error *error);
void program_close(struct program *program);

/* Builds them side by side into the cache, so that opening them is quick. */
void programs_prepare(const struct program_request *requests, size_t count, int jobs);

/* The request for the same program with another text, which is ours and so is confined. */
struct program_request edited_request(const struct program *program, const char *text,
                                      double deadline);

static inline bool program_is_open(const struct program *program) {
    return program->builds != NULL;
}

/* A result lasts until this process runs the program again. */
const struct run *program_run(const struct program *program, struct request request);
const struct run *program_last_run(const struct program *program);

/* Reads a file that the last run left in its folder. */
bool program_left_file(const struct program *program, const char *name, struct buffer *contents);

bool program_is_sanitized(const struct program *program);

/* Returns NULL if there is no sanitized build. `coverage` gets its hit counts, or NULL. */
const struct run *program_run_sanitized(const struct program *program, struct request request,
                                        const uint8_t **coverage);

/* The memory that this process shares with its runs of the program. */
void *program_shared(const struct program *program);

#endif

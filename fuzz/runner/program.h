/* A user's program, built and ready to run; as a subject, or as a part of a problem. This guards
 * against accidents; it is no sandbox. */
#ifndef SHARKFUZZ_RUNNER_PROGRAM_H
#define SHARKFUZZ_RUNNER_PROGRAM_H

#include "runner/executable.h"
#include "subject/subject.h"

/* Whatever it points to must outlive the program. */
struct program_request {
    const struct problem *problem;
    const char *source;   /* a path; or else */
    char *const *command; /* ends with NULL */
    const char *text;     /* to build in place of what the file holds; may be NULL */
    double time_limit;    /* 0 for the problem's, with the language's allowance */
    long memory_limit_mb; /* likewise */

    bool sanitizes;       /* in a second build */
    bool counts_coverage; /* in the sanitized build */
    double deadline;      /* for its build and its runs, by seconds_now; or 0 */
    bool takes_argument, skips_cache;
    const char *const *support; /* assets to build it with; ends with NULL, and may be NULL */
    const char *const *compiler_flags, *const *runtime_flags; /* likewise */

    /* Of C and C++. A build fills in the ones that worked; with `is_settled` it tries no others. */
    const char *standard, *header;
    bool is_settled;
};

/* What changes as the program runs. Each worker has its own copy. */
struct program_builds {
    struct executable plain, sanitized;
    struct run run;
    struct buffer input, expected;
};

struct program {
    struct subject subject;
    struct program_request request;
    const struct language *language;
    struct program_builds *builds;
    struct limits limits;
    long memory_limit_mb;
    char *name;
    char *text;           /* as UTF-8 with plain newlines; NULL for a command */
    char *scratch;        /* the folder that it is built and run in */
    char *source_name;    /* as reports and stack traces spell it; NULL for a command */
    struct strings notes; /* for the user */
    struct buffer diagnostics;
};

/* Builds the program if it is a source. Close it whether or not this succeeds. */
bool program_open(struct program *program, const struct program_request *request,
                  struct error *error);
void program_close(struct program *program);

/* Builds them side by side into the cache, so that opening them is quick. */
void programs_prepare(const struct program_request *requests, size_t count, int jobs);

/* judge.c */
void judge_program(const struct subject *subject, const struct test_case *input, unsigned mode,
                   struct outcome *outcome);

/* judge.c: the verdict on a run. `expected` is NULL if the oracle had no answer. */
void judge_run(const struct program *program, const struct test_case *input, const struct run *run,
               const struct buffer *expected, unsigned mode, struct outcome *outcome);

/* output.c: for a problem whose answer is one whole number. */
void judge_number(const struct buffer *output, long expected, unsigned mode,
                  struct outcome *outcome);

#endif

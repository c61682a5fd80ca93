/* A user's program as a subject. This guards against accidents; it is no sandbox. */
#ifndef SHARKFUZZ_PROGRAM_H
#define SHARKFUZZ_PROGRAM_H

#include "engine/subject.h"
#include "runner/executable.h"

struct program_request {
    const struct problem *problem;
    const char *source;   /* a path; or else */
    char *const *command; /* ends with NULL */
    double time_limit;    /* 0 for the problem's, with the language's allowance */
    long memory_limit_mb; /* 0 for the problem's */
};

/* What changes as the program runs. Each worker has its own copy. */
struct program_builds {
    struct executable plain;
    struct executable sanitized; /* has no arguments if there is no such build */
    struct run run;
};

struct program {
    struct subject subject;
    struct program_builds *builds;
    struct limits limits;
    long memory_limit_mb;
    char *name;
    char *scratch;        /* the folder that it is built and run in; NULL for a command */
    char *source_name;    /* as reports and stack traces spell it; NULL for a command */
    int local_file_line;  /* where the source seems to open a file, or 0 */
    struct strings notes; /* for the user */
};

/* Builds the program if it is a source. Close it whether or not this succeeds. */
bool program_open(struct program *program, const struct program_request *request,
                  struct error *error);
void program_close(struct program *program);

/* judge.c */
void judge_program(const struct subject *subject, const struct test_case *input, unsigned mode,
                   struct outcome *outcome);

#endif

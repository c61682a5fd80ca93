/* A problem is a domain and an oracle under one name. */
#ifndef SHARKFUZZ_SEARCH_PROBLEM_H
#define SHARKFUZZ_SEARCH_PROBLEM_H

#include "search/domain.h"
#include "search/oracle.h"

struct json_t;
struct program_request;
struct stream_names;

/* How a stored finding suits the code as it is now. All but the first two come with an error. */
enum fit {
    FIT_FULLY,
    FIT_ANOTHER_PROBLEM,
    FIT_WITHDRAWN, /* the user has chosen other inputs, or the oracle has taken its answer back */
    FIT_OUTDATED,  /* it is whole, but no longer the case that it was */
    FIT_UNKNOWN    /* something is damaged or missing */
};

/* For a problem that is made of a user's files. Each member is optional. */
struct problem_files {
    const char *(*path_of)(const struct problem *problem, const void *input); /* or NULL */
    /* Why a counterexample could not be shrunk, or NULL. */
    const char *(*remark)(const struct problem *problem, const void *input);
    /* For a source of which the problem may know more than its name tells. */
    bool (*request_solution)(const struct problem *problem, const char *path,
                             struct program_request *request, struct error *error);
    /* When this process should stop waiting for the problem's programs. */
    void (*set_deadline)(double deadline);
    void (*add_notes)(const struct problem *problem, struct strings *notes);
    /* How to open it again from the corpus at `root`, and whether a finding there is its own. */
    struct json_t *(*describe)(const struct problem *problem, const char *root);
    enum fit (*takes_finding)(const struct problem *problem, const char *path,
                              const struct json_t *metadata, bool is_asked_for, void *input,
                              struct error *why_not);
    void (*close)(const struct problem *problem);
};

struct problem {
    const char *name;
    struct domain domain;
    struct oracle oracle;
    struct problem_files files;
    void *context;

    /* What a program that solves it may use. */
    double time_limit;
    long memory_limit_mb;
    long output_limit_mb;                    /* or 0 */
    const struct stream_names *stream_names; /* or NULL */
};

#endif

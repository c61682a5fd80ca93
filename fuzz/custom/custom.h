/* A problem that a user brings: a right solution, and a validator, generators or given inputs.
 * docs/problems.md says what each part may be. */
#ifndef SHARKFUZZ_CUSTOM_CUSTOM_H
#define SHARKFUZZ_CUSTOM_CUSTOM_H

#include "runner/program.h"

/* It owns its strings. A path may be NULL, and a list empty. */
struct problem_parts {
    char *folder; /* that the rest were found in */
    char *reference, *validator, *checker;
    struct strings generators, single_generators, inputs;
    double tolerance, time_limit;
    long memory_limit_mb;
};

/* folder.c: whether it is laid out as a problem, and not just a folder of inputs or solutions. */
bool is_problem_folder(const char *path);

/* folder.c: adds what a folder in testcase.ac's layout holds, where `parts` has nothing yet. */
bool read_problem_folder(const char *path, struct problem_parts *parts, struct error *error);

void problem_parts_free(struct problem_parts *parts);

struct custom_request {
    struct problem_parts parts;       /* taken over */
    bool makes_inputs, gives_answers; /* so that only the parts that are needed get built */
    bool waits_long;                  /* the reference may take its time */
    bool is_repeatable;               /* the cases must not depend on the clock */
    int jobs;
    const struct program_request *solutions; /* to build alongside; their problem is filled in */
    size_t solution_count;
};

/* Builds the parts. Returns NULL, with an error that names the file, if one is missing or broken.
 */
struct problem *custom_open(struct custom_request *request, struct strings *notes,
                            struct error *error);
void custom_close(struct problem *problem);

/* The given inputs, simplest first. */
const struct case_list *custom_inputs(const struct problem *problem);

/* Why a counterexample could not be shrunk, or NULL. */
const char *custom_remark(const struct problem *problem, const struct test_case *input);

#endif

/* Opens whichever problem a command was given, with its given inputs. */
#ifndef SHARKFUZZ_IMPORT_OPEN_H
#define SHARKFUZZ_IMPORT_OPEN_H

#include "import/package/package.h"
#include "judge/answers.h"
#include "run/program.h"
#include "search/cases.h"

/* Of a user's problem. It owns its strings. A path may be NULL, and a list empty. */
struct problem_parts {
    char *folder; /* to find the rest in */
    char *reference, *validator, *checker;
    char *format; /* in place of a validator: its text, or a path */
    struct strings generators, single_generators;
    struct strings inputs;          /* files and folders; a built-in problem may have these too */
    char *input_file, *output_file; /* in place of the standard streams */
    struct comparison comparison;
    bool needs_checker; /* several answers are right */
    double time_limit;
    long memory_limit_mb;
    struct package package; /* is read with the folder, and so not copied */
};

static inline bool has_validator(const struct problem_parts *parts) {
    return parts->validator || parts->format || parts->package.validators.count > 0;
}

struct problem_parts problem_parts_copy(const struct problem_parts *parts);
void problem_parts_free(struct problem_parts *parts);

/* custom/record.c: the parts that a finding's metadata names. */
struct problem_parts recorded_parts(const struct json_t *record, const char *root);

struct problem_request {
    const struct problem *builtin;            /* or NULL, for the one that the parts make */
    struct problem_parts parts;               /* borrowed */
    bool makes_inputs, gives_answers, judges; /* so that only the parts that are needed get built */
    bool waits_long;                          /* the reference may take its time */
    bool is_repeatable;                       /* the cases must not depend on the clock */
    int jobs;
    double seconds;                          /* that opening may take, builds aside; or 0 */
    const char *corpus;                      /* which it is named for; may be NULL */
    const struct program_request *solutions; /* to build alongside */
    size_t solution_count;
};

/* Returns NULL with an error. `given`, unless it is NULL, gets the given ones, simplest first. */
const struct problem *problem_open(struct problem_request request, struct case_list *given,
                                   struct strings *notes, struct error *error);

/* The problem may be NULL. */
void problem_close(const struct problem *problem);

#endif

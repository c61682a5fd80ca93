/* A user's problem as plain data, whether options, a folder or a package gave it. */
#ifndef SHARKFUZZ_JUDGE_CUSTOM_REQUEST_H
#define SHARKFUZZ_JUDGE_CUSTOM_REQUEST_H

#include "judge/answers.h"
#include "run/languages/languages.h"
#include "search/cases.h"

/* The verdicts that a judge tells apart. */
enum grade {
    GRADE_ACCEPTED = 1 << 0,
    GRADE_WRONG = 1 << 1,
    GRADE_SLOW = 1 << 2,
    GRADE_CRASHED = 1 << 3,
    GRADE_REJECTED = GRADE_WRONG | GRADE_SLOW | GRADE_CRASHED,
    GRADE_ANY = GRADE_ACCEPTED | GRADE_REJECTED
};

/* Each of its tests gets a permitted grade, and one of them a required one. */
struct rule {
    unsigned permitted, required;
    const char *group;    /* as the package spells it; NULL for all the tests */
    struct strings tests; /* of that group, by the paths that they are read from */
    bool bounds_time;     /* if it permits no slow run, its times count for the time limit */
};

/* A submission that comes with the problem. */
struct listing {
    char *path, *label;
    struct source_hints hints;
    struct rule *rules;
    size_t rule_count;
    /* The gist of its rules: it passes every test; or gets one of these on some test. 0 if it has
     * none. */
    unsigned grades;
};

struct package_test {
    char *name; /* as rules have it */
    char *path;
    char *read_as; /* the first path with its contents, since groups often share their tests */
    size_t group;  /* of the validators' flags */
};

/* It owns all that it points to. Zero is none. */
struct package {
    struct listing *listings;
    size_t listing_count;

    struct package_test *tests;
    size_t test_count;

    /* Input validators. The flags are quoted as for a shell: one text for each validator, for one
     * group of tests after another. */
    struct strings validators, validator_flags;
    long output_mb; /* that a submission may print; or 0 */
    char *checker_flags;
    struct strings constants; /* a name, and then its value */

    double time_factor, time_step; /* for a limit that comes from the slowest accepted run; or 0 */
    struct strings notes;          /* on what is not supported */
    char *missing_tests;           /* a sentence on those that it should have, and lacks; or NULL */
};

enum checker_protocol {
    CHECKS_AS_TESTLIB,
    CHECKS_TRIMMED, /* the same, on texts with no blanks at the ends of their lines */
    CHECKS_AS_KATTIS
};

/* What the reader of a folder knows of how its parts behave. Zero is for parts that a user names.
 */
struct conventions {
    enum checker_protocol checker;
    bool is_confined;        /* its programs are a stranger's */
    bool has_guessed_calls;  /* its generators' arguments set the size, and some may not work */
    bool checks_own_answers; /* its checker may rule an input out by refusing the reference */
    bool has_full_tests;     /* so they are large, and slow to open and to run */
};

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
    /* These are read with the folder, and so not copied. */
    struct conventions conventions;
    struct package package;
};

static inline bool has_validator(const struct problem_parts *parts) {
    return parts->validator || parts->format || parts->package.validators.count > 0;
}

/* As request_source, with what the package says of the program. */
bool request_in_package(const struct package *package, const char *path, enum purpose purpose,
                        struct program_request *request, struct error *error);

struct problem_parts problem_parts_copy(const struct problem_parts *parts);
void problem_parts_free(struct problem_parts *parts);

/* record.c: the parts that a finding's metadata names. */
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

#endif

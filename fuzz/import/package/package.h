/* What a contest package has besides the parts of any problem: see docs/packages.md. */
#ifndef SHARKFUZZ_IMPORT_PACKAGE_PACKAGE_H
#define SHARKFUZZ_IMPORT_PACKAGE_PACKAGE_H

#include "base/buffer.h"

/* The verdicts that a judge tells apart. */
enum grade {
    GRADE_ACCEPTED = 1 << 0,
    GRADE_WRONG = 1 << 1,
    GRADE_SLOW = 1 << 2,
    GRADE_CRASHED = 1 << 3,
    GRADE_REJECTED = GRADE_WRONG | GRADE_SLOW | GRADE_CRASHED
};

/* A submission that comes with the problem. */
struct listing {
    char *path, *label;
    unsigned grades; /* it passes every test; or gets one of these on some test */
};

/* It owns all that it points to. Zero is none. */
struct package {
    enum { NO_PACKAGE, PACKAGE_KATTIS, PACKAGE_POLYGON } kind;
    struct listing *listings;
    size_t listing_count;

    /* Input validators that exit with 42, or are in checktestdata. The flags are quoted as for a
     * shell: one text for each validator, for one group of tests after another. */
    struct strings validators, validator_flags;
    char *checker_flags;
    struct strings constants; /* a name, and then its value */

    double time_factor, time_step; /* for a limit that comes from the slowest accepted run */
    struct strings notes;          /* on what is not supported */
    char *missing_tests;           /* a sentence on those that it should have, and lacks; or NULL */
};

struct problem_parts;

bool is_package(const char *folder);

/* Fills in the parts, whose folder is set, from the Kattis format or from Polygon's. */
bool read_package(struct problem_parts *parts, struct error *error);

void add_listing(struct package *package, const char *path, const char *label, unsigned grades);
void package_free(struct package *package);

#endif

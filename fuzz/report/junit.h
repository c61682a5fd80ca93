/* JUnit XML, as CI services read it. Zero is an empty suite. */
#ifndef SHARKFUZZ_REPORT_JUNIT_H
#define SHARKFUZZ_REPORT_JUNIT_H

#include "triage/finding.h"

struct junit {
    struct buffer cases;
    int tests, failures, errors;
    double seconds;
};

struct junit_test {
    const char *group, *name;
    double seconds;
    const struct finding *failure; /* or NULL */
    const char *error;             /* why it could not be run, or NULL */
    const char *complaint;         /* a failure that has no finding; or NULL */
};

void junit_add(struct junit *suite, struct junit_test test);

/* Writes the suite if `path` is not NULL, and frees it either way. */
bool junit_finish(struct junit *suite, const char *name, const char *path, struct error *error);

#endif

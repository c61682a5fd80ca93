/* Audits a problem's tests: would they stop a wrong solution that nobody has thought of?
 *
 * Mutants of the right solutions run against the tests, and so do the wrong submissions. One that
 * passes them all, and fails on some other valid input, is a hole. One that no input exposes may be
 * equivalent, and is only counted. */
#ifndef SHARKFUZZ_AUDIT_AUDIT_H
#define SHARKFUZZ_AUDIT_AUDIT_H

#include "check/check.h"
#include "domain/runtime/exchange.h"

/* It owns its texts. */
struct hole {
    const char *source;
    int line;       /* 0 for a wrong submission, which has no edit */
    char *edit;     /* in words */
    char *new_line; /* as the edit leaves it; NULL if it changes others too */
    size_t test;    /* of the new ones, that closes it */
};

struct new_test {
    struct buffer input, answer;
    char *purpose, *path;
    struct strings bounds; /* that it is the first to reach, in words */
};

struct audit {
    struct check check;
    struct hole *holes;
    struct new_test *tests;
    size_t hole_count, test_count;
    size_t mutants, killed, unexposed, unsettled; /* the last ran out of time */
    bool *is_of_use;                              /* each given test */
    struct bounds bounds;                         /* as the given tests leave them */
    struct strings idle_tests;
    double seconds;
};

/* The plan's time is that of the whole audit, past the runs of the submissions on the tests.
 * Returns false if nothing could be audited. Close it whether or not this succeeds. */
bool audit_run(struct audit *audit, const struct check_plan *plan, struct error *error);
/* It also enters the holes in the ledger, each with the test that closes it. */
bool audit_write_tests(struct audit *audit, const char *folder, struct error *error);
void audit_close(struct audit *audit);

/* The caller frees these. */
char *place_of(const struct hole *hole);
char *account_of(const struct audit *audit, const struct hole *hole);

/* Returns its index, or SIZE_MAX if the reference has no answer. */
size_t add_new_test(struct audit *audit, const struct test_case *input, const char *purpose);
void add_hole(struct audit *audit, struct hole hole);

/* survivors.c */
/* The solution's entry gets the tally of the new inputs, and whatever could not be settled. */
bool hunt_survivors(struct audit *audit, const struct submission *right, double deadline,
                    struct error *error);

/* bounds.c */
void audit_bounds(struct audit *audit, double deadline);
char *name_of_bound(const struct bounds *bounds, size_t index); /* which the caller frees */

#endif

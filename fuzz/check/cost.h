/* Says why a program is too slow on an input. */
#ifndef SHARKFUZZ_CHECK_COST_H
#define SHARKFUZZ_CHECK_COST_H

#include "search/subject.h"

enum { MAX_COST_POINTS = 4 };

/* Zero if nothing is known. */
struct cost {
    /* The work on the input with its counts halved again and again, the smallest first. */
    struct cost_point {
        int64_t size;
        double work;
    } points[MAX_COST_POINTS];
    int point_count;
    bool is_counted; /* in steps, and not in microseconds */
    double power;    /* of the size that the work goes by, from the first point to the last */

    int hottest_line;
    double hottest_share;
    char hottest_text[160];
    char account[640]; /* of the input */
};

struct cost measure_cost(const struct subject *subject, const struct test_case *input,
                         double deadline);

/* account.c: a few sentences on the shape of a long input; none on a short one. */
void give_account(const char *input, char *account, size_t size);

#endif

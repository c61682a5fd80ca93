/* One way to make a case simpler. */
#ifndef SHARKFUZZ_SEARCH_DOMAIN_H
#define SHARKFUZZ_SEARCH_DOMAIN_H

#include <stdbool.h>

/* Turns `input` into its candidate number `index`, or returns false if there are not that many.
 * The minimizer completes the candidate, and discards it if it is invalid or no simpler. */
struct shrink_pass {
    bool (*apply)(void *input, int index);
    bool is_cosmetic; /* keeps the size, so it can wait until the end */
    bool uses_core;
};

#endif

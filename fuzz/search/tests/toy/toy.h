/* The least that plugs into the search: a domain, an oracle and a subject. */
#ifndef SHARKFUZZ_SEARCH_TESTS_TOY_TOY_H
#define SHARKFUZZ_SEARCH_TESTS_TOY_TOY_H

#include "search/subject.h"

enum { MAX_DIGITS = 12 };

/* A case is a text of digits, and its answer is their sum. */
extern const struct domain toy_domain;
extern const struct oracle toy_oracle;

/* It adds one too many if the digits start with its weak spot. */
struct toy_subject {
    struct subject subject;
    const char *weak_spot; /* NULL once it is mended */
    bool gives_feedback;
};

struct toy_subject toy_subject(const struct problem *problem, const char *weak_spot);

#endif

/* Merges corpora into one, and distils what the engines have learned. */
#ifndef SHARKFUZZ_GATE_MERGE_H
#define SHARKFUZZ_GATE_MERGE_H

#include "search/ledger.h"
#include "search/subject.h"

/* Set the first five, and leave the rest zero. */
struct merge {
    char *const *sources;
    int source_count;
    const char *root; /* that takes them */
    bool takes_one_a_fault;
    struct ledger *ledger;
    struct strings findings;
    size_t kept;
};

void merge_corpora(struct merge *merge);

/* The inputs of a `learned` folder, distilled first if it is nearly full. */
struct case_list resume_learned(const struct subject *subject, const char *learned,
                                struct strings *skipped);

#endif

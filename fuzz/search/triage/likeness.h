/* Holds a failure against the findings that there are already. */
#ifndef SHARKFUZZ_SEARCH_TRIAGE_LIKENESS_H
#define SHARKFUZZ_SEARCH_TRIAGE_LIKENESS_H

#include "search/ledger.h"

/* The findings that have a failure's signature. */
struct likenesses {
    int own, stored;
    bool has_its_fault;
};

/* Among `findings`, and among those in `ledger` that came from a corpus. That may be NULL. */
struct likenesses likenesses_among(const struct findings *findings, const struct ledger *ledger,
                                   const struct problem *problem, const struct outcome *outcome);

#endif

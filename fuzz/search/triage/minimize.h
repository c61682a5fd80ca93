/* Shrinks a failing case, keeping it valid and keeping its failure the same.
 *
 * It tries the known cases, then descends greedily through the problem's passes. A simulation is
 * chaotic, so a descent soon gets stuck; it then explores, with smaller cases made afresh and with
 * joint moves (a cut plus random changes), and descends again from whatever fails. Where the domain
 * proposes none, short ones get a turn early on. Tidying comes last. For a slow subject, most
 * candidates must first show the features that go with the failure.
 */
#ifndef SHARKFUZZ_SEARCH_TRIAGE_MINIMIZE_H
#define SHARKFUZZ_SEARCH_TRIAGE_MINIMIZE_H

#include "search/subject.h"
#include "search/triage/evidence.h"

struct minimize_plan {
    const struct subject *subject;
    unsigned mode;
    double seconds;
    double overtime;           /* for the last descent, if the case is short by then */
    long patience;             /* candidates to explore after the last gain in size */
    bool only_descends;        /* so that it is less likely to slip to another fault */
    struct case_list known;    /* may be empty */
    struct evidence *evidence; /* may be NULL; read and added to */
    unsigned *gains;           /* may be NULL; each pass adds the times that it made a gain */
};

/* Leaves the best so far in `failure` when time runs out or on an interrupt. Within its time the
 * result depends on the failing case alone. Returns how many candidates were judged. */
long minimize(const struct minimize_plan *plan, struct trial *failure);

#endif

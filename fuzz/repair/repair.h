/* Looks for the lines behind a wrong answer or a crash, and for a fix.
 *
 * Edits are screened on a pool of small cases, the likeliest first. One that passes them all is
 * verified, and a case that refutes it joins the pool. Edits are also tried on top of those that
 * mend some of the cases, so that up to three faults come out together. */
#ifndef SHARKFUZZ_REPAIR_REPAIR_H
#define SHARKFUZZ_REPAIR_REPAIR_H

#include "mutation/mutants.h"
#include "repair/whole.h"
#include "search/triage/finding.h"

/* Other problems that the same program solves, which a fix must not break. */
struct bystanders {
    struct bystander {
        struct problem problem;
        struct case_list known;
    } * items;
    size_t count;
};

struct repair_plan {
    struct mutant_setup setup;
    const struct whole *source;
    struct case_list known; /* borrowed */
    struct stream_plan stream;
    double seconds;
    const struct bystanders *bystanders; /* may be NULL */
};

/* Whether the program is in a language, and the finding of a kind, that this can work on. */
bool can_repair(const struct program *program, const struct finding *finding);

/* Edited forms of the whole source, which the caller frees. Each may be NULL. */
struct repairs {
    char *fix, *partial_fix;
    char *untested;       /* it fails nothing, on too little evidence to be a fix */
    bool is_unreproduced; /* in the build that holds the edits, no case fails */
};

/* Fills in what the finding says of them, and its suspects. `trouble` says what could not be done,
 * or is left empty. */
struct repairs repair(const struct repair_plan *plan, struct finding *finding,
                      struct error *trouble);

/* offer.c: repairs, and shows the edits against `original`, which is the source as it is saved. The
 * plan needs no `source`, and `patch` may be NULL. */
void offer_fix(struct repair_plan plan, const struct program *original, const char *patch,
               struct finding *finding, struct strings *notes);

#endif

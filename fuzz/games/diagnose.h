/* Names the mistakes behind a program's wrong answer, or declines to.
 *
 * Every form of every catalogue mistake that predicts the first wrong answer is a hypothesis. The
 * program then runs on the seeds, which show what else it gets wrong, and on generated cases where
 * a hypothesis predicts a wrong value. One miss refutes a hypothesis. A case counts for it only if
 * the mistake stays within the problem's limits there. Once no single mistake is left, the pairs,
 * or else the triples, that predict every output so far are put to the same test. */
#ifndef SHARKFUZZ_GAMES_DIAGNOSE_H
#define SHARKFUZZ_GAMES_DIAGNOSE_H

#include "games/game.h"
#include "search/triage/evidence.h"

/* Zero says nothing. */
struct diagnosis {
    struct mistake_set mistakes; /* that, made together, explain every output */
    uint64_t alike;              /* if that is one mistake: all that no answer tells from it */
    bool was_tried;
    bool is_constant;       /* the program gave one answer to everything */
    feature_set situations; /* what the failing cases share, if no mistake is named */
    struct evidence evidence;
    const struct problem *twin; /* that the program is right for; or NULL */
};

struct diagnosis named_diagnosis(struct mistake_set mistakes);

/* It takes up to `max_seconds` only for a slow program that is close to getting a name. */
struct diagnosis diagnose(const struct subject *program, unsigned mode, const struct trial *failure,
                          const struct case_list *seeds, uint64_t seed, double max_seconds);

/* Whether the mistakes give this very wrong answer on this case. */
bool predicts(const struct problem *problem, struct mistake_set mistakes,
              const struct trial *failure);

/* A stand-in for a program that makes the mistakes, thousands of times quicker to ask. */
struct model_subject {
    struct subject subject;
    struct mistake_set mistakes;
};

struct model_subject model_subject(const struct problem *problem, struct mistake_set mistakes);

#endif

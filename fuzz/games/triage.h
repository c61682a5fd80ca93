/* What a game adds to the finding of a program: the name of its mistake, and whether it was
 * written for the twin. */
#ifndef SHARKFUZZ_GAMES_TRIAGE_H
#define SHARKFUZZ_GAMES_TRIAGE_H

#include "games/diagnose.h"
#include "judge/solution.h"
#include "search/triage/triage.h"

/* As triage_failure, with a diagnosis if the subject is a program for a game. */
struct finding *triage_and_diagnose(const struct triage *triage, struct trial *failure,
                                    struct findings *findings);

/* Says so if the solution passes the finding and the seeds when they are the twin's. */
void try_as_twin(const struct solution *solution, struct finding *finding);

/* That of a planted mistake is its own name. */
struct diagnosis diagnosis_of(const struct finding *finding);

#endif

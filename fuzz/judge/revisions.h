/* A target whose oracle is an older revision. Its program holds the target twice, once with each
 * revision's code. The old one runs first: it draws the case, says whether that is valid, and gives
 * the values that the new one is held to. Without it, those that a finding stored stand in. */
#ifndef SHARKFUZZ_JUDGE_REVISIONS_H
#define SHARKFUZZ_JUDGE_REVISIONS_H

#include "domain/target/target.h"
#include "search/subject.h"

/* Before any worker starts. */
void set_up_revisions(void);

/* As run_target, which is all that it does for a target with no such oracle. */
void run_on_revisions(const struct target *target, const struct drawn_case *given,
                      struct drawn_case *record, struct target_result *result,
                      struct outcome *outcome);

/* Makes the values beside that input the oracle; or if there are none, leaves it without. */
bool recall_old_values(const char *path, struct error *error);

#endif

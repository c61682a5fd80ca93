/* The core and the readers under ASan and UBSan, with their coverage counted. They run in a helper
 * program (targets/sanitized_core.c), so that no engine pays for sanitizers on every case. */
#ifndef SHARKFUZZ_SUBJECT_SANITIZED_CORE_H
#define SHARKFUZZ_SUBJECT_SANITIZED_CORE_H

#include "subject/solvers.h"

/* Gives the subject its `sanitize`, unless it is a planted mistake. `path` is that of the helper,
 * or NULL. Returns false, with the cause, if the helper is absent or does not start. */
bool attach_sanitized_core(struct solver_subject *solvers, const char *path, struct error *error);

#define SANITIZED_CORE "sanitized-core"

#endif

/* Runs a case again in helpers that are built with sanitizers: the core with ASan and UBSan, which
 * also gives its coverage; and the core or a C target with MemorySanitizer. */
#ifndef SHARKFUZZ_GAMES_SANITIZED_CORE_H
#define SHARKFUZZ_GAMES_SANITIZED_CORE_H

#include "games/solvers.h"

/* Gives the solvers those that start. `notes`, which may be NULL, gets why any does not. */
void attach_sanitizers(struct solver_subject *solvers, struct strings *notes);

#endif

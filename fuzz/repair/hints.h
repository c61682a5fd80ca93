/* What a failure and the right answers say about which edits to offer. */
#ifndef SHARKFUZZ_REPAIR_HINTS_H
#define SHARKFUZZ_REPAIR_HINTS_H

#include "mutation/edits.h"
#include "repair/pool.h"
#include "search/triage/finding.h"

void give_hints(struct edits *edits, const struct finding *finding, const struct pool *pool);

#endif

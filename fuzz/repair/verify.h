/* What an edit must pass to be called a fix. */
#ifndef SHARKFUZZ_REPAIR_VERIFY_H
#define SHARKFUZZ_REPAIR_VERIFY_H

#include "mutation/mutants.h"
#include "repair/pool.h"
#include "repair/repair.h"
#include "search/ledger.h"

/* Builds the text as the original was built, which must give no more warnings. Then it runs the
 * pool, the known cases, and a fresh campaign up to the largest sizes: under sanitizers, within the
 * limits, and not far slower than the original. A case that fails joins the pool. The
 * ledger's first entry is of that, and each bystander has another. */
void verify(const struct repair_plan *repair, const char *text, struct pool *pool,
            struct stream_plan stream, double deadline, struct ledger *ledger);

#endif

/* What an edit must pass to be called a fix. */
#ifndef SHARKFUZZ_REPAIR_VERIFY_H
#define SHARKFUZZ_REPAIR_VERIFY_H

#include "mutation/mutants.h"
#include "repair/pool.h"

/* Builds the text as the original was built, which must give no more warnings. Then it runs the
 * pool, the known cases, and a fresh campaign up to the largest sizes: under sanitizers, within the
 * limits, and not far slower than the original. Returns how many cases passed; or 0 if one failed,
 * which then joins the pool, or if they could not all run by the deadline. */
uint64_t verify(const struct mutant_setup *setup, const char *text, struct pool *pool,
                const struct case_list *known, struct stream_plan stream, double deadline);

#endif

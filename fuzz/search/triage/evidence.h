/* Which features go with a failure: those that all failing cases share and passing ones lack. */
#ifndef SHARKFUZZ_SEARCH_TRIAGE_EVIDENCE_H
#define SHARKFUZZ_SEARCH_TRIAGE_EVIDENCE_H

#include "search/domain.h"

/* Zero is no evidence yet. */
struct evidence {
    feature_set shared;
    unsigned failures, passes;
    unsigned passes_with[MAX_FEATURES];
};

void evidence_add(struct evidence *evidence, feature_set seen, bool failed);

/* Up to `most` shared features that under half of the passing cases have, rarest first. */
feature_set evidence_suspects(const struct evidence *evidence, int most);

#endif

#include "search/triage/evidence.h"

void evidence_add(struct evidence *evidence, feature_set seen, bool failed) {
    if (failed) {
        evidence->shared = evidence->failures++ ? evidence->shared & seen : seen;
        return;
    }
    evidence->passes++;
    for (; seen; seen &= seen - 1)
        evidence->passes_with[__builtin_ctzll(seen)]++;
}

feature_set evidence_suspects(const struct evidence *evidence, int most) {
    feature_set suspects = 0;
    for (; most > 0; most--) {
        feature_set rarest = 0;
        unsigned fewest = (evidence->passes + 1) / 2;
        for (feature_set left = evidence->shared & ~suspects; left; left &= left - 1) {
            const int feature = __builtin_ctzll(left);
            if (evidence->passes_with[feature] < fewest) {
                fewest = evidence->passes_with[feature];
                rarest = FEATURE(feature);
            }
        }
        suspects |= rarest;
    }
    return suspects;
}

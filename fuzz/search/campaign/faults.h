/* The faults that a campaign has met, and what it does about their repeats. */
#ifndef SHARKFUZZ_SEARCH_CAMPAIGN_FAULTS_H
#define SHARKFUZZ_SEARCH_CAMPAIGN_FAULTS_H

#include "search/subject.h"

enum { MAX_FAULTS_MET = 32 };

/* Zero is none. */
struct faults_met {
    struct fault_met {
        uint64_t signature, repeats;
        unsigned mode_past;
        struct code_path paths; /* of all of its failures */
    } items[MAX_FAULTS_MET];
    size_t count;
};

enum novelty {
    FAILURE_NEW,
    FAILURE_WORTH_A_LOOK, /* it has a known signature, but another fault may be behind it */
    FAILURE_REPEATED
};

/* Ask once for each failure. A fault that keeps coming adds its `mode_past` to `overlooked`. */
enum novelty weigh_failure(struct faults_met *faults, const struct outcome *outcome,
                           unsigned *overlooked);

void add_fault(struct faults_met *faults, const struct outcome *outcome);

#endif

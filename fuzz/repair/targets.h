/* Finds the line and the fix behind a C target's finding, by making a solution of one unit at a
 * time, with the others linked in. */
#ifndef SHARKFUZZ_REPAIR_TARGETS_H
#define SHARKFUZZ_REPAIR_TARGETS_H

#include "repair/repair.h"
#include "run/languages/native/hosts.h"

/* For a target in this host. The corpus has inputs of the others, which a fix must not break. */
void explain_target(struct host_plan *host, uint64_t seed, double seconds, const char *corpus,
                    struct finding *finding, struct strings *notes);

#endif

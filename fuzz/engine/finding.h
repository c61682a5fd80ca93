/* A failure, ready to be saved and reported. */
#ifndef SHARKFUZZ_FINDING_H
#define SHARKFUZZ_FINDING_H

#include "engine/worker.h"

/* It owns its strings, each of which may be NULL. */
struct finding {
    const struct problem *problem;
    const char *subject;
    struct trial trial;
    bool has_seed;
    uint64_t seed;
    uint64_t mistakes;      /* a bit for each one named; no answer tells them apart */
    struct variant mistake; /* the first of them */
    feature_set situations; /* what the failing cases share, if no mistake is named */
    char *path, *save_error;
    char *reproduce, *trace; /* shell commands */
};

struct findings {
    struct finding *items;
    size_t count;
};

/* The result is valid until the next one is added. */
struct finding *findings_add(struct findings *findings, const struct subject *subject,
                             const struct trial *failure);
void findings_free(struct findings *findings);

/* Stores it among the regressions under `root`, and sets `path` or `save_error`. */
void finding_save(struct finding *finding, const char *root);

#endif

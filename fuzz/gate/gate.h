/* Judges stored cases. While its fault is there, a finding fails or is refused: it passes only if
 * the very case that was stored has run, with all that it needs, and was compared. */
#ifndef SHARKFUZZ_GATE_GATE_H
#define SHARKFUZZ_GATE_GATE_H

#include "gate/replayer.h"
#include "search/ledger.h"

struct gate {
    struct replayer replayer;
    struct ledger *ledger;
    bool updates; /* a finding that no longer fits is brought up to date, or else retired */
    /* The command that does so for one file. The caller frees it. */
    char *(*update_command)(const char *path, const void *context);
    /* Gets each failure, as the entry's finding. */
    void (*on_failure)(const struct gate *gate, struct entry *entry, const struct trial *failure);
    const void *context;
};

/* Enters the file in the ledger, once for each subject that it is a finding of, and judges it. */
void gate_file(struct gate *gate, const char *path, bool is_named);

/* fit.c: runs a stored case, and fills in the entry's demand and tally. The trial has the verdict,
 * and the case as it is stored. The caller frees that. */
enum fit try_stored(struct replayer *replayer, const struct stored *stored, struct entry *entry,
                    struct trial *trial, struct error *error);

/* Whether the run made the comparison that the finding failed: another one's pass says nothing. */
bool was_watched(const struct stored *stored, const struct outcome *outcome, struct error *why_not);

/* update.c: settles the entry by bringing its finding up to date, or else by retiring it. Returns
 * the new path, which the caller frees; or NULL. */
char *update_finding(struct gate *gate, const char *path, struct entry *entry);

#endif

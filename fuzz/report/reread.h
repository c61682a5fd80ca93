/* Reads back what another run of this program has reported of C targets, as JSON. */
#ifndef SHARKFUZZ_REPORT_REREAD_H
#define SHARKFUZZ_REPORT_REREAD_H

#include "base/json.h"
#include "search/ledger.h"

/* Ends the entry as `reported` ended, with those of `findings` that are of its file. */
void reread_entry(const json_t *reported, const json_t *findings, struct entry *entry);

#endif

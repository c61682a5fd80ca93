/* The views of a ledger. */
#ifndef SHARKFUZZ_REPORT_LEDGER_H
#define SHARKFUZZ_REPORT_LEDGER_H

#include "base/json.h"
#include "search/ledger.h"

/* Says on standard error what was skipped, and adds a note for what was left out. */
void tell_omissions(struct ledger *ledger);

/* Has the keys "ledger", "findings", "errors" and "notes". */
json_t *ledger_json(const struct ledger *ledger);

/* Such as "5 different inputs compared; dropped: 2 failed an sf_assume". The caller frees it. */
char *describe_evidence(const struct tally *tally);

/* junit.c: XML, as CI services read it. */
bool write_junit(const struct ledger *ledger, const char *name, const char *path,
                 struct error *error);

#endif

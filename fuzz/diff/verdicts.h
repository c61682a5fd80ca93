/* Each changed function as an entry of the ledger. It passes only if a target that compared enough
 * ran its changed lines. This is for the targets' own program, or where there are none. */
#ifndef SHARKFUZZ_DIFF_VERDICTS_H
#define SHARKFUZZ_DIFF_VERDICTS_H

#include "base/json.h"
#include "search/ledger.h"

/* Set the first two. */
struct verdicts {
    const json_t *plan; /* see plan.h */
    struct ledger *ledger;
    size_t first_entry;
};

void owe_changes(struct verdicts *verdicts);

/* Has the cases count their runs of the changed lines, in a file of that folder. */
bool watch_changes(const struct verdicts *verdicts, const char *folder, struct error *error);

/* Makes its suspects the changed lines that it runs, and that the fewest agreeing cases do. */
void name_changed_lines(const struct verdicts *verdicts, struct finding *finding);

/* Once the targets' entries are settled. Returns the list that a report has as "changes". */
json_t *settle_changes(const struct verdicts *verdicts);

#endif

/* What a command owes, and how each part of that ended. The exit status comes from here alone, and
 * the terminal, JSON and JUnit are views of it.
 *
 * A command enters what it owes before it runs it. An entry starts as skipped, and passes only once
 * it is settled with enough evidence. A skip is never taken back, and a finding only
 * while it is being decided whose fault it shows. */
#ifndef SHARKFUZZ_SEARCH_LEDGER_H
#define SHARKFUZZ_SEARCH_LEDGER_H

#include "search/campaign/campaign.h"
#include "search/triage/finding.h"

enum standing { STANDING_SKIPPED, STANDING_PASSED, STANDING_FAILED, STANDING_LEFT_OUT, STANDINGS };

/* The evidence that a pass takes. */
enum demand {
    DEMAND_COMPARISON,
    DEMAND_FLOOR,            /* the user has left it to us how long to search */
    DEMAND_MANY_COMPARISONS, /* a fix was picked for passing the few inputs at hand */
    DEMAND_AGREEMENT,        /* a stored finding is mended also where the right answer is blank */
    DEMAND_OUTPUT,           /* there are no answers, so crashes and limits are looked for */
    DEMAND_ENDING,           /* a stored crash or overrun is mended once the run ends well */
    DEMAND_NOTHING           /* work that judges no code, such as copying a file */
};

struct entry {
    char *group, *name;
    enum demand demand;
    struct tally tally;
    struct findings findings;
    /* The calls below set these. */
    char *complaint, *excuse;
    bool is_settled, is_left_out;
};

/* Zero is an empty one. */
struct ledger {
    struct entry **entries;
    size_t count;
    struct strings notes;
    bool bisects; /* so that what could not be judged is neither good nor bad */
};

/* The entry lasts as long as the ledger. */
struct entry *ledger_owe(struct ledger *ledger, const char *group, const char *name);

/* For an entry that was made before its problem was known. */
void entry_set_group(struct entry *entry, const char *group);

/* Enters work that judges no code. It is done, unless there is a `trouble`. */
void ledger_record(struct ledger *ledger, const char *group, const char *name, const char *trouble);

/* Whether its cases keep coming round to the same few inputs, as those of a generator with few may.
 */
bool has_come_round(const struct tally *tally);

/* Whether about a hundred different inputs were compared, or all that there are. */
bool meets_floor(const struct tally *tally);

/* Whether the entry's tally meets its demand. Settling it makes that its standing. */
bool has_evidence(const struct entry *entry);
void entry_settle(struct entry *entry);

/* For a failure that has no finding of its own. */
PRINTF_LIKE(2) void entry_fail(struct entry *entry, const char *format, ...);

/* The first reason stays. It must name what it speaks of. */
PRINTF_LIKE(2) void entry_skip(struct entry *entry, const char *format, ...);

/* For what the user has left out, or this processor cannot run: it is listed, but not owed. */
PRINTF_LIKE(2) void entry_leave_out(struct entry *entry, const char *format, ...);

enum standing standing_of(const struct entry *entry);

/* Why it failed with no finding, was left out, or did not run in full; or NULL. */
const char *reason_of(const struct entry *entry);

/* Why some or all of it did not run, whether or not it also failed; or NULL. */
const char *trouble_of(const struct entry *entry);

/* That of the first entry that has any; or NULL. */
const char *first_trouble(const struct ledger *ledger);

/* As JSON has them. */
const char *standing_name(enum standing standing);
const char *drop_key(enum drop drop);

/* Such as "reached no comparison". */
const char *drop_phrase(enum drop drop);

/* Such as "3 failed an sf_assume, 1 reached no comparison". The caller frees it. */
char *describe_drops(const struct tally *tally);

size_t ledger_count(const struct ledger *ledger, enum standing standing);

bool has_passed(const struct ledger *ledger);

/* 1 if something failed; or else 2 if something was skipped, or nothing passed; or else 0. */
int ledger_status(const struct ledger *ledger);

void ledger_free(struct ledger *ledger);

#endif

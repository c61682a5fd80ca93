#include "search/ledger.h"

#include <glib.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

enum { STATUS_PASSED = 0, STATUS_FAILED = 1, STATUS_UNTESTABLE = 125 /* to git bisect */ };

/* With fewer than one in so many inputs compared, the rest may hide anything; unless even so there
 * were plenty. */
enum { LEAST_SHARE = 50, PLENTY = 10000 };

/* Fewer will do only if so many cases came round to the same inputs that there are no others. */
enum { MANY_INPUTS = 10, FLOOR = 100 };

static const struct {
    const char *key, *phrase;
} DROP_NAMES[DROPS] = {
    [DROP_ASSUMED_AWAY] = {"assumed_away", "failed an sf_assume"},
    [DROP_EMPTY_RANGE] = {"empty_range", "drew from an empty range"},
    [DROP_TOO_LARGE] = {"too_large", "drew more than a case can hold"},
    [DROP_NO_COMPARISON] = {"no_comparison", "reached no comparison"},
    [DROP_RULED_OUT] = {"ruled_out", "had the reference's answer refused by the checker"},
    [DROP_OLD_FAILS] = {"old_fails", "made the old revision crash or meet undefined behaviour"},
    [DROP_MENDED] = {"mended", "showed a fault that only the old revision has"},
    [DROP_TOO_LONG] = {"too_long", "took the old revision too long or too much memory"},
    [DROP_UNSTEADY] = {"unsteady", "gave the old revision other values when run again"},
    [DROP_UNJUDGED] = {"unjudged", "could not be judged"},
    [DROP_NO_ANSWER] = {"no_answer", "had no stored answer, and got none from a reference"},
    [DROP_SILENT] = {"silent", "made the program print nothing"},
    [DROP_PASSED_OVER] = {"passed_over", "were not worth the time that the mutants take"},
    [DROP_BLANK] = {"blank", "had a blank answer, and made the program print nothing"}};

const char *drop_phrase(enum drop drop) {
    return DROP_NAMES[drop].phrase;
}

const char *standing_name(enum standing standing) {
    static const char *const names[STANDINGS] = {[STANDING_SKIPPED] = "skipped",
                                                 [STANDING_PASSED] = "passed",
                                                 [STANDING_FAILED] = "failed",
                                                 [STANDING_LEFT_OUT] = "left-out"};
    return names[standing];
}

const char *drop_key(enum drop drop) {
    return DROP_NAMES[drop].key;
}

char *describe_drops(const struct tally *tally) {
    AUTO_BUFFER text = {0};
    for (enum drop drop = DROP_NONE + 1; drop < DROPS; drop++)
        if (tally->dropped[drop] > 0)
            buffer_format(&text, "%s%" PRIu64 " %s", text.length ? ", " : "", tally->dropped[drop],
                          DROP_NAMES[drop].phrase);
    return g_strdup(buffer_text(&text));
}

struct entry *ledger_owe(struct ledger *ledger, const char *group, const char *name) {
    struct entry *entry = allocate(sizeof *entry);
    entry->group = g_strdup(group);
    entry->name = g_strdup(name);
    ledger->entries = grow(ledger->entries, ledger->count, sizeof(void *));
    return ledger->entries[ledger->count++] = entry;
}

void entry_set_group(struct entry *entry, const char *group) {
    free(entry->group);
    entry->group = g_strdup(group);
}

void ledger_record(struct ledger *ledger, const char *group, const char *name,
                   const char *trouble) {
    struct entry *entry = ledger_owe(ledger, group, name);
    entry->demand = DEMAND_NOTHING;
    if (trouble)
        entry_skip(entry, "%s", trouble);
    entry_settle(entry);
}

static uint64_t count_drops(const struct tally *tally, enum drop first, enum drop last) {
    uint64_t count = 0;
    for (enum drop drop = first; drop <= last; drop++)
        count += tally->dropped[drop];
    return count;
}

bool has_come_round(const struct tally *tally) {
    enum { ROUNDS = 30 };
    return tally->cases >= FLOOR && tally->cases >= ROUNDS * tally->compared &&
           count_drops(tally, DROP_NONE, DROP_NO_ANSWER) == 0;
}

bool meets_floor(const struct tally *tally) {
    return tally->compared + tally->dropped[DROP_BLANK] >= FLOOR || tally->is_exhausted ||
           (tally->compared >= MANY_INPUTS && has_come_round(tally));
}

static const char *why_below_floor(const struct tally *tally) {
    if (has_come_round(tally))
        return "too few inputs were compared, since the same few were made again and again. If "
               "there are no others, give --time or a --format";
    if (tally->oracle_seconds > max_double(tally->run_seconds, tally->other_seconds))
        return "too few inputs were compared, since the reference is slow";
    return tally->run_seconds > tally->other_seconds
               ? "too few inputs were compared, since it is slow"
               : "too few inputs were compared, since new ones are slow to make";
}

static bool has_many_comparisons(const struct tally *tally) {
    return tally->compared >= MANY_INPUTS || tally->is_exhausted || has_come_round(tally);
}

/* Why the lack of a failure is no pass, or NULL. */
static const char *shortfall_of(const struct tally *tally, enum demand demand) {
    const uint64_t untested = count_drops(tally, DROP_NONE, DROP_UNJUDGED);
    if (demand == DEMAND_NOTHING)
        return NULL;
    if (tally->cases == 0)
        return "no case was run";
    if (tally->required_left > 0)
        return "not every given or stored input was run";
    if (*tally->unanswered)
        return "a given input has no stored answer, nor one from a reference in time";
    if (demand == DEMAND_ENDING)
        return untested > tally->dropped[DROP_NO_COMPARISON] ? "it did not run to its end" : NULL;
    if (demand == DEMAND_OUTPUT)
        return tally->compared + tally->dropped[DROP_NO_ANSWER] > 0
                   ? NULL
                   : "it printed nothing, so its code may never have run";
    if (demand == DEMAND_AGREEMENT && tally->dropped[DROP_BLANK] > 0)
        return NULL;
    if (tally->compared == 0)
        return "nothing was compared";
    if (tally->compared < PLENTY && LEAST_SHARE * tally->compared < tally->compared + untested)
        return "nearly every input was dropped";
    if (demand == DEMAND_FLOOR)
        return meets_floor(tally) ? NULL : why_below_floor(tally);
    return demand == DEMAND_MANY_COMPARISONS && !has_many_comparisons(tally)
               ? "too few inputs were compared"
               : NULL;
}

bool has_evidence(const struct entry *entry) {
    return !shortfall_of(&entry->tally, entry->demand);
}

static bool has_failed(const struct entry *entry) {
    return entry->findings.count > 0 || entry->complaint;
}

void entry_settle(struct entry *entry) {
    const struct tally *tally = &entry->tally;
    const char *shortfall = has_failed(entry) ? NULL : shortfall_of(tally, entry->demand);
    g_autofree char *drops = shortfall ? describe_drops(tally) : NULL;
    entry->is_settled = true;
    if (*tally->trouble)
        entry_skip(entry, "%s: %s", entry->name, tally->trouble);
    else if (shortfall && *tally->unanswered)
        entry_skip(entry, "%s: %s: %s", entry->name, shortfall, tally->unanswered);
    else if (shortfall && (*drops || tally->compared > 0))
        entry_skip(entry, "%s: %s (%" PRIu64 " compared%s%s)", entry->name, shortfall,
                   tally->compared, *drops ? ", " : "", drops);
    else if (shortfall)
        entry_skip(entry, "%s: %s", entry->name, shortfall);
}

#define KEEP_FIRST(text, format)                                                                   \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        (text) = (text) ? (text) : g_strdup_vprintf(format, arguments);                            \
        va_end(arguments);                                                                         \
    } while (false)

void entry_fail(struct entry *entry, const char *format, ...) {
    KEEP_FIRST(entry->complaint, format);
}

void entry_skip(struct entry *entry, const char *format, ...) {
    KEEP_FIRST(entry->excuse, format);
}

void entry_leave_out(struct entry *entry, const char *format, ...) {
    entry->is_left_out |= !entry->excuse;
    KEEP_FIRST(entry->excuse, format);
}

enum standing standing_of(const struct entry *entry) {
    if (has_failed(entry))
        return STANDING_FAILED;
    if (entry->is_left_out)
        return STANDING_LEFT_OUT;
    return entry->is_settled && !entry->excuse ? STANDING_PASSED : STANDING_SKIPPED;
}

const char *trouble_of(const struct entry *entry) {
    if (entry->excuse)
        return entry->is_left_out ? NULL : entry->excuse;
    return standing_of(entry) == STANDING_SKIPPED ? "it was not run" : NULL;
}

const char *first_trouble(const struct ledger *ledger) {
    for (size_t i = 0; i < ledger->count; i++)
        if (trouble_of(ledger->entries[i]))
            return trouble_of(ledger->entries[i]);
    return NULL;
}

const char *reason_of(const struct entry *entry) {
    if (entry->complaint)
        return entry->complaint;
    return entry->is_left_out ? entry->excuse : trouble_of(entry);
}

size_t ledger_count(const struct ledger *ledger, enum standing standing) {
    size_t count = 0;
    for (size_t i = 0; i < ledger->count; i++)
        count += standing_of(ledger->entries[i]) == standing;
    return count;
}

int ledger_status(const struct ledger *ledger) {
    if (ledger_count(ledger, STANDING_FAILED) > 0)
        return STATUS_FAILED;
    if (ledger_count(ledger, STANDING_SKIPPED) > 0 || ledger_count(ledger, STANDING_PASSED) == 0)
        return ledger->bisects ? STATUS_UNTESTABLE : EXIT_TROUBLE;
    return STATUS_PASSED;
}

bool has_passed(const struct ledger *ledger) {
    return ledger_status(ledger) == STATUS_PASSED;
}

void ledger_free(struct ledger *ledger) {
    for (size_t i = 0; i < ledger->count; i++) {
        g_autofree struct entry *entry = ledger->entries[i];
        findings_free(&entry->findings);
        free(entry->group);
        free(entry->name);
        free(entry->complaint);
        free(entry->excuse);
    }
    free(ledger->entries);
    strings_free(&ledger->notes);
    *ledger = (struct ledger){0};
}

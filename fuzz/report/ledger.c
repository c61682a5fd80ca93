#include "report/ledger.h"

#include <glib.h>
#include <inttypes.h>

#include "base/terminal.h"
#include "report/findings.h"

static struct strings troubles_of(const struct ledger *ledger) {
    struct strings troubles = {0};
    for (size_t i = 0; i < ledger->count; i++) {
        const struct entry *entry = ledger->entries[i];
        if (entry->excuse && trouble_of(entry) && !strings_contain(&troubles, entry->excuse))
            strings_add(&troubles, entry->excuse);
        else if (!entry->excuse && trouble_of(entry))
            strings_format(&troubles, "%s: %s", entry->name, trouble_of(entry));
    }
    if (troubles.count == 0 && ledger_count(ledger, STANDING_LEFT_OUT) == ledger->count)
        strings_add(&troubles, "there was nothing to run");
    return troubles;
}

void tell_omissions(struct ledger *ledger) {
    AUTO_STRINGS troubles = troubles_of(ledger);
    for (size_t i = 0; i < ledger->count; i++)
        if (standing_of(ledger->entries[i]) == STANDING_LEFT_OUT)
            add_note(&ledger->notes, "%s", reason_of(ledger->entries[i]));
    for (size_t i = 0; i < troubles.count; i++)
        tell("sharkfuzz: %s", troubles.items[i]);
}

char *describe_evidence(const struct tally *tally) {
    g_autofree char *drops = describe_drops(tally);
    const char *extent = tally->has_lost_count ? "at least " : "";
    return format_text("%s%" PRIu64 " %sinput%s compared%s%s",
                       tally->is_exhausted ? "all " : extent, tally->compared,
                       tally->is_exhausted ? "" : "different ", tally->compared == 1 ? "" : "s",
                       *drops ? "; dropped: " : "", drops);
}

static json_t *entry_json(const struct entry *entry) {
    const struct tally *tally = &entry->tally;
    json_t *dropped = json_object();
    for (enum drop drop = DROP_NONE + 1; drop < DROPS; drop++)
        if (tally->dropped[drop] > 0)
            json_object_set_new(dropped, drop_key(drop),
                                json_integer((json_int_t)tally->dropped[drop]));
    return json_pack("{so so ss so sI sI sb so}", "group", json_text(entry->group), "name",
                     json_text(entry->name), "standing", standing_name(standing_of(entry)),
                     "reason", json_text(reason_of(entry)), "cases", (json_int_t)tally->cases,
                     "compared", (json_int_t)tally->compared, "exhausted", tally->is_exhausted,
                     "dropped", dropped);
}

json_t *ledger_json(const struct ledger *ledger) {
    AUTO_STRINGS troubles = troubles_of(ledger);
    json_t *entries = json_array();
    json_t *findings = json_array();
    for (size_t i = 0; i < ledger->count; i++) {
        const struct entry *entry = ledger->entries[i];
        json_array_append_new(entries, entry_json(entry));
        for (size_t number = 0; number < entry->findings.count; number++)
            json_array_append_new(findings, finding_json(&entry->findings.items[number]));
    }
    return json_pack("{so so so so}", "findings", findings, "errors", strings_json(&troubles),
                     "notes", strings_json(&ledger->notes), "ledger", entries);
}

/* A ledger as JUnit XML: a test for each entry, or for each of its findings. */
#include <glib.h>

#include "base/escape.h"
#include "base/files.h"
#include "report/findings.h"
#include "report/ledger.h"

struct suite {
    struct buffer cases;
    int tests, failures, errors, skipped;
    double seconds;
};

static void add_attribute(struct buffer *xml, const char *name, const char *value) {
    buffer_format(xml, " %s=\"", name);
    add_markup_text(xml, value);
    buffer_add_char(xml, '"');
}

static void add_result(struct buffer *xml, const char *tag, const char *type, const char *message,
                       const char *text) {
    buffer_format(xml, "<%s", tag);
    if (type)
        add_attribute(xml, "type", type);
    add_attribute(xml, "message", message);
    buffer_add_char(xml, '>');
    add_markup_text(xml, text);
    buffer_format(xml, "</%s>", tag);
}

static void add_finding(struct buffer *xml, const struct finding *finding) {
    const struct answers *answers = &finding->trial.outcome.answers;
    const char *kind = verdict_name(finding->trial.outcome.verdict);
    g_autofree char *text = finding_text(finding);
    g_autofree char *message = format_text("%s: expected %s, got %s", kind,
                                           answers->has_expected ? answers->expected : "an answer",
                                           *answers->actual ? answers->actual : "no answer");
    add_result(xml, "failure", kind, message, text);
}

/* `finding` may be NULL. */
static void add_test(struct suite *suite, const struct entry *entry,
                     const struct finding *finding) {
    const enum standing standing = standing_of(entry);
    const char *reason = reason_of(entry);
    const bool is_first = finding == entry->findings.items || !finding;
    const double seconds = is_first ? entry->tally.seconds : 0;
    g_autofree char *evidence = describe_evidence(&entry->tally);
    g_autofree char *name =
        is_first ? g_strdup(entry->name)
                 : format_text("%s: %s", entry->name, verdict_name(finding->trial.outcome.verdict));
    struct buffer *xml = &suite->cases;
    suite->tests++;
    suite->failures += standing == STANDING_FAILED;
    suite->errors += standing == STANDING_SKIPPED;
    suite->skipped += standing == STANDING_LEFT_OUT;
    suite->seconds += seconds;

    buffer_add_text(xml, "    <testcase");
    add_attribute(xml, "classname", entry->group);
    add_attribute(xml, "name", name);
    buffer_format(xml, " time=\"%.3f\">", seconds);
    if (finding)
        add_finding(xml, finding);
    else if (standing == STANDING_FAILED)
        add_result(xml, "failure", "unexpected", reason, reason);
    else if (standing == STANDING_SKIPPED)
        add_result(xml, "error", "not-run", reason, reason);
    else if (standing == STANDING_LEFT_OUT)
        add_result(xml, "skipped", NULL, reason, "");
    if (entry->tally.cases > 0)
        buffer_format(xml, "<system-out>%s</system-out>", evidence);
    buffer_add_text(xml, "</testcase>\n");
}

bool write_junit(const struct ledger *ledger, const char *name, const char *path,
                 struct error *error) {
    struct suite suite = {0};
    AUTO_BUFFER xml = {0};
    for (size_t i = 0; i < ledger->count; i++) {
        const struct entry *entry = ledger->entries[i];
        if (entry->findings.count == 0)
            add_test(&suite, entry, NULL);
        for (size_t number = 0; number < entry->findings.count; number++)
            add_test(&suite, entry, &entry->findings.items[number]);
    }
    g_autofree char *counts =
        format_text("tests=\"%d\" failures=\"%d\" errors=\"%d\" skipped=\"%d\" time=\"%.3f\"",
                    suite.tests, suite.failures, suite.errors, suite.skipped, suite.seconds);
    buffer_format(&xml,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n"
                  "  <testsuite name=\"sharkfuzz %s\" %s>\n%s  </testsuite>\n</testsuites>\n",
                  counts, name, counts, buffer_text(&suite.cases));
    buffer_free(&suite.cases);
    return write_report(path, &xml, error);
}

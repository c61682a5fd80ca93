#include "report/junit.h"

#include <stdlib.h>

#include "base/escape.h"
#include "base/files.h"
#include "report/findings.h"

static void add_attribute(struct buffer *xml, const char *name, const char *value) {
    buffer_format(xml, " %s=\"", name);
    add_markup_text(xml, value);
    buffer_add_char(xml, '"');
}

static void add_problem(struct buffer *xml, const char *tag, const char *type, const char *message,
                        const char *text) {
    buffer_format(xml, "<%s", tag);
    add_attribute(xml, "type", type);
    add_attribute(xml, "message", message);
    buffer_add_char(xml, '>');
    add_markup_text(xml, text);
    buffer_format(xml, "</%s>", tag);
}

void junit_add(struct junit *suite, struct junit_test test) {
    struct buffer *xml = &suite->cases;
    suite->tests++;
    suite->seconds += test.seconds;
    buffer_add_text(xml, "    <testcase");
    add_attribute(xml, "classname", test.group);
    add_attribute(xml, "name", test.name);
    buffer_format(xml, " time=\"%.3f\">", test.seconds);
    if (test.failure) {
        const struct outcome *outcome = &test.failure->trial.outcome;
        const char *kind = verdict_name(outcome->verdict);
        char *message =
            format_text("%s: expected %s, got %s", kind,
                        outcome->answers.has_expected ? outcome->answers.expected : "an answer",
                        *outcome->answers.actual ? outcome->answers.actual : "no answer");
        char *text = finding_text(test.failure);
        add_problem(xml, "failure", kind, message, text);
        suite->failures++;
        free(message);
        free(text);
    } else if (test.complaint) {
        add_problem(xml, "failure", "unexpected", test.complaint, test.complaint);
        suite->failures++;
    } else if (test.error) {
        add_problem(xml, "error", "not-run", test.error, test.error);
        suite->errors++;
    }
    buffer_add_text(xml, "</testcase>\n");
}

bool junit_finish(struct junit *suite, const char *name, const char *path, struct error *error) {
    char *counts = format_text("tests=\"%d\" failures=\"%d\" errors=\"%d\" time=\"%.3f\"",
                               suite->tests, suite->failures, suite->errors, suite->seconds);
    AUTO_BUFFER xml = {0};
    buffer_format(&xml,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n"
                  "  <testsuite name=\"%s\" %s>\n%s  </testsuite>\n</testsuites>\n",
                  counts, name, counts, buffer_text(&suite->cases));
    const bool written = !path || write_report(path, &xml, error);
    free(counts);
    buffer_free(&suite->cases);
    return written;
}

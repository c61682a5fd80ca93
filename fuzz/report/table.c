#include "report/table.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/files.h"
#include "base/terminal.h"
#include "games/triage.h"
#include "report/findings.h"

enum { COLUMNS = 6 };

static const char *verdict_of(const struct submission *submission) {
    const struct finding *finding = last_finding(&submission->entry->findings);
    if (submission->entry->is_left_out)
        return "left-out";
    if (submission->is_tied)
        return "tie";
    if (finding)
        return verdict_name(finding->trial.outcome.verdict);
    if (submission->failed_test && can_go_on(submission))
        return verdict_name(submission->verdict_on_tests);
    if (!submission->is_built)
        return "not-built";
    const struct entry *entry = submission->entry;
    const bool has_passed_tests =
        submission->listing && has_evidence(entry) && !*entry->tally.trouble;
    return trouble_of(entry) && !has_passed_tests ? "not-run" : "passed";
}

static char *mistake_of(const struct finding *finding) {
    if (finding && diagnosis_of(finding).mistakes.ids)
        return mistake_names(finding->problem, diagnosis_of(finding).mistakes);
    int line = 0;
    if (finding)
        line =
            finding->suspect_count ? finding->suspects[0].line : finding->trial.outcome.fault.line;
    return line ? format_text("line %d%s", line, finding->diff ? ", with a fix" : "")
                : format_text("-");
}

static const char *test_of(const struct submission *submission) {
    const struct problem *problem = submission->check->problem;
    return submission->failed_test ? case_path(problem, submission->failed_test) : NULL;
}

static const char *word_for_standing(const struct submission *submission) {
    const enum standing standing = standing_of(submission->entry);
    if (submission->breaks_a_rule)
        return "BREAKS A RULE";
    if (standing != STANDING_FAILED)
        return standing == STANDING_PASSED ? "as listed" : "not judged";
    if (is_accepted(submission))
        return submission->is_tied ? "TIE" : "SHOULD PASS";
    return submission->failed_test ? "OTHER VERDICT" : "PASSES THE TESTS";
}

static void add_listed_row(const struct submission *submission, struct strings *cells) {
    const struct finding *finding = last_finding(&submission->entry->findings);
    g_autofree char *name = relative_path(submission->check->parts.folder, name_of(submission));
    g_autofree char *test =
        test_of(submission) ? relative_path(submission->check->parts.folder, test_of(submission))
                            : g_strdup("-");
    g_autofree char *mistake = mistake_of(finding);
    STRINGS_ADD(cells, name + (has_prefix(name, "submissions/") ? strlen("submissions/") : 0),
                verdict_of(submission), word_for_standing(submission), mistake);
    strings_format(cells, "%" PRIu64, submission->entry->tally.compared);
    strings_add(cells, finding && finding->path ? finding->path : test);
}

static void add_row(const struct check *check, size_t index, struct strings *cells) {
    const struct finding *finding = last_finding(&check->submissions[index].entry->findings);
    g_autofree char *mistake = mistake_of(finding);
    AUTO_BUFFER others = {0};
    for (size_t other = 0; other < check->count; other++)
        if (other != index && check->fails_on[other * check->count + index])
            buffer_format(&others, "%s%zu", others.length ? " " : "", other + 1);
    strings_format(cells, "%zu %s", index + 1, check->submissions[index].request.source);
    STRINGS_ADD(cells, verdict_of(&check->submissions[index]), mistake);
    strings_format(cells, "%" PRIu64, check->submissions[index].entry->tally.compared);
    STRINGS_ADD(cells, others.length ? others.data : "-",
                !finding        ? "-"
                : finding->path ? finding->path
                                : case_preview(finding->problem, finding->trial.input).text);
}

static bool has_report(const struct submission *submission) {
    return submission->check->plan.reports && !submission->entry->is_left_out &&
           (!submission->listing || submission->entry->findings.count > 0);
}

static char *report_of(const struct submission *submission) {
    const struct entry *entry = submission->entry;
    struct buffer text = {0};
    for (size_t i = 0; i < entry->findings.count; i++) {
        g_autofree char *finding = finding_text(&entry->findings.items[i]);
        buffer_format(&text, "%s\n", finding);
    }
    if (reason_of(entry))
        buffer_format(&text, "%s\n", reason_of(entry));
    if (text.length == 0)
        buffer_format(&text, "%s: no failure found in %" PRIu64 " inputs.\n", name_of(submission),
                      entry->tally.compared);
    return text.data;
}

void write_reports(const struct check *check) {
    for (const struct submission *each = check->submissions;
         check->plan.reports && each < check->submissions + check->count; each++) {
        const struct finding *finding = last_finding(&each->entry->findings);
        g_autofree char *path = report_path(each, ".txt");
        g_autofree char *patch = report_path(each, ".patch");
        g_autofree char *text = has_report(each) ? report_of(each) : NULL;
        struct error error;
        /* Those of an earlier run speak of another text. */
        if (!finding || !finding->apply)
            remove(patch);
        if (!text)
            remove(path);
        else if (!write_file(path, text, WRITE_QUICKLY, &error))
            ledger_record(check->ledger, "reports", path, error.text);
    }
}

void print_table(const struct check *check) {
    AUTO_STRINGS cells = {0};
    int widths[COLUMNS] = {0};
    if (check->submissions->listing)
        STRINGS_ADD(&cells, "Submission", "Verdict", "Standing", "Mistake", "Compared", "Case");
    else
        STRINGS_ADD(&cells, "Solution", "Verdict", "Mistake", "Compared", "Also breaks", "Case");
    for (size_t i = 0; i < check->count; i++)
        if (check->submissions[i].listing)
            add_listed_row(&check->submissions[i], &cells);
        else
            add_row(check, i, &cells);
    for (size_t i = 0; i < cells.count; i++)
        widths[i % COLUMNS] =
            max_int(widths[i % COLUMNS], text_columns(cells.items[i], strlen(cells.items[i])));
    for (size_t row = 0; row < cells.count; row += COLUMNS) {
        AUTO_BUFFER line = {0};
        for (size_t i = 0; i < COLUMNS; i++) {
            const char *cell = cells.items[row + i];
            buffer_format(&line, "%s%*s", cell,
                          i + 1 < COLUMNS ? widths[i] + 2 - text_columns(cell, strlen(cell)) : 0,
                          "");
        }
        print_plainly(line.data);
    }
    bool has_any = false;
    for (const struct submission *each = check->submissions;
         each < check->submissions + check->count; each++) {
        g_autofree char *line = each->breaks_a_rule
                                    ? format_text("%s: %s", name_of(each), each->entry->complaint)
                                    : NULL;
        if (line)
            print_plainly(line);
        has_any |= has_report(each);
    }
    g_autofree char *pointer = format_text("Reports and patches are in %s.", check->plan.reports);
    if (has_any)
        print_plainly(pointer);
}

json_t *table_json(const struct check *check) {
    json_t *rows = json_array();
    for (const struct submission *submission = check->submissions;
         submission < check->submissions + check->count; submission++) {
        const struct finding *finding = last_finding(&submission->entry->findings);
        json_t *others = json_array();
        for (size_t other = 0; other < check->count; other++)
            if (check->fails_on[other * check->count + (size_t)(submission - check->submissions)])
                json_array_append_new(others, json_text(check->submissions[other].request.source));
        json_array_append_new(
            rows, json_pack("{so ss sI sI so so so}", "subject", json_text(name_of(submission)),
                            "verdict", verdict_of(submission), "cases",
                            (json_int_t)submission->entry->tally.cases, "compared",
                            (json_int_t)submission->entry->tally.compared, "path",
                            json_text(finding ? finding->path : NULL), "also_breaks", others,
                            "error", json_text(trouble_of(submission->entry))));
        if (submission->listing)
            json_object_update_new(json_array_get(rows, json_array_size(rows) - 1),
                                   json_pack("{so sb so}", "listed_as",
                                             json_text(submission->listing->label), "as_listed",
                                             standing_of(submission->entry) == STANDING_PASSED,
                                             "failed_test", json_text(test_of(submission))));
    }
    return rows;
}

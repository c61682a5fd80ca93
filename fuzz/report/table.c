#include "report/table.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/terminal.h"

enum { COLUMNS = 6 };

static const char *verdict_of(const struct submission *submission) {
    const struct finding *finding = last_finding(&submission->findings);
    if (finding)
        return verdict_name(finding->trial.outcome.verdict);
    if (submission->failed_test && !trouble_of(submission))
        return verdict_name(submission->verdict_on_tests);
    return *submission->error.text                                  ? "not-built"
           : *submission->tally.trouble || !submission->tally.cases ? "not-run"
                                                                    : "passed";
}

static char *mistake_of(const struct finding *finding) {
    if (finding && finding->diagnosis.mistakes.ids)
        return mistake_names(finding->problem, finding->diagnosis.mistakes);
    const int line = !finding                 ? 0
                     : finding->suspect_count ? finding->suspects[0].line
                                              : finding->trial.outcome.fault.line;
    return line ? format_text("line %d%s", line, finding->diff ? ", with a fix" : "")
                : format_text("-");
}

static const char *test_of(const struct submission *submission) {
    const struct problem *problem = submission->check->problem;
    return submission->failed_test ? problem->path_of(problem, submission->failed_test) : NULL;
}

static const char *standing_of(const struct submission *submission) {
    if (!submission->is_unexpected)
        return trouble_of(submission) ? "not judged" : "as listed";
    return is_accepted(submission)   ? "SHOULD PASS"
           : submission->failed_test ? "OTHER VERDICT"
                                     : "PASSES THE TESTS";
}

static void add_listed_row(const struct submission *submission, struct strings *cells) {
    const struct finding *finding = last_finding(&submission->findings);
    g_autofree char *name = relative_path(submission->check->parts.folder, name_of(submission));
    g_autofree char *test =
        test_of(submission) ? relative_path(submission->check->parts.folder, test_of(submission))
                            : g_strdup("-");
    g_autofree char *mistake = mistake_of(finding);
    STRINGS_ADD(cells, name + (has_prefix(name, "submissions/") ? strlen("submissions/") : 0),
                verdict_of(submission), standing_of(submission), mistake);
    strings_format(cells, "%" PRIu64, submission->tally.compared);
    strings_add(cells, finding && finding->path ? finding->path : test);
}

static void add_row(const struct check *check, size_t index, struct strings *cells) {
    const struct finding *finding = last_finding(&check->submissions[index].findings);
    char *mistake = mistake_of(finding);
    struct buffer others = {0};
    for (size_t other = 0; other < check->count; other++)
        if (other != index && check->fails_on[other * check->count + index])
            buffer_format(&others, "%s%zu", others.length ? " " : "", other + 1);
    strings_format(cells, "%zu %s", index + 1, check->submissions[index].request.source);
    STRINGS_ADD(cells, verdict_of(&check->submissions[index]), mistake);
    strings_format(cells, "%" PRIu64, check->submissions[index].tally.compared);
    STRINGS_ADD(cells, others.length ? others.data : "-",
                !finding        ? "-"
                : finding->path ? finding->path
                                : case_preview(finding->problem, finding->trial.input).text);
    buffer_free(&others);
    free(mistake);
}

void print_table(const struct check *check) {
    struct strings cells = {0};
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
        struct buffer line = {0};
        for (size_t i = 0; i < COLUMNS; i++) {
            const char *cell = cells.items[row + i];
            buffer_format(&line, "%s%*s", cell,
                          i + 1 < COLUMNS ? widths[i] + 2 - text_columns(cell, strlen(cell)) : 0,
                          "");
        }
        print_plainly(line.data);
        buffer_free(&line);
    }
    strings_free(&cells);
}

json_t *table_json(const struct check *check) {
    json_t *rows = json_array();
    for (const struct submission *submission = check->submissions;
         submission < check->submissions + check->count; submission++) {
        const struct finding *finding = last_finding(&submission->findings);
        json_t *others = json_array();
        for (size_t other = 0; other < check->count; other++)
            if (check->fails_on[other * check->count + (size_t)(submission - check->submissions)])
                json_array_append_new(others, json_text(check->submissions[other].request.source));
        json_array_append_new(
            rows, json_pack("{so ss sI sI so so so}", "subject", json_text(name_of(submission)),
                            "verdict", verdict_of(submission), "cases",
                            (json_int_t)submission->tally.cases, "compared",
                            (json_int_t)submission->tally.compared, "path",
                            json_text(finding ? finding->path : NULL), "also_breaks", others,
                            "error", json_text(trouble_of(submission))));
        if (submission->listing)
            json_object_update_new(json_array_get(rows, json_array_size(rows) - 1),
                                   json_pack("{so sb so}", "listed_as",
                                             json_text(submission->listing->label), "as_listed",
                                             !submission->is_unexpected && !trouble_of(submission),
                                             "failed_test", json_text(test_of(submission))));
    }
    return rows;
}

/* Findings for people. */
#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/files.h"
#include "base/terminal.h"
#include "check/cost.h"
#include "games/triage.h"
#include "report/findings.h"

enum {
    LABEL_COLUMNS = 11,
    MAX_ANSWER_LINES = 24,
    MAX_INPUT_BYTES = 13000,
    START_OF_INPUT_BYTES = 600
};

struct page {
    struct buffer text;
    bool is_for_terminal;
};

static const char *styled(const struct page *page, enum style which) {
    return page->is_for_terminal ? style(which) : "";
}

/* Keeps the text's own lines, so that commands and reports can be copied. */
static void add_verbatim(struct page *page, const char *label, const char *text) {
    while (text && *text) {
        const size_t length = strcspn(text, "\n");
        buffer_format(&page->text, "%s%-*s%s", styled(page, STYLE_BOLD), LABEL_COLUMNS, label,
                      styled(page, STYLE_PLAIN));
        add_printable(&page->text, text, length);
        buffer_add_char(&page->text, '\n');
        text += length + (text[length] == '\n');
        label = "";
    }
}

/* Takes over the text. */
static void add_prose(struct page *page, const char *label, char *text) {
    AUTO_STRINGS lines = {0};
    wrap_text(text, page->is_for_terminal ? terminal_columns() - LABEL_COLUMNS : 1000, &lines);
    for (size_t i = 0; i < lines.count; i++)
        add_verbatim(page, i ? "" : label, lines.items[i]);
    free(text);
}

/* The detail names the first difference, so an answer of many lines needs only its start. */
static void add_answer(struct page *page, const char *label, const char *text) {
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", MAX_ANSWER_LINES + 1);
    for (int i = 0; lines[i]; i++) {
        const char *line = *lines[i] ? lines[i] : "\n";
        add_verbatim(page, i ? "" : label, i == MAX_ANSWER_LINES ? "..." : line);
    }
}

static void add_diagnosis(struct page *page, const struct finding *finding) {
    const struct problem *problem = finding->problem;
    const struct diagnosis diagnosis = diagnosis_of(finding);
    const uint64_t named = diagnosis.alike ? diagnosis.alike : diagnosis.mistakes.ids;
    const char *label = "Mistake";
    for (uint64_t left = named; left; left &= left - 1, label = diagnosis.alike ? "or" : "and") {
        const struct mistake *mistake = &game_of(problem)->model->mistakes[__builtin_ctzll(left)];
        add_prose(page, label,
                  format_text("%s: the program %s.", mistake->name, mistake->explanation));
        add_prose(page, "Rule", format_text("%s", mistake->rule));
    }
    if (named & (named - 1))
        add_verbatim(page, "",
                     diagnosis.alike ? "No answer can tell these mistakes apart."
                                     : "Only together do these predict its answers.");
    if (diagnosis.was_tried && !named && !diagnosis.twin)
        add_prose(page, "Mistake",
                  format_text("No known mistake fits.%s",
                              diagnosis.situations
                                  ? " In every failing input, and in few passing ones:"
                                  : ""));
    for (feature_set left = diagnosis.situations; left; left &= left - 1)
        add_prose(
            page, "",
            format_text("- %s", problem->domain.features.items[__builtin_ctzll(left)].description));
}

static void add_input(struct page *page, const struct finding *finding) {
    AUTO_BUFFER text = case_text(finding->problem, finding->trial.input);
    const bool is_cut = text.length > MAX_INPUT_BYTES && finding->path;
    add_printable(&page->text, text.data, is_cut ? START_OF_INPUT_BYTES : text.length);
    if (is_cut)
        buffer_format(&page->text, " ...\n(%zu bytes in all: see the file)\n", text.length);
    buffer_add_text(&page->text, is_cut || has_suffix(text.data, "\n") ? "\n" : "\n\n");
}

static void add_finding(struct page *page, const struct finding *finding) {
    const struct outcome *outcome = &finding->trial.outcome;
    const struct answers *answers = &outcome->answers;
    char *title = format_text(" in %s on this %s input:\n\n",
                              *outcome->fault.solver ? outcome->fault.solver : finding->subject,
                              finding->problem->name);
    buffer_format(&page->text, "%s%s%s", styled(page, STYLE_BAD), verdict_name(outcome->verdict),
                  styled(page, STYLE_PLAIN));
    add_printable(&page->text, title, strlen(title));
    free(title);
    add_input(page, finding);
    if (answers->has_expected)
        add_answer(page, "Expected", *answers->expected ? answers->expected : "(nothing)");
    add_answer(page, "Actual", *answers->actual ? answers->actual : "(no answer)");
    add_answer(page, "Also", answers->other_actual);
    add_verbatim(page, "Detail", outcome->fault.detail);
    add_diagnosis(page, finding);
    if (outcome->divergence.is_known)
        add_prose(page, "Diverges", format_text("%s", outcome->divergence.text));
    if (finding->engine)
        add_prose(page, "First hit",
                  format_text("after %.1f s and %" PRIu64 " cases, by %s",
                              finding->first_hit_seconds, finding->first_hit_cases,
                              finding->engine->title));
    add_verbatim(page, "Needs", finding->needs);
    add_verbatim(page, "File", finding->path);
    add_verbatim(page, "Not saved", finding->save_error);
    add_verbatim(page, "Reproduce", finding->reproduce);
    add_verbatim(page, "Trace", finding->trace);
    if (finding->test && strlen(finding->test) < MAX_INPUT_BYTES)
        add_verbatim(page, "Test", finding->test);
    else if (finding->test)
        add_verbatim(page, "Test", "It is too long to show; --json has it.");
}

static void add_cost(struct page *page, const struct cost *cost) {
    struct buffer growth = {0};
    add_verbatim(page, "Input", cost->account);
    for (int i = 0; i < cost->point_count; i++) {
        const char *steps = i ? "" : " steps";
        buffer_format(&growth, "%s%" PRId64 " takes %.2g%s", i ? ", " : "A size of ",
                      cost->points[i].size, cost->points[i].work / (cost->is_counted ? 1 : 1e6),
                      cost->is_counted ? steps : " s");
    }
    if (cost->point_count > 0) {
        buffer_format(&growth, ". So its work grows as size^%.1f.", cost->power);
        add_prose(page, "Growth", growth.data);
    }
    if (cost->hottest_line)
        add_prose(page, "Hottest",
                  format_text("Line %d does %.0f%% of the work:", cost->hottest_line,
                              100 * cost->hottest_share));
    add_verbatim(page, "", cost->hottest_text);
}

static void add_partial_fix(struct page *page, const struct partial_fix *partial) {
    if (!partial->diff)
        return;
    add_prose(page, "In part",
              format_text("This edit mends %d of %d failing cases, and breaks none.",
                          partial->mended, partial->failing));
    buffer_add_char(&page->text, '\n');
    add_printable(&page->text, partial->diff, strlen(partial->diff));
    buffer_add_char(&page->text, '\n');
    add_answer(page, "Then fails", partial->input);
    add_answer(page, "Expected", partial->expected);
}

static void add_explanation(struct page *page, const struct finding *finding) {
    if (finding->cost)
        add_cost(page, finding->cost);
    if (finding->unset_variable)
        add_prose(page, "Unset", g_strdup(finding->unset_variable));
    for (int i = 0; i < finding->suspect_count; i++) {
        const struct suspect *suspect = &finding->suspects[i];
        char label[24];
        SET_TEXT(label, "Line %d", suspect->line);
        add_verbatim(page, label, suspect->text);
        add_prose(page, "",
                  format_text("%s%s%s%s", *suspect->file ? "In " : "", suspect->file,
                              *suspect->file ? ". " : "", suspect->reason));
    }
    if (finding->diff) {
        add_prose(page, "Fix",
                  format_text(finding->problem->domain.generate
                                  ? "This edit passed %" PRIu64
                                    " cases: the earlier ones, and a fresh campaign."
                                  : "This edit passed %" PRIu64
                                    " cases. Those are only the given inputs: there is nothing to "
                                    "make others with.",
                              finding->fix_cases));
        buffer_add_char(&page->text, '\n');
        add_printable(&page->text, finding->diff, strlen(finding->diff));
        buffer_add_text(&page->text, finding->apply ? "\n" : "");
        add_verbatim(page, "Apply", finding->apply);
    } else if (finding->untested_diff) {
        add_prose(page, "No fix",
                  format_text("This edit fails no input, but it is %s.", finding->untested_reason));
        buffer_add_char(&page->text, '\n');
        add_printable(&page->text, finding->untested_diff, strlen(finding->untested_diff));
    } else if (finding->suspect_count > 0 && !finding->seeks_no_fix) {
        add_verbatim(page, "Fix",
                     finding->ran_out_of_time
                         ? "The search ran out of time. --explain-time gives it longer."
                         : "No small edit passes every case.");
        add_partial_fix(page, &finding->partial);
    }
}

char *finding_text(const struct finding *finding) {
    struct page page = {0};
    add_finding(&page, finding);
    add_explanation(&page, finding);
    return page.text.data;
}

static void print_page(void (*add)(struct page *, const struct finding *),
                       const struct finding *finding) {
    struct page page = {.is_for_terminal = true};
    add(&page, finding);
    clear_status();
    if (page.text.length > 0)
        puts(page.text.data);
    fflush(stdout);
    buffer_free(&page.text);
}

void print_finding(const struct finding *finding) {
    print_page(add_finding, finding);
}

void print_explanation(const struct finding *finding) {
    print_page(add_explanation, finding);
}

void print_finding_briefly(const struct finding *finding) {
    const char *path = finding->path ? finding->path : display_path("-");
    AUTO_BUFFER shown = {0};
    add_printable(&shown, path, strlen(path));
    printf("%s%s%s again on %s\n", style(STYLE_BAD), verdict_name(finding->trial.outcome.verdict),
           style(STYLE_PLAIN), buffer_text(&shown));
}

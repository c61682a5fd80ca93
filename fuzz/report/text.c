/* Findings and summaries for people. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "report/findings.h"
#include "report/terminal.h"

enum { LABEL_COLUMNS = 11 };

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
    struct strings lines = {0};
    wrap_text(text, page->is_for_terminal ? terminal_columns() - LABEL_COLUMNS : 1000, &lines);
    for (size_t i = 0; i < lines.count; i++)
        add_verbatim(page, i ? "" : label, lines.items[i]);
    strings_free(&lines);
    free(text);
}

static void add_diagnosis(struct page *page, const struct finding *finding) {
    const struct problem *problem = finding->problem;
    const char *label = "Mistake";
    for (uint64_t left = finding->mistakes; left; left &= left - 1, label = "or") {
        const struct mistake *mistake = &problem->mistakes[__builtin_ctzll(left)];
        add_prose(page, label,
                  format_text("%s: the program %s.", mistake->name, mistake->explanation));
        add_prose(page, "Rule", format_text("%s", mistake->rule));
    }
    if (finding->mistakes & (finding->mistakes - 1))
        add_verbatim(page, "", "No answer can tell these mistakes apart.");
    if (finding->situations)
        add_prose(
            page, "Clues",
            format_text("No known mistake fits. In every failing input, and in few passing ones:"));
    for (feature_set left = finding->situations; left; left &= left - 1)
        add_prose(page, "",
                  format_text("- %s", problem->features[__builtin_ctzll(left)].description));
}

static void add_finding(struct page *page, const struct finding *finding) {
    const struct outcome *outcome = &finding->trial.outcome;
    const char *culprit = outcome->solver ? outcome->solver : finding->subject;
    buffer_format(&page->text, "%s%s%s in ", styled(page, STYLE_BAD),
                  verdict_name(outcome->verdict), styled(page, STYLE_PLAIN));
    add_printable(&page->text, culprit, strlen(culprit));
    buffer_format(&page->text, " on this %s input:\n\n", finding->problem->name);
    finding->problem->print(&finding->trial.input, &page->text);
    buffer_add_char(&page->text, '\n');

    add_prose(page, "Expected", format_text("%ld", outcome->expected));
    add_verbatim(page, "Actual", *outcome->actual ? outcome->actual : "(no answer)");
    add_verbatim(page, "Also", outcome->other_actual);
    add_verbatim(page, "Detail", outcome->detail);
    add_diagnosis(page, finding);
    if (outcome->divergence.is_known)
        add_prose(page, "Diverges", format_text("%s", outcome->divergence.text));
    add_verbatim(page, "File", finding->path);
    add_verbatim(page, "Not saved", finding->save_error);
    add_verbatim(page, "Reproduce", finding->reproduce);
    add_verbatim(page, "Trace", finding->trace);
}

char *finding_text(const struct finding *finding) {
    struct page page = {0};
    add_finding(&page, finding);
    return page.text.data;
}

void print_finding(const struct finding *finding) {
    struct page page = {.is_for_terminal = true};
    add_finding(&page, finding);
    clear_status();
    printf("%s\n", buffer_text(&page.text));
    fflush(stdout);
    buffer_free(&page.text);
}

void print_finding_briefly(const struct finding *finding) {
    const char *path = finding->path ? finding->path : display_path("-");
    struct buffer shown = {0};
    add_printable(&shown, path, strlen(path));
    printf("%s%s%s again on %s\n", style(STYLE_BAD), verdict_name(finding->trial.outcome.verdict),
           style(STYLE_PLAIN), buffer_text(&shown));
    buffer_free(&shown);
}

void show_tally(const struct problem *problem, const struct tally *tally) {
    show_status("%s: %.0f s, %" PRIu64 " cases, %d of %zu features, %" PRIu64 " failing",
                problem->name, tally->seconds, tally->cases, __builtin_popcountll(tally->reached),
                problem->feature_count, tally->failures);
}

void print_tally(const struct problem *problem, const struct tally *tally) {
    clear_status();
    printf("%s: %" PRIu64 " cases in %.1f s (%.0f a second), %d of %zu features reached\n",
           problem->name, tally->cases, tally->seconds, (double)tally->cases / tally->seconds,
           __builtin_popcountll(tally->reached), problem->feature_count);
    struct buffer missed = {0};
    for (size_t i = 0; i < problem->feature_count; i++)
        if (!(tally->reached & FEATURE(i)))
            buffer_format(&missed, "%s%s", missed.length ? ", " : "", problem->features[i].name);
    print_wrapped("  missed:", 10, buffer_text(&missed));
    buffer_free(&missed);
    fflush(stdout);
}

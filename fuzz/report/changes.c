/* What two revisions differ in, for people. */
#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "base/terminal.h"
#include "report/findings.h"
#include "report/ledger.h"

enum { INDENT = 13, SHOWN_LINES = 8 };

static void print_words(const char *label, const json_t *words, const char *separator) {
    AUTO_BUFFER text = {0};
    for (size_t i = 0; i < json_array_size(words); i++)
        buffer_format(&text, "%s%s", i ? separator : "",
                      json_string_value(json_array_get(words, i)));
    print_wrapped(label, INDENT, buffer_text(&text));
}

void print_target_of_diff(const char *title, const struct entry *entry, const json_t *assumed) {
    g_autofree char *evidence = describe_evidence(&entry->tally);
    g_autofree char *line = format_text("Target %s", title);
    clear_status();
    print_plainly(line);
    print_wrapped("  inputs:", INDENT, evidence);
    print_words("  assumed:", assumed, "; ");
}

static void print_lines(const json_t *lines) {
    AUTO_BUFFER missed = {0};
    size_t reached = 0;
    size_t i = 0;
    const json_t *line = NULL;
    json_array_foreach (lines, i, line) {
        const bool has_run = json_integer_value(json_object_get(line, "runs")) > 0;
        reached += has_run;
        if (!has_run && i - reached < SHOWN_LINES)
            buffer_format(&missed, "%s%s:%lld", missed.length ? ", " : "; never ",
                          text_at(line, "file"), json_integer_value(json_object_get(line, "line")));
    }
    g_autofree char *text = format_text("%zu of %zu reached%s%s", reached, i, buffer_text(&missed),
                                        i - reached > SHOWN_LINES ? ", ..." : "");
    if (i > 0)
        print_wrapped("  lines:", INDENT, text);
}

void print_change(const json_t *change) {
    const char *standing = text_at(change, "standing");
    const bool has_passed = strcmp(standing, standing_name(STANDING_PASSED)) == 0;
    const bool has_failed = strcmp(standing, standing_name(STANDING_FAILED)) == 0;
    const json_int_t mended = json_integer_value(json_object_get(change, "mended"));
    const json_t *targets = json_object_get(change, "targets");
    const char *verdict = has_failed ? "differs" : "not compared";
    if (strcmp(standing, standing_name(STANDING_LEFT_OUT)) == 0)
        return;
    g_autofree char *title =
        format_text("%s (%s)", text_at(change, "name"), text_at(change, "file"));
    printf("%s%-*s%s", style(has_passed ? STYLE_GOOD : STYLE_BAD), INDENT,
           has_passed ? "same" : verdict, style(STYLE_PLAIN));
    print_plainly(title);
    if (json_array_size(targets) != 1 ||
        strcmp(json_string_value(json_array_get(targets, 0)), text_at(change, "name")) != 0)
        print_words("  entered by", targets, ", ");
    print_words("  not by", json_object_get(change, "unentered"), ", ");
    print_words("  uses:", json_object_get(change, "through"), ", ");
    if (!has_failed)
        print_lines(json_object_get(change, "lines"));
    g_autofree char *mends =
        format_text("the old revision's crash or undefined behaviour, on %lld input%s", mended,
                    mended == 1 ? "" : "s");
    if (mended > 0)
        print_wrapped("  mends:", INDENT, mends);
}

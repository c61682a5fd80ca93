#include <stdlib.h>
#include <string.h>

#include "runner/verdicts.h"

enum { REPORT_LINES = 8 };

static const char *line_start(const char *text, const char *within) {
    while (within > text && within[-1] != '\n')
        within--;
    return within;
}

static const char *last_occurrence(const char *text, const char *part) {
    const char *last = NULL;
    for (; (text = strstr(text, part)); text++)
        last = text;
    return last;
}

/* Python lists the innermost call last, as: NAME", line 7. The others list it first, as NAME:7. */
static int blamed_line(const char *report, const char *source_name) {
    if (!source_name)
        return 0;
    char *python_form = format_text("%s\", line ", source_name);
    char *usual_form = format_text("%s:", source_name);
    const char *mention = last_occurrence(report, python_form);
    long line = mention ? strtol(mention + strlen(python_form), NULL, 10) : 0;
    for (mention = report; line <= 0 && (mention = strstr(mention, usual_form));) {
        mention += strlen(usual_form);
        line = strtol(mention, NULL, 10);
    }
    free(python_form);
    free(usual_form);
    return line > 0 ? (int)line : 0;
}

static bool is_foreign_frame(const char *line, size_t length, const char *source_name) {
    return source_name && line[strspn(line, " ")] == '#' &&
           !memmem(line, length, source_name, strlen(source_name));
}

/* The headline, the place, and the first paragraph of the report. */
static void set_detail(struct outcome *outcome, const char *headline, const char *source_name,
                       const char *report) {
    struct buffer detail = {0};
    buffer_add_text(&detail, headline);
    if (outcome->line)
        buffer_format(&detail, " at %s:%d", source_name, outcome->line);
    for (int lines = 0; lines < REPORT_LINES && *report && *report != '\n';) {
        const size_t length = strcspn(report, "\n");
        if (!is_foreign_frame(report, length, source_name)) {
            buffer_format(&detail, "\n%.*s", (int)length, report);
            lines++;
        }
        report += length + (report[length] == '\n');
    }
    SET_TEXT(outcome->detail, "%s", buffer_text(&detail));
    buffer_free(&detail);
}

/* The line of an uncaught exception's name and message, or NULL. */
static const char *find_exception(const char *errors) {
    const char *java = strstr(errors, "Exception in thread \"");
    if (java && (java = strstr(java, "\" ")))
        return java + 2;
    const char *python = last_occurrence(errors, "Traceback (most recent call last)");
    while (python && (python = strchr(python, '\n')) && *++python == ' ')
        continue;
    return python;
}

void explain_crash(const struct run *run, const char *source_name, struct outcome *outcome) {
    const char *errors = buffer_text(&run->errors);
    const char *exception = find_exception(errors);
    const bool is_memory = strstr(errors, "MemoryError") || strstr(errors, "std::bad_alloc");
    outcome->verdict = is_memory ? VERDICT_MEMORY : VERDICT_CRASH;
    outcome->line = blamed_line(errors, source_name);

    char headline[256];
    if (exception) {
        SET_TEXT(headline, "%.*s", (int)strcspn(exception, "\n"), exception);
        SET_TEXT(outcome->site, "%.*s %d", (int)strcspn(exception, ":\n"), exception,
                 outcome->line);
    } else {
        describe_wait_status(run->status, headline, sizeof headline);
        SET_TEXT(outcome->site, "%s", headline);
    }
    if (is_memory)
        outcome->site[0] = '\0';

    const char *report = errors + strlen(errors); /* its last few lines, if there is no exception */
    for (int line = 0; line < REPORT_LINES / 2 && report > errors; line++)
        report = line_start(errors, report - 1);
    if (exception && (source_name || strstr(errors, "Exception in thread")))
        report = outcome->line ? "" : line_start(errors, exception);
    set_detail(outcome, headline, source_name, report);
}

/* Sanitizers need more memory, so running out of it says nothing about a program that did not. */
static bool is_about_memory(const char *kind) {
    static const char *const kinds[] = {"stack-overflow", "out of memory",        "out-of-memory",
                                        "allocator",      "requested allocation", "failed to"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strncmp(kind, kinds[i], strlen(kinds[i])) == 0)
            return true;
    return false;
}

void apply_sanitizer_report(const struct run *run, const char *source_name,
                            struct outcome *outcome) {
    static const char address_mark[] = "ERROR: AddressSanitizer: ";
    const char *errors = buffer_text(&run->errors);
    const char *undefined = strstr(errors, ": runtime error: ");
    const char *address = strstr(errors, address_mark);
    const char *kind = address ? address + strlen(address_mark) : "";
    if ((!undefined && !address) || run->ending != ENDED_BY_ITSELF || run->status == 0 ||
        (outcome->verdict != VERDICT_CRASH && is_about_memory(kind)))
        return;

    const char *assertion = strstr(errors, ": Assertion ");
    const char *report = line_start(errors, undefined   ? undefined
                                            : assertion ? assertion
                                                        : address);
    char earlier[160] = "";
    outcome->has_right_answer = outcome->verdict == VERDICT_PASSED;
    if (outcome->has_right_answer)
        SET_TEXT(earlier, "The answer is right, but only by luck.\n");
    else if (outcome->verdict == VERDICT_CRASH)
        SET_TEXT(earlier, "%s\n", outcome->site);

    char headline[384];
    if (undefined) {
        SET_TEXT(outcome->site, "%.*s", (int)(undefined - report), report);
        SET_TEXT(headline, "%sUndefinedBehaviorSanitizer: undefined behaviour", earlier);
    } else {
        SET_TEXT(outcome->site, "%.*s", (int)strcspn(kind, " \n"), kind);
        SET_TEXT(headline, "%sAddressSanitizer: %s", earlier, outcome->site);
    }
    outcome->verdict = VERDICT_CRASH;
    outcome->line = blamed_line(report, source_name);
    set_detail(outcome, headline, source_name, report);
}

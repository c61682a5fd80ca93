#include "subject/crash.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/process.h"

enum { REPORT_LINES = 20, LAST_LINES = 4 };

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

/* A frame of a stack matters if it is in the source, or with none, in the code that is tested. */
static bool is_foreign_frame(const char *line, size_t length, const char *source_name) {
    const char *const parts[] = {source_name ? source_name : "core/", "fuzz/problems/",
                                 "fuzz/base/"};
    if (memmem(line, length, "node:internal", strlen("node:internal")))
        return true;
    for (size_t i = 0; i < (source_name ? 1 : COUNT_OF(parts)); i++)
        if (memmem(line, length, parts[i], strlen(parts[i])))
            return false;
    return line[strspn(line, " ")] == '#';
}

/* The headline, the place, and the first paragraph of the report. */
static void set_detail(struct outcome *outcome, const char *headline, const char *source_name,
                       const char *report) {
    struct buffer detail = {0};
    buffer_add_text(&detail, headline);
    if (outcome->fault.line)
        buffer_format(&detail, " at %s:%d", source_name, outcome->fault.line);
    for (int lines = 0; lines < REPORT_LINES && *report && *report != '\n';) {
        const size_t length = strcspn(report, "\n");
        if (!is_foreign_frame(report, length, source_name)) {
            buffer_format(&detail, "\n%.*s", (int)length, report);
            lines++;
        }
        report += length + (report[length] == '\n');
    }
    SET_TEXT(outcome->fault.detail, "%s", buffer_text(&detail));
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
    const char *node = strstr(errors, "\n    at ");
    return python ? python : node ? line_start(errors, node) : NULL;
}

bool reports_exception(const char *errors) {
    return strstr(errors, "Exception in thread ") != NULL;
}

void explain_crash(int status, const char *errors, const char *source_name,
                   struct outcome *outcome) {
    const char *exception = find_exception(errors);
    const bool is_memory = strstr(errors, "MemoryError") || strstr(errors, "std::bad_alloc") ||
                           strstr(errors, "heap out of memory");
    outcome->verdict = is_memory ? VERDICT_MEMORY : VERDICT_CRASH;
    outcome->fault.line = blamed_line(errors, source_name);

    char headline[256];
    if (exception) {
        SET_TEXT(headline, "%.*s", (int)strcspn(exception, "\n"), exception);
        SET_TEXT(outcome->fault.site, "%.*s %d", (int)strcspn(exception, ":\n"), exception,
                 outcome->fault.line);
    } else {
        describe_wait_status(status, headline, sizeof headline);
        SET_TEXT(outcome->fault.site, "%s", headline);
    }
    if (is_memory)
        outcome->fault.site[0] = '\0';

    const char *report = errors + strlen(errors); /* its last few lines, if there is no exception */
    for (int line = 0; line < LAST_LINES && report > errors; line++)
        report = line_start(errors, report - 1);
    if (exception && !source_name && strstr(exception, "\n    at "))
        report = strchr(exception, '\n') + 1;
    if (exception && (source_name || strstr(errors, "Exception in thread \"")))
        report = outcome->fault.line ? "" : line_start(errors, exception);
    set_detail(outcome, headline, source_name, report);
}

/* Sanitizers need more memory, so running out of it says nothing about a program that did not. */
static bool is_about_memory(const char *kind) {
    static const char *const kinds[] = {"stack-overflow", "out of memory",        "out-of-memory",
                                        "allocator",      "requested allocation", "failed to"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (has_prefix(kind, kinds[i]))
            return true;
    return false;
}

bool apply_sanitizer_report(const char *errors, const char *source_name, struct outcome *outcome) {
    static const char address_mark[] = "ERROR: AddressSanitizer: ";
    const char *undefined = strstr(errors, ": runtime error: ");
    const char *address = strstr(errors, address_mark);
    const char *kind = address ? address + strlen(address_mark) : "";
    if ((!undefined && !address) || (outcome->verdict != VERDICT_CRASH && is_about_memory(kind)))
        return false;

    const char *assertion = strstr(errors, ": Assertion ");
    const char *report = line_start(errors, undefined   ? undefined
                                            : assertion ? assertion
                                                        : address);
    char earlier[160] = "";
    outcome->fault.needs_sanitizers = outcome->verdict != VERDICT_CRASH;
    if (outcome->verdict == VERDICT_PASSED && !(outcome->circumstances.notices & NOTICE_NO_ORACLE))
        SET_TEXT(earlier, "The answer is right, but only by luck.\n");
    else if (outcome->verdict == VERDICT_CRASH)
        SET_TEXT(earlier, "%s\n", outcome->fault.site);

    char headline[384];
    if (undefined) {
        SET_TEXT(outcome->fault.site, "%.*s", (int)(undefined - report), report);
        SET_TEXT(headline, "%sUndefinedBehaviorSanitizer: undefined behaviour", earlier);
    } else {
        SET_TEXT(outcome->fault.site, "%.*s", (int)strcspn(kind, " \n"), kind);
        SET_TEXT(headline, "%sAddressSanitizer: %s", earlier, outcome->fault.site);
    }
    outcome->verdict = VERDICT_CRASH;
    outcome->fault.line = blamed_line(report, source_name);
    set_detail(outcome, headline, source_name, report);
    return true;
}

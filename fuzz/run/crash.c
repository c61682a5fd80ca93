#include "run/crash.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/process.h"

enum { REPORT_LINES = 20, LAST_LINES = 4 };

const char *line_start(const char *text, const char *within) {
    while (within > text && within[-1] != '\n')
        within--;
    return within;
}

static int blamed_line(const char *report, const char *source_name,
                       const struct crash_style *style) {
    if (!source_name)
        return 0;
    g_autofree char *form =
        format_text("%s%s", source_name, style->line_mark ? style->line_mark : ":");
    long line = 0;
    for (const char *mention = report;
         (line <= 0 || style->line_mark) && (mention = strstr(mention, form));)
        line = strtol(mention += strlen(form), NULL, 10);
    return line > 0 ? (int)line : 0;
}

/* A frame of a stack matters if it is in the source, or with none, in the code that is tested. */
static bool is_foreign_frame(const char *line, size_t length, const char *source_name,
                             const struct crash_style *style) {
    const char *const parts[] = {source_name ? source_name : "core/", "fuzz/problems/",
                                 "fuzz/base/"};
    if (style->own_frames && g_strstr_len(line, (gssize)length, style->own_frames))
        return true;
    for (size_t i = 0; i < (source_name ? 1 : COUNT_OF(parts)); i++)
        if (g_strstr_len(line, (gssize)length, parts[i]))
            return false;
    return line[strspn(line, " ")] == '#';
}

/* Follows the headline with the place, and the first paragraph of the report. */
static void add_report(struct crash *crash, const char *source_name,
                       const struct crash_style *style, const char *report) {
    AUTO_BUFFER detail = {0};
    buffer_add_text(&detail, crash->detail);
    if (crash->line && source_name)
        buffer_format(&detail, " at %s:%d", source_name, crash->line);
    for (int lines = 0; lines < REPORT_LINES && *report && *report != '\n';) {
        const size_t length = strcspn(report, "\n");
        if (!is_foreign_frame(report, length, source_name, style)) {
            buffer_format(&detail, "\n%.*s", (int)length, report);
            lines++;
        }
        report += length + (report[length] == '\n');
    }
    SET_TEXT(crash->detail, "%s", detail.data);
}

static void take_last_words(struct crash *crash, const char *errors, const char *end) {
    enum { MAX_BYTES = 900 };
    while (end > errors && strchr("\n =", end[-1])) /* ASan draws a line above its report */
        end--;
    const char *start = end;
    for (int line = 0; line < LAST_LINES && start > errors; line++)
        start = line_start(errors, start - 1);
    start = end - start > MAX_BYTES ? end - MAX_BYTES : start;
    SET_TEXT(crash->last_words, "%s%.*s", start < end ? "Its last lines on standard error:\n" : "",
             (int)(end - start), start);
}

static const struct crash_style NO_STYLE;

void read_crash(int status, const char *errors, const char *source_name,
                const struct crash_style *style, struct crash *crash) {
    style = style ? style : &NO_STYLE;
    const char *mark = style->report_mark ? strstr(errors, style->report_mark) : NULL;
    const char *marked = mark ? line_start(errors, mark) : NULL;
    const char *exception = style->find_exception ? style->find_exception(errors) : marked;
    const char *report = "";
    crash->is_out_of_memory = style->out_of_memory && strstr(errors, style->out_of_memory);
    crash->line = blamed_line(errors, source_name, style);
    take_last_words(crash, errors,
                    exception ? line_start(errors, mark ? mark : exception)
                              : errors + strlen(errors));
    if (exception) {
        const char *end = strchrnul(exception, '\n');
        SET_TEXT(crash->detail, "%.*s", min_int((int)(end - exception), 255), exception);
        SET_TEXT(crash->site, "%.*s %d", (int)strcspn(exception, ":\n"), exception, crash->line);
        if (!crash->line || !style->find_exception)
            report = style->line_mark && mark ? mark : end + (*end == '\n');
    } else {
        describe_wait_status(status, crash->site, sizeof crash->site);
        SET_TEXT(crash->detail, "%s", crash->site);
    }
    add_report(crash, source_name, style, report);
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

/* Of those that run/symbols.h has named. */
static int line_of_top_frame(const char *report) {
    const char *frame = strstr(report, "\n    at ");
    const char *colon = frame ? strchr(frame, ':') : NULL;
    return colon ? (int)strtol(colon + 1, NULL, 10) : 0;
}

/* The first leak that it lists is the largest. */
static bool read_leak(const char *errors, struct crash *crash) {
    const char *headline = strstr(errors, "ERROR: LeakSanitizer: ");
    const char *leak = headline ? strstr(headline, "irect leak of ") : NULL;
    if (!leak)
        return false;
    *crash = (struct crash){.kind = REPORT_OF_LEAK,
                            .line = line_of_top_frame(leak),
                            .site = "leak",
                            .detail = "LeakSanitizer: a leak"};
    add_report(crash, NULL, &NO_STYLE, line_start(errors, leak));
    return true;
}

bool read_sanitizer_report(const char *errors, const char *source_name, struct crash *crash) {
    const bool is_of_memory = strstr(errors, "WARNING: MemorySanitizer: ") != NULL;
    const char *address_mark =
        is_of_memory ? "WARNING: MemorySanitizer: " : "ERROR: AddressSanitizer: ";
    const char *summary_mark =
        is_of_memory ? "SUMMARY: MemorySanitizer: " : "SUMMARY: AddressSanitizer: ";
    const char *undefined = strstr(errors, ": runtime error: ");
    const char *address = strstr(errors, address_mark);
    const char *assertion = strstr(errors, ": Assertion ");
    const char *kind = address ? address + strlen(address_mark) : "";
    if (!undefined && !address)
        return read_leak(errors, crash);
    const bool is_read =
        address && !is_of_memory && strstr(address, "READ ") && !strstr(address, "the zero page");
    crash->kind = is_read ? REPORT_OF_READ : REPORT_OF_OTHER;
    const char *other = assertion ? assertion : address;
    const char *report = line_start(errors, undefined ? undefined : other);
    if (undefined) {
        crash->kind = REPORT_OF_UNDEFINED;
        SET_TEXT(crash->site, "%.*s", (int)(undefined - report), report);
        SET_TEXT(crash->detail, "UndefinedBehaviorSanitizer: undefined behaviour");
    } else {
        const char *summary = strstr(address, summary_mark); /* has the kind as one word */
        const char *name = summary ? summary + strlen(summary_mark) : kind;
        SET_TEXT(crash->site, "%.*s", (int)strcspn(name, " :\n"), name);
        SET_TEXT(crash->detail, "%sSanitizer: %s%s", is_of_memory ? "Memory" : "Address",
                 crash->site,
                 strcmp(crash->site, "use-after-poison") == 0
                     ? ", as just outside a buffer of the target's"
                     : "");
    }
    const char *signal_line = strstr(errors, "AddressSanitizer:DEADLYSIGNAL");
    take_last_words(crash, errors, signal_line && signal_line < report ? signal_line : report);
    crash->is_out_of_memory = is_about_memory(kind);
    crash->line =
        source_name ? blamed_line(report, source_name, &NO_STYLE) : line_of_top_frame(report);
    add_report(crash, source_name, &NO_STYLE, report);
    return true;
}

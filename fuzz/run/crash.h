/* Reads the cause of a death out of what a process wrote to standard error. `source_name` is the
 * file whose lines matter, or NULL. */
#ifndef SHARKFUZZ_RUN_CRASH_H
#define SHARKFUZZ_RUN_CRASH_H

#include "base/buffer.h"

/* How a language's runtime tells of a death. Any member may be NULL. */
struct crash_style {
    const char *out_of_memory;
    const char *(*find_exception)(const char *errors); /* the line with its name, or NULL */
    const char *in_thread; /* tells of an exception that left the exit status alone */
    const char
        *line_mark; /* between a file's name and a line, where the innermost call comes last */
    const char *own_frames;  /* marks the frames of the runtime itself */
    const char *report_mark; /* is on the first line of its report, which names the exception if
                                nothing above finds it */
};

enum report_kind { REPORT_OF_OTHER, REPORT_OF_UNDEFINED, REPORT_OF_READ, REPORT_OF_LEAK };

/* What a process writes, with the size, before it ends for one allocation. */
#define ALLOCATION_MARK "It asked for "

struct crash {
    enum report_kind kind; /* of a sanitizer's */
    bool is_out_of_memory;
    int line;       /* of the source, or 0 */
    char site[128]; /* tells one crash from another */
    char detail[3072];
    char last_words[1024]; /* what the program itself wrote last, under a heading; or empty */
};

/* `status` is as from wait, and `style` may be NULL. */
void read_crash(int status, const char *errors, const char *source_name,
                const struct crash_style *style, struct crash *crash);

/* Returns false if the text holds no sanitizer's report. */
bool read_sanitizer_report(const char *errors, const char *source_name, struct crash *crash);

/* For the styles. */
const char *line_start(const char *text, const char *within);

#endif

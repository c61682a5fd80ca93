/* Colour, line wrapping and the live progress line. */
#ifndef SHARKFUZZ_BASE_TERMINAL_H
#define SHARKFUZZ_BASE_TERMINAL_H

#include "base/buffer.h"

enum style {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_BAD,
    STYLE_GOOD,
    STYLE_ACCENT,
    STYLE_MARKED
};

/* The escape code for standard output: empty unless that is a terminal, or under NO_COLOR. */
const char *style(enum style which);

/* Of standard output; COLUMNS overrides it, and it is 80 for a file or a pipe. */
int terminal_columns(void);

/* Counts each character as one column, which holds for all that sharkfuzz draws. */
int text_columns(const char *text, size_t size);

/* Breaks text at spaces into lines of at most `columns`; a longer word gets a line to itself. */
void wrap_text(const char *text, int columns, struct strings *lines);

/* Prints wrapped text after a label, which is padded to `indent` columns. */
void print_wrapped(const char *label, int indent, const char *text);

/* A line on standard error that the next one replaces; only on a terminal, ten times a second. */
PRINTF_LIKE(1) void show_status(const char *format, ...);
void clear_status(void);

/* Keeps the status line at this text and the seconds since, through any long wait; NULL ends that.
 */
void show_stage(const char *text);

/* A line on standard output, from text that may hold anything. */
void print_plainly(const char *text);

/* A line on standard error that stays. */
PRINTF_LIKE(1) void tell(const char *format, ...);

/* Adds a note unless it is there already, and tells the user. */
PRINTF_LIKE(2) void add_note(struct strings *notes, const char *format, ...);

void add_notes(struct strings *notes, const struct strings *others);

#endif

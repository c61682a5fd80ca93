#include "base/terminal.h"

#include <glib.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/process.h"

static bool status_is_shown;

static bool is_capable_terminal(int fd) {
    const char *term = getenv("TERM");
    return isatty(fd) && !(term && strcmp(term, "dumb") == 0);
}

const char *style(enum style which) {
    static const char *const codes[] = {"\033[0m",    "\033[1m",  "\033[2m", "\033[1;31m",
                                        "\033[1;32m", "\033[36m", "\033[7m"};
    static int has_colour = -1;
    if (has_colour < 0) {
        const char *no_color = getenv("NO_COLOR");
        has_colour = is_capable_terminal(STDOUT_FILENO) && !(no_color && *no_color);
    }
    return has_colour ? codes[which] : "";
}

static int columns_of(int fd) {
    const char *setting = getenv("COLUMNS");
    const long columns = setting ? strtol(setting, NULL, 10) : 0;
    struct winsize size;
    if (columns >= 20 && columns <= 1000)
        return (int)columns;
    return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col >= 20 ? size.ws_col : 80;
}

int terminal_columns(void) {
    return columns_of(STDOUT_FILENO);
}

int text_columns(const char *text, size_t size) {
    return (int)g_utf8_strlen(text, (gssize)size);
}

void wrap_text(const char *text, int columns, struct strings *lines) {
    while (*(text += strspn(text, " "))) {
        size_t length = strcspn(text, " ");
        while (text[length]) {
            const size_t longer = length + 1 + strcspn(text + length + 1, " ");
            if (text_columns(text, longer) > columns)
                break;
            length = longer;
        }
        g_autofree char *line = format_text("%.*s", (int)length, text);
        strings_add(lines, line);
        text += length;
    }
}

void print_plainly(const char *text) {
    AUTO_BUFFER printable = {0};
    add_printable(&printable, text, strlen(text));
    puts(buffer_text(&printable));
}

void print_wrapped(const char *label, int indent, const char *text) {
    AUTO_STRINGS lines = {0};
    wrap_text(text, terminal_columns() - indent, &lines);
    for (size_t i = 0; i < lines.count; i++) {
        printf("%s%-*s%s%s", style(STYLE_BOLD), indent, i ? "" : label, style(STYLE_PLAIN),
               i == 0 && indent > 0 && strlen(label) >= (size_t)indent ? " " : "");
        print_plainly(lines.items[i]);
    }
}

void show_status(const char *format, ...) {
    static double last_shown;
    if (seconds_now() - last_shown < 0.1)
        return;
    last_shown = seconds_now();
    if (!is_capable_terminal(STDERR_FILENO))
        return;
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\r%.*s\033[K", columns_of(STDERR_FILENO) - 1, line);
    status_is_shown = true;
}

void clear_status(void) {
    if (status_is_shown)
        fputs("\r\033[K", stderr);
    status_is_shown = false;
}

static const char *stage;
static double stage_started, stage_told;

/* A log gets a line now and then, since it has no status line. */
static void show_stage_again(void) {
    const double seconds = seconds_now() - stage_started;
    if (seconds_now() > stage_told + 10 && !is_capable_terminal(STDERR_FILENO)) {
        tell("%s: %.0f s", stage, seconds);
        stage_told = seconds_now();
    }
    show_status("%s: %.0f s", stage, seconds);
}

void show_stage(const char *text) {
    stage = text;
    stage_started = stage_told = seconds_now();
    set_heartbeat(text ? show_stage_again : NULL);
    clear_status();
}

void tell(const char *format, ...) {
    struct error line;
    AUTO_BUFFER printable = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    add_printable(&printable, line.text, strlen(line.text));
    clear_status();
    fflush(stdout);
    fprintf(stderr, "%s\n", buffer_text(&printable));
}

void add_note(struct strings *notes, const char *format, ...) {
    struct error note;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.text, sizeof note.text, format, arguments);
    va_end(arguments);
    if (strings_contain(notes, note.text))
        return;
    strings_add(notes, note.text);
    tell("Note: %s", note.text);
}

void add_notes(struct strings *notes, const struct strings *others) {
    for (size_t i = 0; i < others->count; i++)
        add_note(notes, "%s", others->items[i]);
}

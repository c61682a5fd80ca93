/* Keeps reports from replacing the user's files, before any work is done. */
#include <glib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "commands/options.h"

static void note_all(char *const *paths, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (paths[i])
            note_as_input(paths[i]);
}

/* What a command will read is not known beforehand: a header, a module, a part of a package or of a
 * finding. So the only text that a report may replace is an earlier report. */
static bool may_replace(const char *path, const char *start_of_report, struct error *error) {
    struct stat status;
    AUTO_BUFFER text = {0};
    if (has_prefix(path, "/dev/") || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size == 0)
        return true;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    if (file)
        buffer_add(&text, g_mapped_file_get_contents(file), min_size((size_t)status.st_size, 1024));
    return g_regex_match_simple(start_of_report, buffer_text(&text), G_REGEX_RAW | G_REGEX_DOTALL,
                                0) ||
           fail(error,
                "%s is no earlier report, so it cannot take a report: remove it, or name another "
                "file",
                path);
}

bool check_report_paths(const struct options *options, struct error *error) {
    const struct problem_parts *parts = &options->parts;
    char *const named[] = {parts->reference, parts->validator, parts->format, parts->checker,
                           options->against};
    const struct {
        const char *path, *start;
    } reports[] = {{options->junit, "^(<\\?xml[^>]*>\\s*)?<testsuite"},
                   {options->patch, "^(---|diff) "},
                   {options->html, "^<!doctype html>.*<title>sharkfuzz"}};
    note_all(named, COUNT_OF(named));
    note_all(options->operands, (size_t)options->operand_count);
    note_all(options->target_sources.items, options->target_sources.count);
    note_all(parts->generators.items, parts->generators.count);
    note_all(parts->inputs.items, parts->inputs.count);
    note_all(options->command, options->command ? g_strv_length(options->command) : 0);
    for (size_t i = 0; i < COUNT_OF(reports); i++)
        if (reports[i].path && !(may_hold_report(reports[i].path, error) &&
                                 may_replace(reports[i].path, reports[i].start, error)))
            return false;
    return !is_same_file(options->junit, options->patch) ||
           fail(error, "--junit and --patch name the same file");
}

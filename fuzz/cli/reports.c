/* Keeps reports from replacing the user's files, before any work is done. */
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "cli/options.h"
#include "languages/languages.h"

static void note_all(char *const *paths, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (paths[i])
            note_as_input(paths[i]);
}

/* These may be read without being named: as a header, a module, or a part of a folder. */
static bool looks_like_input(const char *path) {
    return language_of(path) ||
           g_regex_match_simple("\\.(h|hh|hpp|hxx|inc|in|ans|yaml)$", path, G_REGEX_CASELESS, 0);
}

bool check_report_paths(const struct options *options, struct error *error) {
    const struct problem_parts *parts = &options->parts;
    char *const named[] = {parts->reference, parts->validator, parts->format, parts->checker,
                           options->against};
    const char *const reports[] = {options->junit, options->patch, options->html};
    note_all(named, COUNT_OF(named));
    note_all(options->operands, (size_t)options->operand_count);
    note_all(options->target_sources.items, options->target_sources.count);
    note_all(parts->generators.items, parts->generators.count);
    note_all(parts->inputs.items, parts->inputs.count);
    note_all(options->command, options->command ? g_strv_length(options->command) : 0);
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        if (reports[i] && !may_hold_report(reports[i], error))
            return false;
        if (reports[i] && looks_like_input(reports[i]) && access(reports[i], F_OK) == 0)
            return fail(error, "%s is a source or an input, so it cannot take a report",
                        reports[i]);
    }
    g_autofree char *between =
        options->junit && options->patch ? relative_path(options->junit, options->patch) : NULL;
    return !between || strcmp(between, ".") != 0 ||
           fail(error, "--junit and --patch name the same file");
}

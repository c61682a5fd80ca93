/* Finds the parts of a problem in a folder that has testcase.ac's layout, or is a package. */
#include <dirent.h>
#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/documents.h"
#include "base/files.h"
#include "import/open.h"
#include "judge/custom/custom.h"
#include "run/languages/languages.h"

enum { SITE_MEMORY_LIMIT_MB = 256 };

static int is_part(const struct dirent *entry) {
    static const char *const prefixes[] = {"correct", "validator.", "generator", "checker."};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (has_prefix(entry->d_name, prefixes[i]) && !has_suffix(entry->d_name, ".in") &&
            !has_suffix(entry->d_name, ".out"))
            return true;
    return strcmp(entry->d_name, "metadata.yaml") == 0 || strcmp(entry->d_name, FORMAT_FILE) == 0;
}

bool is_problem_folder(const char *path) {
    DIR *folder = opendir(path);
    const struct dirent *entry = NULL;
    while (folder && (entry = readdir(folder)) && !is_part(entry))
        continue;
    if (folder)
        closedir(folder);
    return entry || is_package(path);
}

static bool read_metadata(const char *path, struct problem_parts *parts, struct error *error) {
    json_auto_t *metadata = read_yaml(path, error);
    const char *key = NULL;
    json_t *value = NULL;
    double milliseconds = 0;
    double memory_mb = SITE_MEMORY_LIMIT_MB;
    json_object_foreach (metadata, key, value) {
        if (strcasecmp(text_at(metadata, key), "true") != 0)
            continue;
        if (strcmp(key, "outputOnly") == 0)
            return fail(error, "%s: output-only problems are not supported", path);
        if (strcasestr(key, "interactive"))
            return fail(error, "%s: interactive problems are not supported", path);
        parts->needs_checker |= strcmp(key, "isSpecialJudge") == 0;
    }
    if (!metadata || !read_amount(path, metadata, "timeLimitMs", &milliseconds, error) ||
        !read_amount(path, metadata, "memoryLimitMb", &memory_mb, error))
        return false;
    parts->time_limit = milliseconds / 1000;
    parts->memory_limit_mb = (long)memory_mb;
    return true;
}

/* The best reference is compiled and kept warm. Among equals the first by name wins, as on the
 * site. */
static int rank_of(const char *path) {
    const struct language *language = language_of(path);
    if (!language || !is_installed(language))
        return 0;
    if (!language->build)
        return 1;
    return language->allowance.time_factor == 1 ? 3 : 2;
}

static void choose(char **chosen, const char *path) {
    if (*chosen && rank_of(*chosen) >= rank_of(path))
        return;
    free(*chosen);
    *chosen = format_text("%s", path);
}

/* Such as a.in, a.in.txt, a.in.3 and testcase_1.txt; but not notes, answers or backups. */
static bool is_input(const char *name) {
    return g_regex_match_simple("\\.in(\\.txt|\\.\\d+)?$|^testcase[^.]*(\\.txt)?$", name,
                                G_REGEX_CASELESS, 0);
}

static bool sort_in(const char *path, struct problem_parts *found, struct error *error) {
    const char *name = file_name(path);
    const bool is_source = language_of(name) != NULL;
    if (strcmp(name, "metadata.yaml") == 0)
        return read_metadata(path, found, error);
    if (*name == '.' || is_folder(path))
        return true;
    if (has_prefix(name, "interactor") && is_source)
        return fail(error, "%s: interactive problems are not supported", path);
    if (is_input(name))
        strings_add(&found->inputs, path);
    else if (has_prefix(name, "correct") && !strstr(name, ".out"))
        choose(&found->reference, path);
    else if (has_prefix(name, "rejected") && is_source)
        add_rule(add_listing(&found->package, path, "rejected"),
                 (struct rule){.permitted = GRADE_ANY, .required = GRADE_REJECTED});
    else if (has_prefix(name, "validator.") && is_source)
        choose(&found->validator, path);
    else if (strcmp(name, FORMAT_FILE) == 0)
        found->format = format_text("%s", path);
    else if (has_prefix(name, "checker") && is_source)
        choose(&found->checker, path);
    else if (has_prefix(name, "generator") && is_source)
        strings_add(&found->generators, path);
    else if (has_prefix(name, "singlegen") && is_source)
        strings_add(&found->single_generators, path);
    return true;
}

static void override(char **found, char **given) {
    if (!*given)
        return;
    free(*found);
    *found = *given;
    *given = NULL;
}

static bool read_plain_folder(struct problem_parts *found, struct error *error) {
    struct dirent **entries = NULL;
    const char *path = found->folder;
    const int count = scandir(path, &entries, NULL, alphasort);
    bool is_read = count >= 0 || fail(error, "%s: %s", path, strerror(errno));
    for (int i = 0; i < count; i++) {
        g_autofree char *entry = g_build_filename(path, entries[i]->d_name, NULL);
        is_read = is_read && sort_in(entry, found, error);
        free(entries[i]);
    }
    free(entries);
    return is_read;
}

/* One in a language that its name does not tell is the last resort. */
static void choose_among_accepted(struct problem_parts *found) {
    const struct package *package = &found->package;
    for (int takes_any = 0; takes_any < 2 && !found->reference; takes_any++)
        for (size_t i = 0; i < package->listing_count; i++)
            if (package->listings[i].grades == GRADE_ACCEPTED &&
                (takes_any || !package->listings[i].hints.language))
                choose(&found->reference, package->listings[i].path);
}

bool read_problem_folder(struct problem_parts *parts, struct error *error) {
    struct problem_parts found = {.folder = format_text("%s", parts->folder),
                                  .comparison = parts->comparison,
                                  .memory_limit_mb = SITE_MEMORY_LIMIT_MB,
                                  .conventions.checker = CHECKS_TRIMMED};
    const char *path = found.folder;
    const bool is_read = (is_package(path) ? read_package : read_plain_folder)(&found, error);
    if (!found.reference)
        choose_among_accepted(&found);
    override(&found.reference, &parts->reference);
    if (has_validator(parts)) {
        g_clear_pointer(&found.validator, free);
        g_clear_pointer(&found.format, free);
    }
    override(&found.format, &parts->format);
    override(&found.validator, &parts->validator);
    override(&found.checker, &parts->checker);
    override(&found.input_file, &parts->input_file);
    override(&found.output_file, &parts->output_file);
    for (size_t i = 0; i < parts->generators.count; i++)
        strings_add(&found.generators, parts->generators.items[i]);
    for (size_t i = 0; i < parts->inputs.count; i++)
        strings_add(&found.inputs, parts->inputs.items[i]);
    problem_parts_free(parts);
    *parts = found;
    return is_read &&
           (found.reference ||
            fail(error, "%s: %s", path,
                 is_package(path) ? "the package has no accepted submission"
                                  : "the folder has no right solution (a file named correct*)"));
}

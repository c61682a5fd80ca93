#include <dirent.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "import/package/readers.h"

static bool holds(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return access(path, F_OK) == 0;
}

bool is_package(const char *folder) {
    return holds(folder, "problem.yaml") || holds(folder, "problem.xml");
}

bool read_package(struct problem_parts *parts, struct error *error) {
    parts->conventions = (struct conventions){.is_confined = true,
                                              .has_guessed_calls = true,
                                              .checks_own_answers = true,
                                              .has_full_tests = true};
    const bool is_read =
        (holds(parts->folder, "problem.yaml") ? read_kattis : read_polygon)(parts, error);
    if (parts->inputs.count == 0 && !parts->package.missing_tests)
        parts->package.missing_tests = format_text("%s: the package has no tests", parts->folder);
    return is_read;
}

bool require_readable(const char *folder, const char *name, struct error *error) {
    g_autofree char *inner = g_build_filename(folder, name, NULL);
    AUTO_STRINGS files = {0};
    struct stat status;
    return lstat(inner, &status) != 0 || find_files(inner, "", &files, error);
}

struct strings entries_of(const char *folder, const char *name) {
    g_autofree char *inner = g_build_filename(folder, name, NULL);
    struct dirent **entries = NULL;
    struct strings paths = {0};
    const int count = scandir(inner, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        g_autofree char *path = g_build_filename(inner, entries[i]->d_name, NULL);
        if (*entries[i]->d_name != '.' && *entries[i]->d_name != '-')
            strings_add(&paths, path);
        free(entries[i]);
    }
    free(entries);
    return paths;
}

/* A binary with no source beside it is a program, which is then refused by name. */
static bool is_compiled(const char *path, const struct strings *neighbours) {
    g_autofree char *stem = g_strconcat(path, ".", NULL);
    AUTO_BUFFER bytes = {0};
    struct error ignored;
    bool has_source = false;
    for (size_t i = 0; i < neighbours->count; i++)
        has_source |= has_prefix(neighbours->items[i], stem);
    return has_source && require_regular_file(path, &ignored) &&
           read_file(path, LARGE_FILE_BYTES, &bytes, &ignored) &&
           memchr(buffer_text(&bytes), '\0', bytes.length);
}

/* Notes and headers, and what editors and compilers leave behind. */
static bool is_stray(const char *path, const struct strings *neighbours) {
    return g_regex_match_simple(
               "\\.(h|hh|hpp|md|txt|pdf|in|ans|out|yaml|bak|orig|rej|swp|tmp|o|obj|"
               "hi|exe|class|pyc|dSYM)$|~$|^#.*#$|^README|^__pycache__$",
               file_name(path), G_REGEX_RAW, 0) ||
           (!strchr(file_name(path), '.') && is_compiled(path, neighbours));
}

void add_programs(const char *folder, const char *name, struct strings *programs) {
    AUTO_STRINGS entries = entries_of(folder, name);
    for (size_t i = 0; i < entries.count; i++)
        if (!is_stray(entries.items[i], &entries))
            strings_add(programs, entries.items[i]);
}

void add_test(struct package *package, struct package_test test) {
    package->tests = grow(package->tests, package->test_count, sizeof test);
    package->tests[package->test_count++] = test;
}

void add_rule(struct listing *listing, struct rule rule) {
    listing->rules = grow(listing->rules, listing->rule_count, sizeof rule);
    listing->rules[listing->rule_count++] = rule;
    const bool asks_for_failure = !(rule.required & GRADE_ACCEPTED);
    if (!rule.group && rule.permitted == GRADE_ACCEPTED)
        listing->grades = GRADE_ACCEPTED;
    else if (!listing->grades || listing->grades == GRADE_ANY)
        listing->grades = asks_for_failure ? rule.required : GRADE_ANY;
}

struct listing *add_listing(struct package *package, const char *path, const char *label) {
    package->listings = grow(package->listings, package->listing_count, sizeof *package->listings);
    struct listing *listing = &package->listings[package->listing_count++];
    *listing = (struct listing){.path = g_strdup(path), .label = g_strdup(label)};
    return listing;
}

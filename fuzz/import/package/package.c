#include <dirent.h>
#include <glib.h>
#include <stdlib.h>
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

void add_listing(struct package *package, const char *path, const char *label, unsigned grades) {
    package->listings = grow(package->listings, package->listing_count, sizeof *package->listings);
    package->listings[package->listing_count++] =
        (struct listing){.path = g_strdup(path), .label = g_strdup(label), .grades = grades};
}

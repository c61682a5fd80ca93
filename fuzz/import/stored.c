#include "import/stored.h"

#include <dirent.h>
#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/assets.h"
#include "base/terminal.h"
#include "games/builtin.h"

static void add_seeds_of(const struct problem *owner, const struct problem *problem,
                         struct case_list *list) {
    char *folder = format_text("corpus/%s/seeds/", owner->name);
    struct test_case *input = case_new(owner);
    for (const struct asset *asset = assets; asset->path; asset++) {
        struct error error;
        if (!has_prefix(asset->path, folder))
            continue;
        if (!case_parse(&owner, asset->text, strlen(asset->text), asset->path, input, &error))
            abort(); /* the tests replay every seed */
        if (problem->complete(problem, input))
            case_list_add(list, problem, input);
    }
    free(input);
    free(folder);
}

void add_seeds(const struct problem *problem, struct case_list *list) {
    if (!problem->twin)
        return;
    add_seeds_of(problem, problem, list);
    add_seeds_of(problem->twin, problem, list);
}

void add_stored_cases(const struct problem *problem, const char *folder, const char *suffix,
                      struct case_list *list, struct strings *skipped) {
    struct strings paths = {0};
    struct error error;
    struct test_case *input = case_new(problem);
    const size_t first = list->count;
    if (is_folder(folder) && !find_files(folder, suffix, &paths, &error))
        strings_format(skipped, "Some stored cases were skipped: %s", error.text);
    for (size_t i = 0; i < paths.count; i++)
        if (require_regular_file(paths.items[i], &error) &&
            case_read(&problem, paths.items[i], input, &error))
            case_list_add(list, problem, input);
        else
            strings_format(skipped, "A stored case was skipped: %s", error.text);
    case_list_sort(list, problem, first);
    strings_free(&paths);
    free(input);
}

bool is_in_corpus(const char *path) {
    g_autofree char *full = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(full);
    return has_suffix(folder, "/regressions") || has_suffix(folder, "/learned");
}

/* The problem whose folder of a corpus the file lies in, if this program has it; or NULL. */
static const struct problem *problem_of_path(const char *path) {
    g_autofree char *full = realpath(path, NULL);
    g_autofree char *owner = full && is_in_corpus(full) ? owner_of_finding(full) : NULL;
    return owner ? fuzzed_problem_named(owner) : NULL;
}

bool add_input_paths(const char *path, struct strings *paths, struct error *error) {
    const size_t before = paths->count;
    if (!is_folder(path))
        strings_add(paths, path);
    else if (!find_files(path, ".in", paths, error))
        return false;
    return paths->count > before ||
           fail(error, "%s: the folder holds no cases (files named *.in)", path);
}

struct test_case *read_case_file(const char *path, bool is_named, const struct problem **problem,
                                 struct error *error) {
    const bool is_stdin = strcmp(path, "-") == 0;
    if (is_stdin && isatty(STDIN_FILENO))
        tell("Paste an input, then press Ctrl-D.");
    if (!is_stdin && (!is_named || has_suffix(path, ".in")) && !require_regular_file(path, error))
        return NULL;
    *problem = *problem ? *problem : problem_of_path(path);
    struct test_case *input = case_new(*problem);
    if (case_read(problem, path, input, error))
        return input;
    free(input);
    return NULL;
}

char *owner_of_finding(const char *path) {
    g_autofree char *full = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(full);
    g_autofree char *owner = g_path_get_dirname(folder);
    return g_path_get_basename(owner);
}

bool list_findings(const char *root, struct strings *paths, struct error *error) {
    struct dirent **owners = NULL;
    struct stat status;
    const int count = scandir(root, &owners, NULL, alphasort);
    bool is_listed =
        count >= 0 || fail(error, "%s: %s", root, strerror(errno)) || lstat(root, &status) != 0;
    for (int i = 0; i < count; i++) {
        g_autofree char *folder = regressions_folder(root, owners[i]->d_name);
        if (is_listed && *owners[i]->d_name != '.' &&
            (lstat(folder, &status) == 0 || errno == EACCES))
            is_listed = find_findings(folder, paths, error);
        free(owners[i]);
    }
    free(owners);
    return is_listed;
}

bool is_unedited(const struct problem *problem, const char *path, const struct test_case *input) {
    AUTO_BUFFER text = case_text(problem, input);
    AUTO_BUFFER bytes = {0};
    return !is_stored_finding(path) || is_named_for(path, &text) ||
           (read_file(path, LARGE_FILE_BYTES, &bytes, &(struct error){""}) &&
            is_named_for(path, &bytes));
}

enum fit read_finding_of(const struct problem *problem, const char *path, struct test_case *input,
                         struct error *error) {
    g_autofree char *owner = owner_of_finding(path);
    const bool is_own = strcmp(owner, problem->name) == 0;
    json_auto_t *metadata = read_metadata(path, error);
    if (*error->text)
        return is_own ? FIT_UNKNOWN : FIT_ANOTHER_PROBLEM;
    if (problem->takes_finding)
        return problem->takes_finding(problem, path, metadata, false, input, error);
    if (!is_own)
        return FIT_ANOTHER_PROBLEM;
    return require_regular_file(path, error) && case_read(&problem, path, input, error)
               ? FIT_FULLY
               : FIT_UNKNOWN;
}

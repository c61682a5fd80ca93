#include "import/stored.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/terminal.h"
#include "games/builtin.h"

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
    g_autofree struct test_case *input =
        *problem ? case_new(*problem) : allocate(BUILTIN_CASE_BYTES);
    AUTO_BUFFER bytes = {0};
    const bool is_read = *problem ? case_read(*problem, path, input, error)
                                  : read_file(path, SMALL_FILE_BYTES, &bytes, error) &&
                                        read_any_builtin(problem, buffer_text(&bytes), bytes.length,
                                                         display_path(path), input, error);
    return is_read ? g_steal_pointer(&input) : NULL;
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
    if (problem->files.takes_finding)
        return problem->files.takes_finding(problem, path, metadata, false, input, error);
    if (!is_own)
        return FIT_ANOTHER_PROBLEM;
    return require_regular_file(path, error) && case_read(problem, path, input, error)
               ? FIT_FULLY
               : FIT_UNKNOWN;
}

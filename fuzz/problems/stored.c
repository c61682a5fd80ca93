#include "problems/stored.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/assets.h"
#include "base/terminal.h"
#include "problems/builtin.h"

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

json_t *read_metadata(const char *input_path, struct error *error) {
    char *path = has_suffix(input_path, ".in") ? companion_of(input_path, ".json") : NULL;
    json_t *metadata = NULL;
    json_error_t cause;
    *error->text = '\0';
    if (path && require_regular_file(path, error) && !(metadata = json_load_file(path, 0, &cause)))
        fail(error, "%s:%d: %s", path, cause.line, cause.text);
    free(path);
    return metadata;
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

json_t *path_record(const char *root, const char *path) {
    g_autofree char *relative = path ? relative_path(root, path) : NULL;
    return relative ? json_text(relative) : NULL;
}

char *recorded_path(const char *root, const json_t *record) {
    g_autofree char *path =
        json_is_string(record) ? g_build_filename(root, json_string_value(record), NULL) : NULL;
    return path ? relative_path(".", path) : NULL;
}

static void move_path(json_t *record, const char *from_root, const char *to_root) {
    g_autofree char *there = recorded_path(to_root, record);
    g_autofree char *path = recorded_path(from_root, record);
    json_auto_t *moved = path && access(there, F_OK) != 0 && access(path, F_OK) == 0
                             ? path_record(to_root, path)
                             : NULL;
    if (moved)
        json_string_set(record, json_string_value(moved));
}

void move_metadata(json_t *metadata, const char *from_root, const char *to_root) {
    static const char *const keys[] = {"folder", "reference", "validator", "format", "checker"};
    const json_t *parts = json_object_get(metadata, "parts");
    const json_t *generators = json_object_get(parts, "generators");
    const json_t *solutions = json_object_get(metadata, "solutions");
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        move_path(json_object_get(parts, keys[i]), from_root, to_root);
    for (size_t i = 0; i < json_array_size(generators); i++)
        move_path(json_array_get(generators, i), from_root, to_root);
    for (size_t i = 0; i < json_array_size(solutions); i++)
        move_path(json_object_get(json_array_get(solutions, i), "source"), from_root, to_root);
}

void add_earlier_solutions(json_t *metadata, const char *input_path) {
    struct error ignored;
    json_auto_t *stored = read_metadata(input_path, &ignored);
    const json_t *earlier = json_object_get(stored, "solutions");
    json_t *solutions = json_object_get(metadata, "solutions");
    for (size_t i = 0; i < json_array_size(earlier); i++) {
        bool is_new = true;
        for (size_t j = 0; j < json_array_size(solutions); j++)
            is_new &= strcmp(text_at(json_array_get(solutions, j), "source"),
                             text_at(json_array_get(earlier, i), "source")) != 0;
        if (is_new)
            json_array_append(solutions, json_array_get(earlier, i));
    }
}

void add_findings_of(const struct problem *problem, const char *root, struct case_list *list,
                     struct strings *paths, struct strings *skipped) {
    g_autofree char *own_folder = regressions_folder(root, problem->name);
    if (!problem->takes_finding) {
        add_stored_cases(problem, own_folder, ".in", list, skipped);
        return;
    }
    g_autofree struct test_case *input = case_new(problem);
    g_autoptr(GDir) owners = g_dir_open(root, 0, NULL);
    const size_t first = list->count;
    AUTO_STRINGS found = {0};
    struct error error;
    for (const char *owner; owners && (owner = g_dir_read_name(owners));) {
        g_autofree char *folder = regressions_folder(root, owner);
        if (is_folder(folder) && !find_files(folder, ".in", &found, &error))
            strings_format(skipped, "Some stored cases were skipped: %s", error.text);
    }
    for (size_t i = 0; i < found.count; i++) {
        const enum reply reply =
            problem->takes_finding(problem, found.items[i], false, input, &error);
        if (reply == REPLY_TROUBLE)
            strings_format(skipped, "A stored case was skipped: %s", error.text);
        if (reply != REPLY_YES)
            continue;
        case_list_add(list, problem, input);
        strings_add(paths, found.items[i]);
    }
    case_list_sort(list, problem, first);
}

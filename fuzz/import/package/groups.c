/* Reads the tests of a Kattis package, in groups that inherit their settings from those above. */
#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/files.h"
#include "import/package/readers.h"
#include "run/languages/languages.h"
#include "store/store.h"

struct walk {
    struct problem_parts *parts;
    const char *data;
    GHashTable *first_paths; /* by the hash of an input with its answer */
    json_t *flags_of_tests;
    bool has_secret_test;
    json_t *flags_of_groups; /* a list for each, the latest first */
    char *checker_flags;
    bool has_several_checker_flags;
};

/* Flags are a text or a list; or a mapping that gives them to one validator, or to each. */
static char *flags_for(const json_t *flags, const char *program) {
    const char *name = file_name(program);
    g_autofree char *stem = g_strndup(name, strcspn(name, "."));
    const char *owner = json_string_value(json_object_get(flags, "name"));
    AUTO_BUFFER text = {0};
    if (owner)
        flags = strcmp(owner, name) == 0 || strcmp(owner, stem) == 0
                    ? json_object_get(flags, "flags")
                    : NULL;
    else if (json_is_object(flags))
        flags = json_object_get(flags, json_object_get(flags, name) ? name : stem);
    for (size_t i = 0; i < json_array_size(flags); i++)
        if (json_is_string(json_array_get(flags, i)))
            add_shell_word(&text, json_string_value(json_array_get(flags, i)));
    return g_strdup(json_is_string(flags) ? json_string_value(flags) : buffer_text(&text));
}

static const json_t *setting(const json_t *settings, const char *current, const char *legacy) {
    return json_object_get(settings, json_object_get(settings, current) ? current : legacy);
}

static void note_flags(struct walk *walk, const json_t *settings) {
    const struct problem_parts *parts = walk->parts;
    json_t *flags = json_array();
    for (size_t i = 0; i < parts->package.validators.count; i++) {
        g_autofree char *own =
            flags_for(setting(settings, "input_validator_args", "input_validator_flags"),
                      parts->package.validators.items[i]);
        g_autofree char *spelt = with_constants(own, &parts->package.constants);
        json_array_append_new(flags, json_text(spelt));
    }
    for (size_t i = json_array_size(walk->flags_of_groups); i-- > 0;)
        if (json_equal(flags, json_array_get(walk->flags_of_groups, i)))
            json_array_remove(walk->flags_of_groups, i);
    json_array_insert_new(walk->flags_of_groups, 0, flags);
    g_autofree char *own =
        flags_for(setting(settings, "output_validator_args", "output_validator_flags"),
                  parts->checker ? parts->checker : "");
    char *spelt = with_constants(own, &parts->package.constants);
    walk->has_several_checker_flags |=
        walk->checker_flags && strcmp(walk->checker_flags, spelt) != 0;
    free(walk->checker_flags);
    walk->checker_flags = spelt;
}

/* A copy of `inherited`, with what the file says if it is there. NULL with an error. */
static json_t *settings_with(json_t *inherited, const char *path, struct error *error) {
    json_auto_t *own = path && access(path, F_OK) == 0 ? read_yaml(path, error) : json_object();
    json_t *settings = own && require_known_keys(path, "a test or a group", own, error)
                           ? json_copy(inherited)
                           : NULL;
    json_object_update(settings, own);
    return settings;
}

static bool read_test(struct walk *walk, const char *path, json_t *inherited, struct error *error) {
    g_autofree char *answer = companion_of(path, ".ans");
    g_autofree char *files = companion_of(path, ".files");
    g_autofree char *own = companion_of(path, ".yaml");
    json_auto_t *settings = settings_with(inherited, own, error);
    AUTO_BUFFER text = {0};
    AUTO_BUFFER answer_text = {0};
    if (!settings || !require_regular_file(path, error) ||
        !read_file(path, LARGE_FILE_BYTES, &text, error))
        return false;
    if (!answer)
        return fail(error, "%s: the test has no answer, which belongs in a .ans file", path);
    if (files || json_array_size(json_object_get(settings, "args")) > 0)
        return fail(error, "%s: tests that come with files or arguments are not supported", path);
    if (read_stored_answer(path, &answer_text, error) == REPLY_TROUBLE)
        return false;
    const uint64_t hashes[] = {hash_bytes(buffer_text(&text), text.length),
                               hash_bytes(buffer_text(&answer_text), answer_text.length)};
    note_flags(walk, settings);
    walk->has_secret_test |= strstr(path, "data/secret/") != NULL;
    json_array_append(walk->flags_of_tests, json_array_get(walk->flags_of_groups, 0));
    void *key = GSIZE_TO_POINTER(hash_bytes(hashes, sizeof hashes));
    if (!g_hash_table_contains(walk->first_paths, key)) {
        strings_add(&walk->parts->inputs, path);
        g_hash_table_insert(walk->first_paths, key, g_strdup(path));
    }
    const char *name = path + strlen(walk->data) + 1;
    add_test(
        &walk->parts->package,
        (struct package_test){.name = g_strndup(name, strlen(name) - strlen(".in")),
                              .path = g_strdup(path),
                              .read_as = g_strdup(g_hash_table_lookup(walk->first_paths, key))});
    return true;
}

static bool has_input(const char *answer, struct error *error) {
    g_autofree char *input = format_text("%.*s.in", (int)(strlen(answer) - strlen(".ans")), answer);
    struct stat status;
    return lstat(input, &status) == 0 ||
           fail(error, "%s: the test has no input, which belongs in a .in file", answer);
}

static bool read_group(struct walk *walk, const char *folder, json_t *inherited, int depth,
                       struct error *error) {
    g_autofree char *legacy_path = g_build_filename(folder, "testdata.yaml", NULL);
    g_autofree char *path = g_build_filename(folder, "test_group.yaml", NULL);
    json_auto_t *legacy = settings_with(inherited, legacy_path, error);
    json_auto_t *settings = legacy ? settings_with(legacy, path, error) : NULL;
    AUTO_STRINGS entries = entries_of(folder, "");
    if (depth > MAX_DOCUMENT_DEPTH)
        return fail(error, "%s: groups nest at most %d deep", folder, MAX_DOCUMENT_DEPTH);
    bool is_read = settings != NULL;
    for (size_t i = 0; is_read && i < entries.count; i++) {
        const char *entry = entries.items[i];
        if (depth == 0 && !has_suffix(entry, "/sample") && !has_suffix(entry, "/secret"))
            continue;
        if (is_folder(entry) && !has_suffix(entry, ".files"))
            is_read = read_group(walk, entry, settings, depth + 1, error);
        else if (g_str_has_suffix(entry, ".in"))
            is_read = read_test(walk, entry, settings, error);
        else if (g_str_has_suffix(entry, ".ans"))
            is_read = has_input(entry, error);
    }
    if (is_read && depth == 0 && !walk->checker_flags)
        note_flags(walk, settings);
    return is_read;
}

bool read_test_groups(struct problem_parts *parts, const char *usual_checker_flags,
                      struct error *error) {
    g_autofree char *data = g_build_filename(parts->folder, "data", NULL);
    g_autoptr(GHashTable) first_paths = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    json_auto_t *flags_of_tests = json_array();
    json_auto_t *groups = json_array();
    json_auto_t *nothing = json_object();
    struct walk walk = {.parts = parts,
                        .data = data,
                        .first_paths = first_paths,
                        .flags_of_tests = flags_of_tests,
                        .flags_of_groups = groups};
    const bool is_read = read_group(&walk, data, nothing, 0, error);
    parts->package.checker_flags = g_strjoin(" ", usual_checker_flags, walk.checker_flags, NULL);
    if (!walk.has_secret_test)
        parts->package.missing_tests =
            format_text("%s/secret has no tests; if they are generated, do that first", data);
    free(walk.checker_flags);
    for (size_t i = 0; i < parts->package.test_count; i++)
        while (!json_equal(json_array_get(flags_of_tests, i),
                           json_array_get(groups, parts->package.tests[i].group)))
            parts->package.tests[i].group++;
    for (size_t group = 0; group < json_array_size(groups); group++)
        for (size_t i = 0; i < parts->package.validators.count; i++)
            strings_add(&parts->package.validator_flags,
                        json_string_value(json_array_get(json_array_get(groups, group), i)));
    return is_read &&
           (!walk.has_several_checker_flags ||
            fail(error,
                 "%s: groups whose outputs are validated with different flags are not supported",
                 data));
}

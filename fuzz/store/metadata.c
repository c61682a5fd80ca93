#include "store/metadata.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/encoding.h"

/* A key's types, by their initials: text, number, boolean, object, list, and 0 for null. With a ?
 * it may be absent. Each table ends with a NULL name. */
struct key {
    const char *name, *types;
    const struct key *inner; /* of an object, or of each in a list */
};

static const struct key PARTS_KEYS[] = {{"folder", "t?"},
                                        {"reference", "t?"},
                                        {"validator", "t?"},
                                        {"checker", "t?"},
                                        {"format", "t?"},
                                        {"format_text", "t?"},
                                        {"generators", "l"},
                                        {"generator_arguments", "l?"},
                                        {"input_file", "t?"},
                                        {"output_file", "t?"},
                                        {"tolerance", "n"},
                                        {"compare", "t"},
                                        {"ignore_case", "b"},
                                        {"fingerprints", "l"},
                                        {NULL}};

static const struct key SOLUTION_KEYS[] = {
    {"source", "t?"}, {"time_limit", "n"}, {"memory_limit", "n"}, {"builds", "l?"},
    {"kind", "t?"},   {"needs", "t0?"},    {"runs", "n?"},        {NULL}};

static const struct key INVOCATION_KEYS[] = {
    {"folder", "t"}, {"sources", "l"},   {"flags", "l"},    {"database", "t?"},
    {"from", "l"},   {"compares", "b?"}, {"targets", "t?"}, {NULL}};

static const struct key TARGET_KEYS[] = {
    {"source", "t"},      {"builds", "l?"},       {"invocation", "o?", INVOCATION_KEYS},
    {"time_limit", "n?"}, {"memory_limit", "n?"}, {NULL}};

static const struct key KEYS[] = {{"format", "n"},
                                  {"problem", "t"},
                                  {"kind", "t0"},
                                  {"subject", "t"},
                                  {"solver", "t0?"},
                                  {"step", "n0?"},
                                  {"seed", "n0?"},
                                  {"engine", "t0?"},
                                  {"fault", "t0?"},
                                  {"needs", "t0?"},
                                  {"comment", "t?"},
                                  {"given", "t?"},
                                  {"parts", "o?", PARTS_KEYS},
                                  {"solutions", "l?", SOLUTION_KEYS},
                                  {"target", "o?", TARGET_KEYS},
                                  {NULL}};

static char type_of(const json_t *value) {
    static const char initials[] = {
        [JSON_OBJECT] = 'o', [JSON_ARRAY] = 'l', [JSON_STRING] = 't', [JSON_INTEGER] = 'n',
        [JSON_REAL] = 'n',   [JSON_TRUE] = 'b',  [JSON_FALSE] = 'b',  [JSON_NULL] = '0'};
    return (char)(value ? initials[json_typeof(value)] : '?');
}

static bool has_keys(const char *path, json_t *object, const struct key *keys, struct error *error);

static bool has_inner_keys(const char *path, json_t *value, const struct key *key,
                           struct error *error) {
    if (!json_is_array(value))
        return !value || has_keys(path, value, key->inner, error);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!has_keys(path, json_array_get(value, i), key->inner, error))
            return false;
    return json_array_size(value) > 0 || fail(error, "%s: \"%s\" is empty", path, key->name);
}

static bool has_keys(const char *path, json_t *object, const struct key *keys,
                     struct error *error) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (object, name, value) {
        const struct key *key = keys;
        while (key->name && strcmp(key->name, name) != 0)
            key++;
        if (!key->name)
            return fail(error, "%s: there is no key \"%s\"; a remark goes under \"comment\"", path,
                        name);
    }
    for (const struct key *key = keys; key->name; key++) {
        value = json_object_get(object, key->name);
        if (!strchr(key->types, type_of(value)))
            return fail(error, "%s: \"%s\" %s", path, key->name,
                        value ? "has a value of the wrong type" : "is missing");
        if (key->inner && !has_inner_keys(path, value, key, error))
            return false;
    }
    return true;
}

json_t *read_metadata(const char *input_path, struct error *error) {
    g_autofree char *path =
        has_suffix(input_path, ".in") ? companion_of(input_path, ".json") : NULL;
    AUTO_BUFFER text = {0};
    json_error_t cause;
    *error->text = '\0';
    if (!path || !require_regular_file(path, error) ||
        !read_text(path, SMALL_FILE_BYTES, &text, error))
        return NULL;
    json_auto_t *metadata = json_loads(text.data, JSON_REJECT_DUPLICATES, &cause);
    if (!metadata)
        fail(error, "%s:%d: %s", path, cause.line, cause.text);
    else if (json_integer_value(json_object_get(metadata, "format")) > CORPUS_FORMAT)
        fail(error, "%s: it was stored by a later release of sharkfuzz", path);
    else if (has_keys(path, metadata, KEYS, error))
        return json_incref(metadata);
    return NULL;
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

/* A folder is read again, so its own parts may come and go. */
char *lost_part(const json_t *parts, const char *root) {
    static const char *const keys[] = {"folder", "reference", "validator", "format", "checker"};
    for (size_t i = 0; i < (json_object_get(parts, "folder") ? 1 : COUNT_OF(keys)); i++) {
        g_autofree char *path = recorded_path(root, json_object_get(parts, keys[i]));
        if (path && access(path, F_OK) != 0)
            return g_steal_pointer(&path);
    }
    return NULL;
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

/* A folder such as ".." is there from any corpus, so the invocation's goes by the source. */
static void move_target(const json_t *target, const char *from_root, const char *to_root) {
    json_t *source = json_object_get(target, "source");
    json_t *folder = json_object_get(json_object_get(target, "invocation"), "folder");
    json_auto_t *before = json_copy(source);
    g_autofree char *path = recorded_path(from_root, folder);
    move_path(source, from_root, to_root);
    json_auto_t *moved = path && !json_equal(source, before) ? path_record(to_root, path) : NULL;
    if (moved)
        json_string_set(folder, json_string_value(moved));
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
    move_target(json_object_get(metadata, "target"), from_root, to_root);
    move_path(json_object_get(metadata, "given"), from_root, to_root);
}

static bool list_holds(const json_t *list, const json_t *wanted) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), wanted))
            return true;
    return false;
}

/* Paths differ from clone to clone, so they are left out. */
static json_t *build_of(char *const *flags) {
    json_t *build = json_array();
    for (; flags && *flags; flags++) {
        const bool is_split = flags[1] && (strcmp(*flags, "-D") == 0 || strcmp(*flags, "-U") == 0);
        g_autofree char *flag = g_strconcat(*flags, is_split ? flags[1] : NULL, NULL);
        if (strchr(flag, '/'))
            flag[strcspn(flag, "=/")] = '\0';
        if (g_regex_match_simple(
                "^-([DUOm]|f(?!\\w+-prefix-map|color|diagnostics|PI[CE]|pi[ce])|std|include$)",
                flag, G_REGEX_RAW, 0))
            json_array_append_new(build, json_text(flag));
    }
    return build;
}

/* Adds the flags that only `build` has. */
static void add_difference(const json_t *build, const json_t *other, const char *label,
                           struct buffer *text) {
    for (size_t i = 0; i < json_array_size(build); i++)
        if (!list_holds(other, json_array_get(build, i))) {
            buffer_format(text, "%s%s %s", text->length && *label ? ", and " : "", label,
                          json_string_value(json_array_get(build, i)));
            label = "";
        }
}

static bool holds_build(const json_t *builds, const json_t *build, struct buffer *difference) {
    for (size_t i = json_array_size(builds); i-- > 0;) {
        buffer_clear(difference);
        add_difference(json_array_get(builds, i), build, "with", difference);
        add_difference(build, json_array_get(builds, i), "without", difference);
        if (difference->length == 0)
            return true;
    }
    return false;
}

static void join_build(json_t *builds, json_t *build) {
    AUTO_BUFFER difference = {0};
    if (!holds_build(builds, build, &difference))
        json_array_append(builds, build);
}

void add_build(json_t *record, char *const *flags) {
    json_auto_t *build = build_of(flags);
    if (!json_object_get(record, "builds"))
        json_object_set_new(record, "builds", json_array());
    join_build(json_object_get(record, "builds"), build);
}

bool has_build(const json_t *record, char *const *flags, struct error *difference) {
    const json_t *builds = json_object_get(record, "builds");
    json_auto_t *build = build_of(flags);
    AUTO_BUFFER text = {0};
    return !builds || holds_build(builds, build, &text) ||
           fail(difference, "it was met in a build %s, and this other build may hide its fault",
                buffer_text(&text));
}

/* Whether they are equal, but for those keys. The list ends with NULL. */
static bool are_alike(const json_t *a, const json_t *b, const char *const *loose_keys) {
    json_auto_t *first = json_deep_copy(a);
    json_auto_t *second = json_deep_copy(b);
    for (; *loose_keys; loose_keys++) {
        json_object_del(first, *loose_keys);
        json_object_del(second, *loose_keys);
    }
    return (!a && !b) || json_equal(first, second);
}

static void join_builds(json_t *record, const json_t *other) {
    const json_t *builds = json_object_get(other, "builds");
    for (size_t i = 0; json_object_get(record, "builds") && i < json_array_size(builds); i++)
        join_build(json_object_get(record, "builds"), json_array_get(builds, i));
}

static void join_solution(json_t *solutions, const json_t *other) {
    for (size_t i = 0; i < json_array_size(solutions); i++) {
        json_t *record = json_array_get(solutions, i);
        const char *const loose_keys[] = {
            "builds", "runs", json_object_get(record, "kind") ? NULL : "kind", "needs", NULL};
        if (are_alike(record, other, loose_keys)) {
            join_builds(record, other);
            return;
        }
    }
    json_array_append_new(solutions, json_deep_copy(other));
}

bool is_of_revisions(const json_t *target) {
    return json_is_true(json_object_get(json_object_get(target, "invocation"), "compares"));
}

/* A target's record has one invocation, so that must show the other's finding too. */
static bool is_run_alike(const json_t *target, const json_t *other) {
    AUTO_BUFFER difference = {0};
    if (!json_object_get(target, "invocation") || !json_object_get(other, "invocation"))
        return true;
    if (is_of_revisions(target) || is_of_revisions(other))
        return json_equal(target, other);
    return are_alike(target, other,
                     (const char *const[]){"source", "builds", "invocation", NULL}) &&
           holds_build(json_object_get(target, "builds"),
                       json_array_get(json_object_get(other, "builds"), 0), &difference);
}

bool join_metadata(json_t *metadata, const json_t *other) {
    json_t *solutions = json_object_get(metadata, "solutions");
    const json_t *others = json_object_get(other, "solutions");
    if (!solutions != !others ||
        !is_run_alike(json_object_get(metadata, "target"), json_object_get(other, "target")) ||
        (!solutions && strcmp(text_at(metadata, "needs"), text_at(other, "needs")) != 0) ||
        !are_alike(
            json_object_get(metadata, "parts"), json_object_get(other, "parts"),
            (const char *const[]){"fingerprints", "generators", "generator_arguments", NULL}))
        return false;
    for (size_t i = 0; i < json_array_size(others); i++)
        join_solution(solutions, json_array_get(others, i));
    join_builds(json_object_get(metadata, "target"), json_object_get(other, "target"));
    return true;
}

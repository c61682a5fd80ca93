/* Reads the problem.xml of a Polygon package, whose programs use testlib. */
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/files.h"
#include "import/package/readers.h"

/* NULL if the element has none. */
static char *source_of(const struct problem_parts *parts, const json_t *element) {
    const char *path = text_at(child_of(element, "source"), "path");
    return *path ? g_build_filename(parts->folder, path, NULL) : NULL;
}

static const struct tag {
    const char *name;
    unsigned permitted, required; /* the first, besides a pass */
} TAGS[] = {{"main", 0, GRADE_ANY},
            {"accepted", 0, GRADE_ANY},
            {"wrong-answer", GRADE_WRONG, GRADE_WRONG},
            {"presentation-error", GRADE_WRONG, GRADE_WRONG},
            {"time-limit-exceeded", GRADE_SLOW, GRADE_SLOW},
            {"time-limit-exceeded-or-accepted", GRADE_SLOW, GRADE_ANY},
            {"memory-limit-exceeded", GRADE_CRASHED, GRADE_CRASHED},
            {"time-limit-exceeded-or-memory-limit-exceeded", GRADE_SLOW | GRADE_CRASHED,
             GRADE_SLOW | GRADE_CRASHED},
            {"rejected", GRADE_REJECTED, GRADE_REJECTED}};

static void list_solutions(struct problem_parts *parts, const json_t *solutions) {
    for (size_t i = 0; i < json_array_size(solutions); i++) {
        const json_t *solution = json_array_get(solutions, i);
        const char *name = text_at(solution, "tag");
        g_autofree char *path = source_of(parts, solution);
        if (!path || strcmp(name, "do-not-run") == 0)
            continue;
        struct listing *listing = add_listing(&parts->package, path, name);
        if (g_regex_match_simple("^python\\.(pypy)?2",
                                 text_at(child_of(solution, "source"), "type"), 0, 0))
            listing->hints.language = "python2";
        for (const struct tag *tag = TAGS; tag < TAGS + COUNT_OF(TAGS); tag++)
            if (strcmp(name, tag->name) == 0)
                add_rule(listing, (struct rule){.permitted = tag->permitted | GRADE_ACCEPTED,
                                                .required = tag->required,
                                                .bounds_time = !tag->permitted});
        if (!parts->reference && strcmp(name, "main") == 0)
            parts->reference = g_steal_pointer(&path);
    }
}

/* Validators are told a test's group. The last one is usually the widest, and so comes first. */
static struct strings groups_of(const json_t *tests) {
    struct strings groups = {0};
    for (size_t i = json_array_size(tests); i-- > 0;)
        if (!strings_contain(&groups, text_at(json_array_get(tests, i), "group")))
            strings_add(&groups, text_at(json_array_get(tests, i), "group"));
    if (groups.count == 0)
        strings_add(&groups, "");
    return groups;
}

static void list_validators(struct problem_parts *parts, const json_t *assets,
                            const struct strings *groups) {
    const json_t *list = child_of(assets, "validators");
    const json_t *validators = json_object_get(list ? list : assets, "validator");
    struct package *package = &parts->package;
    for (size_t i = 0; i < json_array_size(validators); i++) {
        g_autofree char *path = source_of(parts, json_array_get(validators, i));
        STRINGS_ADD(&package->validators, path);
    }
    parts->validator = package->validators.count ? g_strdup(*package->validators.items) : NULL;
    for (size_t i = 0; i < groups->count * package->validators.count; i++) {
        const char *group = groups->items[i / package->validators.count];
        AUTO_BUFFER flags = {0};
        buffer_add_text(&flags, *group ? "--testset tests --group" : "--testset tests");
        if (*group)
            add_shell_word(&flags, group);
        strings_add(&package->validator_flags, flags.data);
    }
}

static bool require_known_children(const char *path, const json_t *parent, const char *name,
                                   struct error *error) {
    const json_t *children = json_object_get(parent, name);
    for (size_t i = 0; i < json_array_size(children); i++)
        if (!require_known_keys(path, name, json_array_get(children, i), error))
            return false;
    return true;
}

static void add_command(struct problem_parts *parts, const json_t *executables,
                        const char *command) {
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(command, NULL, &words, NULL))
        return;
    for (size_t i = 0; i < json_array_size(executables); i++) {
        g_autofree char *path = source_of(parts, json_array_get(executables, i));
        if (path && has_prefix(file_name(path), *words) && file_name(path)[strlen(*words)] == '.')
            add_generator_call(parts, path, words + 1);
    }
}

/* A standard package holds only the tests that were written by hand. */
static bool read_tests(const char *path, struct problem_parts *parts, const json_t *testset,
                       const json_t *problem, struct error *error) {
    const json_t *executables =
        json_object_get(child_of(child_of(problem, "files"), "executables"), "executable");
    const json_t *tests = json_object_get(child_of(testset, "tests"), "test");
    g_auto(GStrv) pattern = g_regex_split_simple(
        "%0?(\\d?)d", text_at(child_of(testset, "input-path-pattern"), XML_TEXT), 0, 0);
    AUTO_STRINGS groups = groups_of(tests);
    size_t missing = 0;
    list_validators(parts, child_of(problem, "assets"), &groups);
    if (g_strv_length(pattern) != 3)
        return fail(error, "%s: the testset needs an input-path-pattern, such as tests/%%02d",
                    path);
    for (size_t i = 0; i < json_array_size(tests); i++) {
        g_autofree char *input =
            format_text("%s/%s%0*zu%s", parts->folder, pattern[0],
                        *pattern[1] ? *pattern[1] - '0' : 0, i + 1, pattern[2]);
        add_command(parts, executables, text_at(json_array_get(tests, i), "cmd"));
        if (access(input, F_OK) != 0) {
            missing++;
            continue;
        }
        size_t group = 0;
        while (strcmp(groups.items[group], text_at(json_array_get(tests, i), "group")) != 0)
            group++;
        strings_add(&parts->inputs, input);
        add_test(&parts->package, (struct package_test){.path = g_strdup(input),
                                                        .read_as = g_strdup(input),
                                                        .group = group});
    }
    if (missing > 0)
        parts->package.missing_tests = format_text(
            "%s: %zu of its tests are not in the package, and were not run: take the full package",
            parts->folder, missing);
    return true;
}

bool read_polygon(struct problem_parts *parts, struct error *error) {
    g_autofree char *path = g_build_filename(parts->folder, "problem.xml", NULL);
    json_auto_t *document = read_xml(path, error);
    const json_t *problem = child_of(document, "problem");
    const json_t *judging = child_of(problem, "judging");
    const json_t *assets = child_of(problem, "assets");
    const json_t *testsets = json_object_get(judging, "testset");
    const json_t *testset = NULL;
    double milliseconds = 0;
    double bytes = 0;
    parts->package = (struct package){.time_factor = 2, .time_step = 1};
    for (size_t i = 0; i < json_array_size(testsets); i++)
        testset = strcmp(text_at(json_array_get(testsets, i), "name"), "tests") == 0
                      ? json_array_get(testsets, i)
                      : testset;
    if (!document)
        return false;
    if (!testset)
        return fail(error, "%s: it has no testset named tests", path);
    if (g_ascii_strtoll(text_at(judging, "run-count"), NULL, 10) > 1)
        return fail(error, "%s: multi-pass problems are not supported", path);
    const struct {
        const json_t *parent;
        const char *name;
    } elements[] = {{document, "problem"},
                    {problem, "judging"},
                    {problem, "assets"},
                    {judging, "testset"},
                    {child_of(testset, "tests"), "test"},
                    {child_of(child_of(problem, "files"), "resources"), "file"},
                    {child_of(assets, "solutions"), "solution"}};
    for (size_t i = 0; i < COUNT_OF(elements); i++)
        if (!require_known_children(path, elements[i].parent, elements[i].name, error))
            return false;
    if (!read_amount(path, testset, "time-limit", &milliseconds, error) ||
        !read_amount(path, testset, "memory-limit", &bytes, error))
        return false;
    parts->time_limit = milliseconds / 1000;
    parts->memory_limit_mb = (long)bytes >> 20;
    parts->checker = source_of(parts, child_of(assets, "checker"));
    parts->input_file =
        *text_at(judging, "input-file") && is_plain_name(text_at(judging, "input-file"))
            ? g_strdup(text_at(judging, "input-file"))
            : NULL;
    parts->output_file =
        *text_at(judging, "output-file") && is_plain_name(text_at(judging, "output-file"))
            ? g_strdup(text_at(judging, "output-file"))
            : NULL;
    list_solutions(parts, json_object_get(child_of(assets, "solutions"), "solution"));
    return read_tests(path, parts, testset, problem, error);
}

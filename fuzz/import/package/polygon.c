/* Reads the problem.xml of a Polygon package, whose programs use testlib. */
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "import/package/readers.h"

/* NULL if the element has none. */
static char *source_of(const struct problem_parts *parts, const json_t *element) {
    const char *path = text_at(child_of(element, "source"), "path");
    return *path ? g_build_filename(parts->folder, path, NULL) : NULL;
}

static unsigned grades_of(const char *tag) {
    static const struct {
        const char *tag;
        unsigned grades;
    } tags[] = {{"main", GRADE_ACCEPTED},
                {"accepted", GRADE_ACCEPTED},
                {"wrong-answer", GRADE_WRONG},
                {"presentation-error", GRADE_WRONG},
                {"time-limit-exceeded", GRADE_SLOW},
                {"memory-limit-exceeded", GRADE_CRASHED},
                {"time-limit-exceeded-or-memory-limit-exceeded", GRADE_SLOW | GRADE_CRASHED},
                {"rejected", GRADE_REJECTED}};
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (strcmp(tag, tags[i].tag) == 0)
            return tags[i].grades;
    return 0;
}

static void list_solutions(struct problem_parts *parts, const json_t *solutions) {
    for (size_t i = 0; i < json_array_size(solutions); i++) {
        const char *tag = text_at(json_array_get(solutions, i), "tag");
        g_autofree char *path = source_of(parts, json_array_get(solutions, i));
        if (path && strcmp(tag, "do-not-run") != 0)
            add_listing(&parts->package, path, tag, grades_of(tag));
        if (!parts->reference && strcmp(tag, "main") == 0)
            parts->reference = g_steal_pointer(&path);
    }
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
                       const json_t *executables, struct error *error) {
    const json_t *tests = json_object_get(child_of(testset, "tests"), "test");
    g_auto(GStrv) pattern = g_regex_split_simple(
        "%0?(\\d?)d", text_at(child_of(testset, "input-path-pattern"), XML_TEXT), 0, 0);
    size_t missing = 0;
    if (g_strv_length(pattern) != 3)
        return fail(error, "%s: the testset needs an input-path-pattern, such as tests/%%02d",
                    path);
    for (size_t i = 0; i < json_array_size(tests); i++) {
        g_autofree char *input =
            format_text("%s/%s%0*zu%s", parts->folder, pattern[0],
                        *pattern[1] ? *pattern[1] - '0' : 0, i + 1, pattern[2]);
        add_command(parts, executables, text_at(json_array_get(tests, i), "cmd"));
        if (access(input, F_OK) == 0)
            strings_add(&parts->inputs, input);
        else
            missing++;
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
    if (child_of(assets, "interactor") || strcmp(text_at(judging, "run-count"), "2") == 0)
        return fail(error, "%s: interactive and multi-pass problems are not supported", path);
    if (!read_amount(path, testset, "time-limit", &milliseconds, error) ||
        !read_amount(path, testset, "memory-limit", &bytes, error))
        return false;
    parts->time_limit = milliseconds / 1000;
    parts->memory_limit_mb = (long)bytes >> 20;
    parts->checker = source_of(parts, child_of(assets, "checker"));
    parts->validator = source_of(parts, child_of(child_of(assets, "validators"), "validator"));
    parts->input_file =
        *text_at(judging, "input-file") && is_plain_name(text_at(judging, "input-file"))
            ? g_strdup(text_at(judging, "input-file"))
            : NULL;
    parts->output_file =
        *text_at(judging, "output-file") && is_plain_name(text_at(judging, "output-file"))
            ? g_strdup(text_at(judging, "output-file"))
            : NULL;
    list_solutions(parts, json_object_get(child_of(assets, "solutions"), "solution"));
    return read_tests(
        path, parts, testset,
        json_object_get(child_of(child_of(problem, "files"), "executables"), "executable"), error);
}

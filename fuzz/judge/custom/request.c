#include "judge/custom/request.h"

#include <glib.h>
#include <stdlib.h>

#include "base/files.h"

static void package_free(struct package *package) {
    for (size_t i = 0; i < package->listing_count; i++) {
        for (size_t rule = 0; rule < package->listings[i].rule_count; rule++)
            strings_free(&package->listings[i].rules[rule].tests);
        free(package->listings[i].rules);
        free(package->listings[i].path);
        free(package->listings[i].label);
    }
    for (size_t i = 0; i < package->test_count; i++) {
        free(package->tests[i].name);
        free(package->tests[i].path);
        free(package->tests[i].read_as);
    }
    free(package->tests);
    free(package->listings);
    free(package->checker_flags);
    free(package->missing_tests);
    strings_free(&package->validators);
    strings_free(&package->validator_flags);
    strings_free(&package->constants);
    strings_free(&package->notes);
}

bool request_in_package(const struct package *package, const char *path, enum purpose purpose,
                        struct program_request *request, struct error *error) {
    struct source_hints hints = {0};
    for (size_t i = 0; i < package->listing_count; i++)
        if (is_same_file(package->listings[i].path, path))
            hints = package->listings[i].hints;
    const bool is_known = request_source(path, hints, purpose, request, error);
    request->constants = &package->constants;
    return is_known;
}

static struct strings copy_of(const struct strings *strings) {
    struct strings copy = {0};
    strings_add_all(&copy, (const char *const *)strings->items);
    return copy;
}

struct problem_parts problem_parts_copy(const struct problem_parts *parts) {
    struct problem_parts copy = *parts;
    copy.conventions = (struct conventions){0};
    copy.package = (struct package){0};
    copy.folder = g_strdup(parts->folder);
    copy.reference = g_strdup(parts->reference);
    copy.validator = g_strdup(parts->validator);
    copy.format = g_strdup(parts->format);
    copy.checker = g_strdup(parts->checker);
    copy.input_file = g_strdup(parts->input_file);
    copy.output_file = g_strdup(parts->output_file);
    copy.generators = copy_of(&parts->generators);
    copy.single_generators = copy_of(&parts->single_generators);
    copy.inputs = copy_of(&parts->inputs);
    return copy;
}

void problem_parts_free(struct problem_parts *parts) {
    free(parts->folder);
    free(parts->reference);
    free(parts->validator);
    free(parts->format);
    free(parts->checker);
    free(parts->input_file);
    free(parts->output_file);
    strings_free(&parts->generators);
    strings_free(&parts->single_generators);
    strings_free(&parts->inputs);
    package_free(&parts->package);
    *parts = (struct problem_parts){0};
}

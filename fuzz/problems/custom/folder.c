/* Finds the parts of a problem in a folder that has testcase.ac's layout. */
#include <dirent.h>
#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef SHARKFUZZ_HAS_YAML
#include <yaml.h>
#endif

#include "base/files.h"
#include "languages/languages.h"
#include "problems/custom/custom.h"

enum { SITE_MEMORY_LIMIT_MB = 256 };

static int is_part(const struct dirent *entry) {
    static const char *const prefixes[] = {"correct", "validator.", "generator", "checker."};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (has_prefix(entry->d_name, prefixes[i]) && !has_suffix(entry->d_name, ".in") &&
            !has_suffix(entry->d_name, ".out"))
            return true;
    return strcmp(entry->d_name, "metadata.yaml") == 0 || strcmp(entry->d_name, FORMAT_FILE) == 0;
}

bool is_problem_folder(const char *path) {
    DIR *folder = opendir(path);
    const struct dirent *entry = NULL;
    while (folder && (entry = readdir(folder)) && !is_part(entry))
        continue;
    if (folder)
        closedir(folder);
    return entry != NULL;
}

#ifdef SHARKFUZZ_HAS_YAML
static bool read_limit(const char *path, const char *key, const yaml_node_t *node, double *limit,
                       struct error *error) {
    char *end = NULL;
    *limit =
        node->type == YAML_SCALAR_NODE ? strtod((const char *)node->data.scalar.value, &end) : 0;
    return (end && !*end && *limit >= 0 && *limit < 1e7) ||
           fail(error, "%s:%zu: %s must be a number, or 0 for the default", path,
                node->start_mark.line + 1, key);
}

static bool read_limits(const char *path, yaml_document_t *document, struct problem_parts *parts,
                        struct error *error) {
    const yaml_node_t *root = yaml_document_get_root_node(document);
    if (!root)
        return true;
    if (root->type != YAML_MAPPING_NODE)
        return fail(error, "%s: it must be a mapping, with keys such as timeLimitMs", path);
    for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = yaml_document_get_node(document, pair->key);
        const char *name =
            key->type == YAML_SCALAR_NODE ? (const char *)key->data.scalar.value : "";
        const yaml_node_t *value = yaml_document_get_node(document, pair->value);
        const bool is_true = value->type == YAML_SCALAR_NODE &&
                             strcasecmp((const char *)value->data.scalar.value, "true") == 0;
        if (is_true && strcmp(name, "outputOnly") == 0)
            return fail(error, "%s: output-only problems are not supported", path);
        if (is_true && strcasestr(name, "interactive"))
            return fail(error, "%s: interactive problems are not supported", path);
        parts->needs_checker |= is_true && strcmp(name, "isSpecialJudge") == 0;
        const bool is_time = strcmp(name, "timeLimitMs") == 0;
        double limit = 0;
        if (!is_time && strcmp(name, "memoryLimitMb") != 0)
            continue;
        if (!read_limit(path, name, value, &limit, error))
            return false;
        if (is_time)
            parts->time_limit = limit / 1000;
        else if (limit > 0)
            parts->memory_limit_mb = (long)limit;
    }
    return true;
}

static bool read_metadata(const char *path, struct problem_parts *parts, struct error *error) {
    struct buffer text = {0};
    yaml_parser_t parser;
    yaml_document_t document;
    if (!require_regular_file(path, error) || !read_file(path, SMALL_FILE_BYTES, &text, error))
        return false;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.data, text.length);
    bool is_read = yaml_parser_load(&parser, &document);
    if (is_read) {
        is_read = read_limits(path, &document, parts, error);
        yaml_document_delete(&document);
    } else {
        fail(error, "%s:%zu: %s", path, parser.problem_mark.line + 1, parser.problem);
    }
    yaml_parser_delete(&parser);
    buffer_free(&text);
    return is_read;
}
#else
static bool read_metadata(const char *path, struct problem_parts *parts, struct error *error) {
    (void)parts;
    return fail(
        error,
        "%s: this sharkfuzz was built without libyaml. Install libyaml-dev, and build it again",
        path);
}
#endif

/* The best reference is compiled and kept warm. Among equals the first by name wins, as on the
 * site. */
static int rank_of(const char *path) {
    const struct language *language = language_of(path);
    return !language ? 0 : language->build && language->allowance.time_factor == 1 ? 2 : 1;
}

static void choose(char **chosen, const char *path) {
    if (*chosen && rank_of(*chosen) >= rank_of(path))
        return;
    free(*chosen);
    *chosen = format_text("%s", path);
}

/* Such as a.in, a.in.txt, a.in.3 and testcase_1.txt; but not notes, answers or backups. */
static bool is_input(const char *name) {
    return g_regex_match_simple("\\.in(\\.txt|\\.\\d+)?$|^testcase[^.]*(\\.txt)?$", name,
                                G_REGEX_CASELESS, 0);
}

static bool sort_in(const char *path, struct problem_parts *found, struct error *error) {
    const char *name = file_name(path);
    const bool is_source = language_of(name) != NULL;
    if (strcmp(name, "metadata.yaml") == 0)
        return read_metadata(path, found, error);
    if (*name == '.' || is_folder(path))
        return true;
    if (has_prefix(name, "interactor") && is_source)
        return fail(error, "%s: interactive problems are not supported", path);
    if (is_input(name))
        strings_add(&found->inputs, path);
    else if (has_prefix(name, "correct") && !strstr(name, ".out"))
        choose(&found->reference, path);
    else if (has_prefix(name, "validator.") && is_source)
        choose(&found->validator, path);
    else if (strcmp(name, FORMAT_FILE) == 0)
        found->format = format_text("%s", path);
    else if (has_prefix(name, "checker") && is_source)
        choose(&found->checker, path);
    else if (has_prefix(name, "generator") && is_source)
        strings_add(&found->generators, path);
    else if (has_prefix(name, "singlegen") && is_source)
        strings_add(&found->single_generators, path);
    return true;
}

static void override(char **found, char **given) {
    if (!*given)
        return;
    free(*found);
    *found = *given;
    *given = NULL;
}

bool read_problem_folder(struct problem_parts *parts, struct error *error) {
    struct dirent **entries = NULL;
    struct problem_parts found = {format_text("%s", parts->folder), .comparison = parts->comparison,
                                  .memory_limit_mb = SITE_MEMORY_LIMIT_MB};
    const char *path = found.folder;
    const int count = scandir(path, &entries, NULL, alphasort);
    bool is_read = count >= 0 || fail(error, "%s: %s", path, strerror(errno));
    for (int i = 0; i < count; i++) {
        char *entry =
            format_text("%s%s%s", path, has_suffix(path, "/") ? "" : "/", entries[i]->d_name);
        is_read = is_read && sort_in(entry, &found, error);
        free(entry);
        free(entries[i]);
    }
    free(entries);
    override(&found.reference, &parts->reference);
    if (has_validator(parts)) {
        g_clear_pointer(&found.validator, free);
        g_clear_pointer(&found.format, free);
    }
    override(&found.format, &parts->format);
    override(&found.validator, &parts->validator);
    override(&found.checker, &parts->checker);
    override(&found.input_file, &parts->input_file);
    override(&found.output_file, &parts->output_file);
    for (size_t i = 0; i < parts->generators.count; i++)
        strings_add(&found.generators, parts->generators.items[i]);
    for (size_t i = 0; i < parts->inputs.count; i++)
        strings_add(&found.inputs, parts->inputs.items[i]);
    problem_parts_free(parts);
    *parts = found;
    return is_read &&
           (found.reference ||
            fail(error, "%s: the folder has no right solution (a file named correct*)", path));
}

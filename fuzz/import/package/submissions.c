/* Lists the submissions of a Kattis package, each with what its folder and submissions.yaml ask. */
#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "import/package/readers.h"
#include "run/lexer.h"

static const struct folder_rule {
    const char *label;
    unsigned permitted, required;
} FOLDERS[] = {
    {"accepted", GRADE_ACCEPTED, GRADE_ANY},
    {"wrong_answer", GRADE_ACCEPTED | GRADE_WRONG, GRADE_WRONG},
    {"time_limit_exceeded", GRADE_ACCEPTED | GRADE_SLOW, GRADE_SLOW},
    {"run_time_error", GRADE_ACCEPTED | GRADE_CRASHED, GRADE_CRASHED},
    {"rejected", GRADE_ANY, GRADE_REJECTED},
    {"partially_accepted", GRADE_ANY, GRADE_REJECTED},
    {"brute_force", GRADE_ANY & ~GRADE_WRONG, GRADE_SLOW | GRADE_CRASHED},
};

struct reader {
    struct problem_parts *parts;
    const char *path; /* of submissions.yaml */
    json_t *patterns;
    bool is_legacy;
    double code_kib; /* or 0 */
    struct error *error;
};

/* A glob has stars and braces, and also matches whatever lies in a folder that it matches. */
static bool matches_glob(const char *glob, const char *path) {
    AUTO_BUFFER pattern = {0};
    int depth = 0;
    buffer_add_char(&pattern, '^');
    for (const char *at = glob; *at && strcmp(at, "/") != 0; at++) {
        g_autofree char *literal = g_regex_escape_string(at, 1);
        depth += (*at == '{') - (*at == '}');
        if (*at == '*')
            buffer_add_text(&pattern, "[^/]*");
        else if (*at == '{' || *at == '}')
            buffer_add_char(&pattern, *at == '{' ? '(' : ')');
        else
            buffer_add_text(&pattern, *at == ',' && depth > 0 ? "|" : literal);
    }
    buffer_add_text(&pattern, "(/|$)");
    return g_regex_match_simple(pattern.data, path, G_REGEX_RAW, 0);
}

static bool require_glob(const struct reader *reader, const char *glob) {
    return (g_regex_match_simple("^((?:[^{}[]|\\{(?1)\\})*+)$", glob, G_REGEX_RAW, 0) &&
            !strstr(glob, "**")) ||
           fail(reader->error, "%s: `%s`: a pattern has only single stars and pairs of braces",
                reader->path, glob);
}

/* Leaves them alone if the key is absent. */
static bool read_grades(const struct reader *reader, const json_t *settings, const char *key,
                        unsigned *grades) {
    static const char *const names[] = {"AC", "WA", "TLE", "RTE"}; /* in the order of their bits */
    const json_t *list = json_object_get(settings, key);
    bool is_valid = !list || json_array_size(list) > 0;
    *grades = list ? 0 : *grades;
    for (size_t i = 0; is_valid && i < json_array_size(list); i++) {
        unsigned bit = 0;
        while (bit < COUNT_OF(names) &&
               g_strcmp0(json_string_value(json_array_get(list, i)), names[bit]) != 0)
            bit++;
        is_valid = bit < COUNT_OF(names);
        *grades |= 1U << bit;
    }
    return is_valid ||
           fail(reader->error, "%s: `%s` must be a list of AC, WA, TLE and RTE", reader->path, key);
}

static bool read_rule(const struct reader *reader, const json_t *settings, struct rule *rule) {
    const char *use = text_at(settings, "use_for_time_limit");
    if (!read_grades(reader, settings, "permitted", &rule->permitted) ||
        !read_grades(reader, settings, "required", &rule->required))
        return false;
    if (*use && !is_word_of(use, "true false True False lower upper"))
        return fail(reader->error, "%s: `use_for_time_limit` must be true, false, lower or upper",
                    reader->path);
    if (strcmp(use, "lower") == 0)
        rule->permitted &= ~(unsigned)GRADE_SLOW;
    if (strcmp(use, "upper") == 0)
        rule->required &= GRADE_SLOW;
    rule->bounds_time = g_ascii_strcasecmp(use, "false") != 0 &&
                        (!reader->is_legacy || rule->permitted == GRADE_ACCEPTED);
    return true;
}

static bool names_tests(const char *key) {
    return has_prefix(key, "sample") || has_prefix(key, "secret") || strpbrk(key, "*{/");
}

static bool add_group_rule(const struct reader *reader, struct listing *listing, const char *glob,
                           const json_t *settings) {
    const struct package *package = &reader->parts->package;
    struct rule rule = {.permitted = GRADE_ANY, .required = GRADE_ANY, .group = glob};
    if (!require_glob(reader, glob) || !read_rule(reader, settings, &rule) ||
        !require_known_keys(reader->path, "a submission's rule", settings, reader->error))
        return false;
    if (json_object_get(settings, "language") || json_object_get(settings, "entrypoint"))
        return fail(reader->error, "%s: `%s`: tests have no language or entry point", reader->path,
                    glob);
    for (const struct package_test *test = package->tests;
         test < package->tests + package->test_count; test++)
        if (matches_glob(glob, test->name))
            strings_add(&rule.tests, test->read_as);
    if (rule.tests.count == 0)
        return package->missing_tests ||
               fail(reader->error, "%s: `%s` matches no test", reader->path, glob);
    rule.group = g_intern_string(glob);
    add_rule(listing, rule);
    return true;
}

/* `rule` is what holds where the settings are silent. */
static bool apply(const struct reader *reader, struct listing *listing, json_t *settings,
                  struct rule rule) {
    const char *key = NULL;
    json_t *value = NULL;
    if (json_is_array(settings) || json_string_length(settings) > 0)
        return require_known_keys(reader->path, "a submission's rule", settings, reader->error);
    json_object_foreach (settings, key, value)
        if (names_tests(key)
                ? !add_group_rule(reader, listing, key, value)
                : !require_known_key(reader->path, "a submission's rule", key, reader->error))
            return false;
    if (*text_at(settings, "language"))
        listing->hints.language = g_intern_string(text_at(settings, "language"));
    if (*text_at(settings, "entrypoint"))
        listing->hints.start = g_intern_string(text_at(settings, "entrypoint"));
    if (!read_rule(reader, settings, &rule))
        return false;
    if ((rule.permitted & rule.required) != GRADE_ANY || json_object_get(settings, "permitted") ||
        json_object_get(settings, "score"))
        add_rule(listing, rule);
    return true;
}

static const struct folder_rule *rule_of_folder(const char *label) {
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++)
        if (strcmp(FOLDERS[i].label, label) == 0)
            return &FOLDERS[i];
    return NULL;
}

/* A legacy judge stops at the first test that is too slow or crashes, and sees no more. */
static bool apply_folder_rule(const struct reader *reader, struct listing *listing) {
    json_t *settings = json_object_get(reader->patterns, listing->label);
    struct rule rule = {.permitted = GRADE_ANY, .required = GRADE_ANY};
    const struct folder_rule *folder = rule_of_folder(listing->label);
    if (!folder)
        return !settings || apply(reader, listing, settings, rule);
    if (!reader->is_legacy || !(folder->permitted & (GRADE_SLOW | GRADE_CRASHED)))
        rule.permitted = folder->permitted;
    rule.required = folder->required;
    return apply(reader, listing, settings, rule);
}

static bool fits_code_limit(const struct reader *reader, const char *program) {
    AUTO_STRINGS files = {0};
    struct stat status;
    double bytes = 0;
    if (!is_folder(program))
        strings_add(&files, program);
    else if (!find_files(program, "", &files, reader->error))
        return false;
    for (size_t i = 0; i < files.count; i++)
        bytes += stat(files.items[i], &status) == 0 ? (double)status.st_size : 0;
    return reader->code_kib == 0 || bytes <= 1024 * reader->code_kib ||
           fail(reader->error, "%s: it is over the package's limit on code, which is %g KiB",
                program, reader->code_kib);
}

/* The legacy format tells the two Pythons apart by a source's first line. */
static bool asks_for_python2(const char *program) {
    AUTO_BUFFER text = {0};
    struct error ignored;
    return has_suffix(program, ".py") && require_regular_file(program, &ignored) &&
           read_file(program, SMALL_FILE_BYTES, &text, &ignored) &&
           g_regex_match_simple("^#!.*python2", buffer_text(&text), G_REGEX_RAW, 0);
}

static bool matches_listing(const char *glob, const struct listing *listing) {
    g_autofree char *name = g_build_filename(listing->label, file_name(listing->path), NULL);
    return matches_glob(glob, name);
}

/* A slip in a name would drop its rule. */
static bool uses_every_pattern(const struct reader *reader) {
    const struct package *package = &reader->parts->package;
    const char *glob = NULL;
    json_t *settings = NULL;
    json_object_foreach (reader->patterns, glob, settings) {
        bool is_used = rule_of_folder(glob) != NULL;
        for (size_t i = 0; i < package->listing_count; i++)
            is_used |= matches_listing(glob, &package->listings[i]);
        if (!is_used)
            return fail(reader->error, "%s: `%s` matches no submission", reader->path, glob);
    }
    return true;
}

static bool list_one(const struct reader *reader, const char *label, const char *program) {
    struct listing *listing = add_listing(&reader->parts->package, program, label);
    const char *glob = NULL;
    json_t *settings = NULL;
    listing->hints.language = asks_for_python2(program) ? "python2" : NULL;
    if (!fits_code_limit(reader, program) || !apply_folder_rule(reader, listing))
        return false;
    json_object_foreach (reader->patterns, glob, settings)
        if (!require_glob(reader, glob) ||
            (strcmp(glob, label) != 0 && matches_listing(glob, listing) &&
             !apply(reader, listing, settings,
                    (struct rule){.permitted = GRADE_ANY, .required = GRADE_ANY})))
            return false;
    return true;
}

bool list_submissions(struct problem_parts *parts, bool is_legacy, double code_kib,
                      struct error *error) {
    g_autofree char *path =
        g_build_filename(parts->folder, "submissions", "submissions.yaml", NULL);
    json_auto_t *patterns = access(path, F_OK) == 0 ? read_yaml(path, error) : json_object();
    const struct reader reader = {.parts = parts,
                                  .path = path,
                                  .patterns = patterns,
                                  .is_legacy = is_legacy,
                                  .code_kib = code_kib,
                                  .error = error};
    AUTO_STRINGS folders = entries_of(parts->folder, "submissions");
    for (size_t i = 0; patterns && i < folders.count; i++) {
        AUTO_STRINGS programs = {0};
        add_programs(folders.items[i], "", &programs);
        for (size_t program = 0; program < programs.count; program++)
            if (!list_one(&reader, file_name(folders.items[i]), programs.items[program]))
                return false;
    }
    return patterns && uses_every_pattern(&reader);
}

/* Reads the legacy and the current problem package format of Kattis. */
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "domain/format/format.h"
#include "import/package/readers.h"
#include "run/languages/languages.h"

enum { USUAL_MEMORY_MB = 2048 };

/* The value is a text of words, or a list. */
static bool has_word(const json_t *value, const char *word) {
    for (size_t i = 0; i < json_array_size(value); i++)
        if (has_word(json_array_get(value, i), word))
            return true;
    return json_is_string(value) && is_word_of(word, json_string_value(value));
}

static bool is_legacy(const json_t *metadata) {
    const char *version = text_at(metadata, "problem_format_version");
    return !*version || has_prefix(version, "legacy");
}

static bool has_only_words(const json_t *value, const char *words) {
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!has_only_words(json_array_get(value, i), words))
            return false;
    g_auto(GStrv) own =
        g_strsplit_set(json_is_string(value) ? json_string_value(value) : "", " ", 0);
    for (char **word = own; *word; word++)
        if (**word && !is_word_of(*word, words))
            return false;
    return !json_is_object(value);
}

static bool is_understood(const char *path, const json_t *metadata, struct error *error) {
    static const char *const values[][2] = {
        {"problem_format_version", "legacy legacy-icpc 2023-07 2023-07-draft 2025-09"},
        {"type", "pass-fail scoring"},
        {"validation", "default custom"}};
    const json_t *limits = json_object_get(metadata, "limits");
    for (size_t i = 0; i < COUNT_OF(values); i++)
        if (!has_only_words(json_object_get(metadata, values[i][0]), values[i][1]))
            return fail(error, "%s: `%s` must be one of: %s", path, values[i][0], values[i][1]);
    return require_known_keys(path, "problem.yaml", metadata, error) &&
           require_known_keys(path, "limits", limits, error) &&
           require_known_keys(path, "time_multipliers", json_object_get(limits, "time_multipliers"),
                              error);
}

static bool is_supported(const char *path, const json_t *metadata, struct problem_parts *parts,
                         struct error *error) {
    static const char *const kinds[][2] = {
        {"interactive", "interactive problems"},
        {"multi-pass", "multi-pass problems"},
        {"submit-answer", "problems whose answers are submitted"},
        {"score", "validators that give a score"}};
    const json_t *type = json_object_get(metadata, "type");
    AUTO_STRINGS included = entries_of(parts->folder, "include");
    AUTO_STRINGS static_validator = entries_of(parts->folder, "static_validator");
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (has_word(type, kinds[i][0]) ||
            has_word(json_object_get(metadata, "validation"), kinds[i][0]))
            return fail(error, "%s: %s are not supported", path, kinds[i][1]);
    if (included.count > 0)
        return fail(error, "%s: code that is included in every submission is not supported",
                    *included.items);
    if (has_word(type, "scoring"))
        strings_add(
            &parts->package.notes,
            "Scores are not worked out. A partially accepted submission only has to fail a test.");
    for (const char *const *name = LIST("invalid_input", "invalid_output", "valid_output"); *name;
         name++) {
        g_autofree char *folder = g_build_filename(parts->folder, "data", *name, NULL);
        if (is_folder(folder))
            strings_format(&parts->package.notes, "data/%s tests the validators, and was not run.",
                           *name);
    }
    if (static_validator.count > 0)
        strings_add(&parts->package.notes,
                    "The static validator is not supported, and was not run.");
    return true;
}

/* DOMjudge keeps the time limit in a file of its own. */
static void read_kept_limit(struct problem_parts *parts) {
    static const char *const places[][2] = {
        {".timelimit", "^\\s*([\\d.]+)"},
        {"domjudge-problem.ini", "timelimit\\s*=\\s*['\"]?([\\d.]+)"}};
    for (size_t i = 0; i < COUNT_OF(places) && parts->time_limit == 0; i++) {
        g_autofree char *path = g_build_filename(parts->folder, places[i][0], NULL);
        AUTO_BUFFER text = {0};
        struct error ignored;
        if (!require_regular_file(path, &ignored) ||
            !read_file(path, SMALL_FILE_BYTES, &text, &ignored))
            continue;
        g_auto(GStrv) pieces =
            g_regex_split_simple(places[i][1], buffer_text(&text), G_REGEX_RAW, 0);
        parts->time_limit = g_strv_length(pieces) > 1 ? g_ascii_strtod(pieces[1], NULL) : 0;
    }
}

static bool read_limits(const char *path, const json_t *metadata, struct problem_parts *parts,
                        struct error *error) {
    const json_t *limits = json_object_get(metadata, "limits");
    struct package *package = &parts->package;
    double output_mb = 0;
    double memory_mb = USUAL_MEMORY_MB;
    package->time_factor = is_legacy(metadata) ? 5 : 2;
    package->time_step = 1;
    if (!read_amount(path, limits, "time_limit", &parts->time_limit, error) ||
        !read_amount(path, limits, "time_multiplier", &package->time_factor, error) ||
        !read_amount(path, json_object_get(limits, "time_multipliers"), "ac_to_time_limit",
                     &package->time_factor, error) ||
        !read_amount(path, limits, "time_resolution", &package->time_step, error) ||
        !read_amount(path, limits, "memory", &memory_mb, error) ||
        !read_amount(path, limits, "output", &output_mb, error))
        return false;
    package->output_mb = (long)output_mb;
    parts->memory_limit_mb = (long)memory_mb;
    read_kept_limit(parts);
    return true;
}

static void read_constants(json_t *constants, struct strings *pairs) {
    const char *name = NULL;
    const char *variant = NULL;
    json_t *value = NULL;
    json_t *spelling = NULL;
    json_object_foreach (constants, name, value) {
        const char *plain =
            json_is_string(value) ? json_string_value(value) : text_at(value, "value");
        strings_format(pairs, "{{%s}}", name);
        strings_add(pairs, plain);
        strings_format(pairs, "{{%s.value}}", name);
        strings_add(pairs, plain);
        json_object_foreach (value, variant, spelling) {
            strings_format(pairs, "{{%s.%s}}", name, variant);
            strings_add(pairs, text_at(value, variant));
        }
    }
}

static void add_input_validators(struct problem_parts *parts) {
    AUTO_STRINGS programs = {0};
    add_programs(parts->folder, "input_validators", &programs);
    add_programs(parts->folder, "input_format_validators", &programs);
    for (size_t i = 0; i < programs.count; i++)
        if (has_suffix(programs.items[i], ".viva") && programs.count > 1)
            strings_format(&parts->package.notes, "%s was left out: VIVA is not supported.",
                           programs.items[i]);
        else
            strings_add(&parts->package.validators, programs.items[i]);
}

static bool find_validators(const json_t *metadata, struct problem_parts *parts,
                            struct error *error) {
    struct strings *validators = &parts->package.validators;
    g_autofree char *current = g_build_filename(parts->folder, "output_validator", NULL);
    const json_t *validation = json_object_get(metadata, "validation");
    AUTO_STRINGS checkers = {0};
    add_input_validators(parts);
    if (validators->count == 0)
        return fail(error, "%s: there is no program in input_validators", parts->folder);
    for (size_t i = 0; i < validators->count && !parts->format; i++)
        parts->format =
            is_checktestdata(validators->items[i]) ? g_strdup(validators->items[i]) : NULL;
    if (is_folder(current))
        strings_add(&checkers, current);
    else if (has_word(validation, "custom") || (!validation && !is_legacy(metadata)))
        add_programs(parts->folder, "output_validators", &checkers);
    if (checkers.count > 1 || (checkers.count == 0 && has_word(validation, "custom")))
        return fail(
            error,
            "%s: custom validation takes one program in output_validators, but there are %zu",
            parts->folder, checkers.count);
    parts->checker = checkers.count ? g_strdup(*checkers.items) : NULL;
    return true;
}

static bool take_tolerance(char *const *flag, struct comparison *comparison) {
    char *end = NULL;
    const double tolerance = flag[1] ? g_ascii_strtod(flag[1], &end) : 0;
    if (!is_word_of(*flag, "float_tolerance float_absolute_tolerance float_relative_tolerance") ||
        !end || *end || !(tolerance >= 0))
        return false;
    comparison->absolute = strstr(*flag, "relative") ? comparison->absolute : tolerance;
    comparison->relative = strstr(*flag, "absolute") ? comparison->relative : tolerance;
    comparison->reads_reals = true;
    return true;
}

/* The flags of the default output validator. */
static bool read_comparison(struct problem_parts *parts, struct error *error) {
    g_auto(GStrv) flags = NULL;
    bool minds_case = false;
    g_shell_parse_argv(parts->package.checker_flags, NULL, &flags, NULL);
    for (char **flag = flags; flag && *flag; flag++)
        if (strcmp(*flag, "case_sensitive") == 0)
            minds_case = true;
        else if (strcmp(*flag, "space_change_sensitive") == 0)
            parts->comparison.spacing = BY_BYTES;
        else if (take_tolerance(flag, &parts->comparison))
            flag++;
        else
            return fail(
                error,
                "%s: the default output validator has no flag \"%s\", or it lacks its number",
                parts->folder, *flag);
    parts->comparison.ignores_case |= !minds_case;
    parts->comparison.minds_returns = true;
    return true;
}

bool read_kattis(struct problem_parts *parts, struct error *error) {
    g_autofree char *path = g_build_filename(parts->folder, "problem.yaml", NULL);
    static const char *const folders[] = {"data",
                                          "submissions",
                                          "input_validators",
                                          "input_format_validators",
                                          "output_validator",
                                          "output_validators"};
    json_auto_t *metadata = read_yaml(path, error);
    for (size_t i = 0; metadata && i < COUNT_OF(folders); i++)
        if (!require_readable(parts->folder, folders[i], error))
            return false;
    double code_kib = 0;
    parts->conventions.checker = CHECKS_AS_KATTIS;
    read_constants(json_object_get(metadata, "constants"), &parts->package.constants);
    return metadata && is_supported(path, metadata, parts, error) &&
           is_understood(path, metadata, error) && read_limits(path, metadata, parts, error) &&
           read_amount(path, json_object_get(metadata, "limits"), "code", &code_kib, error) &&
           find_validators(metadata, parts, error) &&
           read_test_groups(parts, text_at(metadata, "validator_flags"), error) &&
           list_submissions(parts, is_legacy(metadata), code_kib, error) &&
           (parts->checker || read_comparison(parts, error)) && read_generator_calls(parts, error);
}

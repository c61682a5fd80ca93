/* What a corpus keeps of a user's problem, and which stored findings are the problem's.
 *
 * Paths are relative to the corpus, so that both can move. The same paths may come to hold another
 * problem, though, so a finding must show that its input is still valid. */
#include <glib.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/escape.h"
#include "domain/format/language.h"
#include "judge/custom/internal.h"
#include "store/findings.h"

static const char *main_part(const struct problem_parts *parts) {
    const char *const paths[] = {parts->folder, parts->reference, parts->validator,
                                 parts->generators.count ? *parts->generators.items : NULL,
                                 parts->inputs.count ? *parts->inputs.items : NULL};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (paths[i])
            return paths[i];
    return ".";
}

static char *stem_of(const struct problem_parts *parts, const char *path) {
    const char *name = file_name(path);
    return format_text("%.*s", min_int(parts->folder ? 100 : (int)strcspn(name, "."), 100), name);
}

/* A folder that holds the corpus may be cloned under any name. */
void choose_name(struct custom *custom) {
    const struct problem_parts *parts = &custom->request.parts;
    g_autofree char *path =
        relative_path(custom->request.corpus ? custom->request.corpus : "/", main_part(parts));
    g_autofree char *stem = stem_of(parts, path);
    const bool is_named = *stem && *stem != '.';
    if (is_named && parts->folder && has_validator(parts))
        SET_TEXT(custom->name, "%s", stem);
    else
        SET_TEXT(custom->name, "%s-%08" PRIx64, is_named ? stem : "problem",
                 hash_bytes(path, strlen(path)) >> 32);
}

/* Blanks are left out, since a checkout may change line ends. */
static json_t *fingerprints_of(const struct problem_parts *parts) {
    json_t *prints = json_array();
    AUTO_STRINGS paths = {0};
    AUTO_BUFFER text = {0};
    struct error ignored;
    STRINGS_ADD(&paths, parts->reference);
    for (size_t i = 0; i < parts->generators.count; i++) {
        g_auto(GStrv) words = words_of_generator(parts->generators.items[i]);
        strings_add(&paths, *words);
    }
    for (size_t i = 0; i < paths.count; i++) {
        size_t kept = 0;
        buffer_clear(&text);
        if (require_regular_file(paths.items[i], &ignored))
            read_file(paths.items[i], SMALL_FILE_BYTES, &text, &ignored);
        for (size_t at = 0; at < text.length; at++)
            if (!g_ascii_isspace(text.data[at]))
                text.data[kept++] = text.data[at];
        json_array_append_new(prints,
                              json_sprintf("%s%016" PRIx64, i == 0 && parts->reference ? "r" : "g",
                                           hash_bytes(buffer_text(&text), kept)));
    }
    return prints;
}

json_t *describe_parts(const struct problem *problem, const char *root) {
    const struct problem_parts *parts = &((const struct custom *)problem->context)->request.parts;
    json_t *generators = json_array();
    json_t *arguments = json_array();
    json_t *record = json_pack("{so* so* so* so* so*}", "folder", path_record(root, parts->folder),
                               "reference", path_record(root, parts->reference), "validator",
                               path_record(root, parts->validator), "checker",
                               path_record(root, parts->checker), "generators", generators);
    for (size_t i = 0; i < parts->generators.count; i++) {
        g_auto(GStrv) words = words_of_generator(parts->generators.items[i]);
        json_array_append_new(generators, path_record(root, *words));
        json_t *own = json_array();
        for (char **word = words + 1; *word; word++)
            json_array_append_new(own, json_text(*word));
        json_array_append_new(arguments, own);
    }
    json_object_set_new(record, "generator_arguments", arguments);
    if (parts->format && is_format_text(parts->format))
        json_object_set_new(record, "format_text", json_text(parts->format));
    else if (parts->format)
        json_object_set_new(record, "format", path_record(root, parts->format));
    json_object_update_new(
        record, json_pack("{ss* ss* sf ss sb so}", "input_file", parts->input_file, "output_file",
                          parts->output_file, "tolerance", parts->comparison.tolerance, "compare",
                          spacing_names[parts->comparison.spacing], "ignore_case",
                          parts->comparison.ignores_case, "fingerprints", fingerprints_of(parts)));
    return record;
}

static char *file_name_at(const json_t *record, const char *key) {
    const char *name = json_string_value(json_object_get(record, key));
    return name && is_plain_name(name) ? g_strdup(name) : NULL;
}

/* A folder is read again, and so has the parts that it has now. */
struct problem_parts recorded_parts(const json_t *record, const char *root) {
    const json_t *generators = json_object_get(record, "generators");
    struct problem_parts parts = {
        .folder = recorded_path(root, json_object_get(record, "folder")),
        .reference = recorded_path(root, json_object_get(record, "reference")),
        .validator = recorded_path(root, json_object_get(record, "validator")),
        .checker = recorded_path(root, json_object_get(record, "checker")),
        .format = json_object_get(record, "format_text")
                      ? g_strdup(text_at(record, "format_text"))
                      : recorded_path(root, json_object_get(record, "format")),
        .input_file = file_name_at(record, "input_file"),
        .output_file = file_name_at(record, "output_file"),
        .comparison = {.tolerance = json_number_value(json_object_get(record, "tolerance")),
                       .ignores_case = json_is_true(json_object_get(record, "ignore_case"))}};
    for (enum spacing spacing = BY_TOKENS; spacing_names[spacing]; spacing++)
        if (strcmp(text_at(record, "compare"), spacing_names[spacing]) == 0)
            parts.comparison.spacing = spacing;
    for (size_t i = 0; i < json_array_size(generators); i++) {
        g_autofree char *path = recorded_path(root, json_array_get(generators, i));
        const json_t *arguments = json_array_get(json_object_get(record, "generator_arguments"), i);
        AUTO_BUFFER call = {0};
        if (!path || parts.folder || access(path, R_OK) != 0)
            continue;
        add_shell_word(&call, path);
        for (size_t word = 0; json_is_string(json_array_get(arguments, word)); word++)
            add_shell_word(&call, json_string_value(json_array_get(arguments, word)));
        strings_add(&parts.generators, json_array_size(arguments) ? call.data : path);
    }
    char **const in_folder[] = {&parts.reference, &parts.validator, &parts.checker};
    for (size_t i = 0; parts.folder && i < COUNT_OF(in_folder); i++)
        if (*in_folder[i] && access(*in_folder[i], F_OK) != 0)
            g_clear_pointer(in_folder[i], free);
    if (parts.folder && parts.format && !is_format_text(parts.format) &&
        access(parts.format, F_OK) != 0)
        g_clear_pointer(&parts.format, free);
    return parts;
}

/* `kind` is r for the reference, and g for a generator. */
static bool share_a_print(const json_t *now, const json_t *then, char kind) {
    for (size_t i = 0; i < json_array_size(now); i++)
        for (size_t j = 0; j < json_array_size(then); j++)
            if (*json_string_value(json_array_get(now, i)) == kind &&
                json_equal(json_array_get(now, i), json_array_get(then, j)))
                return true;
    return false;
}

/* Findings with no fingerprints are under the part's name and a hash of where it was. */
static bool was_named_alike(const struct custom *custom, const char *owner) {
    g_autofree char *path = relative_path("/", main_part(&custom->request.parts));
    g_autofree char *stem = stem_of(&custom->request.parts, path);
    return has_prefix(owner, stem) &&
           (!owner[strlen(stem)] ||
            g_regex_match_simple("^-[0-9a-f]{8}$", owner + strlen(stem), 0, 0));
}

static bool gives_stored_answer(const struct problem *problem, const char *path,
                                const void *input) {
    AUTO_BUFFER stored = {0};
    AUTO_BUFFER answer = {0};
    struct error ignored;
    return read_stored_answer(path, &stored, &ignored) == REPLY_NO ||
           (custom_answer(problem, input, EFFORT_SEARCH, &answer, &ignored) == REPLY_YES &&
            custom_accepts(problem, input, &stored, &answer, &ignored) == REPLY_YES);
}

/* The path of the given input that it was, if that still has this text; or NULL. */
static char *still_given(const char *path, const json_t *metadata, const struct problem *problem,
                         const void *input) {
    g_autofree char *root = root_of(path);
    g_autofree char *given = recorded_path(root, json_object_get(metadata, "given"));
    g_autofree struct test_case *now = case_new(problem);
    struct error ignored;
    return given && require_regular_file(given, &ignored) &&
                   case_read(problem, given, now, &ignored) &&
                   case_identity(problem, now) == case_identity(problem, input)
               ? g_steal_pointer(&given)
               : NULL;
}

/* If not, the user has chosen other inputs by an option. */
static bool has_same_validator(const struct problem *problem, const char *path,
                               const json_t *metadata) {
    static const char *const keys[] = {"validator", "format", "format_text"};
    g_autofree char *root = root_of(path);
    json_auto_t *now = describe_parts(problem, root);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(text_at(now, keys[i]), text_at(json_object_get(metadata, "parts"), keys[i])) !=
            0)
            return false;
    return true;
}

static enum fit take_answer(const struct problem *problem, const char *path,
                            enum answer_source source, struct text_case *input,
                            struct error *error) {
    if (!attach_answer(problem, path, input, error))
        return FIT_UNKNOWN;
    input->answer_source = (uint8_t)(input->answer_source ? source : NO_ANSWER);
    return FIT_FULLY;
}

static bool can_be_read(const char *path, struct error *error) {
    return require_regular_file(path, error) &&
           (access(path, R_OK) == 0 || fail(error, "%s: it cannot be read", path));
}

/* Of an own finding that is no longer known to be valid. */
static enum fit unless_withdrawn(bool is_withdrawn) {
    return is_withdrawn ? FIT_WITHDRAWN : FIT_OUTDATED;
}

enum fit takes_finding(const struct problem *problem, const char *path, const json_t *metadata,
                       bool is_asked_for, void *input, struct error *why_not) {
    const struct custom *custom = problem->context;
    const struct problem_parts *parts = &custom->request.parts;
    json_auto_t *now = fingerprints_of(parts);
    const json_t *then = json_object_get(json_object_get(metadata, "parts"), "fingerprints");
    g_autofree char *owner = owner_of_finding(path);
    const bool is_own = is_asked_for || strcmp(owner, problem->name) == 0;
    const bool has_same_reference = share_a_print(now, then, 'r');
    if (!is_own && !has_same_reference && (then || !was_named_alike(custom, owner)))
        return FIT_ANOTHER_PROBLEM;
    if (!can_be_read(path, why_not))
        return is_own ? FIT_UNKNOWN : FIT_ANOTHER_PROBLEM;
    if (!case_read(problem, path, input, why_not))
        return is_own
                   ? unless_withdrawn(!is_asked_for && !has_same_validator(problem, path, metadata))
                   : FIT_ANOTHER_PROBLEM;
    if (has_same_reference)
        return take_answer(problem, path, EARLIER_ANSWER, input, why_not);
    if (!parts->reference && !is_asked_for)
        return FIT_ANOTHER_PROBLEM;

    g_autofree char *given = still_given(path, metadata, problem, input);
    g_autofree char *given_answer = given ? find_stored_answer(given) : NULL;
    if (!parts->reference)
        return take_answer(problem, given_answer ? given : path, GIVEN_ANSWER, input, why_not);
    /* Answers can agree by chance, so that alone is enough only where there is no more to know. */
    if ((is_own && (given || has_validator(parts) || share_a_print(now, then, 'g'))) ||
        ((is_asked_for || !then) && gives_stored_answer(problem, path, input)))
        return take_answer(problem, path, FORMER_ANSWER, input, why_not);
    fail(why_not,
         "%s: the reference has changed since it was found, and no validator says that it is still "
         "valid",
         path);
    return is_own ? unless_withdrawn(!is_asked_for && !gives_stored_answer(problem, path, input))
                  : FIT_ANOTHER_PROBLEM;
}

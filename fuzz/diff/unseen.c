/* What the compiler never saw cannot pass as the same: code that an #if leaves out, a macro that
 * nothing uses, and a file that is not built or is not C. */
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "diff/changes.h"
#include "diff/lines.h"
#include "run/languages/languages.h"

#define OTHER_CODE                                                                                 \
    "\\.(cc|cpp|cxx|c\\+\\+|hh|hpp|hxx|[sS]|asm|[yl]|rl|re|[ch]\\.(in|cmake|cmakein))$"
#define BUILD_FILES                                                                                \
    "(^|/)(CMakeLists\\.txt|(GNU)?[Mm]akefile.*|meson\\.build|configure.*|.*\\.(cmake|mk))$"

/* Of a file, what some source's index has on one side. */
struct sighting {
    const json_t *index;
    const char *spelling;
};

static GArray *sightings_of(const struct project *project, const struct altered_file *file,
                            enum side side) {
    GArray *sightings = g_array_new(false, false, sizeof(struct sighting));
    const char *path = side == OLD && file->is_apart ? file->old_path : file->path;
    for (size_t i = 0; i < project->source_count; i++) {
        const json_t *index = project->sources[i].index[side];
        const struct sighting sighting = {.index = index, .spelling = spelling_in(index, path)};
        if (sighting.spelling)
            g_array_append_val(sightings, sighting);
    }
    return sightings;
}

/* The directives at the two ends of a range are read. */
static bool is_compiled(const GArray *sightings, int line) {
    for (guint i = 0; i < sightings->len; i++) {
        const struct sighting sighting = g_array_index(sightings, struct sighting, i);
        const json_t *file = look_up(sighting.index, "files", sighting.spelling);
        int left = number_at(file, "inclusions");
        size_t place = 0;
        const json_t *range = NULL;
        json_array_foreach (json_object_get(file, "skipped"), place, range)
            left -= line > json_integer_value(json_array_get(range, 0)) &&
                    line < json_integer_value(json_array_get(range, 1));
        if (left > 0)
            return true;
    }
    return false;
}

static void add_used_macros(const json_t *index, json_t *used) {
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    json_auto_t *seen = json_object();
    const char *name = NULL;
    json_t *macro = NULL;
    json_object_foreach (json_object_get(index, "macros"), name, macro)
        if (is_set(macro, "is_expanded") && json_object_set(seen, name, macro) == 0)
            g_ptr_array_add(queue, macro);
    for (guint i = 0; i < queue->len; i++) {
        g_auto(GStrv) words = g_strsplit(text_at(queue->pdata[i], "text"), " ", 0);
        for (char **word = words; *word; word++)
            if ((macro = look_up(index, "macros", *word)) && !json_object_get(seen, *word) &&
                json_object_set(seen, *word, macro) == 0)
                g_ptr_array_add(queue, macro);
    }
    json_object_update(used, seen);
}

static void add_unused_macros(struct changes *changes, const struct altered_file *file,
                              GArray *const sightings[SIDES]) {
    json_auto_t *used = json_object();
    const char *name = NULL;
    const json_t *old = NULL;
    if (sightings[NEW]->len == 0 || sightings[OLD]->len == 0)
        return;
    for (enum side side = NEW; side < SIDES; side++)
        for (guint i = 0; i < sightings[side]->len; i++)
            add_used_macros(g_array_index(sightings[side], struct sighting, i).index, used);
    const struct sighting then = g_array_index(sightings[OLD], struct sighting, 0);
    const json_t *now = g_array_index(sightings[NEW], struct sighting, 0).index;
    json_object_foreach (json_object_get(then.index, "macros"), name, old) {
        const json_t *macro = look_up(now, "macros", name);
        if (macro && !json_object_get(used, name) && is_header(file->path) &&
            strcmp(text_at(old, "file"), then.spelling) == 0 &&
            strcmp(text_at(old, "text"), text_at(macro, "text")) != 0)
            excuse_change(change_named(changes, name, file->path), "skipped",
                          "this macro has changed, and no code here uses it");
    }
}

/* Outside a function, only a value or a macro's text is code. */
static bool is_code(const struct line *line) {
    return line->is_in_braces || strstr(line->tokens, " = ") ||
           has_prefix(line->tokens, " # define");
}

/* One that may alter the code with no sign in an index. */
static bool is_telling_pragma(const struct line *line) {
    return g_regex_match_simple(
        "^ # pragma (redefine_extname|weak|STDC|float_control|clang fp|GCC (optimize|target))",
        line->tokens, G_REGEX_RAW, 0);
}

static void add_lines_left_out(struct changes *changes, const json_t *only,
                               const struct altered_file *file,
                               const struct comparison_of_lines *comparison,
                               GArray *const sightings[SIDES]) {
    bool has_nameless = false;
    for (enum side side = NEW; side < SIDES; side++)
        for (int number = 1; number < comparison->count[side]; number++) {
            const struct line *line = &comparison->lines[side][number];
            if (line->is_changed && !only && is_telling_pragma(line))
                excuse_change(change_named(changes, short_path(file->path), file->path), "skipped",
                              "what the #pragma of its %s line %d does is not known",
                              side == NEW ? "changed" : "old", number);
            if (!line->is_changed || !is_code(line) || is_compiled(sightings[side], number) ||
                (!line->function && has_nameless) ||
                (only && !(line->function && json_object_get(only, line->function))))
                continue;
            has_nameless |= !line->function;
            excuse_change(
                change_named(changes, line->function ? line->function : short_path(file->path),
                             file->path),
                "skipped", "its %s line %d is compiled out. Flags after -- may bring it in",
                side == NEW ? "changed" : "old", number);
        }
}

static void excuse_file(struct changes *changes, const char *path, const char *key,
                        const char *reason) {
    excuse_change(change_named(changes, short_path(path), path), key, "%s", reason);
}

static bool account_for_code(struct changes *changes, const json_t *only,
                             const struct altered_file *file, GArray *const sightings[SIDES],
                             struct error *error) {
    const struct project *project = changes->symbols->project;
    const bool is_here = access(file->path, F_OK) == 0;
    const struct comparison_of_lines *comparison =
        compare_lines(project, is_here ? file->path : NULL, file->old_path, error);
    if (!comparison || !comparison->has_other_tokens)
        return comparison != NULL;
    if (sightings[NEW]->len + sightings[OLD]->len > 0 && is_here && file->old_path) {
        add_lines_left_out(changes, only, file, comparison, sightings);
        if (!only)
            add_unused_macros(changes, file, sightings);
    } else if (only || sightings[NEW]->len + sightings[OLD]->len > 0) {
        return true;
    } else if (strings_contain(&project->programs, short_path(file->path))) {
        excuse_file(changes, file->path, "skipped",
                    "it is a program. Name it as a source, or leave it out with --except");
    } else if (!is_in_scope(project, file->path)) {
        excuse_file(changes, file->path, "left_out",
                    project->named.count > 0
                        ? "it lies outside the sources that were named"
                        : "it is a test or the like. Name it as a source to compare it");
    } else if (!file->old_path) {
        excuse_file(changes, file->path, "left_out",
                    "it is new, and nothing that is built uses it");
    } else if (json_object_size(project->broken) == 0) {
        excuse_file(changes, file->path, "skipped",
                    language_of(file->path) == &c_language || is_header(file->path)
                        ? "no source of the database or of this folder holds it"
                        : "only C is compared, and both sides share any generated file");
    }
    return true;
}

static bool account_for_file(struct changes *changes, const json_t *only,
                             const struct altered_file *file, struct error *error) {
    const struct project *project = changes->symbols->project;
    g_autoptr(GArray) now = sightings_of(project, file, NEW);
    g_autoptr(GArray) then = sightings_of(project, file, OLD);
    if (is_folder(file->path))
        excuse_file(changes, file->path, "skipped", "both sides would share this submodule");
    else if (g_regex_match_simple(BUILD_FILES, file->path, G_REGEX_RAW, 0))
        excuse_file(changes, file->path, "left_out", "both sides are built with the same flags");
    else if (now->len + then->len > 0 || language_of(file->path) == &c_language ||
             is_header(file->path) || g_regex_match_simple(OTHER_CODE, file->path, G_REGEX_RAW, 0))
        return account_for_code(changes, only, file, (GArray *[]){now, then}, error);
    return true;
}

bool add_unseen_changes(struct changes *changes, const json_t *only, struct error *error) {
    const struct revisions *revisions = &changes->symbols->project->revisions;
    for (size_t i = 0; i < revisions->altered_count; i++)
        if (!account_for_file(changes, only, &revisions->altered[i], error))
            return false;
    return true;
}

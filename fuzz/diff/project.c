/* Chooses the files of a project. */
#include "diff/project.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "diff/lines.h"
#include "run/languages/languages.h"
#include "run/languages/native/contents.h"
#include "run/languages/native/host_steps.h"

#define AUXILIARY                                                                                  \
    "(^|[/_.-])(unit_?)?(tests?|testing|bench|benchmarks?|examples?|demos?|fuzz(ing|ers?)?)"       \
    "([/_.-]|\\d)"

bool is_header(const char *path) {
    return has_suffix(path, ".h");
}

const char *short_path(const char *path) {
    static GHashTable *known;
    known = known ? known : g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(known, path)) {
        g_autofree char *real = full_path(path);
        g_autofree char *way = relative_path(".", real);
        g_hash_table_insert(known, (void *)g_intern_string(path),
                            (void *)g_intern_string(has_prefix(way, "../") ? real : way));
    }
    return g_hash_table_lookup(known, path);
}

static bool lies_in(const char *path, const char *folder) {
    g_autofree char *real = full_path(path);
    g_autofree char *real_folder = full_path(folder);
    return has_prefix(real, real_folder) && strchr("/", real[strlen(real_folder)]);
}

static bool is_among(const char *path, const struct strings *files_and_folders) {
    for (size_t i = 0; i < files_and_folders->count; i++)
        if (lies_in(path, files_and_folders->items[i]))
            return true;
    return false;
}

static bool is_named(const struct project *project, const char *path) {
    return is_among(path, &project->named);
}

bool is_auxiliary(const struct project *project, const char *path) {
    g_autofree char *real = full_path(path);
    g_autofree char *way = relative_path(project->revisions.root, real);
    return !is_named(project, path) && g_regex_match_simple(AUXILIARY, way, G_REGEX_RAW, 0);
}

bool is_in_scope(const struct project *project, const char *path) {
    return project->named.count == 0 ? !is_auxiliary(project, path) : is_named(project, path);
}

const char *spelling_in(const json_t *index, const char *path) {
    const char *name = NULL;
    const json_t *file = NULL;
    json_object_foreach (json_object_get(index, "files"), name, file) {
        if (short_path(name) == short_path(path))
            return name;
    }
    return NULL;
}

static bool has_source(const struct project *project, const char *path) {
    for (size_t i = 0; i < project->source_count; i++)
        if (project->sources[i].unit.path == short_path(path))
            return true;
    return false;
}

/* A library in one header keeps its code behind such a macro. */
static void add_implementation_macros(const char *path, struct strings *macros) {
    g_autoptr(GRegex) test = g_regex_new("^\\s*#\\s*if(?:def|\\s+defined)[\\s(]*(\\w+_IMPL\\w*)",
                                         G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    AUTO_BUFFER text = {0};
    read_file(path, LARGE_FILE_BYTES, &text, &(struct error){""});
    for (g_regex_match(test, buffer_text(&text), 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *macro = g_match_info_fetch(match, 1);
        if (!strings_contain(macros, macro))
            strings_add(macros, macro);
    }
}

static void add_source(struct project *project, const char *path, bool is_vouched_for) {
    if (has_source(project, path))
        return;
    struct source source = {
        .unit = {.path = (char *)short_path(path),
                 .flags = flags_for(&project->known, project->known.count, path)},
        .is_vouched_for = is_vouched_for,
        .is_subject = is_in_scope(project, path)};
    if (is_header(path))
        add_implementation_macros(path, &source.macros);
    project->sources = grow(project->sources, project->source_count, sizeof source);
    project->sources[project->source_count++] = source;
}

static bool is_c_source(const char *path) {
    return language_of(path) == &c_language;
}

static bool holds_targets(const char *path) {
    AUTO_BUFFER text = {0};
    return is_target_source(path) && !is_prebuilt(path) && !is_folder(path) &&
           read_file(path, LARGE_FILE_BYTES, &text, &(struct error){""}) &&
           g_regex_match_simple("^\\s*SF_TARGET", buffer_text(&text),
                                G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static bool sort_named(struct project *project, struct error *error) {
    AUTO_STRINGS all = project->named;
    project->named = (struct strings){0};
    for (char **path = all.items; path && *path; path++) {
        if (!is_folder(*path) && !require_regular_file(*path, error))
            return false;
        if (!is_folder(*path) && !is_header(*path) && !is_target_source(*path))
            return fail(error, "%s is no C source, header, library or folder", *path);
        strings_add(holds_targets(*path) ? &project->written_targets : &project->named, *path);
    }
    return true;
}

/* With no database, a header may be looked for from any folder above it. */
static void add_header_folders(struct project *project) {
    AUTO_STRINGS folders = {0};
    for (char **path = project->revisions.tree.items; path && *path; path++) {
        g_autofree char *folder = g_strdup(*path);
        while (is_header(*path) && !is_auxiliary(project, *path) &&
               strlen(folder) > strlen(project->revisions.root)) {
            *strrchr(folder, '/') = '\0';
            if (*folder && !strings_contain(&folders, folder))
                strings_add(&folders, folder);
        }
    }
    for (size_t i = 0; i < folders.count; i++) {
        const bool is_usual = strcmp(folders.items[i], project->revisions.root) == 0 ||
                              g_regex_match_simple("/(include|src|lib)$", folders.items[i], 0, 0);
        strings_format(&project->flags, "%s%s", is_usual ? "-I" : "-idirafter",
                       short_path(folders.items[i]));
    }
}

static bool is_wanted_from_tree(const struct project *project, const char *path) {
    return is_c_source(path) && !holds_targets(path) &&
           (is_named(project, path) || (project->known.count == 0 && !is_auxiliary(project, path)));
}

static void choose_sources(struct project *project) {
    const struct revisions *revisions = &project->revisions;
    for (char **path = project->named.items; path && *path; path++)
        if (!is_folder(*path) && (is_c_source(*path) || is_header(*path)))
            add_source(project, *path, true);
    for (size_t i = 0; i < project->known.count; i++) {
        const char *path = project->known.items[i].path;
        if (is_c_source(path) && !is_auxiliary(project, path) && !holds_targets(path))
            add_source(project, path, true);
    }
    for (char **path = revisions->tree.items; path && *path; path++)
        if (is_wanted_from_tree(project, *path))
            add_source(project, *path, false);
    for (size_t i = 0; i < revisions->altered_count; i++) {
        const char *path = revisions->altered[i].path;
        if (is_c_source(path) && access(path, F_OK) != 0 && is_in_scope(project, path))
            add_source(project, path, false);
    }
}

static bool is_included(const struct project *project, const char *path) {
    for (const struct source *source = project->sources;
         source < project->sources + project->source_count; source++)
        if (source->unit.path != short_path(path) && spelling_in(source->index[NEW], path))
            return true;
    return false;
}

static void clear_source(struct source *source) {
    for (enum side side = NEW; side < SIDES; side++)
        g_clear_pointer(&source->index[side], json_decref);
}

static void note_errors(struct project *project, struct source *source) {
    const char *errors[] = {text_at(source->index[NEW], "errors"),
                            text_at(source->index[OLD], "errors")};
    const bool is_altered = source->index[NEW] != source->index[OLD];
    if (!*errors[NEW] && !*errors[OLD])
        return;
    if (is_altered && source->is_subject &&
        (source->is_vouched_for || !*errors[NEW] || !*errors[OLD] ||
         altered_at(&project->revisions, source->unit.path)))
        json_object_set_new(project->broken, source->unit.path,
                            json_sprintf("the %s side does not compile:\n%s",
                                         *errors[NEW] ? "new" : "old",
                                         errors[*errors[NEW] ? NEW : OLD]));
    clear_source(source);
}

/* A part of another file, a program, and a file for another system are no units of a library. */
static void weed_sources(struct project *project, size_t first) {
    struct source *const end = project->sources + project->source_count;
    for (struct source *source = project->sources + first; source < end; source++) {
        const bool is_program =
            !is_named(project, source->unit.path) &&
            json_object_get(look_up(source->index[NEW], "items", "main"), "digest");
        if (is_program && source->is_subject && source->index[NEW] != source->index[OLD])
            strings_add(&project->programs, source->unit.path);
        if (is_program)
            clear_source(source);
    }
    for (struct source *source = project->sources + first; source < end; source++)
        if (!source->is_vouched_for && is_included(project, source->unit.path))
            clear_source(source);
    for (struct source *source = project->sources + first; source < end; source++)
        note_errors(project, source);
}

static bool drop_flags_that_clang_lacks(struct project *project, struct error *error) {
    struct host_build build = {0};
    const bool is_open = host_build_open(&build, error);
    if (is_open)
        drop_lacking_flags(&project->known, &build.clang, &project->lacking_flags);
    host_build_close(&build);
    return is_open;
}

static void forget_altered(struct revisions *revisions, struct altered_file *file) {
    free(file->path);
    free(file->old_path);
    *file = revisions->altered[--revisions->altered_count];
}

static bool define_the_same(const char *path, const char *old_path) {
    g_autoptr(GHashTable) words = words_defined_in(path);
    g_autoptr(GHashTable) old_words = words_defined_in(old_path);
    GHashTableIter each;
    void *word = NULL;
    guint shared = 0;
    for (g_hash_table_iter_init(&each, words); g_hash_table_iter_next(&each, &word, NULL);)
        shared += g_hash_table_contains(old_words, word) != 0;
    return shared > 0 &&
           4 * shared >= 3 * MAX(g_hash_table_size(words), g_hash_table_size(old_words));
}

/* A source that is gone becomes the old side of a new one that defines nearly the same. */
static void follow_renamings(struct revisions *revisions) {
    for (size_t i = revisions->altered_count; i-- > 0;) {
        struct altered_file *gone = &revisions->altered[i];
        if (!is_c_source(gone->path) || !gone->old_path || access(gone->path, F_OK) == 0)
            continue;
        for (struct altered_file *file = revisions->altered;
             file < revisions->altered + revisions->altered_count; file++)
            if (!file->old_path && is_c_source(file->path) &&
                define_the_same(file->path, gone->old_path)) {
                file->old_path = g_steal_pointer(&gone->old_path);
                forget_altered(revisions, gone);
                break;
            }
    }
}

/* Forgets the files whose comments and layout alone differ; and targets, which are today's on both
 * sides. */
static bool forget_idle_edits(struct project *project, struct error *error) {
    struct revisions *revisions = &project->revisions;
    for (size_t i = revisions->altered_count; i-- > 0;) {
        struct altered_file *file = &revisions->altered[i];
        if (is_among(file->path, &project->written_targets)) {
            forget_altered(revisions, file);
            continue;
        }
        if (!file->old_path || file->is_apart || access(file->path, F_OK) != 0 ||
            !(is_c_source(file->path) || is_header(file->path)))
            continue;
        const struct comparison_of_lines *comparison =
            compare_lines(project, file->path, file->old_path, error);
        if (!comparison)
            return false;
        if (!comparison->has_other_tokens)
            forget_altered(revisions, file);
    }
    return true;
}

bool project_open(struct project *project, struct error *error) {
    const struct revisions *revisions = &project->revisions;
    project->broken = json_object();
    follow_renamings(&project->revisions);
    if (!sort_named(project, error) || !forget_idle_edits(project, error) ||
        !drop_flags_that_clang_lacks(project, error))
        return false;
    if (revisions->altered_count == 0 && !project->is_always_read)
        return true;
    if (project->known.count == 0)
        add_header_folders(project);
    choose_sources(project);
    if (!index_sources(project, 0, error))
        return false;
    weed_sources(project, 0);
    const size_t count = project->source_count;
    for (size_t i = 0; i < revisions->altered_count; i++) {
        const char *path = revisions->altered[i].path;
        if (is_header(path) && access(path, F_OK) == 0 && revisions->altered[i].old_path &&
            is_in_scope(project, path) && !is_included(project, path) &&
            json_object_size(project->broken) == 0)
            add_source(project, path, false);
    }
    if (!index_sources(project, count, error))
        return false;
    weed_sources(project, count);
    return true;
}

/* clang's driver looks for its input without the view, so one that is gone is named by its copy. */
static void add_copy(const struct project *project, struct units *units, const struct unit *unit) {
    const struct altered_file *gone =
        access(unit->path, F_OK) != 0 ? altered_at(&project->revisions, unit->path) : NULL;
    g_autofree char *folder = g_path_get_dirname(unit->path);
    struct strings flags = {0};
    if (gone)
        strings_format(&flags, "-iquote%s", folder);
    strings_add_all(&flags, (const char *const *)unit->flags.items);
    add_unit(units, gone && gone->old_path ? gone->old_path : unit->path, flags);
}

struct units units_of_side(const struct project *project, enum side side) {
    struct units units = {0};
    for (size_t i = 0; i < project->source_count; i++)
        if (project->sources[i].index[side] && !is_header(project->sources[i].unit.path))
            add_copy(project, &units, &project->sources[i].unit);
    for (size_t i = 0; i < project->known.count; i++)
        if (!is_c_source(project->known.items[i].path) &&
            !is_auxiliary(project, project->known.items[i].path))
            add_copy(project, &units, &project->known.items[i]);
    for (char **path = project->named.items; path && *path; path++)
        if (!is_folder(*path) && is_target_source(*path) && !is_c_source(*path))
            take_source(&units, units.count, *path);
    return units;
}

void project_close(struct project *project) {
    for (size_t i = 0; i < project->source_count; i++) {
        clear_source(&project->sources[i]);
        strings_free(&project->sources[i].unit.flags);
        strings_free(&project->sources[i].macros);
    }
    free(project->sources);
    free(project->view);
    json_decref(project->broken);
    revisions_free(&project->revisions);
    units_free(&project->known);
    strings_free(&project->named);
    strings_free(&project->flags);
    strings_free(&project->written_targets);
    strings_free(&project->programs);
    strings_free(&project->lacking_flags);
}

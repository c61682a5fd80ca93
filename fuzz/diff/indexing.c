/* Runs the helper on each source, and gives the old side its view. */
#include <glib.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "diff/project.h"
#include "run/build.h"

/* Without these, a comment that moves an assert down would change its function. */
#define NO_FILE "-D__FILE__=\"FILE\""
#define NO_LINES "-D__LINE__=0"

/* The file that the view shows in its place. An added header gives way to any that it hides. The
 * caller frees it. */
static char *stand_in_for(const struct project *project, const struct altered_file *file,
                          struct error *error) {
    if (file->old_path && !file->is_apart)
        return g_strdup(file->old_path);
    g_autofree char *text = file->old_path
                                ? format_text("#include \"%s\"\n", file->old_path)
                                : format_text("#include_next <%s>\n", file_name(file->path));
    char *path = format_text("%s/stand-in-%td", project->folder, file - project->revisions.altered);
    if (!write_file(path, text, WRITE_QUICKLY, error))
        g_clear_pointer(&path, free);
    return path;
}

static bool add_to_view(const struct project *project, const char *spelling, json_t *view,
                        struct error *error) {
    const struct altered_file *file = altered_at(&project->revisions, spelling);
    if (!file || is_folder(spelling) || json_object_get(view, spelling))
        return true;
    g_autofree char *stand_in = stand_in_for(project, file, error);
    return stand_in &&
           json_object_set_new(view, spelling,
                               json_pack("{ss so so}", "type", "file", "name", json_text(spelling),
                                         "external-contents", json_text(stand_in))) == 0;
}

/* clang goes by how a path is spelt, so each way that the new side took to a file is listed. */
static bool write_view(struct project *project, struct error *error) {
    json_auto_t *view = json_object();
    json_t *roots = json_array();
    json_auto_t *overlay =
        json_pack("{si ss so}", "version", 0, "use-external-names", "false", "roots", roots);
    const char *spelling = NULL;
    json_t *value = NULL;
    bool is_written = true;
    for (size_t i = 0; i < project->revisions.altered_count; i++)
        is_written &= add_to_view(project, project->revisions.altered[i].path, view, error);
    for (size_t i = 0; i < project->source_count; i++)
        json_object_foreach (json_object_get(project->sources[i].index[NEW], "files"), spelling,
                             value) {
            is_written &= add_to_view(project, spelling, view, error);
        }
    json_object_foreach (view, spelling, value) {
        json_array_append(roots, value);
    }
    g_autofree char *text = json_dumps(overlay, 0);
    g_autofree char *path = format_text("%s/view.yaml", project->folder);
    free(project->view);
    project->view = format_text("-ivfsoverlay%s", path);
    return is_written && write_file(path, text, WRITE_QUICKLY, error);
}

static bool needs_reading(const struct project *project, const struct source *source,
                          enum side side) {
    const struct altered_file *own = altered_at(&project->revisions, source->unit.path);
    const char *path = NULL;
    const json_t *file = NULL;
    if (side == NEW || own)
        return side == NEW ? access(source->unit.path, F_OK) == 0 : own->old_path != NULL;
    json_object_foreach (json_object_get(source->index[NEW], "files"), path, file) {
        if (altered_at(&project->revisions, path))
            return true;
    }
    for (size_t i = 0; i < project->revisions.altered_count; i++) /* it may have hidden another */
        if (is_header(project->revisions.altered[i].path) &&
            access(project->revisions.altered[i].path, F_OK) != 0)
            return true;
    return false;
}

static void start_reading(const struct project *project, const char *helper,
                          const struct source *source, enum side side, struct launch *launch) {
    struct command_line command = {0};
    struct strings *words = &command.arguments;
    strings_add(words, helper);
    strings_format(words, "%s/", project->revisions.root);
    strings_format(words, "%s%s", *source->unit.path == '/' ? "" : "./", source->unit.path);
    strings_add_all(words, (const char *const *)source->unit.flags.items);
    strings_add_all(words, (const char *const *)project->flags.items);
    for (size_t i = 0; i < source->macros.count; i++)
        strings_format(words, "-D%s=", source->macros.items[i]);
    STRINGS_ADD(words, "-w", "-xc", "-O0", "-U_FORTIFY_SOURCE", side == OLD ? project->view : NULL);
    launch_start(launch, &command, NULL, NULL);
    command_line_free(&command);
}

static json_t *finish_reading(struct launch *launch) {
    struct run run = {0};
    launch_finish(launch, TOOL_LIMITS, &run);
    json_t *index = ended_well(&run) ? json_loads(buffer_text(&run.output), 0, NULL) : NULL;
    run_free(&run);
    return index ? index : json_pack("{ss}", "errors", "libclang cannot read it with these flags");
}

static void read_side(struct project *project, const char *helper, size_t first, enum side side) {
    g_autofree struct launch *launches = allocate((project->source_count + 1) * sizeof *launches);
    int running = 0;
    for (size_t started = first, finished = first; finished < project->source_count;) {
        if (started < project->source_count && running < project->jobs) {
            struct source *source = &project->sources[started];
            g_clear_pointer(&source->index[side], json_decref);
            if (needs_reading(project, source, side))
                start_reading(project, helper, source, side, &launches[started]);
            else if (side == OLD && !altered_at(&project->revisions, source->unit.path))
                source->index[OLD] = json_incref(source->index[NEW]);
            running += launches[started++].pid != 0;
        } else if (launches[finished++].pid) {
            project->sources[finished - 1].index[side] = finish_reading(&launches[finished - 1]);
            running--;
        }
    }
}

/* A view that missed a file would have the new side compared with itself. */
static bool saw_old_texts(const struct project *project, const struct source *source,
                          struct error *error) {
    const char *path = NULL;
    const json_t *seen = NULL;
    json_object_foreach (json_object_get(source->index[OLD], "files"), path, seen) {
        const struct altered_file *file = altered_at(&project->revisions, path);
        g_autofree char *stand_in = file ? stand_in_for(project, file, error) : NULL;
        AUTO_BUFFER text = {0};
        if (file && (!stand_in || !read_file(stand_in, LARGE_FILE_BYTES, &text, error)))
            return false;
        if (file && hash_bytes(buffer_text(&text), text.length) !=
                        strtoull(text_at(seen, "hash"), NULL, 16))
            return fail(error, "the old side cannot be shown its own text of %s", path);
    }
    return true;
}

/* A source needs its true lines where a macro makes a name of one, and its name to include itself.
 */
static bool needs_lines(const struct project *project, size_t first) {
    for (size_t i = first; i < project->source_count; i++)
        for (enum side side = NEW; side < SIDES; side++)
            if (g_regex_match_simple(
                    "(redefinition|duplicate)[^\n]*\\b\\w*0'|'FILE' file not found",
                    text_at(project->sources[i].index[side], "errors"), G_REGEX_RAW, 0))
                return true;
    return false;
}

static bool read_sides(struct project *project, const char *helper, size_t first,
                       struct error *error) {
    read_side(project, helper, first, NEW);
    if (!write_view(project, error))
        return false;
    read_side(project, helper, first, OLD);
    return !was_interrupted() || fail(error, "interrupted");
}

bool index_sources(struct project *project, size_t first, struct error *error) {
    g_autofree char *helper = find_helper("index-clang");
    struct strings *flags = &project->flags;
    if (!helper)
        return fail(error, "this sharkfuzz was built without libclang, which diff needs. Install "
                           "libclang-dev, and build it again");
    if (!project->view)
        STRINGS_ADD(flags, "-Wno-everything", "-D__TIME__=\"00:00:00\"", NO_FILE, NO_LINES);
    if (!read_sides(project, helper, first, error))
        return false;
    if (needs_lines(project, first) && strcmp(flags->items[flags->count - 1], NO_LINES) == 0) {
        for (int left = 2; left > 0; left--) {
            free(flags->items[--flags->count]);
            flags->items[flags->count] = NULL;
        }
        if (!read_sides(project, helper, first, error))
            return false;
    }
    for (size_t i = first; i < project->source_count; i++)
        if (!saw_old_texts(project, &project->sources[i], error))
            return false;
    return true;
}

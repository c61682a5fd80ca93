#include "diff/plan.h"

#include <inttypes.h>

#include "base/files.h"
#include "diff/writing.h"
#include "domain/target/runtime/draws.h"
#include "run/scratch.h"

/* Lines stay apart; what is left unset is the same on both sides; a case that is given up leaks;
 * and a target includes the user's files as from the current folder. */
#define COMPARABLE                                                                                 \
    "-O0", "-ftrivial-auto-var-init=pattern", "-fno-sanitize=leak,memory", "-idirafter."

char *keep_targets(const char *text, struct error *error) {
    char *path =
        format_text("%s/%016" PRIx64 "/targets.c", cache_folder(), hash_bytes(text, strlen(text)));
    if (!write_file(path, text, WRITE_QUICKLY, error))
        g_clear_pointer(&path, free);
    return path;
}

static bool has_entry_points(const struct changes *changes, const struct source *source) {
    FOR_EACH (struct entry_point, entry, changes->entry_points)
        if (entry->symbol->source == source)
            return true;
    return false;
}

static bool owes_any(const struct changes *changes) {
    size_t i = 0;
    const json_t *change = NULL;
    json_array_foreach (changes->list, i, change)
        if (json_object_get(change, "body") && !json_object_get(change, "left_out"))
            return true;
    return false;
}

static bool add_own_targets(const struct project *project, const struct changes *changes,
                            json_t *plan, struct error *error) {
    if (changes->entry_points->len > MAX_TARGETS)
        return fail(error,
                    "the change needs over %d targets. Name some of its sources, or use --function",
                    MAX_TARGETS);
    for (const struct source *source = project->sources;
         source < project->sources + project->source_count; source++) {
        if (!has_entry_points(changes, source))
            continue;
        g_autofree char *text =
            write_targets(changes, source, ".", json_object_get(plan, "assumed"));
        g_autofree char *path = keep_targets(text, error);
        const bool can_link =
            !is_header(source->unit.path) && !look_up(source->index[NEW], "items", "main");
        if (!path)
            return false;
        json_object_set_new(json_object_get(plan, "files"), path,
                            json_text(can_link ? source->unit.path : ""));
    }
    return true;
}

/* The same path on both sides, which the view may show with an older text. */
static void take_targets(const json_t *files, struct units *units) {
    const size_t known = units->count;
    const char *path = NULL;
    const json_t *included = NULL;
    json_object_foreach ((json_t *)files, path, included)
        take_source(units, known, path);
}

json_t *make_plan(struct project *project, const struct changes *changes, struct host_plan *host,
                  struct error *error) {
    AUTO_STRINGS own = project->flags;
    const struct strings *written = &project->written_targets;
    json_auto_t *plan = json_pack("{sO s{} s{} sb}", "changes", changes->list, "assumed", "files",
                                  "has_users_targets", written->count > 0);
    project->flags = (struct strings){0};
    STRINGS_ADD(&project->flags, COMPARABLE);
    strings_add_all(&project->flags, (const char *const *)own.items);
    json_object_set_new(plan, "flags", strings_json(&project->flags));
    for (size_t i = 0; i < written->count && owes_any(changes); i++)
        json_object_set_new(json_object_get(plan, "files"), written->items[i], json_text(""));
    if (written->count == 0 && !add_own_targets(project, changes, plan, error))
        return NULL;
    host->name = "the program of both revisions";
    host->flags = project->flags.items;
    host->old_view = project->view;
    host->units = units_of_side(project, NEW);
    host->old_units = units_of_side(project, OLD);
    take_targets(json_object_get(plan, "files"), &host->units);
    take_targets(json_object_get(plan, "files"), &host->old_units);
    return json_incref(plan);
}

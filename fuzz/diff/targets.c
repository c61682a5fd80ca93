/* Puts a file of targets together. */
#include "base/files.h"
#include "diff/writing.h"

/* What the old side has of the name, where the file's includes will show it. */
static const json_t *old_declaration(const struct writing *file, const struct symbol *symbol) {
    const json_t *item = look_up(file->source->index[OLD], "items", symbol->name);
    if (file->source->index[OLD])
        return item;
    return is_header(text_at(symbol->item[OLD], "declared_in")) ? symbol->item[OLD] : NULL;
}

bool is_usable(struct writing *file, const char *name) {
    const struct symbol *symbol = symbol_named(file->changes->symbols, file->source, name);
    return symbol && symbol->item[NEW] && symbol->item[OLD] && is_public(symbol) &&
           !symbol->hazard && !is_excepted(file->changes->request, name) &&
           has_same_signature(look_up(file->source->index[NEW], "items", name),
                              old_declaration(file, symbol));
}

void note_declaration(struct writing *file, const json_t *item) {
    const char *path = short_path(text_at(item, "declared_in"));
    if (!is_header(path))
        file->needs_source = true;
    else if (!strings_contain(&file->headers, path))
        strings_add(&file->headers, path);
}

static bool has_one_signature(const struct writing *file, const struct entry_point *entry,
                              struct error *why_not) {
    const json_t *old = old_declaration(file, entry->old);
    const char *hazard = entry->symbol->hazard ? entry->symbol->hazard : entry->old->hazard;
    if (!old || !look_up(file->source->index[NEW], "items", entry->symbol->name))
        return fail(why_not, "%s does not declare %s on both sides", file->source->unit.path,
                    entry->old->name);
    if (!has_same_signature(entry->symbol->item[NEW], old))
        return fail(why_not, "its signature has changed");
    return !hazard ||
           fail(why_not,
                "it leads to %s, which may reach outside the process or differ from run to run",
                hazard);
}

/* One that keeps state is called again, since only a later call may show that. */
static bool write_target(struct writing *file, const struct entry_point *entry,
                         struct strings *assumptions, struct error *why_not) {
    struct symbol *symbol = entry->symbol;
    const double tolerance = file->changes->request->tolerance;
    struct block_of_code trial = {.file = file};
    const bool has_state = observe_variables(&trial, symbol);
    struct block_of_code body = {.file = file, .indent = 1 + has_state, .assumptions = assumptions};
    struct call call = {.symbol = symbol,
                        .item = symbol->item[NEW],
                        .callee = entry->old == symbol
                                      ? symbol->name
                                      : spelt("%s_OR_%s", symbol->name, entry->old->name),
                        .object_place = -1,
                        .observes = true,
                        .is_tested = true};
    const bool is_written = has_one_signature(file, entry, why_not) &&
                            (write_call(&body, &call) || fail(why_not, "%s", body.why_not.text));
    observe_variables(&body, symbol);
    if (entry->old != symbol)
        buffer_format(&file->targets,
                      "#ifdef SF_OLD_REVISION\n#define %s %s\n#else\n#define %s %s\n#endif\n",
                      call.callee, entry->old->name, call.callee, symbol->name);
    buffer_format(&file->targets, "SF_TARGET(%s) {\n", entry->target ? entry->target : "");
    if (tolerance > 0)
        buffer_format(&file->targets, "    sf_tolerate(%g);\n", tolerance);
    buffer_format(&file->targets,
                  has_state ? "    do {\n%s    } while (sf_more());\n}\n\n" : "%s}\n\n",
                  buffer_text(&body.text));
    block_free(&body);
    block_free(&trial);
    return is_written;
}

static void writing_free(struct writing *file) {
    buffer_free(&file->declarations);
    buffer_free(&file->helpers);
    buffer_free(&file->targets);
    json_decref(file->objects);
    strings_free(&file->headers);
}

bool can_call(const struct changes *changes, const struct entry_point *entry,
              struct error *why_not) {
    struct writing file = {
        .changes = changes, .source = entry->symbol->source, .objects = json_object()};
    const bool can = write_target(&file, entry, NULL, why_not);
    if (can)
        fail(why_not, file.gap ? "%s cannot be compared" : "%s", file.gap ? file.gap : "");
    writing_free(&file);
    return can;
}

static void add_include(struct buffer *text, const char *folder, const char *path) {
    g_autofree char *way = relative_path(folder, path);
    g_autofree char *line = format_text("#include \"%s\"\n", way);
    if (!strstr(buffer_text(text), line))
        buffer_add_text(text, line);
}

/* A source is included whole, so that its own declarations are at hand. But several may clash. */
static void add_includes(const struct writing *file, bool is_alone, const char *folder,
                         struct buffer *text) {
    const struct source *source = file->source;
    const bool has_main = look_up(source->index[NEW], "items", "main") != NULL;
    const bool takes_source = is_alone || file->needs_source || is_header(source->unit.path);
    for (size_t i = 0; i < source->macros.count; i++)
        buffer_format(text, "#define %s\n", source->macros.items[i]);
    if (has_main && takes_source)
        buffer_add_text(text, "#pragma redefine_extname main sf_main\n");
    const bool is_new = takes_source && !source->index[OLD];
    buffer_add_text(text, is_new ? "#ifndef SF_OLD_REVISION\n" : "");
    if (takes_source)
        add_include(text, folder, source->unit.path);
    buffer_add_text(text, is_new ? "#else\n" : "");
    for (size_t i = 0; (!takes_source || is_new) && i < file->headers.count; i++)
        add_include(text, folder, file->headers.items[i]);
    buffer_add_text(text, is_new ? "#endif\n" : "");
}

static void add_doubts(const struct changes *changes, struct buffer *text) {
    size_t i = 0;
    const json_t *change = NULL;
    json_array_foreach (changes->list, i, change)
        if (json_object_get(change, "doubt"))
            buffer_format(text, "// To write: a target that reaches %s, of %s; %s.\n",
                          text_at(change, "name"), text_at(change, "file"),
                          text_at(change, "doubt"));
}

char *write_targets(const struct changes *changes, const struct source *only, const char *folder,
                    json_t *assumptions) {
    const struct project *project = changes->symbols->project;
    struct writing file = {.changes = changes, .objects = json_object()};
    struct buffer text = {0};
    bool is_alone = true;
    FOR_EACH (struct entry_point, entry, changes->entry_points)
        is_alone &=
            only || entry->symbol->source ==
                        ((struct entry_point *)*changes->entry_points->pdata)->symbol->source;
    for (file.source = project->sources; file.source < project->sources + project->source_count;
         file.source++) {
        const size_t length = file.targets.length;
        FOR_EACH (struct entry_point, entry, changes->entry_points) {
            AUTO_STRINGS assumed = {0};
            if (entry->symbol->source != file.source || (only && only != file.source))
                continue;
            write_target(&file, entry, &assumed, &(struct error){""});
            json_object_set_new(assumptions, entry->target, strings_json(&assumed));
        }
        if (file.targets.length > length)
            add_includes(&file, is_alone, folder, &text);
        strings_free(&file.headers);
        file.needs_source = false;
    }
    buffer_format(&text, "\n%s#include <sharkfuzz/target.h>\n\n%s%s%s%s",
                  strstr(buffer_text(&file.targets), "(errno)") ? "#include <errno.h>\n" : "",
                  buffer_text(&file.declarations), file.declarations.length ? "\n" : "",
                  buffer_text(&file.helpers), buffer_text(&file.targets));
    if (!only)
        add_doubts(changes, &text);
    writing_free(&file);
    g_strchomp(text.data);
    g_autofree char *whole = text.data;
    return format_text("%s\n", whole);
}

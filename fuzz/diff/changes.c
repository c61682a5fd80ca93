#include "diff/changes.h"

#include <fnmatch.h>
#include <stdarg.h>
#include <string.h>

#include "diff/lines.h"
#include "diff/writing.h"

enum { MOST_WAYS_IN = 8, MOST_TRIES = 64 };

bool is_excepted(const struct change_request *request, const char *name) {
    for (size_t i = 0; i < request->exceptions.count; i++)
        if (fnmatch(request->exceptions.items[i], name, 0) == 0)
            return true;
    return false;
}

void excuse_change(json_t *change, const char *key, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!json_object_get(change, key))
        json_object_set_new(change, key, json_text(text));
}

json_t *change_named(struct changes *changes, const char *name, const char *file) {
    size_t i = 0;
    json_t *change = NULL;
    json_array_foreach (changes->list, i, change)
        if (strcmp(text_at(change, "name"), name) == 0 &&
            strcmp(text_at(change, "file"), short_path(file)) == 0)
            return change;
    change = json_pack("{so so s[] s[] s[] s[] s[]}", "name", json_text(name), "file",
                       json_text(short_path(file)), "spans", "targets", "through", "holders",
                       "unentered");
    json_array_append_new(changes->list, change);
    if (is_excepted(changes->request, name) || is_excepted(changes->request, short_path(file)))
        excuse_change(change, "left_out", "--except leaves it out");
    return change;
}

static void add_once(json_t *change, const char *key, json_t *value) {
    size_t i = 0;
    const json_t *other = NULL;
    json_array_foreach (json_object_get(change, key), i, other)
        if (json_equal(other, value)) {
            json_decref(value);
            return;
        }
    json_array_append_new(json_object_get(change, key), value);
}

static void add_span(json_t *change, const json_t *item, int first, int last) {
    add_once(change, "spans", json_pack("[sii]", short_path(text_at(item, "file")), first, last));
}

/* Itself, or through other variables. */
static bool is_changed_variable(const struct symbol *symbol) {
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    if (!is_function(symbol) && symbol->is_affected)
        g_ptr_array_add(variables, (void *)symbol);
    for (guint i = 0; i < variables->len; i++) {
        const struct symbol *variable = variables->pdata[i];
        if (variable->is_changed)
            return true;
        FOR_EACH (struct symbol, used, variable->uses)
            if (!is_function(used) && !g_ptr_array_find(variables, used, NULL))
                g_ptr_array_add(variables, used);
    }
    return false;
}

static bool is_changed_function(const struct symbol *symbol) {
    if (!is_function(symbol) || symbol->is_changed)
        return is_function(symbol);
    FOR_EACH (struct symbol, used, symbol->uses)
        if (is_changed_variable(used))
            return true;
    return false;
}

/* The functions whose machine code may have its lines. */
static void add_holders(json_t *change, const struct symbol *symbol) {
    const size_t count = json_array_size(json_object_get(change, "holders"));
    add_once(change, "holders", json_text(symbol->name));
    if (!is_set(symbol->item[NEW], "is_inline") ||
        count == json_array_size(json_object_get(change, "holders")))
        return;
    add_once(change, "holders", json_sprintf("sf_target_%s", symbol->name));
    FOR_EACH (struct symbol, user, symbol->users)
        add_holders(change, user);
}

static bool add_changed_lines(const struct project *project, const struct symbol *symbol,
                              json_t *change, struct error *error) {
    const json_t *item = symbol->item[NEW];
    const char *old_file = text_at(symbol->item[symbol->item[OLD] ? OLD : NEW], "file");
    const struct altered_file *altered = altered_at(&project->revisions, old_file);
    const struct comparison_of_lines *comparison = compare_lines(
        project, text_at(item, "file"), altered ? altered->old_path : old_file, error);
    json_auto_t *names = json_object();
    if (!comparison)
        return false;
    add_holders(change, symbol);
    if (symbol->item[OLD])
        add_changed_names(symbol->index[NEW], symbol->index[OLD], names);
    FOR_EACH (struct symbol, used, symbol->uses)
        if (is_changed_variable(used))
            json_object_set_new(names, used->name, json_true());
    for (int number = number_at(item, "first");
         number <= number_at(item, "last") && number < comparison->count[NEW]; number++) {
        const struct line *line = &comparison->lines[NEW][number];
        g_auto(GStrv) words = g_strsplit(line->tokens, " ", 0);
        for (char **word = words; *word && !line->is_changed; word++)
            if (json_object_get(names, *word))
                add_once(change, "through", json_text(*word));
        if (line->is_changed || mentions_any(line->tokens, names))
            add_span(change, item, number, number);
    }
    return true;
}

static bool is_target_name(const struct changes *changes, const char *name) {
    FOR_EACH (struct entry_point, entry, changes->entry_points)
        if (strcmp(entry->target, name) == 0)
            return true;
    return false;
}

/* A header's function needs but one target, unless it has the change in only some sources. */
static void add_way_in(struct changes *changes, json_t *change, struct symbol *symbol,
                       const struct symbol *old) {
    FOR_EACH (struct entry_point, entry, changes->entry_points)
        if (entry->old->name == old->name
                ? entry->symbol == symbol
                : strcmp(entry->old->name, old->name) == 0 &&
                      json_equal(entry->symbol->item[NEW], symbol->item[NEW])) {
            add_once(change, "targets", json_text(entry->target));
            return;
        }
    struct entry_point *entry = allocate(sizeof *entry);
    *entry = (struct entry_point){.symbol = symbol, .old = old, .target = g_strdup(symbol->name)};
    for (int number = 2; is_target_name(changes, entry->target); number++) {
        free(entry->target);
        entry->target = format_text("%s_%d", symbol->name, number);
    }
    g_ptr_array_add(changes->entry_points, entry);
    add_once(change, "targets", json_text(entry->target));
}

/* Returns whether it has a target, which may not see all of its result. */
static bool try_way_in(struct changes *changes, json_t *change, struct symbol *symbol,
                       const struct symbol *old, struct error *why) {
    const bool can = can_call(changes, &(struct entry_point){.symbol = symbol, .old = old}, why);
    if (can)
        add_way_in(changes, change, symbol, old);
    if (*why->text && strcmp(symbol->name, text_at(change, "name")) == 0)
        excuse_change(change, "doubt", "%s%s", can ? "" : "it cannot be called: ", why->text);
    return can;
}

/* How a change may be reached. Of one in a header, each source that sees it adds to this. */
enum access { ACCESS_NONE, ACCESS_EXCEPTED, ACCESS_REFUSED, ACCESS_IN_PART, ACCESS_WHOLE };

static void note_access(json_t *change, enum access access, const char *caller, const char *why) {
    if ((int)access <= number_at(change, "access"))
        return;
    json_object_set_new(change, "access", json_integer(access));
    json_object_set_new(change, "obstacle",
                        json_sprintf("no public caller will do. Of %s, %s", caller, why));
}

/* Takes the nearest public functions that can be called. */
static void find_ways_in(struct changes *changes, struct symbol *changed, json_t *change) {
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    int tries = 0;
    g_ptr_array_add(queue, changed);
    for (guint i = 0; i < queue->len; i++) {
        struct symbol *symbol = queue->pdata[i];
        struct error why = {""};
        if (is_excepted(changes->request, symbol->name)) {
            note_access(change, ACCESS_EXCEPTED, "", "");
            continue;
        }
        if (symbol->item[OLD] && is_public(symbol)) {
            const bool has_room =
                json_array_size(json_object_get(change, "targets")) < MOST_WAYS_IN &&
                tries++ < MOST_TRIES;
            const bool is_entered = has_room && try_way_in(changes, change, symbol, symbol, &why);
            const enum access access = *why.text ? ACCESS_IN_PART : ACCESS_WHOLE;
            note_access(change, is_entered ? access : ACCESS_REFUSED, symbol->name, why.text);
            if (!is_entered && symbol != changed)
                add_once(change, "unentered", json_text(symbol->name));
            if (is_entered || !has_room)
                continue;
        }
        g_autoptr(GPtrArray) callers = callers_of(symbol);
        FOR_EACH (struct symbol, caller, callers)
            if (!g_ptr_array_find(queue, caller, NULL))
                g_ptr_array_add(queue, caller);
    }
}

static void set_body(json_t *change, const json_t *item) {
    json_object_set_new(change, "body",
                        json_pack("[sii]", short_path(text_at(item, "file")),
                                  number_at(item, "first"), number_at(item, "last")));
}

static bool add_function(struct changes *changes, struct symbol *symbol, struct error *error) {
    const struct project *project = changes->symbols->project;
    const json_t *item = item_of(symbol);
    if (!symbol->item[NEW] && !is_withdrawn(symbol) && !is_set(item, "is_constructor"))
        return true;
    json_t *change = change_named(changes, symbol->name, text_at(item, "file"));
    if (!symbol->source->is_subject && !is_in_scope(project, text_at(item, "file")))
        return true;
    if (!symbol->item[NEW]) {
        excuse_change(change, "skipped", "it has been removed");
        return true;
    }
    set_body(change, item);
    if (is_withdrawn(symbol))
        excuse_change(change, "skipped", "it is no longer public");
    if (is_set(item, "is_constructor") || is_set(symbol->item[OLD], "is_constructor"))
        excuse_change(change, "skipped", "it runs before any target does");
    if (!symbol->item[OLD])
        json_object_set_new(change, "is_new", json_true());
    if (!json_object_get(change, "left_out"))
        find_ways_in(changes, symbol, change);
    return add_changed_lines(project, symbol, change, error);
}

static void settle_access(json_t *change) {
    const enum access access = (enum access)number_at(change, "access");
    if (json_object_get(change, "skipped") || access == ACCESS_WHOLE)
        return;
    if (!json_object_get(change, "body"))
        excuse_change(change, "left_out", "it lies outside the sources that were named");
    else if (access == ACCESS_EXCEPTED)
        excuse_change(change, "left_out", "--except leaves out its callers");
    else if (access == ACCESS_NONE && is_set(change, "is_new"))
        excuse_change(change, "left_out", "it is new, so there is nothing to hold it to");
    else if (access == ACCESS_NONE)
        excuse_change(change, "doubt", "no public function that both sides have calls it");
    else
        excuse_change(change, "doubt", "%s", text_at(change, "obstacle"));
}

static struct symbol *find_function(const struct changes *changes, const char *name, enum side side,
                                    struct error *error) {
    struct symbol *found = NULL;
    FOR_EACH (struct symbol, symbol, changes->symbols->all)
        if (symbol->item[side] && is_function(symbol) && strcmp(symbol->name, name) == 0 &&
            (!found || (symbol->is_affected && !found->is_affected) ||
             (symbol->source->is_subject && !found->source->is_subject)))
            found = symbol;
    if (!found)
        fail(error, "the %s side compiles no function %s", side == NEW ? "new" : "old", name);
    return found;
}

/* It stands for every change that it leads to. */
static bool add_chosen(struct changes *changes, const char *choice, json_t *reached,
                       struct error *error) {
    g_auto(GStrv) names = g_strsplit(choice, "=", 2);
    struct symbol *symbol = find_function(changes, names[names[1] != NULL], NEW, error);
    const struct symbol *old = symbol && symbol->item[OLD] && !names[1]
                                   ? symbol
                                   : find_function(changes, *names, OLD, error);
    if (!symbol || !old)
        return false;
    g_autoptr(GPtrArray) reach = reach_of(symbol);
    FOR_EACH (struct symbol, used, reach)
        json_object_set_new(reached, used->name, json_true());
    if (old == symbol && !symbol->is_affected)
        return true;
    const json_t *item = symbol->item[NEW];
    json_t *change = change_named(changes, symbol->name, text_at(item, "file"));
    add_holders(change, symbol);
    FOR_EACH (struct symbol, used, reach)
        if (old == symbol && used->item[NEW] && is_changed_function(used) &&
            !add_changed_lines(changes->symbols->project, used, change, error))
            return false;
    for (int line = number_at(item, "first"); old != symbol && line <= number_at(item, "last");
         line++)
        add_span(change, item, line, line);
    set_body(change, item);
    try_way_in(changes, change, symbol, old, &(struct error){""});
    return true;
}

static bool has_old_caller(const struct symbol *variable) {
    g_autoptr(GPtrArray) callers = callers_of(variable);
    FOR_EACH (struct symbol, caller, callers)
        if (caller->item[OLD])
            return true;
    return false;
}

static void add_lone_variable(struct changes *changes, const struct symbol *symbol) {
    const json_t *item = item_of(symbol);
    if (is_changed_variable(symbol) && (symbol->item[OLD] || !type_of(item)) &&
        symbol->source->is_subject && !is_set(item, "is_static") && !has_old_caller(symbol))
        excuse_change(change_named(changes, symbol->name, text_at(item, "file")), "skipped",
                      "it has %s, and no function that both sides have uses it",
                      symbol->item[NEW] ? "changed" : "been removed");
}

static bool has_no_broken_side(const struct changes *changes, struct error *error) {
    const char *path = NULL;
    const json_t *why = NULL;
    json_object_foreach (changes->symbols->project->broken, path, why)
        if (!is_excepted(changes->request, path))
            return fail(error,
                        "%s: %s\nGive it flags with -p or after --, or leave it out with --except",
                        path, json_string_value(why));
    return true;
}

/* With an old side that is there but empty, every function would be left out as new. */
static bool has_old_code(const struct changes *changes, struct error *error) {
    const struct source *emptied = NULL;
    FOR_EACH (struct symbol, symbol, changes->symbols->all) {
        if (symbol->item[OLD] && is_function(symbol))
            return true;
        if (is_function(symbol) && symbol->source->index[OLD])
            emptied = symbol->source;
    }
    return !emptied ||
           fail(error, "%s: the old side defines no function, so there is nothing to compare",
                short_path(emptied->unit.path));
}

bool find_changes(struct changes *changes, struct error *error) {
    const struct strings *chosen = &changes->request->functions;
    size_t place = 0;
    json_t *change = NULL;
    changes->list = json_array();
    changes->entry_points = g_ptr_array_new();
    if (!has_no_broken_side(changes, error) || !has_old_code(changes, error))
        return false;
    json_auto_t *reached = json_object();
    for (size_t i = 0; i < chosen->count; i++)
        if (!add_chosen(changes, chosen->items[i], reached, error))
            return false;
    if (chosen->count > 0)
        return add_unseen_changes(changes, reached, error);
    FOR_EACH (struct symbol, symbol, changes->symbols->all) {
        if (!is_function(symbol))
            add_lone_variable(changes, symbol);
        else if (is_changed_function(symbol) && !add_function(changes, symbol, error))
            return false;
    }
    json_array_foreach (changes->list, place, change)
        settle_access(change);
    return add_unseen_changes(changes, NULL, error);
}

void changes_free(struct changes *changes) {
    FOR_EACH (struct entry_point, entry, changes->entry_points) {
        free(entry->target);
        free(entry);
    }
    g_ptr_array_unref(changes->entry_points);
    json_decref(changes->list);
}

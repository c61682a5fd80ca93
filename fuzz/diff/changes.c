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
    change = json_pack("{so so s[] s[] s[] s[]}", "name", json_text(name), "file",
                       json_text(short_path(file)), "spans", "targets", "through", "holders");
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

/* The nearest public functions that can be called. */
static void find_ways_in(struct changes *changes, struct symbol *changed, json_t *change) {
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    const json_t *targets = json_object_get(change, "targets");
    struct error why = {""};
    const char *refused = NULL;
    int tries = 0;
    g_ptr_array_add(queue, changed);
    for (guint i = 0;
         i < queue->len && json_array_size(targets) < MOST_WAYS_IN && tries < MOST_TRIES; i++) {
        struct symbol *symbol = queue->pdata[i];
        struct error cause;
        if (is_excepted(changes->request, symbol->name))
            continue;
        if (symbol->item[OLD] && is_public(symbol)) {
            tries++;
            if (can_call(changes, &(struct entry_point){.symbol = symbol, .old = symbol}, &cause)) {
                add_way_in(changes, change, symbol, symbol);
                continue;
            }
            if (symbol == changed)
                excuse_change(change, "doubt", "it cannot be called: %s", cause.text);
            why = refused ? why : cause;
            refused = refused ? refused : symbol->name;
        }
        g_autoptr(GPtrArray) callers = callers_of(symbol);
        FOR_EACH (struct symbol, caller, callers)
            if (!g_ptr_array_find(queue, caller, NULL))
                g_ptr_array_add(queue, caller);
    }
    if (json_array_size(targets) == 0 && refused)
        json_object_set_new(
            change, "no_way_in",
            json_sprintf("no public caller can be called. Of %s, %s", refused, why.text));
}

static bool has_old_caller(const struct changes *changes, const struct symbol *symbol) {
    g_autoptr(GPtrArray) queue = callers_of(symbol);
    for (guint i = 0; i < queue->len; i++) {
        const struct symbol *caller = queue->pdata[i];
        if (is_excepted(changes->request, caller->name))
            continue;
        if (caller->item[OLD] && is_public(caller))
            return true;
        g_autoptr(GPtrArray) more = callers_of(caller);
        FOR_EACH (struct symbol, next, more)
            if (!g_ptr_array_find(queue, next, NULL))
                g_ptr_array_add(queue, next);
    }
    return false;
}

static bool add_function(struct changes *changes, struct symbol *symbol, struct error *error) {
    const struct project *project = changes->symbols->project;
    const json_t *item = item_of(symbol);
    if (!symbol->item[NEW] && (!is_public(symbol) || is_set(item, "is_static")))
        return true;
    json_t *change = change_named(changes, symbol->name, text_at(item, "file"));
    if (!symbol->source->is_subject && !is_in_scope(project, text_at(item, "file"))) {
        if (json_array_size(json_object_get(change, "spans")) == 0)
            excuse_change(change, "idle", "it lies outside the sources that were named");
        return true;
    }
    if (!symbol->item[NEW]) {
        excuse_change(change, "skipped", "it has been removed");
        return true;
    }
    if (!add_changed_lines(project, symbol, change, error))
        return false;
    json_object_set_new(change, "body",
                        json_pack("[sii]", short_path(text_at(item, "file")),
                                  number_at(item, "first"), number_at(item, "last")));
    if (json_object_get(change, "left_out"))
        return true;
    if ((symbol->item[OLD] && is_public(symbol)) || has_old_caller(changes, symbol)) {
        json_object_set_new(change, "is_owed", json_true());
        find_ways_in(changes, symbol, change);
    } else {
        excuse_change(change, "idle",
                      symbol->item[OLD] ? "no public function that is compared calls it"
                                        : "it is new, so there is nothing to hold it to");
    }
    return true;
}

/* A header's function is one change, however many sources see it. */
static void settle_excuses(json_t *change) {
    if (json_array_size(json_object_get(change, "targets")) == 0 && *text_at(change, "no_way_in"))
        excuse_change(change, "doubt", "%s", text_at(change, "no_way_in"));
    if (!is_set(change, "is_owed") && *text_at(change, "idle"))
        excuse_change(change, "left_out", "%s", text_at(change, "idle"));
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
static bool add_chosen(struct changes *changes, const char *choice, struct error *error) {
    g_auto(GStrv) names = g_strsplit(choice, "=", 2);
    struct symbol *symbol = find_function(changes, names[names[1] != NULL], NEW, error);
    const struct symbol *old = symbol && symbol->item[OLD] && !names[1]
                                   ? symbol
                                   : find_function(changes, *names, OLD, error);
    if (!symbol || !old)
        return false;
    if (old == symbol && !symbol->is_affected)
        return true;
    const json_t *item = symbol->item[NEW];
    json_t *change = change_named(changes, symbol->name, text_at(item, "file"));
    g_autoptr(GPtrArray) reach = reach_of(symbol);
    struct error cause;
    add_holders(change, symbol);
    FOR_EACH (struct symbol, used, reach)
        if (old == symbol && used->item[NEW] && is_changed_function(used) &&
            !add_changed_lines(changes->symbols->project, used, change, error))
            return false;
    for (int line = number_at(item, "first"); old != symbol && line <= number_at(item, "last");
         line++)
        add_span(change, item, line, line);
    json_object_set_new(change, "body",
                        json_pack("[sii]", short_path(text_at(item, "file")),
                                  number_at(item, "first"), number_at(item, "last")));
    if (can_call(changes, &(struct entry_point){.symbol = symbol, .old = old}, &cause))
        add_way_in(changes, change, symbol, old);
    else
        excuse_change(change, "doubt", "it cannot be called: %s", cause.text);
    return true;
}

static void add_lone_variable(struct changes *changes, const struct symbol *symbol) {
    const json_t *item = item_of(symbol);
    if (symbol->is_changed && symbol->item[OLD] && symbol->users->len == 0 &&
        symbol->source->is_subject && !is_set(item, "is_static"))
        excuse_change(change_named(changes, symbol->name, text_at(item, "file")), "skipped",
                      "this variable has %s, and no function here uses it",
                      symbol->item[NEW] ? "changed" : "been removed");
}

bool find_changes(struct changes *changes, struct error *error) {
    const struct strings *chosen = &changes->request->functions;
    size_t place = 0;
    json_t *change = NULL;
    changes->list = json_array();
    changes->entry_points = g_ptr_array_new();
    for (size_t i = 0; i < chosen->count; i++)
        if (!add_chosen(changes, chosen->items[i], error))
            return false;
    if (chosen->count > 0)
        return true;
    FOR_EACH (struct symbol, symbol, changes->symbols->all) {
        if (!is_function(symbol))
            add_lone_variable(changes, symbol);
        else if (is_changed_function(symbol) && !add_function(changes, symbol, error))
            return false;
    }
    json_array_foreach (changes->list, place, change)
        settle_excuses(change);
    return add_unseen_changes(changes, error);
}

void changes_free(struct changes *changes) {
    FOR_EACH (struct entry_point, entry, changes->entry_points) {
        free(entry->target);
        free(entry);
    }
    g_ptr_array_unref(changes->entry_points);
    json_decref(changes->list);
}

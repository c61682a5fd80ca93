#include "diff/symbols.h"

#include <string.h>

#include "base/files.h"

static GHashTable *table_of(const struct symbols *symbols, const struct source *source) {
    return symbols->of_source[source - symbols->project->sources];
}

struct symbol *symbol_named(const struct symbols *symbols, const struct source *source,
                            const char *name) {
    struct symbol *own = g_hash_table_lookup(table_of(symbols, source), name);
    return own ? own : g_hash_table_lookup(symbols->external, name);
}

/* An inline function of C defines nothing for other files, unless one of them says so. */
static bool is_external(const json_t *item) {
    return !is_set(item, "is_static") && !is_set(item, "is_inline");
}

static void add_definition(struct symbols *symbols, const struct source *source, enum side side,
                           const char *name, const json_t *item) {
    struct symbol *symbol = g_hash_table_lookup(table_of(symbols, source), name);
    struct symbol *moved = is_external(item) ? g_hash_table_lookup(symbols->external, name) : NULL;
    if (!symbol && side == OLD && moved && !moved->item[OLD])
        symbol = moved;
    if (!symbol) {
        symbol = allocate(sizeof *symbol);
        *symbol = (struct symbol){
            .name = name, .source = source, .uses = g_ptr_array_new(), .users = g_ptr_array_new()};
        g_ptr_array_add(symbols->all, symbol);
        g_hash_table_insert(table_of(symbols, source), (void *)name, symbol);
    }
    symbol->item[side] = item;
    symbol->index[side] = source->index[side];
    if (!is_set(item, "is_static") && !g_hash_table_contains(symbols->external, name))
        g_hash_table_insert(symbols->external, (void *)name, symbol);
}

static void link_uses(const struct symbols *symbols, struct symbol *symbol, enum side side) {
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach (json_object_get(symbol->item[side], "uses"), name, value) {
        struct symbol *used = symbol_named(symbols, symbol->source, name);
        if (!used && !symbol->hazard && !is_harmless(name))
            symbol->hazard = name;
        if (!used || used == symbol || g_ptr_array_find(symbol->uses, used, NULL))
            continue;
        g_ptr_array_add(symbol->uses, used);
        g_ptr_array_add(used->users, symbol);
    }
}

static void tell_users(const struct symbol *symbol) {
    FOR_EACH (struct symbol, user, symbol->users) {
        if ((user->is_affected || !symbol->is_affected) && (user->hazard || !symbol->hazard))
            continue;
        user->is_affected |= symbol->is_affected;
        user->hazard = user->hazard ? user->hazard : symbol->hazard;
        tell_users(user);
    }
}

void symbols_open(struct symbols *symbols, const struct project *project) {
    const char *name = NULL;
    const json_t *item = NULL;
    *symbols = (struct symbols){.project = project,
                                .all = g_ptr_array_new(),
                                .of_source = allocate((project->source_count + 1) * sizeof(void *)),
                                .external = g_hash_table_new(g_str_hash, g_str_equal)};
    for (size_t i = 0; i < project->source_count; i++)
        symbols->of_source[i] = g_hash_table_new(g_str_hash, g_str_equal);
    for (enum side side = NEW; side < SIDES; side++)
        for (size_t i = 0; i < project->source_count; i++)
            json_object_foreach (json_object_get(project->sources[i].index[side], "items"), name,
                                 item)
                if (json_object_get(item, "digest"))
                    add_definition(symbols, &project->sources[i], side, name, item);
    FOR_EACH (struct symbol, symbol, symbols->all) {
        link_uses(symbols, symbol, NEW);
        link_uses(symbols, symbol, OLD);
        symbol->is_affected = symbol->is_changed =
            strcmp(text_at(symbol->item[NEW], "digest"), text_at(symbol->item[OLD], "digest")) != 0;
    }
    FOR_EACH (struct symbol, symbol, symbols->all)
        tell_users(symbol);
}

void symbols_close(struct symbols *symbols) {
    FOR_EACH (struct symbol, symbol, symbols->all) {
        g_ptr_array_unref(symbol->uses);
        g_ptr_array_unref(symbol->users);
        free(symbol);
    }
    for (size_t i = 0; i < symbols->project->source_count; i++)
        g_hash_table_unref(symbols->of_source[i]);
    free(symbols->of_source);
    g_hash_table_unref(symbols->external);
    g_ptr_array_unref(symbols->all);
}

static void add_unseen(GPtrArray *list, GHashTable *seen, const GPtrArray *symbols) {
    FOR_EACH (struct symbol, symbol, symbols)
        if (g_hash_table_add(seen, symbol))
            g_ptr_array_add(list, symbol);
}

GPtrArray *reach_of(struct symbol *symbol) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *reach = g_ptr_array_new();
    g_hash_table_add(seen, symbol);
    g_ptr_array_add(reach, symbol);
    for (guint i = 0; i < reach->len; i++)
        add_unseen(reach, seen, ((struct symbol *)reach->pdata[i])->uses);
    return reach;
}

GPtrArray *callers_of(const struct symbol *symbol) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) users = g_ptr_array_new();
    GPtrArray *callers = g_ptr_array_new();
    g_hash_table_add(seen, (void *)symbol);
    add_unseen(users, seen, symbol->users);
    for (guint i = 0; i < users->len; i++) {
        struct symbol *user = users->pdata[i];
        if (!is_function(user))
            add_unseen(users, seen, user->users);
        else if (user->item[NEW])
            g_ptr_array_add(callers, user);
    }
    return callers;
}

static bool lies_in_include_folder(const char *path) {
    return is_header(path) && g_regex_match_simple("(^|/)include/", short_path(path), 0, 0);
}

/* Where a project has a folder of its own for them, they are all there. */
bool is_public_header(const struct symbol *symbol, const char *path) {
    const char *other = NULL;
    const json_t *value = NULL;
    if (!is_header(path) ||
        g_regex_match_simple("priv|intern|impl|_p\\.h$", short_path(path), 0, 0))
        return false;
    if (lies_in_include_folder(path))
        return true;
    json_object_foreach (json_object_get(symbol->index[symbol->item[NEW] ? NEW : OLD], "files"),
                         other, value)
        if (lies_in_include_folder(other))
            return false;
    return true;
}

bool is_public(const struct symbol *symbol) {
    const json_t *item = item_of(symbol);
    const char *declared_in = text_at(item, "declared_in");
    if (is_set(item, "is_static") && !is_header(text_at(item, "file")))
        return false;
    if (symbol->users->len == 0)
        return true;
    if (is_set(item, "is_hidden") || *symbol->name == '_' || strstr(symbol->name, "__"))
        return false;
    if (is_set(item, "is_static"))
        return is_set(item, "is_inline") && is_public_header(symbol, declared_in);
    return !is_header(declared_in) || is_public_header(symbol, declared_in);
}

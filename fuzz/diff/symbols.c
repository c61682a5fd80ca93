#include "diff/symbols.h"

#include <string.h>

#include "base/files.h"

#define PRIVATE_HEADER "(^|[/_.-])(priv(ate)?|internals?|impl)[/_.-]|_p\\.h$"
#define PUBLIC_FOLDER "^(?!\\.\\.)(.*/)?include/"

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
        *symbol = (struct symbol){.name = name,
                                  .source = source,
                                  .root = symbols->project->revisions.root,
                                  .uses = g_ptr_array_new(),
                                  .users = g_ptr_array_new()};
        g_ptr_array_add(symbols->all, symbol);
        g_hash_table_insert(table_of(symbols, source), (void *)name, symbol);
    }
    symbol->item[side] = item;
    symbol->index[side] = source->index[side];
    if (!is_set(item, "is_static") && !g_hash_table_contains(symbols->external, name))
        g_hash_table_insert(symbols->external, (void *)name, symbol);
}

/* A header's code is neither new nor gone just because one side of a source includes it. */
static void borrow_missing_side(const struct symbols *symbols, struct symbol *symbol) {
    const enum side missing = symbol->item[NEW] ? OLD : NEW;
    const char *file = text_at(item_of(symbol), "file");
    for (size_t i = 0;
         i < symbols->project->source_count && !symbol->item[missing] && is_header(file); i++) {
        const json_t *index = symbols->project->sources[i].index[missing];
        const json_t *item = look_up(index, "items", symbol->name);
        if (strcmp(text_at(item, "file"), file) == 0) {
            symbol->item[missing] = item;
            symbol->index[missing] = index;
        }
    }
}

static void add_use(struct symbol *user, struct symbol *used) {
    if (!used || used == user || g_ptr_array_find(user->uses, used, NULL))
        return;
    g_ptr_array_add(user->uses, used);
    g_ptr_array_add(used->users, user);
}

/* Where one overrides a weak one, a use of either may be of the other. */
static void link_namesakes(const struct symbols *symbols, struct symbol *symbol) {
    struct symbol *first = g_hash_table_lookup(symbols->external, symbol->name);
    if (!first || !is_external(item_of(symbol)) || !is_function(symbol))
        return;
    add_use(first, symbol);
    add_use(symbol, first);
}

static void link_uses(const struct symbols *symbols, struct symbol *symbol, enum side side) {
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach (json_object_get(symbol->item[side], "uses"), name, value) {
        struct symbol *used = symbol_named(symbols, symbol->source, name);
        if (!used && !symbol->hazard && !is_harmless(name))
            symbol->hazard = name;
        add_use(symbol, used);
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
        borrow_missing_side(symbols, symbol);
        link_namesakes(symbols, symbol);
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

static void add_new_ones(GPtrArray *list, GHashTable *seen, const GPtrArray *symbols) {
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
        add_new_ones(reach, seen, ((struct symbol *)reach->pdata[i])->uses);
    return reach;
}

GPtrArray *callers_of(const struct symbol *symbol) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) users = g_ptr_array_new();
    GPtrArray *callers = g_ptr_array_new();
    g_hash_table_add(seen, (void *)symbol);
    add_new_ones(users, seen, symbol->users);
    for (guint i = 0; i < users->len; i++) {
        struct symbol *user = users->pdata[i];
        if (!is_function(user))
            add_new_ones(users, seen, user->users);
        else if (user->item[NEW])
            g_ptr_array_add(callers, user);
    }
    return callers;
}

static bool is_header_like(const struct symbol *symbol, const char *path, const char *pattern) {
    g_autofree char *way = relative_path(symbol->root, path);
    return is_header(path) && g_regex_match_simple(pattern, way, G_REGEX_RAW, 0);
}

/* Where a project has a folder of its own for public headers, they are all there. */
static bool is_public_header(const struct symbol *symbol, const char *path) {
    const char *other = NULL;
    const json_t *value = NULL;
    if (!is_header(path) || is_header_like(symbol, path, PRIVATE_HEADER))
        return false;
    if (is_header_like(symbol, path, PUBLIC_FOLDER))
        return true;
    json_object_foreach (json_object_get(symbol->index[symbol->item[NEW] ? NEW : OLD], "files"),
                         other, value)
        if (is_header_like(symbol, other, PUBLIC_FOLDER))
            return false;
    return true;
}

static bool is_public_as(const struct symbol *symbol, const json_t *item) {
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

bool is_public(const struct symbol *symbol) {
    return is_public_as(symbol, item_of(symbol));
}

static bool is_exported(const json_t *item) {
    return item && !is_set(item, "is_hidden") &&
           (!is_set(item, "is_static") || is_header(text_at(item, "file")));
}

bool is_withdrawn(const struct symbol *symbol) {
    const json_t *old = symbol->item[OLD];
    return old && is_public_as(symbol, old) &&
           (!symbol->item[NEW] || (is_exported(old) && !is_exported(symbol->item[NEW])));
}

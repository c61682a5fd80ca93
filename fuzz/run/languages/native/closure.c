/* Picks from a project's units as a linker picks from an archive. A project has tests and tools
 * too, so the text of a unit first says whether it is worth compiling. */
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/process.h"
#include "run/languages/native/contents.h"

/* Each set is NULL until it is known. */
struct candidate {
    GHashTable *seems_to_define; /* words */
    GHashTable *defines, *uses;  /* symbols; the value says whether a definition is strong */
    bool was_compiled;
    bool is_repeat; /* of an earlier entry, as a static and a shared library give */
    char *essence;  /* a digest of what its flags make of its text */
};

struct closure {
    struct host_build *build;
    const struct flavour *flavour;
    struct units *units;
    struct candidate *candidates;
    GHashTable
        *lacking; /* the value says whether it has a weak definition, which others may override */
};

/* A library that was named gives way to the sources that it was built from. */
static bool counts_as_taken(const struct unit *unit) {
    return unit->is_taken && !(is_prebuilt(unit->path) && !has_suffix(unit->path, ".o"));
}

/* 2 for a definition that is final, 1 for a weak one, and else 0. Those of C++ are inline code. */
static int strength_of(const struct closure *closure, const char *symbol) {
    int strength = 0;
    for (size_t i = 0; i < closure->units->count; i++) {
        void *is_strong = NULL;
        if (counts_as_taken(&closure->units->items[i]) &&
            g_hash_table_lookup_extended(closure->candidates[i].defines, symbol, NULL, &is_strong))
            strength = max_int(strength, is_strong || strpbrk(symbol, "(: .") ? 2 : 1);
    }
    return strength;
}

static void add_lacking(struct closure *closure, GHashTable *symbols) {
    GHashTableIter each;
    void *symbol = NULL;
    for (g_hash_table_iter_init(&each, symbols); g_hash_table_iter_next(&each, &symbol, NULL);)
        g_hash_table_insert(closure->lacking, g_strdup(symbol), NULL);
}

static void take(struct closure *closure, size_t unit) {
    GHashTableIter each;
    void *symbol = NULL;
    closure->units->items[unit].is_taken = true;
    add_lacking(closure, closure->candidates[unit].uses);
    add_lacking(closure, closure->candidates[unit].defines);
    for (g_hash_table_iter_init(&each, closure->lacking);
         g_hash_table_iter_next(&each, &symbol, NULL);) {
        const int strength = strength_of(closure, symbol);
        if (strength == 2)
            g_hash_table_iter_remove(&each);
        else
            g_hash_table_iter_replace(&each, strength ? closure : NULL);
    }
}

static bool seems_needed(const struct closure *closure, const struct candidate *candidate) {
    GHashTableIter each;
    void *symbol = NULL;
    if (!candidate->seems_to_define || g_hash_table_contains(candidate->seems_to_define, "main"))
        return false;
    for (g_hash_table_iter_init(&each, closure->lacking);
         g_hash_table_iter_next(&each, &symbol, NULL);) {
        g_autofree char *name = g_strndup(symbol, strcspn(symbol, "(<["));
        const char *scope = strrchr(name, ':');
        if (g_hash_table_contains(candidate->seems_to_define, scope ? scope + 1 : name))
            return true;
    }
    return false;
}

static bool may_be_taken(const struct closure *closure, size_t unit) {
    const struct candidate *candidate = &closure->candidates[unit];
    return !closure->units->items[unit].is_taken && candidate->defines &&
           !g_hash_table_contains(candidate->defines, "main");
}

/* The first lacking symbol that it would supply; or NULL. */
static const char *supplied_by(const struct closure *closure, size_t unit) {
    GHashTable *defines = closure->candidates[unit].defines;
    GHashTableIter each;
    void *symbol = NULL;
    void *has_weak_one = NULL;
    for (g_hash_table_iter_init(&each, closure->lacking);
         may_be_taken(closure, unit) && g_hash_table_iter_next(&each, &symbol, &has_weak_one);)
        if (has_weak_one ? g_hash_table_lookup(defines, symbol) != NULL
                         : g_hash_table_contains(defines, symbol))
            return symbol;
    return NULL;
}

/* Nothing calls it, but its constructor may tell the taken units of it. */
static bool registers_itself(const struct closure *closure, size_t unit) {
    const struct candidate *candidate = &closure->candidates[unit];
    GHashTableIter each;
    void *symbol = NULL;
    bool is_linked = false;
    if (!may_be_taken(closure, unit) || !candidate->seems_to_define ||
        !g_hash_table_contains(candidate->seems_to_define, CONSTRUCTOR))
        return false;
    for (g_hash_table_iter_init(&each, candidate->defines);
         g_hash_table_iter_next(&each, &symbol, NULL);)
        if (g_hash_table_lookup(candidate->defines, symbol) && strength_of(closure, symbol) == 2)
            return false;
    for (g_hash_table_iter_init(&each, candidate->uses);
         g_hash_table_iter_next(&each, &symbol, NULL);)
        is_linked |= strength_of(closure, symbol) > 0;
    return is_linked;
}

static bool has_no_rival(const struct closure *closure, size_t unit, const char *symbol,
                         struct error *error) {
    const struct unit *units = closure->units->items;
    for (size_t rival = unit + 1; rival < closure->units->count; rival++) {
        if (!may_be_taken(closure, rival) ||
            !g_hash_table_lookup(closure->candidates[rival].defines, symbol) ||
            !g_hash_table_lookup(closure->candidates[unit].defines, symbol))
            continue;
        if (strcmp(units[unit].path, units[rival].path) == 0)
            return fail(error,
                        "the database builds %s in different ways, and each defines %s. Choose one "
                        "with --from and a pattern for its object, such as '*/NAME.dir/*'",
                        units[unit].path, symbol);
        return fail(
            error,
            "both %s and %s define %s. Name the one to test as a source, or choose with --from",
            units[unit].path, units[rival].path, symbol);
    }
    return true;
}

static enum reply take_one(struct closure *closure, struct error *error) {
    for (size_t i = 0; i < closure->units->count; i++) {
        const char *symbol = supplied_by(closure, i);
        if (symbol && !has_no_rival(closure, i, symbol, error))
            return REPLY_TROUBLE;
        if (symbol || registers_itself(closure, i)) {
            take(closure, i);
            return REPLY_YES;
        }
    }
    return REPLY_NO;
}

static const char *essence_at(const struct closure *closure, size_t unit) {
    char **essence = &closure->candidates[unit].essence;
    return *essence ? *essence
                    : (*essence = essence_of(closure->build, &closure->units->items[unit]));
}

static bool repeats_another(const struct closure *closure, size_t unit) {
    for (size_t i = 0; i < closure->units->count; i++)
        if (closure->candidates[i].was_compiled &&
            strcmp(closure->units->items[i].path, closure->units->items[unit].path) == 0 &&
            strcmp(essence_at(closure, i), essence_at(closure, unit)) == 0)
            return true;
    return false;
}

static bool compile_more(struct closure *closure, bool tries_all) {
    bool has_compiled = false;
    struct error ignored;
    closure->build->is_tolerant = true;
    for (size_t i = 0; i < closure->units->count; i++) {
        const char *path = closure->units->items[i].path;
        struct candidate *candidate = &closure->candidates[i];
        if (!candidate->seems_to_define)
            candidate->seems_to_define = words_defined_in(path);
        const bool is_wanted =
            is_prebuilt(path) || seems_needed(closure, candidate) ||
            ((tries_all || g_hash_table_contains(candidate->seems_to_define, CONSTRUCTOR)) &&
             !g_hash_table_contains(candidate->seems_to_define, "main"));
        if (candidate->was_compiled || candidate->is_repeat || !is_wanted ||
            (candidate->is_repeat = repeats_another(closure, i)))
            continue;
        has_compiled = candidate->was_compiled = true;
        compile_unit(closure->build, i, closure->flavour, &ignored);
    }
    finish_steps(closure->build, &ignored);
    closure->build->is_tolerant = false;
    return has_compiled && !was_interrupted();
}

/* Or libc, or a library that was named, might stand in for it. */
static bool lacks_no_broken_unit(struct closure *closure, struct error *error) {
    for (size_t i = 0; i < closure->units->count; i++) {
        g_autofree char *object = object_of(closure->build, i, closure->flavour);
        if (closure->candidates[i].was_compiled && access(object, F_OK) != 0 &&
            seems_needed(closure, &closure->candidates[i]) &&
            !(compile_unit(closure->build, i, closure->flavour, error) &&
              finish_steps(closure->build, error)))
            return false;
    }
    return true;
}

static void read_new_symbols(struct closure *closure) {
    for (size_t i = 0; i < closure->units->count; i++) {
        struct candidate *candidate = &closure->candidates[i];
        if (!candidate->was_compiled || candidate->defines)
            continue;
        g_autofree char *object = object_of(closure->build, i, closure->flavour);
        read_symbols(object, &candidate->defines, &candidate->uses);
    }
}

bool take_needed_units(struct host_build *build, const struct flavour *flavour, bool tries_all,
                       struct error *error) {
    struct units *units = &build->plan->units;
    g_autofree struct candidate *candidates = allocate(units->count * sizeof *candidates);
    g_autoptr(GHashTable) lacking = new_set();
    struct closure closure = {.build = build,
                              .flavour = flavour,
                              .units = units,
                              .candidates = candidates,
                              .lacking = lacking};
    enum reply reply = tries_all ? REPLY_YES : REPLY_NO;
    for (size_t i = 0; i < units->count; i++) {
        g_autofree char *object = object_of(build, i, flavour);
        candidates[i].was_compiled = access(object, F_OK) == 0;
    }
    read_new_symbols(&closure);
    for (size_t i = 0; i < units->count; i++)
        if (counts_as_taken(&units->items[i]))
            take(&closure, i);
    while (reply == REPLY_YES || (reply == REPLY_NO && compile_more(&closure, tries_all))) {
        read_new_symbols(&closure);
        reply = take_one(&closure, error);
    }
    const bool is_whole = reply != REPLY_TROUBLE && lacks_no_broken_unit(&closure, error);
    for (size_t i = 0; i < units->count; i++) {
        g_clear_pointer(&candidates[i].seems_to_define, g_hash_table_unref);
        g_clear_pointer(&candidates[i].defines, g_hash_table_unref);
        g_clear_pointer(&candidates[i].uses, g_hash_table_unref);
        free(candidates[i].essence);
    }
    return is_whole;
}

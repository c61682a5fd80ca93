/* Picks from a project's units as a linker picks from an archive. A project has tests and tools
 * too, so the text of a unit first says whether it is worth compiling. */
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "run/languages/native/host_steps.h"
#include "run/lexer.h"

/* Each set is NULL until it is known. */
struct candidate {
    GHashTable *seems_to_define; /* words */
    GHashTable *defines, *uses;  /* symbols; the value says whether a definition is strong */
    bool was_compiled;
};

struct closure {
    struct host_build *build;
    const struct flavour *flavour;
    struct units *units;
    struct candidate *candidates;
    GHashTable *lacking;
};

static GHashTable *new_set(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
}

/* A word before brackets and a body, or before a value outside any function. */
static GHashTable *words_defined_in(const char *path) {
    GHashTable *words = new_set();
    AUTO_BUFFER text = {0};
    struct lexeme before = {.start = ""};
    struct lexeme callee = before;
    int braces = 0;
    int brackets = 0;
    if (!require_regular_file(path, &(struct error){""}) ||
        !read_file(path, LARGE_FILE_BYTES, &text, &(struct error){""}))
        return words;
    for (struct lexeme at = lexeme_at(&braces_lexicon, buffer_text(&text)); at.kind;
         before = at, at = lexeme_after(&braces_lexicon, at)) {
        if (lexeme_is(at, "(") && brackets++ == 0)
            callee = before;
        brackets -= brackets > 0 && lexeme_is(at, ")");
        braces += lexeme_is(at, "{") - lexeme_is(at, "}");
        if (lexeme_is(at, "{ :") && lexeme_is(before, ") const noexcept"))
            g_hash_table_add(words, g_strndup(callee.start, (size_t)callee.length));
        if (braces <= 0 && brackets == 0 && lexeme_is(at, "= ["))
            g_hash_table_add(words, g_strndup(before.start, (size_t)before.length));
    }
    return words;
}

static void read_symbols(const struct closure *closure, size_t unit) {
    struct candidate *candidate = &closure->candidates[unit];
    g_autofree char *object = object_of(closure->build, unit, closure->flavour);
    g_autoptr(GRegex) symbol =
        g_regex_new("^\\w* +([A-Zui]) (.+)$", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    struct command_line command = {0};
    struct launch launch;
    struct run run = {0};
    STRINGS_ADD(&command.arguments, "nm", "--extern-only", "--demangle", object);
    launch_start(&launch, &command, NULL, NULL);
    launch_finish(&launch, TOOL_LIMITS, &run);
    candidate->defines = new_set();
    candidate->uses = new_set();
    for (g_regex_match(symbol, buffer_text(&run.output), 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *kind = g_match_info_fetch(match, 1);
        g_hash_table_insert(*kind == 'U' ? candidate->uses : candidate->defines,
                            g_match_info_fetch(match, 2), strchr("CVWu", *kind) ? NULL : candidate);
    }
    run_free(&run);
    command_line_free(&command);
}

/* A library that was named gives way to the sources that it was built from. */
static void find_lacking(struct closure *closure) {
    GHashTableIter each;
    void *symbol = NULL;
    g_hash_table_remove_all(closure->lacking);
    for (int wants_defined = 0; wants_defined < 2; wants_defined++)
        for (size_t i = 0; i < closure->units->count; i++) {
            const struct unit *unit = &closure->units->items[i];
            const struct candidate *candidate = &closure->candidates[i];
            if (!unit->is_taken || (is_prebuilt(unit->path) && !has_suffix(unit->path, ".o")))
                continue;
            g_hash_table_iter_init(&each, wants_defined ? candidate->defines : candidate->uses);
            while (g_hash_table_iter_next(&each, &symbol, NULL))
                (wants_defined ? g_hash_table_remove(closure->lacking, symbol)
                               : g_hash_table_add(closure->lacking, g_strdup(symbol)));
        }
}

/* The first symbol that is lacking and in the set, or whose last word is; or NULL. */
static const char *lacking_one_of(const struct closure *closure, GHashTable *set, bool by_word) {
    GHashTableIter each;
    void *symbol = NULL;
    if (!set || g_hash_table_contains(set, "main"))
        return NULL;
    for (g_hash_table_iter_init(&each, closure->lacking);
         g_hash_table_iter_next(&each, &symbol, NULL);) {
        g_autofree char *name =
            g_strndup(symbol, by_word ? strcspn(symbol, "(<[") : strlen(symbol));
        const char *scope = by_word ? strrchr(name, ':') : NULL;
        if (g_hash_table_contains(set, scope ? scope + 1 : name))
            return symbol;
    }
    return NULL;
}

static enum reply take_one(struct closure *closure, struct error *error) {
    struct unit *units = closure->units->items;
    for (size_t i = 0; i < closure->units->count; i++) {
        const char *symbol = units[i].is_taken
                                 ? NULL
                                 : lacking_one_of(closure, closure->candidates[i].defines, false);
        if (!symbol)
            continue;
        for (size_t rival = i + 1; rival < closure->units->count; rival++) {
            GHashTable *theirs = closure->candidates[rival].defines;
            if (!theirs || units[rival].is_taken || strcmp(units[i].path, units[rival].path) == 0 ||
                !g_hash_table_lookup(theirs, symbol) || g_hash_table_contains(theirs, "main"))
                continue;
            if (!g_hash_table_lookup(closure->candidates[i].defines, symbol)) {
                i = rival;
                continue;
            }
            fail(
                error,
                "both %s and %s define %s. Name the one to test as a source, or choose with --from",
                units[i].path, units[rival].path, symbol);
            return REPLY_TROUBLE;
        }
        units[i].is_taken = true;
        return REPLY_YES;
    }
    return REPLY_NO;
}

/* A file that a static and a shared library both have is compiled only once, if that will do. */
static bool compile_more(struct closure *closure, bool tries_all) {
    AUTO_STRINGS paths = {0};
    struct error ignored;
    closure->build->is_tolerant = true;
    for (size_t i = 0; i < closure->units->count; i++) {
        const char *path = closure->units->items[i].path;
        struct candidate *candidate = &closure->candidates[i];
        if (candidate->was_compiled || strings_contain(&paths, path))
            continue;
        if (!candidate->seems_to_define)
            candidate->seems_to_define = words_defined_in(path);
        if (!is_prebuilt(path) && !lacking_one_of(closure, candidate->seems_to_define, true) &&
            (!tries_all || g_hash_table_contains(candidate->seems_to_define, "main")))
            continue;
        candidate->was_compiled = true;
        strings_add(&paths, path);
        compile_unit(closure->build, i, closure->flavour, &ignored);
    }
    finish_steps(closure->build, &ignored);
    closure->build->is_tolerant = false;
    return paths.count > 0 && !was_interrupted();
}

/* Or libc, or a library that was named, might stand in for it. */
static bool lacks_no_broken_unit(struct closure *closure, struct error *error) {
    for (size_t i = 0; i < closure->units->count; i++) {
        g_autofree char *object = object_of(closure->build, i, closure->flavour);
        if (closure->candidates[i].was_compiled && access(object, F_OK) != 0 &&
            lacking_one_of(closure, closure->candidates[i].seems_to_define, true) &&
            !(compile_unit(closure->build, i, closure->flavour, error) &&
              finish_steps(closure->build, error)))
            return false;
    }
    return true;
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
    enum reply reply = REPLY_YES;
    for (size_t i = 0; i < units->count; i++) {
        g_autofree char *object = object_of(build, i, flavour);
        candidates[i].was_compiled = access(object, F_OK) == 0;
    }
    while (reply == REPLY_YES || (reply == REPLY_NO && compile_more(&closure, tries_all))) {
        for (size_t i = 0; i < units->count; i++)
            if (candidates[i].was_compiled && !candidates[i].defines)
                read_symbols(&closure, i);
        find_lacking(&closure);
        reply = take_one(&closure, error);
    }
    const bool is_whole = reply != REPLY_TROUBLE && lacks_no_broken_unit(&closure, error);
    for (size_t i = 0; i < units->count; i++) {
        g_clear_pointer(&candidates[i].seems_to_define, g_hash_table_unref);
        g_clear_pointer(&candidates[i].defines, g_hash_table_unref);
        g_clear_pointer(&candidates[i].uses, g_hash_table_unref);
    }
    return is_whole;
}

#include "run/languages/native/contents.h"

#include <string.h>

#include "base/files.h"
#include "run/lexer.h"

GHashTable *new_set(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
}

GHashTable *words_defined_in(const char *path) {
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
        if (lexeme_is(at, "constructor __constructor__") && lexeme_is(before, "("))
            g_hash_table_add(words, g_strdup(CONSTRUCTOR));
        if (braces <= 0 && brackets == 0 && lexeme_is(at, "= ["))
            g_hash_table_add(words, g_strndup(before.start, (size_t)before.length));
    }
    return words;
}

void read_symbols(const char *object, GHashTable **defines, GHashTable **uses) {
    g_autoptr(GRegex) symbol =
        g_regex_new("^\\w* +([A-Zui]) (.+)$", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    struct command_line command = {0};
    struct launch launch;
    struct run run = {0};
    STRINGS_ADD(&command.arguments, "nm", "--extern-only", "--demangle", object);
    launch_start(&launch, &command, NULL, NULL);
    launch_finish(&launch, TOOL_LIMITS, &run);
    *defines = new_set();
    *uses = new_set();
    for (g_regex_match(symbol, buffer_text(&run.output), 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *kind = g_match_info_fetch(match, 1);
        g_hash_table_insert(*kind == 'U' ? *uses : *defines, g_match_info_fetch(match, 2),
                            strchr("CVWu", *kind) ? NULL : GINT_TO_POINTER(true));
    }
    run_free(&run);
    command_line_free(&command);
}

char *essence_of(const struct host_build *build, const struct unit *own) {
    struct command_line command = {0};
    struct launch launch;
    struct run run = {0};
    strings_add_all(&command.arguments, (const char *const *)build->clang.items);
    add_flags_of(build->plan, own, &command.arguments);
    STRINGS_ADD(&command.arguments, "-w", "-E", "-P", "-UNDEBUG", "-U_FORTIFY_SOURCE", "-O0",
                own->path);
    launch_start(&launch, &command, NULL, NULL);
    launch_finish(&launch, TOOL_LIMITS, &run);
    for (char **flag = own->flags.items; flag && *flag; flag++)
        buffer_add_text(&run.output, has_prefix(*flag, "-m") ? *flag : "");
    g_autoptr(GRegex) idle = g_regex_new(
        "__attribute__\\s*\\(\\(\\s*_*visibility_*\\s*\\([^)]*\\)\\s*\\)\\)|\\bextern\\b|\\s",
        G_REGEX_RAW, 0, NULL);
    g_autofree char *text =
        g_regex_replace_literal(idle, buffer_text(&run.output), -1, 0, "", 0, NULL);
    run_free(&run);
    command_line_free(&command);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
}

#include "run/languages/java/names.h"

#include <string.h>

#include "run/languages/languages.h"

static struct lexeme token_after(struct lexeme token) {
    return lexeme_after(&braces_lexicon, token);
}

enum { MAX_DEPTH = 32 };

struct java_scan {
    struct java_names names;
    char package[512];
    struct lexeme types[MAX_DEPTH]; /* the type that opens each brace, if any */
    struct lexeme declared;         /* a type whose brace is still to come */
    int depth;
    const char *code;
    bool is_public, is_static; /* among the modifiers of what is being declared */
    bool main_is_preferred, declares_io;
};

static void append_token(char *text, size_t size, struct lexeme token, const char *suffix) {
    const size_t used = strlen(text);
    format_into(text + used, size - used, "%.*s%s", token.length, token.start, suffix);
}

/* Among several, the main method of the public class, or of Main, is the one. */
static void note_main(struct java_scan *scan, struct lexeme parenthesis) {
    char *name = scan->names.main_class;
    if (!lexeme_is(parenthesis, "(") || scan->depth < 0 || scan->depth > MAX_DEPTH ||
        scan->main_is_preferred)
        return;
    scan->main_is_preferred =
        scan->depth == 0 || (scan->depth == 1 && (lexeme_is(scan->types[0], scan->names.file) ||
                                                  lexeme_is(scan->types[0], "Main")));
    if (*name && !scan->main_is_preferred)
        return;
    scan->names.is_compact = scan->depth == 0;
    scan->names.main_is_static = scan->is_static;
    scan->names.main_takes_arguments = !lexeme_is(token_after(parenthesis), ")");
    scan->names.has_classic_main =
        scan->is_public && scan->is_static && scan->names.main_takes_arguments;
    scan->main_is_preferred &= scan->names.main_takes_arguments;
    SET_TEXT(scan->names.main_class, "%s%s", scan->package, scan->depth == 0 ? "Main" : "");
    for (int level = 0; level < scan->depth; level++)
        append_token(name, sizeof scan->names.main_class, scan->types[level],
                     level + 1 < scan->depth ? "$" : "");
}

static void scan_token(struct java_scan *scan, struct lexeme token, struct lexeme next) {
    if (scan->depth == 0 && lexeme_is(token, "package import") && strchr(token.start, ';'))
        scan->names.body_start = (size_t)(strchr(token.start, ';') + 1 - scan->code);
    if (lexeme_is(token, "{ } ;"))
        scan->is_public = scan->is_static = false;
    scan->is_public |= lexeme_is(token, "public");
    scan->is_static |= lexeme_is(token, "static");
    scan->names.uses_io_class |= lexeme_is(token, "IO") && lexeme_is(next, ".");
    if (lexeme_is(token, "package")) {
        for (; next.length && !lexeme_is(next, ";"); next = token_after(next))
            append_token(scan->package, sizeof scan->package, next,
                         lexeme_is(token_after(next), ";") ? "." : "");
    } else if (lexeme_is(token, "class interface enum record") && next.kind == LEXEME_WORD) {
        scan->declared = next;
        scan->declares_io |= lexeme_is(next, "IO");
        if (scan->depth == 0 && scan->is_public)
            SET_TEXT(scan->names.file, "%.*s", next.length, next.start);
    } else if (lexeme_is(token, "{")) {
        if (scan->depth >= 0 && scan->depth < MAX_DEPTH)
            scan->types[scan->depth] = scan->declared;
        scan->depth++;
    } else if (lexeme_is(token, "}")) {
        scan->depth--;
    } else if (lexeme_is(token, "void") && lexeme_is(next, "main")) {
        note_main(scan, token_after(next));
    }
}

struct java_names find_java_names(const char *code) {
    struct java_scan scan = {.names.file = "Main", .declared = {.start = code}, .code = code};
    for (struct lexeme token = token_after(scan.declared); token.length; token = token_after(token))
        scan_token(&scan, token, token_after(token));
    scan.names.uses_io_class &= !scan.declares_io;
    if (scan.names.is_compact)
        SET_TEXT(scan.names.file, "Main");
    return scan.names;
}

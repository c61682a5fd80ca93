#include "runner/source.h"

#include <ctype.h>
#include <string.h>

#include "base/base.h"

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Blanks up to `closer`, and returns what follows that. A one-character closer is a quote. */
static char *blank_until(char *text, const char *closer) {
    const bool has_escapes = strchr("\"'", *closer) != NULL;
    const bool ends_with_line = strlen(closer) == 1;
    for (bool is_escaped = false; *text; text++) {
        if (!is_escaped && starts_with(text, closer))
            return text + strlen(closer);
        if (!is_escaped && *text == '\n' && ends_with_line)
            break;
        is_escaped = has_escapes && !is_escaped && *text == '\\';
        if (*text != '\n')
            *text = ' ';
    }
    return text;
}

char *without_comments(const char *text, bool is_python) {
    /* Openers and closers, longest first. */
    static const char *const c_like[][2] = {
        {"//", "\n"}, {"/*", "*/"}, {"\"\"\"", "\"\"\""}, {"\"", "\""}, {"'", "'"}};
    static const char *const python[][2] = {
        {"#", "\n"}, {"'''", "'''"}, {"\"\"\"", "\"\"\""}, {"\"", "\""}, {"'", "'"}};
    char *code = format_text("%s", text);
    for (char *at = code; *at;) {
        char *next = at + 1;
        for (size_t i = 0; i < COUNT_OF(c_like); i++) {
            const char *const *pair = is_python ? python[i] : c_like[i];
            if (starts_with(at, pair[0])) {
                next = blank_until(at + strlen(pair[0]), pair[1]);
                break;
            }
        }
        at = next;
    }
    return code;
}

struct token {
    const char *start;
    int length; /* 0 at the end */
};

static bool is_word_part(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (c & 0x80);
}

/* A word, or any other single character. */
static struct token token_after(struct token previous) {
    const char *start = previous.start + previous.length;
    start += strspn(start, " \t\n\f");
    int length = *start != '\0';
    while (is_word_part(*start) && is_word_part(start[length]))
        length++;
    return (struct token){start, length};
}

static bool is(struct token token, const char *text) {
    return (size_t)token.length == strlen(text) && starts_with(token.start, text);
}

static bool is_one_of(struct token token, const char *const *texts) {
    for (; *texts; texts++)
        if (is(token, *texts))
            return true;
    return false;
}

int line_that_opens_a_file(const char *code) {
    static const char *const openers[] = {"freopen",    "freopen_s", "fopen",
                                          "open",       "ifstream",  "FileInputStream",
                                          "FileReader", "File",      NULL};
    for (struct token token = token_after((struct token){code, 0}); token.length;
         token = token_after(token)) {
        if (!is_one_of(token, openers) || !memchr(token.start, '(', strcspn(token.start, "\n")) ||
            !strchr("\"'", token.start[strcspn(token.start, "\"');")]))
            continue;
        int line = 1;
        for (const char *c = code; c < token.start; c++)
            line += *c == '\n';
        return line;
    }
    return 0;
}

enum { MAX_DEPTH = 32 };

struct java_scan {
    struct java_names names;
    char package[512];
    struct token types[MAX_DEPTH]; /* the type that opens each brace, if any */
    struct token declared;         /* a type whose brace is still to come */
    int depth;
    bool is_public, main_is_preferred;
};

static void append_token(char *text, size_t size, struct token token, const char *suffix) {
    const size_t used = strlen(text);
    format_into(text + used, size - used, "%.*s%s", token.length, token.start, suffix);
}

/* Among several, the main method of the public class, or of Main, is the one. */
static void note_main(struct java_scan *scan) {
    char *name = scan->names.main_class;
    if (scan->depth < 1 || scan->depth > MAX_DEPTH || scan->main_is_preferred)
        return;
    scan->main_is_preferred =
        scan->depth == 1 && (is(scan->types[0], scan->names.file) || is(scan->types[0], "Main"));
    if (*name && !scan->main_is_preferred)
        return;
    SET_TEXT(scan->names.main_class, "%s", scan->package);
    for (int level = 0; level < scan->depth; level++)
        append_token(name, sizeof scan->names.main_class, scan->types[level],
                     level + 1 < scan->depth ? "$" : "");
}

static void scan_token(struct java_scan *scan, struct token token, struct token next) {
    static const char *const type_words[] = {"class", "interface", "enum", "record", NULL};
    if (is(token, "package")) {
        for (; next.length && !is(next, ";"); next = token_after(next))
            append_token(scan->package, sizeof scan->package, next,
                         is(token_after(next), ";") ? "." : "");
    } else if (is(token, "public")) {
        scan->is_public = true;
    } else if (is_one_of(token, type_words) && is_word_part(*next.start)) {
        scan->declared = next;
        if (scan->depth == 0 && scan->is_public)
            SET_TEXT(scan->names.file, "%.*s", next.length, next.start);
    } else if (is(token, "{")) {
        if (scan->depth >= 0 && scan->depth < MAX_DEPTH)
            scan->types[scan->depth] = scan->declared;
        scan->depth++;
    } else if (is(token, "}")) {
        scan->depth--;
        scan->is_public = false;
    } else if (is(token, "void") && is(next, "main")) {
        note_main(scan);
    }
}

struct java_names find_java_names(const char *code) {
    struct java_scan scan = {.names.file = "Main", .declared = {code, 0}};
    for (struct token token = token_after(scan.declared); token.length; token = token_after(token))
        scan_token(&scan, token, token_after(token));
    return scan.names;
}

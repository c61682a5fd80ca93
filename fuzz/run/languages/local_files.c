/* Finds where a source opens a file by name, as people do to test at home. */
#include <glib.h>
#include <string.h>

#include "run/languages/languages.h"

/* The literal that names the file, if it comes first among the opener's arguments. */
static struct lexeme name_after(const struct lexicon *lexicon, struct lexeme opener) {
    struct lexeme next = lexeme_after(lexicon, opener);
    if (next.kind == LEXEME_WORD) /* a stream that is being declared */
        next = lexeme_after(lexicon, next);
    if (!lexeme_is(next, "("))
        return (struct lexeme){.kind = LEXEME_END};
    bool follows_comma = false;
    for (; next.kind && next.kind != LEXEME_QUOTED && !lexeme_is(next, ") ;");
         next = lexeme_after(lexicon, next))
        follows_comma |= lexeme_is(next, ",");
    const bool is_mode =
        follows_comma && next.length <= (int)strlen("'rb'"); /* as in open(name, "r") */
    return next.kind == LEXEME_QUOTED && next.length > 2 && !is_mode
               ? next
               : (struct lexeme){.kind = LEXEME_END};
}

/* The stream that should stand in for the file, or NULL. */
static const char *stream_for(const struct lexicon *lexicon, struct lexeme name) {
    const char *stream = "/dev/stdin";
    for (struct lexeme next = lexeme_after(lexicon, name); next.kind && !lexeme_is(next, ")");
         next = lexeme_after(lexicon, next))
        if (lexeme_is(next, "stdout"))
            return "/dev/stdout";
        else if (next.kind == LEXEME_QUOTED && strchr("wa", next.start[1]))
            stream = NULL;
    return stream;
}

/* A file that is written may as well be a log, so only its name tells that it is the answer. */
static bool names_an_output(struct lexeme literal) {
    g_autofree char *text = g_strndup(literal.start, (size_t)literal.length);
    return literal.kind == LEXEME_QUOTED &&
           g_regex_match_simple("^.([\\w./-]+\\.out|out(put)?\\.txt).$", text,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

char *with_standard_streams(const struct language *language, const char *text, int *line) {
    const struct lexicon *lexicon = language->lexicon;
    struct buffer changed = {0};
    const char *copied = text;
    if (!language->file_openers)
        return NULL;
    for (struct lexeme word = lexeme_at(lexicon, text); word.kind;
         word = lexeme_after(lexicon, word)) {
        const struct lexeme name =
            lexeme_is(word, language->file_openers) ? name_after(lexicon, word) : word;
        const char *stream =
            name.start != word.start && name.kind ? stream_for(lexicon, name) : NULL;
        if (name.kind && names_an_output(name))
            stream = "/dev/stdout";
        if (!stream || name.start < copied || has_prefix(name.start + 1, "/dev/") ||
            has_prefix(name.start + 1, "/proc/"))
            continue;
        if (!changed.data)
            *line = line_at(text, (size_t)(name.start - text));
        buffer_format(&changed, "%.*s%s", (int)(name.start + 1 - copied), copied, stream);
        copied = name.start + name.length - 1;
    }
    if (changed.data)
        buffer_add_text(&changed, copied);
    return changed.data;
}

static void add_pair(struct stream_names *names, const char *stem, const char *input,
                     const char *output) {
    enum { MAX_PAIRS = 32 };
    g_autofree char *name = format_text("%s%s", stem, input);
    if (strings_contain(&names->inputs, name) || names->inputs.count == MAX_PAIRS)
        return;
    strings_add(&names->inputs, name);
    strings_format(&names->outputs, "%s%s", stem, output);
}

static bool is_stem(const char *text) {
    enum { LONGEST = 64 };
    return *text && strlen(text) < LONGEST &&
           !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-")];
}

/* A name may be put together, as in `task + ".in"`: then any word in quotes may be its stem. */
static void add_named(const struct strings *literals, const char *literal,
                      struct stream_names *names) {
    static const char *const suffixes[][2] = {
        {".in", ".out"}, {".inp", ".out"}, {".IN", ".OUT"}, {".INP", ".OUT"}};
    static const char *const wholes[][2] = {
        {"input.txt", "output.txt"}, {"INPUT.TXT", "OUTPUT.TXT"}, {"in.txt", "out.txt"}};
    for (size_t i = 0; i < COUNT_OF(wholes); i++)
        if (strcmp(literal, wholes[i][0]) == 0)
            add_pair(names, "", wholes[i][0], wholes[i][1]);
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (!g_str_has_suffix(literal, suffixes[i][0]))
            continue;
        g_autofree char *stem = g_strndup(literal, strlen(literal) - strlen(suffixes[i][0]));
        for (size_t other = 0; other < literals->count; other++)
            if (is_stem(stem) || is_stem(literals->items[other]))
                add_pair(names, is_stem(stem) ? stem : literals->items[other], suffixes[i][0],
                         suffixes[i][1]);
    }
}

void find_stream_names(const struct language *language, const char *text,
                       struct stream_names *names) {
    AUTO_STRINGS literals = {0};
    for (struct lexeme at = lexeme_at(language->lexicon, text); at.kind;
         at = lexeme_after(language->lexicon, at)) {
        const int skipped = has_prefix(at.start + 1, "./") ? 3 : 1;
        if (at.kind == LEXEME_QUOTED && at.length > skipped + 1)
            strings_format(&literals, "%.*s", at.length - skipped - 1, at.start + skipped);
    }
    for (size_t i = 0; i < literals.count; i++)
        add_named(&literals, literals.items[i], names);
}

bool could_change_files(const struct program *program) {
    const struct language *language = program->request.language;
    for (struct lexeme at = lexeme_at(language->lexicon, program->text); at.kind;
         at = lexeme_after(language->lexicon, at))
        if (lexeme_is(at, language->file_changers) && !has_prefix(at.start, "open(0)"))
            return true;
    return program->has_neighbours;
}

/* Finds where a source opens a file by name, as people do to test at home. */
#include <string.h>

#include "languages/languages.h"

/* The literal that names the file, if it comes first among the opener's arguments. */
static struct lexeme name_after(const struct lexicon *lexicon, struct lexeme opener) {
    struct lexeme next = lexeme_after(lexicon, opener);
    if (next.kind == LEXEME_WORD) /* a stream that is being declared */
        next = lexeme_after(lexicon, next);
    if (!lexeme_is(next, "("))
        return (struct lexeme){LEXEME_END};
    bool follows_comma = false;
    for (; next.kind && next.kind != LEXEME_QUOTED && !lexeme_is(next, ") ;");
         next = lexeme_after(lexicon, next))
        follows_comma |= lexeme_is(next, ",");
    const bool is_mode =
        follows_comma && next.length <= (int)strlen("'rb'"); /* as in open(name, "r") */
    return next.kind == LEXEME_QUOTED && next.length > 2 && !is_mode ? next
                                                                     : (struct lexeme){LEXEME_END};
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

char *with_standard_streams(const struct language *language, const char *text, int *line) {
    const struct lexicon *lexicon = language->lexicon;
    struct buffer changed = {0};
    const char *copied = text;
    if (!language->file_openers)
        return NULL;
    for (struct lexeme word = lexeme_at(lexicon, text); word.kind;
         word = lexeme_after(lexicon, word)) {
        if (word.start < copied || !lexeme_is(word, language->file_openers))
            continue;
        const struct lexeme name = name_after(lexicon, word);
        const char *stream = name.kind ? stream_for(lexicon, name) : NULL;
        if (!stream || has_prefix(name.start + 1, "/dev/") || has_prefix(name.start + 1, "/proc/"))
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

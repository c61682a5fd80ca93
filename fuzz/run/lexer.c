#include "run/lexer.h"

#include <ctype.h>
#include <glib.h>
#include <string.h>

const struct lexicon braces_lexicon = {.comments = {{"//", "\n"}, {"/*", "*/"}},
                                       .quotes = {{"\"\"\"", "\"\"\""}, {"\"", "\""}, {"'", "'"}}};

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (c & 0x80);
}

/* Past the closer, if one of the openers is at `text`; otherwise `text`. */
static const char *past_enclosed(const char *const (*pairs)[2], const char *text,
                                 bool has_escapes) {
    while (**pairs && !has_prefix(text, **pairs))
        pairs++;
    if (!**pairs)
        return text;
    const char *closer = (*pairs)[1];
    for (text += strlen(**pairs); *text && !has_prefix(text, closer);
         text += 1 + (has_escapes && *text == '\\' && text[1]))
        if (*text == '\n' && !closer[1]) /* a stray quote spoils one line at most */
            return text;
    return *text ? text + strlen(closer) : text;
}

struct lexeme lexeme_at(const struct lexicon *lexicon, const char *text) {
    const char *before;
    do {
        before = text + strspn(text, " \t\n\f");
        text = past_enclosed(lexicon->comments, before, false);
    } while (text > before);

    const char *end = past_enclosed(lexicon->quotes, text, true);
    if (end > text)
        return (struct lexeme){.kind = LEXEME_QUOTED, .start = text, .length = (int)(end - text)};
    while (is_in_word(*end))
        end++;
    if (end > text)
        return (struct lexeme){.kind = LEXEME_WORD, .start = text, .length = (int)(end - text)};
    while (*end && strchr("<>=!+-*/%&|", *end) &&
           past_enclosed(lexicon->comments, end, false) == end)
        end++;
    if (end > text)
        return (struct lexeme){.kind = LEXEME_OPERATOR, .start = text, .length = (int)(end - text)};
    return (struct lexeme){
        .kind = *text ? LEXEME_MARK : LEXEME_END, .start = text, .length = *text != '\0'};
}

bool code_has(const struct lexicon *lexicon, const char *code, const char *text) {
    for (struct lexeme at = lexeme_at(lexicon, code); at.kind; at = lexeme_after(lexicon, at))
        if (has_prefix(at.start, text) ||
            (at.kind == LEXEME_QUOTED && memmem(at.start, (size_t)at.length, text, strlen(text))))
            return true;
    return false;
}

void mask_comments(const struct lexicon *lexicon, char *text) {
    if (g_utf8_validate(text, -1, NULL))
        return;
    while (*text) {
        const struct lexeme next = lexeme_at(lexicon, text);
        for (; text < next.start; text++)
            *text = (char)(*text & 0x80 ? '?' : *text);
        text += next.length;
    }
}

bool is_listed(const char *text, int length, const char *words) {
    for (size_t size; words && *words; words += size + (words[size] == ' '))
        if ((size = strcspn(words, " ")) == (size_t)length && memcmp(words, text, size) == 0)
            return true;
    return false;
}

/* Splits text that no parser has seen into lexemes: a source before it is built, and what an edit
 * writes. Everything else reads the tokens of the language's own parser. */
#ifndef SHARKFUZZ_RUN_LEXER_H
#define SHARKFUZZ_RUN_LEXER_H

#include <string.h>

#include "base/buffer.h"

/* Openers and closers, longest first; each list ends with NULL. */
struct lexicon {
    const char *comments[3][2], *quotes[5][2];
};

extern const struct lexicon braces_lexicon; /* of C and its kin */

struct lexeme {
    enum lexeme_kind { LEXEME_END, LEXEME_WORD, LEXEME_QUOTED, LEXEME_OPERATOR, LEXEME_MARK } kind;
    const char *start;
    int length;
};

/* The first that starts at `text` or later. Comments are passed over. */
struct lexeme lexeme_at(const struct lexicon *lexicon, const char *text);

static inline struct lexeme lexeme_after(const struct lexicon *lexicon, struct lexeme lexeme) {
    return lexeme_at(lexicon, lexeme.start + lexeme.length);
}

/* Whether the code, and not just a comment, has the text at the start of a lexeme or in quotes. */
bool code_has(const struct lexicon *lexicon, const char *code, const char *text);

/* In a text that is not UTF-8, puts a ? for each byte of a comment that is not ASCII. Java and
 * Python refuse such bytes even there, where they mean nothing. */
void mask_comments(const struct lexicon *lexicon, char *text);

/* Whether the text is one of `words`, which have spaces between them. */
bool is_listed(const char *text, int length, const char *words);

static inline bool is_word_of(const char *word, const char *words) {
    return is_listed(word, (int)strlen(word), words);
}

static inline bool lexeme_is(struct lexeme lexeme, const char *words) {
    return is_listed(lexeme.start, lexeme.length, words);
}

#endif

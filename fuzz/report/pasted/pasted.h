/* Rewrites a target as a test in plain C, with a finding's values in place of its draws. */
#ifndef SHARKFUZZ_REPORT_PASTED_PASTED_H
#define SHARKFUZZ_REPORT_PASTED_PASTED_H

#include "domain/target/target.h"
#include "run/lexer.h"
#include "search/triage/finding.h"

/* test.c. NULL if some draw is made where it cannot be rewritten. The flags are those of the
 * target's source. The caller frees it. */
char *pasted_test(const struct finding *finding, const struct subject *subject,
                  const struct strings *flags);

/* items.c: the functions, classes and macros of a source, with those of the user's headers. */
struct items {
    const struct strings *flags;
    struct item {
        struct lexeme first, name;
        const char *end;
        bool draws, is_needed; /* the first: it uses target.h, or an item that does */
    } * items;
    size_t count;
    struct strings texts; /* that they lie in; the source's own comes first */
};

bool read_items(const char *path, struct items *items);
/* Marks the items that draw, and that the text leads to. */
void need_items(struct items *items, struct lexeme first, const char *end);
bool names_needed_item(const struct items *items, struct lexeme word);
void items_free(struct items *items);

static inline struct lexeme next_lexeme(struct lexeme lexeme) {
    return lexeme_after(&braces_lexicon, lexeme);
}

/* The next comma or closing bracket that is outside any brackets from here on. */
struct lexeme end_of_part(struct lexeme at);
struct lexeme closer_of(struct lexeme opener);

/* observed.c: of the call that starts there. The caller frees it. */
char *name_observed(const struct items *items, struct lexeme word);
void add_hex(const struct choice *bytes, bool is_block, struct buffer *text);

/* calls.c */
struct rewriting {
    const struct drawn_case *input;
    const struct drawn_case *observed; /* by an old revision */
    const struct items *items;
    const char *id;     /* which tells this test's names from another's */
    const char *buffer; /* the helper that makes one */
    bool is_cpp, watches_writes, is_in_helper;
    struct strings literal_names;
    /* What it has written. */
    struct buffer tables, text;
    struct strings placed; /* the names whose draws are all in the text */
    bool has_unknown_types, has_tolerance;
};

bool is_call_of_ours(struct lexeme word);
void note_literal_names(struct rewriting *test, struct lexeme at, const char *end);
void rewrite(struct rewriting *test, struct lexeme at, const char *end);

#endif

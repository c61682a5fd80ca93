/* Counts what each mutation operator earns: sharkfuzz-yield FAULTY FIXED [FAULTY FIXED...]
 *
 * A fault counts for the operator that offers its very fix, token for token, at the least cost.
 * Nothing is run, so an edit that is another way to the same effect counts for nothing. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "mutation/edits.h"
#include "run/languages/languages.h"
#include "run/scratch.h"

enum { MAX_OPERATORS = 256 };

struct yield {
    long offered, fixes;
};

static const char WORD_ENDS[] = "\"' \\%";

struct divergence {
    struct lexeme a, b;
};

static struct divergence first_divergence(const struct lexicon *lexicon, const char *a,
                                          const char *b) {
    struct lexeme x = lexeme_at(lexicon, a);
    struct lexeme y = lexeme_at(lexicon, b);
    for (; x.kind && x.length == y.length && memcmp(x.start, y.start, (size_t)x.length) == 0;
         x = lexeme_after(lexicon, x))
        y = lexeme_after(lexicon, y);
    return (struct divergence){.a = x, .b = y};
}

static bool have_same_lexemes(const struct lexicon *lexicon, const char *a, const char *b) {
    const struct divergence first = first_divergence(lexicon, a, b);
    return !first.a.kind && !first.b.kind;
}

static size_t index_of(const struct mutation_operator *row) {
    size_t index = 0;
    while (operator_at(index) != row)
        index++;
    return index;
}

static void copy_next_constant(const struct lexicon *lexicon, struct lexeme at, char *word,
                               size_t size) {
    while (at.kind && at.kind != LEXEME_QUOTED && !g_ascii_isdigit(*at.start))
        at = lexeme_after(lexicon, at);
    if (at.kind == LEXEME_QUOTED)
        format_into(word, size, "%.*s", (int)strcspn(at.start + 1, WORD_ENDS), at.start + 1);
    else if (at.kind)
        format_into(word, size, "%.*s", at.length, at.start);
}

/* The constants of the two sources stand in for the words of wrong and right answers. */
static void give_hints(struct edits *edits, const struct lexicon *lexicon, const char *faulty,
                       const char *fixed) {
    for (struct lexeme at = lexeme_at(lexicon, fixed); at.kind; at = lexeme_after(lexicon, at))
        if (at.kind == LEXEME_QUOTED && strcspn(at.start + 1, WORD_ENDS) > 0)
            strings_format(&edits->words, "%.*s", (int)strcspn(at.start + 1, WORD_ENDS),
                           at.start + 1);
    const struct divergence first = first_divergence(lexicon, faulty, fixed);
    copy_next_constant(lexicon, first.a, edits->printed, sizeof edits->printed);
    copy_next_constant(lexicon, first.b, edits->wanted, sizeof edits->wanted);
}
static bool count_pair(const struct program *faulty, const char *fixed, struct yield *yields) {
    const struct lexicon *lexicon = faulty->request.language->lexicon;
    struct outline outline;
    struct edits edits = {.outline = &outline, .may_overflow = true};
    struct error ignored;
    bool is_fixed = false;
    give_hints(&edits, lexicon, faulty->text, fixed);
    if (outline_read(&outline, faulty, faulty->text, &ignored))
        edits_find(&edits);
    for (const struct edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        struct yield *yield = &yields[index_of(edit->maker)];
        g_autofree char *text =
            is_fixed ? NULL
                     : edited_text(&outline, &(struct combination){.edits = {edit}, .count = 1});
        yield->offered++;
        if (text && (is_fixed = have_same_lexemes(lexicon, text, fixed)))
            yield->fixes++;
    }
    edits_free(&edits);
    outline_free(&outline);
    return is_fixed;
}

int main(int argc, char **argv) {
    static struct yield yields[MAX_OPERATORS];
    AUTO_BUFFER fixed = {0};
    for (int i = 1; i + 1 < argc; i += 2) {
        struct program_request request;
        struct program faulty = {0};
        struct error error;
        if (!request_source(argv[i], (struct source_hints){0}, FOR_SOLVING, &request, &error) ||
            !program_open(&faulty, &request, &error) ||
            !read_file(argv[i + 1], SMALL_FILE_BYTES, &fixed, &error))
            fprintf(stderr, "%s\n", error.text);
        else if (!request.language->dialect || !count_pair(&faulty, fixed.data, yields))
            fprintf(stderr, "%s: no operator offers its fix\n", argv[i]);
        program_close(&faulty);
    }
    scratch_close();
    printf("%-24s %9s %6s\n", "operator", "edits", "fixes");
    for (size_t i = 0; operator_at(i); i++)
        printf("%-24s %9ld %6ld\n", operator_at(i)->name, yields[i].offered, yields[i].fixes);
    return EXIT_SUCCESS;
}

#include "repair/hints.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "mutation/mutants.h"

enum { MAX_WORDS = 24, LARGE_DIGITS = 5 };

static void gather_words(const struct pool *pool, struct strings *words) {
    for (int i = 0; i < pool->count; i++) {
        char *copy = format_text("%.200s", buffer_text(&pool->probes[i].expected));
        for (char *rest = copy, *word; (word = strsep(&rest, " \r\n")) && words->count < MAX_WORDS;)
            if (*word && strlen(word) < 32 && !strpbrk(word, "\"'\\%") &&
                (pool->probes[i].is_essential || strlen(word) < 3 ||
                 !strchr("-0123456789", *word)) &&
                !strings_contain(words, word))
                strings_add(words, word);
        free(copy);
    }
}

static bool has_large_number(const struct buffer *text) {
    int digits = 0;
    for (size_t i = 0; i < text->length && digits < LARGE_DIGITS; i++)
        digits = isdigit((unsigned char)text->data[i]) ? digits + 1 : 0;
    return digits == LARGE_DIGITS;
}

static bool may_overflow(const struct finding *finding) {
    struct buffer input = case_text(finding->problem, finding->trial.input);
    const bool may = finding->trial.outcome.verdict != VERDICT_WRONG_ANSWER ||
                     input.length >= SHORT_INPUT || has_large_number(&input) ||
                     has_large_number(&finding->expected);
    buffer_free(&input);
    return may;
}

void give_hints(struct edits *edits, const struct finding *finding, const struct pool *pool) {
    gather_words(pool, &edits->words);
    edits->may_overflow = may_overflow(finding);
}

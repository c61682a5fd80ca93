#include "repair/hints.h"

#include <ctype.h>
#include <glib.h>
#include <string.h>

#include "mutation/mutants.h"

enum { MAX_WORDS = 28, MAX_INPUT_WORDS = 4, LARGE_DIGITS = 5 };

static void gather_words(const struct pool *pool, struct strings *words) {
    for (int i = 0; i < pool->count; i++) {
        g_autofree char *copy = format_text("%.200s", buffer_text(&pool->probes[i].expected));
        for (char *rest = copy, *word; (word = strsep(&rest, " \r\n")) && words->count < MAX_WORDS;)
            if (*word && strlen(word) < 32 && needs_no_escape(word) &&
                (pool->probes[i].is_essential || strlen(word) < 3 ||
                 !strchr("-0123456789", *word)) &&
                !strings_contain(words, word))
                strings_add(words, word);
    }
}

/* The source may test for a word that it spells wrongly, or not at all. */
static void gather_input_words(const struct finding *finding, struct strings *words) {
    AUTO_BUFFER input = case_text(finding->problem, finding->trial.input);
    struct mentions mentions = {0};
    if (input.length < SHORT_INPUT)
        collect_words(buffer_text(&input), &mentions);
    for (const char *word = mentions.words; *word && words->count < MAX_INPUT_WORDS;
         word += strlen(word) + 1)
        if (needs_no_escape(word) && !strings_contain(words, word))
            strings_add(words, word);
}

static bool has_large_number(const struct buffer *text) {
    int digits = 0;
    for (size_t i = 0; i < text->length && digits < LARGE_DIGITS; i++)
        digits = isdigit((unsigned char)text->data[i]) ? digits + 1 : 0;
    return digits == LARGE_DIGITS;
}

static bool may_overflow(const struct finding *finding) {
    AUTO_BUFFER input = case_text(finding->problem, finding->trial.input);
    return finding->trial.outcome.verdict != VERDICT_WRONG_ANSWER || input.length >= SHORT_INPUT ||
           has_large_number(&input) || has_large_number(&finding->expected);
}

static void find_first_difference(struct edits *edits, const struct answers *answers) {
    const char *words[] = {answers->actual, answers->expected};
    size_t lengths[2] = {0, 0};
    do
        for (int i = 0; i < 2; i++) {
            words[i] += lengths[i] + strspn(words[i] + lengths[i], " \t\r\n");
            lengths[i] = strcspn(words[i], " \t\r\n");
        }
    while (lengths[0] && lengths[0] == lengths[1] && memcmp(words[0], words[1], lengths[0]) == 0);
    const size_t longest = sizeof edits->wanted - 1;
    size_t skipped = 0; /* of long words, the part that differs is kept */
    while (skipped + longest < min_size(lengths[0], lengths[1]) &&
           words[0][skipped + longest / 2] == words[1][skipped + longest / 2] &&
           words[0][skipped] == words[1][skipped])
        skipped++;
    SET_TEXT(edits->printed, "%.*s", (int)(lengths[0] - skipped), words[0] + skipped);
    SET_TEXT(edits->wanted, "%.*s", (int)(lengths[1] - skipped), words[1] + skipped);
}

void give_hints(struct edits *edits, const struct finding *finding, const struct pool *pool) {
    gather_input_words(finding, &edits->words);
    gather_words(pool, &edits->words);
    find_first_difference(edits, &finding->trial.outcome.answers);
    edits->may_overflow = may_overflow(finding);
}

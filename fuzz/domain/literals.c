#include "domain/literals.h"

#include <ctype.h>
#include <glib.h>
#include <string.h>

enum { LONGEST_WORD = 24 };

static bool is_phrase(struct lexeme before, struct lexeme at) {
    return at.kind == LEXEME_QUOTED && at.length > 2 && at.length - 2 <= LONGEST_WORD &&
           strcspn(at.start + 1, "%\\[\"") >= (size_t)at.length - 2 &&
           !lexeme_is(before, "include");
}

static bool is_word(struct lexeme before, struct lexeme at) {
    return is_phrase(before, at) && !memchr(at.start, ' ', (size_t)at.length);
}

static void add_characters(char *alphabet, size_t room, int first, int last) {
    for (int character = first; character <= last; character++)
        if (isprint(character) && !strchr(alphabet, character) && strlen(alphabet) + 1 < room)
            alphabet[strlen(alphabet)] = (char)character;
}

void collect_literals(const struct program *validator, struct exchange *exchange) {
    const struct lexicon *lexicon = validator->request.language->lexicon;
    size_t used = 0;
    int previous = 0;
    struct lexeme before = {.kind = LEXEME_END};
    for (struct lexeme at = lexeme_at(lexicon, validator->text); at.kind;
         before = at, at = lexeme_after(lexicon, at)) {
        const char *inside = at.start + 1;
        const size_t length = at.kind == LEXEME_QUOTED ? (size_t)max_int(at.length - 2, 0) : 0;
        if (*at.start == '\'' && length == 1) {
            const char *line = line_start(validator->text, inside);
            const bool is_range = previous < *inside && memchr(line, '<', strcspn(line, "\n")) &&
                                  ((islower(previous) && islower(*inside)) ||
                                   (isupper(previous) && isupper(*inside)) ||
                                   (isdigit(previous) && isdigit(*inside)));
            add_characters(exchange->alphabet, sizeof exchange->alphabet,
                           is_range ? previous : *inside, *inside);
            previous = (unsigned char)*inside;
        } else if (is_word(before, at) &&
                   !(lexeme_is(before, ",") && lexeme_is(lexeme_after(lexicon, at), ")")) &&
                   used + length + 2 < sizeof exchange->words) {
            memcpy(exchange->words + used, inside, length);
            used += length + 1;
        }
    }
}

static void mention_word(struct mentions *mentions, const char *word, size_t length) {
    char *end = mentions->words;
    for (; *end; end += strlen(end) + 1)
        if (strlen(end) == length && memcmp(end, word, length) == 0)
            return;
    if (end + length + 2 <= mentions->words + sizeof mentions->words)
        memcpy(end, word, length);
}

void collect_words(const char *sample, struct mentions *mentions) {
    g_auto(GStrv) words = g_strsplit_set(sample, " \t\n", 0);
    for (char **word = words; *word; word++)
        if (g_ascii_isalpha(**word) && strlen(*word) <= LONGEST_WORD)
            mention_word(mentions, *word, strlen(*word));
}

/* Small numbers come up anyway. */
static void mention_number(struct mentions *mentions, int64_t number) {
    enum { LEAST_NUMBER = 13 };
    if (number >= LEAST_NUMBER && number < INT64_MAX &&
        mentions->number_count < COUNT_OF(mentions->numbers))
        mentions->numbers[mentions->number_count++] = number;
}

/* As in 1 << 31, 2 ** 31 and pow(2, 31). */
static bool is_power_of_two(struct lexeme base, struct lexeme sign, int64_t exponent) {
    return exponent < 63 &&
           (lexeme_is(sign, "<<") || (lexeme_is(base, "2") && lexeme_is(sign, "** ,")));
}

void collect_mentions(const struct lexicon *lexicon, const char *text, struct mentions *mentions) {
    struct lexeme earlier = {.kind = LEXEME_END};
    struct lexeme before = {.kind = LEXEME_END};
    for (struct lexeme at = lexeme_at(lexicon, text); at.kind;
         earlier = before, before = at, at = lexeme_after(lexicon, at)) {
        const int64_t number = g_ascii_isdigit(*at.start) ? g_ascii_strtoll(at.start, NULL, 0) : 0;
        mention_number(mentions, number);
        if (is_power_of_two(earlier, before, number))
            mention_number(mentions, (int64_t)1 << number);
        if (is_phrase(before, at) && at.start[1] != ' ')
            mention_word(mentions, at.start + 1, (size_t)at.length - 2);
    }
}

/* A validator's reads, run backwards: each picks a value that it would accept, and writes it. */
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "exchange.h"
#include "runtime.h"

void sf_reject(void) {
    sf_exchange()->result |= RESULT_REJECTED;
    _exit(SF_FAIL);
}

static char *text_end(void) {
    return sf_exchange()->text + sf_exchange()->text_size;
}

static void put(int character) {
    struct exchange *exchange = sf_exchange();
    if (exchange->text_size + 1 >= MAX_TEXT) {
        exchange->result |= RESULT_OVER_BUDGET;
        sf_reject();
    }
    exchange->text[exchange->text_size++] = (char)character;
}

void sf_write(const char *text, size_t length, int is_token) {
    static bool follows_token;
    if (follows_token && (is_token || length == 0 || !isspace((unsigned char)*text)))
        sf_exchange()->result |= RESULT_NEEDS_READING;
    for (size_t i = 0; i < length; i++)
        put(text[i]);
    follows_token = is_token;
}

int64_t sf_write_integer(uint32_t site, int64_t low, int64_t high) {
    char digits[24];
    const int64_t value = sf_draw(site, low, high);
    sf_write(digits, (size_t)snprintf(digits, sizeof digits, "%" PRId64, value), true);
    return value;
}

double sf_write_real(uint32_t site, double low, double high, int min_digits, int max_digits) {
    sf_leave_some_out(); /* such as other spellings */
    const int most = max_digits > 9 && min_digits <= 9 ? 9 : max_digits;
    const int digits = (int)sf_draw(site + SITE_OF_LENGTH, min_digits, max_digits < 0 ? 4 : most);
    const double unit = pow(10, digits);
    const double value = (double)sf_draw(site, (int64_t)ceil(fmax(low * unit, -1e15)),
                                         (int64_t)floor(fmin(high * unit, 1e15))) /
                         unit;
    char text[64];
    sf_write(text, (size_t)snprintf(text, sizeof text, "%.*f", digits > 30 ? 30 : digits, value),
             true);
    sf_exchange()->result |= RESULT_NEEDS_READING;
    return value;
}

static int lowest_character(enum sf_extent extent) {
    return extent == SF_BARE ? '\t' : ' ' + (extent != SF_LINE);
}

/* Letters come first in a set, as its simplest characters. */
static size_t usable_characters(const char *characters, size_t count, enum sf_extent extent,
                                char *usable) {
    size_t used = 0;
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < count; i++)
            if (characters[i] >= lowest_character(extent) && characters[i] <= '~' &&
                (isalnum((unsigned char)characters[i]) ? 0 : 1) == pass)
                usable[used++] = characters[i];
    return used;
}

static void invent_run(uint32_t site, const char *characters, size_t count, enum sf_extent extent,
                       int64_t length) {
    char usable[512];
    const size_t used = usable_characters(characters, count, extent, usable);
    if (used < count)
        sf_leave_some_out();
    if (length > 0 && used == 0)
        sf_reject();
    if ((uint64_t)length + sf_exchange()->made_count > sf_exchange()->budget) {
        sf_exchange()->result |= RESULT_OVER_BUDGET;
        sf_reject();
    }
    for (; length > 0; length--)
        put(usable[used > 1 ? sf_steer(site + SITE_OF_CHARACTERS, 0, (int64_t)used - 1) : 0]);
}

static void invent_matching(uint32_t site, const struct sf_pattern *pattern,
                            enum sf_extent extent) {
    enum { MAX_GROUP_REPEATS = 4 };
    for (const char *start = text_end();;
         pattern = pattern->children[sf_random((uint64_t)pattern->child_count)]) {
        const int least =
            pattern->least + (extent == SF_TOKEN && text_end() == start && !sf_enumerates() &&
                              !pattern->least && !pattern->child_count && pattern->most > 1);
        const int most = pattern->most < 1000000 ? pattern->most : least + 1000000;
        const int spread =
            pattern->group && most - least > MAX_GROUP_REPEATS ? MAX_GROUP_REPEATS : most - least;
        if (spread < pattern->most - least)
            sf_leave_some_out();
        int64_t count = spread > 1 && !pattern->group
                            ? sf_steer(site + SITE_OF_LENGTH, least, most)
                            : least + (int64_t)sf_random((uint64_t)spread + 1);
        for (; pattern->group && count > 0; count--)
            invent_matching(site, pattern->group, extent);
        invent_run(site, pattern->characters, (size_t)pattern->character_count, extent, count);
        if (pattern->child_count == 0)
            return;
    }
}

/* One of the words that fits the pattern, if there is one. */
static bool put_word(const char *words, const struct sf_pattern *pattern) {
    const char *chosen = NULL;
    uint64_t count = 0;
    for (const char *word = words; *word; word += strlen(word) + 1)
        if ((!pattern || sf_matches(pattern, word, strlen(word))) && sf_random(++count) == 0)
            chosen = word;
    for (; chosen && *chosen; chosen++)
        put(*chosen);
    return count > 0;
}

/* A pattern may be wider than the code behind it allows, so a site may keep to the validator's own
 * characters, its strings, or runs of them. */
static void invent_for_pattern(uint32_t site, const struct sf_pattern *pattern,
                               enum sf_extent extent) {
    const char *own = sf_exchange()->words;
    char borrowed[BORROWED_BYTES + 1] = ""; /* a list of one word */
    for (int tries = 0; tries < 2 && sf_borrow_text(borrowed); tries++) {
        borrowed[strlen(borrowed) + 1] = '\0';
        if ((extent >= SF_LINE || !strchr(borrowed, ' ')) && put_word(borrowed, pattern))
            return;
    }
    const char *alphabet = sf_exchange()->alphabet;
    const bool takes_anything = *alphabet && !pattern->child_count && pattern->character_count > 80;
    const int64_t variant = *own || takes_anything ? sf_steer(site + SITE_OF_VARIANT, 0, 5) : 0;
    if (takes_anything && variant > 1 && variant < 5)
        invent_run(site, alphabet, strlen(alphabet), extent,
                   sf_steer(site + SITE_OF_LENGTH, pattern->least,
                            pattern->most < 1000000 ? pattern->most : 1000000));
    else if ((variant != 1 && variant != 5) || !put_word(own, pattern))
        invent_matching(site, pattern, extent);
    else if (variant == 5 && pattern->most > 1000)
        for (uint64_t more = sf_random(4); more > 0; more--)
            put_word(own, pattern);
}

/* With no pattern, the validator's own literals are the best guess at what it wants. */
static void invent_freely(uint32_t site, enum sf_extent extent) {
    const struct exchange *exchange = sf_exchange();
    const char *const alphabets[] = {*exchange->alphabet ? exchange->alphabet : "ab", "",
                                     "abcdefghijklmnopqrstuvwxyz", "0123456789",
                                     "ABCDEFGHIJKLMNOPQRSTUVWXYZ"};
    sf_leave_some_out();
    const char *alphabet = alphabets[sf_steer(site + SITE_OF_VARIANT, 0, 4)];
    if (*alphabet || !put_word(exchange->words, NULL)) {
        alphabet = *alphabet ? alphabet : alphabets[0];
        invent_run(site, alphabet, strlen(alphabet), extent,
                   sf_steer(site + SITE_OF_LENGTH, 1, 1000000));
    }
}

/* A pattern that is one set with one count bends a text to fit. Others only test it. */
static void recall_text(uint32_t site, const struct sf_pattern *pattern, int64_t length) {
    const bool is_simple = pattern && pattern->child_count == 0 && pattern->character_count > 0;
    if (is_simple && length < pattern->least)
        length = pattern->least;
    else if (is_simple && length > pattern->most)
        length = pattern->most;
    if (length > (int64_t)sf_exchange()->budget)
        sf_reject();
    sf_note_value(site + SITE_OF_LENGTH, length);
    for (int character = 'a'; length > 0; length--) {
        const struct choice *given = sf_recall(site + SITE_OF_CHARACTERS);
        if (given)
            character = (unsigned char)given->value;
        else if (is_simple)
            character = 0;
        if (is_simple && (!pattern->has[character] || !isprint(character)))
            character =
                (unsigned char)pattern->characters[sf_random((uint64_t)pattern->character_count)];
        put(character);
    }
}

const char *sf_write_text(uint32_t site, const struct sf_pattern *pattern, enum sf_extent extent,
                          size_t *length) {
    const struct choice *given_length = sf_recall(site + SITE_OF_LENGTH);
    sf_write("", 0, extent < SF_LINE);
    const char *text = text_end();
    if (given_length)
        recall_text(site, pattern, given_length->value);
    else if (pattern && sf_enumerates())
        invent_matching(site, pattern, extent);
    else if (pattern)
        invent_for_pattern(site, pattern, extent);
    else
        invent_freely(site, extent);
    *length = (size_t)(text_end() - text);
    for (size_t i = 0; i < *length; i++)
        if ((unsigned char)text[i] < lowest_character(extent))
            sf_reject();
    sf_record_text(site, text, *length);
    if ((extent == SF_TOKEN && *length == 0) || (pattern && !sf_matches(pattern, text, *length)))
        sf_reject();
    sf_lend_text(text, *length);
    return text;
}

int sf_write_character(uint32_t site) {
    char usable[160];
    const struct choice *given = sf_recall(site);
    sf_leave_some_out();
    snprintf(usable, sizeof usable, "%s \n",
             *sf_exchange()->alphabet ? sf_exchange()->alphabet : "a0");
    const char character =
        (char)(given ? given->value : usable[sf_steer(site, 0, (int64_t)strlen(usable) - 1)]);
    sf_record(site, character, CHOICE_CHARACTER);
    sf_write(&character, 1, false);
    return character;
}

/* Whether a list with no count ends here. What follows may belie the answer. */
int sf_write_stops(uint32_t site) {
    const struct exchange *exchange = sf_exchange();
    const struct choice *given = sf_recall(site);
    bool goes_on = given && given->value > 0;
    if (sf_enumerates())
        goes_on = sf_random(2);
    else if (exchange->given_count == 0)
        goes_on = exchange->made_count == 0 ||
                  sf_random(exchange->scale < 1000 ? exchange->scale : 1000) > 0;
    sf_record(site, goes_on, CHOICE_INTEGER);
    sf_exchange()->result |= RESULT_NEEDS_READING;
    return !goes_on;
}

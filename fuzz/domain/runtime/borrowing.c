/* Texts that random characters would hardly ever spell: words that a solution or a sample mentions,
 * texts that the input has already, and near misses of those. */
#include <string.h>

#include "exchange.h"
#include "runtime.h"

/* A large case needs texts of its own size. */
enum { LARGEST_SCALE = 40, RECENT_TEXTS = 16, FAVOURITES = 4 };

static char recent[RECENT_TEXTS][BORROWED_BYTES / 2];
static size_t recent_count;

void sf_lend_text(const char *text, size_t length) {
    if (length == 0 || length >= sizeof *recent)
        return;
    char *copy = memcpy(recent[recent_count++ % RECENT_TEXTS], text, length);
    copy[length] = '\0';
}

/* The sources' words come before the samples', and are the likelier. */
static const char *any_mentioned(void) {
    const char *word = sf_exchange()->mentions.words;
    uint64_t count = 0;
    for (const char *each = word; *each; each += strlen(each) + 1)
        count++;
    for (uint64_t skipped = count ? sf_random(sf_random(count) + 1) : 0; skipped > 0; skipped--)
        word += strlen(word) + 1;
    return word;
}

/* One input keeps to a few words, so that they meet. */
static const char *any_text(void) {
    static const char *favourites[FAVOURITES];
    const char **favourite = &favourites[sf_random(FAVOURITES)];
    if (!*favourite || sf_random(4) == 0)
        *favourite = any_mentioned();
    return recent_count > 0 && (!**favourite || sf_random(4) == 0)
               ? recent[sf_random(recent_count < RECENT_TEXTS ? recent_count : RECENT_TEXTS)]
               : *favourite;
}

/* Drops, swaps, changes or adds a character. */
static void slip(char *text) {
    const size_t length = strlen(text);
    char *at = text + sf_random(length);
    const char own = *at;
    const char other = (char)(text[sf_random(length)] + (char)sf_random(2));
    const uint64_t kind = sf_random(4);
    if (kind == 0 && length > 1) {
        memmove(at, at + 1, strlen(at));
    } else if (kind == 1 && at[1]) {
        at[0] = at[1];
        at[1] = own;
    } else {
        at += kind == 3 && sf_random(2);
        memmove(at + (kind == 3), at, strlen(at) + 1);
        *at = other;
    }
}

int sf_borrow_text(char text[BORROWED_BYTES]) {
    static const uint64_t eighths[] = {0, 0, 1, 4, 7, 8};
    static const uint64_t *share;
    share = share ? share : &eighths[sf_random(sizeof eighths / sizeof *eighths)];
    if (sf_exchange()->scale > LARGEST_SCALE || sf_random(8) >= *share)
        return 0;
    const char *borrowed = any_text();
    memcpy(text, borrowed, strlen(borrowed) + 1);
    /* Among many texts it is their meeting that counts, and alone it is the spelling. */
    for (int slips = 0; *text && slips < 4 && sf_random(4) < (slips || recent_count ? 1 : 3);
         slips++)
        slip(text);
    return *text != '\0';
}

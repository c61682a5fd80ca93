/* Linked into a user's targets, to take their coverage and the operands of their comparisons. */
#include <string.h>

#include "draws.h"
#include "wrapping.h"

#define CALLER ((uintptr_t)__builtin_return_address(0))

void announce_counters(uint8_t *first, uint8_t *last) REAL("__sanitizer_cov_8bit_counters_init");
void announce_blocks(const void *first, const void *last) REAL("__sanitizer_cov_pcs_init");
int real_memcmp(const void *a, const void *b, size_t size) REAL("memcmp");
WRAPPER(void, take_counters, "__sanitizer_cov_8bit_counters_init", uint8_t *first, uint8_t *last) {
    sf_host.counters = first;
    sf_host.counter_count = (size_t)(last - first);
    announce_counters(first, last);
}

WRAPPER(void, take_blocks, "__sanitizer_cov_pcs_init", const void *first, const void *last) {
    sf_host.blocks = first;
    announce_blocks(first, last);
}

/* A place in the code keeps its first comparison and its last. */
static void log_sides(uintptr_t place, const void *a, const void *b, size_t size, bool is_integer) {
    struct hint *hint = &sf_host.hints[(place * 0x9e3779b97f4a7c15U >> 40) % (HINT_SLOTS / 2) * 2];
    const uint8_t *sides[] = {a, b};
    hint += hint->size > 0;
    *hint = (struct hint){.is_integer = is_integer};
    hint->size = (uint8_t)(size < sizeof *hint->sides ? size : sizeof *hint->sides);
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < hint->size; i++)
            hint->sides[side][i] = ((const volatile uint8_t *)sides[side])[i];
}

#define COMPARISON(name, symbol, type)                                                             \
    WRAPPER(void, name, "__sanitizer_cov_trace_" symbol, type a, type b) {                         \
        if (sf_host.hints && a != b)                                                               \
            log_sides(CALLER, &a, &b, sizeof a, true);                                             \
    }

COMPARISON(compare_1, "cmp1", uint8_t)
COMPARISON(compare_2, "cmp2", uint16_t)
COMPARISON(compare_4, "cmp4", uint32_t)
COMPARISON(compare_8, "cmp8", uint64_t)
COMPARISON(compare_constant_1, "const_cmp1", uint8_t)
COMPARISON(compare_constant_2, "const_cmp2", uint16_t)
COMPARISON(compare_constant_4, "const_cmp4", uint32_t)
COMPARISON(compare_constant_8, "const_cmp8", uint64_t)

/* The table has the number of cases, their width in bits, and then the cases. */
WRAPPER(void, choose_case, "__sanitizer_cov_trace_switch", uint64_t value, const uint64_t *table) {
    for (uint64_t i = 0; sf_host.hints && i < table[0] && i < 32; i++)
        log_sides(CALLER + i, &table[2 + i], &value, (size_t)table[1] / 8, true);
}

WRAPPER(int, compare_memory, "memcmp", const void *a, const void *b, size_t size) {
    const int order = real_memcmp(a, b, size);
    if (sf_host.hints && order != 0)
        log_sides(CALLER, a, b, size, false);
    return order;
}

static int logged(uintptr_t place, int order, const char *a, const char *b, size_t size) {
    char texts[2][sizeof sf_host.hints->sides[0]] = {""};
    if (!sf_host.hints || order == 0)
        return order;
    size = size < sizeof *texts ? size : sizeof *texts;
    const size_t lengths[] = {strnlen(a, size), strnlen(b, size)};
    memcpy(texts[0], a, lengths[0]);
    memcpy(texts[1], b, lengths[1]);
    const size_t longer = lengths[lengths[1] > lengths[0]];
    log_sides(place, texts[0], texts[1], longer + (longer < size), false);
    return order;
}

#define WHOLE_TEXTS(name)                                                                          \
    int real_##name(const char *a, const char *b) REAL(#name);                                     \
    WRAPPER(int, logged_##name, #name, const char *a, const char *b) {                             \
        return logged(CALLER, real_##name(a, b), a, b, SIZE_MAX);                                  \
    }
#define STARTS(name)                                                                               \
    int real_##name(const char *a, const char *b, size_t size) REAL(#name);                        \
    WRAPPER(int, logged_##name, #name, const char *a, const char *b, size_t size) {                \
        return logged(CALLER, real_##name(a, b, size), a, b, size);                                \
    }
/* A word that is not found is taken to differ from the start of the text. */
#define SEARCH(name)                                                                               \
    char *real_##name(const char *text, const char *word) REAL(#name);                             \
    WRAPPER(char *, logged_##name, #name, const char *text, const char *word) {                    \
        char *found = real_##name(text, word);                                                     \
        if (sf_host.hints)                                                                         \
            logged(CALLER, !found, word, text, strlen(word));                                      \
        return found;                                                                              \
    }

WHOLE_TEXTS(strcmp)
WHOLE_TEXTS(strcasecmp)
STARTS(strncmp)
STARTS(strncasecmp)
SEARCH(strstr)
SEARCH(strcasestr)

void *real_memmem(const void *data, size_t size, const void *word, size_t length) REAL("memmem");

WRAPPER(void *, logged_memmem, "memmem", const void *data, size_t size, const void *word,
        size_t length) {
    void *found = real_memmem(data, size, word, length);
    if (sf_host.hints && !found)
        log_sides(CALLER, word, size >= length ? data : word, length, false);
    return found;
}

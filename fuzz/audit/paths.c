#include "audit/paths.h"

#include <glib.h>
#include <string.h>

static unsigned char class_of_count(unsigned char count) {
    static const unsigned char FLOORS[] = {1, 2, 3, 4, 8, 32, UCHAR_MAX};
    size_t passed = 0;
    while (passed < sizeof FLOORS && count >= FLOORS[passed])
        passed++;
    return (unsigned char)(1U << passed);
}

/* Words, 0, 1 and -1 are each a kind of their own. All other numbers are one kind. */
static size_t kind_of_answer(const char *answer) {
    const size_t length = strcspn(answer, " \r\n");
    const bool is_word = length < 12 && strcspn(answer, "23456789") >= length &&
                         (length < 3 || !g_ascii_isdigit(answer[1])) && *answer;
    return is_word ? 1 + hash_bytes(answer, length) % (ANSWER_KINDS - 1) : 0;
}

void read_path(const struct mutants *mutants, const struct probe *probe, struct paths *path) {
    const struct sharkfuzz_switchboard *board = program_shared(&mutants->solution.program);
    *path = (struct paths){0};
    for (size_t site = 0; site < SHARKFUZZ_SITES; site++)
        path->bits[site] = class_of_count(board->hits[site]);
    path->bits[SHARKFUZZ_SITES + kind_of_answer(buffer_text(&probe->expected))] = 1;
    path->bits[SHARKFUZZ_SITES + ANSWER_KINDS + g_bit_storage(probe->text.length) / 2] = 1;
}

int count_new_bits(const struct paths *path, const struct paths *known) {
    int count = 0;
    for (size_t i = 0; i < sizeof path->bits; i++)
        count += (path->bits[i] & ~known->bits[i]) != 0;
    return count;
}

void join_paths(struct paths *known, const struct paths *path) {
    for (size_t i = 0; i < sizeof path->bits; i++)
        known->bits[i] |= path->bits[i];
}

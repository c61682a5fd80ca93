/* Shrinks what no change to one value or span can: two values at once, and the order of things. */
#include <glib.h>
#include <string.h>

#include "base/base.h"
#include "domain/choices/choices.h"

/* Only so many of the first choices are tried, each with so many of the next. */
enum { MAX_FIRSTS = 96, REACH = 8 };

/* NULL past the last. */
static struct choice *skip(const void *input, struct choice *choice, int count) {
    for (; count > 0 && choice < choices_end(input); count--)
        choice = choice_after(choice);
    return choice < choices_end(input) ? choice : NULL;
}

static struct choice *next_integer(const void *input, struct choice *choice) {
    do
        choice = skip(input, choice, 1);
    while (choice && choice->kind != CHOICE_INTEGER);
    return choice;
}

struct pair {
    struct choice *first, *second;
    int64_t amount; /* to take from the first, towards zero: all, a half, and so on down to one */
};

static bool nth_pair(const void *input, int index, struct pair *pair) {
    int firsts = 0;
    FOR_CHOICES (first, input) {
        const int steps = first->kind == CHOICE_INTEGER && first->value
                              ? 64 - __builtin_clzll(magnitude(first->value))
                              : 0;
        struct choice *second = steps ? next_integer(input, first) : NULL;
        for (int reach = 0; second && reach < REACH;
             reach++, index -= steps, second = next_integer(input, second))
            if (index < steps) {
                *pair =
                    (struct pair){.first = first,
                                  .second = second,
                                  .amount = index < 63 ? first->value / ((int64_t)1 << index) : -1};
                return true;
            }
        if (++firsts == MAX_FIRSTS)
            break;
    }
    return false;
}

static int64_t moved_second(const struct pair *pair, int sign) {
    return (int64_t)((uint64_t)pair->second->value + (uint64_t)sign * (uint64_t)pair->amount);
}

static bool change_pair(void *input, const struct pair *pair, int64_t second) {
    pair->first->value -= pair->amount;
    pair->second->value = second;
    return mark_edit(input, true);
}

/* As the narrowest signed type that held `before` would take it. */
static int64_t wrapped(int64_t value, int64_t before) {
    if (before == (int8_t)before)
        return (int8_t)value;
    if (before == (int16_t)before)
        return (int16_t)value;
    return before == (int32_t)before ? (int32_t)value : value;
}

/* Every other candidate is for code whose sum overflows. */
bool keep_sum(void *input, int index) {
    struct pair pair;
    if (!nth_pair(input, index / 2, &pair))
        return false;
    const int64_t exact = moved_second(&pair, 1);
    const int64_t second = index % 2 ? wrapped(exact, pair.second->value) : exact;
    return index % 2 && second == exact ? mark_edit(input, false)
                                        : change_pair(input, &pair, second);
}

bool keep_difference(void *input, int index) {
    struct pair pair;
    return nth_pair(input, index, &pair) && change_pair(input, &pair, moved_second(&pair, -1));
}

static struct choice *nth_first(const void *input, int number) {
    return number < MAX_FIRSTS ? skip(input, first_choice(input), number) : NULL;
}

/* Two neighbouring lists, subtrees or rows change places. */
bool swap_neighbours(void *input, int index) {
    struct choice *first = nth_first(input, index / (REACH * REACH));
    if (!first)
        return false;
    struct choice *second = skip(input, first, 1 + index / REACH % REACH);
    const struct choice *last =
        second && second->site == first->site ? skip(input, second, index % REACH) : NULL;
    const struct choice *end = last ? choice_after(last) : NULL;
    if (!last || (end < choices_end(input) && end->site != first->site && last->kind < CHOICE_MORE))
        return mark_edit(input, false);
    const size_t size = bytes_between(first, second);
    g_autofree void *moved = g_memdup2(first, size);
    memmove(first, second, bytes_between(second, end));
    memcpy((char *)end - size, moved, size);
    return mark_edit(input, true);
}

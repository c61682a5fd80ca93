/* Goes through the lists of ranks in the order of their sums.
 *
 * Each list has one parent: itself, with its last rank that is not 0 lowered by one. The parent's
 * run has the same draws up to there, and so knows whether that rank is within its options. So a
 * queue of children meets every list once. */
#include "domain/choices/enumerate.h"

/* With more ways to make the draws of one case, the space is taken to be too large to finish. */
static const double MOST_WAYS = 8.0 * MAX_ENUMERATED;

static void add_children(struct enumerator *enumerator, bool *is_partial) {
    const uint32_t own = enumerator->next - 1;
    const struct rank_node *parent = &enumerator->nodes[own];
    const struct ranks *ranks = &enumerator->ranks;
    double ways = 1;
    for (uint32_t place = 0; place < ranks->drawn; place++) {
        ways *= ranks->options[place];
        if (place < parent->place || ranks->of[place] + 1 >= ranks->options[place])
            continue;
        if (enumerator->last + 1 == MAX_ENUMERATED)
            *is_partial = true;
        else
            enumerator->nodes[++enumerator->last] =
                (struct rank_node){.rest = place == parent->place ? parent->rest : own,
                                   .place = place,
                                   .rank = ranks->of[place] + 1};
    }
    *is_partial |= ranks->is_partial || ways > MOST_WAYS;
}

struct ranks *next_ranks(struct enumerator *enumerator, bool *is_partial) {
    if (enumerator->next > 0)
        add_children(enumerator, is_partial);
    enumerator->ranks = (struct ranks){0};
    if (enumerator->next > enumerator->last)
        return NULL;
    for (uint32_t node = enumerator->next++; node > 0; node = enumerator->nodes[node].rest)
        enumerator->ranks.of[enumerator->nodes[node].place] = enumerator->nodes[node].rank;
    return &enumerator->ranks;
}

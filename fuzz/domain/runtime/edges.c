/* Invents the edges of a simple graph, a spanning tree first. A site's variety picks the tree, the
 * edges that follow it, the labels and the weights. */
#include "runtime.h"

enum extra { ANY_EDGES, MORE_ANY_EDGES, FAN_WITH_WEIGHTS, GRID, FAN };
enum { VARIETIES_AN_EXTRA = 48, FIRST_WITH_NO_TREE = 208 };

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static enum extra extra_of(const struct site *site) {
    return site->variety >= FIRST_WITH_NO_TREE ? ANY_EDGES : site->variety / VARIETIES_AN_EXTRA;
}

/* A path, a star, a binary tree, a random one or a deep one. */
static void pick_tree_edge(const struct site *site, uint64_t number, uint64_t ends[2]) {
    const uint64_t parents[] = {number,
                                0,
                                number / 2,
                                sf_random(number + 1),
                                sf_random(number + 1),
                                number - sf_random(least(number, 2) + 1)};
    ends[0] = parents[site->variety % 6U];
    ends[1] = number + 1;
}

/* Fans go to the last vertices. */
static void pick_extra_edge(const struct site *site, uint64_t number, uint64_t nodes,
                            uint64_t ends[2]) {
    const uint64_t lap = number / nodes;
    const enum extra extra = extra_of(site);
    ends[0] = extra <= MORE_ANY_EDGES ? sf_random(nodes) : number % nodes;
    if (extra <= MORE_ANY_EDGES)
        ends[1] = sf_random(nodes);
    else if (extra == GRID)
        ends[1] = (ends[0] + lap + 2 + site->variety % 8U) % nodes;
    else
        ends[1] = nodes - 1 - lap % nodes;
}

static uint64_t *use_of(const struct sequence *edges, const uint64_t ends[2]) {
    const uint64_t smaller = least(ends[0], ends[1]);
    return sf_entry(edges->id, smaller << 32 | (ends[0] + ends[1] - smaller));
}

/* Where a long edge is a poor short cut, a search for shortest paths finds a better one again and
 * again. */
static uint64_t weight_for(const struct site *site, const uint64_t ends[2]) {
    const uint64_t gap = ends[0] + ends[1] - 2 * least(ends[0], ends[1]);
    const bool has_weights =
        extra_of(site) == FAN_WITH_WEIGHTS || site->variety / (VARIETIES_AN_EXTRA / 2) == 1;
    return has_weights ? gap * least(gap, site->variety % 2 ? 1 << 16 : 3) : 0;
}

struct sf_edge sf_next_edge(const struct site *site, const struct sequence *edges, uint64_t span) {
    const uint64_t nodes = least(span, UINT32_MAX) + 1;
    const uint64_t number = edges->count;
    uint64_t ends[2];
    if (number + 1 < nodes && site->variety < FIRST_WITH_NO_TREE) {
        pick_tree_edge(site, number, ends);
    } else {
        pick_extra_edge(site, number + 1 - least(number + 1, nodes), nodes, ends);
        for (uint64_t tries = 0;
             number < nodes / 2 * nodes && tries < least(nodes * nodes, 1 << 16) &&
             (ends[0] == ends[1] || *use_of(edges, ends));
             tries++)
            if (++ends[1] == nodes)
                ends[1] = 0, ends[0] = (ends[0] + 1) % nodes;
    }
    *use_of(edges, ends) = 1;
    const uint64_t weight = weight_for(site, ends);
    /* A prime that is larger than any number of nodes mixes the labels. */
    for (int i = 0; site->variety / 6 % 2 && i < 2; i++)
        ends[i] = (ends[i] * (4294967311U % nodes) + edges->first_value % nodes) % nodes;
    bool swaps = ends[0] > ends[1];
    if (site->shape != SHAPE_SORTED_EDGE)
        swaps = site->variety / 12 % 2 ? site->variety / 24 % 2 : sf_random(2);
    return (struct sf_edge){.from = ends[swaps], .to = ends[!swaps], .weight = weight};
}

/* Reads or writes a format's trees and graphs. Here vertices count from 0. */
#include <inttypes.h>

#include "domain/format/interpreter/interpreter.h"

struct edge {
    int64_t from, to;
};

struct graph {
    const struct node *node;
    int64_t size, first_label;
    int64_t parts;     /* that are not yet joined, if it must be connected */
    int64_t *leaders;  /* of those parts, as a forest */
    int64_t outsider;  /* every vertex before it is in the part of the first */
    uint64_t order;    /* decides which way invented edges point, if it must be acyclic */
    GHashTable *pairs; /* that are taken, as from * size + to */
    GArray *edges;
};

static bool has(const struct graph *graph, unsigned traits) {
    return (graph->node->traits & traits) != 0;
}

static int64_t leader_of(struct graph *graph, int64_t vertex) {
    while (graph->leaders[vertex] != vertex)
        vertex = graph->leaders[vertex] = graph->leaders[graph->leaders[vertex]];
    return vertex;
}

static struct edge free_pair(struct graph *graph, struct edge edge) {
    const int64_t size = graph->size;
    for (int64_t pair = edge.from * size + edge.to;;) {
        if ((pair = next_free(graph->pairs, pair)) >= size * size)
            pair = next_free(graph->pairs, 0);
        if (pair >= size * size)
            sf_reject();
        if (pair / size != pair % size || has(graph, HAS_LOOPS))
            return (struct edge){.from = pair / size, .to = pair % size};
        mark_taken(graph->pairs, pair);
    }
}

static struct edge joining(struct graph *graph, struct edge edge) {
    const int64_t leader = leader_of(graph, edge.from);
    if (leader != leader_of(graph, edge.to))
        return edge;
    while (leader_of(graph, graph->outsider) == leader_of(graph, 0))
        graph->outsider++;
    return (struct edge){.from = edge.from,
                         .to = leader == leader_of(graph, 0) ? graph->outsider : 0};
}

static struct edge fitting_edge(struct graph *graph, const struct loop *loop,
                                const uint32_t sites[2]) {
    int64_t ends[2];
    bool is_given = false;
    sf_invent_edge(sites[0], (uint64_t)loop->done, graph->size, ends);
    for (int i = 0; i < 2; i++) {
        const struct choice *given = sf_recall(sites[i]);
        is_given |= given != NULL;
        if (given)
            ends[i] =
                CLAMP(given->value, graph->first_label, graph->first_label + graph->size - 1) -
                graph->first_label;
    }
    struct edge edge = {.from = ends[0], .to = ends[1]};
    edge = graph->leaders && graph->parts - 1 == loop->count - loop->done ? joining(graph, edge)
                                                                          : free_pair(graph, edge);
    const bool turns = has(graph, IS_ORDERED) ? edge.from > edge.to
                                              : has(graph, IS_ACYCLIC) && !is_given &&
                                                    (uint64_t)edge.from * graph->order >
                                                        (uint64_t)edge.to * graph->order;
    return turns ? (struct edge){.from = edge.to, .to = edge.from} : edge;
}

static struct edge any_edge(const struct graph *graph) {
    const int64_t from = (int64_t)sf_random((uint64_t)graph->size);
    return (struct edge){.from = from, .to = (int64_t)sf_random((uint64_t)graph->size)};
}

static struct edge write_edge(struct graph *graph, const struct loop *loop) {
    const uint32_t sites[] = {sf_site(graph->node), sf_site(&graph->node->traits)};
    const struct edge edge = sf_enumerates() ? any_edge(graph) : fitting_edge(graph, loop, sites);
    for (int i = 0; i < 2; i++) {
        const int64_t label = (i ? edge.to : edge.from) + graph->first_label;
        start_token();
        sf_note_value(sites[0], label);
        put_integer(sites[i], label);
    }
    return edge;
}

static int64_t read_vertex(const struct graph *graph, const void *site) {
    start_token();
    return sf_read_integer(&input, site, graph->first_label, graph->first_label + graph->size - 1,
                           "a vertex") -
           graph->first_label;
}

static void add_edge(struct graph *graph, struct edge edge) {
    const int64_t pair = edge.from * graph->size + edge.to;
    if (edge.from == edge.to && !has(graph, HAS_LOOPS))
        refuse("this edge is a loop");
    if (edge.from > edge.to && has(graph, IS_ORDERED))
        refuse("the smaller vertex must come first");
    if (next_free(graph->pairs, pair) != pair)
        refuse("these two vertices have an edge already");
    if (!has(graph, HAS_REPEATS))
        mark_taken(graph->pairs, pair);
    if (!has(graph, HAS_REPEATS) &&
        (!has(graph, IS_DIRECTED) || has(graph, IS_ACYCLIC | IS_ORDERED)))
        mark_taken(graph->pairs, edge.to * graph->size + edge.from);
    if (graph->leaders && leader_of(graph, edge.from) != leader_of(graph, edge.to)) {
        graph->leaders[leader_of(graph, edge.from)] = leader_of(graph, edge.to);
        graph->parts--;
    }
    if (has(graph, IS_ACYCLIC))
        g_array_append_val(graph->edges, edge);
}

/* Takes away vertices that nothing points at, until none is left or all lie behind a cycle. */
static bool has_cycle(const struct graph *graph) {
    const struct edge *edges = (const void *)graph->edges->data;
    g_autofree guint *incoming = allocate((size_t)graph->size * sizeof(guint));
    g_autofree guint *latest =
        allocate((size_t)graph->size * sizeof(guint)); /* of its edges, from 1 */
    g_autofree guint *earlier = allocate((graph->edges->len + 1) * sizeof(guint));
    g_autofree int64_t *freed = allocate((size_t)graph->size * sizeof(int64_t));
    int64_t count = 0;
    for (guint i = 0; i < graph->edges->len; i++) {
        incoming[edges[i].to]++;
        earlier[i + 1] = latest[edges[i].from];
        latest[edges[i].from] = i + 1;
    }
    for (int64_t vertex = 0; vertex < graph->size; vertex++)
        if (incoming[vertex] == 0)
            freed[count++] = vertex;
    for (int64_t i = 0; i < count; i++)
        for (guint edge = latest[freed[i]]; edge; edge = earlier[edge])
            if (--incoming[edges[edge - 1].to] == 0)
                freed[count++] = edges[edge - 1].to;
    return count < graph->size;
}

void run_graph(const struct node *node) {
    struct loop loop = start_loop(amount_of(node->high), node, NULL);
    struct graph graph = {.node = node,
                          .size = amount_of(node->low),
                          .first_label = !(node->traits & IS_FROM_ZERO),
                          .order =
                              is_writing && !sf_enumerates() && sf_random(3) ? sf_random(0) | 1 : 1,
                          .pairs = g_hash_table_new(NULL, NULL),
                          .edges = g_array_new(false, false, sizeof(struct edge))};
    if (graph.size < (loop.count > 0) ||
        graph.size > (has(&graph, IS_CONNECTED | IS_ACYCLIC) ? MAX_TEXT / 4 : INT32_MAX))
        refuse("this graph cannot have %" PRId64 " vertices", graph.size);
    if (has(&graph, IS_CONNECTED)) {
        graph.leaders = allocate(((size_t)graph.size + 1) * sizeof(int64_t));
        for (; graph.parts < graph.size; graph.parts++)
            graph.leaders[graph.parts] = graph.parts;
    }
    for (; loop.done < loop.count; loop.done++) {
        end_line();
        struct edge edge = is_writing ? write_edge(&graph, &loop)
                                      : (struct edge){.from = read_vertex(&graph, node)};
        if (!is_writing)
            edge.to = read_vertex(&graph, &node->traits);
        mark_as_no_count(2);
        add_edge(&graph, edge);
        restart_totals(node);
        run_nodes(node->body, &loop);
    }
    if (graph.parts > 1)
        refuse("the graph that ends here is not connected");
    if (has(&graph, IS_ACYCLIC) && has_cycle(&graph))
        refuse("the graph that ends here has a cycle");
    g_free(graph.leaders);
    g_hash_table_unref(graph.pairs);
    g_array_unref(graph.edges);
}

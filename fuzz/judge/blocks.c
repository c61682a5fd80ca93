#include "judge/blocks.h"

#include <dlfcn.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "domain/target/runtime/draws.h"
#include "run/symbols.h"

/* It changes the addresses. */
static void name_own_places(uintptr_t *addresses, size_t count, struct strings *places) {
    g_autofree char *self = realpath("/proc/self/exe", NULL);
    Dl_info program = {0};
    dladdr(sf_host.counters, &program);
    for (size_t i = 0; i < count; i++)
        addresses[i] -= (uintptr_t)program.dli_fbase;
    name_places(self, addresses, count, places);
}

const struct strings *block_places(void) {
    static struct strings places;
    if (places.count > 0 || sf_host.counter_count == 0)
        return &places;
    g_autofree uintptr_t *addresses = allocate((sf_host.counter_count + 1) * sizeof *addresses);
    for (size_t i = 0; i < sf_host.counter_count; i++)
        addresses[i] = sf_host.blocks[i].address;
    name_own_places(addresses, sf_host.counter_count, &places);
    return &places;
}

static bool starts_function(size_t block) {
    return block == sf_host.counter_count || sf_host.blocks[block].flags & 1;
}

/* Where the next block or function starts. One that was optimized away has the address 1. */
static uintptr_t end_of(size_t block, size_t first, size_t last) {
    enum { LONGEST = 1 << 16 };
    const uintptr_t start = sf_host.blocks[block].address;
    uintptr_t end = start > 1 ? start + LONGEST : start;
    for (size_t i = first; i <= last && i < sf_host.counter_count; i++)
        if (sf_host.blocks[i].address > start && sf_host.blocks[i].address < end)
            end = sf_host.blocks[i].address;
    return end;
}

static bool is_of_any(const char *place, const struct strings *functions) {
    const char *function = g_strrstr(place, " in ");
    return function && strings_contain(functions, function + strlen(" in "));
}

struct block_line *lines_of_blocks(const struct strings *functions, size_t *count) {
    enum { SHORTEST_LINE = 4 };
    g_autoptr(GArray) addresses = g_array_new(false, false, sizeof(uintptr_t));
    g_autoptr(GArray) blocks = g_array_new(false, false, sizeof(size_t));
    AUTO_STRINGS places = {0};
    for (size_t first = 0, last = 0; first < block_places()->count; first = last) {
        bool is_wanted = false;
        do
            is_wanted |= is_of_any(block_places()->items[last++], functions);
        while (!starts_function(last));
        for (size_t block = first; is_wanted && block < last; block++)
            for (uintptr_t at = sf_host.blocks[block].address, end = end_of(block, first, last);
                 at < end; at += SHORTEST_LINE) {
                g_array_append_val(addresses, at);
                g_array_append_val(blocks, block);
            }
    }
    name_own_places((void *)addresses->data, addresses->len, &places);
    struct block_line *lines = allocate((places.count + 1) * sizeof *lines);
    *count = 0;
    for (size_t i = 0; i < places.count; i++) {
        const size_t block = g_array_index(blocks, size_t, i);
        const char *function = g_strrstr(places.items[i], " in ");
        const char *colon =
            function ? memrchr(places.items[i], ':', (size_t)(function - places.items[i])) : NULL;
        g_autofree char *file =
            colon ? g_strndup(places.items[i], (size_t)(colon - places.items[i])) : NULL;
        if (colon && (i == 0 || block != g_array_index(blocks, size_t, i - 1) ||
                      strcmp(places.items[i], places.items[i - 1]) != 0))
            lines[(*count)++] = (struct block_line){.block = (uint32_t)block,
                                                    .line = (int)strtol(colon + 1, NULL, 10),
                                                    .file = g_intern_string(file)};
    }
    return lines;
}

void widen_to_lines(struct code_path *path) {
    const struct strings *places = block_places();
    g_autoptr(GHashTable) lines = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t block = 0; block < places->count; block++)
        if (path_has(path, block) || !*places->items[block])
            g_hash_table_add(lines, places->items[block]);
    for (size_t block = 0; block < places->count; block++)
        if (g_hash_table_contains(lines, places->items[block]))
            path_add(path, block);
}

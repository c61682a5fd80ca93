#include "judge/blocks.h"

#include <dlfcn.h>
#include <glib.h>
#include <stdlib.h>

#include "base/base.h"
#include "domain/target/runtime/draws.h"
#include "run/symbols.h"

const struct strings *block_places(void) {
    static struct strings places;
    if (places.count > 0 || sf_host.counter_count == 0)
        return &places;
    g_autofree uintptr_t *offsets = allocate((sf_host.counter_count + 1) * sizeof *offsets);
    g_autofree char *self = realpath("/proc/self/exe", NULL);
    Dl_info program = {0};
    dladdr(sf_host.counters, &program);
    for (size_t i = 0; i < sf_host.counter_count; i++)
        offsets[i] = sf_host.blocks[i].address - (uintptr_t)program.dli_fbase;
    name_places(self, offsets, sf_host.counter_count, &places);
    return &places;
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

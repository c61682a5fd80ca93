#include "judge/blocks.h"

#include <dlfcn.h>
#include <glib.h>
#include <stdlib.h>

#include "base/base.h"
#include "domain/target/runtime/draws.h"
#include "run/symbols.h"

void name_blocks(struct strings *places) {
    g_autofree uintptr_t *offsets = allocate((sf_host.counter_count + 1) * sizeof *offsets);
    g_autofree char *self = realpath("/proc/self/exe", NULL);
    Dl_info program = {0};
    dladdr(sf_host.counters, &program);
    for (size_t i = 0; i < sf_host.counter_count; i++)
        offsets[i] = sf_host.blocks[i].address - (uintptr_t)program.dli_fbase;
    name_places(self, offsets, sf_host.counter_count, places);
}

/* How much of the sources of C targets the cases have reached. */
#include <dlfcn.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "base/terminal.h"
#include "problems/target/target.h"
#include "program/symbols.h"
#include "report/findings.h"

static int by_file_and_line(const void *a, const void *b) {
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

/* Those where blocks start, none of which was reached. The system's headers are left out. */
static json_t *lines_never_reached(const uint8_t *covered) {
    const size_t count = sf_host.counter_count;
    g_autofree uintptr_t *offsets = allocate(count * sizeof *offsets);
    g_autofree char *self = realpath("/proc/self/exe", NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    AUTO_STRINGS places = {0};
    AUTO_STRINGS lines = {0};
    Dl_info program = {0};
    dladdr(sf_host.counters, &program);
    for (size_t i = 0; i < count; i++)
        offsets[i] = sf_host.blocks[i][0] - (uintptr_t)program.dli_fbase;
    name_places(self, offsets, count, &places);
    for (size_t i = 0; i < count; i++)
        if (covered[i % COVERAGE_BYTES])
            g_hash_table_add(seen, places.items[i]);
    for (size_t i = 0; i < count; i++)
        if (*places.items[i] && !has_prefix(places.items[i], "/usr/") &&
            g_hash_table_add(seen, places.items[i]))
            strings_add(&lines, places.items[i]);
    if (lines.count > 0)
        qsort(lines.items, lines.count, sizeof *lines.items, by_file_and_line);
    return strings_json(&lines);
}

json_t *coverage_json(const uint8_t *covered, bool lists_lines) {
    json_int_t reached = 0;
    for (size_t i = 0; i < sf_host.counter_count; i++)
        reached += covered[i % COVERAGE_BYTES] != 0;
    return json_pack("{sI sI sf so}", "reached", reached, "blocks",
                     (json_int_t)sf_host.counter_count, "share",
                     (double)reached / max_double(1, (double)sf_host.counter_count), "uncovered",
                     lists_lines ? lines_never_reached(covered) : json_null());
}

void print_coverage(const json_t *coverage) {
    const json_t *lines = json_object_get(coverage, "uncovered");
    printf("Coverage: %d%% (%lld of %lld blocks)%s\n",
           (int)(100 * json_real_value(json_object_get(coverage, "share"))),
           json_integer_value(json_object_get(coverage, "reached")),
           json_integer_value(json_object_get(coverage, "blocks")),
           json_array_size(lines) ? ". Never reached:" : "");
    for (size_t i = 0; i < json_array_size(lines); i++) {
        fputs("  ", stdout);
        print_plainly(json_string_value(json_array_get(lines, i)));
    }
}

/* How much of the sources of C targets the cases have reached. */
#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "base/terminal.h"
#include "domain/target/target.h"
#include "judge/blocks.h"
#include "report/findings.h"

static int by_file_and_line(const void *a, const void *b) {
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

/* It counts lines and not blocks, since the sanitizers add blocks that no case should reach. */
json_t *coverage_json(const uint8_t *covered, const struct strings *unmeasured, bool lists_lines) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    const struct strings places = *block_places();
    AUTO_STRINGS missed = {0};
    for (int wants_missed = 0; wants_missed < 2; wants_missed++)
        for (size_t i = 0; i < places.count; i++) {
            const char *place = places.items[i];
            const char *function = strstr(place, " in ");
            if (function && !has_prefix(place, "/usr/") &&
                (covered[i % COVERAGE_BYTES] == 0) == wants_missed &&
                g_hash_table_add(seen, g_strndup(place, (size_t)(function - place))) &&
                wants_missed)
                strings_add(&missed, place);
        }
    const json_int_t lines = g_hash_table_size(seen);
    const json_int_t reached = lines - (json_int_t)missed.count;
    if (missed.count > 0)
        qsort(missed.items, missed.count, sizeof *missed.items, by_file_and_line);
    return json_pack("{sI sI so so so}", "reached", reached, "lines", lines, "share",
                     lines && unmeasured->count == 0 ? json_real((double)reached / (double)lines)
                                                     : json_null(),
                     "unmeasured", strings_json(unmeasured), "uncovered",
                     lists_lines ? strings_json(&missed) : json_null());
}

void print_coverage(const json_t *coverage) {
    const json_t *lines = json_object_get(coverage, "uncovered");
    const json_t *unmeasured = json_object_get(coverage, "unmeasured");
    const json_int_t reached = json_integer_value(json_object_get(coverage, "reached"));
    const json_int_t total = json_integer_value(json_object_get(coverage, "lines"));
    if (total == 0) {
        puts("Coverage is not known: that takes addr2line, of the package binutils.");
        return;
    }
    for (size_t i = 0; i < json_array_size(unmeasured); i++) {
        g_autofree char *line = format_text("%s is not instrumented here: its coverage is not "
                                            "known, and ASan and UBSan do not see into it.",
                                            json_string_value(json_array_get(unmeasured, i)));
        print_plainly(line);
    }
    if (json_array_size(unmeasured) > 0)
        printf("Coverage of the rest: %lld of %lld lines", reached, total);
    else
        printf("Coverage: %lld%% (%lld of %lld lines)", 100 * reached / total, reached, total);
    puts(json_array_size(lines) ? ". Never reached:" : "");
    for (size_t i = 0; i < json_array_size(lines); i++) {
        fputs("  ", stdout);
        print_plainly(json_string_value(json_array_get(lines, i)));
    }
}

#include "report/holes.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/terminal.h"
#include "report/findings.h"

/* A guessed bound may be none, so it is not named. */
static struct strings unreached_bounds(const struct bounds *bounds) {
    struct strings texts = {0};
    for (const struct bound *bound = bounds->items;
         !bounds->are_guessed && bound < bounds->items + bounds->count; bound++)
        for (int side = 0; side < 2; side++) {
            g_autofree char *name = name_of_bound(bounds, (size_t)(bound - bounds->items));
            if (!bound->is_reached[side])
                strings_format(&texts, "%s is never at its %s bound, which can be %" PRId64, name,
                               side ? "high" : "low", bound->limits[side]);
        }
    return texts;
}

static void print_list(const char *title, const struct strings *texts) {
    if (texts->count > 0)
        printf("%s%s%s\n", style(STYLE_BOLD), title, style(STYLE_PLAIN));
    for (size_t i = 0; i < texts->count; i++)
        print_plainly(texts->items[i]);
    if (texts->count > 0)
        putchar('\n');
}

static void add_test(const struct audit *audit, size_t test, struct strings *lines) {
    const struct strings *bounds = &audit->tests[test].bounds;
    strings_add(lines, audit->tests[test].path);
    for (size_t i = 0; i < bounds->count; i++)
        strings_format(lines, "  has %s", bounds->items[i]);
    for (const struct hole *hole = audit->holes; hole < audit->holes + audit->hole_count; hole++) {
        g_autofree char *place = place_of(hole);
        if (hole->test != test)
            continue;
        strings_format(lines, "  stops %s: %s", place,
                       hole->edit ? hole->edit : "a wrong submission that passes every test");
        if (hole->new_line)
            strings_format(lines, "      %s", hole->new_line);
    }
}

void print_audit(const struct audit *audit, bool lists_idle_tests) {
    AUTO_STRINGS bounds = unreached_bounds(&audit->bounds);
    AUTO_STRINGS written = {0};
    for (size_t i = 0; i < audit->test_count; i++)
        add_test(audit, i, &written);
    print_list("Bounds that no test reaches", &bounds);
    print_list("New tests, each with its .ans, and the holes that they close", &written);
    if (lists_idle_tests)
        print_list("Tests that caught nothing which simpler ones let through", &audit->idle_tests);
    else if (audit->idle_tests.count > 0)
        printf(
            "Tests that caught nothing which simpler ones let through: %zu. --idle lists them.\n",
            audit->idle_tests.count);
    printf("%s%zu %s%s. Of %zu mutants, the tests kill %zu, and no input was found against %zu.\n",
           style(has_passed(audit->check.ledger) ? STYLE_GOOD : STYLE_BAD), audit->hole_count,
           audit->hole_count == 1 ? "hole" : "holes", style(STYLE_PLAIN), audit->mutants,
           audit->killed, audit->unexposed);
}

json_t *audit_json(const struct audit *audit) {
    AUTO_STRINGS bounds = unreached_bounds(&audit->bounds);
    json_t *holes = json_array();
    json_t *tests = json_array();
    for (const struct hole *hole = audit->holes; hole < audit->holes + audit->hole_count; hole++)
        json_array_append_new(holes,
                              json_pack("{so so so so so}", "source", json_text(hole->source),
                                        "line", json_integer_if(hole->line, hole->line), "edit",
                                        json_text(hole->edit), "text", json_text(hole->new_line),
                                        "test", json_text(audit->tests[hole->test].path)));
    for (size_t i = 0; i < audit->test_count; i++)
        json_array_append_new(tests, json_text(audit->tests[i].path));
    return json_pack("{so so so so so s{sI sI sI sI} sI sf}", "problem",
                     json_text(audit->check.problem->name), "holes", holes, "new_tests", tests,
                     "unreached_bounds", strings_json(&bounds), "idle_tests",
                     strings_json(&audit->idle_tests), "mutants", "total",
                     (json_int_t)audit->mutants, "killed", (json_int_t)audit->killed, "unexposed",
                     (json_int_t)audit->unexposed, "unsettled", (json_int_t)audit->unsettled,
                     "seed", (json_int_t)audit->check.plan.stream.seed, "seconds", audit->seconds);
}

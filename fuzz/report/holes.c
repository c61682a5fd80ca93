#include "report/holes.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/terminal.h"
#include "report/findings.h"

enum { SHOWN_HOLES = 20, SHOWN_TESTS = 8 };

/* A guessed bound may be none, so it is not named. */
static struct strings unreached_bounds(const struct bounds *bounds) {
    struct strings texts = {0};
    for (const struct bound *bound = bounds->items;
         !bounds->are_guessed && bound < bounds->items + bounds->count; bound++)
        for (int side = 0; side < 2; side++) {
            g_autofree char *name = *bound->name ? g_strdup(bound->name)
                                                 : format_text("integer number %d of the format",
                                                               (int)(bound - bounds->items) + 1);
            if (!bound->is_reached[side])
                strings_format(&texts, "%s is never at its %s bound, which can be %" PRId64, name,
                               side ? "high" : "low", bound->limits[side]);
        }
    return texts;
}

/* One hole a line of source, the likeliest slip first. */
static void print_holes(const struct audit *audit) {
    AUTO_STRINGS places = {0};
    for (const struct hole *hole = audit->holes;
         hole < audit->holes + audit->hole_count && places.count < SHOWN_HOLES; hole++) {
        g_autofree char *place = place_of(hole);
        g_autofree char *account = account_of(audit, hole);
        g_autofree char *text =
            format_text("%s: %s%s%s", place, account, hole->new_line ? "\n    " : "",
                        hole->new_line ? hole->new_line : "");
        if (strings_contain(&places, place))
            continue;
        strings_add(&places, place);
        print_plainly(text);
    }
    if (places.count < audit->hole_count)
        printf("And %zu more, which --json lists.\n", audit->hole_count - places.count);
}

static void print_list(const char *title, const struct strings *texts, size_t most) {
    if (texts->count > 0)
        printf("\n%s%s%s\n", style(STYLE_BOLD), title, style(STYLE_PLAIN));
    for (size_t i = 0; i < min_size(texts->count, most); i++)
        print_plainly(texts->items[i]);
    if (texts->count > most)
        printf("And %zu more, which --json lists.\n", texts->count - most);
}

void print_audit(const struct audit *audit) {
    AUTO_STRINGS bounds = unreached_bounds(&audit->bounds);
    AUTO_STRINGS written = {0};
    for (size_t i = 0; i < audit->test_count; i++)
        strings_add(&written, audit->tests[i].path);
    print_holes(audit);
    print_list("Bounds that no test reaches", &bounds, SIZE_MAX);
    print_list("Tests that caught nothing which simpler ones let through", &audit->idle_tests,
               SHOWN_TESTS);
    print_list("New tests, each with its .ans", &written, SIZE_MAX);
    printf(
        "\n%s%zu %s%s. Of %zu mutants, the tests kill %zu, and no input was found against %zu.\n",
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

/* Whether a target still draws a stored case. A run fills in and clamps whatever does not fit, and
 * a pass of that other case would say nothing of the stored one. */
#include <glib.h>
#include <string.h>

#include "domain/target/target.h"

/* The next draw of that name from `start` on, or NULL. */
static const struct draw *find_draw(const struct drawn_case *input, const struct draw *start,
                                    const char *name) {
    for (const struct draw *draw = start; draw < draws_end(input); draw = draw_after(draw))
        if (strcmp(draw->name, name) == 0)
            return draw;
    return NULL;
}

static bool have_one_value(const struct draw *stored, const struct draw *run) {
    if (stored->kind == DRAW_INTEGER && run->kind == DRAW_REAL)
        return (long double)stored->value == run->real;
    return stored->kind == run->kind && stored->value == run->value &&
           (run->kind != DRAW_BYTES ||
            memcmp(bytes_of(stored), bytes_of(run), (size_t)run->value) == 0);
}

static bool explain_other_value(const struct draw *stored, const struct draw *run,
                                struct error *why) {
    AUTO_BUFFER then = {0};
    AUTO_BUFFER now = {0};
    if (stored->kind == DRAW_BYTES && run->kind == DRAW_BYTES && stored->value != run->value)
        return fail(why, "its `%s` has %zu bytes, but the target now draws %zu", stored->name,
                    (size_t)stored->value, (size_t)run->value);
    add_draw_value(stored, &then);
    add_draw_value(run, &now);
    return fail(why, "the target cannot draw its `%s = %.40s`, and took %.40s in its place",
                stored->name, then.data, now.data);
}

/* Adds the names that only `input` has, in their order. The end of a sequence needs no draw. */
static void add_own_names(const struct drawn_case *input, const struct drawn_case *other,
                          struct strings *names) {
    FOR_DRAWS(draw, input)
    if (draw->kind != DRAW_MORE && !strings_contain(names, draw->name) &&
        !find_draw(other, other->draws, draw->name))
        strings_add(names, draw->name);
}

bool drew_as_stored(const void *stored, const void *run, struct strings *added,
                    struct error *why_not) {
    const struct drawn_case *made = run;
    g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal);
    add_own_names(made, stored, added);
    FOR_DRAWS(draw, (const struct drawn_case *)stored) {
        const struct draw *last = g_hash_table_lookup(latest, draw->name);
        const struct draw *match =
            find_draw(made, last ? draw_after(last) : made->draws, draw->name);
        if (!match)
            return fail(why_not, "the target no longer draws `%s`%s", draw->name,
                        last ? " as often" : "");
        if (!have_one_value(draw, match))
            return explain_other_value(draw, match, why_not);
        g_hash_table_insert(latest, draw->name, (void *)match);
    }
    return true;
}

/* One name at a time, since what is drawn after it may depend on its value. */
bool rename_draws(void *stored, const void *run) {
    AUTO_STRINGS lost = {0};
    AUTO_STRINGS gained = {0};
    add_own_names(stored, run, &lost);
    add_own_names(run, stored, &gained);
    if (lost.count == 0 || gained.count == 0 || gained.count > lost.count)
        return false;
    FOR_DRAWS(draw, (struct drawn_case *)stored)
    if (strcmp(draw->name, *lost.items) == 0)
        strncpy(draw->name, *gained.items, sizeof draw->name - 1);
    return true;
}

/* Whether a target still draws a stored case. A run fills in and clamps whatever does not fit, and
 * a pass of that other case would say nothing of the stored one. */
#include <glib.h>
#include <string.h>

#include "domain/target/target.h"

/* The next draw of that name from `start` on, or NULL. */
static const struct choice *find_draw(const struct drawn_case *input, const struct choice *start,
                                      const char *name) {
    for (const struct choice *draw = start; draw < choices_end(input); draw = choice_after(draw))
        if (strcmp(choice_name(draw), name) == 0)
            return draw;
    return NULL;
}

static bool have_one_value(const struct choice *stored, const struct choice *run) {
    if (stored->kind == CHOICE_INTEGER && run->kind == CHOICE_REAL)
        return !(stored->traits & TRAIT_UNSIGNED) && (long double)stored->value == run->real;
    return stored->kind == run->kind && stored->value == run->value &&
           !((stored->traits ^ run->traits) & TRAIT_UNSIGNED) &&
           (run->kind != CHOICE_BYTES ||
            memcmp(bytes_of(stored), bytes_of(run), (size_t)run->value) == 0);
}

static bool explain_other_value(const struct choice *stored, const struct choice *run,
                                struct error *why) {
    AUTO_BUFFER then = {0};
    AUTO_BUFFER now = {0};
    if (stored->kind == CHOICE_BYTES && run->kind == CHOICE_BYTES && stored->value != run->value)
        return fail(why, "its `%s` has %zu bytes, but the target now draws %zu",
                    choice_name(stored), (size_t)stored->value, (size_t)run->value);
    add_draw_value(stored, &then);
    add_draw_value(run, &now);
    return fail(why, "the target cannot draw its `%s = %.40s`, and took %.40s in its place",
                choice_name(stored), then.data, now.data);
}

/* Adds the names that only `input` has, in their order. The end of a sequence needs no draw. */
static void add_own_names(const struct drawn_case *input, const struct drawn_case *other,
                          struct strings *names) {
    FOR_CHOICES (draw, input)
        if (draw->kind != CHOICE_MORE && !strings_contain(names, choice_name(draw)) &&
            !find_draw(other, first_choice(other), choice_name(draw)))
            strings_add(names, choice_name(draw));
}

bool drew_as_stored(const void *stored, const void *run, struct strings *added,
                    struct error *why_not) {
    const struct drawn_case *made = run;
    g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal);
    add_own_names(made, stored, added);
    FOR_CHOICES (draw, stored) {
        const struct choice *last = g_hash_table_lookup(latest, choice_name(draw));
        const struct choice *match =
            find_draw(made, last ? choice_after(last) : first_choice(made), choice_name(draw));
        if (!match)
            return fail(why_not, "the target no longer draws `%s`%s", choice_name(draw),
                        last ? " as often" : "");
        if (!have_one_value(draw, match))
            return explain_other_value(draw, match, why_not);
        g_hash_table_insert(latest, (void *)choice_name(draw), (void *)match);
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
    FOR_CHOICES (draw, stored) {
        const struct choice old = *draw;
        if (strcmp(choice_name(draw), *lost.items) != 0)
            continue;
        if (!splice_choices(stored, draw + 1, old.name_bytes, padded(strlen(*gained.items) + 1)))
            return false;
        start_choice(draw, old.kind, *gained.items);
        draw->value = old.value;
        draw->traits = old.traits;
    }
    return true;
}

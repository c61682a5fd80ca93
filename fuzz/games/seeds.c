/* The seeds of the corpus, as they are built in. */
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "games/builtin.h"

static void add_seeds_of(const struct problem *owner, const struct problem *problem,
                         struct case_list *list) {
    g_autofree char *folder = format_text("corpus/%s/seeds/", owner->name);
    g_autofree struct test_case *input = case_new(owner);
    for (const struct asset *asset = assets; asset->path; asset++) {
        struct error error;
        if (!has_prefix(asset->path, folder))
            continue;
        if (!case_parse(owner, asset->text, strlen(asset->text), asset->path, input, &error))
            abort(); /* the tests replay every seed */
        if (problem->domain.shrinker.complete(problem, input))
            case_list_add(list, problem, input);
    }
}

void add_seeds(const struct problem *problem, struct case_list *list) {
    const struct problem *twin = game_of(problem)->twin;
    if (!twin)
        return;
    add_seeds_of(problem, problem, list);
    add_seeds_of(twin, problem, list);
}

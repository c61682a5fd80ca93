#include "targets/mutator.h"

#include <string.h>

/* One heavy case takes as long as hundreds of light ones, so few are let through. */
enum { FRESH_ODDS = 16, HEAVY_ODDS = 64, TRIES = 8 };

static void make_fresh(const struct problem *problem, struct rng *rng, struct test_case *input) {
    const struct recipe *recipe = NULL;
    do
        recipe = &problem->recipes[rng_below(rng, (int)problem->recipe_count)];
    while (recipe->is_heavy && !rng_one_in(rng, HEAVY_ODDS));
    recipe->make(rng, size_between(rng, recipe->smallest, recipe->largest), input);
}

static void make_variation(const struct problem *problem, struct rng *rng,
                           const struct test_case *parent, struct test_case *input) {
    case_copy(problem, input, parent);
    for (int changes = 1 << rng_below(rng, 3); changes > 0; changes--)
        problem->mutate(rng, input, true);
}

size_t mutate_text(const struct problem *problem, uint8_t *data, size_t size, size_t room,
                   struct rng *rng) {
    struct test_case parent;
    struct test_case input;
    struct error error;
    const bool has_parent =
        case_parse(&problem, (const char *)data, size, "input", &parent, &error);
    if (!problem)
        problem = problems[0];
    const bool allows_heavy = rng_one_in(rng, HEAVY_ODDS);
    struct buffer text = {0};
    for (int tries = 0; tries < TRIES && (text.length == 0 || text.length > room); tries++) {
        buffer_clear(&text);
        if (!has_parent || tries >= 2 || rng_one_in(rng, FRESH_ODDS)) {
            make_fresh(problem, rng, &input);
        } else {
            make_variation(problem, rng, &parent, &input);
            if (!allows_heavy && problem->observe(&input, NO_NUDGE).is_heavy)
                continue;
        }
        problem->print(&input, &text);
    }
    size = text.length <= room ? text.length : 0;
    memcpy(data, buffer_text(&text), size);
    buffer_free(&text);
    return size;
}

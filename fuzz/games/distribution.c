/* The cases of a game. They come from a shuffled deck of recipes, and every fourth is a mutant of
 * one that was the first in its block to make a feature decide the answer. */
#include "games/game.h"
#include "search/campaign/stream.h"

/* Light recipes show most features early in a block, so later only its mutants are observed. */
enum { OBSERVED_IN_LIGHT_BLOCK = 32, MUTANT_TRIES = 3, MAX_DECK = 128 };

struct deck {
    int size, left;
    uint8_t cards[MAX_DECK];
};

_Static_assert(sizeof(struct deck) <= DISTRIBUTION_BYTES, "the deck must fit in the stream");

static const struct guide *guide_of(const struct stream *stream) {
    return game_of(stream->problem)->guide;
}

static struct size largest_size(const struct stream *stream) {
    return stream->plan.is_small ? stream->problem->domain.sampling.small
                                 : guide_of(stream)->largest;
}

static void begin_block(struct stream *stream, bool allows_heavy) {
    const struct guide *guide = guide_of(stream);
    struct deck *deck = (void *)stream->state;
    stream->reached = 0;
    deck->size = deck->left = stream->pool_size = 0;
    for (size_t i = 0; i < guide->recipe_count; i++) {
        const struct recipe *recipe = &guide->recipes[i];
        if ((recipe->is_heavy && !allows_heavy) ||
            !size_fits(recipe->smallest, largest_size(stream)))
            continue;
        for (int card = 0; card < recipe->weight && deck->size < MAX_DECK; card++)
            deck->cards[deck->size++] = (uint8_t)i;
    }
}

/* Every card is drawn once before any is drawn again, so rare recipes come round for certain. */
static const struct recipe *draw_recipe(struct stream *stream, struct rng *rng) {
    struct deck *deck = (void *)stream->state;
    if (deck->left == 0)
        deck->left = deck->size;
    const int pick = rng_below(rng, deck->left--);
    const uint8_t card = deck->cards[pick];
    deck->cards[pick] = deck->cards[deck->left];
    deck->cards[deck->left] = card;
    return &guide_of(stream)->recipes[card];
}

static void follow_recipe(struct stream *stream, struct rng *rng, struct test_case *input) {
    const struct recipe *recipe = draw_recipe(stream, rng);
    const struct size most = {.major = min_int(recipe->largest.major, largest_size(stream).major),
                              .minor = min_int(recipe->largest.minor, largest_size(stream).minor)};
    recipe->make(rng, size_between(rng, recipe->smallest, most), input);
}

/* Returns false if no mutant was worth a subject's time. */
static bool choose_mutant(struct stream *stream, struct rng *rng, const struct test_case *parent,
                          bool seeks_novelty, struct test_case *input,
                          struct observation *observation) {
    const struct guide *guide = guide_of(stream);
    /* Some mutants go unscreened, or a faulty core could hide the cases that it gets wrong. */
    const bool screens = !seeks_novelty && guide->core_finds_dull;
    for (int tries = 1; tries <= MUTANT_TRIES; tries++) {
        stream_mutate(stream, rng, parent, input);
        if (screens && guide->core_finds_dull(input))
            continue;
        *observation = guide->observe(input, NO_NUDGE);
        const bool will_do =
            !seeks_novelty || tries == MUTANT_TRIES || (observation->seen & ~stream->reached);
        if (will_do && !observation->is_heavy && !observation->is_dull)
            return true;
        if (observation->is_heavy && parent)
            break; /* so will its next mutants be */
    }
    return false;
}

static void next_guided(struct stream *stream, struct rng *rng, uint64_t position,
                        const struct test_case *parent, struct test_case *input) {
    struct observation observation;
    stream->last_observation = (struct observation){0};
    const bool observes_all =
        is_in_heavy_block(stream, position) || position % BLOCK_CASES < OBSERVED_IN_LIGHT_BLOCK;
    if (!is_turn_of_mutant(stream, position, parent) ||
        !choose_mutant(stream, rng, parent, observes_all, input, &observation)) {
        follow_recipe(stream, rng, input);
        if (!observes_all)
            return;
        observation = guide_of(stream)->observe(input, NO_NUDGE);
    } else if (parent && !observes_all) {
        stream->last_observation = observation;
        return;
    }
    stream->last_observation = observation;
    const feature_set novel =
        decisive_features(stream->problem, input, &observation, ~stream->reached);
    stream->reached |= novel;
    if (novel && !observation.is_heavy && !observation.is_dull)
        stream_pool_some(stream, stream->problem, input);
}

static enum reply next(struct stream *stream, struct rng *rng, uint64_t position,
                       const struct test_case *parent, struct test_case *input,
                       struct error *error) {
    enum { LARGE_ONE_IN = 8 };
    const struct case_list *ancestors = &stream->plan.ancestors;
    if (!parent && is_turn_of_ancestor(stream, position))
        parent = ancestors->items[rng_below(rng, (int)ancestors->count)];
    if (!stream->plan.avoids_core) {
        if (position % BLOCK_CASES == 0)
            begin_block(stream, is_in_heavy_block(stream, position));
        next_guided(stream, rng, position, parent, input);
        return REPLY_YES;
    }
    if (position >= POOL_CASES && is_turn_of_mutant(stream, position, parent) &&
        stream_mutate(stream, rng, parent, input))
        return REPLY_YES;
    /* Without recipes a case is uniform, and most large ones are dull or heavy. */
    const bool is_large = !stream->plan.is_small && position % LARGE_ONE_IN == 0;
    return stream->problem->domain.generate(stream->problem, rng, is_large, input, error);
}

const struct distribution game_distribution = {.next = next};

bool propose_by_recipe(const struct problem *problem, struct rng *rng, struct size size,
                       void *input) {
    const struct guide *guide = game_of(problem)->guide;
    const struct recipe *recipe = &guide->recipes[rng_below(rng, (int)guide->recipe_count)];
    const struct size least = problem->domain.shrinker.smallest;
    if (size.major > least.major && rng_one_in(rng, 2)) {
        size.major =
            rng_one_in(rng, 2) ? size.major - 1 : rng_between(rng, least.major, size.major - 1);
        size.minor = rng_between(rng, least.minor, max_int(recipe->largest.minor, size.minor));
    } else {
        size.minor = rng_between(rng, max_int(least.minor, size.minor - 3),
                                 max_int(least.minor, size.minor - 1));
    }
    if (2 * size.major <= recipe->smallest.major)
        return false; /* the recipe is for far larger ones */
    recipe->make(rng, size, input);
    return true;
}

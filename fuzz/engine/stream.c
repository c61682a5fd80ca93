#include "engine/stream.h"

/* Heavy cases take a hundred times longer to check, so after the opening few blocks have them. */
enum { OPENING_BLOCKS = 2, HEAVY_BLOCK_EVERY = 32, MUTANT_EVERY = 4, MUTANT_TRIES = 3 };

/* Light recipes show most features early in a block, so later only its mutants are observed. */
enum { OBSERVED_IN_LIGHT_BLOCK = 32 };

void stream_open(struct stream *stream, const struct problem *problem, struct stream_plan plan) {
    stream->problem = problem;
    stream->plan = plan;
    stream->plan.shard_count = plan.shard_count ? plan.shard_count : 1;
    stream->position = 0;
}

void stream_seek_block(struct stream *stream, uint64_t block) {
    stream->position = block * BLOCK_CASES;
}

static bool is_heavy_block(uint64_t block) {
    return block < OPENING_BLOCKS || block % HEAVY_BLOCK_EVERY == 0;
}

static void begin_block(struct stream *stream, uint64_t block) {
    const struct problem *problem = stream->problem;
    const bool allows_heavy = is_heavy_block(block);
    stream->reached = 0;
    stream->deck_size = stream->deck_left = stream->pool_size = 0;
    for (size_t i = 0; i < problem->recipe_count; i++) {
        const struct recipe *recipe = &problem->recipes[i];
        if ((recipe->is_heavy && !allows_heavy) ||
            (stream->plan.is_small && !size_fits(recipe->smallest, problem->small)))
            continue;
        for (int card = 0; card < recipe->weight && stream->deck_size < MAX_DECK; card++)
            stream->deck[stream->deck_size++] = (uint8_t)i;
    }
}

/* Every card is drawn once before any is drawn again, so rare recipes come round for certain. */
static const struct recipe *draw_recipe(struct stream *stream, struct rng *rng) {
    if (stream->deck_left == 0)
        stream->deck_left = stream->deck_size;
    const int pick = rng_below(rng, stream->deck_left--);
    const uint8_t card = stream->deck[pick];
    stream->deck[pick] = stream->deck[stream->deck_left];
    stream->deck[stream->deck_left] = card;
    return &stream->problem->recipes[card];
}

static void follow_recipe(struct stream *stream, struct rng *rng, struct test_case *input) {
    const struct problem *problem = stream->problem;
    const struct recipe *recipe = draw_recipe(stream, rng);
    struct size most = recipe->largest;
    if (stream->plan.is_small)
        most = (struct size){min_int(most.major, problem->small.major),
                             min_int(most.minor, problem->small.minor)};
    recipe->make(rng, size_between(rng, recipe->smallest, most), input);
}

/* Returns false if no mutant was worth a subject's time. */
static bool mutate_pool(struct stream *stream, struct rng *rng, bool seeks_novelty,
                        struct test_case *input, struct observation *observation) {
    const struct problem *problem = stream->problem;
    /* Some mutants go unscreened, or a faulty core could hide the cases that it gets wrong. */
    const bool screens = !seeks_novelty && problem->core_finds_dull;
    for (int tries = 1; tries <= MUTANT_TRIES; tries++) {
        case_copy(problem, input, &stream->pool[rng_below(rng, stream->pool_size)]);
        for (int changes = rng_between(rng, 1, 3); changes > 0; changes--)
            problem->mutate(rng, input, !stream->plan.is_small);
        if (screens && problem->core_finds_dull(input))
            continue;
        *observation = problem->observe(input, NO_NUDGE);
        const bool will_do =
            !seeks_novelty || tries == MUTANT_TRIES || (observation->seen & ~stream->reached);
        if (will_do && !observation->is_heavy && !observation->is_dull)
            return true;
    }
    return false;
}

static void learn(struct stream *stream, struct rng *rng, const struct test_case *input,
                  const struct observation *observation) {
    const feature_set novel =
        decisive_features(stream->problem, input, observation, ~stream->reached);
    stream->reached |= novel;
    if (novel && !observation->is_heavy && !observation->is_dull) {
        const int place =
            stream->pool_size < POOL_CASES ? stream->pool_size++ : rng_below(rng, POOL_CASES);
        case_copy(stream->problem, &stream->pool[place], input);
    }
}

void stream_next(struct stream *stream, struct test_case *input) {
    const uint64_t position = stream->position++; /* first, so that a crash below is not repeated */
    const uint64_t block = position / BLOCK_CASES;
    struct rng rng =
        rng_for(stream->plan.seed, position * stream->plan.shard_count + stream->plan.shard);
    if (position % BLOCK_CASES == 0)
        begin_block(stream, block);

    struct observation observation;
    const bool observes_all =
        is_heavy_block(block) || position % BLOCK_CASES < OBSERVED_IN_LIGHT_BLOCK;
    const bool wants_mutant = stream->pool_size > 0 && position % MUTANT_EVERY == 0;
    if (!wants_mutant || !mutate_pool(stream, &rng, observes_all, input, &observation)) {
        follow_recipe(stream, &rng, input);
        if (!observes_all)
            return;
        observation = stream->problem->observe(input, NO_NUDGE);
    }
    learn(stream, &rng, input, &observation);
}

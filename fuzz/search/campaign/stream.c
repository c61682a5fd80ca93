#include "search/campaign/stream.h"

/* Heavy cases take a hundred times longer to check, so after the opening few blocks have them. */
enum { OPENING_BLOCKS = 2, HEAVY_BLOCK_EVERY = 64, MUTANT_EVERY = 4, MUTANT_TRIES = 3 };

/* Light recipes show most features early in a block, so later only its mutants are observed. */
enum { OBSERVED_IN_LIGHT_BLOCK = 32 };
/* A large ancestor is slow to mutate. With no guide, some short cases join the pool unrewarded. */
enum { ANCESTOR_EVERY = 8, LARGE_ANCESTOR_BYTES = 1 << 19, SHORT_BYTES = 1024, POOLED_ONE_IN = 16 };

void stream_open(struct stream *stream, const struct problem *problem, struct stream_plan plan) {
    stream->problem = problem;
    stream->plan = plan;
    stream->plan.shard_count = plan.shard_count ? plan.shard_count : 1;
    stream->position = 0;
}

void stream_seek_block(struct stream *stream, uint64_t block) {
    stream->position = block * BLOCK_CASES;
}

static bool is_heavy(const struct stream *stream, uint64_t position) {
    const uint64_t block = position / BLOCK_CASES;
    return block < OPENING_BLOCKS || block % HEAVY_BLOCK_EVERY == 0 || stream->plan.is_all_heavy;
}

static struct size largest_size(const struct stream *stream) {
    return stream->plan.is_small ? stream->problem->guide->small : stream->problem->guide->largest;
}

static void begin_block(struct stream *stream, bool allows_heavy) {
    const struct guide *guide = stream->problem->guide;
    stream->reached = 0;
    stream->deck_size = stream->deck_left = stream->pool_size = 0;
    for (size_t i = 0; i < guide->recipe_count; i++) {
        const struct recipe *recipe = &guide->recipes[i];
        if ((recipe->is_heavy && !allows_heavy) ||
            !size_fits(recipe->smallest, largest_size(stream)))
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
    return &stream->problem->guide->recipes[card];
}

static void follow_recipe(struct stream *stream, struct rng *rng, struct test_case *input) {
    const struct recipe *recipe = draw_recipe(stream, rng);
    const struct size most = {min_int(recipe->largest.major, largest_size(stream).major),
                              min_int(recipe->largest.minor, largest_size(stream).minor)};
    recipe->make(rng, size_between(rng, recipe->smallest, most), input);
}

static const struct test_case *any_pooled(const struct stream *stream, struct rng *rng) {
    return (const void *)&stream->pool[stream->starts[rng_below(rng, stream->pool_size)]];
}

static bool make_mutant(const struct stream *stream, struct rng *rng,
                        const struct test_case *parent, struct test_case *input) {
    const struct problem *problem = stream->problem;
    bool has_changed = false;
    case_copy(problem, input, parent ? parent : any_pooled(stream, rng));
    for (int changes = rng_between(rng, 1, 3); changes > 0; changes--)
        has_changed |= problem->mutate(problem, rng, input, !stream->plan.is_small);
    return has_changed;
}

/* May be NULL. With no guide, the simpler ones get most turns. */
static const struct test_case *pick_ancestor(const struct stream *stream, struct rng *rng) {
    const struct case_list *ancestors = &stream->plan.ancestors;
    const int count = (int)ancestors->count;
    if (count == 0)
        return NULL;
    const struct test_case *ancestor =
        ancestors
            ->items[rng_below(rng, stream->problem->guide ? count : rng_between(rng, 1, count))];
    return count == 1 || stream->problem->bytes_used(ancestor) < LARGE_ANCESTOR_BYTES ? ancestor
                                                                                      : NULL;
}

/* Returns false if no mutant was worth a subject's time. */
static bool choose_mutant(struct stream *stream, struct rng *rng, const struct test_case *parent,
                          bool seeks_novelty, struct test_case *input,
                          struct observation *observation) {
    const struct guide *guide = stream->problem->guide;
    /* Some mutants go unscreened, or a faulty core could hide the cases that it gets wrong. */
    const bool screens = !seeks_novelty && guide->core_finds_dull;
    for (int tries = 1; tries <= MUTANT_TRIES; tries++) {
        make_mutant(stream, rng, parent, input);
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

void stream_reward(struct stream *stream, const struct problem *problem,
                   const struct test_case *input) {
    const bool keeps_all = problem->is_led_by_coverage;
    const size_t room = keeps_all ? (problem->bytes_used(input) + 15) / 16 * 16 : POOLED_BYTES;
    uint64_t place = (uint64_t)stream->pool_size;
    if (problem->bytes_used(input) > room || place == MAX_NOVEL_CASES ||
        stream->starts[place] + room > POOL_BYTES)
        return;
    if (keeps_all || place < POOL_CASES)
        stream->starts[++stream->pool_size] = stream->starts[place] + (uint32_t)room;
    else
        place = case_hash(problem, input) % POOL_CASES;
    case_copy(problem, (void *)&stream->pool[stream->starts[place]], input);
}

static void next_guided(struct stream *stream, struct rng *rng, uint64_t position,
                        const struct test_case *parent, struct test_case *input) {
    struct observation observation;
    stream->last_observation = (struct observation){0};
    const bool observes_all =
        is_heavy(stream, position) || position % BLOCK_CASES < OBSERVED_IN_LIGHT_BLOCK;
    const bool wants_mutant = parent || (stream->pool_size > 0 && position % MUTANT_EVERY == 0);
    if (!wants_mutant || !choose_mutant(stream, rng, parent, observes_all, input, &observation)) {
        follow_recipe(stream, rng, input);
        if (!observes_all)
            return;
        observation = stream->problem->guide->observe(input, NO_NUDGE);
    } else if (parent && !observes_all) {
        stream->last_observation = observation;
        return;
    }
    stream->last_observation = observation;
    const feature_set novel =
        decisive_features(stream->problem, input, &observation, ~stream->reached);
    stream->reached |= novel;
    if (novel && !observation.is_heavy && !observation.is_dull)
        stream_reward(stream, stream->problem, input);
}

/* In a heavy block parents get only the pool's turns, so that every engine has the same mix. */
bool stream_wants_parent(const struct stream *stream) {
    return stream->position % (is_heavy(stream, stream->position) ? MUTANT_EVERY : 2) == 0;
}

static enum reply next_unguided(struct stream *stream, struct rng *rng, uint64_t position,
                                uint64_t number, struct test_case *input, struct error *error) {
    const struct problem *problem = stream->problem;
    /* A built-in problem's own generator is uniform, so most of its cases are dull or heavy. */
    const bool is_small = stream->plan.is_small || (problem->guide && position % 8 != 0);
    enum reply reply = problem->generate(problem, rng, is_small ? 0 : number + 1, input, error);
    if (reply ==
        REPLY_NO) { /* where few inputs are valid, a small change to one is the best guess */
        const struct test_case *ancestor =
            stream->pool_size > 0 && rng_one_in(rng, 2) ? NULL : pick_ancestor(stream, rng);
        reply = (ancestor || stream->pool_size > 0) && make_mutant(stream, rng, ancestor, input)
                    ? REPLY_YES
                    : REPLY_NO;
    }
    if (reply == REPLY_YES && !problem->guide && problem->size_of(input).major <= SHORT_BYTES &&
        (stream->pool_size < POOL_CASES || rng_one_in(rng, POOLED_ONE_IN)))
        stream_reward(stream, stream->problem, input);
    return reply;
}

/* A large parent is slow, so it gets a turn only as often as it takes no more time than others. */
static enum reply next_by_coverage(const struct stream *stream, struct rng *rng,
                                   const struct test_case *parent, struct test_case *input,
                                   struct error *error) {
    enum { FRESH_ONE_IN = 6, TRIES = 4, CHEAP_BYTES = 4096 };
    const struct problem *problem = stream->problem;
    const int tries = rng_one_in(rng, FRESH_ONE_IN) ? 0 : TRIES;
    for (int i = 0; i < tries && (parent || stream->pool_size > 0); i++, parent = NULL) {
        parent = parent ? parent : any_pooled(stream, rng);
        if (rng_below(rng, (int)problem->bytes_used(parent)) < CHEAP_BYTES &&
            make_mutant(stream, rng, parent, input))
            return REPLY_YES;
    }
    return problem->generate(problem, rng, 0, input, error);
}

enum reply stream_next(struct stream *stream, const struct test_case *parent,
                       struct test_case *input, struct error *error) {
    const uint64_t position = stream->position++; /* first, so that a crash below is not repeated */
    const uint64_t number = position * stream->plan.shard_count + stream->plan.shard;
    struct rng rng = rng_for(stream->plan.seed, number);
    if (stream->problem->is_led_by_coverage)
        return next_by_coverage(stream, &rng, parent, input, error);
    if (!parent && !stream->plan.is_small && position % ANCESTOR_EVERY == MUTANT_EVERY)
        parent = pick_ancestor(stream, &rng);
    if (stream->problem->guide && !stream->plan.avoids_core) {
        if (position % BLOCK_CASES == 0)
            begin_block(stream, is_heavy(stream, position));
        next_guided(stream, &rng, position, parent, input);
        return REPLY_YES;
    }
    /* The opening is the problem's own, which may have fixed inputs to make. */
    const bool wants_mutant = position >= POOL_CASES + stream->problem->fixed_cases &&
                              (parent || (stream->pool_size > 0 && position % MUTANT_EVERY == 0));
    return wants_mutant && make_mutant(stream, &rng, parent, input)
               ? REPLY_YES
               : next_unguided(stream, &rng, position, number, input, error);
}

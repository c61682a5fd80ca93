#include "search/campaign/stream.h"

/* Heavy cases take a hundred times longer to check, so after the opening few blocks have them. */
enum { OPENING_BLOCKS = 2, HEAVY_BLOCK_EVERY = 64, MUTANT_EVERY = 4, ANCESTOR_EVERY = 8 };

/* A large ancestor is slow to mutate. Some short cases join the pool unrewarded. */
enum {
    CHEAP_ANCESTOR_BYTES = 8192,
    LARGE_ANCESTOR_BYTES = 1 << 19,
    SHORT_BYTES = 1024,
    POOLED_ONE_IN = 16
};

void stream_open(struct stream *stream, const struct problem *problem, struct stream_plan plan) {
    stream->problem = problem;
    stream->plan = plan;
    stream->plan.shard_count = plan.shard_count ? plan.shard_count : 1;
    stream->position = 0;
}

void stream_seek_block(struct stream *stream, uint64_t block) {
    stream->position = block * BLOCK_CASES;
}

static uint64_t number_at(const struct stream *stream, uint64_t position) {
    return position * stream->plan.shard_count + stream->plan.shard;
}

enum reply stream_next(struct stream *stream, const struct test_case *parent,
                       struct test_case *input, struct error *error) {
    const uint64_t position = stream->position++; /* first, so that a crash below is not repeated */
    struct rng rng = rng_for(stream->plan.seed, number_at(stream, position));
    return stream->problem->domain.distribution->next(stream, &rng, position, parent, input, error);
}

bool is_in_heavy_block(const struct stream *stream, uint64_t position) {
    const uint64_t block = position / BLOCK_CASES;
    return block < OPENING_BLOCKS || block % HEAVY_BLOCK_EVERY == 0 || stream->plan.is_all_heavy;
}

/* In a heavy block parents get only the pool's turns, so that every engine has the same mix. */
bool stream_wants_parent(const struct stream *stream) {
    return stream->position % (is_in_heavy_block(stream, stream->position) ? MUTANT_EVERY : 2) == 0;
}

bool is_turn_of_mutant(const struct stream *stream, uint64_t position,
                       const struct test_case *parent) {
    return parent || (stream->pool_size > 0 && position % MUTANT_EVERY == 0);
}

bool is_turn_of_ancestor(const struct stream *stream, uint64_t position) {
    return stream->plan.ancestors.count > 0 && !stream->plan.is_small &&
           position % ANCESTOR_EVERY == MUTANT_EVERY;
}

static const struct test_case *any_pooled(const struct stream *stream, struct rng *rng) {
    return (const void *)&stream->pool[stream->starts[rng_below(rng, stream->pool_size)]];
}

bool stream_mutate(const struct stream *stream, struct rng *rng, const struct test_case *parent,
                   struct test_case *input) {
    const struct problem *problem = stream->problem;
    bool has_changed = false;
    case_copy(problem, input, parent ? parent : any_pooled(stream, rng));
    for (int changes = rng_between(rng, 1, 3); changes > 0; changes--)
        has_changed |= problem->domain.mutate(problem, rng, input, !stream->plan.is_small);
    return has_changed;
}

static void append(struct stream *stream, const struct problem *problem,
                   const struct test_case *input, size_t room) {
    const uint32_t start = stream->starts[stream->pool_size];
    if (stream->pool_size == MAX_NOVEL_CASES || start + room > POOL_BYTES)
        return;
    stream->starts[++stream->pool_size] = start + (uint32_t)room;
    case_copy(problem, (void *)&stream->pool[start], input);
}

void stream_pool_some(struct stream *stream, const struct problem *problem,
                      const struct test_case *input) {
    if (problem->domain.bytes_used(input) > POOLED_BYTES)
        return;
    if (stream->pool_size < POOL_CASES)
        append(stream, problem, input, POOLED_BYTES);
    else
        case_copy(problem,
                  (void *)&stream->pool[stream->starts[case_hash(problem, input) % POOL_CASES]],
                  input);
}

/* May be NULL. The simpler ones get most turns. */
static const struct test_case *pick_ancestor(const struct stream *stream, struct rng *rng) {
    const struct case_list *ancestors = &stream->plan.ancestors;
    const int count = (int)ancestors->count;
    if (count == 0)
        return NULL;
    const struct test_case *ancestor = ancestors->items[rng_below(rng, rng_between(rng, 1, count))];
    const bool is_large = stream->problem->domain.bytes_used(ancestor) >= LARGE_ANCESTOR_BYTES;
    return count > 1 && is_large ? NULL : ancestor;
}

/* Where few inputs are valid, a small change to one is the best guess. */
static bool guess(const struct stream *stream, struct rng *rng, struct test_case *input) {
    const struct test_case *ancestor =
        stream->pool_size > 0 && rng_one_in(rng, 2) ? NULL : pick_ancestor(stream, rng);
    return (ancestor || stream->pool_size > 0) && stream_mutate(stream, rng, ancestor, input);
}

/* The cases with new coverage follow the small pool. The latest are likeliest to lead further. */
static const struct test_case *any_novel(const struct stream *stream, struct rng *rng) {
    const int count = stream->pool_size - POOL_CASES;
    const int back = rng_below(rng, min_int(count, 2 << rng_below(rng, 8)));
    return (const void *)&stream->pool[stream->starts[stream->pool_size - 1 - back]];
}

static void reward_few(struct stream *stream, const struct problem *problem,
                       const struct test_case *input, bool covers_more) {
    enum { EAGER_TURNS = 300, MAX_POOLED = 512 };
    const size_t bytes = problem->domain.bytes_used(input);
    if (covers_more && stream->pool_size >= POOL_CASES && stream->pool_size < MAX_POOLED &&
        bytes <= POOLED_BYTES) {
        append(stream, problem, input, (bytes + 15) / 16 * 16);
        stream->eager_turns = EAGER_TURNS;
    } else {
        stream_pool_some(stream, problem, input);
    }
}

static enum reply next_mostly_new(struct stream *stream, struct rng *rng, uint64_t position,
                                  const struct test_case *parent, struct test_case *input,
                                  struct error *error) {
    const struct problem *problem = stream->problem;
    const struct domain *domain = &problem->domain;
    const struct test_case *ancestor =
        is_turn_of_ancestor(stream, position) ? pick_ancestor(stream, rng) : NULL;
    if (!parent && ancestor &&
        rng_below(rng, (int)domain->bytes_used(ancestor)) < CHEAP_ANCESTOR_BYTES)
        parent = ancestor;
    stream->is_eager_mutant = stream->eager_turns > 0 && position % 3 == 1;
    stream->eager_turns -= stream->is_eager_mutant;
    if (stream->is_eager_mutant)
        parent = any_novel(stream, rng);
    /* The opening is the domain's own, which may have fixed inputs to make. */
    if (position >= POOL_CASES + domain->fixed_cases &&
        is_turn_of_mutant(stream, position, parent) && stream_mutate(stream, rng, parent, input))
        return REPLY_YES;
    const uint64_t number = stream->plan.is_small ? 0 : number_at(stream, position) + 1;
    enum reply reply = domain->generate(problem, rng, number, input, error);
    if (reply == REPLY_NO && guess(stream, rng, input))
        reply = REPLY_YES;
    if (reply == REPLY_YES && domain->shrinker.size_of(input).major <= SHORT_BYTES &&
        (stream->pool_size < POOL_CASES || rng_one_in(rng, POOLED_ONE_IN)))
        stream_pool_some(stream, problem, input);
    return reply;
}

const struct distribution mostly_new = {.next = next_mostly_new, .reward = reward_few};

/* A large parent is slow, so it gets a turn only as often as it takes no more time than others. */
static enum reply next_mostly_mutants(struct stream *stream, struct rng *rng, uint64_t position,
                                      const struct test_case *parent, struct test_case *input,
                                      struct error *error) {
    enum { FRESH_ONE_IN = 6, TRIES = 4, CHEAP_BYTES = 4096 };
    const struct problem *problem = stream->problem;
    const int tries = rng_one_in(rng, FRESH_ONE_IN) ? 0 : TRIES;
    (void)position;
    for (int i = 0; i < tries && (parent || stream->pool_size > 0); i++, parent = NULL) {
        parent = parent ? parent : any_pooled(stream, rng);
        if (rng_below(rng, (int)problem->domain.bytes_used(parent)) < CHEAP_BYTES &&
            stream_mutate(stream, rng, parent, input))
            return REPLY_YES;
    }
    return problem->domain.generate(problem, rng, 0, input, error);
}

static void pool_all(struct stream *stream, const struct problem *problem,
                     const struct test_case *input, bool covers_more) {
    (void)covers_more;
    append(stream, problem, input, (problem->domain.bytes_used(input) + 15) / 16 * 16);
}

const struct distribution mostly_mutants = {.next = next_mostly_mutants, .reward = pool_all};

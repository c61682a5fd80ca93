/* Decides which source makes the next case. Sources and sizes differ a thousandfold in cost, so
 * they share the time, not the cases: the turn goes to the one that is furthest behind its share.
 */
#include "domain/designs.h"
#include "judge/custom/internal.h"

/* So many small cases come before the first large one. */
enum { SMALL_OPENING = 24 };

/* A longer turn was held up by something else, such as a failure being confirmed. */
static const double LONGEST_TURN = 2, LONGEST_SMALL_TURN = 0.5, SHORTEST_TURN = 1e-4;

/* The generators divide theirs. */
static const double SHARES[SOURCE_KINDS][TIERS] = {
    [SOURCE_MUTANTS] = {4}, [SOURCE_VALIDATOR] = {14, 2, 3}, [SOURCE_GENERATOR] = {3, 6, 1.5}};

static double clock_of(const struct custom *custom) {
    return custom->request.is_repeatable ? estimated_work() : seconds_now();
}

static bool is_of_use(const struct custom *custom, size_t generator) {
    return program_is_open(&custom->generators[generator]) &&
           account_of(custom, generator)->failures < MANY_REFUSALS;
}

static double share_of(const struct custom *custom, struct turn turn) {
    const double share = SHARES[turn.kind][turn.tier];
    if (turn.kind == SOURCE_GENERATOR &&
        custom->request.parts.conventions.has_guessed_calls) /* arguments set its size */
        return turn.tier == TIER_MEDIUM && is_of_use(custom, turn.generator)
                   ? share / (double)custom->generator_count
                   : 0;
    if (turn.kind == SOURCE_GENERATOR)
        return share / (double)custom->generator_count;
    if (turn.kind == SOURCE_MUTANTS) /* of the few inputs that the validator gave */
        return custom->turns.refusals >= MANY_REFUSALS ? share : 0;
    return custom->runs_backwards ? share : 0;
}

static struct turn turn_at(size_t index) {
    const size_t source = index / TIERS;
    return (struct turn){.kind = (enum source_kind)min_size(source, SOURCE_GENERATOR),
                         .tier = (enum tier)(index % TIERS),
                         .generator = source - min_size(source, SOURCE_GENERATOR)};
}

/* A package has many costly calls, which would otherwise all come at the start. */
static double head_start(const struct custom *custom, struct turn turn) {
    const double seconds_a_call = 0.04;
    return custom->request.parts.conventions.has_guessed_calls && turn.kind == SOURCE_GENERATOR &&
                   !is_small_call(turn.generator)
               ? seconds_a_call * (double)(turn.generator + 1)
               : 0;
}

size_t count_turns(const struct custom *custom) {
    return (SOURCE_GENERATOR + custom->generator_count) * TIERS;
}

void end_turn(struct custom *custom) {
    struct turns *turns = &custom->turns;
    const double now = clock_of(custom);
    const double longest =
        turn_at(turns->current).tier == TIER_SMALL ? LONGEST_SMALL_TURN : LONGEST_TURN;
    if (turns->is_under_way)
        turns->spent[turns->current] += CLAMP(now - turns->started, SHORTEST_TURN, longest);
    turns->is_under_way = false;
    turns->started = now;
}

struct turn next_turn(struct custom *custom, uint64_t number) {
    struct turns *turns = &custom->turns;
    double least = 0;
    end_turn(custom);
    for (size_t i = count_turns(custom); i-- > 0;) {
        const double share = share_of(custom, turn_at(i));
        if (share <= 0 || (number <= SMALL_OPENING && turn_at(i).tier != TIER_SMALL))
            continue;
        const double due = (turns->spent[i] + head_start(custom, turn_at(i))) / share;
        if (!turns->is_under_way || due < least) {
            least = due;
            turns->current = i;
            turns->is_under_way = true;
        }
    }
    return turns->is_under_way ? turn_at(turns->current) : (struct turn){.kind = SOURCE_KINDS};
}

struct turn tiny_turn(const struct custom *custom, struct rng *rng) {
    if (custom->generator_count > 0 && (!custom->runs_backwards || rng_one_in(rng, 4))) {
        const size_t generator = (size_t)rng_below(rng, (int)custom->generator_count);
        if (is_of_use(custom, generator) && !account_of(custom, generator)->is_heavy &&
            (!custom->request.parts.conventions.has_guessed_calls || is_small_call(generator)))
            return (struct turn){.kind = SOURCE_GENERATOR,
                                 .tier = custom->request.parts.conventions.has_guessed_calls
                                             ? TIER_MEDIUM
                                             : TIER_SMALL,
                                 .generator = generator};
    }
    return (struct turn){.kind = custom->runs_backwards ? SOURCE_VALIDATOR : SOURCE_KINDS};
}

struct case_size size_for(struct rng *rng, enum tier tier, uint64_t number) {
    const bool is_early = number <= SMALL_OPENING;
    int level = 4;
    if (tier != TIER_FULL)
        level = tier == TIER_MEDIUM ? 2 + rng_one_in(rng, 3) : !is_early && rng_one_in(rng, 6);
    const int most[] = {is_early ? 5 : TINY_SCALE, 40, 300, 5000, FULL_SCALE};
    const bool is_wide = number > 0 && (level == 4 ? !rng_one_in(rng, 4) : rng_one_in(rng, 2));
    return (struct case_size){.scale = rng_between(rng, level ? most[level] / 3 : 2, most[level]),
                              .is_wide = is_wide};
}

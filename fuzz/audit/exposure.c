/* The campaign of an audit. Its subject is the mutants that are still alive, and its feedback is
 * the path that the right solution takes, and any mutant that is exposed. */
#include "audit/hunt.h"
#include "base/terminal.h"
#include "domain/designs.h"

static const double SHARE_FOR_EXPOSING = 0.5, SHARE_FOR_LARGE_INPUTS = 0.3, TURN_SECONDS = 0.1;
enum { MEDIUM_EVERY = 8, MEDIUM_SCALE = 200, LARGE_EVERY = 32 /* where cases are counted */ };

struct survivors {
    struct subject subject;
    struct hunt *hunt;
    double started;
    /* Each worker has its own of these. */
    double exposing, on_large; /* seconds */
    bool is_paid_for;          /* the next input is a large one that has been made already */
    struct paths known, path;
};

/* Returns its number, or SIZE_MAX if there is no room. */
static size_t add_witness(struct hunt *hunt, const struct probe *probe, const struct paths *path) {
    struct fates *fates = hunt->fates;
    const size_t bytes = (hunt->check->problem->domain.bytes_used(probe->input) + 15) / 16 * 16;
    const size_t start = atomic_fetch_add(&fates->witness_bytes, bytes);
    const size_t witness = fates->witness_count++;
    if (witness >= MAX_WITNESSES || start + bytes > WITNESSES_BYTES)
        return SIZE_MAX;
    fates->starts[witness] = start;
    case_copy(hunt->check->problem, (void *)&fates->witnesses[start], probe->input);
    fates->paths[witness] = *path;
    fates->is_written[witness] = true;
    return witness;
}

/* A crash may be luck, so each exposure is seen twice. The mutants that no input has reached go
 * first, since a large input may have time for only some. Returns whether any was exposed. */
static bool expose_with(struct hunt *hunt, const struct probe *probe, const struct paths *path,
                        bool is_novel, double until) {
    struct fates *fates = hunt->fates;
    const bool has_room = fates->witness_count < MAX_WITNESSES / 2;
    size_t witness =
        is_novel && has_room && !probe->is_essential ? add_witness(hunt, probe, path) : SIZE_MAX;
    bool has_exposed = false;
    for (int of_reached = 0; of_reached < 2; of_reached++)
        for (size_t i = 0; i < hunt->count && seconds_now() < until; i++) {
            if (fates->of[i].fate != FATE_ALIVE || fates->of[i].was_reached != of_reached ||
                !is_exposing(try_mutant(hunt, i, probe)) ||
                !is_exposing(try_mutant(hunt, i, probe)))
                continue;
            if (witness == SIZE_MAX)
                witness = add_witness(hunt, probe, path);
            fates->of[i].witness = witness;
            fates->of[i].fate = FATE_EXPOSED;
            has_exposed = true;
        }
    for (size_t i = 0; i < hunt->count; i++)
        if (fates->of[i].fate == FATE_ALIVE && is_within_reach(&hunt->mutants, hunt->edits[i]))
            fates->of[i].was_reached = true;
    return has_exposed;
}

static bool has_time_for_large(const struct survivors *survivors) {
    const double head_start = 0.015;
    return survivors->on_large + head_start <
           SHARE_FOR_LARGE_INPUTS * (seconds_now() - survivors->started);
}

/* Trying every survivor costs as much as making a hundred inputs. So those that take a new path
 * always get that, and the others only while it has had less than its share of the time. */
static bool is_worth_trying(const struct survivors *survivors, bool is_large, bool is_novel) {
    if (survivors->hunt->check->plan.cases)
        return true;
    if (is_large || survivors->is_paid_for)
        return survivors->is_paid_for || has_time_for_large(survivors);
    return is_novel ||
           survivors->exposing < SHARE_FOR_EXPOSING * (seconds_now() - survivors->started);
}

static void judge(const struct subject *subject, const struct test_case *input, unsigned mode,
                  struct outcome *outcome) {
    struct survivors *survivors = (struct survivors *)subject;
    struct hunt *hunt = survivors->hunt;
    const double begun = seconds_now();
    struct probe probe;
    (void)mode;
    outcome_reset(outcome);
    const bool passes = open_probe(hunt, &probe, input);
    const bool is_large = probe.is_essential || probe.seconds >= hunt->fates->quick_seconds;
    const double longest =
        is_large ? SHARE_FOR_LARGE_INPUTS * (hunt->fuzz_until - survivors->started) / 2 : FOR_EVER;
    const double opened = seconds_now();
    read_path(&hunt->mutants, &probe, &survivors->path);
    const bool is_novel = count_new_bits(&survivors->path, &survivors->known) > 0;
    if (passes && is_worth_trying(survivors, is_large, is_novel)) {
        join_paths(&survivors->known, &survivors->path);
        outcome->coverage = survivors->path.bits;
        outcome->coverage_bytes = sizeof survivors->path.bits;
        outcome->circumstances.is_rare = expose_with(hunt, &probe, &survivors->path, is_novel,
                                                     min_double(hunt->fuzz_until, begun + longest));
    } else {
        outcome->circumstances.drop = passes ? DROP_PASSED_OVER : DROP_NO_ANSWER;
    }
    if (is_large || survivors->is_paid_for)
        survivors->on_large += seconds_now() - begun;
    else
        survivors->exposing += seconds_now() - opened;
    survivors->is_paid_for = false;
    probe_free(&probe);
}

/* The stream's inputs are mostly small, and some slips show only at a certain size. */
static enum proposal propose_larger(const struct assignment *assignment) {
    struct survivors *survivors = (struct survivors *)assignment->plan->subject;
    const struct problem *problem = survivors->subject.problem;
    struct slot *slot = assignment->worker.slot;
    struct rng rng = rng_for(~assignment->plan->stream.seed, slot->position);
    const double begun = seconds_now();
    const bool is_large = assignment->plan->cases ? slot->position % LARGE_EVERY == LARGE_EVERY - 1
                                                  : has_time_for_large(survivors);
    struct design design;
    if (!problem->domain.shaping.design || (!is_large && slot->position % MEDIUM_EVERY != 0))
        return PROPOSE_NOTHING;
    const int64_t scale =
        is_large ? FULL_SCALE : rng_between(&rng, MEDIUM_SCALE / 20, MEDIUM_SCALE);
    const bool is_made = problem->domain.shaping.design(problem, &rng, DESIGN_ANEW, scale, &design,
                                                        slot_input(slot));
    survivors->on_large += is_large ? seconds_now() - begun : 0;
    survivors->is_paid_for = is_made && is_large;
    return is_made ? PROPOSE_TO_JUDGE : PROPOSE_NOTHING;
}

struct tally expose_survivors(struct hunt *hunt) {
    const struct check *check = hunt->check;
    struct survivors survivors = {.subject = {.problem = check->problem,
                                              .name = "mutants",
                                              .judge = judge,
                                              .is_isolated = true,
                                              .is_costly = true},
                                  .hunt = hunt,
                                  .started = seconds_now()};
    struct campaign_plan plan = {.subject = &survivors.subject,
                                 .stream = check->plan.stream,
                                 .cases = check->plan.cases,
                                 .deadline = hunt->fuzz_until,
                                 .jobs = hunt->setup.jobs,
                                 .scout = &(struct scout){.propose = propose_larger}};
    plan.stream.ancestors = check->given;
    struct campaign *campaign = campaign_start(&plan);
    struct trial unused;
    while (seconds_now() < hunt->fuzz_until &&
           campaign_run(campaign, seconds_now() + TURN_SECONDS, &unused) == CAMPAIGN_TIME_UP &&
           (count_fates(hunt, FATE_ALIVE) > 0 || campaign_tally(campaign).compared == 0))
        show_fates(hunt);
    campaign_wind_down(campaign);
    campaign_run(campaign, hunt->deadline, &unused);
    return campaign_finish(campaign);
}

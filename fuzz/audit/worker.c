/* Settles the fates of some mutants. Most are killed by the quickest tests. Those that are not get
 * new inputs first, since only one that is exposed is worth the slow tests. */
#include <glib.h>
#include <stdatomic.h>

#include "audit/hunt.h"
#include "domain/designs.h"

/* The first tests take this long together, and the next no more than this each, beside what any
 * run costs. The others are run on a true build of the mutant. */
static const double FIRST_SECONDS = 0.015, QUICK_SECONDS = 0.02;
static const double SHARE_FOR_EXPOSING = 0.5, SHARE_FOR_LARGE_INPUTS = 0.3;
enum {
    SMALL_BYTES = 1 << 17,
    PATIENCE = 4,
    MEDIUM_ONE_IN = 6,
    MUTANT_ONE_IN = 2,
    TEST_ONE_IN = 4,
    MEDIUM_SCALE = 200
};

#define FOR_OWN(index, hunt, wanted)                                                               \
    for (size_t index = (size_t)(hunt)->job; (index) < (hunt)->count;                              \
         (index) += (size_t)(hunt)->setup.jobs)                                                    \
        if ((hunt)->fates->of[index].fate == (wanted))

bool open_probe(struct hunt *hunt, struct probe *probe, const struct test_case *input) {
    const struct problem *problem = hunt->check->problem;
    struct error ignored;
    *probe = (struct probe){.input = case_clone(problem, input),
                            .text = case_text(problem, input),
                            .is_essential = problem->domain.bytes_used(input) > SMALL_BYTES};
    const bool passes =
        case_answer(problem, input, EFFORT_HURRIED, &probe->expected, &ignored) == REPLY_YES &&
        run_original(&hunt->mutants, probe) && probe->passes;
    probe->right_steps = probe->steps;
    return passes;
}

enum reaction try_mutant(struct hunt *hunt, size_t index, const struct probe *probe) {
    const struct edit *edit = hunt->edits[index];
    if (!is_within_reach(&hunt->mutants, edit) ||
        !select_mutant(&hunt->mutants, &(struct combination){.edits = {edit}, .count = 1}))
        return REACTION_PASSES;
    return run_mutant(&hunt->mutants, probe, PATIENCE);
}

/* Runs the tests from `next` on, while they are quick enough. Returns the first that it has not. */
static size_t run_quick_tests(struct hunt *hunt, enum fate fate, size_t next, double in_all,
                              double until) {
    const struct case_list *tests = &hunt->check->given;
    for (bool is_quick = true; is_quick && next < tests->count && in_all > 0; next += is_quick) {
        struct probe probe;
        is_quick = open_probe(hunt, &probe, tests->items[next]);
        if (next == 0)
            hunt->quick_seconds = QUICK_SECONDS + 2 * probe.seconds;
        is_quick &= probe.seconds < hunt->quick_seconds;
        in_all -= probe.seconds;
        FOR_OWN(i, hunt, fate) {
            if (!(is_quick &= seconds_now() < until) || hunt->fates->of[i].test != next)
                continue;
            if (try_mutant(hunt, i, &probe) == REACTION_PASSES)
                hunt->fates->of[i].test++;
            else
                hunt->fates->of[i].fate = FATE_KILLED;
        }
        probe_free(&probe);
    }
    return next;
}

static bool mutate_a_parent(const struct hunt *hunt, struct rng *rng, struct test_case *input) {
    const struct problem *problem = hunt->check->problem;
    const struct case_list *tests = &hunt->check->given;
    const int witnesses = (int)min_size(hunt->fates->witness_count, MAX_WITNESSES);
    const int pick = rng_between(rng, rng_below(rng, witnesses + 1), witnesses);
    const struct test_case *parent =
        pick < witnesses && hunt->fates->is_written[pick] && !rng_one_in(rng, TEST_ONE_IN)
            ? witness_at(hunt->fates, (size_t)pick)
            : tests->items[rng_below(rng, rng_between(rng, 1, (int)tests->count))];
    bool has_changed = false;
    if (problem->domain.bytes_used(parent) > SMALL_BYTES)
        return false;
    case_copy(problem, input, parent);
    for (int changes = rng_between(rng, 1, 3); changes > 0; changes--)
        has_changed |= problem->domain.mutate(problem, rng, input, false);
    return has_changed;
}

static bool make_input(const struct hunt *hunt, struct rng *rng, struct test_case *input) {
    const struct problem *problem = hunt->check->problem;
    struct design design;
    struct error ignored;
    return (rng_one_in(rng, MUTANT_ONE_IN) && mutate_a_parent(hunt, rng, input)) ||
           (problem->domain.shaping.design && rng_one_in(rng, MEDIUM_ONE_IN) &&
            problem->domain.shaping.design(problem, rng, DESIGN_ANEW,
                                           rng_between(rng, MEDIUM_SCALE / 20, MEDIUM_SCALE),
                                           &design, input)) ||
           problem->domain.generate(problem, rng, rng_one_in(rng, 3) ? 0 : ANY_SHORT_CASE, input,
                                    &ignored) == REPLY_YES ||
           mutate_a_parent(hunt, rng, input);
}

/* Numbers past the opening ask for every size, and of generators too. */
static bool make_large_input(const struct hunt *hunt, struct rng *rng, struct test_case *input) {
    enum { PAST_THE_OPENING = 1000 };
    const struct problem *problem = hunt->check->problem;
    struct design design;
    struct error ignored;
    return (problem->domain.shaping.design && !rng_one_in(rng, 3) &&
            problem->domain.shaping.design(problem, rng, DESIGN_ANEW, FULL_SCALE, &design,
                                           input)) ||
           problem->domain.generate(problem, rng, PAST_THE_OPENING + problem->domain.fixed_cases,
                                    input, &ignored) == REPLY_YES;
}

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
 * first, since a large input may have time for only some. Returns how many are still alive. */
static size_t expose_with(struct hunt *hunt, const struct probe *probe, const struct paths *path,
                          bool is_novel, double until) {
    const bool has_room = hunt->fates->witness_count < MAX_WITNESSES / 2;
    size_t witness =
        is_novel && has_room && !probe->is_essential ? add_witness(hunt, probe, path) : SIZE_MAX;
    size_t alive = 0;
    for (int of_reached = 0; of_reached < 2; of_reached++) {
        FOR_OWN(i, hunt, FATE_ALIVE) {
            if (hunt->fates->of[i].was_reached != of_reached || seconds_now() > until ||
                !is_exposing(try_mutant(hunt, i, probe)) ||
                !is_exposing(try_mutant(hunt, i, probe)))
                continue;
            if (witness == SIZE_MAX)
                witness = add_witness(hunt, probe, path);
            hunt->fates->of[i].witness = witness;
            hunt->fates->of[i].fate = FATE_EXPOSED;
        }
    }
    FOR_OWN(i, hunt, FATE_ALIVE) {
        hunt->fates->of[i].was_reached |= is_within_reach(&hunt->mutants, hunt->edits[i]);
        alive++;
    }
    return alive;
}

/* Trying every survivor costs as much as making a hundred inputs. So those that take a new path
 * always get that, and the others only while it has had less than its share of the time. */
static void fuzz_survivors(struct hunt *hunt) {
    const struct problem *problem = hunt->check->problem;
    const double started = seconds_now();
    g_autofree struct test_case *input = case_new(problem);
    struct rng rng = rng_for(hunt->check->plan.stream.seed, (uint64_t)hunt->job);
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    struct paths known = {0};
    struct paths path;
    double exposing = 0;
    double on_large = 0;
    for (size_t alive = 1; alive > 0 && seconds_now() < hunt->fuzz_until;) {
        const double begun = seconds_now();
        const bool is_large = on_large < SHARE_FOR_LARGE_INPUTS * (begun - started) - FIRST_SECONDS;
        const double until =
            is_large ? min_double(hunt->fuzz_until,
                                  begun + SHARE_FOR_LARGE_INPUTS * (hunt->fuzz_until - started) / 2)
                     : hunt->fuzz_until;
        struct probe probe = {0};
        const bool is_made = (is_large ? make_large_input : make_input)(hunt, &rng, input);
        hunt->fates->inputs += is_made;
        if (is_made && open_probe(hunt, &probe, input) &&
            (is_large || probe.seconds < hunt->quick_seconds)) {
            const double now = seconds_now();
            read_path(&hunt->mutants, &probe, &path);
            const bool is_novel = count_new_bits(&path, &known) > 0;
            join_paths(&known, &path);
            if (is_novel || is_large || exposing < SHARE_FOR_EXPOSING * (now - started)) {
                alive = expose_with(hunt, &probe, &path, is_novel, until);
                hunt->fates->searchers += g_hash_table_size(tried) == 0;
                hunt->fates->compared +=
                    g_hash_table_add(tried, GSIZE_TO_POINTER(case_identity(problem, input)));
            }
            exposing += is_large ? 0 : seconds_now() - now;
        }
        probe_free(&probe);
        on_large += is_large ? seconds_now() - begun : 0;
    }
}

/* The test that killed the last mutant is likely to kill the next. */
static void settle_by_building(struct hunt *hunt, size_t index, size_t *killer) {
    const struct solution *original = hunt->setup.solution;
    const struct case_list *tests = &hunt->check->given;
    const size_t first = hunt->fates->of[index].test;
    g_autofree char *text = edited_text(
        hunt->mutants.outline, &(struct combination){.edits = {hunt->edits[index]}, .count = 1});
    struct program_request request = edited_request(&original->program, text, hunt->deadline);
    struct solution built = {0};
    struct outcome outcome = {0};
    struct error ignored;
    request.sanitizing = UNSANITIZED;
    const bool is_built = solution_open_edited(&built, original, &request, &ignored);
    size_t test = *killer;
    for (size_t next = first; is_built && seconds_now() < hunt->deadline; test = next++) {
        if (test >= first && test < tests->count)
            built.subject.judge(&built.subject, tests->items[test], 0, &outcome);
        if (outcome.verdict || next == tests->count)
            break;
    }
    if (seconds_now() < hunt->deadline && outcome.verdict != VERDICT_UNJUDGED) {
        hunt->fates->of[index].fate = !is_built         ? FATE_UNBUILT
                                      : outcome.verdict ? FATE_KILLED
                                                        : FATE_HOLE;
        hunt->fates->of[index].test = test;
        *killer = outcome.verdict ? test : *killer;
    }
    program_close(&built.program);
}

void hunt_as_worker(void *context) {
    struct hunt *hunt = context;
    const struct problem *problem = hunt->check->problem;
    size_t killer = SIZE_MAX;
    if (problem->files.set_deadline)
        problem->files.set_deadline(hunt->fuzz_until);
    const size_t next = run_quick_tests(hunt, FATE_ALIVE, 0, FIRST_SECONDS, hunt->fuzz_until);
    fuzz_survivors(hunt);
    if (problem->files.set_deadline)
        problem->files.set_deadline(hunt->deadline);
    run_quick_tests(hunt, FATE_EXPOSED, next, FOR_EVER, hunt->deadline);
    FOR_OWN(i, hunt, FATE_EXPOSED) {
        if (hunt->fates->of[i].test == hunt->check->given.count)
            hunt->fates->of[i].fate = FATE_HOLE;
        else if (seconds_now() < hunt->deadline)
            settle_by_building(hunt, i, &killer);
    }
}

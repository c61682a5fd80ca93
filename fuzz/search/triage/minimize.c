#include "search/triage/minimize.h"

#include <glib.h>
#include <stdlib.h>

#include "base/process.h"
#include "base/watchdog.h"
#include "search/executor.h"

enum {
    MAX_REPEATS = 32,
    MEMORY_SLOTS = 1 << 16,
    SCREENINGS_A_RUN = 40,
    PROPOSAL_MS = 2000,
    SHORT_TEXT = 500
};

/* For the candidate that is under way when time runs out. */
static const double GRACE_SECONDS = 0.3;

/* What outlives a search that dies. `best` has two places so that one is always whole. */
struct progress {
    struct trial best[2]; /* with inputs in shared memory too */
    _Atomic int current;
    struct evidence evidence;
    long runs;
    unsigned gains[]; /* of each pass */
};

struct search {
    const struct minimize_plan *plan;
    const struct problem *problem;
    struct progress *progress;
    bool is_cautious; /* judges in a worker, and leaves the core out of its proposals */
    bool needs_fresh_processes;
    struct executor executor;
    struct rng rng;
    double deadline;
    feature_set required;     /* of a candidate, before the subject sees it */
    struct test_case *walker; /* fails too, and is the size of the best */
    struct test_case *candidate;
    uint64_t tried[MEMORY_SLOTS];
};

enum attempt { DISCARDED, PASSED, FAILED };

static const struct test_case *best(const struct search *search) {
    return search->progress->best[search->progress->current].input;
}

static bool has_time(const struct search *search) {
    return seconds_now() < search->deadline && !was_interrupted();
}

static int compare_sizes(struct size a, struct size b) {
    return a.major != b.major ? a.major - b.major : a.minor - b.minor;
}

static bool judge(struct search *search, const struct test_case *input, struct outcome *outcome) {
    const struct minimize_plan *plan = search->plan;
    search->progress->runs++;
    if (search->needs_fresh_processes)
        executor_close(&search->executor);
    if (search->is_cautious)
        return execute(&search->executor, input, plan->mode | MODE_RECORD, outcome);
    watchdog_allow(1000 * PROPOSAL_MS);
    plan->subject->judge(plan->subject, input, plan->mode | MODE_RECORD, outcome);
    watchdog_allow(PROPOSAL_MS);
    return true;
}

/* Takes a valid candidate. A failing one becomes the walker, and the best too if it is simpler. */
static enum attempt attempt(struct search *search, const struct test_case *candidate) {
    const struct problem *problem = search->problem;
    struct progress *progress = search->progress;
    const uint64_t hash = case_hash(problem, candidate);
    watchdog_allow(PROPOSAL_MS);
    if (search->tried[hash % MEMORY_SLOTS] == hash)
        return DISCARDED;
    const bool screens = search->plan->subject->is_costly;
    const feature_set seen = screens ? case_observe(problem, candidate, 0).seen : 0;
    if (search->required & ~seen)
        return DISCARDED;
    search->tried[hash % MEMORY_SLOTS] = hash;

    struct trial *spare = &progress->best[!progress->current];
    case_copy(problem, spare->input, candidate);
    if (!judge(search, spare->input, &spare->outcome))
        return DISCARDED;
    const bool fails = same_failure(&spare->outcome, &progress->best[progress->current].outcome);
    if (screens && (fails || spare->outcome.verdict == VERDICT_PASSED))
        evidence_add(&progress->evidence, seen, fails);
    if (!fails)
        return PASSED;
    search->required &= seen;
    const bool is_simpler = problem->domain.shrinker.compare(spare->input, best(search)) < 0;
    if (!is_simpler &&
        case_hash(problem, spare->input) != hash) /* its run drew again what was cut */
        return PASSED;
    case_copy(problem, search->walker, spare->input);
    if (is_simpler)
        progress->current = !progress->current;
    return FAILED;
}

/* Tries a candidate that must be simpler, as it is and with the best one's timing. */
static enum attempt attempt_simpler(struct search *search, struct test_case *candidate) {
    const struct problem *problem = search->problem;
    const struct shrinker *shrinker = &problem->domain.shrinker;
    if (problem->domain.shrinker.compare(candidate, best(search)) >= 0)
        return DISCARDED;
    enum attempt result = attempt(search, candidate);
    if (result == FAILED || search->is_cautious || !shrinker->realign ||
        !shrinker->realign(best(search), candidate) ||
        problem->domain.shrinker.compare(candidate, best(search)) >= 0)
        return result;
    return attempt(search, candidate);
}

static bool may_use(const struct search *search, const struct shrink_pass *pass) {
    return !pass->uses_core || !search->is_cautious;
}

static bool run_pass(struct search *search, const struct shrink_pass *pass) {
    const struct problem *problem = search->problem;
    bool gained = false;
    for (int index = 0, repeats = 0; has_time(search);) {
        case_copy(search->problem, search->candidate, best(search));
        if (!pass->apply(search->candidate, index))
            break;
        watchdog_allow(PROPOSAL_MS);
        const bool gains = problem->domain.shrinker.complete(problem, search->candidate) &&
                           attempt_simpler(search, search->candidate) == FAILED;
        gained |= gains;
        /* A small step may gain for ever, where another pass would leap. */
        repeats = gains ? (repeats + 1) % MAX_REPEATS : 0;
        index += repeats == 0;
    }
    search->progress->gains[pass - problem->domain.shrinker.passes] += gained;
    return gained;
}

static void descend(struct search *search, int suspects, bool tidies) {
    const struct problem *problem = search->problem;
    for (bool gained = true; gained;) {
        gained = false;
        for (const struct shrink_pass *pass = problem->domain.shrinker.passes;
             pass < problem->domain.shrinker.passes + problem->domain.shrinker.pass_count; pass++) {
            search->required = evidence_suspects(&search->progress->evidence, suspects);
            if (may_use(search, pass) && (tidies || !pass->is_cosmetic))
                gained |= run_pass(search, pass);
        }
    }
}

static void try_known_cases(struct search *search) {
    const struct case_list *known = &search->plan->known;
    search->required = evidence_suspects(&search->progress->evidence, 1);
    for (size_t i = 0; i < known->count && has_time(search); i++)
        if (search->problem->domain.shrinker.compare(known->items[i], best(search)) < 0)
            attempt(search, known->items[i]);
}

static bool make_afresh(struct search *search, struct test_case *candidate) {
    const struct problem *problem = search->problem;
    const struct shrinker *shrinker = &problem->domain.shrinker;
    struct error ignored;
    if (shrinker->propose)
        return shrinker->propose(problem, &search->rng, shrinker->size_of(best(search)), candidate);
    return problem->domain.generate &&
           problem->domain.generate(problem, &search->rng, 0, candidate, &ignored) == REPLY_YES;
}

/* A cut from the walker, and a few random changes that may bring the failure back. */
static bool make_joint_move(struct search *search, struct test_case *candidate) {
    const struct problem *problem = search->problem;
    struct rng *rng = &search->rng;
    const struct shrink_pass *pass =
        &problem->domain.shrinker.passes[rng_below(rng, (int)problem->domain.shrinker.pass_count)];
    case_copy(problem, candidate, search->walker);
    if (pass->is_cosmetic || !may_use(search, pass) ||
        !pass->apply(candidate, rng_below(rng, 2 << rng_below(rng, 7))) ||
        !problem->domain.shrinker.complete(problem, candidate))
        return false;
    for (int changes = rng_below(rng, 4); changes > 0; changes--)
        if (!problem->domain.mutate(problem, rng, candidate, false))
            return false;
    return true;
}

static enum attempt explore_once(struct search *search) {
    const int choice = rng_below(&search->rng, 16);
    if (choice == 0) {
        case_copy(search->problem, search->candidate, search->walker);
        return search->problem->domain.mutate(search->problem, &search->rng, search->candidate,
                                              false)
                   ? attempt(search, search->candidate)
                   : DISCARDED;
    }
    const bool made = choice < 10 && !search->is_cautious
                          ? make_afresh(search, search->candidate)
                          : make_joint_move(search, search->candidate);
    return made ? attempt_simpler(search, search->candidate) : DISCARDED;
}

static void explore(struct search *search) {
    const struct problem *problem = search->problem;
    struct size size = problem->domain.shrinker.size_of(best(search));
    int discards = 0;
    for (long idle = 0; idle < search->plan->patience && has_time(search) &&
                        compare_sizes(size, problem->domain.shrinker.smallest) > 0;
         idle++) {
        /* Vary how strict the screen is, since the suspects may be innocent. */
        if (explore_once(search) != DISCARDED || ++discards == SCREENINGS_A_RUN) {
            search->required =
                evidence_suspects(&search->progress->evidence, rng_below(&search->rng, 4));
            discards = 0;
        }
        if (compare_sizes(problem->domain.shrinker.size_of(best(search)), size) < 0) {
            descend(search, 0, false);
            size = problem->domain.shrinker.size_of(best(search));
            idle = 0;
        }
    }
}

/* A large failing case often shrinks badly although small ones fail too. */
static void try_short_cases(struct search *search) {
    enum { TRIES = 2000, SHORT_ENOUGH = 14 };
    const struct problem *problem = search->problem;
    struct error ignored;
    for (int i = 0; i < TRIES && problem->domain.generate && has_time(search) &&
                    problem->domain.shrinker.size_of(best(search)).major > SHORT_ENOUGH;
         i++)
        if (problem->domain.generate(problem, &search->rng, ANY_SHORT_CASE, search->candidate,
                                     &ignored) == REPLY_YES)
            attempt_simpler(search, search->candidate);
}

static void run_search(void *context) {
    struct search *search = context;
    const double deadline = search->deadline;
    case_copy(search->problem, search->walker, best(search));
    if (search->plan->only_descends || search->needs_fresh_processes) {
        descend(search, 0, true);
        return;
    }
    try_known_cases(search);
    if (!search->problem->domain.shrinker.propose) {
        const double quarter = (deadline - seconds_now()) / 4;
        search->deadline = seconds_now() + quarter;
        descend(search, 0, false);
        search->deadline = seconds_now() + 1.5 * quarter;
        try_short_cases(search);
        search->deadline = deadline;
    }
    descend(search, 1, false);
    descend(search, 0, false);
    search->deadline -= (deadline - seconds_now()) / 6; /* keep some time for tidying */
    explore(search);
    const bool is_short =
        search->problem->domain.shrinker.size_of(best(search)).major <= SHORT_TEXT;
    search->deadline = deadline + (is_short ? search->plan->overtime : 0);
    descend(search, 0, true);
}

/* The quick way. Returns false if the subject or the core took the search down with it. */
static bool search_in_worker(struct search *search) {
    struct worker worker;
    struct outcome death = {0};
    worker_start(&worker, run_search, search);
    enum worker_event event =
        worker_wait(&worker, search->deadline + search->plan->overtime + GRACE_SECONDS, &death);
    worker_stop(&worker);
    return event != WORKER_DIED;
}

long minimize(const struct minimize_plan *plan, struct trial *failure) {
    const struct problem *problem = plan->subject->problem;
    const size_t progress_bytes =
        sizeof(struct progress) + problem->domain.shrinker.pass_count * sizeof(unsigned);
    struct progress *progress = allocate_shared(progress_bytes);
    for (int i = 0; i < 2; i++)
        progress->best[i] = (struct trial){.input = allocate_shared(problem->domain.max_case_bytes),
                                           .outcome = failure->outcome};
    case_copy(problem, progress->best[0].input, failure->input);
    if (plan->evidence)
        progress->evidence = *plan->evidence;

    g_autofree struct search *search = allocate(sizeof *search);
    search->plan = plan;
    search->problem = problem;
    search->walker = case_new(problem);
    search->candidate = case_new(problem);
    search->progress = progress;
    search->executor.subject = plan->subject;
    search->rng = rng_for(case_hash(search->problem, failure->input), 0);
    search->deadline = seconds_now() + plan->seconds;

    const enum verdict verdict = failure->outcome.verdict;
    const bool is_fatal = !plan->subject->is_isolated && !failure->outcome.fault.needs_sanitizers &&
                          (verdict == VERDICT_CRASH || is_overrun(&failure->outcome));
    search->needs_fresh_processes = case_is_history(problem, failure->input);
    if (is_fatal || search->needs_fresh_processes || !search_in_worker(search)) {
        search->is_cautious = true;
        run_search(search);
        executor_close(&search->executor);
    }

    const long runs = progress->runs;
    case_copy(problem, failure->input, best(search));
    failure->outcome = progress->best[progress->current].outcome;
    if (plan->evidence)
        *plan->evidence = progress->evidence;
    for (size_t i = 0; plan->gains && i < problem->domain.shrinker.pass_count; i++)
        plan->gains[i] += progress->gains[i];
    for (int i = 0; i < 2; i++)
        free_shared(progress->best[i].input, problem->domain.max_case_bytes);
    free(search->walker);
    free(search->candidate);
    free_shared(progress, progress_bytes);
    return runs;
}

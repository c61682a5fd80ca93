#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/watchdog.h"
#include "domain/target/target.h"
#include "judge/leaks.h"
#include "judge/revisions.h"
#include "judge/targets.h"
#include "judge/watch.h"
#include "run/surroundings.h"

enum { HURRIED_TARGET_MS = 100, INITIALIZING_SECONDS = 300, MAX_COMPARISONS = 4096 };

enum {
    /* It always has ASan and UBSan, and asking MemorySanitizer takes as long as fifty cases. */
    SANITIZE_EVERY = 4096,
    /* Code with few branches has few novel cases, and those may be of one byte over and over. */
    OPENING_PARENTS = 16,
    /* Each takes as long as ten thousand cases, which a count of cases does not allow for. */
    MAX_DEATHS = 20
};

static struct targets_setup setup = {.time_limit = USUAL_TARGET_SECONDS,
                                     .memory_bytes = (long)USUAL_TARGET_MB << 20};
static struct comparison_made *comparisons; /* which workers share */
static size_t largest_allocation;

void set_up_targets(struct targets_setup chosen) {
    setup = chosen;
    set_up_revisions();
    comparisons = allocate_shared((MAX_COMPARISONS + 1) * sizeof *comparisons);
}

const struct comparison_made *comparisons_made(void) {
    static const struct comparison_made none;
    return comparisons ? comparisons : &none;
}

static void note_comparisons(const struct target_result *result, struct outcome *outcome) {
    for (const struct comparison_made *made = result->reached;
         made < result->reached + result->reached_count; made++) {
        size_t i = 0;
        add_watched(outcome, made->text);
        while (comparisons && comparisons[i].text && comparisons[i].text != made->text)
            i++;
        if (comparisons && i < MAX_COMPARISONS)
            comparisons[i] = *made;
    }
}

static enum drop drop_in(const struct target_result *result) {
    switch (result->ending) {
    case CASE_ASSUMED_AWAY:
        return DROP_ASSUMED_AWAY;
    case CASE_LACKS_VALUE:
        return DROP_EMPTY_RANGE;
    case CASE_TOO_LARGE:
        return DROP_TOO_LARGE;
    case CASE_FAULTS:
        return DROP_OLD_FAILS;
    case CASE_MENDED:
        return DROP_MENDED;
    case CASE_TOO_LONG:
        return DROP_TOO_LONG;
    case CASE_UNSTEADY:
        return DROP_UNSTEADY;
    default:
        return result->reached_count > 0 ? DROP_NONE : DROP_NO_COMPARISON;
    }
}

void take_target_result(const struct target_result *result, struct outcome *outcome) {
    struct fault *fault = &outcome->fault;
    if (result->ending == CASE_REFUSED) {
        outcome->verdict = VERDICT_UNJUDGED;
    } else if (result->ending == CASE_OVERRUNS || result->ending == CASE_CLOBBERS) {
        outcome->verdict = VERDICT_CRASH;
        SET_TEXT(fault->site, result->ending == CASE_OVERRUNS ? STRAY_WRITE : CLOBBERING);
    } else if (result->ending == CASE_DIFFERS) {
        outcome->verdict = VERDICT_WRONG_ANSWER;
        outcome->answers.has_expected = true;
        fault->line = result->line;
        SET_TEXT(outcome->answers.expected, "%s", result->plain);
        SET_TEXT(outcome->answers.actual, "%s", result->fast);
        SET_TEXT(fault->site, "%s", result->text);
        if (result->line > 0)
            SET_TEXT(fault->detail, "%s:%d: %s", result->file, result->line, result->text);
        else
            SET_TEXT(fault->detail, "The revisions differ in %s%s.",
                     *result->text == '@' ? "what they print to " : "",
                     result->text + (*result->text == '@'));
    }
    if (outcome->verdict)
        add_detail(outcome, result->detail);
}

/* As under libFuzzer, it need not even be used. */
static void limit_allocation(size_t size) {
    if (size <= largest_allocation)
        return;
    dprintf(STDERR_FILENO, ALLOCATION_MARK "%zu bytes at once.\n", size);
    _exit(EXIT_OUT_OF_MEMORY);
}

struct case_to_run {
    const struct target *target;
    const struct drawn_case *given;
    struct drawn_case *made;
    int milliseconds;
    struct target_result result;
    struct outcome *outcome;
};

static void run_case(void *context) {
    struct case_to_run *run = context;
    if (sf_host.counters)
        memset(sf_host.counters, 0, sf_host.counter_count);
    sf_host.note_allocation = run->target->file ? NULL : limit_allocation;
    watchdog_allow(run->milliseconds);
    run_on_revisions(run->target, run->given, run->made, &run->result, run->outcome);
    watchdog_allow(INT_MAX);
    sf_host.note_allocation = NULL;
}

/* A case that ends early leaves what it has allocated, which is no fault of the code. */
static void check_for_leaks(const struct case_to_run *run, unsigned mode, struct outcome *outcome) {
    static uint64_t record[DRAWN_BYTES / 8];
    if (!has_kept_memory() || run->result.ending != CASE_PASSED || has_earlier_runs(run->made) ||
        sf_host.overlooks_leaks || (mode & MODE_OVERLOOK_LEAKS))
        return;
    struct case_to_run again = {.target = run->target,
                                .given = run->made,
                                .made = (void *)record,
                                .milliseconds = run->milliseconds,
                                .outcome = outcome};
    if (!look_for_leaks(run_case, &again, mode & MODE_THOROUGH))
        make_unjudged(outcome, "a case seems to leak, but LeakSanitizer cannot run here, as where "
                               "ptrace is denied. -fno-sanitize=leak does without it");
}

static void prepare_process(const struct subject *subject, unsigned mode, struct outcome *outcome) {
    enter_users_code();
    if (sf_host.initialize) {
        const double started = seconds_now();
        watchdog_allow(1000 * INITIALIZING_SECONDS);
        sf_host.initialize();
        outcome->circumstances.setup_seconds = seconds_now() - started;
    }
    watchdog_watch(subject->memory_bytes);
    largest_allocation = (size_t)subject->memory_bytes;
    sf_host.overlooks_undefined = mode & MODE_OVERLOOK_UNDEFINED;
    sf_host.overlooks_reads = mode & MODE_OVERLOOK_READS;
}

/* Two revisions that both print nothing agree too, if other cases show that they can print. */
static void note_agreement(const struct target *target, unsigned mode,
                           struct circumstances *circumstances) {
    if (circumstances->drop == DROP_NO_COMPARISON)
        circumstances->drop = DROP_BLANK;
    if (!(mode & MODE_HINT) &&
        (!lacks_answer(circumstances->drop) || circumstances->drop == DROP_MENDED))
        circumstances->is_rare = count_watched_lines((size_t)(target - sf_host.targets));
}

static void judge(const struct subject *subject, const struct test_case *input, unsigned mode,
                  struct outcome *outcome) {
    static uint64_t spare[DRAWN_BYTES / 8];
    static struct hint logged[HINT_SLOTS];
    static struct case_to_run run;
    const int allowed = (int)min_double(1000 * subject->time_limit, INT_MAX);
    run.target = target_of(subject->problem);
    run.outcome = outcome;
    run.milliseconds = mode & MODE_HURRY ? min_int(allowed, HURRIED_TARGET_MS) : allowed;
    outcome_reset(outcome);
    prepare_process(subject, mode, outcome);
    if (has_own_mutator(subject->problem) && (mode & MODE_RECORD) && is_plan(input)) {
        watchdog_allow(allowed);
        apply_own_mutator((void *)input);
    }
    run.given = mode & MODE_RECORD ? memcpy(spare, input, drawn_bytes(input)) : (const void *)input;
    run.made = mode & MODE_RECORD ? (void *)input : spare;
    sf_host.hints = mode & MODE_HINT ? memset(logged, 0, sizeof logged) : NULL;
    count_allocations();
    run_case(&run);
    sf_host.hints = NULL;
    check_for_leaks(&run, mode, outcome);
    leave_users_code();
    run.made->has_mutator = has_own_mutator(subject->problem);
    if (mode & MODE_HINT)
        take_hints(run.made, logged, HINT_SLOTS);
    if (mode & MODE_THOROUGH) {
        watchdog_check_memory();
        note_comparisons(&run.result, outcome);
    }
    take_target_result(&run.result, outcome);
    outcome->circumstances.drop = drop_in(&run.result);
    if (run.target->old_body && !outcome->verdict)
        note_agreement(run.target, mode, &outcome->circumstances);
    outcome->circumstances.has_worn_process |= watchdog_is_worn();
    outcome->coverage = sf_host.counters;
    outcome->coverage_bytes = sf_host.counter_count;
    if (outcome->verdict == VERDICT_WRONG_ANSWER)
        path_from_counts(&outcome->fault.path, sf_host.counters, sf_host.counter_count);
    if (!outcome->verdict && (mode & MODE_SANITIZE) && subject->sanitize)
        subject->sanitize(subject->problem, (void *)run.made, mode, outcome);
}

struct subject target_subject(const struct problem *problem) {
    const char *file = problem->context ? target_of(problem)->file : NULL;
    return (struct subject){.problem = problem,
                            .name = TARGET_SUBJECT,
                            .judge = judge,
                            .recall = comparisons ? recall_old_values : NULL,
                            .sanitize_every.at_first = SANITIZE_EVERY,
                            .opening_parents = OPENING_PARENTS,
                            .parent_mode = MODE_HINT,
                            .learns_only_passes = true,
                            .max_deaths = MAX_DEATHS,
                            .time_limit = setup.time_limit,
                            .setup_limit = sf_host.initialize ? INITIALIZING_SECONDS : 0,
                            .memory_bytes = setup.memory_bytes,
                            .source = file ? file : setup.first_source,
                            .flags = setup.flags,
                            .widen_path = setup.widen_path,
                            .add_invocation = setup.add_invocation};
}

#include <limits.h>
#include <string.h>

#include "base/watchdog.h"
#include "domain/target/target.h"
#include "judge/targets.h"

enum { TARGET_MS = 5000, HURRIED_TARGET_MS = 100 };

enum {
    /* It always has ASan and UBSan, and asking MemorySanitizer takes as long as fifty cases. */
    SANITIZE_EVERY = 4096,
    /* Code with few branches has few novel cases, and those may be of one byte over and over. */
    OPENING_PARENTS = 16,
    /* Each takes as long as ten thousand cases, which a count of cases does not allow for. */
    MAX_DEATHS = 20
};

static const char *first_source;
static char *const *build_flags;

void note_targets_build(const char *source, char *const *flags) {
    first_source = source;
    build_flags = flags;
}

static enum drop drop_in(const struct target_result *result) {
    switch (result->ending) {
    case CASE_ASSUMED_AWAY:
        return DROP_ASSUMED_AWAY;
    case CASE_LACKS_VALUE:
        return DROP_EMPTY_RANGE;
    case CASE_TOO_LARGE:
        return DROP_TOO_LARGE;
    default:
        return result->reached_count > 0 ? DROP_NONE : DROP_NO_COMPARISON;
    }
}

void take_target_result(const struct target_result *result, struct outcome *outcome) {
    struct fault *fault = &outcome->fault;
    if (result->ending == CASE_REFUSED) {
        outcome->verdict = VERDICT_UNJUDGED;
    } else if (result->ending == CASE_OVERRUNS) {
        outcome->verdict = VERDICT_CRASH;
        SET_TEXT(fault->site, "a write outside a buffer");
    } else if (result->ending == CASE_DIFFERS) {
        outcome->verdict = VERDICT_WRONG_ANSWER;
        outcome->answers.has_expected = true;
        fault->line = result->line;
        SET_TEXT(outcome->answers.expected, "%s", result->plain);
        SET_TEXT(outcome->answers.actual, "%s", result->fast);
        SET_TEXT(fault->site, "%s", result->text);
        SET_TEXT(fault->detail, "%s:%d: %s", result->file, result->line, result->text);
    }
    if (outcome->verdict)
        add_detail(outcome, result->detail);
}

static void judge(const struct subject *subject, const struct test_case *input, unsigned mode,
                  struct outcome *outcome) {
    static uint64_t spare[DRAWN_BYTES / 8];
    static struct hint logged[HINT_SLOTS];
    const struct drawn_case *given =
        mode & MODE_RECORD ? memcpy(spare, input, drawn_bytes(input)) : (const void *)input;
    struct drawn_case *made = mode & MODE_RECORD ? (void *)input : spare;
    struct target_result result;
    outcome_reset(outcome);
    memset(sf_host.counters, 0, sf_host.counter_count);
    sf_host.hints = mode & MODE_HINT ? memset(logged, 0, sizeof logged) : NULL;
    watchdog_allow(mode & MODE_HURRY ? HURRIED_TARGET_MS : TARGET_MS);
    run_target(target_of(subject->problem)->body, given, made, &result);
    watchdog_allow(INT_MAX);
    sf_host.hints = NULL;
    if (mode & MODE_HINT)
        take_hints(made, logged, HINT_SLOTS);
    take_target_result(&result, outcome);
    outcome->circumstances.drop = drop_in(&result);
    for (size_t i = 0; (mode & MODE_THOROUGH) && i < result.reached_count; i++)
        add_watched(outcome, result.reached[i]);
    outcome->coverage = sf_host.counters;
    outcome->coverage_bytes = sf_host.counter_count;
    if (!outcome->verdict && (mode & MODE_SANITIZE) && subject->sanitize)
        subject->sanitize(subject->problem, (void *)made, mode, outcome);
}

struct subject target_subject(const struct problem *problem) {
    const char *file = problem->context ? target_of(problem)->file : NULL;
    return (struct subject){.problem = problem,
                            .name = TARGET_SUBJECT,
                            .judge = judge,
                            .sanitize_every.at_first = SANITIZE_EVERY,
                            .opening_parents = OPENING_PARENTS,
                            .parent_mode = MODE_HINT,
                            .learns_only_passes = true,
                            .max_deaths = MAX_DEATHS,
                            .source = file ? file : first_source,
                            .flags = build_flags};
}

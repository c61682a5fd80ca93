#include "search/triage/triage.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/process.h"
#include "search/executor.h"

enum {
    CONFIRM = MODE_FRESH | MODE_THOROUGH,
    /* Candidates to explore. With features most are screened out, and never reach a program. */
    PATIENCE_OF_COSTLY = 150000,
    PATIENCE_OF_SOLVER = 20000,
    PATIENCE_OF_FATAL = 3000, /* each of those failures costs a process */
    LITTLE_PATIENCE = 300,
    BRIEF_PATIENCE = 50
};

/* A program's diagnosis and shrinking each take what is left of the search's time, within these. */
static const double MIN_SECONDS = 2;
static const double MAX_SECONDS = 4.5;
static const double BRIEF_SECONDS = 1;

double seconds_to_spend(const struct triage *triage) {
    const double left = triage->deadline - seconds_now();
    return triage->subject->is_costly ? max_double(MIN_SECONDS, min_double(left - 1, MAX_SECONDS))
                                      : left;
}

unsigned least_mode_for(const struct triage *triage, const struct outcome *outcome) {
    const bool is_costly = triage->subject->is_costly;
    unsigned mode = triage->mode & ~(unsigned)MODE_HURRY;
    if (outcome->verdict != VERDICT_CRASH || !(is_costly || outcome->fault.needs_sanitizers))
        mode &= ~(unsigned)MODE_SANITIZE;
    if (outcome->verdict == VERDICT_FLAKY)
        mode |= CONFIRM;
    return is_costly ? mode : mode | MODE_THOROUGH;
}

bool confirm(const struct triage *triage, struct trial *failure) {
    struct outcome fresh;
    if (!execute_once(triage->subject, failure->input,
                      (triage->mode & ~(unsigned)MODE_HURRY) | CONFIRM | MODE_RECORD, &fresh))
        return true;
    const struct answers *met = &failure->outcome.answers;
    if (!fresh.verdict && failure->outcome.circumstances.was_fresh && met->has_expected &&
        strcmp(met->actual, fresh.answers.actual) == 0 &&
        strcmp(met->expected, fresh.answers.expected) != 0) {
        fresh.verdict = VERDICT_UNJUDGED;
        SET_TEXT(fresh.fault.detail,
                 "the reference is flaky: it gave %s and then %s for the input %s", met->expected,
                 fresh.answers.expected,
                 case_preview(triage->subject->problem, failure->input).text);
    }
    if (fresh.verdict != VERDICT_PASSED)
        failure->outcome = fresh;
    return fresh.verdict != VERDICT_PASSED;
}

bool adopt_if_confirmed(const struct triage *triage, const struct test_case *input,
                        struct trial *failure) {
    struct outcome outcome;
    if (!execute_once(triage->subject, input, least_mode_for(triage, &failure->outcome) | CONFIRM,
                      &outcome) ||
        !same_failure(&outcome, &failure->outcome))
        return false;
    failure->outcome = outcome;
    case_copy(triage->subject->problem, failure->input, input);
    return true;
}

bool stays_as_it_is(const struct triage *triage, const struct trial *failure) {
    return triage->corpus && is_saved(triage->subject, failure, triage->corpus);
}

static long patience_for(const struct subject *subject, const struct outcome *outcome) {
    const bool is_slow = is_overrun(outcome) || outcome->verdict == VERDICT_FLAKY;
    if (subject->is_costly)
        return is_slow || !subject->problem->domain.observe ? LITTLE_PATIENCE : PATIENCE_OF_COSTLY;
    if (!is_slow && outcome->verdict != VERDICT_CRASH)
        return PATIENCE_OF_SOLVER;
    return subject->problem->domain.observe ? PATIENCE_OF_FATAL : BRIEF_PATIENCE;
}

struct minimize_plan usual_shrinking(const struct triage *triage, const struct outcome *outcome) {
    const struct subject *subject = triage->subject;
    const bool hurries =
        (subject->is_costly && !outcome->circumstances.was_slow) || is_overrun(outcome);
    return (struct minimize_plan){
        .subject = subject,
        .mode = least_mode_for(triage, outcome) | (hurries ? MODE_HURRY : 0U),
        .seconds = seconds_to_spend(triage),
        .overtime = is_overrun(outcome) ? 0 : subject->problem->domain.shrinker.overtime,
        .patience = patience_for(subject, outcome),
        .known = triage->known};
}

bool shrink_and_confirm(const struct triage *triage, const struct minimize_plan *plan,
                        struct trial *failure) {
    const struct subject *subject = triage->subject;
    if (stays_as_it_is(triage, failure))
        return false;
    struct trial small = trial_clone(subject->problem, failure);
    minimize(plan, &small);
    bool is_smaller = subject->problem->domain.shrinker.compare(small.input, failure->input) < 0;
    /* A flaky one was seen in fresh processes, and may not show twice. In a hurry, though, a slow
     * run can pass for a hang. */
    if (is_smaller && (failure->outcome.verdict == VERDICT_FLAKY ||
                       (was_interrupted() && !is_overrun(&failure->outcome)))) {
        case_copy(subject->problem, failure->input, small.input);
        failure->outcome = small.outcome;
    } else if (is_smaller) {
        is_smaller = adopt_if_confirmed(triage, small.input, failure);
    }
    free(small.input);
    return is_smaller;
}

/* A wrong answer says more than a wrong state, so see whether the fault gives one on a seed. */
static void escalate(const struct triage *triage, struct trial *failure) {
    struct executor executor = {.subject = triage->subject};
    struct outcome outcome;
    for (size_t i = 0;
         i < triage->seeds.count && failure->outcome.verdict == VERDICT_STATE_MISMATCH; i++)
        if (execute(&executor, triage->seeds.items[i], MODE_HURRY, &outcome) &&
            outcome.verdict == VERDICT_WRONG_ANSWER &&
            fault_signature(&outcome) == fault_signature(&failure->outcome)) {
            case_copy(triage->subject->problem, failure->input, triage->seeds.items[i]);
            failure->outcome = outcome;
        }
    executor_close(&executor);
}

/* So many that the fault would show twenty times, at the rate that it does in a short sample. */
static int runs_to_rule_out(const struct triage *triage, const struct test_case *input) {
    enum { SIGHTINGS = 20, ENOUGH_FAILURES = 30, LEAST_RUNS = 50, MOST_RUNS = 20000 };
    const double deadline = seconds_now() + MIN_SECONDS;
    struct executor executor = {.subject = triage->subject};
    struct outcome outcome;
    int runs = 0;
    int failures = 0;
    for (; failures < ENOUGH_FAILURES && seconds_now() < deadline &&
           execute(&executor, input, MODE_FRESH, &outcome);
         runs++)
        failures += is_failure(&outcome);
    executor_close(&executor);
    return min_int(max_int(SIGHTINGS * runs / max_int(failures, 1), LEAST_RUNS), MOST_RUNS);
}

struct finding *add_shrunk(const struct triage *triage, const struct trial *failure,
                           struct test_case *met, struct findings *findings) {
    const struct problem *problem = triage->subject->problem;
    struct finding *finding = findings_add(findings, triage->subject, failure);
    if (failure->outcome.verdict == VERDICT_FLAKY)
        finding->runs = runs_to_rule_out(triage, failure->input);
    if (is_overrun(&failure->outcome) && problem->domain.shrinker.compare(met, failure->input) != 0)
        finding->unshrunk = met;
    else
        free(met);
    return finding;
}

struct finding *triage_failure(const struct triage *triage, struct trial *failure,
                               struct findings *findings) {
    struct test_case *met = case_clone(triage->subject->problem, failure->input);
    escalate(triage, failure);
    const struct minimize_plan plan = usual_shrinking(triage, &failure->outcome);
    shrink_and_confirm(triage, &plan, failure);
    return add_shrunk(triage, failure, met, findings);
}

struct finding *triage_briefly(const struct triage *triage, struct trial *failure,
                               struct findings *findings) {
    if (!is_overrun(&failure->outcome))
        minimize(&(struct minimize_plan){.subject = triage->subject,
                                         .mode = triage->mode,
                                         .seconds = BRIEF_SECONDS,
                                         .patience = BRIEF_PATIENCE},
                 failure);
    return findings_add(findings, triage->subject, failure);
}

struct finding *triage_overrun(const struct triage *triage, struct trial *failure,
                               struct findings *findings) {
    struct executor executor = {.subject = triage->subject};
    const struct minimize_plan plan = usual_shrinking(triage, &failure->outcome);
    struct outcome again;
    g_autofree struct test_case *met = case_clone(triage->subject->problem, failure->input);
    executor_begin(&executor, failure->input,
                   least_mode_for(triage, &failure->outcome) | MODE_FRESH);
    const bool stands = shrink_and_confirm(triage, &plan, failure) ||
                        !executor_await(&executor, &again) || was_interrupted() ||
                        same_failure(&again, &failure->outcome);
    executor_close(&executor);
    return stands ? add_shrunk(triage, failure, g_steal_pointer(&met), findings) : NULL;
}

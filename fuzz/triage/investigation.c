#include "triage/investigation.h"

#include <stdlib.h>

#include "base/process.h"
#include "store/corpus.h"
#include "subject/executor.h"
#include "triage/triage.h"

enum { MORE_TIMEOUTS = 6 /* to sit through while hoping for a wrong answer */, NOISE_SAMPLES = 8 };

/* However long a finding took, the logic behind it gets this much. */
static const double MIN_SECONDS_AFTER = 2;
static const double TWIN_SECONDS = 3;

struct investigation {
    const struct investigation_plan *plan;
    struct triage triage;
    struct findings *findings;
    struct campaign *campaign;
    struct trial overrun; /* the first timeout or memory verdict; no input if there is none */
    struct tally at_overrun;
};

static void set_mode(struct investigation *investigation, unsigned mode) {
    investigation->triage.mode = mode;
    campaign_set_mode(investigation->campaign, mode);
}

/* Whether the program passes the failing case and the seeds when they are the twin's. */
static bool suits_twin(const struct investigation *investigation, const struct trial *failure) {
    enum { MIN_PASSES = 16 };
    const struct subject *twin = investigation->plan->twin;
    const unsigned mode = (investigation->triage.mode & ~(unsigned)MODE_SANITIZE) | MODE_HURRY;
    const double deadline = seconds_now() + TWIN_SECONDS;
    struct executor executor = {.subject = twin};
    struct case_list cases = {0};
    struct outcome outcome = {0};
    int passes = 0;
    if (twin->problem->complete(twin->problem, failure->input))
        case_list_add(&cases, twin->problem, failure->input);
    add_seeds(twin->problem, &cases);
    for (size_t i = 0; i < cases.count && seconds_now() < deadline &&
                       (!outcome.verdict || (is_overrun(&outcome) && passes >= MIN_PASSES)) &&
                       execute(&executor, cases.items[i], mode, &outcome);
         i++)
        passes += !outcome.verdict;
    executor_close(&executor);
    case_list_free(&cases);
    return passes >= MIN_PASSES && (!outcome.verdict || is_overrun(&outcome));
}

static void report(const struct investigation *investigation, struct finding *finding,
                   const struct tally *then) {
    const struct investigation_plan *plan = investigation->plan;
    if (plan->twin && !finding->trial.outcome.fault.needs_sanitizers &&
        suits_twin(investigation, &finding->trial))
        finding->twin = plan->twin->problem;
    finding->engine = engines[0];
    finding->seed = plan->campaign.stream.seed;
    finding->first_hit_cases = then->cases;
    finding->first_hit_seconds = then->seconds;
    plan->on_finding(finding, plan->context);
}

static void triage_and_report(struct investigation *investigation, const struct trial *failure) {
    const struct tally then = campaign_tally(investigation->campaign);
    struct trial small = trial_clone(investigation->triage.subject->problem, failure);
    investigation->plan->on_failure(failure, investigation->plan->context);
    report(investigation, triage_failure(&investigation->triage, &small, investigation->findings),
           &then);
    free(small.input);
}

/* The MODE_ANSWER_ flag that best says where among its debug prints the program's answer is. */
static unsigned locate_answer(const struct triage *triage, struct outcome outcome) {
    struct executor executor = {.subject = triage->subject};
    int first = 0;
    int last = 0;
    int anywhere = 0;
    size_t i = 0;
    do {
        first += (outcome.circumstances.answer_places & MODE_ANSWER_FIRST) != 0;
        last += (outcome.circumstances.answer_places & MODE_ANSWER_LAST) != 0;
        anywhere += (outcome.circumstances.answer_places & MODE_ANSWER_ANYWHERE) != 0;
    } while (i < NOISE_SAMPLES && i < triage->seeds.count &&
             execute(&executor, triage->seeds.items[i++], MODE_HURRY, &outcome));
    executor_close(&executor);
    if (3 * max_int(first, last) < anywhere)
        return MODE_ANSWER_ANYWHERE;
    return first > last ? MODE_ANSWER_FIRST : MODE_ANSWER_LAST;
}

/* Returns false for a false alarm. */
static bool stands(struct investigation *investigation, struct trial *failure) {
    const struct outcome first = failure->outcome;
    const bool fails = confirm(&investigation->triage, failure);
    if (!fails || !same_failure(&first, &failure->outcome))
        campaign_forget_failure(investigation->campaign);
    if (fails)
        return true;
    if (first.circumstances.was_fresh) {
        struct outcome passed = {.answers = first.answers};
        SET_TEXT(passed.answers.actual, "%s", first.answers.expected);
        make_flaky(&failure->outcome, &passed);
        return true;
    }
    set_mode(investigation, investigation->triage.mode | MODE_FRESH); /* the server misled us */
    return false;
}

static void set_aside(struct investigation *investigation, const struct trial *overrun) {
    if (investigation->overrun.input)
        return;
    investigation->plan->on_failure(overrun, investigation->plan->context);
    investigation->overrun = trial_clone(investigation->triage.subject->problem, overrun);
    investigation->at_overrun = campaign_tally(investigation->campaign);
    set_mode(investigation, investigation->triage.mode | MODE_HURRY);
    campaign_limit_repeats(investigation->campaign, MORE_TIMEOUTS);
}

static bool need_not_hide_the_logic(const struct outcome *outcome) {
    return outcome->fault.needs_sanitizers ||
           (outcome->verdict == VERDICT_BAD_OUTPUT && !outcome->circumstances.output_is_endless);
}

/* Reports such a failure once, and goes on in a mode that overlooks it. Returns whether that is
 * new.
 */
static bool look_past(struct investigation *investigation, const struct trial *failure) {
    struct triage *triage = &investigation->triage;
    unsigned mode = triage->mode;
    if (failure->outcome.fault.needs_sanitizers)
        mode &= ~(unsigned)MODE_SANITIZE;
    else if (!(mode & MODE_OVERLOOK_PRINTS))
        mode |= locate_answer(triage, failure->outcome);
    if (mode == triage->mode)
        return false;
    triage_and_report(investigation, failure);
    set_mode(investigation, mode);
    triage->deadline = max_double(triage->deadline, seconds_now() + MIN_SECONDS_AFTER);
    return true;
}

/* Returns whether the search goes on. */
static bool handle(struct investigation *investigation, struct trial *failure,
                   struct error *trouble) {
    const struct outcome *outcome = &failure->outcome;
    if (!is_overrun(outcome) && !stands(investigation, failure))
        return true;
    while (need_not_hide_the_logic(outcome))
        if (!look_past(investigation, failure) || was_interrupted() ||
            !confirm(&investigation->triage, failure))
            return true;
    if (outcome->verdict == VERDICT_UNJUDGED) {
        fail(trouble, "%s", outcome->fault.detail);
    } else if (is_overrun(outcome)) {
        set_aside(investigation, failure);
    } else {
        free(investigation->overrun.input); /* not worth the wait beside a plain failure */
        investigation->overrun.input = NULL;
        triage_and_report(investigation, failure);
        return false;
    }
    return true;
}

struct tally investigate(const struct investigation_plan *plan, struct findings *findings,
                         unsigned *mode) {
    const struct campaign_plan *campaign = &plan->campaign;
    struct investigation investigation = {
        .plan = plan,
        .triage = {campaign->subject, campaign->mode, campaign->known, campaign->seeds,
                   campaign->stream.seed, seconds_now() + plan->seconds},
        .findings = findings,
        .campaign = campaign_start(campaign)};
    struct error trouble = {""};
    bool is_winding_down = false;
    for (bool goes_on = true; goes_on;) {
        struct trial failure = {0};
        const enum campaign_event event =
            campaign_run(investigation.campaign,
                         is_winding_down ? FOR_EVER : investigation.triage.deadline, &failure);
        /* A run under way may yet turn out a timeout, which is no news if there is one already. */
        if (event == CAMPAIGN_TIME_UP)
            campaign_wind_down(investigation.campaign);
        is_winding_down |= event == CAMPAIGN_TIME_UP;
        goes_on = event != CAMPAIGN_OVER &&
                  (event == CAMPAIGN_TIME_UP || handle(&investigation, &failure, &trouble)) &&
                  !(is_winding_down && investigation.overrun.input);
        free(failure.input);
    }
    struct tally tally = campaign_finish(investigation.campaign);
    if (*trouble.text)
        SET_TEXT(tally.trouble, "%s", trouble.text);
    if (investigation.overrun.input) {
        struct finding *finding =
            triage_overrun(&investigation.triage, &investigation.overrun, findings);
        if (finding)
            report(&investigation, finding, &investigation.at_overrun);
        else
            plan->on_unconfirmed_overrun(&investigation.overrun, plan->context);
        free(investigation.overrun.input);
    }
    *mode = investigation.triage.mode & ~(unsigned)MODE_HURRY;
    return tally;
}

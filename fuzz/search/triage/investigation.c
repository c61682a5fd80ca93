#include "search/triage/investigation.h"

#include <glib.h>
#include <stdlib.h>

#include "base/process.h"
#include "base/terminal.h"
#include "search/executor.h"
#include "search/triage/likeness.h"

enum { MORE_TIMEOUTS = 6 /* to sit through while hoping for a wrong answer */, NOISE_SAMPLES = 8 };
/* However long a finding took, the logic behind it gets this much. */
static const double MIN_SECONDS_AFTER = 2;
static const double SECONDS_A_FAULT = 10, SECONDS_A_LOOK = 1;

enum { FAULTS_A_SIGNATURE = 3, HISTORIES_TO_TRY = 4 };

struct investigation {
    struct investigation_plan plan;
    struct triage triage;
    struct entry *entry;
    struct campaign *campaign;
    double ends;         /* by seconds_now, during a turn */
    double seconds_left; /* between turns */
    double given_back, looking_seconds;
    int false_alarms;
    bool is_extended;
    struct trial deferred; /* no input if there is none */
    struct tally at_deferral;
    struct error trouble;
};

static void set_mode(struct investigation *investigation, unsigned mode) {
    investigation->triage.mode = mode;
    campaign_set_mode(investigation->campaign, mode & ~(unsigned)MODE_OVERLOOK_REPORTS);
}

static const struct engine *engine_of(const struct investigation *investigation) {
    return investigation->plan.campaign.engine ? investigation->plan.campaign.engine : engines[0];
}

static bool blames_oracle(const struct investigation *investigation, const struct trial *trial) {
    const struct investigation_plan *plan = &investigation->plan;
    const enum verdict verdict = trial->outcome.verdict;
    return (verdict == VERDICT_UNJUDGED || verdict == VERDICT_WRONG_ANSWER ||
            verdict == VERDICT_NO_OUTPUT) &&
           plan->blames_oracle && plan->blames_oracle(trial, plan->context);
}

static void publish(struct investigation *investigation, struct finding *finding,
                    const struct tally *then) {
    const struct investigation_plan *plan = &investigation->plan;
    struct outcome *outcome = &finding->trial.outcome;
    if (blames_oracle(investigation, &finding->trial)) {
        fail(&investigation->trouble,
             "it differs from the reference on %s, but a sanitizer objects to the reference there",
             case_preview(finding->problem, finding->trial.input).text);
        findings_drop_last(&investigation->entry->findings);
        return;
    }
    finding->mode = investigation->triage.mode;
    finding->engine = engine_of(investigation);
    finding->seed = plan->campaign.stream.seed;
    finding->first_hit_cases = then->cases;
    finding->first_hit_seconds = then->seconds;
    if (plan->corpus && !plan->defers_saving &&
        !outcome->circumstances.was_generating) /* replay would pass that */
        finding_save(finding, plan->campaign.subject, plan->corpus);
    if (plan->on_finding) {
        show_stage(NULL);
        plan->on_finding(finding, plan->context);
    }
}

static bool is_one_number(const char *answer) {
    return g_regex_match_simple("\\A-?\\d{1,19}\\z", answer, G_REGEX_RAW, 0);
}

static void announce(const struct investigation *investigation, const struct trial *failure) {
    const struct problem *problem = investigation->triage.subject->problem;
    const struct outcome *outcome = &failure->outcome;
    if (investigation->plan.goal == GOAL_REFUTATION)
        return;
    if (investigation->plan.goal == GOAL_EVERY_FAULT)
        tell("%s: found a %s; shrinking it", problem->name, verdict_name(outcome->verdict));
    else if (outcome->verdict == VERDICT_WRONG_ANSWER && is_one_number(outcome->answers.actual) &&
             is_one_number(outcome->answers.expected))
        tell("Found a wrong answer (%s, not %s) on %s; shrinking it", outcome->answers.actual,
             outcome->answers.expected, case_preview(problem, failure->input).text);
    else
        tell("Found a failure (%s) on %s", verdict_name(outcome->verdict),
             case_preview(problem, failure->input).text);
    show_stage("Confirming and shrinking");
}

static void make_finding(struct investigation *investigation, const struct trial *failure) {
    const struct tally then = campaign_tally(investigation->campaign);
    const enum goal goal = investigation->plan.goal;
    struct triage *triage = &investigation->triage;
    struct trial small = trial_clone(triage->subject->problem, failure);
    announce(investigation, failure);
    triage->deadline =
        goal == GOAL_EVERY_FAULT ? seconds_now() + SECONDS_A_FAULT : investigation->ends;
    publish(investigation,
            investigation->plan.triage(triage, &small, &investigation->entry->findings), &then);
    free(small.input);
}

/* For a failure that is shrunk already, or cannot be brought back at will. */
static void publish_as_it_is(struct investigation *investigation, struct trial *failure,
                             const char *needs, const char *remark) {
    const struct tally then = campaign_tally(investigation->campaign);
    add_detail(&failure->outcome, remark);
    struct finding *finding =
        findings_add(&investigation->entry->findings, investigation->triage.subject, failure);
    if (needs)
        SET_TEXT(finding->needs, "%s", needs);
    publish(investigation, finding, &then);
}

static struct likenesses find_likenesses(const struct investigation *investigation,
                                         const struct outcome *outcome) {
    return likenesses_among(&investigation->entry->findings, investigation->plan.stored,
                            investigation->triage.subject->problem, outcome);
}

/* A confirmed failure may turn out to be one of an earlier fault. */
static bool is_reported(const struct investigation *investigation, const struct outcome *outcome) {
    const struct likenesses likenesses = find_likenesses(investigation, outcome);
    if (likenesses.own == 0 && likenesses.stored > 0)
        entry_fail(investigation->entry, "%s: it met the fault of a stored finding",
                   investigation->entry->name);
    return likenesses.own + likenesses.stored > 0;
}

/* For a failure with the signature of a finding: see search/path.h. */
static void look_behind(struct investigation *investigation, struct trial *failure) {
    struct minimize_plan plan = usual_shrinking(&investigation->triage, &failure->outcome);
    const struct likenesses likenesses = find_likenesses(investigation, &failure->outcome);
    const double started = seconds_now();
    if (likenesses.has_its_fault || likenesses.own + likenesses.stored == 0 ||
        likenesses.own + likenesses.stored >= FAULTS_A_SIGNATURE ||
        investigation->looking_seconds >
            SECONDS_A_LOOK + campaign_tally(investigation->campaign).seconds / 2)
        return;
    plan.only_descends = true;
    plan.seconds = SECONDS_A_LOOK;
    plan.overtime = 0;
    minimize(&plan, failure);
    investigation->looking_seconds += seconds_now() - started;
    if (seconds_now() - started < SECONDS_A_LOOK && !was_interrupted() &&
        !find_likenesses(investigation, &failure->outcome).has_its_fault &&
        confirm(&investigation->triage, failure) &&
        failure->outcome.verdict == VERDICT_WRONG_ANSWER)
        publish_as_it_is(
            investigation, failure, NULL,
            "Another finding fails here too, but this one needs a line which that does not run.");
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

/* Reports the failure, and goes on in a mode that overlooks it. Returns whether that is new. */
static bool look_past(struct investigation *investigation, const struct trial *failure) {
    unsigned mode = investigation->triage.mode;
    if (failure->outcome.fault.needs_sanitizers)
        mode &= ~(unsigned)MODE_SANITIZE;
    else if (!(mode & MODE_OVERLOOK_PRINTS))
        mode |= locate_answer(&investigation->triage, failure->outcome);
    if (mode == investigation->triage.mode)
        return false;
    make_finding(investigation, failure);
    set_mode(investigation, mode);
    investigation->ends = max_double(investigation->ends, seconds_now() + MIN_SECONDS_AFTER);
    return !was_interrupted();
}

static void defer(struct investigation *investigation, const struct trial *overrun) {
    if (investigation->deferred.input)
        return;
    announce(investigation, overrun);
    investigation->deferred = trial_clone(investigation->triage.subject->problem, overrun);
    investigation->at_deferral = campaign_tally(investigation->campaign);
    set_mode(investigation, investigation->triage.mode | MODE_HURRY);
    campaign_limit_repeats(investigation->campaign, MORE_TIMEOUTS);
    if (investigation->triage.subject->problem->oracle.has_no_answers)
        investigation->ends = seconds_now();
}

static void blame_engine(struct investigation *investigation, struct trial *failure) {
    const struct engine *engine = engine_of(investigation);
    const struct subject *subject = investigation->triage.subject;
    struct error printed;
    if (engine->command && engine_replay(engine, subject, failure->input, &printed) == REPLY_NO) {
        publish_as_it_is(investigation, failure, engine->name,
                         "It shows only in that engine's own build of the core.");
        return;
    }
    AUTO_BUFFER text = case_text(subject->problem, failure->input);
    char shown[EXCERPT_BYTES];
    show_excerpt(buffer_text(&text), text.length, shown);
    fail(&investigation->trouble,
         "%s met a %s on this input, which passes when it is run again:\n%s\n%s", engine->title,
         verdict_name(failure->outcome.verdict), shown, failure->outcome.fault.detail);
    if (campaign_history(investigation->campaign) &&
        ++investigation->false_alarms < HISTORIES_TO_TRY)
        campaign_forget_failure(investigation->campaign); /* the next may have a shorter history */
}

/* The generator may have died on a case that runs for too long to be valid. */
static bool make_valid(const struct investigation *investigation, struct test_case *input) {
    const struct problem *problem = investigation->triage.subject->problem;
    const bool is_valid = problem->domain.shrinker.complete(problem, input) ||
                          (problem->domain.shrinker.passes[0].apply(input, 0) &&
                           problem->domain.shrinker.complete(problem, input));
    if (!is_valid && investigation->plan.seeds.count > 0)
        case_copy(problem, input, investigation->plan.seeds.items[0]);
    return is_valid;
}

/* A failure that does not come again may need what earlier cases have left in its process. */
static bool confirm_somehow(struct investigation *investigation, struct trial *failure) {
    const struct problem *problem = investigation->triage.subject->problem;
    if (failure->outcome.circumstances.was_generating && !make_valid(investigation, failure->input))
        return false;
    if (confirm(&investigation->triage, failure))
        return true;
    const struct test_case *history = campaign_history(investigation->campaign);
    if (!history || (is_overrun(&failure->outcome) && (investigation->triage.mode & MODE_HURRY)))
        return false;
    struct trial whole = {.input = case_new(problem), .outcome = failure->outcome};
    case_copy(problem, whole.input, history);
    const bool fails = confirm(&investigation->triage, &whole);
    if (fails) {
        case_copy(problem, failure->input, whole.input);
        failure->outcome = whole.outcome;
    }
    free(whole.input);
    return fails;
}

static enum ruling confirm_and_rule(struct investigation *investigation, struct trial *failure) {
    const enum goal goal = investigation->plan.goal;
    const struct outcome met = failure->outcome;
    if (met.verdict == VERDICT_UNJUDGED)
        return RULING_QUESTION_ORACLE;
    if (needs_confirming(goal, &met) && !confirm_somehow(investigation, failure))
        return rule_on_false_alarm(investigation->triage.mode, &met);
    if (goal != GOAL_EVERY_FAULT && !same_failure(&met, &failure->outcome))
        campaign_forget_failure(investigation->campaign);
    return rule_on_failure(goal, &failure->outcome);
}

/* Returns whether the search goes on. */
static bool carry_out(struct investigation *investigation, enum ruling ruling,
                      struct trial *failure) {
    struct outcome *outcome = &failure->outcome;
    switch (ruling) {
    case RULING_FINDING:
        if (!is_reported(investigation, outcome))
            make_finding(investigation, failure);
        campaign_look_past(investigation->campaign, outcome->fault.mode_past);
        if (investigation->triage.subject->max_deaths && investigation->plan.campaign.cases &&
            outcome->verdict != VERDICT_WRONG_ANSWER)
            campaign_limit_repeats(investigation->campaign,
                                   investigation->triage.subject->max_deaths);
        if (outcome->verdict == VERDICT_TIMEOUT) /* it will come up again and again */
            set_mode(investigation, investigation->triage.mode | MODE_HURRY);
        break;
    case RULING_FLAKY:
    case RULING_LAST_FINDING:
        if (ruling == RULING_FLAKY)
            make_flaky_beside_pass(outcome);
        g_clear_pointer(&investigation->deferred.input, free); /* not worth the wait now */
        make_finding(investigation, failure);
        return false;
    case RULING_LOOK_PAST: /* the same input may have another failure behind this one */
        return !look_past(investigation, failure) || !confirm(&investigation->triage, failure) ||
               carry_out(investigation, rule_on_failure(investigation->plan.goal, outcome),
                         failure);
    case RULING_DEFER:
        defer(investigation, failure);
        break;
    case RULING_QUESTION_ORACLE:
        blames_oracle(investigation, failure);
        break;
    case RULING_TROUBLE:
        blames_oracle(investigation, failure);
        fail(&investigation->trouble, "%s", outcome->fault.detail);
        return false; /* a later failure could be the oracle's too */
    case RULING_BLAME_GENERATOR:
        SET_TEXT(outcome->fault.solver, "core");
        publish_as_it_is(investigation, failure, NULL,
                         "The core failed while the generator searched with it, near this input.");
        break;
    case RULING_STOP_SCREENING:
    case RULING_DISTRUST_SERVER:
        set_mode(investigation,
                 investigation->triage.mode |
                     (ruling == RULING_STOP_SCREENING ? MODE_UNSCREENED : MODE_FRESH));
        campaign_forget_failure(investigation->campaign);
        break;
    case RULING_DISMISS:
        campaign_forget_failure(investigation->campaign);
        break;
    case RULING_BLAME_ENGINE:
        blame_engine(investigation, failure);
    }
    return true;
}

struct investigation *investigation_start(const struct investigation_plan *plan,
                                          struct entry *entry) {
    const struct campaign_plan *campaign = &plan->campaign;
    struct investigation *investigation = allocate(sizeof *investigation);
    *investigation = (struct investigation){
        .plan = *plan,
        .triage = {.subject = campaign->subject,
                   .mode = campaign->mode,
                   .known = campaign->learned ? (struct case_list){0} : campaign->known,
                   .seeds = plan->seeds,
                   .seed = campaign->stream.seed,
                   .corpus = plan->corpus},
        .entry = entry,
        .campaign = campaign_start(campaign),
        .seconds_left = plan->seconds};
    investigation->plan.triage = plan->triage ? plan->triage : triage_failure;
    return investigation;
}

/* By the time that went on builds; or else while it is short of the floor. */
static void extend(struct investigation *investigation) {
    const double step = 0.25;
    const struct tally tally = investigation_tally(investigation);
    const double left = investigation->plan.most_seconds - tally.seconds;
    investigation->seconds_left += tally.building_seconds - investigation->given_back;
    investigation->given_back = tally.building_seconds;
    if (investigation->seconds_left > 0 || left <= 0 || meets_floor(&tally) ||
        has_come_round(&tally) || investigation->entry->findings.count > 0 ||
        investigation->deferred.input)
        return;
    if (!investigation->is_extended)
        campaign_extend(investigation->campaign, seconds_now() + left);
    investigation->is_extended = true;
    investigation->seconds_left = min_double(left, step);
}

bool investigation_take_turn(struct investigation *investigation, double seconds) {
    if (investigation->seconds_left <= 0)
        extend(investigation);
    const bool is_winding_down = investigation->seconds_left <= 0;
    struct trial failure = {0};
    if (is_winding_down && investigation->deferred.input &&
        investigation_tally(investigation).required_left == 0)
        return false; /* a run under way may yet time out, which would be no news */
    if (is_winding_down)
        campaign_wind_down(investigation->campaign);
    investigation->ends = seconds_now() + investigation->seconds_left;
    const enum campaign_event event = campaign_run(
        investigation->campaign,
        min_double(seconds_now() + seconds, is_winding_down ? FOR_EVER : investigation->ends),
        &failure);
    if (failure.input)
        investigation->triage.mode =
            (investigation->triage.mode & ~(unsigned)MODE_OVERLOOK_REPORTS) |
            campaign_overlooked(investigation->campaign);
    if (event == CAMPAIGN_REPEAT)
        look_behind(investigation, &failure);
    const bool goes_on =
        event == CAMPAIGN_FAILURE
            ? carry_out(investigation, confirm_and_rule(investigation, &failure), &failure)
            : event != CAMPAIGN_OVER;
    investigation->seconds_left = investigation->ends - seconds_now();
    free(failure.input);
    return goes_on;
}

void investigation_wind_down(struct investigation *investigation) {
    investigation->seconds_left = 0;
}

struct tally investigation_tally(const struct investigation *investigation) {
    return campaign_tally(investigation->campaign);
}

static void settle_deferred(struct investigation *investigation) {
    struct triage *triage = &investigation->triage;
    struct trial *overrun = &investigation->deferred;
    triage->deadline = investigation->ends;
    struct finding *finding = triage_overrun(triage, overrun, &investigation->entry->findings);
    if (finding)
        publish(investigation, finding, &investigation->at_deferral);
    else if (investigation->plan.notes)
        strings_format(investigation->plan.notes,
                       "It went over the %s limit on %s once, but not when run again. It may be "
                       "close to that limit.",
                       overrun->outcome.verdict == VERDICT_TIMEOUT ? "time" : "memory",
                       case_preview(triage->subject->problem, overrun->input).text);
    free(overrun->input);
}

unsigned investigation_finish(struct investigation *investigation) {
    const unsigned mode = investigation->triage.mode & ~(unsigned)MODE_HURRY;
    struct tally *tally = &investigation->entry->tally;
    *tally = campaign_finish(investigation->campaign);
    if (investigation->deferred.input)
        settle_deferred(investigation);
    if (*investigation->trouble.text)
        SET_TEXT(tally->trouble, "%s", investigation->trouble.text);
    free(investigation);
    return mode;
}

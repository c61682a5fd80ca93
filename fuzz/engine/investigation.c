#include "engine/investigation.h"

#include "base/process.h"
#include "engine/compare.h"
#include "engine/diagnose.h"
#include "engine/examiner.h"
#include "engine/minimize.h"

enum {
    CONFIRM = MODE_FRESH | MODE_REPEAT,
    MORE_TIMEOUTS = 6, /* to sit through while hoping for a wrong answer */
    NOISE_SAMPLES = 8,
    MOST_CLUES = 4,
    /* Candidates to explore. Most are screened out, and never reach the program. */
    PATIENCE = 150000,
    PATIENCE_OF_MODEL = 40000,
    PATIENCE_AFTER_MODEL = 300
};

/* Diagnosis and shrinking each take what is left of the search's time, within these bounds. */
static const double LEAST_SECONDS = 2;
static const double MOST_SECONDS = 4.5;
static const double MODEL_SECONDS = 1.2;
static const double SECONDS_AFTER_MODEL = 0.8;

struct investigation {
    const struct investigation_plan *plan;
    const struct subject *program;
    struct findings *findings;
    struct campaign *campaign;
    unsigned mode;
    double deadline;
    bool has_overrun;
    struct trial overrun; /* the first timeout or memory verdict */
};

static bool is_overrun(const struct outcome *outcome) {
    return outcome->verdict == VERDICT_TIMEOUT || outcome->verdict == VERDICT_MEMORY;
}

static double seconds_to_spend(const struct investigation *investigation) {
    const double left = investigation->deadline - seconds_now() - 1; /* one for confirming */
    if (investigation->plan->campaign.seconds <= 0 || left > MOST_SECONDS)
        return MOST_SECONDS;
    return left > LEAST_SECONDS ? left : LEAST_SECONDS;
}

static void set_mode(struct investigation *investigation, unsigned mode) {
    investigation->mode = mode;
    campaign_set_mode(investigation->campaign, mode);
}

/* The least that brings this failure out. */
static unsigned mode_for(const struct investigation *investigation, const struct outcome *outcome) {
    const unsigned mode = investigation->mode & ~(unsigned)MODE_HURRY;
    if (outcome->verdict == VERDICT_CRASH)
        return mode;
    return (mode & ~(unsigned)MODE_SANITIZE) | (outcome->verdict == VERDICT_FLAKY ? CONFIRM : 0U);
}

/* Whether fresh processes fail on `input` as `failure` says; if so, that becomes the failure. */
static bool adopt_if_confirmed(const struct investigation *investigation,
                               const struct test_case *input, struct trial *failure) {
    struct outcome outcome;
    if (!examine_once(investigation->program, input,
                      mode_for(investigation, &failure->outcome) | CONFIRM, &outcome) ||
        !same_failure(&outcome, &failure->outcome))
        return false;
    failure->outcome = outcome;
    case_copy(investigation->program->problem, &failure->input, input);
    return true;
}

/* Returns false if the model's smallest case shows that it is not the program's mistake after all.
 */
static bool shrink_with_model(const struct investigation *investigation, struct variant mistake,
                              struct trial *failure) {
    const struct problem *problem = investigation->program->problem;
    const struct model_subject model = model_subject(problem, mistake);
    struct trial small = *failure;
    minimize(&(struct minimize_plan){.subject = &model.subject,
                                     .seconds = MODEL_SECONDS,
                                     .patience = PATIENCE_OF_MODEL,
                                     .known = investigation->plan->seeds},
             &small);
    return adopt_if_confirmed(investigation, &small.input, failure) &&
           predicts(problem, mistake, failure);
}

/* Returns whether `failure` is now a smaller case, and confirmed. */
static bool shrink(const struct investigation *investigation, struct diagnosis *diagnosis,
                   struct trial *failure) {
    struct trial small = *failure;
    const bool is_slow = is_overrun(&failure->outcome) || failure->outcome.verdict == VERDICT_FLAKY;
    minimize(
        &(struct minimize_plan){
            .subject = investigation->program,
            .mode = mode_for(investigation, &failure->outcome) | MODE_HURRY,
            .seconds = diagnosis->mistakes ? SECONDS_AFTER_MODEL : seconds_to_spend(investigation),
            .patience = diagnosis->mistakes || is_slow ? PATIENCE_AFTER_MODEL : PATIENCE,
            .known = investigation->plan->campaign.known,
            .evidence = &diagnosis->evidence},
        &small);
    if (failure->outcome.verdict == VERDICT_FLAKY) {
        *failure = small; /* it was seen in fresh processes, and may not show twice */
        return true;
    }
    return investigation->program->problem->compare(&small.input, &failure->input) < 0 &&
           adopt_if_confirmed(investigation, &small.input, failure);
}

static void add_finding(const struct investigation *investigation, const struct trial *failure,
                        const struct diagnosis *diagnosis, feature_set clues) {
    const struct problem *problem = investigation->program->problem;
    struct finding *finding =
        findings_add(investigation->findings, investigation->program, failure);
    if (diagnosis->mistakes && predicts(problem, diagnosis->variant, failure)) {
        const struct solver_subject planted = solver_subject(problem, diagnosis->variant);
        struct outcome outcome;
        planted.subject.judge(&planted.subject, &failure->input, 0, &outcome);
        finding->trial.outcome.divergence = outcome.divergence;
        finding->mistakes = diagnosis->mistakes;
        finding->mistake = diagnosis->variant;
    } else {
        finding->situations = clues;
    }
    investigation->plan->on_finding(finding, investigation->plan->context);
}

static void pursue(const struct investigation *investigation, struct trial *failure) {
    const struct investigation_plan *plan = investigation->plan;
    struct diagnosis diagnosis = {.variant = NO_MISTAKE};
    plan->on_failure(investigation->program->problem, failure);
    if (failure->outcome.verdict == VERDICT_WRONG_ANSWER && !failure->outcome.ignored_input)
        diagnosis =
            diagnose(investigation->program, mode_for(investigation, &failure->outcome), failure,
                     &plan->seeds, plan->campaign.stream.seed, seconds_to_spend(investigation));
    if (diagnosis.mistakes && !shrink_with_model(investigation, diagnosis.variant, failure))
        diagnosis.mistakes = 0;

    /* Shrinking screens its cases, so the passing ones of the diagnosis are the fairer sample. */
    struct evidence sample = diagnosis.evidence;
    shrink(investigation, &diagnosis, failure);
    sample.shared = diagnosis.evidence.shared;
    add_finding(investigation, failure, &diagnosis,
                evidence_suspects(sample.passes ? &sample : &diagnosis.evidence, MOST_CLUES));
}

static void pursue_overrun(struct investigation *investigation) {
    struct diagnosis diagnosis = {.variant = NO_MISTAKE};
    struct trial *overrun = &investigation->overrun;
    if (shrink(investigation, &diagnosis, overrun) ||
        adopt_if_confirmed(investigation, &overrun->input, overrun))
        add_finding(investigation, overrun, &diagnosis, 0);
    else if (!was_interrupted())
        investigation->plan->on_unconfirmed_overrun(overrun, investigation->plan->context);
}

struct answer_places {
    int first, last, anywhere;
};

static void count_places(struct answer_places *places, const struct outcome *outcome) {
    places->first += (outcome->answer_places & MODE_ANSWER_FIRST) != 0;
    places->last += (outcome->answer_places & MODE_ANSWER_LAST) != 0;
    places->anywhere += (outcome->answer_places & MODE_ANSWER_ANYWHERE) != 0;
}

/* The MODE_ANSWER_ flag that best says where among its debug prints the program's answer is. */
static unsigned locate_answer(const struct investigation *investigation,
                              const struct outcome *noisy) {
    const struct case_list *seeds = &investigation->plan->seeds;
    struct examiner examiner = {.subject = investigation->program};
    struct answer_places places = {0};
    count_places(&places, noisy);
    for (size_t i = 0; i < NOISE_SAMPLES && i < seeds->count; i++) {
        struct outcome outcome;
        if (examine(&examiner, &seeds->items[i], MODE_HURRY, &outcome))
            count_places(&places, &outcome);
    }
    examiner_close(&examiner);
    if (3 * max_int(places.first, places.last) < places.anywhere)
        return MODE_ANSWER_ANYWHERE;
    return places.first > places.last ? MODE_ANSWER_FIRST : MODE_ANSWER_LAST;
}

/* Replaces the outcome with what fresh processes give. Returns false for a false alarm. */
static bool confirm(struct investigation *investigation, struct trial *failure) {
    const unsigned mode = (investigation->mode & ~(unsigned)MODE_HURRY) | CONFIRM;
    struct outcome fresh;
    if (!examine_once(investigation->program, &failure->input, mode, &fresh))
        return true; /* interrupted: better an unconfirmed failure than a lost one */
    if (!same_failure(&fresh, &failure->outcome))
        campaign_forget_failure(investigation->campaign);
    if (fresh.verdict != VERDICT_PASSED) {
        failure->outcome = fresh;
        return true;
    }
    if (failure->outcome.was_fresh) {
        make_flaky(&failure->outcome, &fresh);
        return true;
    }
    set_mode(investigation, investigation->mode | MODE_FRESH); /* the warm server misled us */
    return false;
}

static bool is_noise(const struct outcome *outcome) {
    return outcome->verdict == VERDICT_BAD_OUTPUT && !outcome->output_is_endless;
}

static bool is_lucky(const struct outcome *outcome) {
    return outcome->verdict == VERDICT_CRASH && outcome->has_right_answer;
}

static void set_aside(struct investigation *investigation, const struct trial *overrun) {
    if (investigation->has_overrun)
        return;
    investigation->plan->on_failure(investigation->program->problem, overrun);
    investigation->has_overrun = true;
    investigation->overrun = *overrun;
    set_mode(investigation, investigation->mode | MODE_HURRY);
    campaign_limit_repeats(investigation->campaign, MORE_TIMEOUTS);
}

/* Reports a failure that need not hide the logic, once, and goes on in a mode that overlooks it. */
static void look_past(struct investigation *investigation, struct trial *failure) {
    unsigned mode = investigation->mode;
    if (is_lucky(&failure->outcome))
        mode &= ~(unsigned)MODE_SANITIZE;
    else if (!(mode & (MODE_ANSWER_FIRST | MODE_ANSWER_LAST | MODE_ANSWER_ANYWHERE)))
        mode |= locate_answer(investigation, &failure->outcome);
    if (mode == investigation->mode)
        return;
    pursue(investigation, failure);
    set_mode(investigation, mode);
}

/* Returns whether the search goes on. */
static bool handle(struct investigation *investigation, struct trial *failure) {
    const struct outcome *outcome = &failure->outcome;
    if (!is_overrun(outcome) && !confirm(investigation, failure))
        return true;
    if (is_overrun(outcome)) {
        set_aside(investigation, failure);
        return true;
    }
    if (is_noise(outcome) || is_lucky(outcome)) {
        look_past(investigation, failure);
        return true;
    }
    investigation->has_overrun = false; /* not worth the wait beside a plain failure */
    pursue(investigation, failure);
    return false;
}

struct tally investigate(const struct investigation_plan *plan, struct findings *findings) {
    struct investigation investigation = {.plan = plan,
                                          .program = plan->campaign.subject,
                                          .findings = findings,
                                          .campaign = campaign_start(&plan->campaign),
                                          .mode = plan->campaign.mode,
                                          .deadline = seconds_now() + plan->campaign.seconds};
    struct trial failure;
    while (campaign_next_failure(investigation.campaign, &failure) &&
           handle(&investigation, &failure))
        continue;
    const struct tally tally = campaign_finish(investigation.campaign);
    if (investigation.has_overrun)
        pursue_overrun(&investigation);
    return tally;
}

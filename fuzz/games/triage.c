#include "games/triage.h"

#include <glib.h>

#include "games/builtin.h"
#include "games/solvers.h"
#include "search/executor.h"
#include "search/triage/minimize.h"

enum { MAX_CLUES = 4, PATIENCE_OF_MODEL = 40000, PATIENCE_AFTER_MODEL = 300 };
static const double MODEL_SECONDS = 1.2, SECONDS_AFTER_MODEL = 0.8, TWIN_SECONDS = 3;

/* Returns false if the model's smallest case shows that the mistakes are not the program's. */
static bool shrink_with_model(const struct triage *triage, struct mistake_set mistakes,
                              struct trial *failure) {
    const struct problem *problem = triage->subject->problem;
    const struct model_subject model = model_subject(problem, mistakes);
    if (stays_as_it_is(triage, failure))
        return true;
    struct trial small = trial_clone(problem, failure);
    minimize(&(struct minimize_plan){.subject = &model.subject,
                                     .seconds = MODEL_SECONDS,
                                     .patience = PATIENCE_OF_MODEL,
                                     .known = triage->seeds},
             &small);
    const bool holds =
        adopt_if_confirmed(triage, small.input, failure) && predicts(problem, mistakes, failure);
    free(small.input);
    return holds;
}

static void add_diagnosis(struct finding *finding, struct diagnosis diagnosis, feature_set clues) {
    if (diagnosis.mistakes.ids && predicts(finding->problem, diagnosis.mistakes, &finding->trial)) {
        const struct solver_subject planted = solver_subject(finding->problem, diagnosis.mistakes);
        struct outcome outcome;
        planted.subject.judge(&planted.subject, finding->trial.input, 0, &outcome);
        finding->trial.outcome.divergence = outcome.divergence;
    } else {
        diagnosis.mistakes = NO_MISTAKE;
        diagnosis.alike = 0;
        diagnosis.situations = diagnosis.is_constant ? 0 : clues;
    }
    finding->diagnosis = g_memdup2(&diagnosis, sizeof diagnosis);
    if (diagnosis.is_constant) {
        char sentence[80];
        SET_TEXT(sentence, "It printed %.40s on every input.",
                 finding->trial.outcome.answers.actual);
        add_detail(&finding->trial.outcome, sentence);
    }
}

struct finding *triage_and_diagnose(const struct triage *triage, struct trial *failure,
                                    struct findings *findings) {
    const struct subject *subject = triage->subject;
    if (!subject->program || !game_of(subject->problem)->model)
        return triage_failure(triage, failure, findings);
    struct test_case *met = case_clone(subject->problem, failure->input);
    struct diagnosis diagnosis = {0};
    if (failure->outcome.verdict == VERDICT_WRONG_ANSWER)
        diagnosis = diagnose(subject, least_mode_for(triage, &failure->outcome), failure,
                             &triage->seeds, triage->seed, seconds_to_spend(triage));
    if (diagnosis.mistakes.ids && !shrink_with_model(triage, diagnosis.mistakes, failure))
        diagnosis.mistakes = NO_MISTAKE;

    /* Shrinking screens its cases, so the passing ones of the diagnosis are the fairer sample. */
    struct evidence sample = diagnosis.evidence;
    struct minimize_plan plan = usual_shrinking(triage, &failure->outcome);
    plan.evidence = &diagnosis.evidence;
    if (diagnosis.mistakes.ids) {
        plan.seconds = SECONDS_AFTER_MODEL;
        plan.patience = PATIENCE_AFTER_MODEL;
    }
    shrink_and_confirm(triage, &plan, failure);
    sample.shared = diagnosis.evidence.shared;
    struct finding *finding = add_shrunk(triage, failure, met, findings);
    add_diagnosis(finding, diagnosis,
                  evidence_suspects(sample.passes ? &sample : &diagnosis.evidence, MAX_CLUES));
    return finding;
}

static bool passes_as(const struct subject *twin, const struct finding *finding) {
    enum { MIN_PASSES = 16 };
    const unsigned mode = (finding->mode & ~(unsigned)MODE_SANITIZE) | MODE_HURRY;
    const double deadline = seconds_now() + TWIN_SECONDS;
    struct executor executor = {.subject = twin};
    struct case_list cases = {0};
    struct outcome outcome = {0};
    int passes = 0;
    if (twin->problem->domain.shrinker.complete(twin->problem, finding->trial.input))
        case_list_add(&cases, twin->problem, finding->trial.input);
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

void try_as_twin(const struct solution *solution, struct finding *finding) {
    const struct problem *twin = game_of(finding->problem)->twin;
    struct solution as_twin = *solution;
    as_twin.subject.problem = twin;
    if (!twin || finding->trial.outcome.fault.needs_sanitizers ||
        !passes_as(&as_twin.subject, finding))
        return;
    g_autofree char *sentence =
        format_text("It is right for %s, the twin of this problem on another judge. If that is the "
                    "one you mean, check it as %s.",
                    twin->name, twin->name);
    if (!finding->diagnosis)
        finding->diagnosis = allocate(sizeof *finding->diagnosis);
    finding->diagnosis->twin = twin;
    finding->diagnosis->situations = 0;
    add_detail(&finding->trial.outcome, sentence);
}

struct diagnosis diagnosis_of(const struct finding *finding) {
    struct mistake_set planted = NO_MISTAKE;
    if (finding->variant)
        find_mistakes(finding->variant, &planted);
    return finding->diagnosis ? *finding->diagnosis : named_diagnosis(planted);
}

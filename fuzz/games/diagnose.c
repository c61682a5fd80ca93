#include "games/diagnose.h"

#include <glib.h>
#include <stdlib.h>

#include "base/process.h"
#include "search/campaign/sampler.h"
#include "search/executor.h"

enum {
    MAX_HYPOTHESES = 256,
    /* What it takes to be named. Few values could come from a constant, or from giving up. */
    MIN_PREDICTIONS = 24,
    MIN_WRONG_VALUES = 5,
    MIN_DISTINCT_VALUES = 4,
    /* When to stop generating. */
    ENOUGH_WRONG_VALUES = 120,
    ENOUGH_HEAVY_CASES = 12,
    ENOUGH_EVIDENCE = 250,
    MAX_DRAWS = 4 * BLOCK_CASES,
    MAX_TIMEOUTS = 2,
    /* Combinations are proposed from this many outputs, and then tested as hypotheses. */
    RECORDS = 12,
    MAX_COMBINATIONS = 24,
    MAX_PROPOSALS = 3
};

static const double USUAL_SECONDS = 2;
static const double COMBINING_SECONDS = 0.5;

struct hypothesis {
    struct mistake_set mistakes;
    int predictions, wrong_values;
};

struct record {
    struct test_case *input;
    long value;
};

struct inquiry {
    const struct problem *problem;
    unsigned mode;
    struct executor executor;
    struct sampler sampler;
    struct hypothesis hypotheses[MAX_HYPOTHESES];
    size_t count;
    struct evidence evidence;
    struct record *records; /* of every output */
    size_t record_count;
    long values[MIN_DISTINCT_VALUES];
    int value_count;
    int timeouts, heavy_cases, draws, proposals;
    size_t next_seed;
};

static bool is_testable(struct prediction prediction) {
    return prediction.is_reliable && prediction.effect == EFFECT_ANSWER;
}

bool predicts(const struct problem *problem, struct mistake_set mistakes,
              const struct trial *failure) {
    const struct prediction prediction = predict(problem, mistakes, failure->input);
    return failure->outcome.verdict == VERDICT_WRONG_ANSWER && prediction.effect == EFFECT_ANSWER &&
           prediction.answer == failure->outcome.answers.value;
}

static void record(struct inquiry *inquiry, const struct test_case *input, long value) {
    int known = 0;
    inquiry->records = grow(inquiry->records, inquiry->record_count, sizeof *inquiry->records);
    inquiry->records[inquiry->record_count++] =
        (struct record){.input = case_clone(inquiry->problem, input), .value = value};
    while (known < inquiry->value_count && inquiry->values[known] != value)
        known++;
    if (known == inquiry->value_count && known < MIN_DISTINCT_VALUES)
        inquiry->values[inquiry->value_count++] = value;
}

static void weigh(struct inquiry *inquiry, const struct test_case *input,
                  const struct outcome *outcome, feature_set seen) {
    const bool is_wrong = outcome->verdict == VERDICT_WRONG_ANSWER;
    const bool has_value = is_wrong || outcome->verdict == VERDICT_PASSED;
    size_t kept = 0;
    for (size_t i = 0; i < inquiry->count; i++) {
        struct hypothesis hypothesis = inquiry->hypotheses[i];
        const struct prediction prediction = predict(inquiry->problem, hypothesis.mistakes, input);
        if (is_testable(prediction)) {
            if (!has_value || prediction.answer != outcome->answers.value)
                continue;
            hypothesis.predictions++;
            hypothesis.wrong_values += is_wrong;
        }
        inquiry->hypotheses[kept++] = hypothesis;
    }
    inquiry->count = kept;
    if (has_value) {
        record(inquiry, input, outcome->answers.value);
        evidence_add(&inquiry->evidence, seen, is_wrong);
    }
}

static void probe(struct inquiry *inquiry, const struct test_case *input,
                  const struct observation *observation) {
    struct outcome outcome;
    if ((observation->is_heavy && inquiry->timeouts >= MAX_TIMEOUTS) ||
        !execute(&inquiry->executor, input, inquiry->mode | MODE_HURRY, &outcome))
        return;
    if (is_overrun(&outcome))
        inquiry->timeouts++; /* there is no output to hold against anything */
    else
        weigh(inquiry, input, &outcome, observation->seen);
}

/* Whether the case can test some hypothesis: at all, or on a wrong value. */
static bool tests_something(const struct inquiry *inquiry, const struct test_case *input,
                            bool needs_wrong_value) {
    const long answer = predict(inquiry->problem, NO_MISTAKE, input).answer;
    for (size_t i = 0; i < inquiry->count; i++) {
        const struct prediction prediction =
            predict(inquiry->problem, inquiry->hypotheses[i].mistakes, input);
        if (is_testable(prediction) && (!needs_wrong_value || prediction.answer != answer))
            return true;
    }
    return false;
}

static void probe_seed(struct inquiry *inquiry, const struct test_case *seed) {
    const struct observation observation =
        game_of(inquiry->problem)->guide->observe(seed, NO_NUDGE);
    if (inquiry->count ? tests_something(inquiry, seed, false) : !observation.is_heavy)
        probe(inquiry, seed, &observation);
}

static bool wants_generated(const struct inquiry *inquiry) {
    if (inquiry->count == 0)
        return inquiry->evidence.passes + inquiry->evidence.failures < ENOUGH_EVIDENCE &&
               inquiry->draws < MAX_DRAWS;
    for (size_t i = 0; i < inquiry->count; i++)
        if (inquiry->hypotheses[i].wrong_values < ENOUGH_WRONG_VALUES)
            return inquiry->draws < MAX_DRAWS;
    return false;
}

static void probe_generated(struct inquiry *inquiry) {
    while (wants_generated(inquiry) && !was_interrupted()) {
        const struct test_case *input = sampler_next(&inquiry->sampler, FOR_EVER);
        inquiry->draws = input ? inquiry->draws + 1 : MAX_DRAWS;
        if (!input)
            return;
        const struct observation observation =
            game_of(inquiry->problem)->guide->observe(input, NO_NUDGE);
        if (observation.is_heavy &&
            (inquiry->count == 0 || inquiry->heavy_cases >= ENOUGH_HEAVY_CASES))
            continue;
        if (inquiry->count == 0 || tests_something(inquiry, input, true)) {
            inquiry->heavy_cases += observation.is_heavy;
            probe(inquiry, input, &observation);
            return;
        }
    }
}

/* A record that refutes one combination tends to refute the next, so it moves to the front. */
static bool explains_records(struct inquiry *inquiry, struct mistake_set mistakes) {
    size_t confirmed = 0;
    for (size_t i = 0; i < inquiry->record_count; i++) {
        const struct record tried = inquiry->records[i];
        const struct prediction prediction = predict(inquiry->problem, mistakes, tried.input);
        confirmed += is_testable(prediction);
        if (is_testable(prediction) && prediction.answer != tried.value) {
            inquiry->records[i] = inquiry->records[i / 2];
            inquiry->records[i / 2] = tried;
            return false;
        }
    }
    return 2 * confirmed >= inquiry->record_count;
}

/* Adds each way to make `more` mistakes, from id `first` on, beside those of `chosen`. */
/* NOLINTNEXTLINE(misc-no-recursion): it is three deep at most. */
static void propose(struct inquiry *inquiry, struct mistake_set chosen, int first, int more,
                    double deadline) {
    const struct model *model = game_of(inquiry->problem)->model;
    const size_t room = chosen.ids ? MAX_COMBINATIONS : MAX_HYPOTHESES;
    for (int id = first; id < (int)model->mistake_count && seconds_now() < deadline; id++)
        for (int form = 0; form <= model->mistakes[id].extra_forms; form++) {
            const struct mistake_set mistakes = both_mistakes(chosen, one_mistake(id, form));
            if (model->mistakes[id].effect != EFFECT_ANSWER || inquiry->count >= room)
                break;
            if (more > 1)
                propose(inquiry, mistakes, id + 1, more - 1, deadline);
            else if (explains_records(inquiry, mistakes))
                inquiry->hypotheses[inquiry->count++] = (struct hypothesis){.mistakes = mistakes};
        }
}

static void propose_combinations(struct inquiry *inquiry) {
    const double deadline = seconds_now() + COMBINING_SECONDS;
    for (int size = 2; size <= 3 && inquiry->count == 0; size++)
        propose(inquiry, NO_MISTAKE, 0, size, deadline);
    inquiry->proposals = inquiry->count ? inquiry->proposals + 1 : MAX_PROPOSALS;
    if (inquiry->count > 0)
        inquiry->next_seed = 0;
}

struct diagnosis named_diagnosis(struct mistake_set mistakes) {
    return (struct diagnosis){.mistakes = mistakes,
                              .alike = mistakes.ids & (mistakes.ids - 1) ? 0 : mistakes.ids};
}

static struct diagnosis conclude(const struct inquiry *inquiry) {
    struct diagnosis diagnosis = {0};
    for (size_t i = 0; i < inquiry->count && inquiry->value_count == MIN_DISTINCT_VALUES; i++) {
        const struct hypothesis *hypothesis = &inquiry->hypotheses[i];
        if (hypothesis->predictions < MIN_PREDICTIONS ||
            hypothesis->wrong_values < MIN_WRONG_VALUES)
            continue;
        if (!diagnosis.mistakes.ids)
            diagnosis = named_diagnosis(hypothesis->mistakes);
        diagnosis.alike |= named_diagnosis(hypothesis->mistakes).alike;
    }
    diagnosis.was_tried = true;
    diagnosis.is_constant = inquiry->value_count == 1 && inquiry->evidence.failures >= 8;
    diagnosis.evidence = inquiry->evidence;
    return diagnosis;
}

static void inquire(struct inquiry *inquiry, const struct case_list *seeds, double max_seconds) {
    const double started = seconds_now();
    while (!was_interrupted() && (inquiry->next_seed < seeds->count || wants_generated(inquiry))) {
        const bool has_seeds = inquiry->next_seed < seeds->count;
        const bool is_unsettled =
            inquiry->count > 0 && (has_seeds || !conclude(inquiry).mistakes.ids);
        if (seconds_now() - started > (is_unsettled ? max_seconds : USUAL_SECONDS))
            break;
        if (has_seeds)
            probe_seed(inquiry, seeds->items[inquiry->next_seed++]);
        probe_generated(inquiry);
        if (inquiry->count == 0 && inquiry->record_count >= RECORDS &&
            inquiry->proposals < MAX_PROPOSALS && inquiry->value_count == MIN_DISTINCT_VALUES)
            propose_combinations(inquiry);
    }
}

struct diagnosis diagnose(const struct subject *program, unsigned mode, const struct trial *failure,
                          const struct case_list *seeds, uint64_t seed, double max_seconds) {
    const struct problem *problem = program->problem;
    g_autofree struct inquiry *inquiry = allocate(sizeof *inquiry);
    inquiry->problem = problem;
    inquiry->mode = mode;
    inquiry->executor.subject = program;
    sampler_open(&inquiry->sampler, problem,
                 (struct stream_plan){.seed = seed, .is_all_heavy = true}, MAX_DRAWS);
    propose(inquiry, NO_MISTAKE, 0, 1, FOR_EVER);
    weigh(inquiry, failure->input, &failure->outcome,
          game_of(problem)->guide->observe(failure->input, NO_NUDGE).seen);
    inquire(inquiry, seeds, max_seconds);
    if (was_interrupted())
        inquiry->count = 0;

    const struct diagnosis diagnosis = conclude(inquiry);
    executor_close(&inquiry->executor);
    sampler_close(&inquiry->sampler);
    for (size_t i = 0; i < inquiry->record_count; i++)
        free(inquiry->records[i].input);
    free(inquiry->records);
    return diagnosis;
}

static void judge_model(const struct subject *subject, const struct test_case *input, unsigned mode,
                        struct outcome *outcome) {
    const struct model_subject *model = (const struct model_subject *)subject;
    const struct prediction prediction = predict(subject->problem, model->mistakes, input);
    (void)mode;
    outcome_reset(outcome);
    outcome->answers.value = prediction.answer;
    if (is_testable(prediction) &&
        prediction.answer != predict(subject->problem, NO_MISTAKE, input).answer)
        outcome->verdict = VERDICT_WRONG_ANSWER;
}

struct model_subject model_subject(const struct problem *problem, struct mistake_set mistakes) {
    return (struct model_subject){
        .subject = {.problem = problem, .name = "model", .judge = judge_model},
        .mistakes = mistakes};
}

#include "engine/diagnose.h"

#include <stdlib.h>

#include "engine/examiner.h"
#include "engine/stream.h"

enum {
    MAX_HYPOTHESES = 256,
    /* What it takes to be named. */
    LEAST_PREDICTIONS = 24,
    LEAST_WRONG_VALUES = 5,
    /* When to stop generating. */
    ENOUGH_WRONG_VALUES = 120,
    ENOUGH_HEAVY_CASES = 12,
    ENOUGH_EVIDENCE = 250,
    MOST_DRAWS = 4 * BLOCK_CASES,
    MOST_TIMEOUTS = 2
};

static const double USUAL_SECONDS = 2;

struct hypothesis {
    struct variant mistake;
    int predictions, wrong_values;
};

struct inquiry {
    const struct problem *problem;
    unsigned mode;
    struct examiner examiner;
    struct hypothesis hypotheses[MAX_HYPOTHESES];
    size_t count;
    struct evidence evidence;
    int timeouts, heavy_cases, draws;
    bool was_interrupted;
    struct stream stream;
};

static bool is_testable(struct prediction prediction) {
    return prediction.is_reliable && prediction.effect == EFFECT_ANSWER;
}

bool predicts(const struct problem *problem, struct variant mistake, const struct trial *failure) {
    struct prediction prediction = problem->predict(mistake, &failure->input);
    return failure->outcome.verdict == VERDICT_WRONG_ANSWER && prediction.effect == EFFECT_ANSWER &&
           prediction.answer == failure->outcome.value;
}

static void weigh(struct inquiry *inquiry, const struct test_case *input,
                  const struct outcome *outcome) {
    const bool has_value =
        outcome->verdict == VERDICT_PASSED || outcome->verdict == VERDICT_WRONG_ANSWER;
    size_t kept = 0;
    for (size_t i = 0; i < inquiry->count; i++) {
        struct hypothesis hypothesis = inquiry->hypotheses[i];
        struct prediction prediction = inquiry->problem->predict(hypothesis.mistake, input);
        if (is_testable(prediction)) {
            if (!has_value || prediction.answer != outcome->value)
                continue;
            hypothesis.predictions++;
            hypothesis.wrong_values += outcome->verdict == VERDICT_WRONG_ANSWER;
        }
        inquiry->hypotheses[kept++] = hypothesis;
    }
    inquiry->count = kept;
}

static void probe(struct inquiry *inquiry, const struct test_case *input,
                  const struct observation *observation) {
    struct outcome outcome;
    if (observation->is_heavy && inquiry->timeouts >= MOST_TIMEOUTS)
        return;
    if (!examine(&inquiry->examiner, input, inquiry->mode | MODE_HURRY, &outcome)) {
        inquiry->was_interrupted = true;
    } else if (outcome.verdict == VERDICT_TIMEOUT || outcome.verdict == VERDICT_MEMORY) {
        inquiry->timeouts++; /* there is no output to hold against anything */
    } else {
        weigh(inquiry, input, &outcome);
        if (outcome.verdict == VERDICT_PASSED || outcome.verdict == VERDICT_WRONG_ANSWER)
            evidence_add(&inquiry->evidence, observation->seen, outcome.verdict != VERDICT_PASSED);
    }
}

/* Whether the case can test some hypothesis: at all, or on a wrong value. */
static bool tests_something(const struct inquiry *inquiry, const struct test_case *input,
                            long answer, bool needs_wrong_value) {
    for (size_t i = 0; i < inquiry->count; i++) {
        struct prediction prediction =
            inquiry->problem->predict(inquiry->hypotheses[i].mistake, input);
        if (is_testable(prediction) && (!needs_wrong_value || prediction.answer != answer))
            return true;
    }
    return false;
}

static void probe_seed(struct inquiry *inquiry, const struct test_case *seed) {
    struct observation observation = inquiry->problem->observe(seed, NO_NUDGE);
    if (inquiry->count ? tests_something(inquiry, seed, observation.answer, false)
                       : !observation.is_heavy)
        probe(inquiry, seed, &observation);
}

static bool wants_generated(const struct inquiry *inquiry) {
    if (inquiry->count == 0)
        return inquiry->evidence.passes + inquiry->evidence.failures < ENOUGH_EVIDENCE &&
               inquiry->draws < MOST_DRAWS;
    for (size_t i = 0; i < inquiry->count; i++)
        if (inquiry->hypotheses[i].wrong_values < ENOUGH_WRONG_VALUES)
            return inquiry->draws < MOST_DRAWS;
    return false;
}

static void probe_generated(struct inquiry *inquiry) {
    struct test_case input;
    while (wants_generated(inquiry)) {
        /* The opening blocks have the rare cases; a new seed gives another opening. */
        if (++inquiry->draws % BLOCK_CASES == 0)
            stream_open(&inquiry->stream, inquiry->problem,
                        (struct stream_plan){.seed = inquiry->stream.plan.seed + 1});
        stream_next(&inquiry->stream, &input);
        struct observation observation = inquiry->problem->observe(&input, NO_NUDGE);
        if (observation.is_heavy &&
            (inquiry->count == 0 || inquiry->heavy_cases >= ENOUGH_HEAVY_CASES))
            continue;
        if (inquiry->count == 0 || tests_something(inquiry, &input, observation.answer, true)) {
            inquiry->heavy_cases += observation.is_heavy;
            probe(inquiry, &input, &observation);
            return;
        }
    }
}

static void propose(struct inquiry *inquiry, const struct trial *failure) {
    const struct problem *problem = inquiry->problem;
    for (int id = 0; id < (int)problem->mistake_count; id++)
        for (int form = 0; form <= problem->mistakes[id].extra_forms; form++)
            if (problem->mistakes[id].effect == EFFECT_ANSWER && inquiry->count < MAX_HYPOTHESES)
                inquiry->hypotheses[inquiry->count++] = (struct hypothesis){.mistake = {id, form}};
    weigh(inquiry, &failure->input, &failure->outcome);
    evidence_add(&inquiry->evidence, problem->observe(&failure->input, NO_NUDGE).seen, true);
}

static struct diagnosis conclude(const struct inquiry *inquiry) {
    struct diagnosis diagnosis = {.variant = NO_MISTAKE, .evidence = inquiry->evidence};
    for (size_t i = 0; i < inquiry->count && !inquiry->was_interrupted; i++) {
        const struct hypothesis *hypothesis = &inquiry->hypotheses[i];
        if (hypothesis->predictions < LEAST_PREDICTIONS ||
            hypothesis->wrong_values < LEAST_WRONG_VALUES)
            continue;
        if (!diagnosis.mistakes)
            diagnosis.variant = hypothesis->mistake;
        diagnosis.mistakes |= 1ULL << hypothesis->mistake.id;
    }
    return diagnosis;
}

struct diagnosis diagnose(const struct subject *program, unsigned mode, const struct trial *failure,
                          const struct case_list *seeds, uint64_t seed, double most_seconds) {
    struct inquiry *inquiry = allocate(sizeof *inquiry);
    inquiry->problem = program->problem;
    inquiry->mode = mode;
    inquiry->examiner.subject = program;
    stream_open(&inquiry->stream, program->problem, (struct stream_plan){.seed = seed});
    propose(inquiry, failure);

    const double started = seconds_now();
    size_t next_seed = 0;
    while (!inquiry->was_interrupted && (next_seed < seeds->count || wants_generated(inquiry))) {
        const bool is_unsettled =
            inquiry->count > 0 && (next_seed < seeds->count || !conclude(inquiry).mistakes);
        if (seconds_now() - started > (is_unsettled ? most_seconds : USUAL_SECONDS))
            break;
        if (next_seed < seeds->count)
            probe_seed(inquiry, &seeds->items[next_seed++]);
        probe_generated(inquiry);
    }

    struct diagnosis diagnosis = conclude(inquiry);
    examiner_close(&inquiry->examiner);
    free(inquiry);
    return diagnosis;
}

static void judge_model(const struct subject *subject, const struct test_case *input, unsigned mode,
                        struct outcome *outcome) {
    (void)mode;
    struct prediction prediction =
        subject->problem->predict(((const struct model_subject *)subject)->mistake, input);
    *outcome =
        (struct outcome){.expected = subject->problem->solve(input), .value = prediction.answer};
    if (is_testable(prediction) && outcome->value != outcome->expected)
        outcome->verdict = VERDICT_WRONG_ANSWER;
}

struct model_subject model_subject(const struct problem *problem, struct variant mistake) {
    return (struct model_subject){{.problem = problem, .name = "model", .judge = judge_model},
                                  mistake};
}

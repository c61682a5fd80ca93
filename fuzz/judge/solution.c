#include "judge/solution.h"

#include <jansson.h>
#include <string.h>

#include "judge/answers.h"
#include "run/languages/languages.h"
#include "run/meter.h"

/* A failure needs few repeats to show that it is steady; a pass that was a failure needs more. */
enum { REPEATS_OF_FAILURE = 3, REPEATS_OF_PASS = 12 };
/* A sanitized run takes as long as many screened ones, and little more than a long one. */
static const struct sanitizing_schedule SANITIZE_EVERY = {
    .at_first = 16, .later = 63, .long_ones = 4};
static const double REPEAT_SECONDS = 1.5;

static struct limits limits_in(const struct solution *solution, unsigned mode) {
    struct limits limits = solution->limits;
    if ((mode & MODE_HURRY) && limits.cpu_seconds > 0.25)
        limits.cpu_seconds = limits.cpu_seconds > 2 ? limits.cpu_seconds / 8 : 0.25;
    return limits;
}

static void blame_output(long limit_mb, struct outcome *outcome) {
    outcome->verdict = VERDICT_BAD_OUTPUT;
    outcome->circumstances.output_is_endless = true;
    SET_TEXT(outcome->fault.site, "endless output");
    SET_TEXT(outcome->fault.detail, "It printed more than %ld MB, which is the limit on output.",
             limit_mb);
}

static void explain_ending(const struct solution *solution, const struct run *run, unsigned mode,
                           struct outcome *outcome) {
    struct fault *fault = &outcome->fault;
    const double seconds = limits_in(solution, mode).cpu_seconds;
    outcome->verdict = VERDICT_TIMEOUT;
    if (run->ending == OUT_OF_TIME) {
        SET_TEXT(fault->detail, "It did not finish within %g s of processor time.", seconds);
    } else if (run->ending == ASLEEP) {
        SET_TEXT(fault->detail,
                 "It was asleep for over %g s, and not computing. Does it sleep, or wait for a "
                 "lock or a thread?",
                 seconds + 1);
    } else if (run->ending == OUT_OF_MEMORY) {
        outcome->verdict = VERDICT_MEMORY;
        SET_TEXT(fault->detail, "It used more than %ld MB.", solution->program.request.heap_mb);
    } else if (run->ending == TOO_MUCH_OUTPUT) {
        blame_output(OUTPUT_LIMIT_MB, outcome);
    } else {
        const char *errors = buffer_text(&run->errors);
        struct crash crash;
        read_crash(run->status, errors, solution->program.source_name,
                   crash_style_of(&solution->program, errors), &crash);
        take_crash(outcome, &crash);
    }
}

static bool has_lost_a_thread(const struct program *program, const char *errors) {
    const struct crash_style *style = crash_style_of(program, errors);
    return style && style->in_thread && strstr(errors, style->in_thread);
}

static enum drop drop_for(const struct buffer *expected, const struct buffer *output) {
    if (!expected)
        return is_blank(output) ? DROP_SILENT : DROP_NO_ANSWER;
    return is_blank(expected) && is_blank(output) ? DROP_BLANK : DROP_NONE;
}

void judge_run(const struct solution *solution, const struct test_case *input,
               const struct run *run, const struct buffer *expected, unsigned mode,
               struct outcome *outcome) {
    const struct problem *problem = solution->subject.problem;
    struct answers *answers = &outcome->answers;
    outcome_reset(outcome);
    outcome->circumstances.was_fresh = !(outcome->circumstances.was_warm = run->was_warm);
    outcome->circumstances.was_screened = run->was_screened;
    outcome->circumstances.cpu_seconds = run->cpu_seconds;
    outcome->circumstances.was_slow =
        run->cpu_seconds > limits_in(solution, MODE_HURRY).cpu_seconds / 2;
    outcome->circumstances.notices = run->was_kept_waiting ? NOTICE_BUSY_MACHINE : 0U;
    outcome->circumstances.drop = drop_for(expected, &run->output);
    show_excerpt(buffer_text(&run->output), run->output.length, answers->actual);
    if ((answers->has_expected = expected != NULL))
        show_excerpt(buffer_text(expected), expected->length, answers->expected);
    if (problem->output_limit_mb > 0 && run->output.length > (size_t)problem->output_limit_mb << 20)
        blame_output(problem->output_limit_mb, outcome);
    else if (ended_well(run) && expected)
        problem->oracle.judge(problem, input, expected, &run->output, mode, outcome);

    if (!ended_well(run) || (outcome->verdict && outcome->verdict != VERDICT_UNJUDGED &&
                             has_lost_a_thread(&solution->program, buffer_text(&run->errors))))
        explain_ending(solution, run, mode, outcome);
}

static enum way way_in(unsigned mode) {
    if (mode & MODE_FRESH)
        return WAY_FRESH;
    return mode & (MODE_UNSCREENED | MODE_THOROUGH) ? WAY_FORKED : WAY_SCREENED;
}

static const struct run *run_plain(const struct solution *solution, const struct buffer *text,
                                   unsigned mode) {
    return program_run(
        &solution->program,
        (struct request){.input = text, .limits = limits_in(solution, mode), .way = way_in(mode)});
}

static void repeat(const struct solution *solution, const struct test_case *input,
                   const struct buffer *text, const struct buffer *expected, unsigned mode,
                   struct outcome *outcome) {
    const double deadline = seconds_now() + REPEAT_SECONDS;
    const int repeats = outcome->verdict == VERDICT_PASSED ? REPEATS_OF_PASS : REPEATS_OF_FAILURE;
    for (int i = 0; i < repeats && (i == 0 || seconds_now() < deadline); i++) {
        struct outcome again;
        judge_run(solution, input, run_plain(solution, text, mode), expected, mode, &again);
        if (!is_over_a_limit(&again) && again.verdict != VERDICT_UNJUDGED &&
            (again.verdict != outcome->verdict || again.answers.value != outcome->answers.value)) {
            make_flaky(outcome, &again);
            return;
        }
    }
}

static void sanitize(const struct solution *solution, const struct buffer *text, unsigned mode,
                     struct outcome *outcome) {
    struct limits limits = limits_in(solution, mode);
    limits.cpu_seconds = 2 * limits.cpu_seconds + 1;
    limits.memory_bytes = 2 * limits.memory_bytes + (512L << 20);
    const struct run *run = program_run_sanitized(
        &solution->program, (struct request){.input = text, .limits = limits, .way = way_in(mode)},
        &outcome->coverage);
    if (run && run->ending == ENDED_BY_ITSELF && run->status != 0 &&
        !take_sanitizer_report(outcome, buffer_text(&run->errors), solution->program.source_name) &&
        outcome->verdict == VERDICT_PASSED)
        outcome->circumstances.notices |= NOTICE_UNSANITIZED;
}

static void keep_pace(const struct solution *solution, const struct buffer *text,
                      const struct run *run, struct outcome *outcome) {
    const double noticeable_seconds = 0.1;
    const double far_slower = 6;
    if (outcome->verdict || run->cpu_seconds < noticeable_seconds)
        return;
    const struct run *paced = run_plain(solution->pacer, text, run->was_warm ? 0 : MODE_FRESH);
    if (ended_well(paced) &&
        far_slower * paced->cpu_seconds + noticeable_seconds < run->cpu_seconds &&
        answers_agree(&paced->output, &run->output, (struct comparison){0}, NULL))
        outcome->verdict = VERDICT_TIMEOUT;
}

static void cover(const struct solution *solution, struct test_case *input,
                  const struct buffer *text, struct outcome *outcome) {
    enum { SHORT_BYTES = 2048 };
    static uint8_t coverage[COVERAGE_BYTES];
    const struct problem *problem = solution->subject.problem;
    const struct program *oracle = problem->oracle.program;
    struct hint hints[2 * METER_COMPARISONS] = {0};
    const struct limits limits = {
        .cpu_seconds = 0.1, .memory_bytes = solution->limits.memory_bytes, .lacks_grace = true};
    if (text->length > SHORT_BYTES || outcome->verdict)
        return;
    if (outcome->coverage)
        memcpy(coverage, outcome->coverage, sizeof coverage);
    else
        memset(coverage, 0, sizeof coverage);
    if (!program_is_sanitized(&solution->program))
        program_add_coverage(&solution->program, text, limits, coverage, hints);
    if (oracle)
        program_add_coverage(oracle, text, limits, coverage + COVERAGE_BYTES - METERED_COVERAGE,
                             hints + METER_COMPARISONS);
    if (problem->domain.shaping.take_hints)
        problem->domain.shaping.take_hints(input, hints, COUNT_OF(hints));
    outcome->coverage = coverage;
}

static enum effort effort_in(const struct solution *solution, unsigned mode) {
    if (solution->is_reference)
        return EFFORT_NONE;
    if (mode & MODE_THOROUGH)
        return EFFORT_FINAL;
    if (way_in(mode) != WAY_SCREENED)
        return EFFORT_SEARCH;
    return mode & MODE_HURRY ? EFFORT_HURRIED : EFFORT_SCREENED;
}

static void meter(const struct solution *solution, const struct buffer *text,
                  struct outcome *outcome) {
    const struct limits limits = {
        .cpu_seconds = 0.15, .memory_bytes = solution->limits.memory_bytes, .lacks_grace = true};
    outcome_reset(outcome);
    outcome->measurement = program_measure(&solution->program, text, limits);
}

static void judge(const struct subject *subject, const struct test_case *input, unsigned mode,
                  struct outcome *outcome) {
    const struct solution *solution = (const struct solution *)subject;
    const struct problem *problem = subject->problem;
    const enum effort effort = effort_in(solution, mode);
    AUTO_BUFFER text = case_text(problem, input);
    AUTO_BUFFER answer = {0};
    struct error trouble = {""};
    if (mode & MODE_METER) {
        meter(solution, &text, outcome);
        return;
    }
    const double started = seconds_now();
    const struct run *run = run_plain(solution, &text, mode);
    const double asked = seconds_now();

    /* An answer adds nothing to an overrun, and a user's reference may be slow as well. */
    enum reply reply = run->ending == ENDED_BY_ITSELF || problem->oracle.is_instant
                           ? case_answer(problem, input, effort, &answer, &trouble)
                           : REPLY_NO;
    judge_run(solution, input, run, reply == REPLY_YES ? &answer : NULL, mode, outcome);
    if (outcome->verdict && reply == REPLY_YES &&
        effort == EFFORT_SCREENED) { /* the answer may be the one at fault */
        reply = case_answer(problem, input, EFFORT_SEARCH, &answer, &trouble);
        judge_run(solution, input, run, reply == REPLY_YES ? &answer : NULL, mode, outcome);
    }
    const struct buffer *expected = reply == REPLY_YES ? &answer : NULL;
    outcome->circumstances.run_seconds = asked - started;
    outcome->circumstances.oracle_seconds = seconds_now() - asked;
    outcome->circumstances.input_bytes = text.length;
    if (reply == REPLY_TROUBLE)
        make_unjudged(outcome, trouble.text);
    if (reply == REPLY_NO && *trouble.text) {
        outcome_reset(outcome);
        outcome->circumstances.drop = DROP_RULED_OUT;
        return;
    }
    if (solution->pacer)
        keep_pace(solution, &text, run, outcome);
    if (is_over_a_limit(outcome) || outcome->verdict == VERDICT_UNJUDGED)
        return;

    /* Under sanitizers a run that is slow already would hold the search up. */
    const bool is_slow = run->cpu_seconds > 0.2 && outcome->verdict == VERDICT_PASSED;
    if (mode & MODE_THOROUGH)
        repeat(solution, input, &text, expected, mode, outcome);
    if ((mode & MODE_SANITIZE) && (!is_slow || (mode & MODE_THOROUGH)))
        sanitize(solution, &text, mode, outcome);
    if ((mode & MODE_COVER) && (mode & MODE_RECORD))
        cover(solution, (struct test_case *)input, &text, outcome);
    outcome->circumstances.is_rare = expected && is_of_search(effort) && problem->oracle.is_rare &&
                                     problem->oracle.is_rare(problem, expected);
}

static json_t *describe(const struct subject *subject) {
    const struct solution *solution = (const struct solution *)subject;
    return json_pack("{sf sI}", "time_limit", solution->chosen.seconds, "memory_limit",
                     (json_int_t)solution->chosen.memory_mb);
}

static bool build(struct solution *solution, const struct problem *problem,
                  const struct program_request *request, struct error *error) {
    const bool is_open = program_open(&solution->program, request, error);
    solution->subject = (struct subject){.problem = problem,
                                         .name = solution->program.name,
                                         .judge = judge,
                                         .is_isolated = true,
                                         .is_costly = true,
                                         .sanitize_every = SANITIZE_EVERY,
                                         .program = &solution->program,
                                         .memory_bytes = solution->limits.memory_bytes,
                                         .source = request->source,
                                         .flags = solution->program.flags.items,
                                         .describe = describe};
    solution->limits.deadline = request->deadline;
    return is_open;
}

bool request_solution(const struct problem *problem, const char *path,
                      struct program_request *request, struct error *error) {
    return problem->files.request_solution
               ? problem->files.request_solution(problem, path, request, error)
               : request_source(path, (struct source_hints){0}, FOR_SOLVING, request, error);
}

bool solution_open(struct solution *solution, const struct problem *problem,
                   struct program_request request, struct chosen_limits chosen,
                   struct error *error) {
    const struct allowance allowance = allowance_of(&request);
    solution->chosen = chosen;
    request.stream_names = request.stream_names ? request.stream_names : problem->stream_names;
    request.heap_mb = chosen.memory_mb ? chosen.memory_mb
                                       : problem->memory_limit_mb * allowance.memory_factor +
                                             allowance.extra_memory_mb;
    solution->limits = (struct limits){
        .cpu_seconds = chosen.seconds > 0
                           ? chosen.seconds
                           : problem->time_limit * allowance.time_factor + allowance.extra_seconds,
        .memory_bytes = (request.heap_mb + allowance.runtime_mb) << 20};
    return build(solution, problem, &request, error);
}

bool solution_open_edited(struct solution *solution, const struct solution *original,
                          const struct program_request *request, struct error *error) {
    solution->limits = original->limits;
    solution->chosen = original->chosen;
    return build(solution, original->subject.problem, request, error);
}

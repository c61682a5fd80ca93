/* Judges a user's program on one case. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "runner/program.h"
#include "subject/crash.h"

/* A failure needs few repeats to show that it is steady; a pass that was a failure needs more. */
enum { REPEATS_OF_FAILURE = 3, REPEATS_OF_PASS = 12 };
static const double REPEAT_SECONDS = 1.5;

static struct limits limits_in(const struct program *program, unsigned mode) {
    struct limits limits = program->limits;
    if ((mode & MODE_HURRY) && limits.cpu_seconds > 0.25)
        limits.cpu_seconds = limits.cpu_seconds > 2 ? limits.cpu_seconds / 8 : 0.25;
    return limits;
}

static bool is_blank_text(const struct buffer *text) {
    return strspn(buffer_text(text), " \t\r\n") == text->length;
}

static void judge_output(const struct problem *problem, const struct test_case *input,
                         const struct buffer *output, const struct buffer *expected, unsigned mode,
                         struct outcome *outcome) {
    struct error why;
    if (!problem->accepts && !is_blank_text(output)) {
        judge_number(output, strtol(expected->data, NULL, 10), mode, outcome);
        return;
    }
    const enum reply reply =
        problem->accepts ? problem->accepts(problem, input, expected, output, &why) : REPLY_NO;
    if (reply == REPLY_YES)
        return;
    outcome->verdict = reply == REPLY_TROUBLE  ? VERDICT_UNJUDGED
                       : is_blank_text(output) ? VERDICT_NO_OUTPUT
                                               : VERDICT_WRONG_ANSWER;
    outcome->answers.value = (long)hash_bytes(buffer_text(output), output->length);
    SET_TEXT(outcome->fault.detail, "%s",
             outcome->verdict == VERDICT_NO_OUTPUT ? "The program ended without printing anything."
                                                   : why.text);
}

static void explain_ending(const struct program *program, const struct run *run, unsigned mode,
                           struct outcome *outcome) {
    struct fault *fault = &outcome->fault;
    const double seconds = limits_in(program, mode).cpu_seconds;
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
        SET_TEXT(fault->detail, "It used more than %ld MB.", program->memory_limit_mb);
    } else if (run->ending == TOO_MUCH_OUTPUT) {
        outcome->verdict = VERDICT_BAD_OUTPUT;
        outcome->circumstances.output_is_endless = true;
        SET_TEXT(fault->site, "endless output");
        SET_TEXT(fault->detail, "It printed more than %d MB, and was stopped.", OUTPUT_LIMIT_MB);
    } else {
        explain_crash(run->status, buffer_text(&run->errors), program->source_name, outcome);
    }
}

void judge_run(const struct program *program, const struct test_case *input, const struct run *run,
               const struct buffer *expected, unsigned mode, struct outcome *outcome) {
    struct answers *answers = &outcome->answers;
    outcome_reset(outcome);
    outcome->circumstances.was_fresh = !run->was_warm;
    outcome->circumstances.was_slow =
        run->cpu_seconds > limits_in(program, MODE_HURRY).cpu_seconds / 2;
    outcome->circumstances.notices =
        (run->was_kept_waiting ? NOTICE_BUSY_MACHINE : 0U) | (expected ? 0U : NOTICE_NO_ORACLE);
    if (expected && isspace((unsigned char)*buffer_text(&run->output)) &&
        !is_blank_text(&run->output) && !isspace((unsigned char)*buffer_text(expected)))
        outcome->circumstances.notices |= NOTICE_LEADING_BLANKS;
    show_answer(buffer_text(&run->output), run->output.length, answers->actual);
    if ((answers->has_expected = expected != NULL))
        show_answer(buffer_text(expected), expected->length, answers->expected);
    if (ended_well(run) && expected)
        judge_output(program->subject.problem, input, &run->output, expected, mode, outcome);
    /* A thread's exception leaves the exit status alone. */
    if (!ended_well(run) || (outcome->verdict && outcome->verdict != VERDICT_UNJUDGED &&
                             reports_exception(buffer_text(&run->errors))))
        explain_ending(program, run, mode, outcome);
}

static void run_plain(const struct program *program, unsigned mode) {
    struct program_builds *builds = program->builds;
    executable_run(
        &builds->plain,
        (struct request){&builds->input, NULL, limits_in(program, mode), mode & MODE_FRESH},
        &builds->run);
}

static bool is_over_a_limit(const struct outcome *outcome) {
    return is_overrun(outcome) || outcome->circumstances.output_is_endless;
}

static void repeat(const struct program *program, const struct test_case *input,
                   const struct buffer *expected, unsigned mode, struct outcome *outcome) {
    const double deadline = seconds_now() + REPEAT_SECONDS;
    const int repeats = outcome->verdict == VERDICT_PASSED ? REPEATS_OF_PASS : REPEATS_OF_FAILURE;
    for (int i = 0; i < repeats && (i == 0 || seconds_now() < deadline); i++) {
        struct outcome again;
        run_plain(program, mode);
        judge_run(program, input, &program->builds->run, expected, mode, &again);
        if (!is_over_a_limit(&again) &&
            (again.verdict != outcome->verdict || again.answers.value != outcome->answers.value)) {
            make_flaky(outcome, &again);
            return;
        }
    }
}

static void sanitize(const struct program *program, unsigned mode, struct outcome *outcome) {
    struct program_builds *builds = program->builds;
    struct limits limits = limits_in(program, mode);
    limits.cpu_seconds = 2 * limits.cpu_seconds + 1;
    limits.memory_bytes = 2 * limits.memory_bytes + (512L << 20);
    if (program->request.counts_coverage)
        outcome->coverage = memset(executable_shared(&builds->sanitized), 0, COVERAGE_BYTES);
    executable_run(&builds->sanitized,
                   (struct request){&builds->input, NULL, limits, mode & MODE_FRESH}, &builds->run);
    const struct run *run = &builds->run;
    if (run->ending == ENDED_BY_ITSELF && run->status != 0 &&
        !apply_sanitizer_report(buffer_text(&run->errors), program->source_name, outcome) &&
        outcome->verdict == VERDICT_PASSED)
        outcome->circumstances.notices |= NOTICE_UNSANITIZED;
}

void judge_program(const struct subject *subject, const struct test_case *input, unsigned mode,
                   struct outcome *outcome) {
    const struct program *program = (const struct program *)subject;
    const struct problem *problem = subject->problem;
    struct program_builds *builds = program->builds;
    const enum effort effort = mode & MODE_THOROUGH ? EFFORT_FINAL
                               : mode & MODE_HURRY  ? EFFORT_HURRIED
                                                    : EFFORT_SEARCH;
    struct error trouble;
    buffer_clear(&builds->input);
    problem->print(input, &builds->input);
    run_plain(program, mode);

    /* An answer adds nothing to an overrun, and a user's reference may be slow as well. */
    const enum reply reply =
        builds->run.ending == ENDED_BY_ITSELF || problem->model
            ? problem->answer(problem, input, effort, &builds->expected, &trouble)
            : REPLY_NO;
    const struct buffer *expected = reply == REPLY_YES ? &builds->expected : NULL;
    judge_run(program, input, &builds->run, expected, mode, outcome);
    if (reply == REPLY_TROUBLE) {
        outcome_reset(outcome);
        outcome->verdict = VERDICT_UNJUDGED;
        SET_TEXT(outcome->fault.detail, "%s", trouble.text);
    }
    if (is_over_a_limit(outcome) || outcome->verdict == VERDICT_UNJUDGED)
        return;
    /* Under sanitizers a run that is slow already would hold the search up. */
    const bool is_slow = builds->run.cpu_seconds > 0.2 && outcome->verdict == VERDICT_PASSED;
    if (mode & MODE_THOROUGH)
        repeat(program, input, expected, mode, outcome);
    if ((mode & MODE_SANITIZE) && executable_exists(&builds->sanitized) &&
        (!is_slow || (mode & MODE_THOROUGH)))
        sanitize(program, mode, outcome);
}

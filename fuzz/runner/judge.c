/* Judges a user's program on one case. */
#include <stdlib.h>

#include "engine/compare.h"
#include "runner/verdicts.h"

/* A failure needs few repeats to show that it is steady; a pass that was a failure needs more. */
enum { REPEATS_OF_FAILURE = 3, REPEATS_OF_PASS = 12 };
static const double REPEAT_SECONDS = 1.5;

static struct limits limits_in(const struct program *program, unsigned mode) {
    struct limits limits = program->limits;
    if ((mode & MODE_HURRY) && limits.cpu_seconds > 0.25)
        limits.cpu_seconds = limits.cpu_seconds > 2 ? limits.cpu_seconds / 8 : 0.25;
    return limits;
}

static void judge_run(const struct program *program, const struct run *run, unsigned mode,
                      struct outcome *outcome) {
    judge_output(&run->output, mode, outcome);
    outcome->ignored_input = !run->read_input;
    outcome->was_fresh = !run->was_warm;
    if (run->ending != ENDED_BY_ITSELF || run->status != 0) {
        outcome->has_right_answer = false;
        outcome->answer_places = 0;
    }
    if (run->ending == OUT_OF_TIME) {
        outcome->verdict = VERDICT_TIMEOUT;
        SET_TEXT(outcome->detail, "It did not finish within %g s.",
                 limits_in(program, mode).cpu_seconds);
    } else if (run->ending == OUT_OF_MEMORY) {
        outcome->verdict = VERDICT_MEMORY;
        SET_TEXT(outcome->detail, "It used more than %ld MB.", program->memory_limit_mb);
    } else if (run->ending == TOO_MUCH_OUTPUT) {
        outcome->verdict = VERDICT_BAD_OUTPUT;
        outcome->output_is_endless = true;
        SET_TEXT(outcome->site, "endless output");
        SET_TEXT(outcome->detail, "It printed more than %d MB, and was stopped.", OUTPUT_LIMIT_MB);
    } else if (run->status != 0) {
        explain_crash(run, program->source_name, outcome);
    }
}

static void run_plain(const struct program *program, const char *text, long expected, unsigned mode,
                      struct outcome *outcome) {
    struct program_builds *builds = program->builds;
    executable_run(&builds->plain, text, limits_in(program, mode), mode & MODE_FRESH, &builds->run);
    *outcome = (struct outcome){.expected = expected};
    judge_run(program, &builds->run, mode, outcome);
}

static bool is_over_a_limit(const struct outcome *outcome) {
    return outcome->verdict == VERDICT_TIMEOUT || outcome->verdict == VERDICT_MEMORY ||
           outcome->output_is_endless;
}

static void repeat(const struct program *program, const char *text, unsigned mode,
                   struct outcome *outcome) {
    const double deadline = seconds_now() + REPEAT_SECONDS;
    const int repeats = outcome->verdict == VERDICT_PASSED ? REPEATS_OF_PASS : REPEATS_OF_FAILURE;
    for (int i = 0; i < repeats && (i == 0 || seconds_now() < deadline); i++) {
        struct outcome again;
        run_plain(program, text, outcome->expected, mode, &again);
        if (!is_over_a_limit(&again) &&
            (again.verdict != outcome->verdict || again.value != outcome->value)) {
            make_flaky(outcome, &again);
            return;
        }
    }
}

static void sanitize(const struct program *program, const char *text, unsigned mode,
                     struct outcome *outcome) {
    struct program_builds *builds = program->builds;
    struct limits limits = limits_in(program, mode);
    limits.cpu_seconds = 2 * limits.cpu_seconds + 1;
    limits.memory_bytes = 2 * limits.memory_bytes + (512L << 20);
    executable_run(&builds->sanitized, text, limits, mode & MODE_FRESH, &builds->run);
    apply_sanitizer_report(&builds->run, program->source_name, outcome);
}

void judge_program(const struct subject *subject, const struct test_case *input, unsigned mode,
                   struct outcome *outcome) {
    const struct program *program = (const struct program *)subject;
    const struct problem *problem = subject->problem;
    /* The core is quick, but a finding that is being confirmed is held against the reference. */
    const long expected =
        mode & MODE_REPEAT ? reference_answer(problem, input) : problem->solve(input);
    char *text = case_text(problem, input);
    run_plain(program, text, expected, mode, outcome);
    if (!is_over_a_limit(outcome)) {
        if (mode & MODE_REPEAT)
            repeat(program, text, mode, outcome);
        if ((mode & MODE_SANITIZE) && program->builds->sanitized.plain.arguments.count > 0)
            sanitize(program, text, mode, outcome);
    }
    free(text);
}

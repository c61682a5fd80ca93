#include "search/subject.h"

#include <string.h>

struct trial trial_clone(const struct problem *problem, const struct trial *trial) {
    const struct trial clone = {.input = case_new(problem), .outcome = trial->outcome};
    case_copy(problem, clone.input, trial->input);
    return clone;
}

const char *verdict_name(enum verdict verdict) {
    static const char *const names[] = {"passed",  "wrong-answer", "state-mismatch", "crash",
                                        "timeout", "memory",       "no-output",      "bad-output",
                                        "flaky",   "unjudged"};
    return names[verdict];
}

void outcome_reset(struct outcome *outcome) {
    struct answers *answers = &outcome->answers;
    struct fault *fault = &outcome->fault;
    outcome->verdict = VERDICT_PASSED;
    *answers->expected = *answers->actual = *answers->other_actual = '\0';
    *fault->solver = *fault->site = *fault->detail = '\0';
    answers->has_expected = fault->needs_sanitizers = fault->path.is_known = false;
    fault->mode_past = 0;
    answers->value = fault->line = 0;
    outcome->divergence = (struct divergence){0};
    outcome->circumstances = (struct circumstances){0};
    outcome->coverage = NULL;
    outcome->watched_count = 0;
    outcome->coverage_bytes = COVERAGE_BYTES;
}

void make_unjudged(struct outcome *outcome, const char *cause) {
    outcome_reset(outcome);
    outcome->verdict = VERDICT_UNJUDGED;
    SET_TEXT(outcome->fault.detail, "%s", cause);
}

void take_crash(struct outcome *outcome, const struct crash *crash) {
    outcome->verdict = crash->is_out_of_memory ? VERDICT_MEMORY : VERDICT_CRASH;
    outcome->fault.line = crash->line;
    SET_TEXT(outcome->fault.site, "%s", crash->is_out_of_memory ? "" : crash->site);
    SET_TEXT(outcome->fault.detail, "%s", crash->detail);
    add_detail(outcome, crash->last_words);
}

static const unsigned MODES_PAST[] = {[REPORT_OF_OTHER] = 0,
                                      [REPORT_OF_UNDEFINED] = MODE_OVERLOOK_UNDEFINED,
                                      [REPORT_OF_READ] = MODE_OVERLOOK_READS,
                                      [REPORT_OF_LEAK] = MODE_OVERLOOK_LEAKS};

bool take_sanitizer_report(struct outcome *outcome, const char *errors, const char *source_name) {
    const bool had_crashed = outcome->verdict == VERDICT_CRASH;
    const bool was_right = !outcome->verdict && !outcome->circumstances.drop;
    struct crash crash;
    if (!read_sanitizer_report(errors, source_name, &crash) ||
        (crash.is_out_of_memory && !had_crashed))
        return false;
    SET_TEXT(outcome->fault.detail, "%s",
             had_crashed ? outcome->fault.site
             : was_right ? "The answer is right, but only by luck."
                         : "");
    add_detail(outcome, crash.detail);
    add_detail(outcome, crash.last_words);
    SET_TEXT(outcome->fault.site, "%s", crash.site);
    outcome->verdict = VERDICT_CRASH;
    outcome->fault.line = crash.line;
    outcome->fault.needs_sanitizers = !had_crashed;
    outcome->fault.mode_past = MODES_PAST[crash.kind];
    return true;
}

void judge_by_acceptance(const struct problem *problem, const void *input,
                         const struct buffer *expected, const struct buffer *output, unsigned mode,
                         struct outcome *outcome) {
    struct error why;
    const enum reply reply = problem->oracle.accepts(problem, input, expected, output, &why);
    (void)mode;
    if (reply == REPLY_YES)
        return;
    outcome->verdict = reply == REPLY_TROUBLE ? VERDICT_UNJUDGED : VERDICT_WRONG_ANSWER;
    if (reply == REPLY_NO && is_blank(output)) {
        outcome->verdict = VERDICT_NO_OUTPUT;
        fail(&why, "The program ended without printing anything.");
    }
    outcome->answers.value = (long)hash_bytes(buffer_text(output), output->length);
    SET_TEXT(outcome->fault.detail, "%s", why.text);
}

void add_detail(struct outcome *outcome, const char *line) {
    char *detail = outcome->fault.detail;
    const size_t used = strlen(detail);
    format_into(detail + used, sizeof outcome->fault.detail - used, "%s%s",
                used && *line ? "\n" : "", line);
}

static uint64_t signature_of(enum verdict verdict, const char *solver, const char *site) {
    /* A wrong rule shows in the state on some cases and reaches the answer on others. */
    const enum verdict family = verdict == VERDICT_STATE_MISMATCH ? VERDICT_WRONG_ANSWER : verdict;
    char text[256];
    SET_TEXT(text, "%s %s %.*s", verdict_name(family), solver, SITE_BYTES - 1, site);
    return hash_bytes(text, strlen(text));
}

uint64_t fault_signature(const struct outcome *outcome) {
    return signature_of(outcome->verdict, outcome->fault.solver, outcome->fault.site);
}

void add_watched(struct outcome *outcome, const char *site) {
    if (outcome->watched_count < MAX_WATCHED)
        outcome->watched[outcome->watched_count++] = signature_of(VERDICT_WRONG_ANSWER, "", site);
}

bool same_failure(const struct outcome *a, const struct outcome *b) {
    return a->verdict == b->verdict && fault_signature(a) == fault_signature(b);
}

bool is_same_fault(const struct outcome *failure, const struct outcome *finding) {
    return fault_signature(failure) == fault_signature(finding) &&
           !path_leaves(&failure->fault.path, &finding->fault.path);
}

static void describe_run(const struct outcome *outcome, char text[EXCERPT_BYTES]) {
    if (outcome->verdict == VERDICT_PASSED || outcome->verdict == VERDICT_WRONG_ANSWER)
        format_into(text, EXCERPT_BYTES, "%s", outcome->answers.actual);
    else
        format_into(text, EXCERPT_BYTES, "(%s) %s", verdict_name(outcome->verdict),
                    outcome->answers.actual);
}

void make_flaky(struct outcome *outcome, const struct outcome *other) {
    struct outcome flaky = {.verdict = VERDICT_FLAKY,
                            .answers = outcome->answers,
                            .fault.detail = "Two runs on the same input gave different results."};
    describe_run(outcome, flaky.answers.actual);
    describe_run(other, flaky.answers.other_actual);
    *outcome = flaky;
}

void make_flaky_beside_pass(struct outcome *outcome) {
    struct outcome passed = {.answers = outcome->answers};
    SET_TEXT(passed.answers.actual, "%s", outcome->answers.expected);
    make_flaky(outcome, &passed);
}

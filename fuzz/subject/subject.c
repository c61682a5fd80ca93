#include "subject/subject.h"

#include <ctype.h>
#include <string.h>

#include "base/escape.h"

struct trial trial_clone(const struct problem *problem, const struct trial *trial) {
    const struct trial clone = {case_new(problem), trial->outcome};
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
    answers->has_expected = fault->needs_sanitizers = false;
    answers->value = fault->line = 0;
    outcome->divergence = (struct divergence){0};
    outcome->circumstances = (struct circumstances){0};
    outcome->coverage = NULL;
}

void show_answer(const char *text, size_t size, char shown[ANSWER_BYTES]) {
    const size_t from_each_end = ANSWER_BYTES / 6 - 4; /* a bad byte grows to three */
    struct buffer printable = {0};
    for (; size > 0 && isspace((unsigned char)*text); size--)
        text++;
    while (size > 0 && isspace((unsigned char)text[size - 1]))
        size--;
    if (size > 2 * from_each_end + 5) {
        add_printable(&printable, text, from_each_end);
        buffer_add_text(&printable, " ... ");
        text += size - from_each_end;
        size = from_each_end;
    }
    add_printable(&printable, text, size);
    format_into(shown, ANSWER_BYTES, "%s", buffer_text(&printable));
    buffer_free(&printable);
}

void add_detail(struct outcome *outcome, const char *line) {
    char *detail = outcome->fault.detail;
    const size_t used = strlen(detail);
    format_into(detail + used, sizeof outcome->fault.detail - used, "%s%s", used ? "\n" : "", line);
}

uint64_t fault_signature(const struct outcome *outcome) {
    /* A wrong rule shows in the state on some cases and reaches the answer on others. */
    enum verdict family =
        outcome->verdict == VERDICT_STATE_MISMATCH ? VERDICT_WRONG_ANSWER : outcome->verdict;
    char text[256];
    SET_TEXT(text, "%s %s %s", verdict_name(family), outcome->fault.solver, outcome->fault.site);
    return hash_bytes(text, strlen(text));
}

bool same_failure(const struct outcome *a, const struct outcome *b) {
    return a->verdict == b->verdict && fault_signature(a) == fault_signature(b);
}

static void describe_run(const struct outcome *outcome, char text[ANSWER_BYTES]) {
    if (outcome->verdict == VERDICT_PASSED || outcome->verdict == VERDICT_WRONG_ANSWER)
        format_into(text, ANSWER_BYTES, "%s", outcome->answers.actual);
    else
        format_into(text, ANSWER_BYTES, "(%s) %s", verdict_name(outcome->verdict),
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

/* Decides who is at fault where a program and the reference part. */
#include <glib.h>

#include "base/terminal.h"
#include "check/check.h"
#include "search/executor.h"
#include "search/triage/triage.h"

/* A reference may be slow, so only its crashes are held against it. */
static const double REFERENCE_SECONDS = 10;

/* The reference in the role of a solution; or NULL. */
static struct submission *open_reference(struct check *check) {
    const struct program *oracle = check->problem->oracle.program;
    struct submission *reference = &check->reference;
    if (oracle && !reference->check) {
        *reference = (struct submission){
            .check = check, .request = oracle->request, .solution.is_reference = true};
        reference->request.sanitizing = SANITIZED;
        reference->is_built =
            solution_open(&reference->solution, check->problem, reference->request,
                          (struct chosen_limits){.seconds = REFERENCE_SECONDS,
                                                 .memory_mb = oracle->request.heap_mb},
                          &(struct error){""});
    }
    return reference->is_built ? reference : NULL;
}

static struct submission *listed_reference(const struct check *check) {
    for (size_t i = 0; i < check->count; i++)
        if (is_reference(&check->submissions[i]))
            return &check->submissions[i];
    return NULL;
}

/* One finding is enough, whichever solutions come up against it. */
static void charge(struct submission *reference, struct trial *crash, const char *remark) {
    const struct check *check = reference->check;
    const struct submission *listed = listed_reference(check);
    const char *corpus = check->plan.audits ? NULL : check->plan.corpus;
    if (!reference->entry)
        reference->entry =
            listed ? listed->entry
                   : ledger_owe(check->ledger, check->problem->name, name_of(reference));
    if (reference->entry->findings.count > 0)
        return;
    tell("The reference, %s, fails on %s", name_of(reference),
         case_preview(check->problem, crash->input).text);
    const struct triage triage = {
        .subject = &reference->solution.subject, .mode = MODE_SANITIZE, .corpus = corpus};
    struct finding *finding = triage_failure(&triage, crash, &reference->entry->findings);
    buffer_free(&finding->expected);
    finding->trial.outcome.answers.has_expected = false;
    add_detail(&finding->trial.outcome, remark);
    if (listed)
        return;
    if (corpus)
        finding_save(finding, triage.subject, corpus);
    check->plan.on_finding(reference, finding);
}

static bool has_given_answer(const struct problem *problem, const struct test_case *input) {
    AUTO_BUFFER answer = {0};
    return case_path(problem, input) &&
           case_answer(problem, input, EFFORT_NONE, &answer, &(struct error){""}) == REPLY_YES;
}

bool blame_reference(struct submission *accused, const struct trial *trial) {
    const struct problem *problem = accused->check->problem;
    const bool is_unjudged = trial->outcome.verdict == VERDICT_UNJUDGED;
    if (!is_unjudged && has_given_answer(problem, trial->input))
        return false;
    struct submission *reference = open_reference(accused->check);
    if (!reference || (!is_unjudged && !program_is_sanitized(&reference->solution.program)))
        return false;
    struct trial own = trial_clone(problem, trial);
    const bool crashes = execute_once(&reference->solution.subject, own.input,
                                      MODE_FRESH | MODE_THOROUGH | MODE_SANITIZE, &own.outcome) &&
                         own.outcome.verdict == VERDICT_CRASH;
    g_autofree char *remark = format_text(
        "This is the reference, and until it is mended %s cannot be judged on such inputs.",
        name_of(accused));
    if (crashes)
        charge(reference, &own, remark);
    free(own.input);
    return crashes;
}

struct vote {
    struct submission *accused;
    struct finding *finding;
    struct buffer output; /* of the accused */
    int for_reference, for_accused;
};

/* Returns false unless it ends well. */
static bool take_output(const struct submission *submission, const struct test_case *input,
                        struct buffer *output) {
    AUTO_BUFFER text = case_text(submission->check->problem, input);
    const struct run *run = program_run(
        &submission->solution.program,
        (struct request){.input = &text, .limits = submission->solution.limits, .way = WAY_FRESH});
    buffer_add(output, buffer_text(&run->output), run->output.length);
    return ended_well(run);
}

/* Each side's output stands as the answer in turn, under the problem's own comparison. */
static void cast(struct vote *vote, const struct submission *voter) {
    const struct problem *problem = vote->finding->problem;
    const struct test_case *input = vote->finding->trial.input;
    AUTO_BUFFER output = {0};
    struct error ignored;
    if (!take_output(voter, input, &output))
        return;
    if (problem->oracle.accepts(problem, input, &vote->finding->expected, &output, &ignored) ==
        REPLY_YES)
        vote->for_reference++;
    else if (problem->oracle.accepts(problem, input, &vote->output, &output, &ignored) == REPLY_YES)
        vote->for_accused++;
}

/* Gives it a finding, unless it answers as most do. */
static void overrule(struct submission *voter, const struct vote *vote) {
    struct trial trial = vote->finding->trial;
    AUTO_BUFFER output = {0};
    if (voter->entry->findings.count > 0 || !take_output(voter, trial.input, &output))
        return;
    judge_run(&voter->solution, trial.input, &(struct run){.output = output}, &vote->output, 0,
              &trial.outcome);
    add_detail(&trial.outcome, "The expected answer is that of most accepted submissions.");
    if (!is_failure(&trial.outcome))
        return;
    struct finding *moved = findings_add(&voter->entry->findings, &voter->solution.subject, &trial);
    buffer_clear(&moved->expected);
    buffer_add(&moved->expected, buffer_text(&vote->output), vote->output.length);
}

static bool has_a_vote(const struct submission *submission) {
    return is_accepted(submission) && submission->is_built && !submission->failed_test;
}

static void declare_tie(struct submission *reference, const struct vote *vote) {
    g_autofree char *sentence = format_text("This is a tie: as many accepted submissions answer "
                                            "like %s as like %s, so either may be the wrong one.",
                                            name_of(vote->accused), name_of(reference));
    add_detail(&vote->finding->trial.outcome, sentence);
    entry_fail(reference->entry, "%s", sentence);
    reference->is_tied = vote->accused->is_tied = true;
}

void let_the_others_vote(struct submission *accused, struct finding *finding) {
    const struct check *check = accused->check;
    struct submission *reference = listed_reference(check);
    struct vote vote = {.accused = accused, .finding = finding};
    const struct trial *trial = &vote.finding->trial;
    if (reference && vote.finding->expected.data &&
        take_output(accused, trial->input, &vote.output))
        for (size_t i = 0; i < check->count; i++)
            if (has_a_vote(&check->submissions[i]))
                cast(&vote, &check->submissions[i]);

    const bool is_in_doubt = vote.for_accused > 0 && vote.for_accused >= vote.for_reference;
    bool is_cleared = (!reference || is_in_doubt) && blame_reference(accused, trial);
    if (!is_cleared && is_in_doubt && vote.for_accused > vote.for_reference) {
        for (size_t i = 0; i < check->count; i++)
            if (has_a_vote(&check->submissions[i]))
                overrule(&check->submissions[i], &vote);
        is_cleared = reference->entry->findings.count > 0;
    }
    if (is_cleared)
        findings_drop_last(&accused->entry->findings);
    else if (is_in_doubt)
        declare_tie(reference, &vote);
    buffer_free(&vote.output);
}

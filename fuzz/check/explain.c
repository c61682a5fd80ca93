/* The last part of a check: the cost of a slow input, the suspect lines, the fix, and its patch. */
#include <glib.h>

#include "base/files.h"
#include "base/terminal.h"
#include "check/check.h"
#include "check/cost.h"
#include "repair/patch.h"
#include "repair/repair.h"
#include "run/confinement.h"
#include "run/languages/languages.h"

static void show_edits(const struct submission *submission, const struct repairs *repairs,
                       struct finding *finding) {
    const struct program *original = &submission->solution.program;
    const char *patch = submission->check->plan.patch;
    struct strings *notes = &submission->check->ledger->notes;
    struct whole saved = whole_source(original);
    struct error error;
    if (repairs->fix && !(finding->diff = shown_diff(original, &saved, repairs->fix, &error)))
        add_note(notes, "The fix cannot be shown: %s", error.text);
    if (repairs->untested)
        finding->untested_diff = shown_diff(original, &saved, repairs->untested, &error);
    if (repairs->partial_fix)
        finding->partial.diff = shown_diff(original, &saved, repairs->partial_fix, &error);
    if (patch && !repairs->fix)
        add_note(notes, "There is no fix, so no patch was written.");
    else if (patch && !write_patch(original, &saved, repairs->fix, patch, &error))
        add_note(notes, "The patch was not written: %s", error.text);
    else if (patch)
        finding->apply = patch_command(original, patch);
    whole_free(&saved);
}

void look_for_fix(struct submission *submission, struct finding *finding,
                  const struct bystanders *bystanders, double seconds) {
    const struct check *check = submission->check;
    const struct check_plan *wanted = &check->plan;
    const struct solution *solution = solution_under_test(submission);
    const struct program *original = &submission->solution.program;
    if (!can_confine() && could_change_files(&solution->program)) {
        add_note(&check->ledger->notes,
                 "No edits of %s were tried: they could change files, and this kernel cannot "
                 "prevent that (it takes Landlock, of Linux 6.2).",
                 original->name);
        return;
    }
    bool needs_sanitizers = false;
    for (size_t i = 0; i < submission->entry->findings.count; i++)
        needs_sanitizers |=
            submission->entry->findings.items[i].trial.outcome.fault.needs_sanitizers;
    struct whole source = whole_source(&solution->program);
    struct repair_plan plan = {
        .setup = {.solution = solution,
                  .mode = submission->mode & MODE_OVERLOOK_PRINTS,
                  .needs_sanitizers =
                      needs_sanitizers && finding->trial.outcome.verdict == VERDICT_CRASH,
                  .is_clean = (submission->mode & MODE_SANITIZE) != 0,
                  .may_hang = is_over_a_limit(&finding->trial.outcome),
                  .jobs = wanted->problem.jobs,
                  .keeps_paths = wanted->keeps_paths},
        .source = &source,
        .known = check->known,
        .stream = {.seed = wanted->stream.seed, .ancestors = check->given},
        .seconds = seconds,
        .bystanders = bystanders};
    struct error error;
    tell("Looking for the faulty line of %s, for up to %g s", original->name,
         wanted->explain_seconds);
    struct repairs repairs = repair(&plan, finding, &error);
    /* What a stray write does depends on the build, but a sanitizer sees it in any. */
    if (repairs.is_unreproduced && !plan.setup.needs_sanitizers && program_is_sanitized(original)) {
        plan.setup.needs_sanitizers = true;
        plan.seconds -= finding->explain_seconds;
        repairs = repair(&plan, finding, &error);
    }
    if (*error.text)
        add_note(&check->ledger->notes, "No edits of %s could be tried: %s.", original->name,
                 error.text);
    show_edits(submission, &repairs, finding);
    free(repairs.fix);
    free(repairs.untested);
    free(repairs.partial_fix);
    whole_free(&source);
}

void explain_submission(struct submission *submission) {
    const struct check_plan *wanted = &submission->check->plan;
    const double deadline = seconds_now() + wanted->explain_seconds;
    struct finding *finding = last_finding(&submission->entry->findings);
    const struct solution *solution = solution_under_test(submission);
    const bool is_of_local_file =
        solution != &submission->solution && submission->entry->findings.count == 1;
    if (!finding || submission->is_tied || wanted->explain_seconds <= 0 || was_interrupted() ||
        is_of_local_file ||
        (submission->listing && (!is_accepted(submission) || is_reference(submission))))
        return;
    if (finding->trial.outcome.verdict == VERDICT_TIMEOUT &&
        finding->problem->domain.shaping.halve) {
        show_stage("Measuring its work");
        const struct cost cost = measure_cost(&solution->subject, finding->trial.input, deadline);
        finding->cost = g_memdup2(&cost, sizeof cost);
        show_stage(NULL);
    }
    if (can_repair(&solution->program, finding))
        look_for_fix(submission, finding, NULL, deadline - seconds_now());
    wanted->on_explanation(submission, finding);
}

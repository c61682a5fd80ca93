/* The last part of a check: the cost of a slow input, the suspect lines, the fix, and its patch. */
#include <glib.h>

#include "base/files.h"
#include "base/terminal.h"
#include "check/check.h"
#include "languages/languages.h"
#include "repair/patch.h"
#include "repair/repair.h"

void look_for_fix(struct submission *submission, struct finding *finding, double seconds) {
    struct check *check = submission->check;
    const struct check_plan *wanted = &check->plan;
    const struct solution *solution = solution_under_test(submission);
    const struct program *original = &submission->solution.program;
    if (!can_confine() && could_change_files(&solution->program)) {
        add_note(&check->notes,
                 "No edits of %s were tried: they could change files, and this kernel cannot "
                 "prevent that (it takes Landlock, of Linux 6.2).",
                 original->name);
        return;
    }
    bool needs_sanitizers = false;
    for (size_t i = 0; i < submission->findings.count; i++)
        needs_sanitizers |= submission->findings.items[i].trial.outcome.fault.needs_sanitizers;
    struct whole source = whole_source(&solution->program);
    struct repair_plan plan = {{solution, submission->mode & MODE_OVERLOOK_PRINTS,
                                needs_sanitizers && finding->trial.outcome.verdict == VERDICT_CRASH,
                                (submission->mode & MODE_SANITIZE) != 0,
                                is_over_a_limit(&finding->trial.outcome), wanted->problem.jobs,
                                wanted->keeps_paths},
                               &source,
                               check->known,
                               {wanted->stream.seed, .ancestors = check->given},
                               seconds};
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
    g_autofree char *fix = repairs.fix;
    g_autofree char *partial_fix = repairs.partial_fix;
    struct whole saved = whole_source(original);
    if (*error.text)
        add_note(&check->notes, "No edits of %s could be tried: %s.", original->name, error.text);
    if (fix && !(finding->diff = shown_diff(original, &saved, fix, &error)))
        add_note(&check->notes, "The fix cannot be shown: %s", error.text);
    if (partial_fix)
        finding->partial.diff = shown_diff(original, &saved, partial_fix, &error);
    if (wanted->patch && !fix)
        add_note(&check->notes, "There is no fix, so no patch was written.");
    else if (wanted->patch && !write_patch(original, &saved, fix, wanted->patch, &error))
        add_note(&check->notes, "The patch was not written: %s", error.text);
    else if (wanted->patch)
        finding->apply = patch_command(original, wanted->patch);
    whole_free(&saved);
    whole_free(&source);
}

void explain_submission(struct submission *submission) {
    const struct check_plan *wanted = &submission->check->plan;
    const double deadline = seconds_now() + wanted->explain_seconds;
    struct finding *finding = last_finding(&submission->findings);
    const struct solution *solution = solution_under_test(submission);
    const bool is_of_local_file =
        solution != &submission->solution && submission->findings.count == 1;
    if (!finding || wanted->explain_seconds <= 0 || was_interrupted() || is_of_local_file ||
        (submission->listing && (!is_accepted(submission) || is_reference(submission))))
        return;
    if (finding->trial.outcome.verdict == VERDICT_TIMEOUT && !finding->problem->guide) {
        show_stage("Measuring its work");
        finding->cost = measure_cost(&solution->subject, finding->trial.input, deadline);
        show_stage(NULL);
    }
    if (can_repair(&solution->program, finding))
        look_for_fix(submission, finding, deadline - seconds_now());
    wanted->on_explanation(submission, finding);
}

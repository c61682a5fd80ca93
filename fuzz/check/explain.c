/* The last part of a check: the cost of a slow input, the suspect lines, the fix, and its patch. */
#include <glib.h>

#include "base/terminal.h"
#include "check/check.h"
#include "check/cost.h"
#include "repair/repair.h"

static const double SECONDS_TO_BUILD = 10;

/* The folders on the way are kept, since a class's files often have one name. */
static char *flat_name(const struct submission *submission) {
    g_autofree char *name = g_strdelimit(g_strdup(submission->entry->name), "/", '_');
    return g_strdup(name + strspn(name, "._"));
}

char *report_path(const struct submission *submission, const char *suffix) {
    const struct check *check = submission->check;
    g_autofree char *name = flat_name(submission);
    for (const struct submission *other = check->submissions; other < submission; other++) {
        g_autofree char *taken = flat_name(other);
        if (strcmp(name, taken) == 0)
            return format_text("%s/%s.%td%s", check->plan.reports, name,
                               submission - check->submissions + 1, suffix);
    }
    return format_text("%s/%s%s", check->plan.reports, name, suffix);
}

static void look_for_its_fix(const struct submission *submission, struct finding *finding,
                             double seconds) {
    const struct check *check = submission->check;
    const struct findings *findings = &submission->entry->findings;
    bool needs_sanitizers = false;
    for (size_t i = 0; i < findings->count; i++)
        needs_sanitizers |= findings->items[i].trial.outcome.fault.needs_sanitizers;
    const struct repair_plan plan = {
        .setup = {.solution = solution_under_test(submission),
                  .mode = submission->mode & MODE_OVERLOOK_PRINTS,
                  .needs_sanitizers =
                      needs_sanitizers && finding->trial.outcome.verdict == VERDICT_CRASH,
                  .is_clean = (submission->mode & MODE_SANITIZE) != 0,
                  .may_hang = is_over_a_limit(&finding->trial.outcome),
                  .jobs = check->plan.problem.jobs},
        .known = check->known,
        .stream = {.seed = check->plan.stream.seed, .ancestors = check->given},
        .seconds = seconds};
    g_autofree char *patch =
        check->plan.reports ? report_path(submission, ".patch") : g_strdup(check->plan.patch);
    offer_fix(plan, &submission->solution.program, patch, finding, &check->ledger->notes);
    if (check->plan.patch && !finding->diff)
        add_note(&check->ledger->notes, "There is no fix, so no patch was written.");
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
        look_for_its_fix(submission, finding, deadline - seconds_now());
    if (!finding->diff)
        name_unset_variable(solution, finding, deadline + SECONDS_TO_BUILD);
    wanted->on_explanation(submission, finding);
}

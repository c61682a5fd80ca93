#include "repair/verify.h"

#include <string.h>

#include "subject/executor.h"
#include "triage/investigation.h"

/* The fresh campaign runs at least so many cases, and for at least so long; but with slow cases,
 * the least will do. */
enum { FRESH_CASES = 400, LEAST_CASES = 100 };
static const double FRESH_SECONDS = 1.5, LONGEST_SECONDS = 2, TURN_SECONDS = 0.1;

static bool has_run_enough(uint64_t cases, double seconds) {
    return seconds > LONGEST_SECONDS ? cases >= LEAST_CASES
                                     : seconds > FRESH_SECONDS && cases >= FRESH_CASES;
}

/* Returns how many cases passed, or 0. */
static uint64_t try_to_refute(const struct investigation_plan *plan, struct findings *findings,
                              double deadline) {
    const size_t known = plan->campaign.known.count;
    struct investigation *investigation = investigation_start(plan, findings);
    double fresh_since = FOR_EVER;
    while (seconds_now() < deadline && investigation_take_turn(investigation, TURN_SECONDS)) {
        const uint64_t cases = investigation_tally(investigation).cases;
        if (cases >= known)
            fresh_since = min_double(fresh_since, seconds_now());
        if (cases >= known && has_run_enough(cases - known, seconds_now() - fresh_since))
            investigation_wind_down(investigation);
    }
    const struct tally tally = investigation_finish(investigation, NULL);
    const bool has_ended = seconds_now() < deadline && !was_interrupted();
    return has_ended && findings->count == 0 && tally.cases >= known ? tally.cases : 0;
}

static int count_warnings(const struct program *program) {
    int count = 0;
    for (const char *at = buffer_text(&program->diagnostics); (at = strstr(at, ": warning: "));
         at++)
        count++;
    return count;
}

static bool has_new_warning(const struct program *fixed, const struct program *original) {
    struct program_request request = fixed->request;
    struct program before = {0};
    struct error ignored;
    request.text = original->text;
    const bool has_more = count_warnings(fixed) > 0 && program_open(&before, &request, &ignored) &&
                          count_warnings(fixed) > count_warnings(&before);
    program_close(&before);
    return has_more;
}

/* A report that the original gets too is of another fault, which the fix need not mend. */
static bool is_inherited(const struct mutant_setup *setup, const struct finding *finding) {
    struct outcome original;
    return finding && finding->trial.outcome.fault.needs_sanitizers && !setup->needs_sanitizers &&
           execute_once(&setup->solution->subject, finding->trial.input,
                        setup->mode | MODE_SANITIZE, &original) &&
           original.fault.needs_sanitizers;
}

static struct case_list cases_to_pass(const struct pool *pool, const struct case_list *known,
                                      size_t *essentials) {
    struct case_list cases = {0};
    for (int i = 0; i < pool->count; i++)
        if (pool->probes[i].is_essential)
            case_list_add(&cases, pool->problem, pool->probes[i].input);
    *essentials = cases.count;
    for (size_t i = 0; i < known->count; i++) {
        bool is_new = true;
        for (size_t other = 0; other < *essentials; other++)
            is_new &= pool->problem->compare(known->items[i], cases.items[other]) != 0;
        if (is_new)
            case_list_add(&cases, pool->problem, known->items[i]);
    }
    return cases;
}

uint64_t verify(const struct mutant_setup *setup, const char *text, struct pool *pool,
                const struct case_list *known, struct stream_plan stream, double deadline) {
    const bool sanitizes = setup->needs_sanitizers || setup->is_clean;
    struct program_request request = edited_request(&setup->solution->program, text, deadline);
    struct solution fixed = {.pacer = setup->solution};
    struct findings findings = {0};
    struct error ignored;
    size_t essentials = 0;
    uint64_t passed = 0;
    request.sanitizing = sanitizes ? request.sanitizing : UNSANITIZED;
    request.warns = true;
    struct investigation_plan plan = {{&fixed.subject, .stream = stream,
                                       cases_to_pass(pool, known, &essentials), .jobs = setup->jobs,
                                       .mode = setup->mode | (sanitizes ? MODE_SANITIZE : 0U)},
                                      GOAL_REFUTATION,
                                      FOR_EVER};
    if (plan.campaign.stream.ancestors.count == 0) /* a half fix fails close to a counterexample */
        plan.campaign.stream.ancestors = (struct case_list){plan.campaign.known.items, essentials};
    if (solution_open_edited(&fixed, setup->solution, &request, &ignored) &&
        !has_new_warning(&fixed.program, &setup->solution->program))
        passed = try_to_refute(&plan, &findings, deadline);
    if (is_inherited(setup, last_finding(&findings))) {
        findings_free(&findings);
        plan.campaign.mode = setup->mode;
        passed = try_to_refute(&plan, &findings, deadline);
    }
    if (findings.count > 0 && seconds_now() < deadline && !was_interrupted())
        pool_add(pool, findings.items->trial.input, EFFORT_FINAL);
    findings_free(&findings);
    program_close(&fixed.program);
    case_list_free(&plan.campaign.known);
    return passed;
}

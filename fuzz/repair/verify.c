#include "repair/verify.h"

#include "triage/investigation.h"

/* The fresh campaign runs at least so many cases, and for at least so long. */
enum { FRESH_CASES = 100 };
static const double FRESH_SECONDS = 1.5, TURN_SECONDS = 0.1;

static uint64_t try_to_refute(const struct investigation_plan *plan, struct pool *pool,
                              double deadline) {
    const size_t known = plan->campaign.known.count;
    struct findings findings = {0};
    struct investigation *investigation = investigation_start(plan, &findings);
    double fresh_since = FOR_EVER;
    while (seconds_now() < deadline && investigation_take_turn(investigation, TURN_SECONDS)) {
        const uint64_t cases = investigation_tally(investigation).cases;
        if (cases >= known)
            fresh_since = min_double(fresh_since, seconds_now());
        if (cases >= known + FRESH_CASES && seconds_now() > fresh_since + FRESH_SECONDS)
            investigation_wind_down(investigation);
    }
    const struct tally tally = investigation_finish(investigation, NULL);
    const bool has_ended = seconds_now() < deadline && !was_interrupted();
    const bool passes = has_ended && findings.count == 0 && tally.cases >= known;
    if (has_ended && findings.count > 0)
        pool_add(pool, findings.items->trial.input, EFFORT_FINAL);
    findings_free(&findings);
    return passes ? tally.cases : 0;
}

uint64_t verify(const struct mutant_setup *setup, const char *text, struct pool *pool,
                const struct case_list *known, struct stream_plan stream, double deadline) {
    struct program_request request = edited_request(&setup->solution->program, text, deadline);
    struct solution fixed;
    struct error ignored;
    request.sanitizing = setup->needs_sanitizers ? request.sanitizing : UNSANITIZED;
    struct investigation_plan plan = {
        {&fixed.subject, .stream = stream, .jobs = setup->jobs,
         .mode = setup->mode | (setup->needs_sanitizers ? MODE_SANITIZE : 0U)},
        GOAL_REFUTATION,
        FOR_EVER};
    struct case_list *cases = &plan.campaign.known;
    for (int i = 0; i < pool->count; i++)
        if (pool->probes[i].is_essential)
            case_list_add(cases, pool->problem, pool->probes[i].input);
    const size_t essentials = cases->count;
    for (size_t i = 0; i < known->count; i++) {
        bool is_new = true;
        for (size_t other = 0; other < essentials; other++)
            is_new &= pool->problem->compare(known->items[i], cases->items[other]) != 0;
        if (is_new)
            case_list_add(cases, pool->problem, known->items[i]);
    }
    const uint64_t passed = solution_open_edited(&fixed, setup->solution, &request, &ignored)
                                ? try_to_refute(&plan, pool, deadline)
                                : 0;
    program_close(&fixed.program);
    case_list_free(cases);
    return passed;
}

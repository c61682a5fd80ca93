#include "repair/verify.h"

#include <stdlib.h>

#include "engine/campaign.h"
#include "triage/minimize.h"
#include "triage/triage.h"

/* The fresh campaign runs at least so many cases, and for at least so long. */
enum { FRESH_CASES = 100 };
static const double FRESH_SECONDS = 1.5, SHRINK_SECONDS = 1, STEP_SECONDS = 0.1;

/* To confirm an overrun would use up the time that other edits need. */
static bool refutes(const struct triage *triage, struct trial *failure) {
    return is_overrun(&failure->outcome) || confirm(triage, failure);
}

static void learn_from(const struct triage *triage, struct trial *failure, struct pool *pool) {
    const struct minimize_plan plan = {triage->subject, triage->mode, SHRINK_SECONDS,
                                       .patience = 50};
    if (!is_overrun(&failure->outcome))
        minimize(&plan, failure);
    if (seconds_now() < triage->deadline)
        pool_add(pool, failure->input, EFFORT_FINAL);
}

static uint64_t run_campaign(const struct campaign_plan *plan, struct pool *pool, double deadline) {
    const struct triage triage = {plan->subject, plan->mode, .deadline = deadline};
    struct campaign *campaign = campaign_start(plan);
    double fresh_since = FOR_EVER;
    bool has_passed = false;
    for (bool is_over = false; !is_over && seconds_now() < deadline && !was_interrupted();) {
        struct trial failure = {0};
        const enum campaign_event event =
            campaign_run(campaign, min_double(seconds_now() + STEP_SECONDS, deadline), &failure);
        const uint64_t cases = campaign_tally(campaign).cases;
        if (cases >= plan->known.count)
            fresh_since = min_double(fresh_since, seconds_now());
        if (event == CAMPAIGN_FAILURE && (is_over = refutes(&triage, &failure)))
            learn_from(&triage, &failure, pool);
        else if (event == CAMPAIGN_FAILURE)
            campaign_forget_failure(campaign);
        else if (event == CAMPAIGN_OVER)
            is_over = has_passed = true;
        else if (cases >= plan->known.count + FRESH_CASES &&
                 seconds_now() > fresh_since + FRESH_SECONDS)
            campaign_wind_down(campaign);
        free(failure.input);
    }
    const struct tally tally = campaign_finish(campaign);
    return has_passed && !was_interrupted() && tally.cases >= plan->known.count ? tally.cases : 0;
}

uint64_t verify(const struct mutant_setup *setup, const char *text, struct pool *pool,
                const struct case_list *known, uint64_t seed, double deadline) {
    struct program_request request = setup->program->request;
    struct program program;
    struct error ignored;
    request.text = text;
    request.deadline = deadline;
    request.sanitizes = setup->needs_sanitizers;
    request.skips_cache = request.is_settled = true;
    struct campaign_plan plan = {&program.subject, .stream = {seed}, .jobs = setup->jobs,
                                 .mode =
                                     setup->mode | (setup->needs_sanitizers ? MODE_SANITIZE : 0U)};
    for (int i = 0; i < pool->count; i++)
        if (pool->probes[i].is_essential)
            case_list_add(&plan.known, pool->problem, pool->probes[i].input);
    const size_t essentials = plan.known.count;
    for (size_t i = 0; i < known->count; i++) {
        bool is_new = true;
        for (size_t other = 0; other < essentials; other++)
            is_new &= pool->problem->compare(known->items[i], plan.known.items[other]) != 0;
        if (is_new)
            case_list_add(&plan.known, pool->problem, known->items[i]);
    }
    const uint64_t cases =
        program_open(&program, &request, &ignored) ? run_campaign(&plan, pool, deadline) : 0;
    program_close(&program);
    case_list_free(&plan.known);
    return cases;
}

#include "repair/verify.h"

#include <string.h>

#include "search/executor.h"
#include "search/triage/investigation.h"

/* The fresh campaign runs at least so many cases, and for at least so long; but with slow cases,
 * the least will do. */
enum { FRESH_CASES = 400, LEAST_CASES = 100 };
static const double FRESH_SECONDS = 1.5, LONGEST_SECONDS = 2, TURN_SECONDS = 0.1;

static bool has_run_enough(uint64_t cases, double seconds) {
    return seconds > LONGEST_SECONDS ? cases >= LEAST_CASES
                                     : seconds > FRESH_SECONDS && cases >= FRESH_CASES;
}

static void try_to_refute(const struct investigation_plan *plan, struct entry *entry,
                          double deadline) {
    const size_t known = plan->campaign.known.count;
    struct investigation *investigation = investigation_start(plan, entry);
    double fresh_since = FOR_EVER;
    while (seconds_now() < deadline && investigation_take_turn(investigation, TURN_SECONDS)) {
        const uint64_t cases = investigation_tally(investigation).cases;
        if (cases >= known)
            fresh_since = min_double(fresh_since, seconds_now());
        if (cases >= known && has_run_enough(cases - known, seconds_now() - fresh_since))
            investigation_wind_down(investigation);
    }
    investigation_finish(investigation);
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
            is_new &=
                pool->problem->domain.shrinker.compare(known->items[i], cases.items[other]) != 0;
        if (is_new)
            case_list_add(&cases, pool->problem, known->items[i]);
    }
    return cases;
}

/* One that compares nothing before the edit has nothing to lose by it. */
static void spare_bystander(const struct solution *fixed, const struct bystander *bystander,
                            struct investigation_plan plan, double deadline,
                            struct ledger *ledger) {
    struct entry *entry = ledger_owe(ledger, "fix", bystander->problem.name);
    struct solution solution = *fixed;
    solution.subject.problem = &bystander->problem;
    solution.pacer = NULL;
    plan.campaign.subject = &solution.subject;
    plan.campaign.known = plan.campaign.stream.ancestors = bystander->known;
    plan.campaign.cases = bystander->known.count + FRESH_CASES;
    plan.campaign.mode &= ~(unsigned)MODE_SANITIZE;
    try_to_refute(&plan, entry, deadline);
    const struct tally *tally = &entry->tally;
    if (entry->findings.count == 0 && !has_evidence(entry) && !*tally->trouble &&
        tally->dropped[DROP_NO_ANSWER] + tally->dropped[DROP_RULED_OUT] > 0)
        entry_leave_out(entry, "it compares nothing");
    entry_settle(entry);
}

void verify(const struct repair_plan *repair, const char *text, struct pool *pool,
            struct stream_plan stream, double deadline, struct ledger *ledger) {
    const struct mutant_setup *setup = &repair->setup;
    const bool sanitizes = setup->needs_sanitizers || setup->is_clean;
    struct program_request request = edited_request(&setup->solution->program, text, deadline);
    struct solution fixed = {.pacer = setup->solution};
    struct entry *entry = ledger_owe(ledger, "fix", "not tested");
    struct error error;
    size_t essentials = 0;
    entry->demand = DEMAND_MANY_COMPARISONS;
    request.sanitizing = sanitizes ? request.sanitizing : UNSANITIZED;
    request.warns = true;
    struct investigation_plan plan = {
        .campaign = {.subject = &fixed.subject,
                     .stream = stream,
                     .known = cases_to_pass(pool, &repair->known, &essentials),
                     .jobs = setup->jobs,
                     .mode = setup->mode | (sanitizes ? MODE_SANITIZE : 0U)},
        .goal = GOAL_REFUTATION,
        .triage = triage_briefly,
        .seconds = FOR_EVER};
    if (plan.campaign.stream.ancestors.count == 0) /* a half fix fails close to a counterexample */
        plan.campaign.stream.ancestors =
            (struct case_list){.items = plan.campaign.known.items, .count = essentials};

    if (!solution_open_edited(&fixed, setup->solution, &request, &error))
        entry_fail(entry, "%s", error.text);
    else if (has_new_warning(&fixed.program, &setup->solution->program))
        entry_fail(entry, "it adds a compiler warning");
    else
        try_to_refute(&plan, entry, deadline);
    if (is_inherited(setup, last_finding(&entry->findings))) {
        findings_free(&entry->findings);
        plan.campaign.mode = setup->mode;
        try_to_refute(&plan, entry, deadline);
    }
    entry_settle(entry);
    if (entry->findings.count > 0 && seconds_now() < deadline && !was_interrupted())
        pool_add(pool, entry->findings.items->trial.input, EFFORT_FINAL);
    for (size_t i = 0; repair->bystanders && i < repair->bystanders->count && has_passed(ledger);
         i++)
        spare_bystander(&fixed, &repair->bystanders->items[i], plan, deadline, ledger);
    program_close(&fixed.program);
    case_list_free(&plan.campaign.known);
}

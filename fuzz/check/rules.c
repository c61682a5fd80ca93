/* Holds a submission to what its rules ask beyond their gist: see struct listing. */
#include <glib.h>

#include "base/process.h"
#include "base/terminal.h"
#include "check/check.h"
#include "check/judging.h"

/* Its items are borrowed, and the caller frees the array. */
static struct case_list tests_of(const struct check *check, const struct rule *rule) {
    struct case_list tests = {.items = allocate((check->given.count + 1) * sizeof(void *))};
    for (size_t i = 0; i < check->given.count; i++) {
        const char *path = case_path(check->problem, check->given.items[i]);
        if (!rule->group || (path && strings_contain(&rule->tests, path)))
            tests.items[tests.count++] = check->given.items[i];
    }
    return tests;
}

static struct test_results run_rule(struct submission *submission, const struct rule *rule,
                                    struct case_list tests, unsigned wanted) {
    if (!(rule->permitted & GRADE_SLOW))
        return run_patiently(submission, tests, wanted, rule->bounds_time);
    take_package_limit(submission->check, &submission->solution);
    return run_tests(&(struct test_plan){.subject = &submission->solution.subject,
                                         .tests = tests,
                                         .wanted = wanted,
                                         .jobs = submission->check->plan.problem.jobs});
}

/* Returns the grade that stopped the run; or else a pass. 0 means that it could not be judged. */
static unsigned grade_among(struct submission *submission, const struct test_results *results,
                            unsigned wanted) {
    const unsigned grade = results->failed ? grade_of(&results->outcome) : GRADE_ACCEPTED;
    if (!grade || *results->tally.trouble) {
        entry_skip(submission->entry, "%s could not be judged: %s", name_of(submission),
                   grade ? results->tally.trouble : results->outcome.fault.detail);
        return 0;
    }
    if (grade & wanted)
        return grade;
    if (was_interrupted())
        entry_skip(submission->entry, "%s: interrupted", name_of(submission));
    return was_interrupted() ? 0 : GRADE_ACCEPTED;
}

static void hold_to_permitted(struct submission *submission, const struct rule *rule,
                              struct case_list tests) {
    const unsigned forbidden = GRADE_REJECTED & ~rule->permitted;
    const struct test_results results = run_rule(submission, rule, tests, forbidden);
    const unsigned grade = grade_among(submission, &results, forbidden);
    if (!grade || (grade & rule->permitted) ||
        (grade == GRADE_ACCEPTED && results.failures >= tests.count))
        return;
    if (grade == GRADE_SLOW && is_slower_than_at_judge(&submission->solution.program.request)) {
        entry_skip(submission->entry, TOO_SLOW_UNDER_CPYTHON, name_of(submission));
        return;
    }
    submission->breaks_a_rule = true;
    submission->entry->tally = results.tally;
    if (grade == GRADE_ACCEPTED) {
        entry_fail(submission->entry, "It passes a test, which its rule does not permit.");
        return;
    }
    submission->failed_test = results.failed;
    submission->verdict_on_tests = results.outcome.verdict;
    entry_fail(submission->entry, "It gets %s on %s, which the rule of %s does not permit.",
               verdict_name(results.outcome.verdict),
               case_path(submission->check->problem, results.failed),
               rule->group ? rule->group : submission->listing->label);
}

static void hold_to_required(struct submission *submission, const struct rule *rule,
                             struct case_list tests) {
    const unsigned wanted = GRADE_REJECTED & rule->required;
    const struct test_results results =
        run_rule(submission, &(struct rule){.permitted = GRADE_ANY}, tests, wanted);
    const unsigned grade = grade_among(submission, &results, wanted);
    if (!grade || (grade & wanted) ||
        ((rule->required & GRADE_ACCEPTED) && results.failures < tests.count))
        return;
    if (submission->check->parts.package.missing_tests) {
        entry_skip(submission->entry, "%s may meet its rule on a test that is missing",
                   name_of(submission));
        return;
    }
    submission->breaks_a_rule = true;
    entry_fail(submission->entry, "No test of %s gives it a verdict that its rule requires.",
               rule->group ? rule->group : "the package");
}

static bool is_unsettled(const struct submission *submission) {
    return can_go_on(submission) && !submission->entry->complaint;
}

void hold_to_rules(struct submission *submission, bool of_timed) {
    const struct listing *listing = submission->listing;
    g_autofree char *stage = format_text("Holding %s to its rules", name_of(submission));
    show_stage(stage);
    for (const struct rule *rule = listing->rules;
         rule < listing->rules + listing->rule_count && !submission->check->plan.audits; rule++) {
        const struct case_list tests = tests_of(submission->check, rule);
        const bool is_met_by_passing =
            is_accepted(submission) && (rule->permitted & GRADE_ACCEPTED);
        const bool is_gist = !rule->group && rule->required == listing->grades;
        if (is_unsettled(submission) && rule->permitted != GRADE_ANY && !is_met_by_passing &&
            !(rule->permitted & GRADE_SLOW) == of_timed)
            hold_to_permitted(submission, rule, tests);
        if (is_unsettled(submission) && rule->required != GRADE_ANY && !is_gist && !of_timed)
            hold_to_required(submission, rule, tests);
        free((void *)tests.items);
    }
    show_stage(NULL);
}

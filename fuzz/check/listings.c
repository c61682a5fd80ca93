/* Holds the submissions that come with a problem to the verdicts that it gives them. */
#include <glib.h>
#include <math.h>
#include <string.h>

#include "base/process.h"
#include "base/terminal.h"
#include "check/check.h"
#include "check/judging.h"
#include "run/languages/languages.h"

/* Machines differ, so an accepted submission is blamed only at this many times the limit. */
static const double MARGIN = 2, SECONDS_WITH_NO_LIMIT = 60;
enum { TIMED_TESTS = 3 };

/* Judges run Python with PyPy, so CPython's times say little of theirs. */
bool is_slower_than_at_judge(const struct program_request *request) {
    return request->language->allowance.variant && !runs_variant(request);
}

static struct case_list largest_tests(const struct check *check) {
    const size_t count = min_size(check->given.count, TIMED_TESTS);
    return (struct case_list){.items = check->given.items + check->given.count - count,
                              .count = count};
}

static bool has_own_limit(const struct check *check) {
    return check->plan.limits.seconds > 0 || check->parts.time_limit > 0 ||
           check->parts.package.time_step == 0;
}

/* Of the slowest accepted run: without CPython's, and with them. */
static void note_time(struct check *check, const struct program *program, double seconds) {
    for (int with_slow = is_slower_than_at_judge(&program->request); with_slow < 2; with_slow++)
        check->slowest[with_slow] = max_double(check->slowest[with_slow], seconds);
}

void take_package_limit(const struct check *check, struct solution *solution) {
    const struct package *package = &check->parts.package;
    if (has_own_limit(check)) {
        /* A package's limit is the same for every language. */
        if (package->time_step > 0 && check->plan.limits.seconds <= 0 &&
            !is_slower_than_at_judge(&solution->program.request))
            solution->chosen.seconds = solution->limits.cpu_seconds = check->parts.time_limit;
        return;
    }
    const bool is_slow =
        is_slower_than_at_judge(&solution->program.request) || check->slowest[0] == 0;
    const double steps = ceil(check->slowest[is_slow] * package->time_factor / package->time_step);
    const struct allowance allowance = allowance_of(&solution->program.request);
    solution->chosen.seconds = solution->limits.cpu_seconds = max_double(
        max_double(steps, 1) * package->time_step, is_slow ? allowance.extra_seconds : 0);
}

static struct test_results run_with_margin(struct check *check, struct solution *solution,
                                           struct case_list tests, unsigned wanted,
                                           bool bounds_time) {
    take_package_limit(check, solution);
    const double limit = solution->limits.cpu_seconds;
    solution->limits.cpu_seconds =
        has_own_limit(check) || !bounds_time ? MARGIN * limit : SECONDS_WITH_NO_LIMIT;
    const struct test_results results =
        run_tests(&(struct test_plan){.subject = &solution->subject,
                                      .tests = tests,
                                      .wanted = wanted,
                                      .jobs = check->plan.problem.jobs});
    solution->limits.cpu_seconds = limit;
    if (bounds_time)
        note_time(check, &solution->program, results.tally.slowest);
    if (has_own_limit(check) && results.tally.slowest > limit &&
        results.outcome.verdict != VERDICT_TIMEOUT)
        add_note(
            &check->ledger->notes,
            "%s takes %.2f s on a test, where the time limit is %g s. Machines differ, so that "
            "is not held against it.",
            solution->program.name, results.tally.slowest, limit);
    return results;
}

struct test_results run_patiently(struct submission *submission, struct case_list tests,
                                  unsigned wanted, bool bounds_time) {
    return run_with_margin(submission->check, &submission->solution, tests, wanted, bounds_time);
}

static bool is_timed(const struct listing *listing) {
    for (const struct rule *rule = listing->rules; rule < listing->rules + listing->rule_count;
         rule++)
        if (rule->bounds_time && !rule->group && !(rule->permitted & GRADE_SLOW))
            return true;
    return false;
}

/* CPython's times count only for a solution that it runs. */
static bool bears_on_limit(const struct check *check, const struct program_request *accepted) {
    bool bears = !is_slower_than_at_judge(accepted);
    for (size_t i = 0; i < check->count; i++)
        bears |= check->submissions[i].request.language == accepted->language;
    return bears || strcmp(accepted->source, check->parts.reference) == 0;
}

void time_accepted(struct check *check) {
    const struct package *package = &check->parts.package;
    g_autofree struct program_request *requests =
        allocate((package->listing_count + 1) * sizeof *requests);
    size_t count = 0;
    struct error ignored;
    for (size_t i = 0; i < package->listing_count && !has_own_limit(check); i++)
        if (is_timed(&package->listings[i]) &&
            request_in_package(package, package->listings[i].path, FOR_SOLVING, &requests[count],
                               &ignored) &&
            bears_on_limit(check, &requests[count]))
            count++;
    if (count == 0)
        return;
    show_stage("Timing the accepted submissions");
    programs_prepare(requests, count, check->plan.problem.jobs);
    for (size_t i = 0; i < count && !was_interrupted(); i++) {
        struct solution solution = {0};
        if (solution_open(&solution, check->problem, requests[i], check->plan.limits, &ignored))
            run_with_margin(check, &solution, largest_tests(check), GRADE_SLOW, true);
        program_close(&solution.program);
    }
    show_stage(NULL);
}

/* An audit asks only that the tests stop a wrong one, and cannot go on with a right one that they
 * stop. */
static void hold_against(struct submission *submission, unsigned grades) {
    const struct check *check = submission->check;
    const char *name = name_of(submission);
    const char *verdict = verdict_name(submission->verdict_on_tests);
    const char *test =
        submission->failed_test ? case_path(check->problem, submission->failed_test) : NULL;
    if (!test && check->parts.package.missing_tests)
        entry_skip(submission->entry,
                   "%s passes the tests that are there, but a missing one may stop it", name);
    else if (check->plan.audits && grades == GRADE_ACCEPTED)
        entry_skip(submission->entry,
                   "%s should be right, but gets %s on %s, so the tests cannot be audited with it",
                   name, verdict, test);
    else if (!check->plan.audits && test)
        entry_fail(submission->entry, "It is listed as %s, but gets %s on %s.",
                   submission->listing->label, verdict, test);
    else if (!check->plan.audits)
        entry_fail(submission->entry, "It is listed as %s, but passes the tests.",
                   submission->listing->label);
}

void take_results(struct submission *submission, const struct test_results *results,
                  unsigned grades) {
    const unsigned grade = results->failed ? grade_of(&results->outcome) : GRADE_ACCEPTED;
    struct entry *entry = submission->entry;
    entry->tally = results->tally;
    submission->failed_test = results->failed;
    submission->verdict_on_tests = results->outcome.verdict;
    submission->slowest = results->tally.slowest;
    if (!grade)
        blame_reference(submission, &(struct trial){.input = (struct test_case *)results->failed,
                                                    .outcome = results->outcome});
    if (grade == GRADE_SLOW && !(grade & grades) &&
        is_slower_than_at_judge(&submission->solution.program.request))
        entry_skip(entry, TOO_SLOW_UNDER_CPYTHON, name_of(submission));
    else if (!grade || !has_evidence(entry))
        entry_settle(entry);
    else if (!(grade & grades))
        hold_against(submission, grades);
}

static void judge_on_tests(struct submission *submission) {
    struct check *check = submission->check;
    struct solution *solution = &submission->solution;
    const unsigned grades = submission->listing->grades;
    g_autofree char *stage = format_text("Running %s on the tests", name_of(submission));
    show_stage(stage);
    take_package_limit(check, solution);
    const struct test_results results =
        grades == GRADE_ACCEPTED
            ? run_patiently(submission, check->plan.audits ? largest_tests(check) : check->given,
                            GRADE_REJECTED, is_timed(submission->listing))
            : run_tests(&(struct test_plan){.subject = &solution->subject,
                                            .tests = check->given,
                                            .wanted = grades,
                                            .goes_backwards = (grades & GRADE_SLOW) != 0,
                                            .jobs = check->plan.problem.jobs});
    show_stage(NULL);
    take_results(submission, &results, grades);
}

/* Accepted ones get new inputs, and so does a wrong one that the tests let through. */
static void fuzz(struct submission *submission) {
    struct check *check = submission->check;
    struct solution *solution = &submission->solution;
    struct tally *tally = &submission->entry->tally;
    const uint64_t tests = tally->cases;
    const struct case_list stored = {.items = check->known.items, .count = check->stored.count};
    if (is_accepted(submission)) {
        take_package_limit(check, solution);
        submission->time_limit = solution->limits.cpu_seconds;
        solution->chosen.seconds = solution->limits.cpu_seconds =
            MARGIN * max_double(solution->limits.cpu_seconds, submission->slowest);
    }
    if (is_accepted(submission) && submission->failed_test) {
        search_submission(
            submission,
            (struct case_list){.items = (struct test_case **)&submission->failed_test, .count = 1},
            false);
    } else if (is_accepted(submission) ? !check->plan.audits && !is_reference(submission)
                                       : !submission->failed_test && !may_pass(submission)) {
        tell("Fuzzing %s", name_of(submission));
        search_submission(submission, stored, true);
        tally->cases += tests;
        tally->compared += tally->is_exhausted ? 0 : tests;
        if (check->reference.entry && tally->dropped[DROP_UNJUDGED] > 0 &&
            !tally->has_lost_a_worker)
            *tally->trouble = '\0'; /* the reference has the blame for it */
    }
}

void hold_to_listings(struct check *check) {
    struct submission *end = check->submissions + check->count;
    /* Those whose times give the limit come first. */
    for (struct submission *each = check->submissions; each < end && !was_interrupted(); each++)
        if (each->listing && can_go_on(each) && open_submission(each) && is_accepted(each))
            judge_on_tests(each);
    for (struct submission *each = check->submissions; each < end && !was_interrupted(); each++)
        if (each->listing && can_go_on(each))
            hold_to_rules(each, true);
    for (struct submission *each = check->submissions; each < end && !was_interrupted(); each++) {
        if (each->listing && can_go_on(each) && !is_accepted(each) && !each->breaks_a_rule)
            judge_on_tests(each);
        if (each->listing && can_go_on(each))
            hold_to_rules(each, false);
    }
    for (struct submission *each = check->submissions; each < end && !was_interrupted(); each++)
        if (each->listing && can_go_on(each))
            fuzz(each);
}

void settle_listings(struct check *check) {
    struct submission *end = check->submissions + check->count;
    for (struct submission *each = check->submissions; each < end; each++) {
        struct finding *finding = last_finding(&each->entry->findings);
        const enum verdict verdict = finding ? finding->trial.outcome.verdict : VERDICT_PASSED;
        if (is_accepted(each) && !is_reference(each) && !each->failed_test &&
            (verdict == VERDICT_WRONG_ANSWER || verdict == VERDICT_NO_OUTPUT))
            let_the_others_vote(each, finding);
    }
    for (struct submission *each = check->submissions; each < end; each++)
        for (size_t i = 0; each->listing && i < each->entry->findings.count; i++) {
            struct finding *finding = &each->entry->findings.items[i];
            if (is_accepted(each) && !each->failed_test)
                add_detail(&finding->trial.outcome,
                           "The validators accept this input. If the statement rules it out, the "
                           "fault is theirs.");
            if (!check->plan.audits)
                finding_save(finding, &each->solution.subject, check->plan.corpus);
            check->plan.on_finding(each, finding);
        }
}

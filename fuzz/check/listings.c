/* Holds the submissions that come with a problem to the verdicts that it gives them. */
#include <glib.h>
#include <math.h>
#include <string.h>

#include "base/process.h"
#include "base/terminal.h"
#include "check/check.h"
#include "check/judging.h"
#include "languages/languages.h"
#include "subject/executor.h"

/* Machines differ, so an accepted submission is blamed only at this many times the limit. */
static const double MARGIN = 2, SECONDS_WITH_NO_LIMIT = 60;
enum { TIMED_TESTS = 3 };

/* Judges run Python with PyPy, so CPython's times say little of theirs. */
static bool is_slower_than_at_judge(const struct program_request *request) {
    return request->language->allowance.variant && !runs_variant(request);
}

static struct case_list largest_tests(const struct check *check) {
    const size_t count = min_size(check->given.count, TIMED_TESTS);
    return (struct case_list){check->given.items + check->given.count - count, count};
}

static bool has_own_limit(const struct check *check) {
    return check->plan.limits.seconds > 0 || check->parts.time_limit > 0 ||
           !check->parts.package.kind;
}

/* Of the slowest accepted run: without CPython's, and with them. */
static void note_time(struct check *check, const struct program *program, double seconds) {
    for (int with_slow = is_slower_than_at_judge(&program->request); with_slow < 2; with_slow++)
        check->slowest[with_slow] = max_double(check->slowest[with_slow], seconds);
}

void take_package_limit(const struct check *check, struct solution *solution) {
    const struct package *package = &check->parts.package;
    if (has_own_limit(check))
        return;
    const bool is_slow =
        is_slower_than_at_judge(&solution->program.request) || check->slowest[0] == 0;
    const double steps = ceil(check->slowest[is_slow] * package->time_factor / package->time_step);
    const struct allowance allowance = allowance_of(&solution->program.request);
    solution->chosen.seconds = solution->limits.cpu_seconds = max_double(
        max_double(steps, 1) * package->time_step, is_slow ? allowance.extra_seconds : 0);
}

static struct test_results run_accepted(struct check *check, struct solution *solution,
                                        struct case_list tests) {
    const double limit = solution->limits.cpu_seconds;
    solution->limits.cpu_seconds = has_own_limit(check) ? MARGIN * limit : SECONDS_WITH_NO_LIMIT;
    const struct test_results results = run_tests(&(struct test_plan){
        &solution->subject, tests, GRADE_REJECTED, false, check->plan.problem.jobs});
    solution->limits.cpu_seconds = limit;
    note_time(check, &solution->program, results.slowest);
    return results;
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
        if (package->listings[i].grades == GRADE_ACCEPTED &&
            request_source(package->listings[i].path, FOR_SOLVING, &requests[count], &ignored) &&
            bears_on_limit(check, &requests[count]))
            requests[count++].constants = &package->constants;
    if (count == 0)
        return;
    show_stage("Timing the accepted submissions");
    programs_prepare(requests, count, check->plan.problem.jobs);
    for (size_t i = 0; i < count && !was_interrupted(); i++) {
        struct solution solution = {0};
        if (solution_open(&solution, check->problem, requests[i], check->plan.limits, &ignored))
            run_accepted(check, &solution, largest_tests(check));
        program_close(&solution.program);
    }
    show_stage(NULL);
}

static void take_results(struct submission *submission, const struct test_results *results) {
    const unsigned grade = results->failed ? grade_of(&results->outcome) : GRADE_ACCEPTED;
    submission->tally.cases = submission->tally.compared = results->count;
    submission->failed_test = results->failed;
    submission->verdict_on_tests = results->outcome.verdict;
    submission->slowest = results->slowest;
    if (!grade)
        SET_TEXT(submission->tally.trouble, "%s", results->outcome.fault.detail);
    else if (grade == GRADE_SLOW && !(grade & submission->listing->grades) &&
             is_slower_than_at_judge(&submission->solution.program.request))
        SET_TEXT(submission->tally.trouble,
                 "%s is too slow to be judged under CPython: set SHARKFUZZ_PYTHON=pypy3",
                 name_of(submission));
    else
        submission->is_unexpected = !(grade & submission->listing->grades) && !was_interrupted();
}

static void judge_on_tests(struct submission *submission) {
    struct check *check = submission->check;
    struct solution *solution = &submission->solution;
    const unsigned grades = submission->listing->grades;
    g_autofree char *stage = format_text("Running %s on the tests", name_of(submission));
    if (!open_submission(submission))
        return;
    show_stage(stage);
    if (grades != GRADE_ACCEPTED)
        take_package_limit(check, solution);
    const struct test_results results =
        grades == GRADE_ACCEPTED
            ? run_accepted(check, solution,
                           check->plan.audits ? largest_tests(check) : check->given)
            : run_tests(&(struct test_plan){&solution->subject, check->given, grades,
                                            (grades & GRADE_SLOW) != 0, check->plan.problem.jobs});
    show_stage(NULL);
    take_results(submission, &results);
}

/* Accepted ones get new inputs, and so does a wrong one that the tests let through. */
static void fuzz(struct submission *submission) {
    struct check *check = submission->check;
    struct solution *solution = &submission->solution;
    const uint64_t tests = submission->tally.cases;
    const struct case_list stored = {check->known.items + check->given.count,
                                     check->known.count - check->given.count};
    if (is_accepted(submission)) {
        take_package_limit(check, solution);
        solution->chosen.seconds = solution->limits.cpu_seconds =
            MARGIN * max_double(solution->limits.cpu_seconds, submission->slowest);
    }
    if (is_accepted(submission) && submission->failed_test) {
        search_submission(submission,
                          (struct case_list){(struct test_case **)&submission->failed_test, 1},
                          false);
    } else if (is_accepted(submission) ? !check->plan.audits && !is_reference(submission)
                                       : !submission->failed_test) {
        tell("Fuzzing %s", name_of(submission));
        search_submission(submission, stored, true);
        submission->tally.cases += tests;
        submission->tally.compared += tests;
    }
}

void hold_to_listings(struct check *check) {
    struct submission *end = check->submissions + check->count;
    for (int of_accepted = 1; of_accepted >= 0; of_accepted--)
        for (struct submission *each = check->submissions; each < end && !was_interrupted(); each++)
            if (each->listing && !trouble_of(each) && is_accepted(each) == of_accepted)
                judge_on_tests(each);
    for (struct submission *each = check->submissions; each < end && !was_interrupted(); each++)
        if (each->listing && !trouble_of(each))
            fuzz(each);
}

static bool gives_same_answer(const struct submission *submission, const struct finding *finding) {
    struct outcome outcome;
    return execute_once(&submission->solution.subject, finding->trial.input, MODE_FRESH,
                        &outcome) &&
           outcome.verdict == VERDICT_WRONG_ANSWER &&
           (finding->problem->has_checker ||
            strcmp(outcome.answers.actual, finding->trial.outcome.answers.actual) == 0);
}

/* The reference is only one of the accepted submissions, and most of them may be against it. */
static void let_the_others_vote(struct submission *accused, struct finding *finding) {
    const struct check *check = accused->check;
    struct submission *reference = NULL;
    int against = 0;
    int voters = 0;
    for (struct submission *each = check->submissions; each < check->submissions + check->count;
         each++) {
        if (!is_accepted(each) || trouble_of(each))
            continue;
        voters++;
        reference = is_reference(each) ? each : reference;
        against += each != reference && gives_same_answer(each, finding);
    }
    if (!reference || 2 * against < voters)
        return;
    if (2 * against == voters) {
        add_detail(
            &finding->trial.outcome,
            "As many accepted submissions give each answer, so either side may be the wrong one.");
        return;
    }
    if (reference->findings.count == 0) {
        struct trial trial = finding->trial;
        const struct buffer text = case_text(check->problem, trial.input);
        const struct run *run =
            program_run(&accused->solution.program,
                        (struct request){&text, NULL, accused->solution.limits, true});
        judge_run(&reference->solution, trial.input, &(struct run){.output = finding->expected},
                  &run->output, 0, &trial.outcome);
        add_detail(&trial.outcome, "The expected answer is that of most accepted submissions.");
        if (trial.outcome.verdict == VERDICT_WRONG_ANSWER) {
            struct finding *moved =
                findings_add(&reference->findings, &reference->solution.subject, &trial);
            buffer_clear(&moved->expected);
            buffer_add(&moved->expected, buffer_text(&run->output), run->output.length);
        }
        free(text.data);
    }
    if (reference->findings.count > 0)
        findings_free(&accused->findings);
}

void settle_listings(struct check *check) {
    struct submission *end = check->submissions + check->count;
    for (struct submission *each = check->submissions; each < end; each++) {
        struct finding *finding = last_finding(&each->findings);
        if (finding && is_accepted(each) && !is_reference(each) && !each->failed_test &&
            finding->trial.outcome.verdict == VERDICT_WRONG_ANSWER)
            let_the_others_vote(each, finding);
    }
    for (struct submission *each = check->submissions; each < end; each++)
        for (size_t i = 0; each->listing && i < each->findings.count; i++) {
            each->is_unexpected = true;
            if (is_accepted(each) && !each->failed_test)
                add_detail(&each->findings.items[i].trial.outcome,
                           "The validators accept this input. If the statement rules it out, the "
                           "fault is theirs.");
            if (!check->plan.audits)
                finding_save(&each->findings.items[i], &each->solution.subject, check->plan.corpus);
            check->plan.on_finding(each, &each->findings.items[i]);
        }
}

#include "audit/audit.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/files.h"
#include "base/process.h"
#include "base/terminal.h"
#include "check/judging.h"
#include "run/languages/languages.h"

/* Each right solution that is mutated should have this long. */
static const double SECONDS_A_SOLUTION = 30;
static const double SHARE_OF_BOUNDS = 0.12, SHARE_OF_A_SUBMISSION = 0.08;

size_t add_new_test(struct audit *audit, const struct test_case *input, const char *purpose) {
    const struct problem *problem = audit->check.problem;
    struct new_test test = {.input = case_text(problem, input)};
    struct error ignored;
    size_t index = 0;
    while (index < audit->test_count &&
           strcmp(buffer_text(&audit->tests[index].input), buffer_text(&test.input)) != 0)
        index++;
    if (index < audit->test_count ||
        case_answer(problem, input, EFFORT_FINAL, &test.answer, &ignored) != REPLY_YES) {
        buffer_free(&test.input);
        buffer_free(&test.answer);
        return index < audit->test_count ? index : SIZE_MAX;
    }
    test.purpose = g_strdup(purpose);
    audit->tests = grow(audit->tests, audit->test_count, sizeof test);
    audit->tests[audit->test_count] = test;
    return audit->test_count++;
}

void add_hole(struct audit *audit, struct hole hole) {
    audit->holes = grow(audit->holes, audit->hole_count, sizeof hole);
    audit->holes[audit->hole_count++] = hole;
}

static bool is_right(const struct submission *submission) {
    return !submission->listing || is_accepted(submission);
}

/* One that passes the tests is a hole once an input exposes it, and is reported as that. */
static void take_wrong_submissions(struct audit *audit) {
    const struct check *check = &audit->check;
    for (const struct submission *each = check->submissions;
         each < check->submissions + check->count; each++) {
        const struct finding *finding = last_finding(&each->entry->findings);
        if (is_right(each) || may_pass(each) || !can_go_on(each))
            continue;
        for (size_t i = 0; i < check->given.count; i++)
            audit->is_of_use[i] |= check->given.items[i] == each->failed_test;
        const size_t test = finding ? add_new_test(audit, finding->trial.input, "hole") : SIZE_MAX;
        if (test != SIZE_MAX)
            add_hole(audit, (struct hole){.source = name_of(each), .test = test});
        else if (!each->failed_test)
            entry_skip(each->entry, "%s passes the tests, and no input was found that it fails",
                       name_of(each));
        findings_free(&each->entry->findings);
        entry_settle(each->entry);
    }
}

/* Its mutants are judged as it is, so if it does not pass, the tests seem to kill them all. */
static bool passes_tests(struct check *check, struct submission *right) {
    struct solution at_limit = right->solution;
    at_limit.limits.cpu_seconds = right->time_limit;
    show_stage("Running it on the tests");
    const struct test_results results =
        run_tests(&(struct test_plan){.subject = &at_limit.subject,
                                      .tests = check->given,
                                      .wanted = GRADE_REJECTED,
                                      .jobs = check->plan.problem.jobs});
    show_stage(NULL);
    take_results(right, &results, GRADE_ACCEPTED);
    return can_go_on(right);
}

/* The quicker its mutants run, the more are settled. */
static int by_promise(const void *first, const void *second) {
    const struct submission *a = *(const struct submission *const *)first;
    const struct submission *b = *(const struct submission *const *)second;
    const double factors =
        a->request.language->allowance.time_factor - b->request.language->allowance.time_factor;
    if (is_reference(a) != is_reference(b))
        return is_reference(b) - is_reference(a);
    if (factors != 0)
        return factors < 0 ? -1 : 1;
    return a < b ? -1 : 1;
}

static void mutate_right_solutions(struct audit *audit, double deadline) {
    struct check *check = &audit->check;
    g_autoptr(GPtrArray) right = g_ptr_array_new();
    for (struct submission *each = check->submissions; each < check->submissions + check->count;
         each++)
        if (is_right(each) && can_go_on(each) && each->request.language->dialect)
            g_ptr_array_add(right, each);
    g_ptr_array_sort(right, by_promise);
    /* The user's own are all owed. Of a package's, as many are mutated as there is time for. */
    for (guint i = 0; i < right->len && !was_interrupted(); i++) {
        struct submission *solution = right->pdata[i];
        const double left = deadline - seconds_now();
        const double shares = solution->listing
                                  ? CLAMP(floor(left / SECONDS_A_SOLUTION + 0.5), 1, right->len - i)
                                  : right->len - i;
        struct error error;
        if (solution->listing && audit->mutants > 0 && left < SECONDS_A_SOLUTION / 2)
            break;
        tell("Mutating %s", name_of(solution));
        const double started = seconds_now();
        const bool passes = passes_tests(check, solution);
        deadline += seconds_now() - started;
        if (passes &&
            !hunt_survivors(audit, solution, seconds_now() + max_double(left / shares, 1), &error))
            entry_skip(solution->entry, "No mutants of %s were run: %s", name_of(solution),
                       error.text);
        entry_settle(solution->entry);
    }
}

static void account_for_the_rest(const struct audit *audit) {
    const struct check *check = &audit->check;
    for (const struct submission *each = check->submissions;
         each < check->submissions + check->count; each++) {
        if (!is_right(each) || each->entry->is_settled)
            continue;
        if (was_interrupted())
            entry_skip(each->entry, "%s: interrupted", name_of(each));
        else if (audit->mutants > 0 && each->listing)
            entry_leave_out(each->entry,
                            "Only some accepted submissions were mutated; name others as sources.");
        else if (can_go_on(each))
            entry_skip(each->entry, "%s: only C, C++, Python and Java can be mutated",
                       name_of(each));
    }
    if (was_interrupted())
        ledger_record(check->ledger, check->problem->name, "audit", "interrupted");
}

bool audit_run(struct audit *audit, const struct check_plan *plan, struct error *error) {
    struct check_plan first = *plan;
    first.seconds = SHARE_OF_A_SUBMISSION * plan->seconds;
    first.audits = true;
    if (!check_run(&audit->check, &first, error))
        return false;
    const struct check *check = &audit->check;
    const double started = seconds_now();
    if (check->given.count == 0 || !check->problem->domain.generate)
        return fail(error, "an audit needs tests, and a validator, a format or a generator to make "
                           "other inputs with");
    audit->is_of_use = allocate(check->given.count);
    take_wrong_submissions(audit);
    audit_bounds(audit, started + SHARE_OF_BOUNDS * plan->seconds);
    mutate_right_solutions(audit, started + plan->seconds);
    account_for_the_rest(audit);
    for (size_t i = 0; check->problem->files.path_of && audit->mutants > 0 &&
                       audit->unsettled == 0 && i < check->given.count;
         i++)
        if (!audit->is_of_use[i])
            STRINGS_ADD(&audit->idle_tests, case_path(check->problem, check->given.items[i]));
    audit->seconds = seconds_now() - started;
    return true;
}

char *place_of(const struct hole *hole) {
    return hole->line ? format_text("%s:%d", hole->source, hole->line) : g_strdup(hole->source);
}

char *account_of(const struct audit *audit, const struct hole *hole) {
    return format_text("%s passes every test. It fails %s",
                       hole->edit ? hole->edit : "This wrong submission",
                       audit->tests[hole->test].path);
}

static void enter_holes(const struct audit *audit) {
    for (const struct hole *hole = audit->holes; hole < audit->holes + audit->hole_count; hole++) {
        g_autofree char *place = place_of(hole);
        g_autofree char *account = account_of(audit, hole);
        g_autofree char *name = format_text("%s: %s", place, hole->edit ? hole->edit : "hole");
        entry_fail(ledger_owe(audit->check.ledger, audit->check.problem->name, name), "%s",
                   account);
    }
}

/* A file is named from its text, so a second audit loses nothing of the first. */
bool audit_write_tests(struct audit *audit, const char *folder, struct error *error) {
    struct new_test *end = audit->tests + audit->test_count;
    for (struct new_test *test = audit->tests; test < end; test++)
        test->path = format_text("%s/%s-%08" PRIx64 ".in", folder, test->purpose,
                                 hash_bytes(buffer_text(&test->input), test->input.length) >> 32);
    enter_holes(audit);
    for (const struct new_test *test = audit->tests; test < end; test++) {
        g_autofree char *answer =
            format_text("%.*s.ans", (int)(strlen(test->path) - strlen(".in")), test->path);
        if (!write_report(answer, &test->answer, error) ||
            !write_report(test->path, &test->input, error))
            return false;
    }
    return true;
}

void audit_close(struct audit *audit) {
    for (size_t i = 0; i < audit->hole_count; i++) {
        free(audit->holes[i].edit);
        free(audit->holes[i].new_line);
    }
    for (struct new_test *test = audit->tests; test < audit->tests + audit->test_count; test++) {
        buffer_free(&test->input);
        buffer_free(&test->answer);
        strings_free(&test->bounds);
        free(test->purpose);
        free(test->path);
    }
    free(audit->holes);
    free(audit->tests);
    free(audit->is_of_use);
    strings_free(&audit->idle_tests);
    check_close(&audit->check);
}

#include "check/check.h"

#include <errno.h>
#include <fnmatch.h>
#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/terminal.h"
#include "games/builtin.h"
#include "import/stored.h"
#include "judge/custom/custom.h"
#include "run/languages/languages.h"
#include "search/executor.h"

static bool matches(const char *pattern, const char *path) {
    g_autofree char *at_end = g_strconcat("*/", pattern, NULL);
    return fnmatch(pattern, path, 0) == 0 || fnmatch(at_end, path, 0) == 0;
}

static bool is_left_out(const struct check_plan *plan, const char *path) {
    for (size_t i = 0; i < plan->exceptions.count; i++)
        if (matches(plan->exceptions.items[i], path))
            return true;
    return false;
}

static bool uses_every_exception(const struct check *check, struct error *error) {
    for (size_t i = 0; i < check->plan.exceptions.count; i++) {
        const char *pattern = check->plan.exceptions.items[i];
        size_t other = 0;
        while (other < check->count && !matches(pattern, check->submissions[other].entry->name))
            other++;
        if (other == check->count)
            return fail(error, "--except %s matches no solution", pattern);
    }
    return true;
}

static void add_submission(struct check *check, const char *path, char *const *command,
                           const struct listing *listing) {
    struct submission *submission = &check->submissions[check->count++];
    struct entry *entry = ledger_owe(check->ledger, "solution", command ? *command : path);
    struct error error;
    *submission = (struct submission){.check = check, .entry = entry, .listing = listing};
    if (command)
        submission->request = request_command(command);
    else if (is_left_out(&check->plan, path))
        entry_leave_out(entry, "%s was left out by --except.", (submission->request.source = path));
    else if (listing && !listing->grades)
        entry_skip(entry, "%s: nothing says what verdict `%s` stands for, so it was not run", path,
                   listing->label);
    else if (!request_in_package(&check->parts.package, path, FOR_SOLVING, &submission->request,
                                 &error))
        skip_unbuilt(submission, error.text);
    else if (access(path, R_OK) != 0)
        entry_skip(entry, "%s: %s", path, strerror(errno));
    /* A built-in problem has features to be guided by, and a listing speaks of a judge's verdicts.
     */
    const enum sanitizing usual = check->plan.problem.builtin ? SANITIZED : SANITIZED_WITH_COVERAGE;
    submission->request.sanitizing = listing || check->plan.audits ? UNSANITIZED : usual;
}

static bool lists_a_right_one(const struct package *package) {
    for (size_t i = 0; i < package->listing_count; i++)
        if (package->listings[i].grades == GRADE_ACCEPTED)
            return true;
    return false;
}

static bool list_submissions(struct check *check, struct error *error) {
    const struct check_plan *plan = &check->plan;
    const struct package *package = &check->parts.package;
    check->parts = problem_parts_copy(&plan->problem.parts);
    if (check->parts.folder && !read_problem_folder(&check->parts, error))
        return false;
    if (check->parts.conventions.has_full_tests && !plan->limits.memory_mb)
        check->plan.limits.memory_mb = check->parts.memory_limit_mb; /* for every language */
    const size_t room = plan->sources.count + package->listing_count + 1;
    const bool has_own = plan->command || plan->sources.count > 0;
    check->submissions = allocate(room * sizeof *check->submissions);
    check->fails_on = allocate(room * room);
    if (plan->command)
        add_submission(check, NULL, plan->command, NULL);
    for (size_t i = 0; i < plan->sources.count; i++)
        add_submission(check, plan->sources.items[i], NULL, NULL);
    if (plan->audits && !has_own && !lists_a_right_one(package) && check->parts.reference)
        add_submission(check, check->parts.reference, NULL, NULL);
    for (const struct listing *listing = package->listings;
         listing < package->listings + package->listing_count; listing++)
        if (!has_own || (plan->audits && listing->grades != GRADE_ACCEPTED))
            add_submission(check, listing->path, NULL, listing);
    if (package->missing_tests)
        ledger_record(check->ledger, "tests", check->parts.folder, package->missing_tests);
    return check->count > 0 ? uses_every_exception(check, error)
                            : fail(error, "there is no solution to run");
}

/* The solutions that can be built are built beside the problem's own programs. */
static bool open_problem(struct check *check, struct error *error) {
    struct problem_request request = check->plan.problem;
    g_autofree struct program_request *solutions = allocate(check->count * sizeof *solutions);
    for (size_t i = 0; i < check->count; i++)
        if (can_go_on(&check->submissions[i]))
            solutions[request.solution_count++] = check->submissions[i].request;
    if (request.solution_count == 0 && !check->plan.is_table) {
        fail(error, "%s", reason_of(check->submissions->entry));
        return false;
    }
    request.solutions = solutions;
    request.corpus = check->plan.corpus;
    request.seconds = check->parts.conventions.has_full_tests ? 0 : check->plan.seconds;
    request.makes_inputs = request.gives_answers = request.judges = true;
    request.is_repeatable = check->plan.cases > 0;
    if (!(check->problem = problem_open(request, &check->given, &check->ledger->notes, error)))
        return false;
    for (size_t i = 0; i < check->count; i++) {
        struct entry *entry = check->submissions[i].entry;
        entry_set_group(entry, check->problem->name);
        entry->demand = check->problem->oracle.has_no_answers ? DEMAND_OUTPUT : DEMAND_COMPARISON;
    }
    return true;
}

/* If no accepted submission passes the tests, their own rows say so; but nothing else can be
 * judged. */
static bool open_with_sound_reference(struct check *check, struct error *error) {
    const bool is_named = check->plan.problem.parts.reference != NULL;
    AUTO_STRINGS tried = {0};
    while (open_problem(check, error)) {
        const char *test = is_named ? NULL : test_that_reference_fails(check);
        if (!test)
            return true;
        strings_add(&tried, check->parts.reference);
        const char *next = untried_reference(&check->parts.package, &tried);
        if (!next) {
            fail(error, "no accepted submission passes the package's tests: %s fails %s",
                 check->parts.reference, test);
            return check->submissions->listing != NULL;
        }
        add_note(&check->ledger->notes, "%s fails %s, so it is not the reference.",
                 check->parts.reference, test);
        free(check->parts.reference);
        check->plan.problem.parts.reference = check->parts.reference = g_strdup(next);
        case_list_free(&check->given);
        problem_close(g_steal_pointer(&check->problem));
    }
    return false;
}

static void refuse_finding(struct check *check, const char *path, const char *change) {
    AUTO_BUFFER command = {0};
    buffer_add_text(&command, "sharkfuzz replay --update");
    add_shell_word(&command, path);
    entry_skip(ledger_owe(check->ledger, check->problem->name, path),
               "%s.\nIf these files now hold another problem, remove that finding. Otherwise this "
               "brings it up to date, or else retires it:\n  %s",
               change, command.data);
}

static void add_earlier_findings(struct check *check) {
    const struct problem *problem = check->problem;
    g_autofree struct test_case *input = case_new(problem);
    AUTO_STRINGS paths = {0};
    struct error error;
    if (!list_findings(check->plan.corpus, &paths, &error))
        ledger_record(check->ledger, problem->name, check->plan.corpus, error.text);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        const enum fit fit = read_finding_of(problem, path, input, &error);
        if (fit == FIT_UNKNOWN)
            ledger_record(check->ledger, problem->name, path, error.text);
        if (fit == FIT_OUTDATED)
            refuse_finding(check, path, error.text);
        if (fit == FIT_WITHDRAWN)
            entry_leave_out(ledger_owe(check->ledger, problem->name, path),
                            "A stored case was skipped: %s", error.text);
        if (fit != FIT_FULLY)
            continue;
        g_autofree char *edit =
            format_text("%s: it has been edited, and is no longer the case that failed", path);
        if (!is_unedited(problem, path, input))
            refuse_finding(check, path, edit);
        case_list_add(&check->known, problem, input);
        strings_add(&check->stored, path);
    }
    case_list_sort(&check->known, problem, 0);
}

static void gather_known_cases(struct check *check) {
    const struct problem *problem = check->problem;

    if (check->plan.corpus)
        add_earlier_findings(check);
    case_list_add_all(&check->known, problem, &check->given);
    check->required =
        check->known.count + (problem->domain.generate ? problem->domain.fixed_cases : 0);
    add_seeds(problem, &check->seeds);
    for (size_t i = 0; i < check->seeds.count; i++)
        if (!check->plan.stream.is_small || case_is_small(problem, check->seeds.items[i]))
            case_list_add(&check->known, problem, check->seeds.items[i]);
}

/* A finding that does not name its files cannot be replayed, so it gets those of its solution. */
static void complete_old_findings(const struct submission *submission) {
    const struct check *check = submission->check;
    for (size_t i = 0; i < check->stored.count; i++) {
        struct error error;
        json_auto_t *metadata = read_metadata(check->stored.items[i], &error);
        if (!metadata || json_object_get(metadata, "solutions") ||
            strcmp(file_name(text_at(metadata, "subject")), file_name(name_of(submission))) != 0)
            continue;
        add_setup(metadata, &submission->solution.subject, check->plan.corpus);
        g_autofree char *path = companion_of(check->stored.items[i], ".json");
        g_autofree char *dump = json_dumps(metadata, JSON_INDENT(2));
        g_autofree char *text = format_text("%s\n", dump);
        if (!write_file(path, text, WRITE_DURABLY, &error))
            add_note(&check->ledger->notes, "A stored finding could not be given its files: %s.",
                     error.text);
    }
}

/* A solution that has passed so far gets a finding of its own if another's case breaks it. */
static void try_the_others_cases(struct check *check, size_t index) {
    struct submission *submission = &check->submissions[index];
    struct executor executor = {.subject = &solution_under_test(submission)->subject};
    struct case_list breaking = {0};
    if (submission->listing)
        return;
    for (size_t other = 0; other < check->count && submission->is_built; other++) {
        const struct finding *finding =
            other != index ? last_finding(&check->submissions[other].entry->findings) : NULL;
        struct outcome outcome;
        if (finding && execute(&executor, finding->trial.input, submission->mode, &outcome) &&
            is_failure(&outcome)) {
            check->fails_on[index * check->count + other] = true;
            case_list_add(&breaking, check->problem, finding->trial.input);
        }
    }
    executor_close(&executor);
    if (breaking.count > 0 && submission->entry->findings.count == 0)
        search_submission(submission, breaking, false);
    case_list_free(&breaking);
}

static void check_own(struct submission *submission) {
    const struct check *check = submission->check;
    take_package_limit(check, &submission->solution);
    submission->time_limit = submission->solution.limits.cpu_seconds;
    if (check->plan.audits)
        return;
    tell("Checking %s with seed %" PRIu64, submission->solution.program.name,
         check->plan.stream.seed);
    complete_old_findings(submission);
    search_submission(submission, check->known, true);
}

bool check_run(struct check *check, const struct check_plan *plan, struct error *error) {
    check->plan = *plan;
    if (!list_submissions(check, error) || !open_with_sound_reference(check, error))
        return false;
    gather_known_cases(check);
    try_checker_on_junk(check);
    if (!check->submissions->listing)
        time_accepted(check);
    hold_to_listings(check);
    for (struct submission *each = check->submissions; each < check->submissions + check->count;
         each++) {
        if (!each->listing && can_go_on(each) && open_submission(each))
            check_own(each);
        else if (!plan->is_table)
            return fail(error, "%s", each->entry->excuse);
    }
    settle_listings(check);
    if (check->problem->files.add_notes)
        check->problem->files.add_notes(check->problem, &check->ledger->notes);
    for (size_t i = 0; i < check->count && !plan->audits; i++)
        try_the_others_cases(check, i);
    for (size_t i = 0; i < check->count && !plan->audits; i++) {
        struct entry *entry = check->submissions[i].entry;
        if (was_interrupted() && standing_of(entry) != STANDING_FAILED)
            entry_skip(entry, "%s: interrupted", entry->name);
        entry_settle(entry);
    }
    for (size_t i = 0; i < check->count; i++)
        explain_submission(&check->submissions[i]);
    return true;
}

void check_close(struct check *check) {
    for (size_t i = 0; i < check->count; i++) {
        program_close(&check->submissions[i].redirected.program);
        program_close(&check->submissions[i].solution.program);
    }
    program_close(&check->reference.solution.program);
    case_list_free(&check->given);
    case_list_free(&check->known);
    case_list_free(&check->seeds);
    problem_close(check->problem);
    problem_parts_free(&check->parts);
    strings_free(&check->stored);
    free(check->submissions);
    free(check->fails_on);
}

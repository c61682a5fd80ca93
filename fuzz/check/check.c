#include "check/check.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/terminal.h"
#include "languages/languages.h"
#include "problems/custom/custom.h"
#include "problems/stored.h"
#include "subject/executor.h"

static void add_submission(struct check *check, const char *path, const struct listing *listing) {
    struct submission *submission = &check->submissions[check->count++];
    *submission = (struct submission){check, .listing = listing};
    if (!path)
        submission->request = request_command(check->plan.command);
    else if (listing && !listing->grades)
        fail(&submission->error, "%s: nothing says what verdict `%s` stands for, so it was not run",
             path, listing->label);
    else if (request_source(path, FOR_SOLVING, &submission->request, &submission->error) &&
             access(path, R_OK) != 0)
        fail(&submission->error, "%s: %s", path, strerror(errno));
    /* A built-in problem has features to be guided by, and a listing speaks of a judge's verdicts.
     */
    submission->request.sanitizing = listing || check->plan.audits ? UNSANITIZED
                                     : check->plan.problem.builtin ? SANITIZED
                                                                   : SANITIZED_WITH_COVERAGE;
    submission->request.constants = &check->parts.package.constants;
}

static bool list_submissions(struct check *check, struct error *error) {
    const struct check_plan *plan = &check->plan;
    const struct package *package = &check->parts.package;
    check->parts = problem_parts_copy(&plan->problem.parts);
    if (check->parts.folder && !read_problem_folder(&check->parts, error))
        return false;
    const size_t room = plan->sources.count + package->listing_count + 1;
    const bool has_own = plan->command || plan->sources.count > 0;
    check->submissions = allocate(room * sizeof *check->submissions);
    check->fails_on = allocate(room * room);
    if (plan->command)
        add_submission(check, NULL, NULL);
    for (size_t i = 0; i < plan->sources.count; i++)
        add_submission(check, plan->sources.items[i], NULL);
    if (plan->audits && !has_own && !package->kind && check->parts.reference)
        add_submission(check, check->parts.reference, NULL);
    for (const struct listing *listing = package->listings;
         listing < package->listings + package->listing_count; listing++)
        if (!has_own || (plan->audits && listing->grades != GRADE_ACCEPTED))
            add_submission(check, listing->path, listing);
    return check->count > 0 || fail(error, "there is no solution to run");
}

/* The solutions that can be built are built beside the problem's own programs. */
static bool open_problem(struct check *check, struct error *error) {
    struct problem_request request = check->plan.problem;
    g_autofree struct program_request *solutions = allocate(check->count * sizeof *solutions);
    for (size_t i = 0; i < check->count; i++)
        if (!*check->submissions[i].error.text)
            solutions[request.solution_count++] = check->submissions[i].request;
    if (request.solution_count == 0 && !check->plan.is_table)
        return fail(error, "%s", check->submissions->error.text);
    request.solutions = solutions;
    request.corpus = check->plan.corpus;
    request.seconds = check->parts.package.kind ? 0 : check->plan.seconds;
    request.makes_inputs = request.gives_answers = request.judges = true;
    request.is_repeatable = check->plan.cases > 0;
    return (check->problem = problem_open(request, &check->given, &check->notes, error)) != NULL;
}

static void gather_known_cases(struct check *check) {
    const struct problem *problem = check->problem;

    AUTO_STRINGS skipped = {0};
    case_list_add_all(&check->known, problem, &check->given);
    if (check->plan.corpus)
        add_findings_of(problem, check->plan.corpus, &check->known, &check->stored, &skipped);
    check->required = check->known.count + (problem->generate ? problem->fixed_cases : 0);
    add_notes(&check->notes, &skipped);
    add_seeds(problem, &check->seeds);
    for (size_t i = 0; i < check->seeds.count; i++)
        if (!check->plan.stream.is_small ||
            size_fits(problem->size_of(check->seeds.items[i]), problem->guide->small))
            case_list_add(&check->known, problem, check->seeds.items[i]);
}

/* A finding that does not name its files cannot be replayed, so it gets those of its solution. */
static void complete_old_findings(const struct submission *submission) {
    const struct check *check = submission->check;
    for (size_t i = 0; i < check->stored.count; i++) {
        struct error ignored;
        json_auto_t *metadata = read_metadata(check->stored.items[i], &ignored);
        if (!metadata || json_object_get(metadata, "parts") ||
            strcmp(file_name(text_at(metadata, "subject")), file_name(name_of(submission))) != 0)
            continue;
        add_setup(metadata, &submission->solution.subject, check->plan.corpus);
        g_autofree char *path = companion_of(check->stored.items[i], ".json");
        g_autofree char *dump = json_dumps(metadata, JSON_INDENT(2));
        g_autofree char *text = format_text("%s\n", dump);
        write_file(path, text, WRITE_DURABLY, &ignored);
    }
}

/* A solution that has passed so far gets a finding of its own if another's case breaks it. */
static void try_the_others_cases(struct check *check, size_t index) {
    struct submission *submission = &check->submissions[index];
    struct executor executor = {.subject = &solution_under_test(submission)->subject};
    struct case_list breaking = {0};
    if (submission->listing)
        return;
    for (size_t other = 0; other < check->count && !*submission->error.text; other++) {
        const struct finding *finding =
            other != index ? last_finding(&check->submissions[other].findings) : NULL;
        struct outcome outcome;
        if (finding && execute(&executor, finding->trial.input, submission->mode, &outcome) &&
            outcome.verdict && outcome.verdict != VERDICT_UNJUDGED) {
            check->fails_on[index * check->count + other] = true;
            case_list_add(&breaking, check->problem, finding->trial.input);
        }
    }
    executor_close(&executor);
    if (breaking.count > 0 && submission->findings.count == 0)
        search_submission(submission, breaking, false);
    case_list_free(&breaking);
}

static void check_own(struct submission *submission) {
    const struct check *check = submission->check;
    take_package_limit(check, &submission->solution);
    if (check->plan.audits)
        return;
    tell("Checking %s with seed %" PRIu64, submission->solution.program.name,
         check->plan.stream.seed);
    complete_old_findings(submission);
    search_submission(submission, check->known, true);
}

bool check_run(struct check *check, const struct check_plan *plan, struct error *error) {
    *check = (struct check){*plan};
    if (!list_submissions(check, error) || !open_problem(check, error))
        return false;
    gather_known_cases(check);
    if (!check->submissions->listing)
        time_accepted(check);
    hold_to_listings(check);
    for (struct submission *each = check->submissions; each < check->submissions + check->count;
         each++) {
        if (!each->listing && !*each->error.text && open_submission(each))
            check_own(each);
        else if (!plan->is_table)
            return fail(error, "%s", each->error.text);
        if (trouble_of(each))
            tell("sharkfuzz: %s", trouble_of(each));
    }
    settle_listings(check);
    if (check->problem->add_notes)
        check->problem->add_notes(check->problem, &check->notes);
    for (size_t i = 0; i < check->count && !plan->audits; i++)
        try_the_others_cases(check, i);
    for (size_t i = 0; i < check->count; i++)
        explain_submission(&check->submissions[i]);
    return true;
}

const char *trouble_of(const struct submission *submission) {
    return *submission->error.text      ? submission->error.text
           : *submission->tally.trouble ? submission->tally.trouble
                                        : NULL;
}

void check_close(struct check *check) {
    for (size_t i = 0; i < check->count; i++) {
        program_close(&check->submissions[i].redirected.program);
        program_close(&check->submissions[i].solution.program);
        findings_free(&check->submissions[i].findings);
    }
    case_list_free(&check->given);
    case_list_free(&check->known);
    case_list_free(&check->seeds);
    problem_close(check->problem);
    problem_parts_free(&check->parts);
    strings_free(&check->stored);
    strings_free(&check->notes);
    free(check->submissions);
    free(check->fails_on);
}

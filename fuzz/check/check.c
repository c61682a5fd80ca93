#include "check/check.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/terminal.h"
#include "languages/languages.h"
#include "problems/stored.h"
#include "subject/executor.h"

/* The solutions that can be built are built beside the problem's own programs. */
static bool open_problem(struct check *check, struct error *error) {
    struct problem_request request = check->plan.problem;
    g_autofree struct program_request *solutions = allocate(check->count * sizeof *solutions);
    for (size_t i = 0; i < check->count; i++) {
        struct submission *submission = &check->submissions[i];
        submission->check = check;
        if (check->plan.command)
            submission->request = request_command(check->plan.command);
        else if (!request_source(check->plan.sources.items[i], FOR_SOLVING, &submission->request,
                                 &submission->error) ||
                 (access(submission->request.source, R_OK) != 0 &&
                  !fail(&submission->error, "%s: %s", submission->request.source, strerror(errno))))
            continue;
        /* A built-in problem has features to be guided by. */
        submission->request.sanitizing = request.builtin ? SANITIZED : SANITIZED_WITH_COVERAGE;
        solutions[request.solution_count++] = submission->request;
    }
    if (request.solution_count == 0 && !check->plan.is_table)
        return fail(error, "%s", check->submissions->error.text);
    request.solutions = solutions;
    request.corpus = check->plan.corpus;
    request.seconds = check->plan.seconds;
    request.makes_inputs = request.gives_answers = request.judges = true;
    request.is_repeatable = check->plan.cases > 0;
    return (check->problem = problem_open(request, &check->given, &check->notes, error)) != NULL;
}

static void gather_known_cases(struct check *check) {
    const struct problem *problem = check->problem;

    AUTO_STRINGS skipped = {0};
    case_list_add_all(&check->known, problem, &check->given);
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

bool check_run(struct check *check, const struct check_plan *plan, struct error *error) {
    const size_t count = plan->command ? 1 : plan->sources.count;
    *check = (struct check){*plan, .submissions = allocate(count * sizeof *check->submissions),
                            count, allocate(count * count)};
    if (!open_problem(check, error))
        return false;
    gather_known_cases(check);
    for (struct submission *each = check->submissions; each < check->submissions + count; each++) {
        if (!*each->error.text && open_submission(each)) {
            tell("Checking %s with seed %" PRIu64, each->solution.program.name, plan->stream.seed);
            complete_old_findings(each);
            search_submission(each, check->known, true);
        } else if (!plan->is_table) {
            return fail(error, "%s", each->error.text);
        }
        if (trouble_of(each))
            tell("sharkfuzz: %s", trouble_of(each));
    }
    if (check->problem->add_notes)
        check->problem->add_notes(check->problem, &check->notes);
    for (size_t i = 0; i < count; i++)
        try_the_others_cases(check, i);
    for (size_t i = 0; i < count; i++)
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
    strings_free(&check->stored);
    strings_free(&check->notes);
    free(check->submissions);
    free(check->fails_on);
}

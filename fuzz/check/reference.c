/* A package's reference is one of its accepted submissions, and must first pass its tests. */
#include <glib.h>
#include <string.h>

#include "base/terminal.h"
#include "check/check.h"
#include "check/judging.h"

static const double PATIENT_SECONDS = 60;

static bool is_listed_as_accepted(const struct package *package, const char *path) {
    for (size_t i = 0; i < package->listing_count; i++)
        if (package->listings[i].grades == GRADE_ACCEPTED &&
            strcmp(package->listings[i].path, path) == 0)
            return true;
    return false;
}

const char *test_that_reference_fails(const struct check *check) {
    const struct problem_parts *parts = &check->parts;
    struct solution solution = {.is_reference = true};
    struct test_results results = {0};
    struct program_request request;
    struct error ignored; /* it comes up in the submission's own row */
    show_stage("Running the reference on the tests");
    if (parts->reference && is_listed_as_accepted(&parts->package, parts->reference) &&
        request_in_package(&parts->package, parts->reference, FOR_SOLVING, &request, &ignored) &&
        solution_open(&solution, check->problem, request,
                      (struct chosen_limits){.seconds = PATIENT_SECONDS}, &ignored))
        results = run_tests(&(struct test_plan){.subject = &solution.subject,
                                                .tests = check->given,
                                                .wanted = GRADE_REJECTED,
                                                .jobs = check->plan.problem.jobs});
    program_close(&solution.program);
    show_stage(NULL);
    return results.failed && (grade_of(&results.outcome) & (GRADE_WRONG | GRADE_CRASHED))
               ? case_path(check->problem, results.failed)
               : NULL;
}

const char *untried_reference(const struct package *package, const struct strings *tried) {
    for (const struct listing *each = package->listings;
         each < package->listings + package->listing_count; each++) {
        struct program_request request;
        struct error ignored;
        if (each->grades == GRADE_ACCEPTED && !strings_contain(tried, each->path) &&
            request_in_package(package, each->path, FOR_SOLVING, &request, &ignored) &&
            is_installed(request.language))
            return each->path;
    }
    return NULL;
}

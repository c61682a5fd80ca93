/* Finds the bounds that no test reaches, and a few inputs that do. */
#include <glib.h>

#include "audit/audit.h"
#include "base/process.h"
#include "base/terminal.h"

/* An input so many times as long as any test is worth having, whatever its values. */
enum { FAR_LARGER = 4, LARGE_BYTES = 500 };

static size_t text_bytes(const struct problem *problem, const struct test_case *input) {
    return (size_t)problem->domain.shrinker.size_of(input).major;
}

/* The subject of a campaign that wants each input with a new bound, or larger than any before. */
struct reach {
    struct subject subject;
    struct bounds bounds;
    size_t most_bytes;
};

static void judge(const struct subject *subject, const struct test_case *input, unsigned mode,
                  struct outcome *outcome) {
    struct reach *reach = (struct reach *)subject;
    const struct problem *problem = subject->problem;
    const size_t bytes = text_bytes(problem, input);
    (void)mode;
    outcome_reset(outcome);
    outcome->circumstances.is_rare =
        reach->bounds.reached < 2 * reach->bounds.count &&
        problem->domain.shaping.note_bounds(problem, input, &reach->bounds);
    outcome->circumstances.is_wanted = outcome->circumstances.is_rare || bytes > reach->most_bytes;
    reach->most_bytes = MAX(reach->most_bytes, bytes);
}

char *name_of_bound(const struct bounds *bounds, size_t index) {
    return *bounds->items[index].name ? g_strdup(bounds->items[index].name)
                                      : format_text("integer number %zu of the format", index + 1);
}

/* The later an input was met, the rarer what it reaches, and the more of the rest it tends to. */
static void keep_those_needed(struct audit *audit, const struct case_list *reaching) {
    const struct problem *problem = audit->check.problem;
    struct bounds bounds = audit->bounds;
    for (size_t i = reaching->count; i-- > 0;) {
        const struct bounds before = bounds;
        const size_t test =
            problem->domain.shaping.note_bounds(problem, reaching->items[i], &bounds)
                ? add_new_test(audit, reaching->items[i], "bound")
                : SIZE_MAX;
        for (size_t at = 0; test != SIZE_MAX && !bounds.are_guessed && at < 2 * bounds.count;
             at++) {
            g_autofree char *name = name_of_bound(&bounds, at / 2);
            if (bounds.items[at / 2].is_reached[at % 2] &&
                (at / 2 >= before.count || !before.items[at / 2].is_reached[at % 2]))
                strings_format(&audit->tests[test].bounds, "%s at its %s bound", name,
                               at % 2 ? "high" : "low");
        }
    }
}

void audit_bounds(struct audit *audit, double deadline) {
    const struct check *check = &audit->check;
    const struct problem *problem = check->problem;
    struct case_list reaching = {0};
    if (!problem->domain.shaping.note_bounds)
        return;
    show_stage("Looking for bounds that no test reaches");
    for (size_t i = 0; i < check->given.count && !was_interrupted(); i++)
        audit->is_of_use[i] |=
            problem->domain.shaping.note_bounds(problem, check->given.items[i], &audit->bounds);
    g_autofree struct test_case *largest = NULL;
    struct reach reach = {
        .subject = {.problem = problem, .name = "bounds", .judge = judge, .is_isolated = true},
        .bounds = audit->bounds,
        .most_bytes = FAR_LARGER * text_bytes(problem, check->given.items[check->given.count - 1]) +
                      LARGE_BYTES};
    struct campaign_plan plan = {.subject = &reach.subject,
                                 .stream = check->plan.stream,
                                 .cases = check->plan.cases,
                                 .jobs = 1};
    plan.stream.ancestors = check->given;
    struct campaign *campaign = campaign_start(&plan);
    for (struct trial met; campaign_run(campaign, deadline, &met) == CAMPAIGN_FAILURE;
         free(met.input)) {
        if (met.outcome.circumstances.is_rare)
            case_list_add(&reaching, problem, met.input);
        if (text_bytes(problem, met.input) > reach.most_bytes) {
            free(largest);
            reach.most_bytes = text_bytes(problem, largest = case_clone(problem, met.input));
        }
    }
    campaign_finish(campaign);
    if (largest)
        add_new_test(audit, largest, "large");
    keep_those_needed(audit, &reaching);
    case_list_free(&reaching);
    show_stage(NULL);
}

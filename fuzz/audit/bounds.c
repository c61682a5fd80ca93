/* Finds the bounds that no test reaches, and a few inputs that do. */
#include <glib.h>

#include "audit/audit.h"
#include "base/process.h"
#include "base/terminal.h"
#include "search/campaign/sampler.h"

/* An input so many times as long as any test is worth having, whatever its values. */
enum { FAR_LARGER = 4, LARGE_BYTES = 500 };

static size_t bytes_of(const struct problem *problem, const struct test_case *input) {
    AUTO_BUFFER text = case_text(problem, input);
    return text.length;
}

/* The later an input was met, the rarer what it reaches, and the more of the rest it tends to. */
static void keep_those_needed(struct audit *audit, const struct case_list *reaching) {
    const struct problem *problem = audit->check.problem;
    struct bounds bounds = audit->bounds;
    for (size_t i = reaching->count; i-- > 0;)
        if (problem->domain.shaping.note_bounds(problem, reaching->items[i], &bounds))
            add_new_test(audit, reaching->items[i], "bound");
}

void audit_bounds(struct audit *audit, double deadline) {
    const struct check *check = &audit->check;
    const struct problem *problem = check->problem;
    struct stream_plan stream = check->plan.stream;
    struct case_list reaching = {0};
    struct sampler sampler;
    if (!problem->domain.shaping.note_bounds)
        return;
    show_stage("Looking for bounds that no test reaches");
    for (size_t i = 0; i < check->given.count && !was_interrupted(); i++)
        audit->is_of_use[i] |=
            problem->domain.shaping.note_bounds(problem, check->given.items[i], &audit->bounds);
    struct bounds bounds = audit->bounds;
    g_autofree struct test_case *largest = NULL;
    size_t most_bytes =
        FAR_LARGER * bytes_of(problem, check->given.items[check->given.count - 1]) + LARGE_BYTES;
    stream.ancestors = check->given;
    sampler_open(&sampler, problem, stream);
    while (seconds_now() < deadline && !was_interrupted()) {
        const struct test_case *input = sampler_next(&sampler);
        if (input && bounds.reached < 2 * bounds.count &&
            problem->domain.shaping.note_bounds(problem, input, &bounds))
            case_list_add(&reaching, problem, input);
        if (input && bytes_of(problem, input) > most_bytes) {
            free(largest);
            most_bytes = bytes_of(problem, largest = case_clone(problem, input));
        }
    }
    sampler_close(&sampler);
    if (largest)
        add_new_test(audit, largest, "large");
    keep_those_needed(audit, &reaching);
    case_list_free(&reaching);
    show_stage(NULL);
}

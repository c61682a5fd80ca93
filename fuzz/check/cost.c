#include "check/cost.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "run/meter.h"

enum { MAX_HALVINGS = 12 };
static const double SECONDS_A_RUN = 0.7;

/* The smallest go first, so that only one run is cut off. */
static void measure_growth(const struct subject *subject, const struct test_case *input,
                           struct limits limits, struct cost *cost) {
    const struct problem *problem = subject->problem;
    g_autofree struct test_case *smaller = case_new(problem);
    struct buffer texts[MAX_HALVINGS];
    int64_t sizes[MAX_HALVINGS];
    int count = 0;
    case_copy(problem, smaller, input);
    while (count < MAX_HALVINGS && problem->domain.shaping.halve &&
           (sizes[count] = problem->domain.shaping.halve(problem, smaller)))
        texts[count++] = case_text(problem, smaller);
    for (int i = count; i-- > 0;) {
        const struct measurement run = program_measure(subject->program, &texts[i], limits);
        if (!run.has_ended)
            break;
        if (cost->point_count == MAX_COST_POINTS)
            memmove(cost->points, cost->points + 1,
                    (size_t)--cost->point_count * sizeof *cost->points);
        cost->points[cost->point_count++] = (struct cost_point){.size = sizes[i], .work = run.work};
        cost->is_counted = run.counts != NULL;
    }
    while (count > 0)
        buffer_free(&texts[--count]);
    const struct cost_point *first = cost->points;
    const struct cost_point *last = &cost->points[max_int(cost->point_count - 1, 0)];
    if (first->work > 0 && first->work < last->work && first->size < last->size)
        cost->power = log(last->work / first->work) / log((double)last->size / (double)first->size);
    else
        cost->point_count = 0;
}

struct cost measure_cost(const struct subject *subject, const struct test_case *input,
                         double deadline) {
    const struct limits limits = {.cpu_seconds = SECONDS_A_RUN,
                                  .memory_bytes = subject->memory_bytes,
                                  .deadline = deadline,
                                  .lacks_grace = true};
    AUTO_BUFFER text = case_text(subject->problem, input);
    struct cost cost = {0};
    give_account(buffer_text(&text), cost.account, sizeof cost.account);
    cost.hottest_line = program_hottest_line(subject->program, &text, limits, &cost.hottest_share);
    if (cost.hottest_line) {
        g_auto(GStrv) lines = g_strsplit_set(subject->program->text, "\n", 0);
        if ((guint)cost.hottest_line <= g_strv_length(lines))
            SET_TEXT(cost.hottest_text, "%s", g_strstrip(lines[cost.hottest_line - 1]));
        else
            cost.hottest_line = 0;
    }
    measure_growth(subject, input, limits, &cost);
    return cost;
}

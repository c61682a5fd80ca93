#include <stdio.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "report/trace.h"

static bool check_range(const struct trace *trace, struct error *error) {
    struct film right = film_shoot(trace, NO_MISTAKE, 0, -1);
    struct film wrong = film_shoot(trace, trace->mistake, 0, -1);
    const int last = max_int(right.shots[right.count - 1].step, wrong.shots[wrong.count - 1].step);
    film_free(&right);
    film_free(&wrong);
    return trace->first_step <= last ||
           fail(error, "--steps starts at %d, but the run ends with %s %d", trace->first_step,
                trace->problem->step_name, last);
}

static bool write_page(const struct trace *trace, const char *path, struct error *error) {
    char *html = trace_html(trace);
    const bool is_written = write_file(path, html, WRITE_QUICKLY, error);
    free(html);
    if (is_written)
        tell("Wrote %s", path);
    return is_written;
}

static int run(const struct options *options) {
    struct test_case input;
    struct trace trace = {.input = &input,
                          .mistake = options->mistake,
                          .has_range = options->given & WITH(STEPS),
                          .first_step = options->first_step,
                          .last_step = options->last_step};
    struct error error;
    if (!read_input(options, options->operand_count ? options->operands[0] : "-", &trace.problem,
                    &input, &error) ||
        (trace.has_range && !check_range(&trace, &error)) ||
        (options->html && !write_page(&trace, options->html, &error)))
        return give_up(options, &error);
    if (wants_json(options))
        print_trace_json(&trace);
    else if (options->given & WITH(PLAIN))
        print_trace_plain(&trace);
    else if (!options->html)
        draw_trace(&trace);
    return EXIT_CLEAN;
}

const struct command trace_command = {
    .name = "trace",
    .operands = "[PROBLEM] FILE",
    .summary = "Show a simulation step by step.",
    .details = "It draws the board after each phase. With --mistake it draws right and wrong side "
               "by side, at the first difference "
               "or over --steps. In --plain and --json, a wizard-shark cell has: shark (0 or 1), "
               "rounds of smell left, and the "
               "fish facing 1 to 8. An adult-shark cell has: shark, facing, the smell's owner, and "
               "its seconds left.",
    .options = WITH(MISTAKE) | WITH(STEPS) | WITH(PLAIN) | WITH(HTML),
    .problem = PROBLEM_OPTIONAL,
    .most_operands = 1,
    .run = run,
};

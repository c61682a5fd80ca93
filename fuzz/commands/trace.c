#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "commands/cli.h"
#include "games/trace/trace.h"

static bool check_range(const struct trace *trace, struct error *error) {
    int last = 0;
    for (int side = 0; side <= has_comparison(trace); side++) {
        struct recording recording =
            record_track(trace, side ? &trace->wrong : &trace->right, 0, -1);
        last = max_int(last, recording.count ? recording.frames[recording.count - 1].step : 0);
        recording_free(&recording);
    }
    return trace->first_step <= last ||
           fail(error, "--steps starts at %d, but the run ends with %s %d", trace->first_step,
                game_of(trace->problem)->stepper->step_name, last);
}

static bool choose_tracks(const struct options *options, struct trace *trace, struct error *error) {
    if (!game_of(trace->problem)->model)
        return fail(error, "%s has no steps to show", trace->problem->name);
    if (!!options->kernel + !!options->against + !!options->mistakes.ids > 1)
        return fail(error, "give only one of --mistake, --kernel and --against");
    if (options->kernel)
        return trace_kernel(trace, options->kernel, error);
    if (options->against)
        return trace_prints(trace, options->against, error);
    trace_model(trace, options->mistakes);
    return true;
}

static bool write_page(const struct trace *trace, const char *path, struct error *error) {
    g_autofree char *html = trace_html(trace);
    const bool is_written =
        write_report(path, &(struct buffer){.data = html, .length = strlen(html)}, error);
    if (is_written)
        tell("Wrote %s", path);
    return is_written;
}

static void show(const struct options *options, const struct trace *trace) {
    if (wants_json(options))
        print_trace_json(trace);
    else if (options->given & WITH(PLAIN))
        print_trace_plain(trace);
    else if (!options->html)
        draw_trace(trace);
}

static bool tracks_differ(const struct trace *trace) {
    return find_first_difference(trace).exists ||
           (*trace->wrong.result && strcmp(trace->wrong.result, trace->right.result) != 0);
}

static void run(const struct options *options, struct ledger *ledger) {
    struct trace trace = {.problem = options->problem,
                          .has_range = options->given & WITH(STEPS),
                          .first_step = options->first_step,
                          .last_step = options->last_step};
    struct error error;
    g_autofree struct test_case *input = read_input(
        options, options->operand_count ? options->operands[0] : "-", &trace.problem, &error);
    trace.input = input;
    const bool is_ready = input && choose_tracks(options, &trace, &error) &&
                          (!trace.has_range || check_range(&trace, &error)) &&
                          (!options->html || write_page(&trace, options->html, &error));
    if (is_ready)
        show(options, &trace);
    if (is_ready && options->against && tracks_differ(&trace))
        entry_fail(ledger_owe(ledger, trace.problem->name, options->against), "its states differ");
    end_task(options, ledger, is_ready, &error);
    trace_free(&trace);
}

const struct command trace_command = {
    .name = "trace",
    .operands = "[PROBLEM] FILE",
    .summary = "Show a simulation step by step.",
    .details = "It draws the board after each phase. With --mistake, --kernel or --against it "
               "draws right and wrong side "
               "by side, at the first difference "
               "or over --steps. In --plain and --json, a wizard-shark cell has: shark (0 or 1), "
               "rounds of smell left, and the "
               "fish facing 1 to 8. An adult-shark cell has: shark, facing, the smell's owner, and "
               "its seconds left.",
    .options =
        WITH(MISTAKE) | WITH(STEPS) | WITH(PLAIN) | WITH(HTML) | WITH(KERNEL) | WITH(AGAINST),
    .problem = PROBLEM_OPTIONAL,
    .max_operands = 1,
    .run = run,
};

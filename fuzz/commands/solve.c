#include <glib.h>
#include <limits.h>
#include <stdio.h>

#include "commands/cli.h"

static bool answer_of(const struct options *options, const struct problem *problem,
                      const struct test_case *input, struct buffer *answer, struct error *error) {
    if (!game_of(problem)->stepper || (options->uses_reference && !options->mistakes.ids)) {
        const enum reply reply = case_answer(problem, input, EFFORT_FINAL, answer, error);
        return reply == REPLY_YES ||
               (reply == REPLY_NO && fail(error, "the reference gave no answer in time"));
    }
    const struct solver_subject solvers = solver_subject(problem, options->mistakes);
    const struct solver *solver = &solvers.solvers[solvers.count - 1];
    const long value = solver->answer(solver, input);
    buffer_format(answer, "%ld\n", options->mistakes.ids ? value : restated(problem, value));
    return true;
}

static void solve_file(const struct options *options, const struct problem *problem,
                       const char *path, json_t *answers, struct ledger *ledger) {
    struct error error;
    AUTO_BUFFER answer = {0};
    g_autofree struct test_case *input = read_input(options, path, &problem, &error);
    const bool is_solved = input && answer_of(options, problem, input, &answer, &error);
    ledger_record(ledger, "solve", display_path(path), is_solved ? NULL : error.text);
    if (is_solved) {
        while (answer.length > 0 && answer.data[answer.length - 1] == '\n')
            answer.data[--answer.length] = '\0';
        if (wants_json(options))
            json_array_append_new(
                answers, json_pack("{so so so}", "problem", json_text(problem->name), "path",
                                   json_text(path), "answer", json_text(answer.data)));
        else
            puts(answer.data);
    }
}

static void run(const struct options *options, struct ledger *ledger) {
    AUTO_STRINGS paths = {0};
    struct problem_request request = problem_request_of(options);
    const struct problem *problem = options->problem;
    const bool is_own = options->parts.folder || options->parts.reference;
    struct error error;
    request.gives_answers = request.waits_long = true;
    if ((!is_own && has_validator(&options->parts) &&
         !fail(&error, "there is nothing to answer with: give --reference too")) ||
        !list_inputs(options, &paths, &error) ||
        (is_own && !(problem = problem_open(request, NULL, &ledger->notes, &error)))) {
        give_up(options, ledger, &error);
        return;
    }

    json_t *answers = json_array();
    for (size_t i = 0; i < paths.count; i++)
        solve_file(options, problem, paths.items[i], answers, ledger);
    publish(
        options, ledger,
        json_pack("{sI so}", "cases", (json_int_t)json_array_size(answers), "answers", answers));
    problem_close(problem);
}

const struct command solve_command = {
    .name = "solve",
    .operands = "[PROBLEM] [FILE...]",
    .summary = "Validate inputs, and print one answer a file.",
    .details = "With no FILE, or -, it reads standard input. PROBLEM may be a folder; without it, "
               "each file's numbers decide. "
               "With --mistake it answers as a program with that mistake would.",
    .options = WITH(IMPL) | WITH(MISTAKE) | WITH(REFERENCE) | WITH(FORMAT) | WITH(VALIDATOR),
    .problem = PROBLEM_OPTIONAL,
    .max_operands = INT_MAX,
    .run = run,
};

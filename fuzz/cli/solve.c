#include <limits.h>
#include <stdio.h>

#include "cli/cli.h"

static long answer_of(const struct options *options, const struct problem *problem,
                      const struct test_case *input) {
    if (options->mistake.id >= 0)
        return problem->planted->answer(options->mistake, input);
    return options->uses_reference ? reference_answer(problem, input) : problem->solve(input);
}

static int run(const struct options *options) {
    struct strings paths = {0};
    struct error error;
    if (!list_inputs(options, &paths, &error)) {
        strings_free(&paths);
        return give_up(options, &error);
    }
    json_t *answers = json_array();
    json_t *errors = json_array();
    for (size_t i = 0; i < paths.count; i++) {
        const struct problem *problem = NULL;
        struct test_case input;
        if (!read_input(options, paths.items[i], &problem, &input, &error)) {
            tell("sharkfuzz: %s", error.text);
            json_array_append_new(errors, json_text(error.text));
        } else if (wants_json(options)) {
            json_array_append_new(
                answers,
                json_pack("{ss so so}", "problem", problem->name, "path", json_text(paths.items[i]),
                          "answer", json_sprintf("%ld", answer_of(options, problem, &input))));
        } else {
            printf("%ld\n", answer_of(options, problem, &input));
        }
    }
    if (wants_json(options))
        print_json(json_pack("{sI sO sO}", "cases", (json_int_t)json_array_size(answers), "answers",
                             answers, "errors", errors));
    const int status = json_array_size(errors) ? EXIT_TROUBLE : EXIT_CLEAN;
    json_decref(answers);
    json_decref(errors);
    strings_free(&paths);
    return status;
}

const struct command solve_command = {
    .name = "solve",
    .operands = "[PROBLEM] [FILE...]",
    .summary = "Validate inputs, and print one answer a file.",
    .details =
        "With no FILE, or -, it reads standard input. Without PROBLEM, each file's numbers decide. "
        "With --mistake it answers as a program with that mistake would.",
    .options = WITH(IMPL) | WITH(MISTAKE),
    .problem = PROBLEM_OPTIONAL,
    .most_operands = INT_MAX,
    .run = run,
};

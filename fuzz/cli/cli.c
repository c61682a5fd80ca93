#include "cli/cli.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "problems/stored.h"
#include "problems/target/target.h"

int give_up(const struct options *options, const struct error *error) {
    tell("sharkfuzz: %s", error->text);
    if (wants_json(options))
        print_json(json_pack("{so}", "error", json_text(error->text)));
    return EXIT_TROUBLE;
}

bool list_inputs(const struct options *options, struct strings *paths, struct error *error) {
    if (options->operand_count == 0)
        strings_add(paths, "-");
    for (int i = 0; i < options->operand_count; i++)
        if (!add_input_paths(options->operands[i], paths, error))
            return false;
    return true;
}

bool is_operand(const struct options *options, const char *path) {
    for (int i = 0; i < options->operand_count; i++)
        if (strcmp(options->operands[i], path) == 0)
            return true;
    return false;
}

struct test_case *read_input(const struct options *options, const char *path,
                             const struct problem **problem, struct error *error) {
    return read_case_file(path, is_operand(options, path), problem, error);
}

const struct problem *target_for(const struct options *options, const char *path) {
    g_autofree char *owner = owner_of_finding(path);
    const struct problem *only = NULL;
    size_t count = 0;
    for (size_t i = 0; target_at(i); i++)
        if (is_chosen_target(options, target_at(i)->name) && count++ == 0)
            only = target_at(i);
    return is_in_corpus(path) ? target_named(owner) : count == 1 ? only : NULL;
}

const char *solver_corpus(const struct options *options) {
    if (options->corpus)
        return options->corpus;
    const bool is_checkout =
        is_folder("corpus/wizard-shark/seeds") || is_folder("corpus/adult-shark/seeds");
    return is_checkout && !options->mistakes.ids && options->target_sources.count == 0
               ? "corpus"
               : FINDINGS_FOLDER;
}

/* A command on the finding's file, or on its text if it has none. */
static char *command_for(const struct options *options, const struct finding *finding,
                         bool traces) {
    const struct problem *problem = finding->problem;
    const char *solver = finding->trial.outcome.fault.solver;
    const bool is_detected = problem == core_problems[0] || problem == core_problems[1];
    struct buffer line = {0};
    if (!finding->path) {
        struct buffer text = case_text(problem, finding->trial.input);
        for (char *newline = text.data; (newline = strchr(newline, '\n'));)
            *newline = newline[1] ? ' ' : '\0';
        add_shell_word(&line, "echo");
        add_shell_word(&line, text.data);
        buffer_add_text(&line, " |");
        buffer_free(&text);
    }
    add_shell_word(&line, options->self);
    add_shell_word(&line, traces ? "trace" : "replay");
    if (!traces && options->given & WITH(COMMAND)) {
        add_shell_word(&line, "--command");
        add_shell_word(&line, finding->subject);
    }
    if (!is_detected && (traces || !finding->path))
        add_shell_word(&line, problem->name);
    if (finding->diagnosis.mistakes.ids) {
        char *names = mistake_names(problem, finding->diagnosis.mistakes);
        buffer_format(&line, " --mistake %s", names);
        free(names);
    } else if (traces && *solver) {
        buffer_format(&line, " --kernel %s", strcmp(solver, "reference") == 0 ? "core" : solver);
    }
    if (finding->path && *finding->path == '-')
        add_shell_word(&line, "--");
    add_shell_word(&line, finding->path ? finding->path : "-");
    return line.data;
}

static char *target_command(const struct options *options, const struct finding *finding) {
    struct buffer line = {0};
    AUTO_BUFFER text = case_text(finding->problem, finding->trial.input);
    if (!finding->path) {
        buffer_add_text(&line, "printf %s");
        add_shell_word(&line, text.data);
        buffer_add_text(&line, " |");
    }
    add_shell_word(&line, options->self);
    add_shell_word(&line, "replay");
    for (size_t i = 0; i < options->target_sources.count; i++)
        add_shell_word(&line, options->target_sources.items[i]);
    if (!finding->path || !is_in_corpus(finding->path))
        buffer_format(&line, " --target %s", finding->problem->name);
    add_shell_word(&line, finding->path ? finding->path : "-");
    buffer_add_text(&line, *options->target_flags ? " --" : "");
    for (char **flag = options->target_flags; *flag; flag++)
        add_shell_word(&line, *flag);
    return line.data;
}

void add_commands(const struct options *options, struct finding *finding) {
    if (options->target_sources.count > 0)
        finding->reproduce = target_command(options, finding);
    if (!finding->reproduce)
        finding->reproduce = command_for(options, finding, false);
    if (finding->problem->model)
        finding->trace = command_for(options, finding, true);
}

void present_finding(const struct options *options, struct finding *finding) {
    add_commands(options, finding);
    if (finding->save_error)
        tell("sharkfuzz: %s", finding->save_error);
    if (!wants_json(options))
        print_finding(finding);
}

void junit_add_findings(struct junit *suite, struct junit_test test, const struct finding *findings,
                        size_t count) {
    if (count == 0)
        junit_add(suite, test);
    for (size_t i = 0; i < count; i++) {
        char *name =
            format_text("%s: %s", test.name, verdict_name(findings[i].trial.outcome.verdict));
        junit_add(suite,
                  (struct junit_test){test.group, name, i ? 0 : test.seconds, &findings[i], NULL});
        free(name);
    }
}

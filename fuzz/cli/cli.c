#include "cli/cli.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/escape.h"
#include "engine/examiner.h"
#include "engine/minimize.h"

enum { PATIENCE = 20000, PATIENCE_OF_FATAL = 3000 /* each of those failures costs a process */ };

int give_up(const struct options *options, const struct error *error) {
    tell("sharkfuzz: %s", error->text);
    if (wants_json(options))
        print_json(json_pack("{so}", "error", json_text(error->text)));
    return EXIT_TROUBLE;
}

bool list_inputs(const struct options *options, struct strings *paths, struct error *error) {
    if (options->operand_count == 0)
        strings_add(paths, "-");
    for (int i = 0; i < options->operand_count; i++) {
        const char *path = options->operands[i];
        const size_t before = paths->count;
        if (!is_folder(path))
            strings_add(paths, path);
        else if (!find_files(path, ".in", paths, error))
            return false;
        if (paths->count == before)
            return fail(error, "%s: the folder holds no cases (files named *.in)", path);
    }
    return true;
}

bool read_input(const struct options *options, const char *path, const struct problem **problem,
                struct test_case *input, struct error *error) {
    if (strcmp(path, "-") == 0 && isatty(STDIN_FILENO))
        tell("Paste an input, then press Ctrl-D.");
    *problem = options->problem;
    return case_read(problem, path, input, error);
}

struct solver_subject chosen_solvers(const struct options *options, const struct problem *problem) {
    return solver_subject(problem, options->problem == problem ? options->mistake : NO_MISTAKE);
}

struct finding *add_solver_finding(struct findings *findings, const struct solver_subject *solvers,
                                   const struct trial *failure) {
    struct finding *finding = findings_add(findings, &solvers->subject, failure);
    finding->mistake = solvers->mistake;
    finding->mistakes = solvers->mistake.id < 0 ? 0 : 1ULL << solvers->mistake.id;
    return finding;
}

void shrink_solver_failure(const struct solver_subject *solvers, double seconds,
                           struct trial *failure) {
    const enum verdict verdict = failure->outcome.verdict;
    const bool hangs = verdict == VERDICT_TIMEOUT;
    struct trial small = *failure;
    minimize(&(struct minimize_plan){.subject = &solvers->subject,
                                     .mode = hangs ? MODE_HURRY : 0,
                                     .seconds = seconds,
                                     .patience = hangs || verdict == VERDICT_CRASH
                                                     ? PATIENCE_OF_FATAL
                                                     : PATIENCE},
             &small);
    /* In a hurry, a slow call can pass for a hang. */
    if (!hangs || !examine_once(&solvers->subject, &small.input, 0, &small.outcome) ||
        same_failure(&small.outcome, &failure->outcome))
        *failure = small;
}

const char *solver_corpus(const struct options *options, const struct problem *problem) {
    if (options->corpus)
        return options->corpus;
    char *seeds = format_text("corpus/%s/seeds", problem->name);
    const bool is_checkout = is_folder(seeds);
    free(seeds);
    return is_checkout && options->mistake.id < 0 ? "corpus" : FINDINGS_FOLDER;
}

/* A command on the finding's file, or on its text if it has none. */
static char *command_for(const struct options *options, const struct finding *finding,
                         const char *command) {
    struct buffer line = {0};
    if (!finding->path) {
        char *text = case_text(finding->problem, &finding->trial.input);
        for (char *newline = text; (newline = strchr(newline, '\n'));)
            *newline = newline[1] ? ' ' : '\0';
        buffer_format(&line, "echo %s |", text);
        free(text);
    }
    add_shell_word(&line, options->self);
    add_shell_word(&line, command);
    if (finding->mistakes)
        buffer_format(&line, " --mistake %s", finding->problem->mistakes[finding->mistake.id].name);
    if (finding->mistake.form > 0)
        buffer_format(&line, ":%d", finding->mistake.form + 1);
    if (finding->path && *finding->path == '-')
        add_shell_word(&line, "--");
    add_shell_word(&line, finding->path ? finding->path : "-");
    return line.data;
}

void add_commands(const struct options *options, struct finding *finding) {
    if (!finding->reproduce)
        finding->reproduce = command_for(options, finding, "replay");
    finding->trace = command_for(options, finding, "trace");
}

void present_finding(const struct options *options, struct finding *finding) {
    add_commands(options, finding);
    if (finding->save_error)
        tell("sharkfuzz: %s", finding->save_error);
    if (!wants_json(options))
        print_finding(finding);
}

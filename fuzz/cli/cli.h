/* The commands, and what they share. */
#ifndef SHARKFUZZ_CLI_H
#define SHARKFUZZ_CLI_H

#include "cli/options.h"
#include "engine/compare.h"
#include "report/findings.h"
#include "report/terminal.h"

extern const struct command fuzz_command, replay_command, minimize_command, check_command,
    solve_command, gen_command, trace_command, mistakes_command, bench_command;

/* Where findings go unless --corpus, or the project's own corpus, takes them. */
#define FINDINGS_FOLDER "sharkfuzz-findings"

static inline bool wants_json(const struct options *options) {
    return options->given & WITH(JSON);
}

/* Prints the error, also as the JSON object if one is wanted, and returns EXIT_TROUBLE. */
int give_up(const struct options *options, const struct error *error);

/* The operands, with each folder replaced by the .in files under it; "-" if there are none. */
bool list_inputs(const struct options *options, struct strings *paths, struct error *error);

/* Reads one case of the chosen problem, or of whichever its numbers fit. */
bool read_input(const struct options *options, const char *path, const struct problem **problem,
                struct test_case *input, struct error *error);

/* The core, or the planted mistake if it belongs to this problem. */
struct solver_subject chosen_solvers(const struct options *options, const struct problem *problem);

/* Adds a failure of those solvers, with its mistake if it was planted. */
struct finding *add_solver_finding(struct findings *findings, const struct solver_subject *solvers,
                                   const struct trial *failure);

/* Shrinks a solver's failure. */
void shrink_solver_failure(const struct solver_subject *solvers, double seconds,
                           struct trial *failure);

/* --corpus; or ./corpus for a fault of the real core in a checkout; or FINDINGS_FOLDER. */
const char *solver_corpus(const struct options *options, const struct problem *problem);

/* Fills in the commands that the finding lacks. */
void add_commands(const struct options *options, struct finding *finding);

/* Does that, and prints the finding unless JSON is wanted. */
void present_finding(const struct options *options, struct finding *finding);

#endif

/* The commands, and what they share. */
#ifndef SHARKFUZZ_CLI_CLI_H
#define SHARKFUZZ_CLI_CLI_H

#include "base/files.h"
#include "base/terminal.h"
#include "cli/options.h"
#include "problems/builtin.h"
#include "report/findings.h"
#include "report/junit.h"
#include "subject/solvers.h"

extern const struct command fuzz_command, replay_command, minimize_command, check_command,
    solve_command, gen_command, trace_command, mistakes_command, bench_command, merge_command,
    init_command, audit_command;

/* Where findings go unless --corpus, or the project's own corpus, takes them. */
#define FINDINGS_FOLDER "sharkfuzz-findings"

static inline bool wants_json(const struct options *options) {
    return options->given & WITH(JSON);
}

/* Prints the error, also as the JSON object if one is wanted, and returns EXIT_TROUBLE. */
int give_up(const struct options *options, const struct error *error);

/* Each operand, or the .in files under it; "-" if there are none. */
bool list_inputs(const struct options *options, struct strings *paths, struct error *error);

bool is_operand(const struct options *options, const char *path);

/* As read_case_file. */
struct test_case *read_input(const struct options *options, const char *path,
                             const struct problem **problem, struct error *error);

/* For the problem that the operands and the options describe. */
static inline struct problem_request problem_request_of(const struct options *options) {
    return (struct problem_request){options->problem, options->parts, .jobs = options->jobs};
}

static inline struct planted planted_by(const struct options *options) {
    return (struct planted){options->problem, options->mistakes};
}

/* The C target that a file is for: by its place in a corpus, or the only one chosen; or NULL. */
const struct problem *target_for(const struct options *options, const char *path);

/* --corpus; or ./corpus for the real core in a checkout; or FINDINGS_FOLDER. */
const char *solver_corpus(const struct options *options);

/* Fills in the commands that the finding lacks. */
void add_commands(const struct options *options, struct finding *finding);

/* Does that, and prints the finding unless JSON is wanted. */
void present_finding(const struct options *options, struct finding *finding);

/* One test for each finding; or with none, one that passed or could not be run. */
void junit_add_findings(struct junit *suite, struct junit_test test, const struct finding *findings,
                        size_t count);

#endif

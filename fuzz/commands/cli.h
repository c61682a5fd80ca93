/* The commands, and what they share. */
#ifndef SHARKFUZZ_COMMANDS_CLI_H
#define SHARKFUZZ_COMMANDS_CLI_H

#include "base/files.h"
#include "base/terminal.h"
#include "commands/options.h"
#include "games/builtin.h"
#include "games/solvers.h"
#include "gate/gate.h"
#include "report/findings.h"
#include "report/ledger.h"

extern const struct command fuzz_command, replay_command, minimize_command, check_command,
    solve_command, gen_command, trace_command, mistakes_command, bench_command, merge_command,
    init_command, audit_command, diff_command;

/* Where findings go unless --corpus, or the project's own corpus, takes them. */
#define FINDINGS_FOLDER "sharkfuzz-findings"

static inline bool wants_json(const struct options *options) {
    return options->given & WITH(JSON);
}

/* A command ends with one of these three. The first gives each view of the ledger that was asked
 * for, while the problems of its findings are still open. It takes over the command's own keys. */
void publish(const struct options *options, struct ledger *ledger, json_t *own_keys);

/* The error stands for all that has not run. */
void give_up(const struct options *options, struct ledger *ledger, const struct error *error);

/* For a command that judges no code. */
void end_task(const struct options *options, struct ledger *ledger, bool is_done,
              const struct error *error);

json_int_t count_cases(const struct ledger *ledger);

/* For a command's last line. */
static inline const char *style_of(const struct ledger *ledger) {
    return style(has_passed(ledger) ? STYLE_GOOD : STYLE_BAD);
}

/* Each operand, or the .in files under it; "-" if there are none. */
bool list_inputs(const struct options *options, struct strings *paths, struct error *error);

bool is_operand(const struct options *options, const char *path);

/* As read_case_file. */
struct test_case *read_input(const struct options *options, const char *path,
                             const struct problem **problem, struct error *error);

/* For the problem that the operands and the options describe. */
static inline struct problem_request problem_request_of(const struct options *options) {
    return (struct problem_request){
        .builtin = options->problem, .parts = options->parts, .jobs = options->jobs};
}

static inline struct planted planted_by(const struct options *options) {
    return (struct planted){.problem = options->problem, .mistakes = options->mistakes};
}

/* --corpus; or ./corpus for the real core in a checkout; or FINDINGS_FOLDER. */
const char *solver_corpus(const struct options *options);

/* findings.c: fills in the commands that the finding lacks. */
void add_commands(const struct options *options, struct finding *finding);

/* Does that, and prints the finding unless JSON is wanted. */
void present_finding(const struct options *options, struct finding *finding);

/* invocations.c. The second judges the findings that have one, and leaves the other paths. */
json_t *invocation_of(const struct options *options, const char *root);
void replay_by_invocations(const struct options *options, struct gate *gate, struct strings *paths);

/* One that presents its failures. Close its replayer after use. */
struct gate gate_for(const struct options *options, struct ledger *ledger);

#endif

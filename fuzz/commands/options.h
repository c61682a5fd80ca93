/* The options of all commands, in one table, and the parsed command line. */
#ifndef SHARKFUZZ_COMMANDS_OPTIONS_H
#define SHARKFUZZ_COMMANDS_OPTIONS_H

#include "games/game.h"
#include "import/open.h"
#include "judge/targets.h"
#include "run/languages/native/hosts.h"
#include "search/campaign/engine.h"

enum option_id {
    OPTION_REFERENCE,
    OPTION_FORMAT,
    OPTION_VALIDATOR,
    OPTION_GENERATOR,
    OPTION_INPUT,
    OPTION_CHECKER,
    OPTION_TOLERANCE,
    OPTION_COMPARE,
    OPTION_IGNORE_CASE,
    OPTION_INPUT_FILE,
    OPTION_OUTPUT_FILE,
    OPTION_DATABASE,
    OPTION_FROM,
    OPTION_DICT,
    OPTION_TARGET,
    OPTION_UNCOVERED,
    OPTION_FUNCTION,
    OPTION_EXCEPT,
    OPTION_EMIT,
    OPTION_BISECT,
    OPTION_ENGINE,
    OPTION_TIME,
    OPTION_CASES,
    OPTION_COUNT,
    OPTION_SEED,
    OPTION_JOBS,
    OPTION_STOP_ON_FINDING,
    OPTION_SHARD,
    OPTION_SMALL,
    OPTION_CORPUS,
    OPTION_MISTAKE,
    OPTION_IMPL,
    OPTION_KERNEL,
    OPTION_TIME_LIMIT,
    OPTION_MEMORY_LIMIT,
    OPTION_EXPLAIN_TIME,
    OPTION_PATCH,
    OPTION_IN_PROCESS,
    OPTION_COMMAND,
    OPTION_UPDATE,
    OPTION_ONE_PER_FAULT,
    OPTION_AGAINST,
    OPTION_OUT,
    OPTION_REPORTS,
    OPTION_IDLE,
    OPTION_STEPS,
    OPTION_PLAIN,
    OPTION_HTML,
    OPTION_JUNIT,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_TOTAL
};

#define WITH(name) ((uint64_t)1 << OPTION_##name)

/* Those of every command that takes the sources of C targets. */
#define WITH_TARGETS (WITH(DATABASE) | WITH(FROM) | WITH(TIME_LIMIT) | WITH(MEMORY_LIMIT))

struct options {
    const char *self; /* how to spell this program in a command */
    const char *command_name;
    char **whole_line;             /* before it was parsed */
    bool may_report;               /* the paths of its reports have been checked */
    uint64_t given;                /* of WITH bits */
    const struct problem *problem; /* named, or implied by --mistake; may be NULL */
    bool is_problem_named;
    struct problem_parts parts; /* only its lists are its own */
    char **operands;            /* after PROBLEM */
    int operand_count;
    char **command; /* from --command, or after -- for a command that takes one; or NULL */

    struct strings target_sources;
    char **target_flags; /* after --; or NULL */
    char *target_pattern, *database, *dictionary;
    struct strings entry_patterns; /* of that database */
    struct strings build_flags;    /* in a host: those that a finding holds for */
    struct units units;            /* in a host: what it was built of */

    struct strings functions, exceptions;
    char *emit;

    double seconds; /* FOR_EVER for no limit */
    double time_limit, explain_seconds;
    const struct engine *engine; /* NULL for all */
    uint64_t cases;
    struct stream_plan stream; /* the seed is random unless given */
    int jobs;                  /* the number of cores unless given */
    long memory_limit_mb;
    struct mistake_set mistakes;
    char *mistake_name, *corpus, *out, *html, *junit, *kernel, *patch, *against, *reports;
    bool uses_reference;
    int first_step, last_step;
};

enum problem_operand { PROBLEM_NONE, PROBLEM_UNLESS_A_PATH, PROBLEM_OPTIONAL, PROBLEM_REQUIRED };

struct ledger;

struct command {
    const char *name, *operands, *summary, *details;
    uint64_t options; /* besides --json and --help */
    enum problem_operand problem;
    int max_operands; /* after PROBLEM */
    bool takes_command, takes_reader;
    bool takes_targets, takes_seeds; /* the second: any number of operands, beside their sources */
    bool makes_targets;              /* so its operands are its own */
    void (*run)(const struct options *options, struct ledger *ledger);
};

/* `arguments` starts with the command's name. */
bool parse_options(const struct command *command, int count, char **arguments,
                   struct options *options, struct error *error);

/* targets.c: moves the sources of C targets out of the operands. */
bool take_target_sources(struct options *options, struct error *error);
/* In a host. `hooks` is NULL for the usual ones; the rest of it is filled in. */
bool check_targets(struct options *options, const struct targets_setup *hooks, struct error *error);
struct host_plan host_plan_of(const struct options *options); /* which borrows any units */
/* Returns only if the targets cannot be built. */
void go_on_in_host(const struct options *options, struct error *error);

const char *option_name(int id);

/* reports.c: refuses a report that would replace something that the command reads. */
bool check_report_paths(const struct options *options, struct error *error);

void print_command_help(const struct command *command);

#endif

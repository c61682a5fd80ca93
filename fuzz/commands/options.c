#include "commands/options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <glib.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/process.h"
#include "base/terminal.h"
#include "games/builtin.h"
#include "judge/custom/custom.h"
#include "run/languages/native/hosts.h"
#include "search/campaign/campaign.h"

static const struct {
    const char *name, *value, *help;
} OPTIONS[OPTION_TOTAL] = {
    [OPTION_TIME] =
        {"time", "SECONDS",
         "search for this long (default 10, or no limit with --cases); 0 is until Ctrl-C"},
    [OPTION_REFERENCE] = {"reference", "SOURCE", "a right solution of your own problem"},
    [OPTION_FORMAT] = {"format", "FORMAT",
                       "its inputs, as a text such as 'n:1..2e5; a[n]:1..1e9' or a file"},
    [OPTION_VALIDATOR] = {"validator", "SOURCE", "its testlib validator, which also makes inputs"},
    [OPTION_GENERATOR] = {"generator", "SOURCE",
                          "a program that prints an input for the seed in its last argument, "
                          "quoted with any others; may be repeated"},
    [OPTION_INPUT] =
        {"input", "PATH",
         "an input, or a folder of *.in files, with any .ans or .out files; may be repeated"},
    [OPTION_CHECKER] = {"checker", "SOURCE",
                        "a checker in testlib's manner, where several answers are right"},
    [OPTION_TOLERANCE] = {"tolerance", "ERROR",
                          "the absolute or relative error allowed in real numbers"},
    [OPTION_COMPARE] =
        {"compare", "HOW",
         "tokens (the default); lines, where only blanks at their ends are free; or exact"},
    [OPTION_IGNORE_CASE] = {"ignore-case", NULL, "take upper and lower case as the same"},
    [OPTION_INPUT_FILE] = {"input-file", "NAME",
                           "a file that programs may read in place of standard input"},
    [OPTION_OUTPUT_FILE] = {"output-file", "NAME",
                            "a file that programs may write in place of standard output"},
    [OPTION_DATABASE] = {"database", "BUILD",
                         "or -p: build what the C targets need from this compile_commands.json, or "
                         "the one in this folder"},
    [OPTION_FROM] =
        {"from", "PATTERN",
         "only its entries whose source or object matches, as in a shell; may be repeated"},
    [OPTION_DICT] = {"dict", "FILE",
                     "words to put in the C targets' buffers, as libFuzzer has them"},
    [OPTION_TARGET] = {"target", "PATTERN", "only the C targets whose names match, as in a shell"},
    [OPTION_UNCOVERED] = {"uncovered", NULL,
                          "list the lines of C targets' sources that no case reached"},
    [OPTION_FUNCTION] =
        {"function", "NAME[=NEW]",
         "compare only this function, or it with another name's on the new side; may be repeated"},
    [OPTION_EXCEPT] = {"except", "PATTERN",
                       "leave out the functions, files or solutions that match, on purpose; "
                       "may be repeated"},
    [OPTION_EMIT] = {"emit", "FILE", "write the targets there to edit, and run nothing"},
    [OPTION_BISECT] =
        {"bisect", NULL,
         "exit with 125 in place of 2, as when the C targets do not build, for git bisect run"},
    [OPTION_ENGINE] = {"engine", "NAME", "builtin (the default), libfuzzer, afl or all"},
    [OPTION_STOP_ON_FINDING] = {"stop-on-finding", NULL, "stop at the first finding"},
    [OPTION_EXPLAIN_TIME] =
        {"explain-time", "SECONDS",
         "look this long for the faulty line and a fix (default 30); 0 turns it off"},
    [OPTION_PATCH] = {"patch", "FILE", "write the fix, if there is one, for patch to apply"},
    [OPTION_IN_PROCESS] = {"in-process", NULL,
                           "run the solvers in this process, as a debugger needs"},
    [OPTION_COMMAND] = {"command", "COMMAND", "run this in place of the solution of each finding"},
    [OPTION_UPDATE] = {"update", NULL,
                       "bring each finding that no longer fits up to date, or else retire it"},
    [OPTION_ONE_PER_FAULT] = {"one-per-fault", NULL,
                              "of the new findings of one fault, take only the best"},
    [OPTION_AGAINST] = {"against", "FILE",
                        "compare with your program's own prints in the --plain layout"},
    [OPTION_CASES] = {"cases", "N", "stop after this many cases"},
    [OPTION_COUNT] = {"count", "N", "make this many cases (default 1)"},
    [OPTION_SEED] = {"seed", "N", "decides the cases (default: random, and printed)"},
    [OPTION_JOBS] = {"jobs", "N", "worker processes (default: one a core)"},
    [OPTION_SHARD] = {"shard", "I/N",
                      "be shard I, from 1 to N: each draws its own cases from the seed"},
    [OPTION_SMALL] = {"small", NULL, "use only small cases"},
    [OPTION_CORPUS] = {"corpus", "DIR", "keep findings in DIR/PROBLEM/regressions"},
    [OPTION_MISTAKE] = {"mistake", "NAME",
                        "use a planted mistake; 'sharkfuzz mistakes' lists them"},
    [OPTION_IMPL] = {"impl", "core|reference", "the solver to use (default core)"},
    [OPTION_KERNEL] = {"kernel", "NAME", "core, or for wizard-shark also portable, avx2 or avx512"},
    [OPTION_TIME_LIMIT] = {"time-limit", "SECONDS",
                           "processor time a run (default: the problem's limit, with the "
                           "language's allowance; 5 for a C target)"},
    [OPTION_MEMORY_LIMIT] = {"memory-limit", "MB",
                             "peak memory a run (default: the problem's limit, with the language's "
                             "allowance; 2048 for a C target)"},
    [OPTION_OUT] = {"out", "DIR", "write DIR/*.in and DIR/*.out in place of standard output"},
    [OPTION_REPORTS] =
        {"reports", "DIR",
         "with several solutions, where each gets its report and its patch (default: "
         "reports, among the findings)"},
    [OPTION_IDLE] = {"idle", NULL,
                     "list the tests that caught nothing which simpler ones let through"},
    [OPTION_STEPS] = {"steps", "A-B", "only these steps, such as 3, 3-5 or 990-; 0 is the start"},
    [OPTION_PLAIN] = {"plain", NULL,
                      "one line a cell a step: step, row, column, then the cell's numbers"},
    [OPTION_HTML] = {"html", "FILE", "write a self-contained page that plays the run"},
    [OPTION_JUNIT] = {"junit", "FILE", "also write JUnit XML"},
    [OPTION_JSON] = {"json", NULL, "print one JSON object"},
    [OPTION_HELP] = {"help", NULL, "print this help"},
};

enum { FIRST_OPTION_CODE = 256 };

static bool accepts(const struct command *command, int id) {
    return (command->options | (command->takes_targets ? WITH_TARGETS : 0) | WITH(JSON) |
            WITH(HELP)) >>
               id &
           1;
}

const char *option_name(int id) {
    return OPTIONS[id].name;
}

void print_command_help(const struct command *command) {
    printf("Usage: sharkfuzz %s %s [OPTIONS]\n\n", command->name, command->operands);
    print_wrapped("", 0, command->summary);
    putchar('\n');
    print_wrapped("", 0, command->details);
    puts("\nOptions:");
    for (int id = 0; id < OPTION_TOTAL; id++) {
        char label[48];
        SET_TEXT(label, "  --%s %s", OPTIONS[id].name, OPTIONS[id].value ? OPTIONS[id].value : "");
        if (accepts(command, id))
            print_wrapped(label, 26, OPTIONS[id].help);
    }
}

/* Reads digits, and moves past them. */
static bool take_number(const char **text, uint64_t low, uint64_t high, uint64_t *value) {
    char *end = NULL;
    if (!isdigit((unsigned char)**text))
        return false;
    errno = 0;
    *value = strtoull(*text, &end, 10);
    *text = end;
    return errno == 0 && *value >= low && *value <= high;
}

static bool reject(int id, const char *text, const char *wanted, struct error *error) {
    return fail(error, "--%s needs %s, not \"%s\"", OPTIONS[id].name, wanted, text);
}

static bool read_number(int id, const char *text, uint64_t low, uint64_t high, uint64_t *value,
                        struct error *error) {
    const char *rest = text;
    char wanted[80];
    SET_TEXT(wanted, "a whole number from %ju to %ju", (uintmax_t)low, (uintmax_t)high);
    return (take_number(&rest, low, high, value) && !*rest) || reject(id, text, wanted, error);
}

static bool read_real(int id, const char *text, double low, double high, double *value,
                      struct error *error) {
    char *end = NULL;
    char wanted[80];
    *value = strtod(text, &end);
    SET_TEXT(wanted, "a number %s 0, up to %.0f", low > 0 ? "above" : "from", high);
    return (end > text && !*end && *value >= low && *value <= high) ||
           reject(id, text, wanted, error);
}

static bool read_shard(const char *text, struct stream_plan *stream, struct error *error) {
    const char *rest = text;
    uint64_t shard = 0;
    uint64_t count = 0;
    if (!take_number(&rest, 1, 100000, &shard) || *rest++ != '/' ||
        !take_number(&rest, shard, 100000, &count) || *rest)
        return reject(OPTION_SHARD, text, "I/N with I from 1 to N, and N up to 100000, such as 2/8",
                      error);
    stream->shard = (unsigned)shard - 1;
    stream->shard_count = (unsigned)count;
    return true;
}

static bool read_steps(const char *text, struct options *options, struct error *error) {
    const char *rest = text;
    uint64_t first = 0;
    bool is_valid = take_number(&rest, 0, INT_MAX, &first);
    uint64_t last = first;
    if (is_valid && *rest == '-') {
        last = INT_MAX;
        is_valid = !*++rest || take_number(&rest, first, INT_MAX, &last);
    }
    options->first_step = (int)first;
    options->last_step = (int)last;
    return (is_valid && !*rest) ||
           reject(OPTION_STEPS, text,
                  "a step from 0 to 2147483647, or a range, such as 3, 3-5 or 990-", error);
}

static bool read_name(int id, char *text, struct options *options, struct error *error) {
    char **const places[OPTION_TOTAL] = {[OPTION_MISTAKE] = &options->mistake_name,
                                         [OPTION_CORPUS] = &options->corpus,
                                         [OPTION_TARGET] = &options->target_pattern,
                                         [OPTION_DATABASE] = &options->database,
                                         [OPTION_DICT] = &options->dictionary,
                                         [OPTION_EMIT] = &options->emit,
                                         [OPTION_OUT] = &options->out,
                                         [OPTION_REPORTS] = &options->reports,
                                         [OPTION_HTML] = &options->html,
                                         [OPTION_JUNIT] = &options->junit,
                                         [OPTION_KERNEL] = &options->kernel,
                                         [OPTION_PATCH] = &options->patch,
                                         [OPTION_AGAINST] = &options->against,
                                         [OPTION_REFERENCE] = &options->parts.reference,
                                         [OPTION_FORMAT] = &options->parts.format,
                                         [OPTION_VALIDATOR] = &options->parts.validator,
                                         [OPTION_CHECKER] = &options->parts.checker,
                                         [OPTION_INPUT_FILE] = &options->parts.input_file,
                                         [OPTION_OUTPUT_FILE] = &options->parts.output_file};
    if ((id == OPTION_INPUT_FILE || id == OPTION_OUTPUT_FILE) && !is_plain_name(text))
        return reject(id, text, "the name of a file, with no folder", error);
    struct strings *const lists[OPTION_TOTAL] = {[OPTION_FROM] = &options->entry_patterns,
                                                 [OPTION_FUNCTION] = &options->functions,
                                                 [OPTION_EXCEPT] = &options->exceptions,
                                                 [OPTION_INPUT] = &options->parts.inputs,
                                                 [OPTION_GENERATOR] = &options->parts.generators};
    if (places[id])
        *places[id] = text;
    else
        strings_add(lists[id], text);
    return *text || reject(id, text, "a name", error);
}

static bool read_spacing(const char *text, enum spacing *spacing, struct error *error) {
    for (*spacing = BY_TOKENS; spacing_names[*spacing]; ++*spacing)
        if (strcmp(text, spacing_names[*spacing]) == 0)
            return true;
    return reject(OPTION_COMPARE, text, "tokens, lines or exact", error);
}

static bool read_value(int id, char *text, struct options *options, struct error *error) {
    uint64_t number = 0;
    bool is_valid = true;
    switch (id) {
    case OPTION_TIME:
        return read_real(id, text, 0, 1e9, &options->seconds, error);
    case OPTION_EXPLAIN_TIME:
        return read_real(id, text, 0, 1e9, &options->explain_seconds, error);
    case OPTION_TIME_LIMIT:
        return read_real(id, text, 1e-9, 1e9, &options->time_limit, error);
    case OPTION_TOLERANCE:
        return read_real(id, text, 0, 1, &options->parts.comparison.tolerance, error);
    case OPTION_COMPARE:
        return read_spacing(text, &options->parts.comparison.spacing, error);
    case OPTION_COMMAND:
        return g_shell_parse_argv(text, NULL, &options->command, NULL) ||
               reject(id, text, "a command, quoted as for a shell", error);
    case OPTION_ENGINE:
        options->engine = engine_named(text);
        return options->engine || strcmp(text, "all") == 0 ||
               reject(id, text, "builtin, libfuzzer, afl or all", error);
    case OPTION_CASES:
    case OPTION_COUNT:
        return read_number(id, text, 1, INT64_MAX, &options->cases, error);
    case OPTION_SEED:
        return read_number(id, text, 0, INT64_MAX, &options->stream.seed, error);
    case OPTION_JOBS:
        is_valid = read_number(id, text, 1, MAX_JOBS, &number, error);
        options->jobs = (int)number;
        return is_valid;
    case OPTION_MEMORY_LIMIT:
        is_valid = read_number(id, text, 1, 1 << 20, &number, error);
        options->memory_limit_mb = (long)number;
        return is_valid;
    case OPTION_SHARD:
        return read_shard(text, &options->stream, error);
    case OPTION_STEPS:
        return read_steps(text, options, error);
    case OPTION_IMPL:
        options->uses_reference = strcmp(text, "reference") == 0;
        return options->uses_reference || strcmp(text, "core") == 0 ||
               reject(id, text, "core or reference", error);
    default:
        return read_name(id, text, options, error);
    }
}

static int id_of(int code) {
    if (code == 'p')
        return OPTION_DATABASE;
    return code == 'h' ? OPTION_HELP : code - FIRST_OPTION_CODE;
}

static bool read_options(const struct command *command, int count, char **arguments,
                         struct options *options, struct error *error) {
    struct option table[OPTION_TOTAL + 1] = {{0}};
    for (int id = 0; id < OPTION_TOTAL; id++)
        table[id] = (struct option){.name = OPTIONS[id].name,
                                    .has_arg = OPTIONS[id].value != NULL,
                                    .val = FIRST_OPTION_CODE + id};
    /* The leading - hands over operands in place, whatever POSIXLY_CORRECT says. */
    const char *letters = command->takes_targets ? "-:hp:" : "-:h";
    for (int code; (code = getopt_long(count, arguments, letters, table, NULL)) != -1;) {
        const int id = id_of(code);
        if (code == 1) {
            options->operands[options->operand_count++] = optarg;
            continue;
        }
        if (code == ':')
            return fail(error, "%s needs a value", arguments[optind - 1]);
        if (id < 0 && optopt > 0 && optopt < FIRST_OPTION_CODE)
            return fail(error, "%s has no option -%c", command->name, optopt);
        if (id < 0)
            return fail(error, "%s has no option %s", command->name, arguments[optind - 1]);
        if (!accepts(command, id))
            return fail(error, "%s has no option --%s", command->name, OPTIONS[id].name);
        options->given |= (uint64_t)1 << id;
        if (OPTIONS[id].value && !read_value(id, optarg, options, error))
            return false;
    }
    if (command->takes_targets && !command->makes_targets && !take_target_sources(options, error))
        return false;
    if (options->target_sources.count > 0 || command->makes_targets)
        options->target_flags = &arguments[optind];
    else if (command->takes_command && optind < count)
        options->command = g_strdupv(&arguments[optind]);
    else
        while (optind < count)
            options->operands[options->operand_count++] = arguments[optind++];
    return true;
}

static const uint64_t PARTS = WITH(REFERENCE) | WITH(FORMAT) | WITH(VALIDATOR) | WITH(GENERATOR) |
                              WITH(CHECKER) | WITH(TOLERANCE) | WITH(COMPARE) | WITH(IGNORE_CASE) |
                              WITH(INPUT_FILE) | WITH(OUTPUT_FILE);

/* Returns whether the operand is a problem. Where one is required, any folder is taken for it. */
static bool take_problem(const struct command *command, char *operand, struct options *options) {
    if (command->problem == PROBLEM_NONE ||
        (command->problem == PROBLEM_UNLESS_A_PATH && access(operand, F_OK) == 0))
        return false;
    options->problem = (command->takes_reader ? fuzzed_problem_named : problem_named)(operand);
    if (options->problem && (options->given & PARTS) && is_problem_folder(operand))
        options->problem = NULL;
    if (!options->problem && accepts(command, OPTION_REFERENCE) &&
        (is_problem_folder(operand) ||
         (is_folder(operand) && command->problem == PROBLEM_REQUIRED &&
          !(options->given & (PARTS | WITH(INPUT))))))
        options->parts.folder = operand;
    options->is_problem_named = options->problem != NULL;
    return options->problem || options->parts.folder;
}

static bool ask_for_problem(const struct command *command, const char *given, struct error *error) {
    AUTO_BUFFER names = {0};
    for (const struct problem *const *problem = builtin_problems; *problem; problem++)
        buffer_format(&names, game_of(*problem)->alias ? "%s%s (%s)" : "%s%s",
                      names.length ? ", " : "", (*problem)->name, game_of(*problem)->alias);
    if (accepts(command, OPTION_REFERENCE))
        buffer_add_text(&names, ", a folder, or --reference with its inputs");
    return given ? fail(error, "\"%s\" is no problem; choose %s", given, names.data)
                 : fail(error, "%s needs a problem: %s", command->name, names.data);
}

static bool read_problem(const struct command *command, struct options *options,
                         struct error *error) {
    char *first = options->operand_count > 0 ? options->operands[0] : NULL;
    if (options->target_sources.count > 0)
        return (options->operand_count <= command->max_operands || command->takes_seeds ||
                fail(error, "unexpected argument \"%s\"",
                     options->operands[command->max_operands])) &&
               (!is_host() || check_targets(options, NULL, error));
    if (first && take_problem(command, first, options)) {
        options->operands++;
        options->operand_count--;
    }
    if (options->problem && (options->given & PARTS))
        return fail(error, "%s is built in, so it takes no --%s", options->problem->name,
                    OPTIONS[__builtin_ctzll(options->given & PARTS)].name);
    const bool has_too_many = options->operand_count > command->max_operands;
    const bool needs_problem =
        command->problem == PROBLEM_REQUIRED || (has_too_many && command->max_operands == 0);
    if (!options->problem && !options->parts.folder && !(options->given & (PARTS | WITH(INPUT))) &&
        needs_problem)
        return ask_for_problem(command, first, error);
    return !has_too_many ||
           fail(error, "unexpected argument \"%s\"", options->operands[command->max_operands]);
}

static bool read_mistake(struct options *options, struct error *error) {
    const struct problem *owner = find_mistakes(options->mistake_name, &options->mistakes);
    if (!owner)
        return fail(error, "there is no mistake \"%s\"; 'sharkfuzz mistakes' lists them",
                    options->mistake_name);
    if (options->parts.folder || options->parts.reference)
        return fail(error, "--mistake is for the built-in problems");
    if (options->problem && options->problem != owner && options->problem != game_of(owner)->twin)
        return fail(error, "%s is a mistake of %s, not of %s", options->mistake_name, owner->name,
                    options->problem->name);
    options->problem = options->problem ? options->problem : owner;
    return true;
}

bool parse_options(const struct command *command, int count, char **arguments,
                   struct options *options, struct error *error) {
    struct rng entropy = rng_for((uint64_t)(seconds_now() * 1e9), (uint64_t)getpid());
    options->operands = arguments; /* there are never more than have been read */
    options->stream.seed = rng_next(&entropy) % 1000000000;
    options->jobs = min_int(usable_cores(""), MAX_JOBS);
    options->engine = engines[0];
    options->explain_seconds = 30;
    options->last_step = INT_MAX;
    if (!read_options(command, count, arguments, options, error))
        return false;
    if (!(options->given & (WITH(TIME) | WITH(CASES))))
        options->seconds = 10;
    else if (options->seconds == 0)
        options->seconds = FOR_EVER;
    if (options->entry_patterns.count > 0 && !options->database)
        return fail(error, "--from chooses among the entries of a database, so it needs -p");
    options->stream.is_small = options->given & WITH(SMALL);
    options->parts.comparison.ignores_case = options->given & WITH(IGNORE_CASE);
    if (options->parts.input_file &&
        g_strcmp0(options->parts.input_file, options->parts.output_file) == 0)
        return fail(error, "--input-file and --output-file must differ");
    return (options->given & WITH(HELP)) ||
           ((options->may_report = check_report_paths(options, error)) &&
            read_problem(command, options, error) &&
            (!options->mistake_name || read_mistake(options, error)));
}

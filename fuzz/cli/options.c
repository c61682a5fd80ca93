#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/campaign.h"
#include "report/terminal.h"

static const struct {
    const char *name, *value, *help;
} OPTIONS[OPTION_TOTAL] = {
    [OPTION_TIME] = {"time", "SECONDS",
                     "search for this long (default 10, or no limit with --cases)"},
    [OPTION_CASES] = {"cases", "N", "stop after this many cases"},
    [OPTION_COUNT] = {"count", "N", "make this many cases (default 1)"},
    [OPTION_SEED] = {"seed", "N", "decides the cases (default: random, and printed)"},
    [OPTION_JOBS] = {"jobs", "N", "worker processes (default: one a core)"},
    [OPTION_SHARD] = {"shard", "I/N", "take part I, from 1 to N, of the seed's cases"},
    [OPTION_SMALL] = {"small", NULL, "use only small cases"},
    [OPTION_CORPUS] = {"corpus", "DIR", "keep findings in DIR/PROBLEM/regressions"},
    [OPTION_MISTAKE] = {"mistake", "NAME",
                        "use a planted mistake; 'sharkfuzz mistakes' lists them"},
    [OPTION_IMPL] = {"impl", "core|reference", "the solver to use (default core)"},
    [OPTION_KERNEL] = {"kernel", "NAME",
                       "portable, avx2 or avx512, for wizard-shark (default: the fastest)"},
    [OPTION_TIME_LIMIT] =
        {"time-limit", "SECONDS",
         "processor time a run (default: the problem's limit, with the language's allowance)"},
    [OPTION_MEMORY_LIMIT] = {"memory-limit", "MB",
                             "peak memory a run (default: the problem's limit)"},
    [OPTION_OUT] = {"out", "DIR", "write DIR/*.in and DIR/*.out in place of standard output"},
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
    return (command->options | WITH(JSON) | WITH(HELP)) >> id & 1;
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
            print_wrapped(label, 25, OPTIONS[id].help);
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

static bool read_seconds(int id, const char *text, double *seconds, struct error *error) {
    char *end = NULL;
    *seconds = strtod(text, &end);
    return (!*end && *seconds > 0 && *seconds < 1e9) ||
           reject(id, text, "a number of seconds above 0", error);
}

static bool read_shard(const char *text, struct stream_plan *stream, struct error *error) {
    const char *rest = text;
    uint64_t shard = 0;
    uint64_t count = 0;
    if (!take_number(&rest, 1, 100000, &shard) || *rest++ != '/' ||
        !take_number(&rest, shard, 100000, &count) || *rest)
        return reject(OPTION_SHARD, text, "I/N with I from 1 to N, such as 2/8", error);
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
           reject(OPTION_STEPS, text, "a step or a range, such as 3, 3-5 or 990-", error);
}

static bool read_name(int id, const char *text, const char **name, struct error *error) {
    *name = text;
    return *text || reject(id, text, "a name", error);
}

static bool read_value(int id, const char *text, struct options *options, struct error *error) {
    uint64_t number = 0;
    bool is_valid = true;
    switch (id) {
    case OPTION_TIME:
        return read_seconds(id, text, &options->seconds, error);
    case OPTION_TIME_LIMIT:
        return read_seconds(id, text, &options->time_limit, error);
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
    case OPTION_MISTAKE:
        return read_name(id, text, &options->mistake_name, error);
    case OPTION_CORPUS:
        return read_name(id, text, &options->corpus, error);
    case OPTION_OUT:
        return read_name(id, text, &options->out, error);
    case OPTION_HTML:
        return read_name(id, text, &options->html, error);
    case OPTION_JUNIT:
        return read_name(id, text, &options->junit, error);
    default:
        return read_name(id, text, &options->kernel, error);
    }
}

static bool read_options(const struct command *command, int count, char **arguments,
                         struct options *options, struct error *error) {
    struct option table[OPTION_TOTAL + 1] = {{0}};
    for (int id = 0; id < OPTION_TOTAL; id++)
        table[id] = (struct option){OPTIONS[id].name, OPTIONS[id].value != NULL, NULL,
                                    FIRST_OPTION_CODE + id};
    /* The leading - hands over operands in place, whatever POSIXLY_CORRECT says. */
    for (int code; (code = getopt_long(count, arguments, "-:h", table, NULL)) != -1;) {
        const int id = code == 'h' ? OPTION_HELP : code - FIRST_OPTION_CODE;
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
        options->given |= 1U << id;
        if (OPTIONS[id].value && !read_value(id, optarg, options, error))
            return false;
    }
    if (command->takes_command && optind < count)
        options->command = &arguments[optind];
    else
        while (optind < count)
            options->operands[options->operand_count++] = arguments[optind++];
    return true;
}

static bool read_problem(const struct command *command, struct options *options,
                         struct error *error) {
    const char *first = options->operand_count > 0 ? options->operands[0] : NULL;
    if (first && command->problem != PROBLEM_NONE && (options->problem = problem_named(first))) {
        options->operands++;
        options->operand_count--;
    }
    const bool has_too_many = options->operand_count > command->most_operands;
    const bool needs_problem =
        command->problem == PROBLEM_REQUIRED || (has_too_many && command->most_operands == 0);
    if (!options->problem && needs_problem) {
        struct buffer names = {0};
        for (const struct problem *const *problem = problems; *problem; problem++)
            buffer_format(&names, "%s%s (%s)", names.length ? " or " : "", (*problem)->name,
                          (*problem)->alias);
        if (first)
            fail(error, "\"%s\" is no problem; choose %s", first, names.data);
        else
            fail(error, "%s needs a problem: %s", command->name, names.data);
        buffer_free(&names);
        return false;
    }
    return !has_too_many ||
           fail(error, "unexpected argument \"%s\"", options->operands[command->most_operands]);
}

static bool read_mistake(struct options *options, struct error *error) {
    const struct problem *owner = find_mistake(options->mistake_name, &options->mistake);
    if (!owner)
        return fail(error, "there is no mistake \"%s\"; 'sharkfuzz mistakes' lists them",
                    options->mistake_name);
    if (options->problem && options->problem != owner)
        return fail(error, "%s is a mistake of %s, not of %s", options->mistake_name, owner->name,
                    options->problem->name);
    options->problem = owner;
    return true;
}

static int core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? min_int(CPU_COUNT(&cores), MAX_JOBS)
                                                           : 1;
}

bool parse_options(const struct command *command, int count, char **arguments,
                   struct options *options, struct error *error) {
    struct rng entropy = rng_for((uint64_t)(seconds_now() * 1e9), (uint64_t)getpid());
    options->operands = arguments; /* there are never more than have been read */
    options->stream.seed = rng_next(&entropy) % 1000000000;
    options->jobs = core_count();
    options->mistake = NO_MISTAKE;
    options->last_step = INT_MAX;
    if (!read_options(command, count, arguments, options, error))
        return false;
    if (!(options->given & (WITH(TIME) | WITH(CASES))))
        options->seconds = 10;
    options->stream.is_small = options->given & WITH(SMALL);
    return (options->given & WITH(HELP)) ||
           (read_problem(command, options, error) &&
            (!options->mistake_name || read_mistake(options, error)));
}

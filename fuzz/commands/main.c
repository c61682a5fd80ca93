#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "commands/cli.h"
#include "run/languages/native/hosts.h"
#include "run/scratch.h"
#include "run/surroundings.h"

static const struct command *const COMMANDS[] = {&check_command,  &audit_command,
                                                 &init_command,   &trace_command,
                                                 &fuzz_command,   &diff_command,
                                                 &replay_command, &minimize_command,
                                                 &merge_command,  &solve_command,
                                                 &gen_command,    &mistakes_command,
                                                 &bench_command,  NULL};

static void print_help(FILE *stream) {
    fputs("Usage: sharkfuzz COMMAND [ARGUMENTS] [OPTIONS]\n\n"
          "Differential testing and fuzzing of code against a reference.\n\nCommands:\n",
          stream);
    for (size_t i = 0; COMMANDS[i]; i++)
        fprintf(stream, "  %-9s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fputs("\nProblems:\n", stream);
    for (const struct problem *const *problem = builtin_problems; *problem; problem++)
        fprintf(stream, "  %s, %s %s\n", (*problem)->name,
                game_of(*problem)->alias ? "or" : "the twin of",
                game_of(*problem)->alias ? game_of(*problem)->alias
                                         : game_of(*problem)->twin->name);
    fputs("  A folder of your own: see 'sharkfuzz init'.\n", stream);
    fputs("\nExit status: 1 if something failed; else 2 if something could not be run; else 0.\n"
          "See also 'sharkfuzz COMMAND --help' and 'sharkfuzz --version'.\n",
          stream);
}

static void run_command(const char *self, int count, char **arguments, struct ledger *ledger) {
    g_autofree char **whole_line =
        allocate(((size_t)count + 2) * sizeof *whole_line); /* before it is parsed */
    memcpy(whole_line + 1, arguments, (size_t)count * sizeof *arguments);
    *whole_line = (char *)self;
    struct options options = {.self = self, .command_name = arguments[0], .whole_line = whole_line};
    struct error error;
    const struct command *command = NULL;
    for (size_t i = 0; COMMANDS[i]; i++)
        if (strcmp(COMMANDS[i]->name, arguments[0]) == 0)
            command = COMMANDS[i];
    if (!command) {
        tell("sharkfuzz: there is no command \"%s\"; 'sharkfuzz --help' lists them", arguments[0]);
        return;
    }
    if (is_host())
        read_own_build(&options.units, &ledger->notes);
    const bool is_parsed = parse_options(command, count, arguments, &options, &error);
    ledger->bisects = options.given & WITH(BISECT);
    if (!is_parsed) {
        give_up(&options, ledger, &error);
    } else if (options.given & WITH(HELP)) {
        print_command_help(command);
        ledger_record(ledger, "sharkfuzz", "help", NULL);
    } else if (options.target_sources.count > 0 && !is_host()) {
        go_on_in_host(&options, &error);
        give_up(&options, ledger, &error);
    } else {
        command->run(&options, ledger);
    }
    g_strfreev(options.command);
    strings_free(&options.target_sources);
    strings_free(&options.entry_patterns);
    strings_free(&options.build_flags);
    strings_free(&options.functions);
    strings_free(&options.exceptions);
    units_free(&options.units);
    strings_free(&options.parts.generators);
    strings_free(&options.parts.inputs);
}

static void dispatch(int argc, char **argv, struct ledger *ledger) {
    if (argc > 2 && strcmp(argv[1], "--json") == 0) {
        char *option = argv[1];
        argv[1] = argv[2];
        argv[2] = option;
    }
    if (argc < 2) {
        print_help(stderr);
    } else if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
               strcmp(argv[1], "help") == 0) {
        print_help(stdout);
        ledger_record(ledger, "sharkfuzz", "help", NULL);
    } else if (strcmp(argv[1], "--version") == 0) {
        puts("sharkfuzz " SHARKFUZZ_VERSION);
        ledger_record(ledger, "sharkfuzz", "version", NULL);
    } else {
        run_command(argv[0], argc - 1, argv + 1, ledger);
    }
}

EXPORTED int sharkfuzz_main(int argc, char **argv);

int sharkfuzz_main(int argc, char **argv) {
    for (int fd = 0; fd < 3; fd++) /* or a file of ours would take a closed stream's place */
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDWR) != fd)
            die("open /dev/null");
    signal(SIGXFSZ, SIG_IGN); /* a write past a size limit should fail like one to a full disk */
    signal(SIGCHLD, SIG_DFL); /* if it came in ignored, no child could be waited for */
    if (is_host())
        take_over_surroundings();
    scratch_take_over();
    struct ledger ledger = {0};
    dispatch(argc, argv, &ledger);
    scratch_close();
    if (fflush(stdout) != 0 || ferror(stdout)) {
        if (errno != EPIPE)
            fprintf(stderr, "sharkfuzz: cannot write to standard output: %s\n", strerror(errno));
        ledger_record(&ledger, "report", "standard output", strerror(errno));
    }
    const int status = ledger_status(&ledger);
    ledger_free(&ledger);
    skip_users_destructors(status);
    return status;
}

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"

static const struct command *const COMMANDS[] = {
    &check_command, &trace_command, &fuzz_command,     &replay_command, &minimize_command,
    &solve_command, &gen_command,   &mistakes_command, &bench_command,  NULL};

static void print_help(FILE *stream) {
    fputs("Usage: sharkfuzz COMMAND [ARGUMENTS] [OPTIONS]\n\n"
          "Differential testing and fuzzing for two contest problems.\n\nCommands:\n",
          stream);
    for (size_t i = 0; COMMANDS[i]; i++)
        fprintf(stream, "  %-9s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fputs("\nProblems:\n", stream);
    for (const struct problem *const *problem = problems; *problem; problem++)
        fprintf(stream, "  %s, or %s\n", (*problem)->name, (*problem)->alias);
    fputs("\nExit status: 0 nothing found, 1 something found, 2 bad usage, input or set-up.\n"
          "See also 'sharkfuzz COMMAND --help' and 'sharkfuzz --version'.\n",
          stream);
}

static int run_command(const char *self, int count, char **arguments) {
    struct options options = {.self = self};
    struct error error;
    const struct command *command = NULL;
    for (size_t i = 0; COMMANDS[i]; i++)
        if (strcmp(COMMANDS[i]->name, arguments[0]) == 0)
            command = COMMANDS[i];
    if (!command) {
        tell("sharkfuzz: there is no command \"%s\"; 'sharkfuzz --help' lists them", arguments[0]);
        return EXIT_TROUBLE;
    }
    if (!parse_options(command, count, arguments, &options, &error))
        return give_up(&options, &error);
    if (!(options.given & WITH(HELP)))
        return command->run(&options);
    print_command_help(command);
    return EXIT_CLEAN;
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_TROUBLE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        strcmp(argv[1], "help") == 0) {
        print_help(stdout);
        return EXIT_CLEAN;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("sharkfuzz " SHARKFUZZ_VERSION);
        return EXIT_CLEAN;
    }
    if (argc > 2 && strcmp(argv[1], "--json") == 0) {
        char *option = argv[1];
        argv[1] = argv[2];
        argv[2] = option;
    }
    return run_command(argv[0], argc - 1, argv + 1);
}

int main(int argc, char **argv) {
    for (int fd = 0; fd < 3; fd++) /* or a file of ours would take a closed stream's place */
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDWR) != fd)
            return EXIT_TROUBLE;
    signal(SIGXFSZ, SIG_IGN); /* a write past a size limit should fail like one to a full disk */
    signal(SIGCHLD, SIG_DFL); /* if it came in ignored, no child could be waited for */
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        if (errno != EPIPE)
            fprintf(stderr, "sharkfuzz: cannot write to standard output: %s\n", strerror(errno));
        status = EXIT_TROUBLE;
    }
    return status;
}

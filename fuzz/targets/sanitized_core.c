/* The helper of subject/sanitized_core.h. With an argument, "MODE PROBLEM", it runs the case on its
 * standard input; with none it is a warm server. A fork under ASan takes twenty times as long as a
 * case, so one child serves requests until it dies. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "problems/builtin.h"
#include "program/executable.h"
#include "subject/solvers.h"

static uint8_t before_main[COVERAGE_BYTES];
static uint8_t *coverage = before_main;

void count_block(void) __asm__("__sanitizer_cov_trace_pc");

__attribute__((no_sanitize("address", "undefined"))) void count_block(void) {
    const uintptr_t place = (uintptr_t)__builtin_return_address(0) - (uintptr_t)count_block;
    uint8_t *count = &coverage[place / 4 % COVERAGE_BYTES];
    *count = (uint8_t)(*count + (*count < UINT8_MAX));
}

static void run_case(const char *argument) {
    char *name = NULL;
    const unsigned mode = (unsigned)strtoul(argument, &name, 10);
    const struct problem *problem = problem_named(name + (*name == ' '));
    const struct solver_subject solvers =
        solver_subject(problem = problem ? problem : &reader_problem, NO_MISTAKE);
    static struct test_case *input;
    struct error error;
    input = input ? input : case_new(&reader_problem);
    if (!case_read(&problem, "-", input, &error)) {
        fprintf(stderr, "%s\n", error.text);
        _exit(EXIT_TROUBLE);
    }
    memset(coverage, 0, COVERAGE_BYTES); /* reading it is no part of the case */
    exercise_solvers(&solvers, input, mode);
}

int main(int argc, char **argv) {
    coverage = map_shared_file(SHARED_FD, COVERAGE_BYTES);
    if (argc > 1) {
        run_case(argv[1]);
        return EXIT_CLEAN;
    }
    for (int status = 0; dprintf(REPLY_FD, "%d 0 0\n", status) > 0;) {
        if (fork() == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            for (char request[REQUEST_BYTES]; read(REQUEST_FD, request, sizeof request) > 0;) {
                run_case(request);
                dprintf(REPLY_FD, "0 0 0\n");
            }
            _exit(EXIT_CLEAN);
        }
        if (wait(&status) < 0 || status == 0)
            break;
    }
    return EXIT_CLEAN;
}

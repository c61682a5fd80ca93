/* The helper of games/sanitized_core.h with ASan and UBSan. Its argument is "MODE PROBLEM". */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "domain/target/runtime/serve.h"
#include "games/builtin.h"
#include "games/solvers.h"
#include "run/executable.h"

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
    if (!case_read(problem, "-", input, &error)) {
        fprintf(stderr, "%s\n", error.text);
        _exit(EXIT_TROUBLE);
    }
    memset(coverage, 0, COVERAGE_BYTES); /* reading it is no part of the case */
    solvers.exercise(&solvers, input, mode, &(struct outcome){0});
}

int main(int argc, char **argv) {
    coverage = map_shared_file(SHARED_FD, COVERAGE_BYTES);
    return serve_cases(argc, argv, run_case);
}

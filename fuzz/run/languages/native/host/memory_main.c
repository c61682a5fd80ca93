/* Runs a user's targets under MemorySanitizer. The argument is a target's number. */
#include <stdlib.h>

#include "draws.h"
#include "serve.h"

static void run_case(const char *argument) {
    static uint64_t given[DRAWN_BYTES / 8];
    static uint64_t made[DRAWN_BYTES / 8];
    struct target_result result;
    if (pread(STDIN_FILENO, given, sizeof given, 0) > 0)
        run_target(sf_host.targets[strtoul(argument, NULL, 10)].body, (void *)given, (void *)made,
                   &result);
}

int main(int argc, char **argv) {
    return serve_cases(argc, argv, run_case);
}

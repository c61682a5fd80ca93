/* Runs a user's targets under MemorySanitizer. The argument is a target's number. */
#include <stdlib.h>

#include "draws.h"
#include "serve.h"
#include "wrapping.h"

static void run_case(const char *argument) {
    static uint64_t given[DRAWN_BYTES / 8];
    static uint64_t made[DRAWN_BYTES / 8];
    struct target_result result;
    if (sf_host.initialize)
        sf_host.initialize();
    if (pread(STDIN_FILENO, given, sizeof given, 0) > 0 && count_targets() > 0)
        run_target(&sf_host.targets[strtoul(argument, NULL, 10)], (void *)given, (void *)made,
                   &result);
}

/* No case is mutated here, but a user's mutator has to link. */
WRAPPER(size_t, mutate_bytes, "LLVMFuzzerMutate", void) {
    return 0;
}

int main(int argc, char **argv) {
    return serve_cases(argc, argv, run_case);
}
